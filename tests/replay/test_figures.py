"""A figure is true, and the same wherever it is shown."""

import re

import pytest
from msgspec.structs import replace

import engine
from engine import Loadout
from engine.model.events import Attack, Hurt
from engine.model.units import points
from matches import service, story
from matches.core import records
from matches.core.models import Match
from matches.core.setup import MatchSetup
from matches.core.turns import Surrender
from matches.screen import Screen
from tests.matches.steps import play, tamper
from tests.replay.steps import get

PATCH = engine.shipped_patch()


def end_screens(client, match):
    """As sent to a socket, and as a page made from what is stored."""
    setup = MatchSetup.of(Match.objects.get(pk=match.pk))
    return Screen(setup, "blue", "ko").update(service.current_play(match.pk)), get(
        client, "match", match
    ).text


def row(html, label):
    return re.search(rf"{label}</th><td>(\d+)</td><td>(\d+)</td>", html).groups()


def counter(html):
    return re.search(r'id="turn".*?<b>(.+?)</b>', html, re.DOTALL)[1]


def test_ignite_counts_as_damage_dealt(client, player):
    match = service.start_bot_match(
        player=player, bot="easy", game_format="quick", spells=("flash", "ignite")
    )
    play(match, "PRESS", "PRESS")
    state = service.current_play(match.pk).state.under(PATCH)
    play(match, next(each for each in engine.choices(state, "blue") if "IGNITE" in each), "PRESS")
    for _ in range(5):
        play(match, "RETREAT", "RETREAT")
    service.carry_out(match.pk, Surrender("blue"))
    events = [event for record in records.read(match.pk) for event in record.report.events]
    struck = sum(each.damage for each in events if isinstance(each, Attack) and each.by == "blue")

    for html in end_screens(client, match):
        assert int(row(html, "입힌 피해")[0]) == round(struck + 110)


def test_minions_and_towers_deal_no_champions_damage():
    hurts = (Hurt("red", source, 10) for source in ("minions", "tower", "bleed", "bramble_vest"))
    report = engine.Report(1, "WAIT", "WAIT", tuple(hurts))
    assert (report.damage_by("blue"), report.damage_by("red")) == (20, 0)


def test_a_tower_has_one_health(client, bot_match):
    def damage_tower(edit):
        edit.state = replace(edit.state, blue=replace(edit.state.blue, tower_hp=600_200))

    tamper(bot_match.pk, damage_tower)
    play(bot_match, "WAIT")
    service.carry_out(bot_match.pk, Surrender("blue"))

    for html in end_screens(client, bot_match):
        assert row(html, "타워 체력")[0] == re.search(r'id="tower-me"[^>]*>(\d+)', html)[1] == "601"


def test_a_board_has_one_number_live_and_in_the_replay(client, bot_match):
    live = []
    for _ in range(3):
        live.append(counter(get(client, "match", bot_match).text))
        play(bot_match, "RETREAT")
    service.carry_out(bot_match.pk, Surrender("blue"))
    live.append(counter(get(client, "match", bot_match).text))

    assert live == [counter(get(client, "replay", bot_match, turn=turn).text) for turn in range(4)]
    assert live == ["시작", "1", "2", "3"]


@pytest.mark.parametrize(
    ("item", "gain", "unit"),
    [("dorans_shield", "hp_per_turn", "health"), ("dorans_ring", "energy_per_turn", "mana")],
)
def test_an_item_promises_the_regeneration_of_a_turn(item, gain, unit):
    state = engine.new_match(None, Loadout("ahri", items=(item,)), Loadout("ahri", items=()))
    with_it, without = (getattr(team.champion.stats(PATCH), gain) for team in (state.blue, state.red))

    promised = re.search(rf"\+([\d.]+) {unit} a turn", story.item_display("en", PATCH, item).tip.text)[1]

    assert float(promised) == pytest.approx(points(with_it - without), abs=0.051)


def test_garen_regains_what_the_passive_promises():
    state = engine.new_match(None, Loadout("garen", hp=100, items=(), at=(5, 12)), minions="none")
    for _ in range(5):
        before, state = state.blue.champion.hp, engine.resolve(state, "WAIT", "WAIT").after
    plain = replace(state.blue.champion, buffs=()).stats(PATCH)

    text = story.skill_tip("en", PATCH, "garen", "P", rank=1, level=1, stats=plain).text

    share = float(re.search(r"([\d.]+)% of your maximum health each turn", text)[1]) / 100
    assert state.blue.champion.hp - before == pytest.approx(plain.hp_per_turn + share * plain.max_hp)
