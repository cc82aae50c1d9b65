"""The items that do more than add stats, and Exhaust and Ghost."""

import pytest

from engine import BLUE, RED
from engine.model.events import Shielded
from engine.model.units import turns
from tests.engine.battle import against_post, fielding, lane, lee_sin, near, post, wave

ahri = fielding("ahri")


def stat_of(start, item, stat):
    return start.state.patch.balance.items[item].stats[stat]


def test_exhaust_slows_and_weakens_the_targets_next_turn():
    start = against_post(2, post(spells=("exhaust", "flash")))
    turn = start.play("EXHAUST", "WAIT")
    weakened, whole = (each.play("AA_CHAMP", "AA_CHAMP").attack(RED).damage for each in (turn, start))

    assert weakened == near(whole * (1 - start.amount("exhaust", "weaken_share")))
    assert turn.stats(RED).move < start.stats(RED).move
    assert turn.idle(turns(start.amount("exhaust", "seconds"))).buffs(RED) == set()


def test_ghost_catches_an_equally_fast_runner_at_once():
    start = against_post(2, post(spells=("ghost", "flash")))

    assert start.play("ALL_IN", "RETREAT").attack().why == "outran"
    assert start.play("ALL_IN+GHOST", "RETREAT").attack().why == "caught"


def test_dorans_shield_heals_more_the_lower_he_is_struck():
    def extra(share):
        start = against_post(2, lee_sin(items=()), post(items=("dorans_shield",)))
        start = start.where(RED, hp=round(start.stats(RED).max_hp * share))
        return start.play("AA_CHAMP", "WAIT").stats(RED).hp_per_turn - start.stats(RED).hp_per_turn

    assert extra(1) == 0 < extra(0.8) < extra(0.3)


def test_dorans_ring_helps_against_minions_alone():
    start = against_post(2, lee_sin(items=("dorans_ring",)))
    stats = start.stats()

    assert stats.swing_damage / 1000 == near(
        stats.attack_damage + stat_of(start, "dorans_ring", "minion_damage")
    )
    assert start.play("AA_CHAMP", "WAIT").attack().damage == near(start.physical(stats.attack_damage))


def test_phage_speeds_him_up_after_a_swing():
    start = against_post(2, lee_sin(items=("phage",)))

    assert start.play("AA_CHAMP", "WAIT").stats().move > start.stats().move


def test_sheen_strengthens_one_swing_after_a_skill():
    start = against_post(2, post(W=1, items=("sheen", "long_sword")))
    swung, stats = start.play("ALL_IN+W1_SELF", "WAIT").attack(), start.stats()
    bonus = (stats.attack_damage - stats.bonus_attack_damage) * start.amount("sheen", "base_attack_share")

    assert swung.swings > 1
    assert swung.damage == near(start.physical(swung.swings * stats.attack_damage + bonus))


def test_tiamat_has_an_area_attack_with_a_cooldown():
    start = against_post(4, lee_sin(items=("tiamat",)))
    turn = start.play("CRESCENT", "MV_DODGE")

    assert turn.attack().damage == near(start.physical(start.amount("tiamat", "damage")))
    assert "CRESCENT" not in turn.choices()


def test_tiamat_splashes_the_minions_around_him():
    start = lane(lee_sin(items=("tiamat",))).with_waves(blue=[], red=[wave(30, casters=())])
    health = start.play("CS_PUSH", None).minion_health(RED)

    assert health[1:] == [near(465 - start.amount("tiamat", "splash_damage"))] * 2


@pytest.mark.parametrize(("attack", "shields"), [("E1_CAST", True), ("Q1_CAST", False)])
def test_hexdrinker_shields_against_magic_that_would_leave_him_low_and_then_rests(attack, shields):
    start = against_post(2, lee_sin(Q=1, E=1), post(items=("hexdrinker",), hp=200))
    turn = start.play(attack, "WAIT")

    assert bool(turn.events(Shielded, RED)) == ("hexdrinker" in turn.red.cooldowns) == shields
    assert not start.where(RED, hp=start.stats(RED).max_hp).play(attack, "WAIT").events(Shielded, RED)


def test_lost_chapter_returns_mana_with_a_level():
    start = lane(ahri(items=("lost_chapter",), energy=0))
    turn = start.where(BLUE, experience=start.state.patch.experience_for_level[1]).idle()
    grown = turn.blue.max_energy - start.blue.max_energy
    returned = turn.blue.max_energy * start.amount("lost_chapter", "mana_share")

    assert turn.blue.energy == near(start.idle().blue.energy + grown + returned)


def test_steelcaps_blunt_swings_and_not_skills():
    start = against_post(2, lee_sin(Q=1, items=()), post(items=("plated_steelcaps",)))
    swing = start.stats().attack_damage * (1 - stat_of(start, "plated_steelcaps", "attack_guard"))

    assert start.play("AA_CHAMP", "WAIT").attack().damage == near(start.physical(swing))
    assert start.play("Q1_CAST", "WAIT").attack().damage == near(start.physical(start.amount("Q", "damage")))


def test_ionian_boots_bring_flash_back_sooner():
    plain, hasty = (lane(lee_sin(items=items)).play("FLASH", None) for items in ((), ("ionian_boots",)))

    assert hasty.blue.cooldowns["flash"] < plain.blue.cooldowns["flash"]
