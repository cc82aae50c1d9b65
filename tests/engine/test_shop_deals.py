import json

import pytest

import engine
from engine import BLUE, RED, Loadout, RuleError
from engine.model.fitting import starters
from engine.scenario import parse_scenario
from tests.engine.battle import Lane, lane, lee_sin, near, patch_with

BALANCE = engine.shipped_patch().balance


def at_base(red=None, patch=None, **blue):
    return lane(lee_sin(at=(15, 12), **blue), red, patch=patch).play("RECALL", None, times=3)


def holdings(state):
    return state.blue.champion.items, state.blue.champion.gold, state.blue.champion.hp


@pytest.mark.parametrize(("owned", "wanted"), [("dorans_blade", "dorans_ring"), ("boots", "mercurys_treads")])
def test_he_carries_one_item_of_a_group_and_may_sell_it_for_another(owned, wanted):
    home = at_base(gold=5000, items=(owned,)).state

    assert wanted not in engine.buyable(home, BLUE)
    assert wanted in engine.buyable(engine.sell(home, BLUE, owned), BLUE)


def test_a_sale_pays_a_share_of_the_price_and_takes_one_copy_and_its_stats():
    home = at_base(items=("ruby_crystal",) * 2)
    sold, crystal = Lane(engine.sell(home.state, BLUE, "ruby_crystal")), BALANCE.items["ruby_crystal"]

    assert sold.blue.gold == near(home.blue.gold + crystal.price * BALANCE.sell_share)
    assert (sold.blue.items, sold.blue.hp) == (("ruby_crystal",), home.blue.hp - crystal.stats["max_hp"])


@pytest.mark.parametrize(("price", "paid"), [(0, 0), (1, 1), (5, 2)])
def test_a_sale_pays_whole_gold_and_at_least_one_unless_the_item_was_free(price, paid):
    assert engine.sale_price(patch_with({"items.boots.price": price, "sell_share": 0.5}), "boots") == paid


def test_he_sells_only_what_he_has_and_only_in_the_shop():
    for state, item in ((at_base().state, "boots"), (lane().state, "dorans_blade")):
        with pytest.raises(RuleError, match="cannot sell"):
            engine.sell(state, BLUE, item)


def test_undo_takes_back_each_deal_in_full_and_a_basket_as_one():
    home = at_base(gold=5000).state
    sold = engine.sell(home, BLUE, "dorans_blade")
    once = engine.undo(engine.buy(sold, BLUE, "boots", "ruby_crystal"), BLUE)
    twice = engine.undo(once, BLUE)

    assert (holdings(once), holdings(twice)) == (holdings(sold), holdings(home))
    with pytest.raises(RuleError, match="no deal"):
        engine.undo(twice, BLUE)


def test_a_deal_cannot_be_undone_after_the_turn():
    with pytest.raises(RuleError, match="no deal"):
        engine.undo(at_base(gold=5000).buy(BLUE, "boots").idle().state, BLUE)


def test_sales_and_undoing_are_secret():
    home = at_base(gold=5000)
    sold = engine.sell(home.state, BLUE, "dorans_blade")

    assert engine.view(sold, RED) == engine.view(engine.undo(sold, BLUE), RED) == home.view(RED)


@pytest.mark.parametrize("champion", BALANCE.champions)
def test_the_recommended_basket_can_be_bought_and_leaves_nothing_to_recommend(champion):
    home = at_base(champion=champion, gold=2000).state
    basket = engine.recommended_basket(home, BLUE)

    assert basket[0] == BALANCE.champions[champion].recommended_items[0]
    assert engine.recommended_item(engine.buy(home, BLUE, *basket), BLUE) is None


@pytest.mark.parametrize(("opponent", "item"), [("ahri", "null_magic_mantle"), ("zed", "cloth_armor")])
def test_the_recommended_resistance_is_the_one_that_the_opponent_tests(opponent, item):
    patch = patch_with({"champions.lee_sin.recommended_items": ["cloth_armor", "null_magic_mantle"]})

    assert set(engine.recommended_basket(at_base(Loadout(opponent), patch, gold=900).state, BLUE)) == {item}


@pytest.mark.parametrize("starter", starters(BALANCE))
def test_a_starter_takes_the_place_of_the_first_item(starter):
    assert lane(Loadout(starter=starter)).blue.items == (starter, *BALANCE.starting_items[1:])


@pytest.mark.parametrize("given", [{"starter": "pickaxe"}, {"starter": "dorans_ring", "items": ()}])
def test_a_starter_is_one_of_the_list_and_not_given_with_items(given):
    with pytest.raises(RuleError, match=r"blue\.starter"):
        lane(Loadout(**given))


def test_a_scenario_sells_before_it_buys():
    deal = {"choice": "WAIT", "sell": ["dorans_ring"], "buy": ["dorans_shield"]}
    blue = {"starter": "dorans_ring", "at": [5, 12], "gold": 400}
    scenario = parse_scenario(
        json.dumps({"blue": blue, "turns": [["RECALL", "RETREAT"]] * 3 + [[deal, "RETREAT"]]})
    )
    *_, last = scenario.play(scenario.position(engine.shipped_patch()))

    assert last.after.blue.champion.items == ("health_potion", "dorans_shield")
