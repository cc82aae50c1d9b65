"""A stage: a scenario's position, an opponent whose every move is fixed by the player's, and terms."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.bots import Decision, Memory, bot_named, turn_random
from engine.bots.reading import first_offered
from engine.challenges.conditions import Condition
from engine.challenges.handicaps import Handicap
from engine.challenges.progress import Progress
from engine.model.choices import FORCED
from engine.model.lane import BLUE, RED
from engine.model.patch import Patch
from engine.model.state import State, View
from engine.rules.offers import choices
from engine.scenario import Scenario

LONGEST = 40
_MARKING_TIME = ("CS_SAFE", "WAIT", "BUSH_OUT", "RETREAT")


class Verdict(Struct, frozen=True):
    """How a stage ended. `stars` has one entry for each of the stage's, and none is earned in a failure."""

    cleared: bool
    stars: tuple[bool, ...] = ()


class Terms(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`menu`, unless empty, holds the only choices that the player may be offered."""

    goal: Condition
    turn_limit: Annotated[int, Meta(ge=1, le=LONGEST)]
    stars: Annotated[tuple[Condition, ...], Meta(max_length=2)] = ()
    handicap: Handicap | None = None
    menu: tuple[str, ...] = ()

    def allows(self, choice: str) -> bool:
        return (not self.menu or choice in self.menu) and not self._seals(choice)

    def offered(self, state: State) -> list[str]:
        """The player's choices. Sitting out a stun is always one, and marking time if no other is left."""
        legal = choices(state, BLUE)
        return (
            [choice for choice in legal if self.allows(choice) or choice in FORCED.values()]
            or [choice for choice in legal if choice in _MARKING_TIME and not self._seals(choice)]
            or legal[:1]
        )

    def _seals(self, choice: str) -> bool:
        return self.handicap is not None and self.handicap.forbids(choice)

    def verdict(self, progress: Progress, state: State) -> Verdict | None:
        """None while the stage goes on. A goal met on the turn that loses the match does not count.

        Whoever was only to survive, and wins the match first, has done enough.
        """
        is_lost = state.outcome is not None and state.outcome.winner != BLUE
        has_outlived = state.outcome is not None and self.goal.kind == "survive"
        if not is_lost and (has_outlived or self.goal.holds(progress, state)):
            return Verdict(True, tuple(star.holds(progress, state) for star in self.stars))
        if state.outcome or progress.turns >= self.turn_limit:
            return Verdict(False, (False,) * len(self.stars))
        return None


class Opponent(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Takes the first offered choice of the turn's entry in `script`, and otherwise does what `bot` would."""

    bot: str = "normal"
    seed: int = 0
    script: tuple[tuple[str, ...], ...] = ()

    def decide(self, view: View, turns_played: int, memory: Memory | None, seen: str | None) -> Decision:
        """`turns_played` counts from the stage's start. The rest is as for `Bot.decide`.

        The script replaces only the choice: the bot still learns, buys and remembers.
        """
        decision = bot_named(self.bot).decide(view, RED, turn_random(self.seed, view.turn), memory, seen)
        wanted = self.script[turns_played] if turns_played < len(self.script) else ()
        scripted = wanted and first_offered(choices(decision.prepare(view, RED), RED), *wanted)
        return replace(decision, choice=scripted) if scripted else decision


class Stage(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The scenario's own turns, if it has any, are played before the stage begins."""

    scenario: Scenario
    opponent: Opponent
    terms: Terms

    def position(self, patch: Patch) -> State:
        state = self.scenario.position(patch)
        for turn in self.scenario.play(state):
            state = turn.after
        return self.terms.handicap.applied_to(state) if self.terms.handicap else state
