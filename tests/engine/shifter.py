"""A champion with two forms, for tests only: Garen's numbers and words, and a cannon that R brings out."""

import msgspec
from msgspec.structs import replace

from engine import Loadout, Patch
from engine.content import CONTENT
from engine.model.abilities import Ability, Action, Amounts
from engine.model.balance import Amount, Balance
from engine.model.effects import ChangeForm, Damage
from tests.engine.battle import balance_data, edited


class Blow(Amounts, frozen=True):
    damage: Amount


def blow(cast, numbers):
    return [Damage(target, cast.value(numbers.damage), "magic") for target in cast.struck]


def transform(cast, _numbers):
    return [ChangeForm("" if cast.me.form else "cannon")]


_garen = CONTENT.champions["garen"]
_behaviour = replace(
    _garen,
    skills=_garen.skills | {"R": Ability(Amounts, (Action("R_FORM", transform, costs_swing=False),))},
    forms={"cannon": {"E": Ability(Blow, (Action("SHOT_CAST", blow, "skillshot", piercing=True),))}},
)
SHIFTING = replace(CONTENT, champions=CONTENT.champions | {"garen": _behaviour})
_SHOT = {"cooldown": [12], "range": 1000, "amounts": {"damage": {"base": [200, 250, 300, 350, 400]}}}
_CANNON = {"attack_range": 500, "ranged": True, "stats": {"armor": {"base": 60}}, "skills": {"E": _SHOT}}


def shifter_balance(changes=()):
    own = {"champions.garen.skills.R": {"rank_levels": [1]}, "champions.garen.forms": {"cannon": _CANNON}}
    data = msgspec.json.decode(msgspec.json.encode(balance_data(own)))
    return msgspec.convert(edited(data, changes), Balance)


PATCH = Patch(shifter_balance(), SHIFTING)
SHIFTER = Loadout("garen", level=4, skills={"E": 2, "R": 1, "Q": 1}, items=())
