"""Finding the damage modifiers under which champions win equally often in one format, by bot play.

It is played a little at a time. Its progress is plain data, so another process can go on.
"""

from dataclasses import dataclass
from itertools import combinations
from math import exp, log
from time import monotonic

from msgspec import Struct
from msgspec.structs import replace

from engine.content import CONTENT
from engine.lab.matches import play_match
from engine.lab.shares import Share
from engine.model.balance import Modifier
from engine.model.lane import BLUE
from engine.model.patch import Patch
from engine.rules.validation import require_known

# Measured: 1% more damage dealt and 1% less taken win about 2 more matches in 100.
_WINS_FOR_STRENGTH = 2
# The modifiers that it starts from count for as much as this many rounds.
_PRIOR_ROUNDS = 3
_MOST_STRENGTH = log(1.5)


@dataclass(frozen=True)
class Budget:
    """A round is one match for each pair of champions."""

    difficulty: str = "hard"
    rounds: int = 60
    seconds: float = 2 * 3600


class Progress(Struct):
    """`scores` has the first champion's score in each match, less its luck."""

    scores: list[float] = []
    seconds: float = 0


class Proposal(Struct, frozen=True):
    """`won` is each champion's share of wins while the search moved its modifier, so it is no final check."""

    format: str
    modifiers: dict[str, Modifier]
    won: dict[str, Share]
    matches: int
    planned: int
    seconds: float


Job = tuple[dict[str, Modifier], str, str, str, tuple[str, str]]


class ModifierSearch:
    """After each round, a champion who lost more than half gains strength, by ever smaller steps.

    Strength raises the damage dealt and lowers the damage taken alike.
    """

    def __init__(
        self, patch: Patch, game_format: str, budget: Budget, seed: int, progress: Progress | None = None
    ) -> None:
        require_known("format", game_format, list(patch.balance.formats))
        self.progress = progress or Progress()
        self._patch, self._format, self._budget, self._seed = patch, game_format, budget, seed
        self._pairs = list(combinations(patch.champions, 2))
        self._planned = budget.rounds * len(self._pairs)

    @property
    def share_done(self) -> float:
        """It ends with its last round, or when its time is up."""
        played = len(self.progress.scores) / self._planned if self._planned else 1
        return min(max(played, self.progress.seconds / self._budget.seconds), 1)

    def play(self, seconds: float) -> None:
        """For about that long, and at least one match."""
        until = monotonic() + seconds
        while self.share_done < 1:
            began = monotonic()
            self.progress.scores.append(score(self._patch, *self.rest_of_round()[0]))
            self.progress.seconds += monotonic() - began
            if monotonic() >= until:
                break

    def rest_of_round(self) -> list[Job]:
        """The arguments of `score` for matches that do not depend on each other."""
        number, played = divmod(len(self.progress.scores), len(self._pairs))
        shared = self._modifiers(), self._budget.difficulty, self._format
        return [(*shared, f"modifiers:{self._seed}:{number}:{pair}", pair) for pair in self._pairs[played:]]

    def report(self) -> Proposal:
        scores = self.progress.scores
        by_champion = self._by_champion(scores)
        won = {name: Share.of_scores(own) for name, own in by_champion.items() if own}
        return Proposal(
            self._format, self._modifiers(), won, len(scores), self._planned, self.progress.seconds
        )

    def _by_champion(self, scores: list[float]) -> dict[str, list[float]]:
        results: dict[str, list[float]] = {name: [] for name in self._patch.champions}
        for index, result in enumerate(scores):
            first, second = self._pairs[index % len(self._pairs)]
            results[first].append(result)
            results[second].append(1 - result)
        return results

    def _modifiers(self) -> dict[str, Modifier]:
        """After the rounds that are complete."""
        scores, size = self.progress.scores, len(self._pairs) or 1
        strength = dict.fromkeys(self._patch.champions, 0.0)
        for number in range(len(scores) // size):
            for name, own in self._by_champion(scores[number * size : (number + 1) * size]).items():
                strength[name] += (0.5 - sum(own) / len(own)) / _WINS_FOR_STRENGTH / (number + _PRIOR_ROUNDS)
        first = self._patch.in_format(self._format).modifiers
        return {name: _stronger(first.get(name, Modifier()), gain) for name, gain in strength.items()}


def _stronger(modifier: Modifier, strength: float) -> Modifier:
    factor = exp(min(max(strength, -_MOST_STRENGTH), _MOST_STRENGTH))
    return Modifier(round(modifier.damage_dealt * factor, 2), round(modifier.damage_taken / factor, 2))


def with_modifiers(patch: Patch, game_format: str, modifiers: dict[str, Modifier]) -> Patch:
    champions = {
        name: replace(numbers, modifiers={**numbers.modifiers, game_format: modifiers[name]})
        for name, numbers in patch.balance.champions.items()
    }
    return Patch(replace(patch.balance, champions=champions), CONTENT)


def score(
    patch: Patch, modifiers: dict[str, Modifier], bot: str, game_format: str, seed: str, pair: tuple[str, str]
) -> float:
    """The first champion's. The rules are the same from both sides, so it is always blue."""
    played = play_match(with_modifiers(patch, game_format, modifiers), bot, bot, game_format, seed, pair)
    return played.score_of(BLUE).earned
