from collections.abc import Sequence

import msgspec
from django.urls import reverse
from django.utils import translation
from django.utils.safestring import SafeString
from msgspec import Struct, field

from engine import BLUE, OPPONENT, Frame, Side
from engine.bots import Bets
from matches.core import records, series
from matches.core.compression import plain
from matches.core.fight_state import FightState
from matches.core.parties import WayBack
from matches.core.setup import MatchSetup
from matches.core.stage_state import StageState
from matches.core.state import Ending, MatchState, Totals
from matches.core.verdicts import Verdicts
from matches.screen import stage
from matches.screen.board import Board
from matches.screen.calls import call_counts
from matches.screen.fight import words_of_fight
from matches.screen.fragments import go_to, render, render_cached
from matches.screen.names import seat_name
from matches.screen.pieces import Part, Parts, Piece

# Long enough to see how a round, or a party's match, ended.
_SECONDS_TO_READ = 10
# A spectator did not ask for the rematch, so they are told of it first.
_SECONDS_BEFORE_FOLLOWING = 3


class _FinalPlayer(Struct):
    has_chosen: bool = False
    rating: tuple[int, int] | None = None
    provisional: bool = False
    wants_rematch: bool = False
    gone: bool = False
    verdicts: Verdicts = Verdicts()


class FinalState(Struct):
    """What the end screen needs of a stored `MatchState`: not the engine's state, whose shape may change."""

    blue: _FinalPlayer
    red: _FinalPlayer
    ending: Ending
    turn_seconds: int | None = None
    rematch: str | None = None
    stage_state: StageState | None = field(default=None, name="trial")
    bets: dict[str, Bets] | None = None
    fight: FightState | None = None

    def player(self, side: Side) -> _FinalPlayer:
        return self.blue if side == BLUE else self.red


def decode_final_state(stored: bytes | memoryview) -> FinalState:
    return msgspec.json.decode(plain(stored), type=FinalState)


def state_of(play: MatchState) -> object:
    return play.rematch, [(player.wants_rematch, player.gone) for player in (play.blue, play.red)]


def is_asked_for_rematch(play: MatchState | FinalState, side: Side) -> bool:
    return play.player(OPPONENT[side]).wants_rematch and not play.player(side).wants_rematch


def result_for(side: str, winner: str | None) -> str:
    if not winner:
        return "aborted"
    return "draw" if winner == "draw" else "win" if winner == side else "loss"


def parts(
    board: Board,
    play: MatchState | FinalState,
    frame: Frame,
    next_steps: stage.NextSteps,
    party: WayBack | None,
    *,
    has_turns: bool,
    stored: Sequence[records.Record] = (),
) -> Parts:
    """Draw the end panel, and the closing story if no turn ended the match."""
    assert play.ending
    if stage_state := play.stage_state:
        panel: Part = stage.panel(
            board.setup, stage_state, play.ending, next_steps, is_playing=board.side is not None
        )
    else:
        panel = _panel(board, play, frame, party, stored, has_turns=has_turns)
    shown: Parts = {
        "panel": panel,
        "goto": _way_on(board.setup, play, board.side, party),
        "situation": board.situation(""),
    }
    if frame.winner or stage_state:
        return shown
    closing = board.narrator.closing(play.ending.winner, play.ending.reason, frame)
    return shown | board.story(closing)


def _panel(
    board: Board,
    play: MatchState | FinalState,
    frame: Frame,
    party: WayBack | None,
    stored: Sequence[records.Record],
    *,
    has_turns: bool,
) -> Piece:
    """An offer of a rematch changes only the pieces inside it."""
    assert play.ending
    setup, side, language = board.setup, board.side, board.language
    winner = play.ending.winner
    left, right = sides = (side or BLUE, OPPONENT[side or BLUE])
    rating = play.player(side).rating if side else None
    # A party's single match has neither rounds nor a rematch to count.
    has_score = play.turn_seconds and (setup.match.best_of > 1 or not setup.match.is_in_party)
    next_match = _may_follow(setup, side) and play.rematch
    common = {
        "replay_code": has_turns and setup.match.code,
        "playing": side is not None,
        "party": party,
        "series": _series(setup, play),
        "fight": words_of_fight(setup, play.fight),
    }
    summary = common | {
        "result": result_for(left, winner),
        "words": board.narrator.ending(winner, play.ending.reason, frame),
        "recap": " ".join(board.telling.recap(play.ending, frame)),
        "names": [board.names[each] for each in sides],
        "frames": [frame.side(each) for each in sides],
        "totals": _totals(play, stored, sides),
        "calls": call_counts({each: play.player(each).verdicts for each in sides}, side),
        "habit_read": has_turns and board.talk.habit_read(play.bets),
        "score": has_score and [setup.seats[each].series_wins + (winner == each) for each in sides],
        "rating": rating,
        "rating_change": rating and rating[1] - rating[0],
        "provisional": play.player(left).provisional,
        "never_chose": play.turn_seconds and not (play.blue.has_chosen and play.red.has_chosen),
        "is_followed": bool(next_match and (party or not side)),
        "is_live": isinstance(play, MatchState),
        "reportable": side and setup.seats[right].player and setup.match.code,
    }
    asked = bool(side and setup.match.offers_rematch and is_asked_for_rematch(play, side))
    actions = common | _rematch(setup, play, side) | {"asked": asked, "next_match": next_match}
    inside = (
        render_cached(language, "parts/end.html#asked", asked=asked),
        Piece(_actions, (language, actions)),
    )
    return Piece(_summary, (language, summary), inside)


def _rematch(setup: MatchSetup, play: MatchState | FinalState, side: Side | None) -> dict[str, object]:
    if side is None:
        return {}
    match, opponent = setup.match, setup.seats[OPPONENT[side]].player
    # A bot account takes a new challenge in place of a rematch, from a guest too.
    is_bot_account = opponent is not None and opponent.is_bot and opponent.is_active
    are_members = all(seat.player and seat.player.has_profile for seat in setup.seats.values())
    is_open = match.offers_rematch and not play.rematch
    return {
        "against_bot": setup.seats[OPPONENT[side]].bot,
        "offers_rematch": is_open and not is_bot_account,
        "offered": play.player(side).wants_rematch,
        "has_left": is_open and play.player(OPPONENT[side]).gone,
        "to_challenge": (are_members or is_bot_account) and opponent,
        "in_climb": match.is_in_climb and match.origin_code,
    }


def _summary(language: str, values: dict[str, object], asked: str, actions: str) -> SafeString:
    with translation.override(language):
        return render("parts/end.html#end", asked=asked, actions=actions, **values)


def _actions(language: str, values: dict[str, object]) -> SafeString:
    with translation.override(language):
        return render("parts/end.html#actions", **values)


def _totals(
    play: MatchState | FinalState, stored: Sequence[records.Record], sides: tuple[Side, Side]
) -> list[Totals]:
    """A stored match is counted from its turns, so that one from any release is counted alike."""
    if isinstance(play, MatchState):
        return [play.player(side).totals for side in sides]
    totals = {side: Totals() for side in sides}
    for record in stored:
        for side in sides:
            totals[side].count(record.report, side)
    return list(totals.values())


def _series(setup: MatchSetup, play: MatchState | FinalState) -> dict[str, object]:
    assert play.ending
    match, seats = setup.match, setup.seats.values()
    if match.best_of == 1:
        return {}
    winner = series.winner(match, seats, play.ending)
    return {
        "winner": winner and seat_name(winner),
        "winning_side": winner and winner.side,
        "next_code": play.rematch,
        "next_round": play.rematch and series.goes_on(match, seats, play.ending) and match.round + 1,
    }


def _may_follow(setup: MatchSetup, side: Side | None) -> bool:
    """Whoever is later given one private match's address must not get its rematches' with it."""
    return bool(side) or setup.match.is_recent or not setup.match.private


def _way_on(
    setup: MatchSetup, play: MatchState | FinalState, side: Side | None, party: WayBack | None
) -> SafeString:
    """Players and spectators alike follow a series, a rematch or a party."""
    if not (play.rematch and _may_follow(setup, side)):
        return go_to(party.url, after_seconds=_SECONDS_TO_READ, sound="") if party else SafeString("")
    pause = 0 if side else _SECONDS_BEFORE_FOLLOWING
    if setup.match.is_in_party or _series(setup, play).get("next_round"):
        pause = _SECONDS_TO_READ
    return go_to(reverse("match", args=[play.rematch]), after_seconds=pause, sound="start" if side else "")
