"""The one way in which a match ends."""

import logging

import msgspec
from django.db import DatabaseError, InterfaceError, transaction
from django.db.models import F
from django.utils import timezone
from msgspec import Struct, field

from accounts import rows, sql
from engine import BLUE, OPPONENT, RED, SIDES, Side
from matches import logs
from matches.challenges.models import Attempt
from matches.ladder.ratings import rate, rating_of
from matches.live.hub import Nudge, announce, match_topic
from matches.models import Match
from matches.refusals import RefusedError
from matches.service.editing import Edit, changing
from matches.service.moves import PlayerMove
from matches.state.play import ABORTED, Ending

logger = logging.getLogger(__name__)


class _Share(Struct):
    has_chosen: bool = True


class _Remains(Struct):
    """What is worth saving of a `Play` that cannot go on: enough for the end screen and the replay."""

    blue: _Share = field(default_factory=_Share)
    red: _Share = field(default_factory=_Share)
    turn_seconds: int | None = None


@PlayerMove
def surrender(edit: Edit, *, side: Side) -> None:
    finish(edit, Ending(OPPONENT[side], "surrender"))


@transaction.atomic
def abort(*, match_id: int) -> None:
    """End a room or a match without a result, even one whose play or patch no longer loads."""
    status, data, code = (
        Match.objects.select_for_update().values_list("status", "play", "code").get(pk=match_id)
    )
    if status == Match.Status.FINISHED:
        raise RefusedError("finished")
    if data is None:
        close_room(match_id)
        return
    try:
        with changing(match_id) as edit:
            finish(edit, ABORTED)
    except (DatabaseError, InterfaceError):
        raise
    except Exception:
        logger.exception("It no longer loads, and is aborted unread", extra={"match": code})
        _abort_unread(match_id, data)


def _abort_unread(match_id: int, data: bytes | memoryview) -> None:
    try:
        remains = msgspec.json.decode(data, type=_Remains)
    except (msgspec.DecodeError, UnicodeError):
        remains = _Remains()
    _record(match_id, ABORTED)
    Attempt.objects.filter(match=match_id).update(cleared=False)
    # An empty `rematch` offers none. The revision stays: there is no `Play` for sockets to catch up on.
    ended = msgspec.structs.asdict(remains) | {"ending": ABORTED, "rematch": ""}
    Match.objects.filter(pk=match_id).update(play=msgspec.json.encode(ended))
    announce(Nudge(match_topic(match_id)))


def finish(edit: Edit, ending: Ending) -> None:
    edit.require_lock()
    play = edit.play
    if play.turn_seconds and not (play.blue.has_chosen and play.red.has_chosen):
        ending = ABORTED
    play.ending = ending
    match = _record(edit.match_id, ending)
    if trial := play.trial:
        # Nothing below is for a stage, which counts in no list, rating or habit.
        stars = msgspec.to_builtins(trial.earned)
        Attempt.objects.filter(match=edit.match_id).update(cleared=trial.is_cleared, stars=stars)
        return

    seats = {seat.side: seat for seat in match.read_seats()}
    player_ids = [player_id for side in SIDES if (player_id := seats[side].player_id)]
    if match.rated and len(player_ids) == len(SIDES):
        scores = [float(ending.winner == side) for side in SIDES]
        play.blue.rating, play.red.rating = rate(player_ids, scores, match.format)
        for side, player_id in zip(SIDES, player_ids, strict=True):
            play.hand(side).provisional = rating_of(player_id, match.format).provisional
    for side in SIDES:
        seat = seats[side]
        seat.cs = edit.state.team(side).cs
        seat.rating_before, seat.rating_after = play.hand(side).rating or (None, None)
        seat.habits = play.hand(side).habits
        rows.save(seat, "cs", "rating_before", "rating_after", "habits")
    if ending.winner:
        rows.update(
            Match,
            match.pk,
            length=edit.state.turn - match.first_turn,
            blue_champion=seats[BLUE].champion,
            red_champion=seats[RED].champion,
        )


def close_room(match_id: int) -> None:
    """End a locked match that has not begun."""
    _record(match_id, ABORTED)
    Match.objects.filter(pk=match_id).update(revision=F("revision") + 1)
    announce(Nudge(match_topic(match_id)))


def _record(match_id: int, ending: Ending) -> Match:
    match = rows.get(Match, sql.locking("id = %s"), match_id, without="play")
    match.status, match.winner, match.reason = Match.Status.FINISHED, ending.winner or "", ending.reason
    match.rated &= bool(ending.winner)
    match.deadline, match.finished_at = None, timezone.now()
    rows.save(match, "status", "winner", "reason", "rated", "deadline", "finished_at")
    sql.execute("UPDATE matches_seat SET live = FALSE WHERE match_id = %s", match_id)
    logs.milestone(match.code, f"ended: reason={ending.reason} winner={ending.winner or 'none'}")
    return match
