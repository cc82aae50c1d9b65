"""Solving a finished match, from its last turn back to its first.

The played cell of each turn is worth what the next turn was solved to be, so a turn's value and its played
cell are two neighbouring points of the graph. Whenever the chance falls, another choice would have held it.
"""

from msgspec.structs import replace

from engine.bots.search.turn import sensible_choices, with_points_spent
from engine.coach.judging import Judgement, matters_at
from engine.coach.retracing import retrace
from engine.coach.review import Progress, SideReview, Step, TurnReview, Whereabouts
from engine.coach.valuing import Decision, Position, solved_chance
from engine.model.lane import BLUE, OPPONENT, RED, SIDES, Side
from engine.model.patch import Patch
from engine.model.state import Champion, State
from engine.rules.offers import choices
from engine.rules.turn import Turn
from engine.rules.vision import view

# In turns played out, so that a review is the same on a slow or a busy machine.
_LEAST_WORK, _WORK_A_TURN = 8500, 220
# About what a turn takes before any cell is solved, and its part of the spare work against an even share.
_PLAIN_WORK = 120
_EVENTFUL_SHARE, _QUIET_SHARE = 1.5, 0.3


def review_back(steps: list[Step], patch: Patch, progress: Progress) -> tuple[list[TurnReview], Progress]:
    """`steps` are the last of the turns that are left, in order.

    Raises `RuleError` unless today's rules play them exactly as they were stored.
    """
    left, chance = progress.turns_left, progress.chance
    work = max(_LEAST_WORK, _WORK_A_TURN * left) if progress.work is None else progress.work
    reviews = []
    for step in reversed(steps):
        turn = retrace(step, patch)
        after = solved_chance(turn.after)[0] if chance is None else chance
        review, chance, spent = _review(
            step, turn, after, (work - _PLAIN_WORK * left) / max(left, _EVENTFUL_SHARE)
        )
        reviews.append(review)
        left, work = left - 1, work - spent
    return reviews[::-1], Progress(left, chance, work)


def _review(step: Step, turn: Turn, after: float, share: float) -> tuple[TurnReview, float, int]:
    """Returns the review, blue's chance before the turn, and the work that it took."""
    truth = Position(turn.before)
    truth.settle((str(turn.report.blue), str(turn.report.red)), after)
    real = {side: _decision(truth, turn, side, _own(turn, side)) for side in SIDES}
    seen = {side: _as_seen(real[side], turn) for side in SIDES}

    # The side whose chance seems to fall has the most to be told.
    order = SIDES if real[BLUE].solution().value > after else SIDES[::-1]
    is_eventful = abs(real[BLUE].solution().value - after) >= matters_at(after) / 2
    work = _PLAIN_WORK + share * (_EVENTFUL_SHARE if is_eventful else _QUIET_SHARE)
    decisions = list(dict.fromkeys([seen[order[0]], real[order[0]], seen[order[1]]]))
    positions = {each.position for each in (*real.values(), *seen.values())}
    is_checked = {}
    for decision in decisions:
        is_checked[decision] = decision.deepen(work - sum(each.work for each in positions))

    before = real[BLUE].solution().value
    shown = _percent(before, turn.before), _percent(after, turn.after)

    def judged(side: Side, choice: str | None, start: int, end: int) -> SideReview:
        judgement = Judgement(turn, real[side], seen[side], start, end)
        review = judgement.review(timed_out=choice is None, is_checked=is_checked[seen[side]])
        mine, theirs = (_whereabouts(team.champion) for team in turn.before.teams(side))
        return replace(review, places=(mine, theirs))

    blue, red = judged(BLUE, step.blue, *shown), judged(RED, step.red, 100 - shown[0], 100 - shown[1])
    return TurnReview(turn.after.turn, *shown, blue, red), before, sum(each.work for each in positions)


def _whereabouts(champion: Champion) -> Whereabouts:
    return "away" if champion.away else "bush" if champion.hidden else "lane"


def _as_seen(real: Decision, turn: Turn) -> Decision:
    state = with_points_spent(view(turn.before, real.side), (OPPONENT[real.side],))
    return real if state == real.state else _decision(Position(state), turn, real.side, real.own)


def _own(turn: Turn, side: Side) -> list[str]:
    return list(dict.fromkeys([*sensible_choices(turn.before, side), str(turn.report.choice(side))]))


def _decision(position: Position, turn: Turn, side: Side, own: list[str]) -> Decision:
    choice, reply = (str(turn.report.choice(each)) for each in (side, OPPONENT[side]))
    state = position.state
    is_possible = state is turn.before or reply in choices(state, OPPONENT[side])
    replies = list(dict.fromkeys([*sensible_choices(state, OPPONENT[side]), *[reply] * is_possible]))
    return Decision(position, side, own, replies, (choice, reply))


def _percent(chance: float, state: State) -> int:
    """Only the end of the match is certain."""
    return round(100 * chance) if state.outcome else min(max(round(100 * chance), 1), 99)
