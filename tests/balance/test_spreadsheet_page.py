import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts.models import User
from matches.balance.models import Edit
from matches.balance.tables import Item, Tower

PAGE, APPLY = reverse("balance:spreadsheets"), reverse("balance:spreadsheets_apply")


def export_url(name, kind):
    return reverse("balance:spreadsheets_export", args=(name, kind))


def upload(client, name, data):
    return client.post(PAGE, {"files": [SimpleUploadedFile(name, data)]})


def test_an_edited_export_is_previewed_and_then_applied(designer):
    data = designer.get(export_url("items", "csv")).content.replace(b",1050,", b",1075,")

    preview = upload(designer, "items.csv", data)
    assert "1075 gold" in preview.text
    assert not Item.objects.filter(price=1075).exists()
    designer.post(APPLY, {"plan": preview.context["plan"]})

    assert Item.objects.get(price=1075).key == "caulfields_warhammer"
    assert Edit.objects.get().by == designer.user


def test_a_preview_is_not_applied_to_a_draft_that_has_changed(designer):
    plan = upload(designer, "tower.csv", b"armor\n20").context["plan"]
    Item.objects.filter(key="boots").update(price=250)

    assert designer.post(APPLY, {"plan": plan}).status_code == 409
    assert designer.post(APPLY, {"plan": plan[1:]}).status_code == 400
    assert Tower.objects.get().armor == 15


def test_removals_are_listed_by_name_and_problems_by_cell(designer):
    stats = designer.get(export_url("item_stats", "csv")).content

    removal = upload(designer, "item_stats.csv", stats.replace(b"dorans_blade,max_hp", b"dorans_blade,armor"))
    refusal = upload(designer, "tower.csv", b"armor\n<b>")

    assert removal.context["removed"] == ["Doran’s Blade · health"]
    assert "<code>tower!A2</code> “&lt;b&gt;”" in refusal.text


@pytest.mark.django_db
def test_other_staff_can_neither_export_nor_import(client):
    client.force_login(User.objects.create_user("Moderator", is_staff=True))

    answers = client.get(export_url("balance", "xlsx")), client.post(PAGE), client.post(APPLY)

    assert [answer.status_code for answer in answers] == [403] * 3
