"""The columns that skills, spells and item effects share."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from matches.balance.tables.fields import LevelCurve, Number, Numbers, Whole
from matches.balance.tables.row import Row


def _nothing() -> list[float]:
    return [0]


class AbilityColumns(models.Model):
    cost = Numbers(_("cost"), default=_nothing)
    cooldown = Numbers(_("cooldown"), "seconds", default=_nothing)
    range = Number(_("range"), "distance", default=0)

    class Meta:
        abstract = True


class SkillColumns(models.Model):
    inner_range = Number(_("inner range"), "distance", default=0)
    recast_cost = Numbers(_("cost of the recast"), default=_nothing)
    recast_range = Number(_("range of the recast"), "distance", default=0)
    recast_swings = Whole(_("auto attacks after the recast"), default=0)

    class Meta:
        abstract = True


class AmountRow(Row):
    """One of the numbers that an ability's behaviour asks for by name."""

    name = models.SlugField(_("number"), max_length=40, db_index=False)
    base = Numbers(_("base value"), default=_nothing)
    by_level = LevelCurve(_("added by level"), default=list, blank=True)
    attack_damage = Number(_("AD ratio"), "share", default=0)
    bonus_attack_damage = Number(_("bonus AD ratio"), "share", default=0)
    ability_power = Number(_("AP ratio"), "share", default=0)

    class Meta(Row.Meta):
        abstract = True
