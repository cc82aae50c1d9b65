import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from matches.guide import views
from matches.guide.champion import champion_sheet
from matches.story import LANGUAGES
from tests.guide.test_guide import PATCH, patched


@pytest.mark.django_db
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_is_whole(client, language):
    pages = [reverse("champion", args=[each]) for each in PATCH.champions]

    assert reverse("champions") in client.get(reverse("home")).text
    index = client.get(reverse("champions")).text
    assert all(page in index for page in pages)
    for page in (*pages, reverse("champions"), reverse("items")):
        content = client.get(page, headers={"accept-language": language}).text.partition("<main")[2]
        assert not re.search(r"[{}]|style=|<script|<(p|h2|li|th|ul)\b[^>]*></", content), page


@pytest.mark.django_db
def test_the_pages_follow_the_live_patch(client, monkeypatch):
    def change(data):
        data["items"]["boots"]["price"] = 5432
        data["champions"]["lee_sin"]["skills"]["R"]["amounts"]["damage"]["base"][2] = 6543
        data["champions"]["lee_sin"]["stats"]["max_hp"]["base"] = 7654
        del data["champions"]["zed"]

    patch = patched(change)
    monkeypatch.setattr(views, "current_patch", lambda: patch)

    assert "5432" in client.get(reverse("items")).text
    assert all(each in client.get("/champions/lee_sin/").text for each in ("6543", "7654"))
    assert client.get("/champions/zed/").status_code == 404


def test_skills_are_in_turns_and_cells_and_name_the_champions_resource():
    patch = patched(lambda data: data["champions"]["ahri"]["skills"]["Q"].update(range=1000, cost=[33]))
    ahri, garen = (champion_sheet("en", patch, each) for each in ("ahri", "garen"))
    rows = {row[0]: row[1] for row in ahri["forms"][0]["skills"][1].table.rows}

    assert (rows["Range (cells)"], rows["Mana"]) == ("20", "33")
    assert not any("resource" in row[0] for row in garen["forms"][0]["stats"].rows)


def test_each_form_has_its_own_skills_and_stats():
    hammer, cannon = champion_sheet("en", PATCH, "jayce")["forms"]

    assert (hammer["name"], cannon["name"]) == ("Hammer", "Cannon")
    assert (hammer["skills"][0].tip.name, cannon["skills"][0].tip.name) == ("To the Skies!", "Shock Blast")
    assert hammer["stats"] != cannon["stats"]
    assert [each.tip.name for each in hammer["shared"] + cannon["shared"]] == ["Hextech Capacitor"]


def test_a_champions_page_leads_to_a_select_that_follows_the_pick_and_keeps_its_button_in_view(phone):
    phone.goto("/champions/zed/")
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    phone.locator(".champion-head .button").click()

    expect(phone.locator('[data-champion="zed"]')).to_be_visible()
    expect(phone.locator("[data-ready]")).to_be_in_viewport(ratio=1)
    phone.locator('[value="standard"]').check()
    phone.locator('[name="champion"][value="ahri"]').check()
    expect(phone.locator("[data-champion]:visible")).to_have_attribute("data-champion", "ahri")
    expect(phone.locator("[data-recommended]:visible")).to_have_attribute(
        "data-recommended", PATCH.balance.champions["ahri"].recommended_starter
    )
    starter = phone.locator('[name="starter"]:checked')
    expect(starter).to_have_value(PATCH.balance.champions["ahri"].recommended_starter)
    phone.locator('[name="starter"][value="dorans_shield"]').check()
    phone.locator('[name="champion"][value="zed"]').check()
    expect(starter).to_have_value("dorans_shield")


def test_a_champions_page_lists_the_formats_that_adjust_their_damage(client, monkeypatch):
    def change(data):
        data["champions"]["zed"]["modifiers"] = {"quick": {"damage_dealt": 1.23, "damage_taken": 0.9}}
        data["champions"]["ahri"]["modifiers"] = {}
        data["formats"]["brawl"]["health_share"] = 0.43

    patch = patched(change)
    monkeypatch.setattr(views, "current_patch", lambda: patch)

    assert champion_sheet("en", patch, "zed")["modifiers"].rows == [["Quick", "+23%", "−10%"]]
    assert all(each in client.get("/champions/zed/").text for each in ("+23%", "43%"))
    assert 'id="modifiers"' not in client.get("/champions/ahri/").text
