"""Which turns of a match the coach speaks of, and what is stored of the others."""

from collections import Counter

from msgspec.structs import replace

from engine.coach.review import ERRORS, SideReview, TurnReview
from engine.model.lane import BLUE, SIDES, Side

_KEY_ERRORS = 3
# Beside the costliest error, one of less than this share of its weight is not worth a key moment.
_LEAST_KEY_SHARE = 0.1
_RETRIES = 6
# For each side. Tables are most of a review's size.
_TABLES = 60


def key_moments(turns: list[TurnReview], side: Side) -> list[TurnReview]:
    """The costliest errors that differ in their lesson, the largest fall first, and then the best read."""
    errors = sorted(_key_errors(turns, side), key=lambda turn: -turn.side(side).fall)
    reads = [turn for turn in turns if turn.side(side).verdict == "good_read"]
    return errors + sorted(reads, key=lambda turn: -_swing(turn))[:1]


def retries(turns: list[TurnReview], side: Side) -> list[TurnReview]:
    """The errors that a player can try again, in order of time."""
    chosen = {turn.turn: turn for turn in [*_key_errors(turns, side), *_errors(turns, side)]}
    return sorted([*chosen.values()][:_RETRIES], key=lambda turn: turn.turn)


def costliest_fault(turns: list[TurnReview], side: Side) -> list[TurnReview]:
    """The errors that share the kind of reason which cost most in all."""
    errors = [(turn, reason.kind) for turn in _errors(turns, side) if (reason := turn.side(side).reason)]
    costs = Counter[str]()
    for turn, kind in errors:
        costs[kind] += turn.side(side).fall
    return [turn for turn, kind in errors if kind == costs.most_common(1)[0][0]]


def concluded(turns: list[TurnReview]) -> list[TurnReview]:
    """The review as it is stored, from all of a match's turns in order."""
    blue, red = (_concluded(turns, side) for side in SIDES)
    return [replace(turn, blue=blue[index], red=red[index]) for index, turn in enumerate(turns)]


def _concluded(turns: list[TurnReview], side: Side) -> list[SideReview]:
    if turns[-1].chances(side)[1] == 0:
        turns = _with_small_falls_named(turns, side)
    retried = {turn.turn for turn in retries(turns, side)}
    by_interest = sorted(turns, key=lambda turn: (turn.turn not in retried, -_swing(turn)))
    tabled = {turn.turn for turn in by_interest[:_TABLES]}
    repeats, told = dict[int, int](), Counter[str]()
    for turn in [*key_moments(turns, side), *by_interest]:
        review = turn.side(side)
        if review.reason and review.verdict in (*ERRORS, "good_read") and turn.turn not in repeats:
            repeats[turn.turn] = told[review.reason.lesson]
            told[review.reason.lesson] += 1

    def stored(number: int, review: SideReview) -> SideReview:
        table = review.table if number in tabled else None
        if review.verdict in ERRORS:
            options = review.options if number in retried else ()
            return replace(review, table=table, options=options, repeat=repeats[number])
        plain = SideReview(review.verdict, review.choice, review.reply, review.loss, review.skipped_cs, table)
        plain = replace(plain, places=review.places)
        return replace(plain, reason=review.reason, repeat=repeats[number]) if number in repeats else plain

    return [stored(turn.turn, turn.side(side)) for turn in turns]


def _with_small_falls_named(turns: list[TurnReview], side: Side) -> list[TurnReview]:
    """A match can be lost a point at a time. Then its largest falls are its errors, however small."""
    small = [turn for turn in turns if turn.side(side).better and turn.side(side).verdict not in ERRORS]
    errors = len(_errors(turns, side))
    explained = sum(turn.side(side).fall for turn in _errors(turns, side)) >= turns[0].chances(side)[0] / 2
    wanted = 0 if errors and explained else max(_KEY_ERRORS - errors, 0)
    named = {turn.turn for turn in sorted(small, key=lambda turn: -_weight(turn.side(side)))[:wanted]}

    def as_error(turn: TurnReview) -> TurnReview:
        review = turn.side(side)
        review = replace(review, verdict="mistake" if review.is_mostly_choice else "outread")
        return replace(turn, blue=review) if side == BLUE else replace(turn, red=review)

    return [as_error(turn) if turn.turn in named else turn for turn in turns]


def _key_errors(turns: list[TurnReview], side: Side) -> list[TurnReview]:
    found, taught = [], set[str]()
    for turn in _errors(turns, side):
        reason = turn.side(side).reason
        assert reason
        if taught.isdisjoint((reason.kind, reason.lesson)):
            found.append(turn)
            taught |= {reason.kind, reason.lesson}
    least = _LEAST_KEY_SHARE * _weight(found[0].side(side)) if found else 0
    return [turn for turn in found[:_KEY_ERRORS] if _weight(turn.side(side)) >= least]


def _errors(turns: list[TurnReview], side: Side) -> list[TurnReview]:
    errors = (turn for turn in turns if turn.side(side).verdict in ERRORS)
    return sorted(errors, key=lambda turn: -_weight(turn.side(side)))


def _weight(review: SideReview) -> int:
    """There is more to learn from a bad choice than from a wrong guess."""
    return 2 * review.choice_cost + review.guess_cost


def _swing(turn: TurnReview) -> int:
    return abs(turn.after - turn.before)
