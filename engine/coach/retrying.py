"""A reviewed turn played again with another choice."""

from msgspec import Struct

from engine.coach.faults import compare
from engine.coach.merits import merit
from engine.coach.retracing import retrace
from engine.coach.review import Reason, Remedy, SideReview, Step
from engine.model.errors import RuleError
from engine.model.lane import OPPONENT, Side
from engine.model.patch import Patch
from engine.rules.offers import choices
from engine.rules.preview.replies import by_side
from engine.rules.turn import Turn, resolve_offered


class Retry(Struct, frozen=True):
    """`turn` is `choice` against `reply`. An unsound choice has a fault for its `reason`. Against the reply
    that came, a sound one has the fault that it mends and a `remedy`; against another, perhaps a merit."""

    choice: str
    sound: bool
    cost: int
    reply: str
    turn: Turn
    reason: Reason | None
    remedy: Remedy | None


def other_turn(step: Step, patch: Patch, side: Side, choice: str) -> Turn:
    """The turn had that side made this choice, against the reply that came."""
    played = retrace(step, patch)
    if choice not in choices(played.before, side):
        raise RuleError(f"{side} was not offered {choice!r}")
    return instead(played, side, choice)


def retry(step: Step, patch: Patch, side: Side, review: SideReview, choice: str) -> Retry:
    """`review` is of one of the match's `retries`."""
    option = next((each for each in review.options if each.choice == choice), None)
    if option is None or review.better is None:
        raise RuleError(f"{side} cannot try {choice!r} on this turn")
    played = retrace(step, patch)
    turn = instead(played, side, choice, option.reply)
    reason = remedy = None
    if not option.sound:
        reason = compare(turn, instead(played, side, review.better, option.reply), side)[0]
    elif option.reply == review.reply:
        reason, remedy = compare(played, turn, side)
    else:
        reason = merit(turn, side)
    return Retry(choice, option.sound, option.cost, option.reply, turn, reason, remedy)


def instead(played: Turn, side: Side, choice: str, reply: str | None = None) -> Turn:
    reply = reply or played.report.choice(OPPONENT[side])
    assert reply
    return resolve_offered(played.before, *by_side(side, choice, reply))
