"""The reference values were worked out by hand from League's numbers, which the patch here is pinned to."""

import pytest

from engine.lab import NEXT_TURN, TOO_CLOSE, WITH_SHADOW, Build, Question, calculate
from tests.engine.battle import near, patch_with

SWING = "AA_CHAMP"
DARIUS, AHRI, ZED = (f"champions.{name}" for name in ("darius", "ahri", "zed"))
PINNED = patch_with(
    {
        f"{DARIUS}.stats.attack_damage": {"base": 64, "growth": 5},
        f"{DARIUS}.passive.amounts": {
            "damage": {"base": [20]},
            "seconds": {"base": [5]},
            "stacks": {"base": [5]},
            "might": {"base": [55]},
            "might_seconds": {"base": [5]},
        },
        f"{DARIUS}.skills.Q.amounts.damage": {"base": [110], "attack_damage": 1.2},
        f"{DARIUS}.skills.Q.amounts.handle_share.base": [0.35],
        f"{DARIUS}.skills.E.amounts.penetration_share.base": [0.2],
        f"{DARIUS}.skills.R.amounts.damage": {"base": [125], "bonus_attack_damage": 0.75},
        f"{DARIUS}.skills.R.amounts.stack_share.base": [0.2],
        f"{AHRI}.stats.max_mana": {"base": 400},
        f"{AHRI}.skills.Q.cost": [75],
        f"{AHRI}.skills.E.cost": [60],
        f"{AHRI}.skills.Q.amounts.damage": {"base": [90], "ability_power": 0.5},
        f"{AHRI}.skills.E.amounts.damage": {"base": [80], "ability_power": 0.85},
        f"{ZED}.stats.magic_resist": {"base": 29, "growth": 2.05},
        f"{ZED}.skills.R.amounts.damage": {"base": [100]},
        f"{ZED}.skills.R.amounts.stored_share.base": [0.25],
        "items.dorans_blade.stats": {"attack_damage": 10},
        "items.dorans_ring.stats": {"ability_power": 18, "minion_damage": 5},
        "items.duelists_last_word.stats": {"damage_dealt": 0.35, "damage_taken": 0.12},
        "items.plated_steelcaps.stats": {"attack_guard": 0.1},
    }
)
LEE = Build("lee_sin", 6)
DARIUS_AT_SIX = Build("darius", 6, ("dorans_blade",), {"Q": 3, "E": 1, "R": 1})


def ask(attacker, *steps, defender=LEE, **options):
    return calculate(PINNED, Question(attacker, steps, defender, **options))


def hits(step):
    return [line for line in step.lines if line.damage_type]


def test_the_blade_deals_the_reference_damage_and_a_physical_bleed_and_the_handle_a_share_and_none():
    blade, handle = ask(DARIUS_AT_SIX, "Q_CAST"), ask(DARIUS_AT_SIX, "Q_CAST" + TOO_CLOSE)

    assert (blade.damage, blade.burn) == (near(154.210), near(20 / 1.44284))
    (tick,) = hits(blade.burning[0])
    assert (tick.damage_type, tick.raw, tick.modifiers) == ("physical", 10, {"armor_penetration": 0.2})
    assert (handle.damage, handle.burn) == (near(154.210 * 0.35), 0)


def test_the_guillotine_deals_the_reference_damage_at_five_stacks():
    result = ask(DARIUS_AT_SIX, *[SWING] * 5, "R_CAST")

    assert result.steps[-1].damage == near(347.5)


def test_charm_and_orb_deal_the_reference_damage_for_their_mana():
    ahri = Build("ahri", 6, ("dorans_ring",), {"Q": 3, "E": 1})

    result = ask(ahri, "E_CAST", "Q_CAST", defender=Build("zed", 6))

    assert result.damage == near(240.724)
    assert (result.resource, result.steps[-1].energy) == ("mana", 400 - 60 - 75)
    (swing,) = hits(ask(ahri, SWING, target="melee").steps[0])
    assert swing.dealt == near(swing.raw) == near(result.attacker.attack_damage + 5)


def test_a_shadow_doubles_the_shuriken_once_there_is_one():
    step = "Q_CAST" + WITH_SHADOW

    early, _shadow, both = ask(Build("zed", 6), step, "W1_CAST", step).steps

    assert early.remark == "no_shadow"
    assert both.damage == near(2 * ask(Build("zed", 6), "Q_CAST").damage)


@pytest.mark.parametrize("waiting", [0, 5])
def test_the_mark_bursts_once_with_what_it_stored_whether_or_not_the_combo_waits_for_it(waiting):
    result = ask(Build("zed", 6), "R1_CAST", SWING, *[NEXT_TURN] * waiting)

    swing = result.attacker.attack_damage
    assert result.damage + result.burn == near((swing + 100 + 0.25 * swing) / 1.55355)


def test_damage_modifiers_are_applied_and_named():
    attacker = Build("lee_sin", 6, ("duelists_last_word",))
    defender = Build("lee_sin", 6, ("duelists_last_word", "plated_steelcaps"))

    (line,) = hits(ask(attacker, SWING, defender=defender).steps[0])

    assert line.dealt == near(line.raw * 1.35 * 1.12 * 0.9 / 1.55355)
    assert line.modifiers == pytest.approx({"damage_dealt": 0.35, "damage_taken": 0.12, "attack_guard": 0.1})
