"""A comparison, played a little at a time. Its progress is plain data, so another process can go on."""

from time import monotonic

from msgspec import Struct
from msgspec.structs import replace

from engine.lab import brawl
from engine.lab.comparison import plan, tallies
from engine.lab.comparison.figures import MatchPair, commonest_intent, figures
from engine.lab.comparison.report import Figure, Report
from engine.lab.health import TARGETS
from engine.model.patch import Patch

# What the brawl's table calls the targets that it has under another name.
_IN_BRAWL = {"undecided": "drawn", "normal_beats_easy": "ladder", "hard_beats_normal": "ladder"}


class Progress(Struct):
    trials: list[MatchPair] = []
    seconds: float = 0


class Comparison:
    def __init__(
        self,
        live: Patch,
        draft: Patch,
        budget: plan.Budget,
        seed: int,
        progress: Progress | None = None,
        game_format: str = "",
    ) -> None:
        self.progress = progress or Progress()
        self._budget = budget
        self._fixtures = plan.fixtures(live, draft, budget, seed)
        self._formats = plan.formats(live, draft, game_format)
        self._sides = list(zip((live, draft), self._formats, strict=True))

    @property
    def share_done(self) -> float:
        """It ends with its last fixture, or when its time is up."""
        played = len(self.progress.trials) / len(self._fixtures)
        return min(max(played, self.progress.seconds / self._budget.seconds), 1)

    def play(self, seconds: float) -> None:
        """For about that long, and at least one trial."""
        progress, until = self.progress, monotonic() + seconds
        longest = max(patch.balance.formats[name].turn_limit for patch, name in self._sides)
        while self.share_done < 1:
            began, fixture = monotonic(), self._fixtures[len(progress.trials)]
            live, draft = (tallies.play(patch, name, fixture, longest) for patch, name in self._sides)
            progress.trials.append((live, draft))
            progress.seconds += monotonic() - began
            if monotonic() >= until:
                break

    def report(self) -> Report:
        trials = self.progress.trials
        found = figures(trials)
        if self._budget.difficulty == "hard" and (commonest := commonest_intent(found)):
            found.append(commonest)
        if self._formats[1] == brawl.FORMAT:
            found = list(map(_with_brawl_target, found))
        measured = {each.subject[0] for each in found if each.target}
        return Report(
            formats=self._formats,
            trials=len(trials),
            planned=len(self._fixtures),
            alike=sum(live == draft for live, draft in trials),
            seconds=self.progress.seconds,
            figures=found,
            unmeasured=[name for name in TARGETS if name not in measured],
        )


def _with_brawl_target(figure: Figure) -> Figure:
    name = figure.subject[0] if figure.target else ""
    own = brawl.TARGETS.get(_IN_BRAWL.get(name, name))
    return replace(figure, target=own[0]) if own else figure
