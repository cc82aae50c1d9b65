import pytest

import engine
from engine import BLUE, RED, RuleError
from tests.engine.battle import lane, lee_sin, near


def under_tower(**blue):
    return lane(lee_sin(at=(15, 12), **blue), lee_sin(Q=1))


def at_base(**blue):
    return under_tower(**blue).play("RECALL", None, times=3)


def test_three_turns_of_channel_take_him_home_with_full_health_and_energy():
    home = at_base(hp=100, energy=0)

    assert under_tower().play("RECALL", None, times=2).blue.away == 0
    assert (home.blue.hp, home.blue.energy, home.choices()) == (725, 200, ["WAIT"])
    assert not {"PRESS", "HARASS_POS", "Q1_CAST"} & set(home.choices(RED))


def test_a_champion_is_back_at_his_tower_five_turns_later_with_no_recall_left():
    back = at_base().idle(5)

    assert at_base().idle(4).choices() == ["WAIT"]
    assert back.blue.at == (3, 12)
    assert {"RETREAT", "RECALL"} & set(back.choices()) == {"RETREAT"}


@pytest.mark.parametrize(("blue", "red"), [("RECALL", "Q1_CAST"), ("RETREAT", None)])
def test_damage_or_another_choice_cancels_a_recall_without_using_it_up(blue, red):
    turn = under_tower().play("RECALL", None, times=2).play(blue, red)

    assert (turn.blue.channel, turn.blue.away, turn.blue.recalls_left) == (0, 0, 1)


def test_a_burn_cancels_a_recall():
    lit = lane(lee_sin(at=(15, 12)), lee_sin(at=(20, 12))).play("RECALL", "IGNITE")

    assert lit.play("RECALL", "RETREAT").blue.channel == 0


def test_he_gains_no_experience_while_away():
    home = at_base()

    assert home.idle(5).state.blue.champion.experience == home.state.blue.champion.experience


def test_a_purchase_costs_gold_and_shows_only_after_the_turn():
    home = at_base(gold=400)
    bought = home.buy(BLUE, "ruby_crystal")

    assert (bought.blue.gold, bought.blue.hp) == (near(3 * 6.12), 875)
    assert bought.view(RED) == home.view(RED)
    assert "ruby_crystal" in engine.frame(bought.idle().view(RED)).blue.items


def test_the_shop_is_open_only_on_the_first_turn_at_base():
    home = at_base(gold=5000)

    assert len(engine.buyable(home.state, BLUE)) >= 8
    assert engine.buyable(home.idle().state, BLUE) == engine.buyable(under_tower(gold=5000).state, BLUE) == []


@pytest.mark.parametrize(
    ("blue", "item"),
    [
        ({"gold": 300}, "long_sword"),
        ({"gold": 5000}, "dorans_blade"),
        ({"gold": 5000}, "excalibur"),
        ({"gold": 5000, "items": ("long_sword",) * 6}, "health_potion"),
        ({"gold": 5000, "items": ("health_potion",) * 5}, "health_potion"),
    ],
)
def test_the_shop_refuses_what_he_cannot_pay_for_or_carry(blue, item):
    with pytest.raises(RuleError, match="cannot buy"):
        at_base(**blue).buy(BLUE, item)


def test_potions_share_a_slot():
    home = at_base(gold=50, items=("long_sword",) * 5 + ("health_potion",))

    assert engine.buyable(home.state, BLUE) == ["health_potion"]
