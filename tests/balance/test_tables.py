import re
from typing import get_args

import msgspec
import pytest
from django.utils import translation
from msgspec import inspect

import engine
from engine.checks.publishing import NOT_ON_ITEMS
from engine.content import CONTENT
from engine.model.balance import Balance
from engine.model.buffs import Stat
from matches.balance import draft, labels
from matches.balance.changes import Change, changes_between
from matches.balance.models import Edit
from matches.balance.tables import TABLES, Item, Level, Locator, SkillAmount, document_of, sheets_of
from matches.balance.tables.by_format import Build, Modifier
from matches.balance.tables.stats import STATS
from matches.balance.tables.words import effect_label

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
    Build.objects.first().delete()
    Level.objects.create(level=19, experience=30_000)

    draft.overwrite(sheets_of(SHIPPED))

    assert changes_between(draft.read(), sheets_of(SHIPPED)) == []
    assert Item.objects.get(key="boots").pk == boots.pk
    assert Build.objects.first().key == sheets_of(SHIPPED)[Build][0].key


def test_a_warning_calls_another_item_by_its_name():
    with draft.editing(None, Edit.Way.FORM):
        Item.objects.filter(key="pickaxe").update(price=350)

    assert "곡괭이" in {warning.finding.values["name"] for warning in draft.check().warnings}


def fields_in(kind, place=()):
    """The schema's fields that hold values, with `*` for the key of a table."""
    if isinstance(kind, inspect.StructType):
        for field in kind.fields:
            yield from fields_in(field.type, (*place, field.name))
    elif isinstance(kind, inspect.DictType) and isinstance(kind.value_type, inspect.StructType):
        yield from fields_in(kind.value_type, (*place, "*"))
    else:
        yield ".".join(place)


def test_every_field_of_the_schema_has_a_column():
    rows = [row for rows in sheets_of(SHIPPED).values() for row in rows] + [Modifier.of(("zed", "quick"), {})]
    places = "\n".join(".".join(map(str, place)) + "." for row in rows for place in row.places().values())
    patterns = {
        field: "^" + re.escape(field + ".").replace(r"\*", r"\w+")
        for field in fields_in(inspect.type_info(Balance))
    }

    lacking = {field for field, pattern in patterns.items() if not re.search(pattern, places, re.MULTILINE)}

    for_skills = ("inner_range", "recast_cost", "recast_range", "recast_swings")
    unused = {f"{table}.*.{field}" for table in ("items", "spells") for field in for_skills}
    written_by_other_rows = {"rarities", "items.*.penalties"}
    if not any(each.forms for each in SHIPPED.champions.values()):  # The first one needs tables.
        unused |= {field for field in patterns if field.startswith("champions.*.forms.")}
    assert lacking == unused | written_by_other_rows
    assert set(STATS) == set(get_args(Stat)) - NOT_ON_ITEMS - {"revealed"}


def test_every_shipped_number_stat_effect_and_column_has_a_korean_label():
    sheets = sheets_of(SHIPPED)
    with translation.override("ko"):
        parts = [row for table in TABLES if labels.owner_of(table) for row in sheets[table]]
        shown = {labels.part_label(type(row), row.natural_key(), sheets) for row in parts}
        shown |= {labels.field_label(table, name) for table in TABLES for name in table.value_fields()}
        shown |= {*map(str, STATS.values()), *map(effect_label, CONTENT.item_effects)}

    assert {label for label in shown if re.search("[a-z_]", label)} == set()
