"""Where in the admin a cell of the draft is edited."""

from django.urls import reverse

from matches.balance.labels import owner_of
from matches.balance.tables.lane import Level
from matches.balance.tables.row import Key, Row


def table_url(table: type[Row]) -> str:
    return reverse(f"admin:balance_{(owner_of(table) or table)._meta.model_name}_changelist")


def anchor(table: type[Row], key: Key, field: str | None = None) -> str:
    return "-".join(map(str, ("cell", table.table_name(), *key, *filter(None, [field])))).replace(".", "-")


def page_url(table: type[Row], key: Key) -> str:
    """Link by key, which also works for unsaved rows from a patch or a spreadsheet."""
    page = owner_of(table) or table
    if page is Level or not key:
        return table_url(page)
    return reverse(f"admin:balance_{page._meta.model_name}_change", args=[key[0]])


def form_url(table: type[Row], key: Key, field: str | None = None) -> str:
    return f"{page_url(table, key)}#{anchor(table, key, field)}"
