"""The solver's guess at how near a run is to a feat. It only orders the search, and proves nothing."""

from collections.abc import Callable, Hashable

from engine.challenges.conditions import Condition
from engine.challenges.progress import health_percent
from engine.challenges.run import Run
from engine.model.buffs import OVER_TIME, recast_tag
from engine.model.lane import ENEMY_TOWER, WIDTH, distance, mirror
from engine.model.state import State, Team
from engine.model.units import FIXED, points

_CELLS_TO_A_BAND = 6
# What a whole set-up is worth, in steps of a counted feat or in shares of a health bar or a tower.
_STEP, _BAR = 0.5, 0.15


def estimate(run: Run, feats: tuple[Condition, ...], caution: float) -> float:
    """About 1 for each feat that is done. `caution` is what the player's health bar is worth."""
    total = caution * health_percent(run.state) / 100
    for feat in feats:
        done = feat.count(run.progress, run.state) / max(feat.amount, 1)
        total += 1 + _BAR if done >= 1 else done + _HEADWAY[feat.kind](run, feat)
    return total


def similarity_key(run: Run) -> Hashable:
    """Runs with one key have much the same options, so a beam should not fill up with them."""
    state = run.state
    me, foe = state.blue.champion, state.red.champion
    return (
        me.hidden,
        me.at[0] // _CELLS_TO_A_BAND,
        _gap(state) // _CELLS_TO_A_BAND,
        frozenset(slot for slot, turn in me.ready_on.items() if turn > state.turn + 1),
        frozenset(buff.tag for buff in foe.buffs),
        sum(len(wave.hp) for wave in state.red.waves),
    )


def _gap(state: State) -> float:
    return distance(state.blue.champion.at, mirror(state.red.champion.at))


def _nearness(state: State) -> float:
    return 0 if state.red.champion.away else 1 - _gap(state) / WIDTH


def _threat(state: State) -> float:
    """From 0 to 1: how well the player is placed to hurt the opponent next."""
    me, foe = state.blue.champion, state.red.champion
    mine, tags = me.stats(state.patch), {buff.tag for buff in me.buffs}
    resting = sum(turn > state.turn + 2 for turn in me.ready_on.values())
    return (
        0.3 * _nearness(state)
        + 0.2 * any(buff.hinders or buff.tag in state.patch.marks for buff in foe.buffs)
        + 0.15 * (foe.stats(state.patch).control is not None)
        + 0.1 * any(recast_tag(slot) in tags for slot in me.ranks)
        + 0.05 * me.hidden
        + 0.05 * (me.energy / mine.max_energy if mine.max_energy else 1)
        + 0.15 / (1 + resting)
    )


def _burning(state: State) -> float:
    return sum(buff.value * buff.turns for buff in state.red.champion.buffs if buff.stat in OVER_TIME)


def _minion_health(team: Team) -> int:
    return sum(sum(wave.hp) for wave in team.waves)


def _siege(state: State) -> float:
    """From 0 to 1: how far the lane is pushed, and whether the player has come with it."""
    mine, theirs = _minion_health(state.blue), _minion_health(state.red)
    head = state.blue.waves[0].head if state.blue.waves else 0
    nearness = 1 - distance(state.blue.champion.at, ENEMY_TOWER) / WIDTH
    return 0.5 * mine / (mine + theirs + FIXED) + 0.3 * head / WIDTH + 0.2 * nearness


def _to_kill(run: Run, _feat: Condition) -> float:
    state, foe = run.state, run.state.red.champion
    # A burn counts for half, so that Ignite is not always the first move of every line.
    left = (points(foe.hp) - _burning(state) / 2) / points(foe.stats(state.patch).max_hp)
    return 1 - left + _BAR * _threat(state)


def _to_fell(run: Run, _feat: Condition) -> float:
    state = run.state
    return 1 - points(state.red.tower_hp) / state.goals.tower_hp + 2 * _BAR * _siege(state)


def _to_farm(run: Run, feat: Condition) -> float:
    """A minion that is still alive may yet be last-hit."""
    state = run.state
    wanted = feat.amount or max(state.goals.cs_to_win - state.blue.cs + run.progress.last_hits, 1)
    uncounted = 0 if feat.amount else run.progress.last_hits
    return (uncounted - 0.8 * run.progress.missed_cs) / wanted


def _to_ambush(run: Run, feat: Condition) -> float:
    state = run.state
    return _STEP * (state.blue.champion.hidden + _threat(state)) / 2 / feat.amount


def _to_strike(run: Run, feat: Condition) -> float:
    return _STEP * _threat(run.state) / feat.amount


def _to_hurt(run: Run, feat: Condition) -> float:
    return _burning(run.state) / 2 / feat.amount + _BAR * _threat(run.state)


def _to_draw_fire(run: Run, feat: Condition) -> float:
    is_spent = feat.kind == "flash_dodge" and "flash" in run.progress.used
    return -1 if is_spent else _STEP * _nearness(run.state) / max(feat.amount, 1)


def _to_outlast(run: Run, _feat: Condition) -> float:
    """The turn limit goes to whoever has more CS."""
    return (run.state.blue.cs - run.state.red.cs) / run.state.goals.cs_to_win


_HEADWAY: dict[str, Callable[[Run, Condition], float]] = {
    "win": _to_outlast,
    "kill": _to_kill,
    "win_by_tower": _to_fell,
    "win_by_cs": _to_farm,
    "survive": lambda run, _feat: health_percent(run.state) / 100,
    "last_hits": _to_farm,
    "hits": _to_strike,
    "land": _to_strike,
    "damage": _to_hurt,
    "ambushes": _to_ambush,
    "evade": _to_draw_fire,
    "tower_damage": lambda run, _feat: 2 * _BAR * _siege(run.state),
    "flash_dodge": _to_draw_fire,
}
