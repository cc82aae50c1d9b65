import pytest

from engine import BLUE, RED
from engine.model.buffs import Buff
from engine.model.events import Disabled, Shielded
from engine.model.units import REGEN_SECONDS, TURN_SECONDS, turns
from tests.engine.battle import against_post, fielding, lane, near, post, wave

garen = fielding("garen")


def test_garens_skills_need_no_resource():
    start = against_post(2, garen(Q=1, W=1, E=1, R=1))

    assert (start.blue.resource, start.blue.max_energy) == ("none", 0)
    assert {"ALL_IN+Q_CAST", "WAIT+W_CAST", "E_CAST", "R_CAST"} <= set(start.choices())


def test_left_alone_garen_regenerates_a_share_of_his_health():
    start = against_post(14, garen(hp=100))
    extra = start.blue.max_hp * start.amount("P", "regen_share") * TURN_SECONDS / REGEN_SECONDS

    assert start.idle().blue.hp == near(100 + start.stats().hp_per_turn / 1000 + extra)


def test_a_hit_stops_garens_regeneration_for_a_while():
    hit = (
        against_post(2, garen(level=6, hp=600)).idle(1).where(BLUE, at=(35, 12)).play("AA_CHAMP", "AA_CHAMP")
    )
    quiet = turns(hit.amount("P", "quiet_seconds"))

    assert "perseverance" not in hit.buffs() | hit.idle(quiet - 1).buffs()
    assert "perseverance" in hit.idle(quiet).buffs()


@pytest.mark.parametrize("kind", ["burn", "bleed"])
def test_damage_over_time_does_not_stop_garens_regeneration(kind):
    turn = against_post(14, garen(hp=600)).bearing(BLUE, Buff("wound", kind, 20, turns=3)).idle(2)

    assert turn.hurt(BLUE, "wound") > 0
    assert "perseverance" in turn.buffs()


def test_ignite_and_tower_shots_do_not_stop_garens_regeneration():
    ignited = against_post(2, garen(hp=600)).play("AA_CHAMP", "IGNITE")
    shot = lane(garen(hp=600, at=(50, 12)), minions="none").play("AA_TOWER", "WAIT")

    assert ignited.hurt(BLUE, "ignite") > 0 < shot.hurt(BLUE, "tower")
    assert "perseverance" in ignited.buffs() & shot.buffs()


def test_decisive_strike_strengthens_one_swing_and_silences():
    start = against_post(2, garen(Q=1, level=18))
    turn = start.play("ALL_IN+Q_CAST", "WAIT")
    swings = turn.attack().swings * start.stats().attack_damage

    assert turn.attack().swings > 1
    assert turn.attack().damage == near(start.physical(swings + start.amount("Q", "damage")))
    assert turn.events(Disabled, RED) == [Disabled(RED, "silence")]


def test_decisive_strike_sheds_slows_and_catches_a_runner():
    slowed = against_post(2, garen(Q=1)).bearing(BLUE, Buff("mud", "slow", 0.5, turns=5))
    turn = slowed.play("ALL_IN+Q_CAST", "RETREAT")

    assert slowed.play("ALL_IN", "RETREAT").attack().why == "outran"
    assert (turn.attack().why, "mud" in turn.buffs()) == ("caught", False)


def test_courage_shields_him_and_cuts_the_damage():
    start = against_post(2, garen(W=1))
    bare, guarded = (start.play(each, "AA_CHAMP") for each in ("ALL_IN", "ALL_IN+W_CAST"))
    damage = guarded.attack(RED).damage

    assert damage == near(bare.attack(RED).damage * (1 - start.amount("W", "guard_share")))
    assert guarded.events(Shielded, BLUE)[0].amount == near(min(damage, start.amount("W", "shield")))


def test_last_hits_harden_him_up_to_a_limit():
    start = lane(garen(W=1)).with_waves(red=[wave(30, melee=(1, 465))])
    most = start.amount("W", "max_resist")
    hardened = start.bearing(BLUE, Buff("hardened", "armor", most, turns=0, removable=False))

    assert start.play("CS_SAFE", None).stats().armor == near(
        start.stats().armor + start.amount("W", "resist")
    )
    assert hardened.play("CS_SAFE", None).stats().armor == near(start.stats().armor + most)


@pytest.mark.parametrize(("reply", "spins"), [("WAIT", "spins"), ("RETREAT", "runner_spins")])
def test_judgment_replaces_swings_and_a_runner_takes_fewer_spins(reply, spins):
    start = against_post(0, garen(E=1))
    turn = start.play("ALL_IN+E_CAST", reply)
    damage = start.physical(start.amount("E", "damage") * start.amount("E", spins))

    assert (turn.attack().damage, turn.attack().swings) == (near(damage), 0)
    assert start.forecast()["ALL_IN+E_CAST"].damage == start.forecast()["E_CAST"].damage


def test_a_whole_judgment_shreds_armour():
    start = against_post(2, garen(E=1))
    left = start.stats(RED).armor * (1 - start.amount("E", "shred_share"))

    assert start.play("E_CAST", "WAIT").stats(RED).armor == near(left)


def test_demacian_justice_is_true_damage_that_grows_with_missing_health():
    start = against_post(2, garen(R=1), post(hp=1500))
    bonus = (start.red.max_hp - 1500) * start.amount("R", "missing_health_share")

    assert start.play("R_CAST", "WAIT").attack().damage == near(start.amount("R", "damage") + bonus)
