"""The rule-of-thumb bots with every champion's kit."""

from random import Random

import pytest

import engine
from engine import BLUE, RED, Loadout
from engine.bots import STYLES, bot_named
from engine.bots.duel import play_out
from engine.model.buffs import Buff
from tests.engine.battle import FULL_KIT, against_post, fielding, lane, lee_sin, post

CHAMPIONS = list(engine.shipped_patch().champions)
garen, darius, ahri, zed, ashe = map(fielding, ("garen", "darius", "ahri", "zed", "ashe"))


def chosen(position, name="normal"):
    """All that it chooses there over many draws."""
    view, bot = position.view(BLUE), bot_named(name)
    return {bot.decide(view, BLUE, Random(seed)).choice for seed in range(30)}


@pytest.mark.parametrize("champion", CHAMPIONS)
def test_every_rival_chooses_only_what_is_offered(champion):
    for seed, style in enumerate(STYLES):
        start = engine.new_match("quick", Loadout(champion, level=6), Loadout(CHAMPIONS[seed + 1], level=6))
        for turn in play_out(start, bot_named(f"normal:{style}"), bot_named(f"easy:{style}"), Random(seed)):
            assert turn.report.blue in engine.choices(turn.before, BLUE)
            assert turn.report.red in engine.choices(turn.before, RED)


def test_stunned_and_low_the_normal_bot_shields_itself_and_the_easy_one_waits():
    stunned = against_post(2, lee_sin(hp=100, spells=("barrier", "flash"))).bearing(
        BLUE, Buff("stun", "stun", 1)
    )

    assert (chosen(stunned), chosen(stunned, "easy:diver")) == ({"STUNNED+BARRIER"}, {"STUNNED"})


def test_it_arms_its_swing_before_an_all_in():
    assert chosen(against_post(2, garen(Q=1))) == {"ALL_IN+Q_CAST"}


def test_it_swings_the_blade_and_never_the_handle():
    edge = against_post(2, darius()).move("Q_CAST").reach

    assert "Q_CAST" in chosen(against_post(edge, darius(Q=1)))
    assert not {"Q_CAST", "ALL_IN+Q_CAST"} & chosen(against_post(2, darius(Q=1)))


def test_it_pulls_only_somebody_out_of_reach():
    assert "E_CAST" in chosen(against_post(8, darius(E=1))) - chosen(against_post(2, darius(E=1)))


def test_it_keeps_an_execution_for_the_kill():
    healthy, low = (against_post(2, garen(Q=1, W=3, E=1, R=1), post(hp=hp)) for hp in (None, 300))

    assert not any("R_CAST" in choice for choice in chosen(healthy))
    assert all("R_CAST" in choice for choice in chosen(low))


def test_it_kites_a_melee_champion():
    assert chosen(against_post(5, ashe(E=1))) == {"HARASS_POS+AA_CHAMP"}


def test_it_always_follows_up_on_control():
    start = against_post(14, ahri(Q=1))

    assert all("Q_CAST" in choice for choice in chosen(start.bearing(RED, Buff("charm", "charm", 1))))
    assert "WAIT" in chosen(start)


def test_it_throws_its_shadow_and_then_uses_it():
    start = against_post(14, zed(Q=1, W=1))

    assert "WAIT+W1_CAST" in chosen(start)
    assert chosen(start.play("WAIT+W1_CAST", None)) == {"Q_CAST"}


def test_it_escapes_by_a_dash_that_leads_away():
    def cornered(shadow_x):
        shadow = Buff("recast_W", charges=1), Buff("shadow", at=(shadow_x, 12))
        return against_post(5, zed(W=1, hp=50)).bearing(BLUE, *shadow)

    assert chosen(against_post(2, ahri(**FULL_KIT, hp=50))) == {"R1_AWAY"}
    assert (chosen(cornered(20)), chosen(cornered(36))) == ({"W2_SWAP"}, {"FLASH"})


def test_it_scouts_a_hidden_opponent():
    assert chosen(lane(ashe(E=1), post(at=(30, 5)))) == {"WAIT+E_CAST"}


def test_short_of_mana_it_stops_poking_and_goes_shopping_if_it_is_rich():
    full = against_post(14, ahri(Q=1, level=18))
    short = full.where(BLUE, energy=full.stats().max_energy // 4)

    assert any("_CAST" in choice for choice in chosen(full))
    assert not any("_CAST" in choice or choice == "RETREAT" for choice in chosen(short))
    assert chosen(short.where(BLUE, gold=5_000_000)) == {"RETREAT"}
