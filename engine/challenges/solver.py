"""Finding a line that clears a stage, by beam search against its fixed opponent."""

from collections.abc import Iterator

from engine.bots import Decision
from engine.challenges.conditions import KINDS, Condition
from engine.challenges.progress import health_percent
from engine.challenges.run import Line, Run
from engine.challenges.stage import Stage
from engine.model.lane import BLUE
from engine.model.patch import Patch
from engine.rules.growth import learn, recommended_skill

_BEAMS = (8, 40, 150)


def solve(stage: Stage, patch: Patch, stars: tuple[Condition, ...] = ()) -> Line | None:
    """A line that meets the goal and those stars. None proves nothing: the search is bounded."""
    for width in _BEAMS:
        beam = [Run.start(stage, patch)]
        while beam:
            going = {}
            for run in (after for before in beam for after in _followers(before)):
                standings = {star.standing(run.progress, run.state) for star in stars}
                if (verdict := run.verdict) is None and "broken" not in standings:
                    going[_promise(run, stars)] = run
                elif verdict and verdict.cleared and standings <= {"met", "kept"}:
                    return run.line
            beam = [going[promise] for promise in sorted(going, reverse=True)[:width]]
    return None


def _followers(run: Run) -> Iterator[Run]:
    state, reply = run.state, run.reply()
    learned: tuple[str, ...] = ()
    while slot := recommended_skill(state, BLUE):
        state, learned = learn(state, BLUE, slot), (*learned, slot)
    for choice in run.stage.terms.offered(state):
        yield run.after(Decision(choice, learned), reply)


def _promise(run: Run, stars: tuple[Condition, ...]) -> tuple[float, object]:
    state, foe = run.state, run.state.red.champion
    feats = [each for each in (run.stage.terms.goal, *stars) if KINDS[each.kind].is_feat]
    promise = sum(min(feat.count(run.progress, state) / max(feat.amount, 1), 1) for feat in feats)
    for feat in feats:
        if feat.kind in {"kill", "win"}:
            promise -= foe.hp / foe.stats(state.patch).max_hp
        if feat.kind in {"win_by_tower", "win"}:
            promise -= state.red.tower_hp / state.goals.tower_hp / 1000
        if feat.kind in {"win_by_cs", "win"}:
            promise += state.blue.cs / 10
    return promise + health_percent(state) / 400, state.blue.champion.at
