import json
import re

import pytest
from django.urls import reverse

import engine
from matches.core import clock
from matches.guide import views
from matches.guide.hit_table import hit_table
from matches.guide.page import guide

PATCH = engine.shipped_patch()


def patched(change):
    data = json.loads(engine.dump_patch(PATCH))
    change(data)
    return engine.load_patch(json.dumps(data))


def results(patch):
    return {row.reply: tuple(cell.result for cell in row.cells) for row in hit_table("en", patch).rows}


def test_the_hit_table_is_the_design_documents():
    always_hit = ("WAIT", "PRESS", "ALL_IN", "AA_CHAMP", "AA_TOWER", "RECALL")

    assert results(PATCH) == {
        **dict.fromkeys(("CS_SAFE", "CS_PUSH"), ("blocked", "hit", "hit", "hit")),
        **dict.fromkeys(always_hit, ("hit",) * 4),
        **dict.fromkeys(("BUSH_IN", "W1_MINION", "FLASH"), ("missed",) * 4),
        "HARASS_POS": ("depends", "hit", "hit", "hit"),
        "MV_DODGE": ("missed", "missed", "hit", "hit"),
        "RETREAT": ("missed", "missed", "depends", "depends"),
    }


def test_the_hit_table_follows_the_patch():
    no_cover = patched(lambda data: data["waves"].update(cover_cells=0))

    assert results(no_cover)["CS_SAFE"] == ("hit",) * 4


def test_each_lesson_turns_out_as_it_says():
    assert [lesson.scene.kind for lesson in guide("ko", PATCH)["lessons"]] == [
        "poke",
        "block",
        "area",
        "chase",
    ]


@pytest.mark.django_db
@pytest.mark.parametrize(("language", "skill"), [("ko", "음파"), ("en", "Sonic Wave")])
def test_the_page_is_whole_in_each_language(client, language, skill):
    page = client.get(reverse("how_to_play"), headers={"accept-language": language}).text
    content = page.partition("<main")[2]

    assert skill in content
    assert not re.search(r"[{}]|style=|<script|<(p|h2|li|th)[^>]*></", content)
    assert set(re.findall(r'<a href="#(\w+)"', content)) == set(re.findall(r'<section id="(\w+)"', content))


@pytest.mark.django_db
def test_the_page_shows_the_current_patchs_numbers(client, monkeypatch):
    def change(data):
        data["tower"]["attack_damage"] = 4321
        data["sell_share"] = 0.37

    monkeypatch.setattr(views, "current_patch", lambda: patched(change))
    page = client.get(reverse("how_to_play")).text

    assert all(number in page for number in ("4321", "37%"))


def test_the_page_fits_a_phone_and_its_contents_lead_somewhere(phone):
    phone.goto("/how-to-play/")
    phone.get_by_role("link", name="적중표").click()

    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    assert 0 <= phone.locator("#hits").bounding_box()["y"] < 100


@pytest.mark.parametrize("language", ["ko", "en"])
def test_playing_people_follows_the_clock(language, monkeypatch):
    numbers = {"DEFAULT_TURN_SECONDS": 71, "SHOP_SECONDS": 82, "GONE_SECONDS": 93}
    for name, number in numbers.items():
        monkeypatch.setattr(clock, name, number)
    notes = {topic: " ".join(points) for topic, _, points in guide.__wrapped__(language, PATCH)["notes"]}

    assert set(map(int, re.findall(r"\d+", notes["people"]))) == {*numbers.values(), 2 * 71}
    assert all(mark in notes["controls"] for mark in ("Enter", "Shift"))
