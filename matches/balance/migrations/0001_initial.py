import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import matches.balance.tables.abilities
import matches.balance.tables.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("matches", "0002_permission_to_end_a_match"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Champion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.SlugField(max_length=40, unique=True, verbose_name="id")),
                ("attack_speed", matches.balance.tables.fields.Number(verbose_name="attack speed")),
                (
                    "attack_speed_ratio",
                    matches.balance.tables.fields.Number(verbose_name="attack speed ratio"),
                ),
                ("attack_range", matches.balance.tables.fields.Number(verbose_name="attack range")),
                ("ranged", models.BooleanField(default=False, verbose_name="ranged")),
                ("magic", models.BooleanField(default=False, verbose_name="deals mostly magic damage")),
                ("skill_order", matches.balance.tables.fields.Ids(verbose_name="recommended skill order")),
                (
                    "recommended_starter",
                    models.SlugField(blank=True, db_index=False, verbose_name="recommended starting item"),
                ),
                (
                    "recommended_items",
                    matches.balance.tables.fields.Ids(
                        blank=True, default=list, verbose_name="recommended items"
                    ),
                ),
            ],
            options={
                "verbose_name": "champion",
                "verbose_name_plural": "champions",
                "db_table": "balance_champions",
                "ordering": ("pk",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Format",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.SlugField(max_length=40, unique=True, verbose_name="id")),
                ("name_ko", models.CharField(max_length=40, verbose_name="Korean name")),
                ("name_en", models.CharField(max_length=40, verbose_name="English name")),
                ("cs_to_win", matches.balance.tables.fields.Whole(verbose_name="CS to win")),
                ("tower_hp", matches.balance.tables.fields.Number(verbose_name="tower health")),
                ("start_level", matches.balance.tables.fields.Whole(verbose_name="starting level")),
                ("turn_limit", matches.balance.tables.fields.Whole(verbose_name="turn limit")),
            ],
            options={
                "verbose_name": "match format",
                "verbose_name_plural": "match formats",
                "db_table": "balance_formats",
                "ordering": ("pk",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="General",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("gold_per_second", matches.balance.tables.fields.Number(verbose_name="gold from time")),
                ("starting_gold", matches.balance.tables.fields.Number(verbose_name="starting gold")),
                (
                    "starting_items",
                    matches.balance.tables.fields.Ids(
                        blank=True, default=list, verbose_name="starting items"
                    ),
                ),
                (
                    "starters",
                    matches.balance.tables.fields.Ids(
                        blank=True, default=list, verbose_name="alternatives to the first starting item"
                    ),
                ),
                (
                    "sell_share",
                    matches.balance.tables.fields.Number(
                        default=0.5, verbose_name="refund for selling an item"
                    ),
                ),
                ("inventory_slots", matches.balance.tables.fields.Whole(verbose_name="inventory slots")),
                ("spell_slots", matches.balance.tables.fields.Whole(verbose_name="summoner spell slots")),
                (
                    "default_spells",
                    matches.balance.tables.fields.Ids(
                        blank=True, default=list, verbose_name="default summoner spells"
                    ),
                ),
                ("default_champion", models.SlugField(db_index=False, verbose_name="default champion")),
                ("default_format", models.SlugField(db_index=False, verbose_name="default format")),
                (
                    "slowest_attack_speed",
                    matches.balance.tables.fields.Number(verbose_name="lowest attack speed"),
                ),
                (
                    "fastest_attack_speed",
                    matches.balance.tables.fields.Number(verbose_name="highest attack speed"),
                ),
                (
                    "least_control_seconds",
                    matches.balance.tables.fields.Number(
                        default=1, verbose_name="shortest crowd control that costs a turn"
                    ),
                ),
                (
                    "growth_first",
                    matches.balance.tables.fields.Number(verbose_name="stat growth curve: start"),
                ),
                ("growth_step", matches.balance.tables.fields.Number(verbose_name="stat growth curve: step")),
            ],
            options={
                "verbose_name": "general rules",
                "verbose_name_plural": "general rules",
                "db_table": "balance_general",
                "ordering": ("pk",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Level",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("level", matches.balance.tables.fields.Whole(unique=True, verbose_name="level")),
                ("experience", matches.balance.tables.fields.Number(verbose_name="total experience")),
            ],
            options={
                "verbose_name": "level",
                "verbose_name_plural": "experience table",
                "db_table": "balance_levels",
                "ordering": ("level",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Minion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.SlugField(
                        choices=[("melee", "melee minion"), ("caster", "caster minion")],
                        unique=True,
                        verbose_name="id",
                    ),
                ),
                ("per_wave", matches.balance.tables.fields.Whole(verbose_name="number in a wave")),
                ("hp", matches.balance.tables.fields.Number(verbose_name="health")),
                ("attack_damage", matches.balance.tables.fields.Number(verbose_name="attack damage")),
                ("attack_speed", matches.balance.tables.fields.Number(verbose_name="attack speed")),
                ("gold", matches.balance.tables.fields.Number(verbose_name="gold for the last hit")),
                ("experience", matches.balance.tables.fields.Number(verbose_name="experience")),
                (
                    "cells_behind_front",
                    matches.balance.tables.fields.Whole(verbose_name="place behind the front"),
                ),
                (
                    "tower_shot_share",
                    matches.balance.tables.fields.Number(verbose_name="health lost to a tower shot"),
                ),
            ],
            options={
                "verbose_name": "minion",
                "verbose_name_plural": "minions",
                "db_table": "balance_minions",
                "ordering": ("pk",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Rarity",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.SlugField(max_length=40, unique=True, verbose_name="id")),
                ("name_ko", models.CharField(max_length=40, verbose_name="Korean name")),
                ("name_en", models.CharField(max_length=40, verbose_name="English name")),
                ("tier", matches.balance.tables.fields.Whole(verbose_name="tier, from the lowest")),
            ],
            options={
                "verbose_name": "rarity",
                "verbose_name_plural": "rarities",
                "db_table": "balance_rarities",
                "ordering": ("tier", "key"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Recall",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("channel_turns", matches.balance.tables.fields.Whole(verbose_name="channel")),
                ("away_turns", matches.balance.tables.fields.Whole(verbose_name="time away from the lane")),
                ("per_match", matches.balance.tables.fields.Whole(verbose_name="recalls in a match")),
            ],
            options={
                "verbose_name": "recall",
                "verbose_name_plural": "recall",
                "db_table": "balance_recall",
                "ordering": ("pk",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Spell",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "cost",
                    matches.balance.tables.fields.Numbers(
                        default=matches.balance.tables.abilities._nothing, verbose_name="cost"
                    ),
                ),
                (
                    "cooldown",
                    matches.balance.tables.fields.Numbers(
                        default=matches.balance.tables.abilities._nothing, verbose_name="cooldown"
                    ),
                ),
                ("range", matches.balance.tables.fields.Number(default=0, verbose_name="range")),
                ("key", models.SlugField(max_length=40, unique=True, verbose_name="id")),
            ],
            options={
                "verbose_name": "summoner spell",
                "verbose_name_plural": "summoner spells",
                "db_table": "balance_spells",
                "ordering": ("pk",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Stances",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "farm_cells",
                    matches.balance.tables.fields.Whole(verbose_name="farming spot, behind the front"),
                ),
                (
                    "push_cells",
                    matches.balance.tables.fields.Whole(verbose_name="pushing spot, behind the front"),
                ),
                ("press_cells", matches.balance.tables.fields.Whole(verbose_name="pressing stops at")),
                ("all_in_cells", matches.balance.tables.fields.Whole(verbose_name="an all-in stops at")),
                ("dodge_cells", matches.balance.tables.fields.Whole(verbose_name="length of a sidestep")),
                (
                    "timeout_retreat_share",
                    matches.balance.tables.fields.Number(verbose_name="a timeout retreats below this health"),
                ),
            ],
            options={
                "verbose_name": "stances",
                "verbose_name_plural": "stances",
                "db_table": "balance_stances",
                "ordering": ("pk",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Tower",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("attack_damage", matches.balance.tables.fields.Number(verbose_name="damage of a shot")),
                ("armor", matches.balance.tables.fields.Number(verbose_name="armour")),
                ("range", matches.balance.tables.fields.Number(verbose_name="range")),
                ("shots", matches.balance.tables.fields.Wholes(verbose_name="shots in successive turns")),
                (
                    "share_without_minions",
                    matches.balance.tables.fields.Number(verbose_name="damage taken with no minions near"),
                ),
            ],
            options={
                "verbose_name": "tower",
                "verbose_name_plural": "tower",
                "db_table": "balance_tower",
                "ordering": ("pk",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Waves",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first_turn", matches.balance.tables.fields.Whole(verbose_name="first reinforcements")),
                ("every_turns", matches.balance.tables.fields.Whole(verbose_name="time between waves")),
                ("cells_per_turn", matches.balance.tables.fields.Whole(verbose_name="march in a turn")),
                ("siege_cells", matches.balance.tables.fields.Whole(verbose_name="stop before the tower")),
                (
                    "share_on_champions",
                    matches.balance.tables.fields.Number(verbose_name="damage to champions"),
                ),
                ("share_on_towers", matches.balance.tables.fields.Number(verbose_name="damage to towers")),
                ("aggro_cells", matches.balance.tables.fields.Whole(verbose_name="aggro range")),
                ("cover_cells", matches.balance.tables.fields.Whole(verbose_name="cover range")),
                ("screen_cells", matches.balance.tables.fields.Number(verbose_name="width of a screen")),
                ("experience_range", matches.balance.tables.fields.Number(verbose_name="experience range")),
            ],
            options={
                "verbose_name": "waves",
                "verbose_name_plural": "waves",
                "db_table": "balance_waves",
                "ordering": ("pk",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "shipped",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="matches.patch",
                    ),
                ),
            ],
            options={
                "permissions": (("design", "Can check, simulate, import and publish balance data"),),
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Edit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "way",
                    models.CharField(
                        choices=[
                            ("form", "form"),
                            ("import", "spreadsheet"),
                            ("upgrade", "upgrade"),
                            ("reset", "reset to a patch"),
                        ],
                        max_length=16,
                    ),
                ),
                ("changes", models.JSONField()),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ("-pk",),
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.SlugField(max_length=40, unique=True, verbose_name="id")),
                ("name_ko", models.CharField(max_length=40, verbose_name="Korean name")),
                ("name_en", models.CharField(max_length=40, verbose_name="English name")),
                (
                    "cost",
                    matches.balance.tables.fields.Numbers(
                        default=matches.balance.tables.abilities._nothing, verbose_name="cost"
                    ),
                ),
                (
                    "cooldown",
                    matches.balance.tables.fields.Numbers(
                        default=matches.balance.tables.abilities._nothing, verbose_name="cooldown"
                    ),
                ),
                ("range", matches.balance.tables.fields.Number(default=0, verbose_name="range")),
                ("price", matches.balance.tables.fields.Whole(verbose_name="price")),
                ("effect", models.SlugField(blank=True, db_index=False, verbose_name="effect")),
                (
                    "carry_limit",
                    matches.balance.tables.fields.Whole(
                        blank=True, null=True, verbose_name="most that one can carry"
                    ),
                ),
                (
                    "group",
                    models.SlugField(
                        blank=True, db_index=False, max_length=40, verbose_name="exclusive group"
                    ),
                ),
                ("consumable", models.BooleanField(default=False, verbose_name="used up")),
                (
                    "rarity",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        to="balance.rarity",
                        to_field="key",
                        verbose_name="rarity",
                    ),
                ),
            ],
            options={
                "verbose_name": "item",
                "verbose_name_plural": "items",
                "db_table": "balance_items",
                "ordering": ("pk",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Release",
            fields=[
                ("number", models.PositiveIntegerField(primary_key=True, serialize=False)),
                ("at", models.DateTimeField(auto_now_add=True)),
                ("automatic", models.BooleanField(default=False)),
                ("reason", models.TextField(blank=True, verbose_name="Why we changed it")),
                ("feel", models.TextField(blank=True, verbose_name="How it should feel")),
                ("feedback", models.TextField(blank=True, verbose_name="Player feedback that it answers")),
                ("known_issues", models.TextField(blank=True, verbose_name="Known issues")),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "patch",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="releases",
                        to="matches.patch",
                    ),
                ),
                (
                    "restores",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="balance.release",
                    ),
                ),
            ],
            options={
                "ordering": ("-number",),
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Skill",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "cost",
                    matches.balance.tables.fields.Numbers(
                        default=matches.balance.tables.abilities._nothing, verbose_name="cost"
                    ),
                ),
                (
                    "cooldown",
                    matches.balance.tables.fields.Numbers(
                        default=matches.balance.tables.abilities._nothing, verbose_name="cooldown"
                    ),
                ),
                ("range", matches.balance.tables.fields.Number(default=0, verbose_name="range")),
                ("inner_range", matches.balance.tables.fields.Number(default=0, verbose_name="inner range")),
                (
                    "recast_cost",
                    matches.balance.tables.fields.Numbers(
                        default=matches.balance.tables.abilities._nothing, verbose_name="cost of the recast"
                    ),
                ),
                (
                    "recast_range",
                    matches.balance.tables.fields.Number(default=0, verbose_name="range of the recast"),
                ),
                (
                    "recast_swings",
                    matches.balance.tables.fields.Whole(
                        default=0, verbose_name="auto attacks after the recast"
                    ),
                ),
                ("key", models.CharField(max_length=48, unique=True, verbose_name="id")),
                (
                    "rank_levels",
                    matches.balance.tables.fields.Wholes(
                        blank=True, null=True, verbose_name="level needed for each rank"
                    ),
                ),
                (
                    "champion",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="balance.champion",
                        to_field="key",
                        verbose_name="champion",
                    ),
                ),
            ],
            options={
                "verbose_name": "skill",
                "verbose_name_plural": "skills",
                "db_table": "balance_skills",
                "ordering": ("pk",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ChampionStat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "stat",
                    models.CharField(
                        choices=[
                            ("max_hp", "health"),
                            ("hp_regen", "health regeneration in 5 s"),
                            ("max_energy", "energy"),
                            ("energy_regen", "energy regeneration in 5 s"),
                            ("max_mana", "mana"),
                            ("mana_regen", "mana regeneration in 5 s"),
                            ("attack_damage", "attack damage"),
                            ("ability_power", "ability power"),
                            ("armor", "armour"),
                            ("magic_resist", "magic resist"),
                            ("bonus_attack_speed", "bonus attack speed"),
                            ("move_speed", "movement speed"),
                            ("life_steal", "life steal"),
                            ("spell_vamp", "spell vamp"),
                            ("haste", "ability haste"),
                            ("spell_haste", "summoner spell haste"),
                            ("lethality", "lethality"),
                            ("armor_penetration", "armour penetration"),
                            ("tenacity", "tenacity"),
                            ("damage_dealt", "extra damage dealt"),
                            ("damage_taken", "extra damage taken"),
                            ("attack_guard", "damage blocked from auto attacks"),
                            ("minion_damage", "extra attack damage to minions"),
                            ("slow", "slow on oneself"),
                            ("wounds", "healing cut on oneself"),
                        ],
                        max_length=40,
                        verbose_name="stat",
                    ),
                ),
                ("base", matches.balance.tables.fields.Number(verbose_name="at level 1")),
                (
                    "growth",
                    matches.balance.tables.fields.Number(default=0, verbose_name="growth for each level"),
                ),
                (
                    "champion",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="balance.champion",
                        to_field="key",
                        verbose_name="champion",
                    ),
                ),
            ],
            options={
                "verbose_name": "champion stat",
                "verbose_name_plural": "champion stats",
                "db_table": "balance_champion_stats",
                "ordering": ("pk",),
                "abstract": False,
                "unique_together": {("champion", "stat")},
            },
        ),
        migrations.CreateModel(
            name="ItemAmount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.SlugField(db_index=False, max_length=40, verbose_name="number")),
                (
                    "base",
                    matches.balance.tables.fields.Numbers(
                        default=matches.balance.tables.abilities._nothing, verbose_name="base value"
                    ),
                ),
                (
                    "by_level",
                    matches.balance.tables.fields.LevelCurve(
                        blank=True, default=list, verbose_name="added by level"
                    ),
                ),
                ("attack_damage", matches.balance.tables.fields.Number(default=0, verbose_name="AD ratio")),
                (
                    "bonus_attack_damage",
                    matches.balance.tables.fields.Number(default=0, verbose_name="bonus AD ratio"),
                ),
                ("ability_power", matches.balance.tables.fields.Number(default=0, verbose_name="AP ratio")),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="balance.item",
                        to_field="key",
                        verbose_name="item",
                    ),
                ),
            ],
            options={
                "verbose_name": "number of an item's effect",
                "verbose_name_plural": "numbers of items' effects",
                "db_table": "balance_item_numbers",
                "ordering": ("pk",),
                "abstract": False,
                "unique_together": {("item", "name")},
            },
        ),
        migrations.CreateModel(
            name="ItemStat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "stat",
                    models.CharField(
                        choices=[
                            ("max_hp", "health"),
                            ("hp_regen", "health regeneration in 5 s"),
                            ("max_energy", "energy"),
                            ("energy_regen", "energy regeneration in 5 s"),
                            ("max_mana", "mana"),
                            ("mana_regen", "mana regeneration in 5 s"),
                            ("attack_damage", "attack damage"),
                            ("ability_power", "ability power"),
                            ("armor", "armour"),
                            ("magic_resist", "magic resist"),
                            ("bonus_attack_speed", "bonus attack speed"),
                            ("move_speed", "movement speed"),
                            ("life_steal", "life steal"),
                            ("spell_vamp", "spell vamp"),
                            ("haste", "ability haste"),
                            ("spell_haste", "summoner spell haste"),
                            ("lethality", "lethality"),
                            ("armor_penetration", "armour penetration"),
                            ("tenacity", "tenacity"),
                            ("damage_dealt", "extra damage dealt"),
                            ("damage_taken", "extra damage taken"),
                            ("attack_guard", "damage blocked from auto attacks"),
                            ("minion_damage", "extra attack damage to minions"),
                            ("slow", "slow on oneself"),
                            ("wounds", "healing cut on oneself"),
                        ],
                        max_length=40,
                        verbose_name="stat",
                    ),
                ),
                ("value", matches.balance.tables.fields.Number(verbose_name="value")),
                ("penalty", models.BooleanField(default=False, verbose_name="intended penalty")),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="balance.item",
                        to_field="key",
                        verbose_name="item",
                    ),
                ),
            ],
            options={
                "verbose_name": "item stat",
                "verbose_name_plural": "item stats",
                "db_table": "balance_item_stats",
                "ordering": ("pk",),
                "abstract": False,
                "unique_together": {("item", "stat")},
            },
        ),
        migrations.CreateModel(
            name="Simulation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "depth",
                    models.CharField(
                        choices=[("first", "First answer"), ("long", "Long run")], max_length=10
                    ),
                ),
                ("started_at", models.DateTimeField(auto_now_add=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("running", "Running"),
                            ("done", "Done"),
                            ("cancelled", "Cancelled"),
                            ("failed", "Failed"),
                        ],
                        default="running",
                        max_length=10,
                    ),
                ),
                ("percent", models.PositiveSmallIntegerField(default=0)),
                ("claimed_at", models.DateTimeField(null=True)),
                ("progress", models.BinaryField(null=True)),
                ("report", models.TextField(blank=True)),
                ("error", models.TextField(blank=True)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "draft",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="matches.patch"
                    ),
                ),
                (
                    "live",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="matches.patch"
                    ),
                ),
            ],
            options={
                "ordering": ("-pk",),
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("status", "running")),
                        fields=("status",),
                        name="one_simulation_at_a_time",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="SkillAmount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.SlugField(db_index=False, max_length=40, verbose_name="number")),
                (
                    "base",
                    matches.balance.tables.fields.Numbers(
                        default=matches.balance.tables.abilities._nothing, verbose_name="base value"
                    ),
                ),
                (
                    "by_level",
                    matches.balance.tables.fields.LevelCurve(
                        blank=True, default=list, verbose_name="added by level"
                    ),
                ),
                ("attack_damage", matches.balance.tables.fields.Number(default=0, verbose_name="AD ratio")),
                (
                    "bonus_attack_damage",
                    matches.balance.tables.fields.Number(default=0, verbose_name="bonus AD ratio"),
                ),
                ("ability_power", matches.balance.tables.fields.Number(default=0, verbose_name="AP ratio")),
                (
                    "skill",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="balance.skill",
                        to_field="key",
                        verbose_name="skill",
                    ),
                ),
            ],
            options={
                "verbose_name": "number of a skill",
                "verbose_name_plural": "numbers of skills",
                "db_table": "balance_skill_numbers",
                "ordering": ("pk",),
                "abstract": False,
                "unique_together": {("skill", "name")},
            },
        ),
        migrations.CreateModel(
            name="SpellAmount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.SlugField(db_index=False, max_length=40, verbose_name="number")),
                (
                    "base",
                    matches.balance.tables.fields.Numbers(
                        default=matches.balance.tables.abilities._nothing, verbose_name="base value"
                    ),
                ),
                (
                    "by_level",
                    matches.balance.tables.fields.LevelCurve(
                        blank=True, default=list, verbose_name="added by level"
                    ),
                ),
                ("attack_damage", matches.balance.tables.fields.Number(default=0, verbose_name="AD ratio")),
                (
                    "bonus_attack_damage",
                    matches.balance.tables.fields.Number(default=0, verbose_name="bonus AD ratio"),
                ),
                ("ability_power", matches.balance.tables.fields.Number(default=0, verbose_name="AP ratio")),
                (
                    "spell",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        to="balance.spell",
                        to_field="key",
                        verbose_name="summoner spell",
                    ),
                ),
            ],
            options={
                "verbose_name": "number of a spell",
                "verbose_name_plural": "numbers of spells",
                "db_table": "balance_spell_numbers",
                "ordering": ("pk",),
                "abstract": False,
                "unique_together": {("spell", "name")},
            },
        ),
    ]
