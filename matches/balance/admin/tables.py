"""The draft's tables in the admin. Rows are addressed by key, and every write is the editor's."""

from collections.abc import Callable
from functools import cache
from typing import Any, ClassVar

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy

from accounts.rows import every
from matches.balance import draft, labels, links
from matches.balance.admin.editor import Editor
from matches.balance.admin.scope import Scope
from matches.balance.tables.by_format import Build
from matches.balance.tables.champions import Champion, Form, Skill, Spell
from matches.balance.tables.lane import Format, General, Level, Minion, Recall, Stances, Tower, Waves
from matches.balance.tables.row import Row
from matches.balance.tables.shop import Item, Rarity
from matches.balance.tables.words import effect_label


def _columns(table: type[Row], *names: str) -> list[Callable[[Row], str]]:
    def column(name: str) -> Callable[[Row], str]:
        named = labels.REFERENCES.get(name)
        sheets = cache(lambda: {named: every(named)} if named else None)

        @admin.display(description=table.column(name).verbose_name, ordering=name)
        def text(row: Row) -> str:
            return labels.value_text(table, row.natural_key(), name, row.cell(name), sheets())

        text.__name__ = name
        return text

    return [column(name) for name in names]


class TableAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Rows can be added and deleted only if `is_open`. The others need code."""

    is_open: ClassVar[bool] = False
    columns: ClassVar[tuple[str, ...]] = ()
    actions = None
    list_display_links = None
    change_list_template = "admin/balance/table.html"

    def get_list_display(self, request: HttpRequest) -> Any:  # noqa: ANN401
        return ["link", *_columns(self.model, *self.columns)]

    @admin.display(description=gettext_lazy("name"))
    def link(self, row: Row) -> str:
        return format_html(
            '<a href="{}">{}</a>', links.page_url(type(row), row.natural_key()), capfirst(str(row))
        )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.is_open and super().has_add_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return self.is_open and super().has_delete_permission(request, obj)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:  # noqa: ANN401
        _require(self.has_view_or_change_permission(request))
        context = {"title": capfirst(self.opts.verbose_name_plural), "draft_check": draft.check()}
        return super().changelist_view(request, context)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:  # noqa: ANN401
        _require(self.has_add_permission(request))
        editor = Editor(self, request, Scope(self.model))
        return editor.save() if request.method == "POST" else editor.show()

    def change_view(self, request: HttpRequest, object_id: str, *_rest: Any, **_named: Any) -> HttpResponse:
        return self._edit(request, Scope(self.model, (object_id,)))

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:  # noqa: ANN401
        _require(self.has_delete_permission(request))
        return Editor(self, request, Scope(self.model, (object_id,))).delete()

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:  # noqa: ANN401
        return redirect("balance:history")

    def _edit(self, request: HttpRequest, scope: Scope) -> HttpResponse:
        if request.method == "POST":
            _require(self.has_change_permission(request))
            return Editor(self, request, scope).save()
        _require(self.has_view_or_change_permission(request))
        return Editor(self, request, scope).show()


@admin.register(General, Level, Recall, Stances, Tower, Waves)
class OneFormAdmin(TableAdmin):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:  # noqa: ANN401
        return self._edit(request, Scope(self.model))

    def change_view(self, request: HttpRequest, object_id: str, *_rest: Any, **_named: Any) -> HttpResponse:
        return redirect(links.table_url(self.model))


@admin.register(Champion)
class ChampionAdmin(TableAdmin):
    columns = ("attack_speed", "attack_range", "skill_order")


@admin.register(Form)
class FormAdmin(TableAdmin):
    columns = ("attack_range", "ranged")


@admin.register(Skill)
class SkillAdmin(TableAdmin):
    columns = ("cost", "cooldown", "range")


@admin.register(Spell)
class SpellAdmin(TableAdmin):
    columns = ("cooldown", "range")


@admin.register(Minion)
class MinionAdmin(TableAdmin):
    columns = ("per_wave", "hp", "attack_damage", "gold", "experience")


@admin.register(Format)
class FormatAdmin(TableAdmin):
    is_open = True
    columns = ("cs_to_win", "tower_hp", "start_level", "turn_limit", "purse")


@admin.register(Build)
class BuildAdmin(TableAdmin):
    is_open = True
    columns = ("items",)
    ordering = ("champion__pk", "pk")


@admin.register(Rarity)
class RarityAdmin(TableAdmin):
    is_open = True
    columns = ("tier",)


@admin.register(Item)
class ItemAdmin(TableAdmin):
    is_open = True
    columns = ("price",)
    list_select_related = ("rarity",)

    def get_list_display(self, request: HttpRequest) -> Any:  # noqa: ANN401
        return [*super().get_list_display(request), "rarity", "climb_only", "gives"]

    def get_queryset(self, request: HttpRequest) -> Any:  # noqa: ANN401
        return super().get_queryset(request).prefetch_related("itemstat_set")

    @admin.display(description=gettext_lazy("stats and effect"))
    def gives(self, item: Item) -> str:
        parts = [
            f"{labels.part_label(type(stat), stat.natural_key())} "
            + labels.value_text(type(stat), stat.natural_key(), "value", stat.value)
            for stat in item.itemstat_set.all()
        ]
        return ", ".join(parts + ([effect_label(item.effect)] if item.effect else [])) or labels.NOTHING


def _require(permitted: bool) -> None:
    if not permitted:
        raise PermissionDenied
