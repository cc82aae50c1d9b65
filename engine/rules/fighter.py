"""One side's scratch record while a turn is being resolved."""

from msgspec import Struct

from engine.model.buffs import Buffs
from engine.model.choices import Choice
from engine.model.events import Event
from engine.model.lane import BLUE, RED, Point, Side
from engine.model.patch import Kit, Patch, stats
from engine.model.state import Champion, State, Team
from engine.model.stats import Stats
from engine.rules.field import Field, field


class Fighter(Struct, gc=False):
    patch: Patch
    turn: int
    side: Side
    team: Team
    was: Champion
    kit: Kit
    choice: Choice
    field: Field
    events: list[Event]  # Shared by both sides.
    prey: list[list[int]]  # The health of the enemy's minions, wave by wave.

    at: Point
    hp: int
    energy: int
    level: int
    experience: int
    items: tuple[str, ...]
    ready_on: dict[str, int]
    buffs: Buffs
    stats: Stats
    swing_carry: int

    # Damage and healing wait here until `damage.settle`, so that both sides act on the same state.
    harm: int = 0
    healing: int = 0
    thrown: int = 0
    stale_stats: bool = False

    last_hits: int = 0
    bounty: int = 0
    tower_damage: int = 0  # Dealt to the enemy tower.
    damaged: bool = False
    hurt_foe: bool = False
    drew_minions: bool = False
    exposed: bool = False
    triggers_running: tuple[str, ...] = ()

    def refresh_stats(self) -> None:
        self.stats = stats(self.patch, self.was.id, self.level, self.items, self.buffs)
        self.stale_stats = False


def fighters(state: State, blue_choice: str, red_choice: str) -> tuple[Fighter, Fighter]:
    events: list[Event] = []
    return (
        _fighter(state, BLUE, state.blue, state.red, blue_choice, events),
        _fighter(state, RED, state.red, state.blue, red_choice, events),
    )


def _fighter(state: State, side: Side, team: Team, enemy: Team, choice: str, events: list[Event]) -> Fighter:
    patch, turn, was = state.patch, state.turn + 1, team.champion
    kit = was.kit(patch)
    return Fighter(
        patch,
        turn,
        side,
        team,
        was,
        kit,
        kit.choices[choice],
        field(patch, turn, team.waves, enemy.waves),
        events,
        [list(wave.hp) for wave in enemy.waves],
        was.at,
        was.hp,
        was.energy,
        was.level,
        was.experience,
        was.items,
        was.ready_on,
        was.buffs,
        was.stats(patch),
        was.swing_carry,
    )
