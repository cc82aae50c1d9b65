"""Which matches a comparison plays. Wherever it stops, it has played about its share of each kind."""

from dataclasses import dataclass
from itertools import combinations_with_replacement, permutations
from math import ceil
from random import Random

from engine.bots import STYLES
from engine.lab.comparison.report import Depth
from engine.lab.health import FARMING_ALONE
from engine.lab.matches import short_format
from engine.model.patch import Patch

RIVALS = "rivals"


@dataclass(frozen=True)
class Budget:
    """`checks` is the trials for each health target that the rivals' matches cannot measure."""

    difficulty: str
    least_trials: int
    trials_a_matchup: int
    checks: dict[str, int]
    seconds: float


BUDGETS: dict[Depth, Budget] = {
    "first": Budget("normal", 400, 20, {"normal_beats_easy": 60}, seconds=45),
    "long": Budget(
        "hard", 400, 60, {"normal_beats_easy": 200, "hard_beats_normal": 50, "mixing": 30}, seconds=2 * 3600
    ),
}
# For the draft with and without the modifiers that a search found.
MODIFIERS_CHECK = Budget("hard", 0, 40, {}, seconds=3600)


@dataclass(frozen=True)
class Fixture:
    """`purpose` is RIVALS or a health target's name. Pairs are blue's, then red's."""

    purpose: str
    seed: str
    bots: tuple[str, str]
    champions: tuple[str, str]


def formats(live: Patch, draft: Patch, wanted: str = "") -> tuple[str, str]:
    """A patch that lacks the wanted one plays the shortest, if possible of those that both have."""
    live_format, draft_format = (
        wanted
        if wanted in patch.balance.formats
        else short_format(live, draft) or short_format(patch) or patch.balance.default_format
        for patch in (live, draft)
    )
    return live_format, draft_format


def fixtures(live: Patch, draft: Patch, budget: Budget, seed: int) -> list[Fixture]:
    champions = sorted({*live.champions, *draft.champions})
    shared = [each for each in champions if each in live.champions and each in draft.champions] or champions
    kinds = [_rivals(champions, budget, seed)]
    kinds += [_check(name, count, shared, seed) for name, count in budget.checks.items()]
    spread = [(index / len(kind), fixture) for kind in kinds for index, fixture in enumerate(kind)]
    farmer = live.balance.default_champion if live.balance.default_champion in shared else shared[0]
    farming = Fixture("farming", "farming", FARMING_ALONE, (farmer, farmer))
    return [farming, *(fixture for _, fixture in sorted(spread, key=lambda each: each[0]))]


def _rivals(champions: list[str], budget: Budget, seed: int) -> list[Fixture]:
    """Round after round of every matchup from both sides, each going through the styles in its own order."""
    matchups = list(combinations_with_replacement(champions, 2))
    styles = list(permutations(STYLES, 2))
    orders = {each: Random(f"{seed}:{each}").sample(styles, len(styles)) for each in matchups}
    rounds = ceil(max(budget.least_trials / len(matchups), budget.trials_a_matchup) / 2)
    planned = []
    for number in range(rounds):
        for first, second in matchups:
            one, other = (
                f"{budget.difficulty}:{each}" for each in orders[first, second][number % len(styles)]
            )
            name = f"{seed}:{first}:{second}:{number}"
            planned += [
                Fixture(RIVALS, f"{name}:blue", (one, other), (first, second)),
                Fixture(RIVALS, f"{name}:red", (other, one), (second, first)),
            ]
    return planned


def _check(name: str, count: int, champions: list[str], seed: int) -> list[Fixture]:
    """Mirror matches, so that only the bots differ. The rules are the same from both sides."""
    better, _, worse = name.partition("_beats_")
    mirrors = [(each, each) for each in champions]
    return [
        Fixture(name, f"{seed}:{name}:{index}", (better, worse), mirrors[index % len(mirrors)])
        for index in range(count)
    ]
