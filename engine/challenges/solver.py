"""Finding a line that clears a stage, by ever wider beam searches against its fixed opponent."""

from collections.abc import Hashable, Iterator
from itertools import cycle

from engine.bots import Decision
from engine.challenges.conditions import KINDS, Condition
from engine.challenges.heuristic import estimate, similarity_key
from engine.challenges.run import Line, Run
from engine.challenges.stage import Stage
from engine.model.lane import BLUE
from engine.model.patch import Patch
from engine.model.state import Champion, State
from engine.rules.growth import learn, learnable, recommended_skill

# In resolved turns, not seconds, so that every machine finds the same line.
EFFORT = 60_000

_FIRST_WIDTH, _WIDENING = 3, 3
_CAUTIONS = (0.3, 0.8, 0.15, 0.5)
_WAYS_TO_WIN = ("kill", "win_by_cs", "win_by_tower")


def solve(stage: Stage, patch: Patch, stars: tuple[Condition, ...] = (), effort: int = EFFORT) -> Line | None:
    """A line that meets the goal and those stars. None proves nothing: the search is bounded."""
    return Search(stage, patch, stars, effort).line()


def solve_without(stage: Stage, patch: Patch, star: Condition, effort: int = EFFORT) -> Line | None:
    """A line that meets the goal and fails that star."""
    return _SearchWithout(stage, patch, star, effort).line()


def endings(run: Run) -> Iterator[Run]:
    """Every way that the stage can go from here, each played to its end."""
    if run.verdict:
        yield run
    else:
        for after in _followers(run):
            yield from endings(after)


class Search:
    """`spent` counts the turns that it has resolved."""

    def __init__(self, stage: Stage, patch: Patch, stars: tuple[Condition, ...], effort: int) -> None:
        self.start, self.stars, self.effort = Run.start(stage, patch), stars, effort
        self.spent = 0
        self.left_some_out = False
        deadlines = [star.amount for star in stars if star.kind == "within"]
        self.turns = min([stage.terms.turn_limit, *deadlines])

    def line(self) -> Line | None:
        width, cautions = _FIRST_WIDTH, cycle(_CAUTIONS)
        while width:
            before, caution = self.spent, next(cautions)
            for feats in self._aims():
                self.left_some_out = False
                if (line := self._sweep(width, feats, caution)) or not self.left_some_out:
                    return line
            # A sweep that runs out of effort halfway finds nothing, so the last is cut to fit.
            affordable = width * (self.effort - self.spent) // max(self.spent - before, 1)
            width = min(width * _WIDENING, affordable) if affordable > width // 2 else 0
        return None

    def _aims(self) -> list[tuple[Condition, ...]]:
        """What to steer by. The ways to win pull in different directions, so each has its own sweep."""
        state = self.start.state
        feats = [each for each in (self.start.stage.terms.goal, *self.stars) if KINDS[each.kind].is_feat]
        rest = tuple(feat for feat in feats if feat.kind != "win")
        if len(rest) == len(feats) or any(feat.kind in _WAYS_TO_WIN for feat in rest):
            return [rest]
        can_outlast = state.turn + self.turns >= state.goals.turn_limit
        return [(Condition(way), *rest) for way in (*_WAYS_TO_WIN, *["win"] * can_outlast)]

    def _sweep(self, width: int, feats: tuple[Condition, ...], caution: float) -> Line | None:
        beam = [self.start]
        for _ in range(self.turns):
            going: dict[Hashable, Run] = {}
            for run in (after for before in beam for after in _followers(before)):
                if self.spent >= self.effort:
                    return None
                self.spent += 1
                if (verdict := run.verdict) is None and not self._is_spoilt(run):
                    going.setdefault(self._identity(run), run)
                elif verdict and verdict.cleared and self._is_wanted(run):
                    return run.line
            beam = list(going.values())
            if len(beam) > width:
                self.left_some_out = True
                beam = _varied(sorted(beam, key=lambda run: -self._estimate(run, feats, caution)), width)
        return None

    def _is_spoilt(self, run: Run) -> bool:
        return any(star.standing(run.progress, run.state) == "broken" for star in self.stars)

    def _is_wanted(self, run: Run) -> bool:
        return all(star.holds(run.progress, run.state) for star in self.stars)

    def _estimate(self, run: Run, feats: tuple[Condition, ...], caution: float) -> float:
        return estimate(run, feats, caution)

    def _identity(self, run: Run) -> Hashable:
        """Equal for two runs of one length only if they have the same future."""
        state = run.state
        teams = [
            (_body(team.champion, state.turn), team.seen and _body(team.seen, state.turn), team.waves)
            for team in (state.blue, state.red)
        ]
        counts = [each.count(run.progress, state) for each in (run.stage.terms.goal, *self.stars)]
        return *teams, *counts, state.blue.cs, state.red.cs, state.blue.tower_hp, state.red.tower_hp


class _SearchWithout(Search):
    def __init__(self, stage: Stage, patch: Patch, star: Condition, effort: int) -> None:
        super().__init__(stage, patch, (), effort)
        self.star = star

    def _is_spoilt(self, run: Run) -> bool:
        return self.star.standing(run.progress, run.state) == "met"

    def _is_wanted(self, run: Run) -> bool:
        return not self.star.holds(run.progress, run.state)

    def _estimate(self, run: Run, feats: tuple[Condition, ...], caution: float) -> float:
        """Until a restraint is broken, losing health is a step towards breaking it."""
        if self.star.standing(run.progress, run.state) == "kept":
            return estimate(run, feats, -caution) - 1
        return estimate(run, feats, caution)

    def _identity(self, run: Run) -> Hashable:
        return super()._identity(run), self.star.count(run.progress, run.state)


def _body(me: Champion, turn: int) -> Hashable:
    resting = frozenset(pair for pair in me.ready_on.items() if pair[1] > turn + 1)
    growth = me.experience, me.gold, me.items, tuple(me.ranks.items())
    recall = me.channel, me.away, me.recalls
    return me.at, me.hp, me.energy, me.buffs, me.swing_carry, me.hidden, resting, growth, recall


def _varied(ranked: list[Run], width: int) -> list[Run]:
    """The very best, then the best of each kind, then the runners-up."""
    elite = width // 3
    kinds: set[Hashable] = set()
    taken: list[Run] = []
    passed: list[Run] = []
    for run in ranked:
        own = similarity_key(run)
        (taken if len(taken) < elite or own not in kinds else passed).append(run)
        kinds.add(own)
        if len(taken) == width:
            break
    return [*taken, *passed][:width]


def _followers(run: Run) -> Iterator[Run]:
    """Each choice once: with the recommended skills, or else with one that puts it on the menu."""
    reply, tried = run.reply(), set()
    unlearned = [slot for slot in learnable(run.state, BLUE) if slot not in run.state.blue.champion.ranks]
    for first in (None, *unlearned):
        state, learned = _with_points_spent(run.state, first)
        for choice in run.stage.terms.offered(state):
            if choice not in tried:
                tried.add(choice)
                yield run.after(Decision(choice, learned), reply)


def _with_points_spent(state: State, first: str | None) -> tuple[State, tuple[str, ...]]:
    learned: tuple[str, ...] = ()
    slot = first or recommended_skill(state, BLUE)
    while slot:
        state, learned = learn(state, BLUE, slot), (*learned, slot)
        slot = recommended_skill(state, BLUE)
    return state, learned
