"""The numbers that hold for every champion."""

from collections.abc import Iterator
from typing import Self

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from matches.balance.tables.fields import Ids, Number, Whole, Wholes
from matches.balance.tables.row import ANY, NamedRow, Row
from matches.core.patch_defaults import Document, Place


class General(Row):
    gold_per_second = Number(_("gold from time"), "per_second")
    starting_gold = Number(_("starting gold"), "gold")
    starting_items = Ids(_("starting items"), default=list, blank=True)
    starters = Ids(_("alternatives to the first starting item"), default=list, blank=True)
    sell_share = Number(_("refund for selling an item"), "share", default=0.5)
    inventory_slots = Whole(_("inventory slots"))
    spell_slots = Whole(_("summoner spell slots"))
    default_spells = Ids(_("default summoner spells"), default=list, blank=True)
    default_champion = models.SlugField(_("default champion"), db_index=False)
    default_format = models.SlugField(_("default format"), db_index=False)
    slowest_attack_speed = Number(_("lowest attack speed"), "per_second")
    fastest_attack_speed = Number(_("highest attack speed"), "per_second")
    least_control_seconds = Number(_("shortest crowd control that costs a turn"), "seconds", default=1)
    growth_first = Number(_("stat growth curve: start"))
    growth_step = Number(_("stat growth curve: step"))

    moved = {
        "slowest_attack_speed": ("attack_speed_limits", 0),
        "fastest_attack_speed": ("attack_speed_limits", 1),
        "growth_first": ("levels", "growth_first"),
        "growth_step": ("levels", "growth_step"),
    }

    class Meta(Row.Meta):
        db_table = "balance_general"
        verbose_name = verbose_name_plural = _("general rules")


class Format(NamedRow):
    cs_to_win = Whole(_("CS to win"))
    tower_hp = Number(_("tower health"))
    start_level = Whole(_("starting level"), "level")
    turn_limit = Whole(_("turn limit"), "turns")
    purse = Whole(_("purse for a build"), "gold", default=0)
    skills_placed = models.BooleanField(_("skills start placed"), default=False)
    health_share = Number(_("champions' health"), "share", default=1)
    minion_health_share = Number(_("minions' health"), "share", default=1)
    first_wave_turn = Whole(_("first reinforcements"), "turns", null=True, blank=True)
    wave_every_turns = Whole(_("time between waves"), "turns", null=True, blank=True)

    pattern = ("formats", ANY)

    class Meta(Row.Meta):
        db_table = "balance_formats"
        verbose_name, verbose_name_plural = _("match format"), _("match formats")


class Level(Row):
    level = Whole(_("level"), "level", unique=True)
    experience = Number(_("total experience"))

    key_fields = ("level",)

    class Meta(Row.Meta):
        db_table = "balance_levels"
        ordering = ("level",)
        verbose_name, verbose_name_plural = _("level"), _("experience table")

    def __str__(self) -> str:
        return gettext("Level %(level)s") % {"level": self.level}

    @classmethod
    def rows_in(cls, document: Document) -> Iterator[Self]:
        for level, total in enumerate(document["levels"]["experience"], 1):
            yield cls(level=level, experience=total)

    @property
    def place(self) -> Place:
        return "levels", "experience", self.cell("level") - 1

    def places(self) -> dict[str, Place]:
        return {"experience": self.place}


class Stances(Row):
    farm_cells = Whole(_("farming spot, behind the front"), "cells")
    push_cells = Whole(_("pushing spot, behind the front"), "cells")
    press_cells = Whole(_("pressing stops at"), "cells")
    all_in_cells = Whole(_("an all-in stops at"), "cells")
    dodge_cells = Whole(_("length of a sidestep"), "cells")
    timeout_retreat_share = Number(_("a timeout retreats below this health"), "share")

    pattern = ("stances",)

    class Meta(Row.Meta):
        db_table = "balance_stances"
        verbose_name = verbose_name_plural = _("stances")


class Recall(Row):
    channel_turns = Whole(_("channel"), "turns")
    away_turns = Whole(_("time away from the lane"), "turns")
    per_match = Whole(_("recalls in a match"))

    pattern = ("recall",)

    class Meta(Row.Meta):
        db_table = "balance_recall"
        verbose_name = verbose_name_plural = _("recall")


class Waves(Row):
    first_turn = Whole(_("first reinforcements"), "turns")
    every_turns = Whole(_("time between waves"), "turns")
    cells_per_turn = Whole(_("march in a turn"), "cells")
    siege_cells = Whole(_("stop before the tower"), "cells")
    share_on_champions = Number(_("damage to champions"), "share")
    share_on_towers = Number(_("damage to towers"), "share")
    aggro_cells = Whole(_("aggro range"), "cells")
    cover_cells = Whole(_("cover range"), "cells")
    screen_cells = Number(_("width of a screen"), "cells")
    experience_range = Number(_("experience range"), "distance")

    pattern = ("waves",)

    class Meta(Row.Meta):
        db_table = "balance_waves"
        verbose_name = verbose_name_plural = _("waves")


class Minion(Row):
    key = models.SlugField(
        _("id"), unique=True, choices=[("melee", _("melee minion")), ("caster", _("caster minion"))]
    )
    per_wave = Whole(_("number in a wave"))
    hp = Number(_("health"))
    attack_damage = Number(_("attack damage"))
    attack_speed = Number(_("attack speed"), "per_second")
    gold = Number(_("gold for the last hit"), "gold")
    experience = Number(_("experience"))
    cells_behind_front = Whole(_("place behind the front"), "cells")
    tower_shot_share = Number(_("health lost to a tower shot"), "share")

    pattern = ("waves", ANY)
    key_fields = ("key",)

    class Meta(Row.Meta):
        db_table = "balance_minions"
        verbose_name, verbose_name_plural = _("minion"), _("minions")

    def __str__(self) -> str:
        return str(self.get_key_display())

    @classmethod
    def rows_in(cls, document: Document) -> Iterator[Self]:
        for kind, record in document["waves"].items():
            if isinstance(record, dict):
                yield cls.of_record((kind,), record)


class Tower(Row):
    attack_damage = Number(_("damage of a shot"))
    armor = Number(_("armour"))
    range = Number(_("range"), "distance")
    shots = Wholes(_("shots in successive turns"))
    share_without_minions = Number(_("damage taken with no minions near"), "share")

    pattern = ("tower",)

    class Meta(Row.Meta):
        db_table = "balance_tower"
        verbose_name = verbose_name_plural = _("tower")
