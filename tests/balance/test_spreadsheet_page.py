import io

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts.models import User
from matches.balance.models import Edit
from matches.balance.tables import Item, ItemStat, Tower
from tests.balance.conftest import designer_named
from tests.balance.publishing_steps import conflicts_in, delete, edit, set_q_damage

PAGE, APPLY = reverse("balance:spreadsheets"), reverse("balance:spreadsheets_apply")


def export_url(name, kind):
    return reverse("balance:spreadsheets_export", args=(name, kind))


def upload(client, name, data):
    return client.post(PAGE, {"files": [SimpleUploadedFile(name, data)]})


def apply(client, preview, **fields):
    return client.post(
        APPLY, {"plan": preview.context["plan"], "seen": preview.context["preview"].seen} | fields
    )


def test_an_edited_export_is_previewed_and_then_applied(designer):
    data = designer.get(export_url("items", "csv")).content.replace(b",1050,", b",1075,")

    preview = upload(designer, "items.csv", data)
    assert "1075 gold" in preview.text
    assert not Item.objects.filter(price=1075).exists()
    apply(designer, preview)

    assert Item.objects.get(price=1075).key == "caulfields_warhammer"
    assert Edit.objects.get().by == designer.user


def test_a_preview_outlives_other_edits_but_not_one_of_its_own_cell(designer):
    preview = upload(designer, "tower.csv", b"armor\n20")
    edit(Tower, {}, armor=17, range=800)

    assert apply(designer, preview, plan="forged").status_code == 400
    again = apply(designer, preview)
    assert (again.status_code, apply(designer, again).status_code, Tower.objects.get().armor) == (
        409,
        409,
        17,
    )
    edit(Tower, {}, range=900)
    apply(designer, again, **dict.fromkeys(conflicts_in(again.text), "incoming"))

    assert (Tower.objects.get().armor, Tower.objects.get().range) == (20, 900)


def test_missing_rows_are_listed_by_name_and_removed_only_when_ticked(designer):
    stats = designer.get(export_url("item_stats", "csv")).content
    preview = upload(designer, "item_stats.csv", stats.replace(b"dorans_blade,max_hp", b"dorans_blade,armor"))
    health = ItemStat.objects.filter(item="dorans_blade", stat="max_hp")

    assert preview.context["missing"] == ["Doran’s Blade · health"]
    apply(designer, preview)
    assert health.exists()
    apply(
        designer,
        upload(designer, "item_stats.csv", stats.replace(b"dorans_blade,max_hp", b"dorans_blade,armor")),
        remove="on",
    )
    assert not health.exists()


def test_problems_are_listed_by_cell(designer):
    assert "<code>tower!A2</code> “&lt;b&gt;”" in upload(designer, "tower.csv", b"armor\n<b>").text


def test_a_workbook_changes_only_what_its_author_changed_and_a_conflict_is_decided(designer):
    book = openpyxl.load_workbook(io.BytesIO(designer.get(export_url("balance", "xlsx")).content))
    set_q_damage(60)
    set_q_damage(71)
    edit(Item, {"key": "boots"}, price=250)
    edit(Tower, {}, armor=40)
    delete(Item, "bramble_vest")
    book["skill_numbers"]["G7"], book["tower"]["B2"] = 200, 30
    book.save(file := io.BytesIO())

    preview = upload(designer, "balance.xlsx", file.getvalue())
    (conflict,) = conflicts_in(preview.text)
    assert all(text in preview.text for text in ("was 15", "The draft: <b>40</b>", "The file: <b>30</b>"))
    apply(designer, preview, **{conflict: "draft"})

    assert [(each["row"], each["after"]) for each in Edit.objects.first().changes] == [
        (["lee_sin.Q", "damage"], [71, 80, 105, 130, 200])
    ]


@pytest.mark.django_db
def test_other_staff_can_neither_export_nor_import(client):
    client.force_login(User.objects.create_user("Moderator", is_staff=True))

    answers = client.get(export_url("balance", "xlsx")), client.post(PAGE), client.post(APPLY)

    assert [answer.status_code for answer in answers] == [403] * 3


def test_a_colleagues_copy_of_an_export_takes_back_no_edit(designer):
    original, colleague = designer.get(export_url("tower", "csv")).content, designer_named("Phreak")
    edited = original.replace(b",15,", b",20,")
    apply(designer, upload(designer, "tower.csv", edited))

    assert not upload(colleague, "tower.csv", original).context["preview"].changes
    edit(Tower, {}, armor=15)
    assert conflicts_in(upload(colleague, "tower.csv", edited).text)
