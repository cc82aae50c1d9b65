"""The position in which the calculator tries a combo. It need not be one that a match could reach."""

from collections.abc import Container, Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.model.errors import RuleError
from engine.model.lane import BLUE, MIDDLE_X
from engine.model.patch import Patch
from engine.model.state import Champion, State, Wave
from engine.model.units import fixed, points
from engine.rules.growth import learn_recommended
from engine.rules.setup import Loadout, start
from engine.rules.validation import check_champion
from engine.rules.waves import fresh_wave, siege_line

# "tower" is with the attacker's minions beside it, and "lone_tower" without.
TargetKind = Literal["champion", "melee", "caster", "tower", "lone_tower"]
Thing = Literal["champion", "item", "step", "level", "rank", "format"]


class Build(Struct, frozen=True):
    """A skill left out of `ranks` is learned in the champion's recommended order."""

    champion: str
    level: int
    items: tuple[str, ...] = ()
    ranks: dict[str, int] = {}


class Question(Struct, frozen=True):
    """`health_share` is how much of its health the target starts with.

    The format sets everybody's full health, and the champions' damage modifiers.
    """

    attacker: Build
    steps: tuple[str, ...]
    defender: Build
    target: TargetKind = "champion"
    health_share: float = 1
    format: str | None = None


class MissingError(RuleError):
    def __init__(self, thing: Thing, name: str) -> None:
        super().__init__(f"the patch has no {thing} {name}")
        self.thing, self.name = thing, name


def position(patch: Patch, question: Question) -> tuple[State, float]:
    """With blue as the attacker; and the target's full health."""
    _require("format", filter(None, [question.format]), patch.balance.formats)
    state = start(patch, question.format, None, None, "none")
    patch, target = state.patch, question.target
    blue = replace(state.blue, champion=_champion(patch, question.attacker))
    red = state.red

    def wounded(full: int) -> int:
        return max(round(full * question.health_share), 1)

    if target == "champion":
        defender = _champion(patch, question.defender)
        full, red = defender.hp, replace(red, champion=replace(defender, hp=wounded(defender.hp)))
    elif target in {"melee", "caster"}:
        full = fixed((patch.waves.melee if target == "melee" else patch.waves.caster).hp)
        red = replace(red, waves=(Wave(MIDDLE_X, int(target == "melee"), (wounded(full),)),))
    else:
        full, red = red.tower_hp, replace(red, tower_hp=wounded(red.tower_hp))
        if target == "tower":
            blue = replace(blue, waves=(fresh_wave(patch, siege_line(patch)),))
    return replace(state, blue=blue, red=red), points(full)


def is_reachable(patch: Patch, me: Champion) -> bool:
    """Whether a player could have these ranks and items at this level."""
    try:
        check_champion(patch, "", me.id, patch.balance.default_spells, me.items, me.level, me.ranks)
    except RuleError:
        return False
    return True


def _champion(patch: Patch, build: Build) -> Champion:
    _require("champion", [build.champion], patch.champions)
    _require("item", build.items, patch.items)
    if not 1 <= build.level <= len(patch.experience_for_level):
        raise MissingError("level", str(build.level))
    skills = patch.balance.champions[build.champion].skills
    for slot, rank in build.ranks.items():
        if rank and (slot not in skills or not 0 < rank <= len(skills[slot].rank_levels)):
            raise MissingError("rank", f"{slot} {rank}")

    loadout = Loadout(build.champion, level=build.level)
    state = start(patch, None, loadout, None, "none")
    given = replace(state.blue.champion, ranks={slot: rank for slot, rank in build.ranks.items() if rank})
    state = replace(state, blue=replace(state.blue, champion=given))
    me = learn_recommended(state, BLUE).blue.champion
    ranks = {slot: rank for slot in skills if (rank := build.ranks.get(slot, me.ranks.get(slot, 0)))}
    me = replace(me, items=build.items, ranks=ranks)
    return replace(me, hp=me.stats(patch).max_hp, energy=me.stats(patch).max_energy)


def _require(thing: Thing, names: Iterable[str], known: Container[str]) -> None:
    for name in names:
        if name not in known:
            raise MissingError(thing, name)
