"""One side's scratch record while a turn is being resolved."""

from engine.model.buffs import Buffs
from engine.model.effects import Minion
from engine.model.events import Event
from engine.model.lane import BLUE, RED, Point, Side, distance
from engine.model.patch import Patch, kit, stats
from engine.model.state import State, Team, Waves
from engine.model.stats import Stats
from engine.rules.field import Field, fields
from engine.rules.figure import Figure


class Fighter(Figure, gc=False):
    turn: int
    side: Side
    team: Team
    field: Field
    events: list[Event]  # Shared by both sides.
    prey: Waves  # The enemy's minions after this champion's blows, the dead included.

    hp: int
    energy: int
    level: int
    experience: int
    items: tuple[str, ...]
    ready_on: dict[str, int]
    buffs: Buffs
    stats: Stats
    swing_carry: int
    form: str

    # Damage and healing wait here until `damage.settle`, so that both sides act on the same state.
    harm: int = 0
    healing: int = 0
    thrown: int = 0
    stale_stats: bool = False
    next_form: str | None = None

    ran_far: bool = False
    last_hits: int = 0
    bounty: int = 0
    tower_damage: int = 0  # Dealt to the enemy tower.
    interrupted: bool = False  # By damage, or by a hit without any, such as a pull.
    hurt_foe: bool = False
    drew_minions: bool = False
    exposed: bool = False
    triggers_running: tuple[str, ...] = ()

    @property
    def seen_at(self) -> Point:
        return (self.team.seen or self.was).at

    def minions_within(self, cells: int, /) -> tuple[Minion, ...]:
        return tuple([each for each in self.ground.enemies.opposed if distance(self.at, each.at) <= cells])

    def refresh_stats(self) -> None:
        self.stats = stats(self.patch, self.was.id, self.level, self.items, self.buffs, self.form)
        self.stale_stats = False


def fighters(state: State, blue_choice: str, red_choice: str) -> tuple[Fighter, Fighter]:
    patch, turn = state.patch, state.turn + 1
    blue_field, red_field = fields(patch, turn, state.blue.waves, state.red.waves)
    events: list[Event] = []
    return (
        _fighter(patch, turn, BLUE, state.blue, state.red, blue_field, blue_choice, events),
        _fighter(patch, turn, RED, state.red, state.blue, red_field, red_choice, events),
    )


def _fighter(
    patch: Patch,
    turn: int,
    side: Side,
    team: Team,
    enemy: Team,
    lane: Field,
    choice: str,
    events: list[Event],
) -> Fighter:
    was = team.champion
    own_kit = kit(patch, was.id, was.spells, was.items, was.form)
    own_stats = stats(patch, was.id, was.level, was.items, was.buffs, was.form)
    return Fighter(
        patch,
        own_kit.choices[choice],
        lane.ground,
        was.at,
        own_stats.move,
        own_stats.reach,
        own_kit,
        was.hidden,
        was.away,
        was,
        own_stats.second_origin,
        own_stats.walled,
        was.at,
        turn,
        side,
        team,
        lane,
        events,
        enemy.waves,
        was.hp,
        was.energy,
        was.level,
        was.experience,
        was.items,
        was.ready_on,
        was.buffs,
        own_stats,
        was.swing_carry,
        was.form,
    )
