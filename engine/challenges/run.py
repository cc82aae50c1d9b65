"""Playing a stage without the site, as the solver and the proofs do."""

from msgspec import Struct

from engine.bots import Decision, Memory
from engine.challenges.progress import Progress
from engine.challenges.stage import Stage, Verdict
from engine.model.errors import RuleError
from engine.model.lane import BLUE, RED
from engine.model.patch import Patch
from engine.model.state import State
from engine.rules.turn import resolve_offered
from engine.rules.vision import view, witnessed

# The player's turns: each a choice, and the skills learned before it.
Line = tuple[Decision, ...]


class Run(Struct, frozen=True):
    """`memory` and `seen` are the opponent's."""

    stage: Stage
    state: State
    progress: Progress
    line: Line = ()
    memory: Memory | None = None
    seen: str | None = None

    @classmethod
    def start(cls, stage: Stage, patch: Patch) -> "Run":
        state = stage.position(patch)
        return cls(stage, state, Progress.at_start(state))

    @property
    def verdict(self) -> Verdict | None:
        return self.stage.terms.verdict(self.progress, self.state)

    def reply(self) -> Decision:
        """The opponent's decision for the open turn, which does not depend on the player's."""
        return self.stage.opponent.decide(view(self.state, RED), self.progress.turns, self.memory, self.seen)

    def after(self, mine: Decision, reply: Decision) -> "Run":
        state = reply.prepare(mine.prepare(self.state, BLUE), RED)
        turn = resolve_offered(state, mine.choice, reply.choice)
        seen = witnessed(turn.report, RED).choice(BLUE)
        return Run(self.stage, turn.after, self.progress.after(turn), (*self.line, mine), reply.memory, seen)


def follow(stage: Stage, patch: Patch, line: Line) -> Run:
    """Play a line until it runs out or the stage ends. A step that is not offered is a `RuleError`."""
    run = Run.start(stage, patch)
    for mine in line:
        if run.verdict:
            break
        if mine.choice not in stage.terms.offered(mine.prepare(run.state, BLUE)):
            raise RuleError(f"turn {run.progress.turns + 1}: {mine.choice} is not offered")
        run = run.after(mine, run.reply())
    return run
