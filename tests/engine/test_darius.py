from engine import BLUE, RED
from engine.model.buffs import Buff
from engine.model.events import Attack, Healed, Knocked
from engine.model.units import turns
from tests.engine.battle import against_post, face_off, fielding, lane, near, patch_with, post

darius = fielding("darius")


def bleeding(start, count):
    return start.bearing(RED, *[Buff("hemorrhage", "bleed", 1, stack_cap=99, renews=True)] * count)


def at_the_edge(**given):
    gap = against_post(2, darius()).move("Q_CAST").reach
    return against_post(gap, darius(Q=1, **given))


def test_each_swing_adds_a_bleed_that_ticks_as_physical_damage():
    start = against_post(2, darius())
    turn = start.play("AA_CHAMP", "WAIT")
    count, length = turn.attack().swings, turns(start.amount("P", "seconds"))

    assert turn.buff("hemorrhage", RED).stacks == count
    assert turn.hurt(RED, "hemorrhage") == near(start.physical(count * start.amount("P", "damage") / length))
    assert "hemorrhage" not in turn.idle(length - 1).buffs(RED)


def test_a_full_bleed_gives_him_might_and_then_one_cut_fills_it():
    start = against_post(2, darius())
    most = int(start.amount("P", "stacks"))
    mighty = bleeding(start, most - 1).play("AA_CHAMP", "WAIT")

    assert mighty.stats().attack_damage == near(start.stats().attack_damage + start.amount("P", "might"))
    assert mighty.bearing(RED).play("AA_CHAMP", "WAIT").buff("hemorrhage", RED).stacks == most


def test_the_blade_bleeds_him_and_heals_darius():
    start = at_the_edge(hp=100)
    turn = start.play("Q_CAST", "WAIT")
    healing = (start.blue.max_hp - 100) * start.amount("Q", "heal_share")

    assert turn.attack().damage == near(start.physical(start.amount("Q", "damage")))
    assert (turn.events(Healed, BLUE)[0].amount, turn.buffs(RED)) == (near(healing), {"hemorrhage"})


def test_stepping_in_takes_only_the_handle():
    start = at_the_edge(hp=500)
    turn = start.play("Q_CAST", "ALL_IN")
    handle = start.amount("Q", "damage") * start.amount("Q", "handle_share")

    assert (turn.attack().why, turn.attack().damage) == ("too_close", near(turn.physical(handle)))
    assert (turn.events(Healed, BLUE), turn.buffs(RED)) == ([], set())
    assert "ALL_IN" in start.forecast()["Q_CAST"].loses_to


def test_crippling_strike_strengthens_one_swing_and_slows():
    start = against_post(2, darius(W=1))
    turn = start.play("ALL_IN+W_CAST", "WAIT")
    swings = turn.attack().swings * start.stats().attack_damage

    assert [choice for choice in start.choices() if "W_CAST" in choice] == ["ALL_IN+W_CAST"]
    assert turn.attack().damage == near(start.physical(swings + start.amount("W", "damage")))
    assert turn.stats(RED).move < start.stats(RED).move


def test_apprehend_pulls_him_into_reach_and_slows_him():
    start = against_post(8, darius(E=1))
    turn = start.play("E_CAST", "WAIT")

    assert turn.events(Knocked, RED) == [Knocked(RED, (37, 12), pulled=True)]
    assert turn.red.at == (31, 12)
    assert turn.play("ALL_IN", "RETREAT").attack().why == "caught"


def test_apprehend_lets_damage_through_a_share_of_armour():
    start = against_post(2, darius(E=1))
    swung = start.play("AA_CHAMP", "WAIT").attack()
    armor = start.stats(RED).armor * (1 - start.amount("E", "penetration_share"))

    assert swung.damage == near(swung.swings * start.stats().attack_damage * 100 / (100 + armor))


def test_a_pull_cancels_a_recall_on_its_last_turn():
    channelled = lane(post(at=(17, 12)), darius(E=1, at=(37, 12)), minions="none").play(
        "RECALL", None, times=2
    )
    turn = channelled.where(RED, at=(37, 12)).play("RECALL", "E_CAST")

    assert (turn.blue.away, turn.blue.channel, turn.blue.recalls_left) == (0, 0, 1)


def test_the_guillotine_is_true_damage_that_grows_with_the_bleed():
    start = against_post(2, darius(R=1))
    damage = start.amount("R", "damage") * (1 + 3 * start.amount("R", "stack_share"))

    assert bleeding(start, 3).play("R_CAST", "WAIT").attack().damage == near(damage)


def test_two_who_pull_each_other_meet_in_the_middle():
    turn = against_post(8, darius(E=1), darius(E=1)).play("E_CAST", "E_CAST")

    assert (turn.blue.at, turn.red.at) == ((32, 12), (34, 12))


def test_the_forecast_of_an_all_in_with_decimate_is_its_best_case_over_blade_and_handle():
    heavy_blade = patch_with({"champions.darius.skills.Q.amounts.damage.base": [400]})
    start = face_off(3, darius(Q=1), patch=heavy_blade)
    forecast = start.forecast()["ALL_IN+Q_CAST"]

    def dealt(reply):
        return sum(event.damage for event in start.play("ALL_IN+Q_CAST", reply).events(Attack, BLUE))

    assert forecast.damage == max(map(dealt, forecast.beats + forecast.loses_to)) == dealt("RETREAT")
