"""Reading an opponent: the choices made in like situations, and how far they have been worth believing."""

from msgspec import Struct

from engine.model.lane import distance, mirror
from engine.model.state import Champion

# Old evidence fades, so that a change of habit shows.
_KEPT = 0.93
_OVERALL_WEIGHT = 0.6
_NOVELTY = 0.02
_LEARNING = 0.25
_MOST_TRUST = 0.85
_CONFIDENT = 0.55
_BAITED = 0.35
_CLOSE_CELLS = 8
_OVERALL = ""

Tally = dict[str, tuple[float, float]]  # For each choice, how often it was taken and how often offered.


class Guess(Struct, frozen=True):
    """What the opponent is expected to do this turn. `called` is the choice that the bot has bet on."""

    situation: str
    chances: dict[str, float]
    called: str | None = None

    @property
    def likeliest(self) -> str:
        return max(self.chances, key=self.chances.__getitem__)


class Memory(Struct, frozen=True):
    """`accuracy` is the chance that recent guesses gave to what the opponent then did."""

    tallies: dict[str, Tally] = {}
    accuracy: float = 0.3
    guess: Guess | None = None

    def after(self, choice: str | None) -> "Memory":
        """With the opponent's choice counted, if it was seen."""
        guess = self.guess
        if guess is None or choice not in guess.chances or len(guess.chances) == 1:
            return Memory(self.tallies, self.accuracy)
        tallies = dict(self.tallies)
        for situation in (guess.situation, _OVERALL):
            tally = tallies[situation] = dict(tallies.get(situation, {}))
            for each in guess.chances:
                taken, offered = tally.get(each, (0, 0))
                tally[each] = round(taken * _KEPT + (each == choice), 2), round(offered * _KEPT + 1, 2)
        accuracy = self.accuracy + _LEARNING * (guess.chances[choice] - self.accuracy)
        if guess.called not in {None, choice}:
            # The opponent broke a habit just as the bot bet on it: that may be bait.
            accuracy = min(accuracy, max(accuracy * 0.7, _BAITED))
        return Memory(tallies, round(accuracy, 3))

    def expecting(self, situation: str, offered: list[str]) -> "Memory":
        here, overall = self.tallies.get(situation, {}), self.tallies.get(_OVERALL, {})
        weights = []
        for choice in offered:
            taken, chances = overall.get(choice, (0, 0))
            usual = (taken + _NOVELTY) / (chances + _NOVELTY * len(offered))
            taken, chances = here.get(choice, (0, 0))
            weights.append((taken + _OVERALL_WEIGHT * usual) / (chances + _OVERALL_WEIGHT))
        total = sum(weights)
        expected = {choice: round(weight / total, 3) for choice, weight in zip(offered, weights, strict=True)}
        likeliest = max(expected, key=expected.__getitem__)
        confident = len(offered) > 1 and expected[likeliest] * self._trust(situation) >= _CONFIDENT
        return Memory(
            self.tallies, self.accuracy, Guess(situation, expected, likeliest if confident else None)
        )

    @property
    def trust(self) -> float:
        """How far to play against the guess rather than against a sound opponent."""
        return self._trust(self.guess.situation) if self.guess else 0

    def _trust(self, situation: str) -> float:
        seen = max((offered for _, offered in self.tallies.get(situation, {}).values()), default=0)
        earned = min(max((self.accuracy - _BAITED) / 0.4, 0), 1)
        return _MOST_TRUST * earned * (seen + 0.5) / (seen + 1.5)


def situation(foe: Champion, bot: Champion, offered: list[str], *, foe_is_low: bool) -> str:
    """Two turns are alike if they agree in these, all of which the opponent could see."""
    facts = {
        "last hit": "CS_SAFE" in offered,
        "close": distance(foe.at, mirror(bot.at)) <= _CLOSE_CELLS,
        "low": foe_is_low,
        "armed": any(choice.endswith("_CAST") for choice in offered if "+" not in choice),
        "follow-up": any(buff.stat == "revealed" for buff in bot.buffs),
        "marked": any(buff.stat == "revealed" for buff in foe.buffs),
        "bush": "BUSH_OUT" in offered,
        "blind": bot.hidden or bot.away > 0,
    }
    return ",".join(name for name, holds in facts.items() if holds) or "calm"
