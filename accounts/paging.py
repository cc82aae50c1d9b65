"""Numbered pages of a large table."""

from typing import Any, TypeVar

from django.contrib.admin.views.main import ChangeList
from django.db.models import Model, QuerySet
from django.http import HttpRequest

M = TypeVar("M", bound=Model)


def keys_first(page: QuerySet[M], among: QuerySet[M]) -> QuerySet[M]:
    """Return the page's rows by key. An index finds the keys without reading every skipped row."""
    return among.filter(pk__in=list(page.values_list("pk", flat=True))).order_by(*page.query.order_by)


class KeysFirstChangeList(ChangeList):
    result_list: QuerySet[Any]

    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        self.result_list = keys_first(self.result_list, among=self.root_queryset)
