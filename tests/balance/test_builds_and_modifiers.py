import pytest
from django.test import Client

import engine
from matches.balance import draft
from matches.balance.publishing import service
from matches.balance.publishing.upgrades import adopt_shipped_data
from matches.balance.spreadsheets import importing
from matches.balance.tables import Format, Modifier
from matches.core.patches import current_patch
from tests.balance.publishing_steps import edit, publish
from tests.balance.test_editing import HOME, Page
from tests.balance.test_patch_notes import words
from tests.balance.test_spreadsheets import exported, faults, preview, read

pytestmark = pytest.mark.django_db
BUILD = {"champion": "zed", "key": "rich", "name_ko": "부자", "name_en": "Rich", "items": ["pickaxe"] * 7}


def test_a_build_a_modifier_and_a_purse_go_from_the_forms_to_the_notes(designer):
    adopt_shipped_data()
    adding = Page(designer, f"{HOME}build/add/")
    assert "cannot be an id" in adding.save(BUILD | {"key": "9"}).text
    assert "“Pickaxe” is left out of this build" in adding.save(BUILD).text
    assert "already has a row" in adding.save(BUILD | {"name_en": "Richer"}).text
    with draft.editing(None, "form"):
        Modifier.objects.filter(champion="zed", format="standard").delete()
    edit(Format, {"key": "brawl"}, purse=3000)
    publish()

    Page(designer, f"{HOME}champion/zed/change/").save({"format-standard-damage_taken": "90%"})
    Page(designer, f"{HOME}format/brawl/change/").save({"purse": "4,000", "health_share": "1"})
    notes = publish().get_absolute_url()

    live = current_patch().balance
    assert live.champions["zed"].builds["rich"].items == ("pickaxe",) * 7
    assert live.champions["zed"].modifiers["standard"] == engine.model.Modifier(damage_taken=0.9)
    english = words(designer.get(notes))
    assert "Only in Standard Buff Damage taken 100% → 90%" in english
    assert "Purse for a build 3000 gold → 4000 gold" in english
    assert "정식전 전용 보정" in Client().get(notes).text
    assert "Build: Rich New" in words(designer.get("/patches/2/"))


def test_the_sheets_add_builds_and_modifiers_and_name_the_cell_of_a_mistake():
    draft.read()
    Modifier.objects.update_or_create(champion_id="zed", format_id="brawl", defaults={"damage_dealt": 0.9})
    builds = "key,name_ko,name_en,items\nZed.Rich,부자,Rich,{}\n"
    modifiers = "champion,format,damage_dealt\nzed,{},{}\n"

    added, changed = preview(
        {"builds.csv": builds.format("Boots / phage"), "modifiers.csv": modifiers.format("brawl", 1.02)}
    ).changes

    assert (added.row, added.after["items"], changed.after) == (("zed.rich",), ["boots", "phage"], 1.02)
    assert list(faults({"builds.csv": builds.format("bots")})) == ["builds!D2"]
    assert list(faults({"builds.csv": builds.format("boots").replace("Zed.", "")})) == ["builds!A2"]
    assert list(faults({"modifiers.csv": modifiers.format("brawl", 102)})) == ["modifiers!C2"]
    assert list(faults({"modifiers.csv": modifiers.format("aram", 1)})) == ["modifiers!B2"]


def test_a_removed_format_takes_its_modifiers_and_a_rollback_goes_either_way():
    adopt_shipped_data()
    with_brawl = service.live_release()
    lines = exported(Format).splitlines()
    files = {"formats.csv": "\n".join(line for line in lines if not line.startswith("brawl"))}
    importing.apply(read(files), by=None, removes=True, decisions={}, seen=preview(files).seen)
    without = publish()

    for release in (with_brawl, without):
        service.roll_back(to=release, by=None, notes=service.Notes(), draft_follows=True)
        adopt_shipped_data()
        assert ("brawl" in current_patch().balance.formats) == (release == with_brawl)
        assert Modifier.objects.filter(format="brawl").exists() == (release == with_brawl)
        assert not service.unpublished(draft.read())
