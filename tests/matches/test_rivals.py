import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from engine.bots import Decision, Memory
from engine.bots.patterns import Guess
from matches import service
from matches.core.models import Seat
from matches.core.turns import Choose, Surrender
from matches.story.book import book

LOADOUT = {"bot": "hard", "format": "quick", "spells": ["flash", "heal"]}
ENGLISH = {"accept-language": "en"}


@pytest.mark.parametrize(
    ("extra", "bot", "name", "portrait"),
    [
        ({}, "hard", "Master Seori", "#bot-hard"),
        ({"rival": "diver"}, "hard:diver", "Diver Beom", "#bot-diver"),
        ({"bot": "easy", "rival": "poker"}, "easy:poker", "Sniper Sera", "#bot-poker"),
    ],
)
def test_an_opponent_is_shown_with_name_portrait_and_difficulty(client, player, extra, bot, name, portrait):
    client.force_login(player)
    path = client.post(reverse("bot_loadout"), LOADOUT | extra).url
    seat, difficulty = Seat.objects.get(side="red"), bot.partition(":")[0].title()
    service.carry_out(seat.match_id, Surrender("blue"))

    paths = (path, reverse("history"), reverse("profile", args=[player.username]))
    pages = [client.get(each, headers=ENGLISH).text for each in paths]

    assert seat.bot == bot
    assert f'"og:title" content="리신장인 vs {name} ({difficulty})"' in pages[0]
    assert portrait in pages[0]
    assert f"{name} ({difficulty})</span>" in pages[0]
    for page in pages[1:]:
        assert all(part in page for part in (name, f"{difficulty}</small>"))


def test_a_bet_reaches_the_screen_once_its_turn_is_played(client, player):
    client.force_login(player)
    match = service.start_bot_match(
        player=player, bot="hard:diver", game_format="quick", spells=("flash", "heal")
    )
    decision = Decision("RETREAT", memory=Memory(guess=Guess("calm", {}, "RETREAT")))
    said = set()

    for turn in range(1, 17):
        service.carry_out(match.pk, Choose("blue", turn, "RETREAT", decision))
        said.add(re.search(r'id="speech"[^>]*>([^<]*)', client.get(match.get_absolute_url()).text)[1])

    assert said & {line.text for line in book("ko").entries["bots.diver.lines.read.retreat"]}


def test_a_player_picks_a_rival_and_meets_her_again_in_the_rematch(phone):
    phone.goto("/play/bot/")
    phone.locator('[value="normal"]').check()
    phone.locator("[data-opponent] summary").tap()
    expect(phone.locator(".opponents .option:has(:checked)")).to_have_text("골드 민수", use_inner_text=True)
    phone.get_by_text("풀숲 나비").tap()
    expect(phone.locator(".blurb:visible")).to_contain_text("부쉬에 숨어")
    expect(phone.locator("[data-ready]")).to_be_in_viewport(ratio=1)
    phone.locator("[data-ready]").tap()

    def expect_nabi():
        expect(phone.locator('[data-turn="1"]:not([inert])')).to_be_visible()
        expect(phone.locator("#speech")).to_have_text("…숨바꼭질할래? 술래는 너야.")
        expect(phone.locator("#who-foe .name")).to_have_text("풀숲 나비 (보통)")
        expect(phone.locator("#portrait-foe use")).to_have_attribute("href", re.compile(r"#bot-lurker$"))

    expect_nabi()
    phone.locator('[data-opens="menu"]').tap()
    phone.locator('[data-opens="surrender"]').tap()
    phone.locator("[data-surrender]").tap()
    phone.locator("[data-rematch]").tap()
    expect_nabi()
    phone.goto("/play/bot/")
    expect(phone.locator('[value="lurker"]')).to_be_checked()
