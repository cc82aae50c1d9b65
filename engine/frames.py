"""A frame: all that is needed to draw a position without the rules, in map coordinates and plain points."""

from math import ceil, floor

from msgspec import UNSET, Struct, UnsetType

from engine.model.balance import Resource
from engine.model.buffs import Buffs
from engine.model.lane import BLUE, OPPONENT, RED, Place, Point, Side, on_map, place_on_map
from engine.model.state import Reason, State, Winner
from engine.model.units import points, shown
from engine.recent import remembered
from engine.rules.cover import covering_minion
from engine.rules.field import field


class MinionFrame(Struct, frozen=True, gc=False, omit_defaults=True):
    kind: str
    at: Place
    hp: float
    max_hp: float
    low: bool = False


class BuffFrame(Struct, frozen=True, gc=False, omit_defaults=True):
    """`turns` is 0 for one that lasts. `stacks` are its charges, if it has any, and `at` a second origin."""

    tag: str
    turns: int
    stacks: int = 1
    at: Point | None = None


class SideFrame(Struct, frozen=True, gc=False):
    """`cooldowns` holds the turns that each skill or spell still has to wait."""

    champion: str
    at: Point
    hp: float
    max_hp: float
    shield: float
    energy: float
    max_energy: float
    level: int
    level_progress: float
    cs: int
    gold: float
    hidden: bool
    channel: int
    away: int
    recalls_left: int
    skills: dict[str, int]
    spells: tuple[str, ...]
    cooldowns: dict[str, int]
    items: tuple[str, ...]
    buffs: list[BuffFrame]
    tower_hp: float
    tower_max_hp: float
    minions: list[MinionFrame]
    resource: Resource = "energy"
    form: str | UnsetType = UNSET  # Left out for the first form.
    # The minion that blocks a skillshot if the champion farms or waits. Release 0.1.0 did not store it.
    cover: Place | UnsetType | None = UNSET

    @property
    def shown_hp(self) -> int:
        return _shown_health(self.hp, self.max_hp)

    @property
    def shown_max_hp(self) -> int:
        return shown(self.max_hp)

    @property
    def shown_tower_hp(self) -> int:
        return _shown_health(self.tower_hp, self.tower_max_hp)

    @property
    def shown_energy(self) -> int:
        """Rounded down, like gold, so that what looks affordable is."""
        return floor(self.energy)

    @property
    def shown_gold(self) -> int:
        return floor(self.gold)


def _shown_health(health: float, full: float) -> int:
    """Rounded up, so that only the dead have 0, but never past the full health that is shown."""
    return min(ceil(health), shown(full))


class Frame(Struct, frozen=True, gc=False):
    turn: int
    winner: Winner | None
    reason: Reason | None
    blue: SideFrame
    red: SideFrame
    cs_to_win: int
    tower_range: int

    def side(self, side: Side) -> SideFrame:
        return self.blue if side == BLUE else self.red


def frame(state: State) -> Frame:
    winner, reason = (state.outcome.winner, state.outcome.reason) if state.outcome else (None, None)
    return Frame(
        state.turn,
        winner,
        reason,
        _side(state, BLUE),
        _side(state, RED),
        state.goals.cs_to_win,
        state.patch.tower_range,
    )


@remembered
def _side(state: State, side: Side) -> SideFrame:
    patch, team, turn = state.patch, state.team(side), state.turn + 1
    me = team.champion
    stats = me.stats(patch)
    reached, *ahead = patch.experience_for_level[me.level - 1 : me.level + 1]
    cover = covering_minion(state, side)
    return SideFrame(
        champion=me.id,
        at=on_map(side, me.at),
        hp=points(me.hp),
        max_hp=points(stats.max_hp),
        shield=points(stats.shield),
        energy=points(me.energy),
        max_energy=points(stats.max_energy),
        level=me.level,
        level_progress=round((me.experience - reached) / max(ahead[0] - reached, 1), 2) if ahead else 1,
        cs=team.cs,
        gold=points(me.gold),
        hidden=me.hidden,
        channel=me.channel,
        away=me.away,
        recalls_left=patch.balance.recall.per_match - me.recalls,
        skills={slot: me.ranks.get(slot, 0) for slot in patch.balance.champions[me.id].skills},
        spells=me.spells,
        cooldowns={slot: ready - turn for slot, ready in me.ready_on.items() if ready > turn},
        items=me.items,
        buffs=_buffs(side, me.buffs) if me.buffs else [],
        tower_hp=points(team.tower_hp),
        tower_max_hp=max(state.goals.tower_hp, points(team.tower_hp), points(team.tower_max_hp)),
        minions=_minions(state, side),
        resource=patch.balance.champions[me.id].resource,
        form=me.form or UNSET,
        cover=place_on_map(side, cover.at) if cover else None,
    )


def _buffs(side: Side, buffs: Buffs) -> list[BuffFrame]:
    kinds = [(buff.tag, buff.stat) for buff in buffs]
    return [
        BuffFrame(
            tag, buff.turns, buff.charges or kinds.count((tag, buff.stat)), buff.at and on_map(side, buff.at)
        )
        for tag, buff in {buff.tag: buff for buff in buffs}.items()
    ]


def _minions(state: State, side: Side) -> list[MinionFrame]:
    patch, waves, enemy = state.patch, state.team(side).waves, state.team(OPPONENT[side])
    lane = field(state, OPPONENT[side])
    kinds = patch.waves
    low = lane.low(enemy.champion.stats(patch).swing_damage)
    return [
        MinionFrame(
            "melee" if minion.melee else "caster",
            minion.at,
            points(waves[minion.wave].hp[minion.index]),
            (kinds.melee if minion.melee else kinds.caster).hp,
            minion.wave == 0 and minion.index in low,
        )
        for minion in (lane.ground.enemies.own if side == BLUE else lane.ground.enemies.opposed)
    ]
