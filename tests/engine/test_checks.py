import json

import pytest

import engine
from tests.engine.battle import balance_data

LEE = "champions.lee_sin"
Q = f"{LEE}.skills.Q"
DARIUS = "champions.darius"
BOOTS = "items.boots"
HAT = {"price": 1, "rarity": "common", "stats": {"haste": 1}}

# Each is a change, and the code and place of all that it gives. The place is the change's own if left out.
UNLOADABLE = [
    ("tower.range", 0, "not_above"),
    ("tower.range", "far", "not_a_number"),
    ("tower.armor", float("nan"), "not_a_number"),
    ("tower.colour", "red", "unknown_field"),
    ("recall", ..., "missing"),
    ("waves.every_turns", 0, "too_small"),
    ("waves.melee.per_wave", 2.5, "not_whole"),
    ("attack_speed_limits", [1], "wrong_length"),
    (f"{Q}.rank_levels", [], "empty"),
    (f"{Q}.cooldown.2", -1, "too_small"),
    (f"{Q}.cooldown", [1, 2], "ranks_differ"),
    (f"{Q}.amounts.damage", ..., "needed"),
    (f"{LEE}.recommended_items.1", "hat", "unknown_item"),
    (f"{BOOTS}.stats.luck", 1, "unknown_stat"),
    (f"{BOOTS}.rarity", "mythic", "unknown_rarity"),
    ("items", {}, "empty"),
    ("levels.experience.2", 5, "not_rising"),
    ("spell_slots", 7, "too_few_spells"),
    ("spell_slots", 3, "spells_do_not_fit", "default_spells"),
    ("inventory_slots", 1, "items_do_not_fit", "starting_items"),
]
UNPUBLISHABLE = [
    (f"{DARIUS}.skills.Q.cost", [9000], "skill_unaffordable"),
    ("spells.ignite.cost", [9000], "skill_unaffordable"),
    (f"{Q}.range", 0, "no_reach"),
    (f"{DARIUS}.skills.Q.range", 0, "no_reach"),
    ("champions.lee_sin.skills.E.recast_range", 0, "no_reach"),
    ("spells.flash.range", 0, "no_reach"),
    ("items.tiamat.range", 0, "no_reach"),
    ("waves.melee.per_wave", 1_000_000, "too_large"),
    ("formats.quick.turn_limit", 1_000_000, "too_large"),
    ("waves.every_turns", 1, "too_many_minions", "formats.standard.turn_limit"),
    ("waves.caster.hp", 0.0001, "too_small"),
    (f"{LEE}.stats.move_speed.base", 0, "too_small"),
    (f"{LEE}.stats.burn", {"base": 5}, "stat_not_for_champions"),
    (f"{LEE}.skills.E.amounts.slow.base.0", 35, "too_large"),
    (f"{Q}.rank_levels.4", 19, "no_such_level"),
    ("items.Big Hat", HAT, "bad_id"),
    (f"items.{'a' * 33}", HAT, "bad_id"),
    ("items.tower", HAT, "id_taken"),
    (f"{BOOTS}.names.ko", "장\n화", "bad_name"),
    (f"{BOOTS}.stats.shield", 50, "stat_not_for_items"),
    (f"{BOOTS}.stats.armor", -5, "unmarked_penalty"),
    (f"{BOOTS}.stats.slow", 0.1, "unmarked_penalty"),
    (f"{BOOTS}.penalties", ["move_speed"], "harmless_penalty", f"{BOOTS}.stats.move_speed"),
    (
        "items.hat",
        HAT | {"stats": {"max_hp": -200}, "penalties": ["max_hp"]},
        "penalties_too_deep",
        "items.hat.stats.max_hp",
    ),
    ("starters.0", "hat", "unknown_item"),
    ("starters", ["dorans_ring", "dorans_ring"], "repeated", "starters.1"),
    ("starting_items", ["dorans_blade", "dorans_ring"], "group_clash"),
    (f"{DARIUS}.recommended_starter", "hat", "unknown_item"),
    (f"{DARIUS}.recommended_starter", "pickaxe", "not_a_starter"),
    (f"{DARIUS}.stats.max_energy", {"base": 200}, "other_resource"),
    (f"{DARIUS}.stats.stun", {"base": 1}, "stat_not_for_champions"),
    (f"{DARIUS}.stats.tenacity", {"base": 30}, "too_large", f"{DARIUS}.stats.tenacity.base"),
    (f"{DARIUS}.passive.amounts.stacks.base.0", 10_000, "too_large"),
    (f"{DARIUS}.passive.amounts.stacks.attack_damage", 1, "too_large"),
    (f"{DARIUS}.passive.amounts.might.bonus_attack_damage", 2, "too_large"),
    (f"{DARIUS}.skills.Q.inner_range", 5000, "inner_range_too_wide"),
    ("champions.garen.skills.Q.cost", [10], "cost_without_resource"),
    ("champions.garen.skills.W.amounts.guard_share.base.0", 1.5, "too_large"),
    ("spells.barrier.amounts.seconds.base", [0], "too_small"),
    (f"{BOOTS}.group", "Two words", "bad_id"),
    (f"{BOOTS}.stats.bleed", 5, "stat_not_for_items"),
    (f"{BOOTS}.stats.charm", 1, "stat_not_for_items"),
    (f"{BOOTS}.stats.attack_guard", 10, "too_large"),
    (f"{BOOTS}.stats.damage_taken", -1, "too_small"),
    ("items.health_potion.carry_limit", None, "consumable_without_limit"),
    (
        "items.hat",
        HAT | {"stats": {}, "consumable": True, "carry_limit": 1},
        "consumable_without_use",
        "items.hat.effect",
    ),
]
SUSPECT = [
    ("items.pickaxe.price", 350, "item_outclassed", "items.long_sword.price"),
    (f"{BOOTS}.stats", {}, "item_does_nothing"),
    (f"{Q}.cost", [50, 50, 50, 50, 201], "skill_unaffordable"),
    ("items.ionian_boots.price", 1, "item_outclassed", f"{BOOTS}.price"),
    ("formats.quick.cs_to_win", 85, "cs_out_of_reach"),
    ("formats.quick.turn_limit", 1, "tower_out_of_reach", "formats.quick.tower_hp"),
]


def found(changes):
    checked = engine.check_balance(balance_data(changes))
    assert (checked.patch is None) == any(each.severity == "error" for each in checked.findings)
    return {(each.severity, each.code, each.dotted_place) for each in checked.findings}


def named(case):
    return f"{case[0]}-{case[2]}"


def test_the_shipped_data_gives_no_findings():
    checked = engine.check_balance(balance_data())

    assert checked.findings == ()
    assert checked.patch.balance == engine.shipped_patch().balance


@pytest.mark.parametrize("case", UNLOADABLE + UNPUBLISHABLE, ids=named)
def test_one_mistake_gives_one_error_at_its_place(case):
    path, value, code, *place = case

    assert found({path: value}) == {("error", code, *(place or [path]))}


@pytest.mark.parametrize("case", UNPUBLISHABLE, ids=named)
def test_a_stored_patch_is_not_held_to_the_checks_for_publishing(case):
    assert engine.load_patch(json.dumps(balance_data([case[:2]]))).balance != engine.shipped_patch().balance


@pytest.mark.parametrize("case", SUSPECT, ids=named)
def test_what_is_legal_but_suspect_gives_a_warning(case):
    path, value, code, *place = case

    assert ("warning", code, *(place or [path])) in found({path: value})


def test_errors_of_every_kind_are_reported_together():
    changes = {
        f"{Q}.cost": "free",
        f"{BOOTS}.price": -1,
        f"{BOOTS}.stats.armor": -5,
        "items.pickaxe.rarity": "mythic",
        "waves.melee.per_wave": 0,
        "waves.caster.per_wave": 0,
    }

    assert {place for _, _, place in found(changes)} == set(changes) - {"waves.caster.per_wave"}


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"starting_items": ["dorans_blade", "boots"], "starters.0": "ionian_boots"}, "group_clash"),
        ({"starting_items": ["dorans_blade", "sheen"], "starters.0": "sheen"}, "over_carry_limit"),
        ({"starting_items": ["health_potion"] * 2, "inventory_slots": 1}, "items_do_not_fit"),
    ],
)
def test_each_starter_must_fit_with_the_other_starting_items(changes, code):
    assert ("error", code, "starters.0") in found(changes)


@pytest.mark.parametrize("table", ["formats", "champions", "rarities"])
def test_an_empty_table_is_an_error(table):
    assert ("error", "empty", table) in found({table: [] if table == "rarities" else {}})


@pytest.mark.parametrize(
    "changes",
    [
        {f"{BOOTS}.stats.armor": -5, f"{BOOTS}.stats.slow": 0.1, f"{BOOTS}.penalties": ["armor", "slow"]},
        {f"{Q}.cost": [250], f"{BOOTS}.stats.max_energy": 50},
        {"formats.quick.cs_to_win": 84},
        {"items.dorans_blade.price": 1, "items.dorans_blade.stats.attack_damage": 11},
        {"items.phage.stats.max_mana": -20, "items.phage.penalties": ["max_mana"]},
        {"items.pickaxe.price": 350, "items.pickaxe.stats.slow": 0.1, "items.pickaxe.penalties": ["slow"]},
    ],
)
def test_what_only_looks_wrong_passes(changes):
    assert found(changes) == set()
