"""How conditions get on with each other, and with what the player brings to a stage.

"exclusive" follows from the rules: the two cannot both hold, or one leaves the other nothing to ask.
"hard" and "synergistic" are a designer's advice.
"""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from engine.challenges.conditions import KINDS, Condition, is_potion
from engine.challenges.handicaps import HANDICAP_KINDS, Handicap
from engine.model.patch import Patch
from engine.model.state import State
from engine.rules.movement import EVASIVE_DASHES

Relation = Literal["exclusive", "hard", "neutral", "synergistic"]
_Row = Mapping[Relation, str]


class Trait(Struct, frozen=True):
    """One thing about the player's side. `name` is the champion's id, the spell's, or the handicap's kind.

    "no_minions" is an empty lane at the start: later waves still come.
    """

    kind: Literal["champion", "spell", "no_spell", "no_potion", "no_minions", "handicap"]
    name: str = ""
    ranged: bool = False
    dashes: bool = False


# Each pair is listed once.
_PAIRS: dict[str, _Row] = {
    "win": {"synergistic": "kill win_by_tower win_by_cs last_hits damage tower_damage"},
    "kill": {
        "exclusive": "win_by_tower win_by_cs",
        "hard": "untouched no_missed_cs no_ignite tower_damage",
        "synergistic": "hits land damage ambushes",
    },
    "win_by_tower": {
        "exclusive": "win_by_cs",
        "hard": "no_tower_shot no_missed_cs untouched within",
        "synergistic": "tower_damage",
    },
    "win_by_cs": {
        "hard": "ambushes tower_damage damage",
        "synergistic": "last_hits no_missed_cs no_wasted_attack no_tower_shot",
    },
    "survive": {"hard": "within no_potion no_flash", "synergistic": "evade flash_dodge health_above"},
    "last_hits": {"hard": "ambushes tower_damage", "synergistic": "no_missed_cs no_wasted_attack"},
    "hits": {"hard": "untouched no_missed_cs", "synergistic": "land damage ambushes"},
    "land": {"hard": "no_missed_cs", "synergistic": "damage ambushes"},
    "damage": {"hard": "untouched no_missed_cs", "synergistic": "ambushes"},
    "ambushes": {"hard": "no_missed_cs within tower_damage"},
    "evade": {"synergistic": "flash_dodge untouched health_above"},
    "tower_damage": {"hard": "no_tower_shot no_missed_cs"},
    "flash_dodge": {"exclusive": "no_flash", "synergistic": "untouched health_above"},
    "health_above": {"hard": "no_potion", "synergistic": "untouched no_tower_shot"},
    "no_potion": {"synergistic": "untouched no_tower_shot"},
    "no_flash": {"hard": "untouched"},
}

_WITH_TRAIT: dict[Trait, _Row] = {
    Trait("spell", "flash"): {"synergistic": "flash_dodge evade survive untouched"},
    Trait("no_spell", "flash"): {"exclusive": "flash_dodge no_flash", "hard": "survive untouched"},
    Trait("spell", "ignite"): {"synergistic": "kill damage"},
    Trait("no_spell", "ignite"): {"exclusive": "no_ignite", "hard": "kill"},
    Trait("spell", "barrier"): {"synergistic": "survive health_above"},
    Trait("spell", "heal"): {"synergistic": "survive health_above no_potion"},
    Trait("spell", "exhaust"): {"synergistic": "survive kill"},
    Trait("spell", "ghost"): {"synergistic": "evade kill"},
    Trait("no_potion"): {"exclusive": "no_potion", "hard": "survive health_above"},
    Trait("no_minions"): {
        "hard": "last_hits win_by_cs win_by_tower tower_damage no_tower_shot untouched",
        "synergistic": "hits land no_wasted_attack no_missed_cs",
    },
    Trait("handicap", "sealed"): {"hard": "win kill"},
    Trait("handicap", "wounded"): {"hard": "win kill survive health_above no_potion"},
    Trait("handicap", "cs_behind"): {"hard": "win win_by_cs survive"},
}
_RANGED: _Row = {"synergistic": "hits untouched last_hits"}
_MELEE: _Row = {"hard": "untouched"}
_DASHING: _Row = {"synergistic": "evade no_flash"}

# The action that a restraint forbids.
_FORBIDDEN_ACTION = {"no_ignite": "IGNITE"}


def between(kind_a: str, kind_b: str) -> Relation:
    """A kind may meet itself only with another amount or action."""
    if kind_a == kind_b:
        return "synergistic" if KINDS[kind_a].takes_amount else "exclusive"
    return _look_up(_PAIRS.get(kind_a, {}), kind_b) or _look_up(_PAIRS.get(kind_b, {}), kind_a) or "neutral"


def between_conditions(a: Condition, b: Condition) -> Relation:
    """`between`, and the clashes that only amounts and actions make."""
    return "exclusive" if a == b or _rules_out(a, b) or _rules_out(b, a) else between(a.kind, b.kind)


def traits(patch: Patch) -> list[Trait]:
    """The columns of the loadout matrix."""
    champions = [champion_trait(patch, name) for name in patch.balance.champions]
    others = [trait for trait in _WITH_TRAIT if trait.kind != "handicap"]
    return [
        *champions,
        *(trait for trait in others if not trait.name or trait.name in patch.balance.spells),
        *(Trait("handicap", kind) for kind in HANDICAP_KINDS),
    ]


def traits_of(state: State, handicap: Handicap | None) -> list[Trait]:
    """Those that the player has in a stage's position."""
    patch, me = state.patch, state.blue.champion
    held = {
        Trait("no_potion"): not any(is_potion(patch, item) for item in me.items),
        Trait("no_minions"): not (state.blue.waves or state.red.waves),
    }
    return [
        champion_trait(patch, me.id),
        *(Trait("spell" if name in me.spells else "no_spell", name) for name in patch.spells),
        *(trait for trait, holds in held.items() if holds),
        *([Trait("handicap", handicap.kind)] if handicap else []),
    ]


def champion_trait(patch: Patch, name: str) -> Trait:
    dashes = {move.action.dash for power in patch.champions[name] for move in power.moves}
    return Trait("champion", name, patch.balance.champions[name].ranged, bool(dashes & EVASIVE_DASHES))


def with_loadout(kind: str, trait: Trait) -> Relation:
    if trait.kind != "champion":
        return _look_up(_WITH_TRAIT.get(trait, {}), kind) or "neutral"
    by_dash = _look_up(_DASHING, kind) if trait.dashes else None
    return by_dash or _look_up(_RANGED if trait.ranged else _MELEE, kind) or "neutral"


def _look_up(row: _Row, kind: str) -> Relation | None:
    return next((relation for relation, kinds in row.items() if kind in kinds.split()), None)


def _rules_out(restraint: Condition, feat: Condition) -> bool:
    if restraint.kind == "within":
        return KINDS[feat.kind].fewest_turns(feat) > restraint.amount
    return feat.kind == "land" and feat.action == _FORBIDDEN_ACTION.get(restraint.kind)
