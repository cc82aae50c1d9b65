import msgspec
import pytest

import engine
from engine.model.balance import Balance
from matches.balance import draft
from matches.balance.changes import Change, changes_between
from matches.balance.models import Edit
from matches.balance.tables import Item, Level, Locator, SkillAmount, document_of, sheets_of

pytestmark = pytest.mark.django_db
SHIPPED = engine.shipped_patch().balance


def test_the_tables_hold_all_of_the_balance_data_in_its_order():
    stored = msgspec.convert(document_of(draft.read()), Balance)

    assert stored == SHIPPED
    assert list(stored.items) == list(SHIPPED.items)
    assert changes_between(draft.read(), sheets_of(SHIPPED)) == []


def test_a_place_in_the_document_leads_to_its_row_and_column():
    locate = Locator(draft.read()).locate

    table, row, field = locate(("champions", "lee_sin", "skills", "Q", "amounts", "damage", "base", 2))

    assert (table, row.natural_key(), field) == (SkillAmount, ("lee_sin.Q", "damage"), "base")
    assert locate(("levels", "experience", 4))[1] == Level.objects.get(level=5)
    assert locate(("items",)) == (Item, None, None)


def test_the_history_has_what_an_edit_changed():
    with draft.editing(None, Edit.Way.FORM):
        Item.objects.filter(key="boots").update(price=250)

    (change,) = msgspec.convert(Edit.objects.get().changes, list[Change])
    assert change == Change("items", ("boots",), "price", 300, 250)


def test_overwriting_the_draft_brings_back_rows_and_keeps_the_others_addresses():
    draft.read()
    boots = Item.objects.get(key="boots")
    Item.objects.filter(key="boots").update(price=1)
    Item.objects.filter(key="bramble_vest").delete()
    Level.objects.create(level=19, experience=30_000)

    draft.overwrite(sheets_of(SHIPPED))

    assert changes_between(draft.read(), sheets_of(SHIPPED)) == []
    assert Item.objects.get(key="boots").pk == boots.pk


def test_a_warning_calls_another_item_by_its_name():
    with draft.editing(None, Edit.Way.FORM):
        Item.objects.filter(key="pickaxe").update(price=350)

    assert "곡괭이" in {warning.finding.values["name"] for warning in draft.check().warnings}
