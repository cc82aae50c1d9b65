"""The start of a match, or any position described by how it differs from that."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.model.errors import RuleError
from engine.model.fitting import price_of, starters, starting_items
from engine.model.lane import BLUE, HEIGHT, MIDDLE_X, RED, WIDTH, Point, Side, on_map
from engine.model.patch import Patch, stats
from engine.model.state import Champion, State, Team
from engine.model.units import LARGEST, fixed, points
from engine.rules.builds import build_fault, build_items, placed_skills
from engine.rules.field import fields
from engine.rules.validation import check_champion, require_known
from engine.rules.vision import is_screened
from engine.rules.waves import fresh_wave

_Amount = Annotated[float, Meta(ge=0, le=LARGEST)]
_Health = Annotated[float, Meta(ge=0.001, le=LARGEST)]


class Loadout(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One side's champion. What is left out is as at the start of a match; `at` is on the map.

    A format with a purse reads `build` and not `starter`, and any other the reverse. There `items` must fit
    the purse, unless `gold` is given too, as for a position later in a match.
    """

    champion: str | None = None
    spells: tuple[str, ...] | None = None
    level: Annotated[int, Meta(ge=1)] | None = None
    skills: dict[str, Annotated[int, Meta(ge=0)]] = {}
    at: tuple[Annotated[int, Meta(ge=0, le=WIDTH)], Annotated[int, Meta(ge=0, le=HEIGHT)]] | None = None
    hp: _Health | None = None
    energy: _Amount | None = None
    cs: Annotated[int, Meta(ge=0, le=LARGEST)] = 0
    gold: _Amount | None = None
    items: tuple[str, ...] | None = None
    tower_hp: _Health | None = None
    starter: str | None = None
    build: str | None = None


def start(
    patch: Patch,
    game_format: str | None,
    blue: Loadout | None,
    red: Loadout | None,
    minions: Literal["wave", "none"],
) -> State:
    game_format = patch.balance.default_format if game_format is None else game_format
    blue, red = blue or Loadout(), red or Loadout()
    require_known("format", game_format, list(patch.balance.formats))
    goals, patch = patch.balance.formats[game_format], patch.in_format(game_format)
    waves = (fresh_wave(patch, MIDDLE_X),) if minions == "wave" else ()
    spot = fields(patch, 1, waves, waves)[0].ground.farm_spot
    champions = [
        _champion(patch, BLUE, blue, game_format, spot),
        _champion(patch, RED, red, game_format, spot),
    ]
    teams = []
    for loadout, me, foe in zip((blue, red), champions, reversed(champions), strict=True):
        hidden = is_screened(me.at, foe.at)
        champion = replace(me, hidden=hidden)
        tower_hp = fixed(loadout.tower_hp or goals.tower_hp)
        teams.append(Team(champion, loadout.cs, tower_hp, waves, champion if hidden else None))
    return State(patch, game_format, 0, teams[0], teams[1])


def _champion(patch: Patch, side: Side, loadout: Loadout, game_format: str, spot: Point) -> Champion:
    balance, goals = patch.balance, patch.balance.formats[game_format]
    name = balance.default_champion if loadout.champion is None else loadout.champion
    spells = balance.default_spells if loadout.spells is None else loadout.spells
    require_known(f"{side}.champion", name, list(balance.champions))
    items = (
        _build(patch, side, loadout, game_format, name) if goals.purse else _starting(patch, side, loadout)
    )
    level = loadout.level or goals.start_level
    check_champion(patch, side, name, spells, items, level, loadout.skills)
    ranks = placed_skills(patch, name, level, loadout.skills) if goals.skills_placed else loadout.skills
    change = max(goals.purse - price_of(balance, items), 0)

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
        gold=fixed(balance.starting_gold + change if loadout.gold is None else loadout.gold),
        items=items,
        ranks={slot: rank for slot, rank in sorted(ranks.items()) if rank},
        ready_on={},
    )


def _starting(patch: Patch, side: Side, loadout: Loadout) -> tuple[str, ...]:
    if loadout.starter is not None:
        require_known(f"{side}.starter", loadout.starter, list(starters(patch.balance)))
        if loadout.items is not None:
            raise RuleError(f"{side}.starter: cannot be given together with items")
    return starting_items(patch.balance, loadout.starter) if loadout.items is None else loadout.items


def _build(patch: Patch, side: Side, loadout: Loadout, game_format: str, champion: str) -> tuple[str, ...]:
    if loadout.build is not None:
        require_known(f"{side}.build", loadout.build, list(patch.balance.champions[champion].builds))
        if loadout.items is not None:
            raise RuleError(f"{side}.build: cannot be given together with items")
    if loadout.items is None:
        return build_items(patch, game_format, champion, loadout.build)
    if loadout.gold is None and (fault := build_fault(patch, game_format, champion, loadout.items, {})):
        raise RuleError(f"{side}.{fault}")
    return loadout.items


def _at_most(place: str, value: float, maximum: int) -> int:
    if fixed(value) > maximum:
        raise RuleError(f"{place}: {value:g} is above the maximum of {points(maximum):g}")
    return fixed(value)
