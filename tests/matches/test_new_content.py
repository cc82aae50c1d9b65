"""Items, rarities and formats that exist only in a patch, played through the site."""

import re
from pathlib import Path

import pytest
from django.urls import reverse
from django.utils import translation
from django.utils.html import escape

import engine
from engine import Finding
from engine.bots import Decision, bot_named, turn_random
from matches import service, story
from matches.balance.findings import SENTENCES, sentence
from matches.core.patches import pin, pinned
from matches.core.releases import Release
from matches.core.turns import Choose, Surrender
from tests.engine.battle import balance_data, patch_with
from tests.engine.test_checks import SUSPECT, UNLOADABLE, UNPUBLISHABLE

SPIKES = "<b>{a}</b> 가시 & %s"
ITEMS = balance_data()["items"]
NEW_CONTENT = {
    "rarities": ["common", "rare", "epic", "legendary", "mythic"],
    "rarity_names.mythic": {"ko": "<신화>", "en": "Mythic"},
    "formats.blitz": {
        "names": {"ko": "<번개전>", "en": "Blitz"},
        "cs_to_win": 20,
        "tower_hp": 500,
        "start_level": 6,
        "turn_limit": 90,
    },
    "items.spikes": ITEMS["bramble_vest"]
    | {
        "names": {"ko": SPIKES, "en": "Spiked Mail"},
        "rarity": "mythic",
        "stats": {"armor": 42.5, "slow": 0.1},
        "penalties": ["slow"],
    },
    "items.elixir": ITEMS["health_potion"] | {"names": {"ko": "영약", "en": "Elixir"}, "price": 90},
    "items.elixir.amounts": {"health": {"base": [300]}, "seconds": {"base": [3]}},
    "starting_items": ["health_potion", "elixir", "spikes"],
    "starting_gold": 1000,
    "inventory_slots": 3,
    "spell_slots": 3,
    "default_spells": ["flash", "ignite", "heal"],
}


def publish(changes):
    checked = engine.check_balance(balance_data(changes))
    assert checked.patch, checked.findings
    Release.objects.create(number=Release.objects.count() + 1, patch=pin(checked.patch))


@pytest.fixture
def blitz(client, player):
    publish(NEW_CONTENT)
    client.force_login(player)
    loadout = {"bot": "easy", "rival": "diver", "format": "blitz", "spells": ["flash", "heal", "barrier"]}
    assert client.post(reverse("bot_loadout"), loadout).status_code == 302
    return player.seats.get().match


def state_of(match):
    return service.current_play(match.pk).state.under(pinned(match.patch_id))


def step(match, blue, red="RETREAT"):
    """Each side plays what is given if it can, and otherwise what comes nearest."""
    state = state_of(match)
    blue, red = (
        next(each for each in (wanted, "PRESS", "RETREAT", "WAIT") if each in engine.choices(state, side))
        for side, wanted in (("blue", blue), ("red", red))
    )
    service.carry_out(match.pk, Choose("blue", state.turn + 1, blue, Decision(red)))


def page(client, name, *arguments):
    response = client.get(reverse(name, args=arguments))
    assert response.status_code == 200
    return response.text


def test_the_shop_and_the_guide_show_a_new_item_whole(client, blitz):
    while not engine.is_shopping(state_of(blitz), "blue"):
        step(blitz, "RECALL" if "RECALL" in engine.choices(state_of(blitz), "blue") else "RETREAT")
    shop = page(client, "match", blitz.code)

    for html in (shop.partition('id="stock-spikes"')[2], page(client, "items")):
        assert escape(SPIKES) in html
        assert SPIKES not in html
        assert 'data-tier="5">&lt;신화&gt;' in html
        assert "42.5" in html
        assert re.search(r'class="penalty">[^<]*10%', html)
    icons = Path("static/art/icons.svg").read_text()
    assert all(f'id="{symbol}"' in icons for symbol in re.findall(r"icons[^#\"]*#([\w-]+)", shop))
    assert engine.buyable(state_of(blitz), "blue") == ["health_potion", "elixir"]


@pytest.mark.parametrize(("drunk", "kept"), [("elixir", "health_potion"), ("health_potion", "elixir")])
def test_two_potions_are_two_choices(client, blitz, drunk, kept):
    assert re.search(
        r'data-choice="RETREAT\+POTION-elixir"[^>]*>\s*<span[^>]*>[^<]*영약',
        page(client, "match", blitz.code),
    )

    step(blitz, f"RETREAT+POTION-{drunk}")

    assert state_of(blitz).blue.champion.items == (kept, "spikes")


def test_a_bot_drinks_when_there_are_two_potions():
    state = engine.new_match(blue=engine.Loadout(hp=100), patch=patch_with(NEW_CONTENT))

    decision = bot_named("normal").decide(engine.view(state, "blue"), "blue", turn_random(1, 1))

    assert "+POTION-" in decision.choice


def test_a_match_and_its_replay_keep_what_a_later_patch_removes(client, blitz):
    publish({})
    step(blitz, "RETREAT+POTION-elixir", "PRESS")
    for _ in range(3):
        step(blitz, "ALL_IN", "ALL_IN")
    assert f"{escape(SPIKES)}에" in page(client, "match_log", blitz.code, 4)
    service.carry_out(blitz.pk, Surrender("blue"))

    log = client.get(reverse("replay_reel", args=[blitz.code])).json()["log"]

    assert "영약" in log
    assert f"{escape(SPIKES)}에" in log
    found = client.get(reverse("history"), {"format": "blitz"}).text
    assert blitz.code in found
    assert 'value="blitz" selected>&lt;번개전&gt;' in found


@pytest.mark.parametrize("name", ["bot_loadout", "lobby", "ladder", "public_matches", "how_to_play"])
def test_a_new_format_is_named_everywhere(client, blitz, name):
    service.carry_out(blitz.pk, Surrender("blue"))  # An empty list has no filters.

    assert "&lt;번개전&gt;" in page(client, name)


def test_rivals_and_remembered_loadouts_fit_the_live_patch(client, blitz):
    assert state_of(blitz).red.champion.spells == ("ignite", "barrier", "flash")
    publish({"spell_slots": 1, "default_spells": ["heal"]})

    form = client.get(reverse("bot_loadout")).context["form"]

    assert (form["spells"].value(), form["format"].value()) == (["flash"], "brawl")


def test_a_patch_from_before_names_were_data_has_the_shipped_ones():
    old = patch_with({"items.boots.names": ..., "formats.quick.names": ..., "rarity_names": ...})

    assert story.item_display("ko", old, "boots") == story.item_display("ko", engine.shipped_patch(), "boots")
    assert story.format_words("ko", old, "quick").name == "빠른 대전"


@pytest.mark.parametrize("language", story.LANGUAGES)
def test_findings_are_sentences_in_both_languages(language):
    documents = [balance_data([case[:2]]) for case in UNLOADABLE + UNPUBLISHABLE + SUSPECT]
    with translation.override(language):
        said = [sentence(each) for document in documents for each in engine.check_balance(document).findings]
        assert "1,200" in sentence(Finding("error", (), "too_large", {"most": 1200}))

    assert {bool(re.search("[가-힣]", each)) for each in said} == {language == "ko"}


def test_every_code_in_the_checks_has_a_sentence():
    source = "".join(path.read_text() for path in Path(engine.checks.__file__).parent.glob("*.py"))
    codes = set(re.findall(r'\b(?:error|warning)\((?:\(.*?\)|\w+), "(\w+)"', source))

    assert {"empty_wave", "item_outclassed", "not_whole"} <= codes <= set(SENTENCES)
