"""The start of a match, or any position described by how it differs from that."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.model.errors import RuleError
from engine.model.lane import BLUE, HEIGHT, MIDDLE_X, RED, SIDES, WIDTH, Point, Side, bush_at, on_map
from engine.model.patch import Patch, stats
from engine.model.state import Champion, State, Team
from engine.model.units import fixed, points
from engine.rules.field import field
from engine.rules.growth import can_carry, highest_rank
from engine.rules.waves import fresh_wave

_LARGEST = 1_000_000
_Amount = Annotated[float, Meta(ge=0, le=_LARGEST)]
_Health = Annotated[float, Meta(ge=0.001, le=_LARGEST)]


class Loadout(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One side's champion. What is left out is as at the start of a match; `at` is on the map."""

    champion: str | None = None
    spells: tuple[str, ...] | None = None
    level: Annotated[int, Meta(ge=1)] | None = None
    skills: dict[str, Annotated[int, Meta(ge=0)]] = {}
    at: tuple[Annotated[int, Meta(ge=0, le=WIDTH)], Annotated[int, Meta(ge=0, le=HEIGHT)]] | None = None
    hp: _Health | None = None
    energy: _Amount | None = None
    cs: Annotated[int, Meta(ge=0, le=_LARGEST)] = 0
    gold: _Amount | None = None
    items: tuple[str, ...] | None = None
    tower_hp: _Health | None = None


def start(
    patch: Patch,
    game_format: str | None,
    blue: Loadout | None,
    red: Loadout | None,
    minions: Literal["wave", "none"],
) -> State:
    game_format = patch.balance.default_format if game_format is None else game_format
    blue, red = blue or Loadout(), red or Loadout()
    _require_known("format", game_format, list(patch.balance.formats))
    goals = patch.balance.formats[game_format]
    waves = (fresh_wave(patch, MIDDLE_X),) if minions == "wave" else ()
    spot = field(patch, 1, waves, waves).farm_spot
    champions = [
        _champion(patch, BLUE, blue, goals.start_level, spot),
        _champion(patch, RED, red, goals.start_level, spot),
    ]
    teams = []
    for loadout, me, foe in zip((blue, red), champions, reversed(champions), strict=True):
        hidden = bush_at(me.at) not in {None, bush_at(foe.at)}
        champion = replace(me, hidden=hidden)
        tower_hp = fixed(loadout.tower_hp or goals.tower_hp)
        teams.append(Team(champion, loadout.cs, tower_hp, waves, champion if hidden else None))
    return State(patch, game_format, 0, teams[0], teams[1])


def _champion(patch: Patch, side: Side, loadout: Loadout, start_level: int, spot: Point) -> Champion:
    balance = patch.balance
    name = balance.default_champion if loadout.champion is None else loadout.champion
    spells = balance.default_spells if loadout.spells is None else loadout.spells
    items = balance.starting_items if loadout.items is None else loadout.items
    level = loadout.level or start_level
    _check_champion(patch, side, name, spells, items, level, loadout.skills)

    full = stats(patch, name, level, items, ())
    hp = full.max_hp if loadout.hp is None else _at_most(f"{side}.hp", loadout.hp, full.max_hp)
    energy = (
        full.max_energy
        if loadout.energy is None
        else _at_most(f"{side}.energy", loadout.energy, full.max_energy)
    )
    return Champion(
        id=name,
        spells=spells,
        at=on_map(side, loadout.at) if loadout.at else spot,
        hp=hp,
        energy=energy,
        level=level,
        experience=patch.experience_for_level[level - 1],
        gold=fixed(balance.starting_gold if loadout.gold is None else loadout.gold),
        items=items,
        ranks={slot: rank for slot, rank in loadout.skills.items() if rank},
        ready_on={},
    )


def check_state(state: State) -> None:
    """Refuse a saved state that no match under its patch could be in."""
    _require_known("state.format", state.format, list(state.patch.balance.formats))
    for side in SIDES:
        team = state.team(side)
        for key, me in (("champion", team.champion), ("seen", team.seen)):
            if me is not None:
                place = f"state.{side}.{key}"
                _check_champion(state.patch, place, me.id, me.spells, me.items, me.level, me.ranks)
                if not (0 <= me.at[0] <= WIDTH and 0 <= me.at[1] <= HEIGHT):
                    raise RuleError(f"{place}.at: off the map")
                if not 0 <= me.hp <= me.stats(state.patch).max_hp > 0:
                    raise RuleError(f"{place}.hp: not between 0 and the maximum")
        for wave in team.waves:
            if not (
                wave.hp and min(wave.hp) > 0 and 0 <= wave.melee <= len(wave.hp) and 0 <= wave.head <= WIDTH
            ):
                raise RuleError(f"state.{side}.waves: a wave needs living minions and a place on the map")


def _check_champion(
    patch: Patch,
    place: str,
    name: str,
    spells: tuple[str, ...],
    items: tuple[str, ...],
    level: int,
    ranks: dict[str, int],
) -> None:
    balance = patch.balance
    _require_known(f"{place}.champion", name, list(balance.champions))
    for spell in spells:
        _require_known(f"{place}.spells", spell, list(balance.spells))
    if len(spells) != balance.spell_slots or len(set(spells)) != len(spells):
        raise RuleError(f"{place}.spells: pick {balance.spell_slots} different spells")
    for item in items:
        _require_known(f"{place}.items", item, list(balance.items))
    if not can_carry(patch, items):
        raise RuleError(f"{place}.items: more than {balance.inventory_slots} slots, or too many of one item")
    if not 1 <= level <= len(patch.experience_for_level):
        raise RuleError(f"{place}.level: levels run from 1 to {len(patch.experience_for_level)}")
    for slot, rank in ranks.items():
        _require_known(f"{place}.skills", slot, list(balance.champions[name].skills))
        if not 0 <= rank <= (highest := highest_rank(patch, name, slot, level)):
            raise RuleError(f"{place}.skills.{slot}: level {level} allows rank {highest} at most")
    if sum(ranks.values()) > level:
        raise RuleError(f"{place}.skills: {sum(ranks.values())} points spent at level {level}")


def _at_most(place: str, value: float, maximum: int) -> int:
    if fixed(value) > maximum:
        raise RuleError(f"{place}: {value:g} is above the maximum of {points(maximum):g}")
    return fixed(value)


def _require_known(place: str, name: str, known: list[str]) -> None:
    if name not in known:
        raise RuleError(f"{place}: unknown {name!r} (known: {', '.join(known)})")
