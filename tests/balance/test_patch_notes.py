import re
from html import unescape

import pytest
from django.test import Client
from django.utils.html import strip_tags

from matches.balance import draft
from matches.balance.changes import Change
from matches.balance.models import Edit
from matches.balance.publishing.verdicts import verdict_of
from matches.balance.tables import Item, ItemStat, Skill, Tower
from tests.balance.publishing_steps import delete, edit, publish, set_q_damage


@pytest.fixture
def reader(db):
    return Client(headers={"accept-language": "en"})


def words(page):
    return re.sub(r"\s+", " ", unescape(strip_tags(page.text.replace("><", "> <"))))


def test_the_first_patch_is_the_baseline(reader):
    assert 'href="/patches/1/"' in reader.get("/patches/").text
    assert "The baseline" in reader.get("/patches/1/").text
    assert {reader.get(f"/patches/{number}/").status_code for number in (0, 2, 10**30)} == {404}


def test_notes_list_the_changes_by_subject_with_the_designers_words_as_text(reader):
    set_q_damage(71)
    edit(Skill, {"key": "lee_sin.W"}, cooldown=[14])
    edit(Tower, {}, armor=20)
    delete(Item, "bramble_vest")
    with draft.editing(None, Edit.Way.FORM):
        Item.objects.create(key="axe", name_ko="도끼", name_en="Axe", price=700, rarity_id="rare")
        ItemStat.objects.create(item_id="axe", stat="attack_damage", value=21)
    publish(reason="<b>Weak</b>", feel="Sharp", feedback="Q tickles", known_issues="None yet")

    page = reader.get("/patches/2/")

    assert "&lt;b&gt;Weak" in page.text
    for expected in (
        "Lee Sin Q Sonic Wave / Resonating Strike Buff Damage 55 / 80 / 105 / 130 / 155 → 71 / 80 /",
        "Nerf Cooldown 12 s (4 turns) → 14 s (5 turns)",
        "Axe New Rare · 700 gold +21",
        "Bramble Vest Removed",
        "Lane and rules Tower Adjusted Armour 15 → 20",
        "How it should feel Sharp",
        "answers Q tickles",
        "Known issues None yet",
    ):
        assert expected in words(page)


def test_a_champions_page_follows_the_live_patch_and_not_the_draft(reader):
    set_q_damage(71)
    assert "<td>71</td>" not in reader.get("/champions/lee_sin/").text
    publish()
    assert "<td>71</td>" in reader.get("/champions/lee_sin/").text


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        (("items", ("boots",), "price", 300, 250), "buff"),
        (("item_stats", ("boots", "slow"), "value", 0.1, 0.2), "nerf"),
        (("item_stats", ("boots", "armor"), "value", None, 5), "buff"),
        (("item_numbers", ("health_potion", "seconds"), "base", [15], [20]), "adjusted"),
        (("skills", ("lee_sin.W",), "cooldown", [12], [12, 11, 10, 9, 8]), "buff"),
        (("skills", ("lee_sin.W",), "cooldown", [12], [14, 13, 12, 11, 10]), "adjusted"),
        (("spell_numbers", ("heal", "health"), "by_level", [[1, 80], [18, 318]], [[1, 70]]), "nerf"),
    ],
)
def test_a_change_is_marked_only_where_its_direction_is_known(change, verdict):
    assert verdict_of(Change(*change)) == verdict
