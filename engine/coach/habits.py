"""What a player keeps doing across matches that keeps costing them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import comb
from typing import Literal, NamedTuple

from engine.coach.decisions import Kind, Situation, kind_of
from engine.coach.review import ERRORS, SideReview

MOST_HABITS = 3
LEAST_MATCHES = 3
# A player who mixed three kinds of choice evenly would show such a count less than one time in forty.
_ORDINARY_KINDS, _DOUBT = 3, 0.025

# The coach's reasons, grouped by what mends them. Those that say only where the champions stood are left out.
Flaw = Literal[
    "tower", "minions", "cover", "dodging", "reach", "trading", "aim", "spending", "farming", "passive",
    "finishing", "lane", "baiting",
]  # fmt: skip
_REASONS: dict[Flaw, str] = {
    "tower": "tower",
    "minions": "minions",
    "cover": "no_cover",
    "dodging": "past_cover undodged controlled marked",
    "reach": "stood caught bad_dodge found kill_range in_reach",
    "trading": "bad_trade exposed",
    "aim": "blocked missed",
    "spending": "wasted_spell wasted_skill early_ultimate",
    "farming": "last_hit next_last_hit off_the_wave",
    "passive": "opening cooldown no_answer weak_attack free_farm free_recall free_turn no_control",
    "finishing": "missed_win let_go unused_spell",
    "lane": "own_tower wave_at_tower siege wave overpush few_last_hits",
    "baiting": "no_bait",
}
FLAWS = {reason: flaw for flaw, reasons in _REASONS.items() for reason in reasons.split()}


class Decision(NamedTuple):
    """A choice that the player made themselves. `change` is what its turn did to their chance of winning."""

    match: str
    turn: int
    situations: frozenset[Situation]
    review: SideReview
    change: int

    @property
    def flaw(self) -> Flaw | None:
        return FLAWS.get(self.review.reason.kind) if self.review.reason else None


class Tendency(NamedTuple):
    """The player made that kind of choice on `taken` of the situation's `turns`."""

    situation: Situation
    kind: Kind
    taken: int
    turns: int


class Habit(NamedTuple):
    """`errors` are the turns on which it cost, the costliest first. With no `tendency`, they share a flaw."""

    errors: list[Decision]
    tendency: Tendency | None = None

    @property
    def cost(self) -> int:
        return _cost(self.errors)

    @property
    def matches(self) -> int:
        return len({each.match for each in self.errors})

    @property
    def flaw(self) -> Flaw | None:
        """The costliest."""
        flaws = dict.fromkeys(each.flaw for each in self.errors if each.flaw)
        return max(flaws, key=lambda flaw: _cost(e for e in self.errors if e.flaw == flaw), default=None)

    @property
    def better(self) -> tuple[Kind, int]:
        """The kind of choice that was most often the better one, and how often."""
        return Counter(map(_better_kind, self.errors)).most_common(1)[0]


def costliest_habits(decisions: Sequence[Decision]) -> list[Habit]:
    """Each has cost in several matches, and none is mostly a costlier one under another name."""
    candidates = [*_flaws(decisions), *_tendencies(decisions)]
    found: list[Habit] = []
    told: set[tuple[str, int]] = set()
    for habit in sorted(candidates, key=lambda each: (-each.cost, each.tendency is None)):
        untold = [each for each in habit.errors if (each.match, each.turn) not in told]
        if habit.matches >= LEAST_MATCHES and 2 * _cost(untold) > habit.cost:
            found.append(habit._replace(errors=sorted(habit.errors, key=lambda each: each.change)))
            told |= {(each.match, each.turn) for each in untold}
    return found[:MOST_HABITS]


def _flaws(decisions: Sequence[Decision]) -> Iterator[Habit]:
    """Being outread is no flaw: the choice was sound."""
    errors = defaultdict(list)
    for each in decisions:
        if each.review.verdict in {"mistake", "gamble"} and each.flaw:
            errors[each.flaw].append(each)
    return map(Habit, errors.values())


def _tendencies(decisions: Sequence[Decision]) -> Iterator[Habit]:
    """Here being outread counts, as the price of being easy to read, unless right guesses made up for it."""
    by_situation = defaultdict(list)
    for each in decisions:
        for situation in each.situations:
            by_situation[situation].append(each)
    for situation, faced in sorted(by_situation.items()):
        kind = Counter(kind_of(each.review.choice) for each in faced).most_common(1)[0][0]
        taken = [each for each in faced if kind_of(each.review.choice) == kind]
        # Where a choice of the same kind was better, the kind was not the trouble.
        errors = [each for each in taken if each.review.verdict in ERRORS and _better_kind(each) != kind]
        gained = sum(each.change for each in taken if each.review.verdict in {"good_read", "lucky"})
        if _cost(errors) > gained and _is_marked(len(taken), len(faced)):
            yield Habit(errors, Tendency(situation, kind, len(taken), len(faced)))


def _is_marked(taken: int, turns: int) -> bool:
    """At least half of the time, and by an exact binomial test not by chance."""
    if 2 * taken < turns:
        return False
    # In whole numbers, because floats overflow from about a thousand turns.
    ways = sum(
        comb(turns, count) * (_ORDINARY_KINDS - 1) ** (turns - count) for count in range(taken, turns + 1)
    )
    return bool(ways / _ORDINARY_KINDS**turns < _DOUBT)


def _better_kind(error: Decision) -> Kind:
    assert error.review.better
    return kind_of(error.review.better)


def _cost(errors: Iterable[Decision]) -> int:
    return -sum(each.change for each in errors)
