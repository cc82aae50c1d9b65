from engine import BLUE, RED
from engine.model.buffs import Buff
from engine.model.units import turns
from tests.engine.battle import against_post, fielding, near, post

zed = fielding("zed")


def with_shadow(start, x):
    return start.bearing(BLUE, Buff("shadow", turns=3, removable=False, at=(x, 12)))


def test_one_swing_on_a_weak_champion_takes_a_share_of_his_health_and_then_the_passive_rests():
    healthy = against_post(2, zed(level=18))
    weak = healthy.where(RED, hp=round(healthy.stats(RED).max_hp * healthy.amount("P", "below_share")) - 1)
    plain, turn = healthy.play("AA_CHAMP", "WAIT"), weak.play("AA_CHAMP", "WAIT")
    bonus = weak.magic(weak.red.max_hp * weak.amount("P", "max_health_share"))

    assert turn.attack().swings > 1
    assert turn.attack().damage == near(plain.attack().damage + bonus)
    assert ("P" in turn.blue.cooldowns, "P" in plain.blue.cooldowns) == (True, False)


def test_the_shuriken_is_weaker_through_minions():
    clear, covered = (against_post(14, zed(Q=1), minions=each) for each in ("none", "wave"))
    damage = clear.physical(clear.amount("Q", "damage"))

    assert clear.play("Q_CAST", "WAIT").attack().damage == near(damage)
    assert covered.play("Q_CAST", "WAIT").attack().damage == near(damage * clear.amount("Q", "pierced_share"))


def test_the_shadow_throws_a_second_shuriken_and_returns_energy():
    start = against_post(14, zed(Q=1, energy=100))
    alone, both = start.play("Q_CAST", "WAIT"), with_shadow(start, 30).play("Q_CAST", "WAIT")

    assert (both.attack().shadow, both.attack().damage) == ("too", near(2 * alone.attack().damage))
    assert both.blue.energy == near(alone.blue.energy + start.amount("Q", "energy"))


def test_the_shadow_slashes_and_slows_where_zed_cannot_reach():
    start = against_post(14, zed(E=1))
    turn = with_shadow(start, 36).play("E_CAST", "WAIT")

    assert "E_CAST" not in start.choices()
    assert turn.attack().shadow == "alone"
    assert turn.attack().damage == near(start.physical(start.amount("E", "damage")))
    assert turn.stats(RED).move < start.stats(RED).move


def test_he_swaps_with_a_thrown_shadow_once_and_that_evades():
    thrown = against_post(14, zed(W=1)).play("WAIT+W1_CAST", "WAIT")
    place = thrown.buff("shadow").at
    swapped = thrown.play("W2_SWAP", "ALL_IN")

    assert 23 < place[0] < 37
    assert (swapped.blue.at, swapped.buff("shadow").at, swapped.attack(RED).why) == (place, (23, 12), "dash")
    assert "W2_SWAP" not in swapped.choices()


def test_the_shadow_and_its_swap_fade_together():
    thrown = against_post(14, zed(W=1)).play("WAIT+W1_CAST", "WAIT")
    last = thrown.idle(turns(thrown.amount("W", "shadow_seconds")) - 1)

    assert "W2_SWAP" in last.choices()
    assert ("W2_SWAP" in last.idle().choices(), last.idle().buffs()) == (False, set())


def test_the_mark_bursts_later_with_a_share_of_what_he_dealt():
    start = against_post(8, zed(R=1, E=1))
    marked = start.play("R1_CAST", "WAIT")
    turn = marked.play("E_CAST", "WAIT")
    stored = start.amount("E", "damage") * start.amount("R", "stored_share")

    assert (marked.red.hp, marked.blue.at, marked.buff("shadow").at) == (start.red.hp, (35, 12), (29, 12))
    assert turn.hurt(RED, "R") == near(start.physical(start.amount("R", "damage") + stored))
    assert marked.play("R2_SWAP", "WAIT").blue.at == (29, 12)


def test_flash_evades_the_mark():
    turn = against_post(8, zed(R=1), post()).play("R1_CAST", "FLASH")

    assert (turn.attack().why, turn.idle().hurt(RED, "R")) == ("blink", 0)
