"""Saving and deleting a scope's rows, without overwriting what somebody else did meanwhile."""

from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.contrib import admin, messages
from django.core import signing
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst
from django.utils.translation import gettext

from accounts.guests import ensure_player
from matches.balance import draft, findings, labels, links
from matches.balance.admin.form import ScopeForm
from matches.balance.admin.layout import Layout
from matches.balance.admin.scope import Scope
from matches.balance.changes import Change, changes_between
from matches.balance.keyed import Rows, as_sheets, packed, unpacked
from matches.balance.merging import merge
from matches.balance.models import Edit
from matches.balance.pages import render_page
from matches.balance.published import sheets_to_read
from matches.balance.tables import BY_NAME, Sheets
from matches.balance.tables.by_format import Build
from matches.balance.tables.champions import Champion, ChampionsOwn, Form, Skill
from matches.balance.tables.lane import Level
from matches.balance.tables.shop import Item, Rarity
from matches.core.patches import current_patch

_SALT = "balance.seen"
_REFUSED_IDS = {"bad_id", "id_taken"}


@dataclass
class Seen:
    """The rows that a page showed. They are signed and sent back with the form."""

    rows: Rows
    last_edit: int

    @classmethod
    def now(cls, scope: Scope, sheets: Sheets) -> "Seen":
        return cls(scope.rows_in(sheets), Edit.objects.aggregate(last=Max("pk"))["last"] or 0)

    @classmethod
    def posted(cls, request: HttpRequest, scope: Scope) -> "Seen | None":
        try:
            rows, last_edit = signing.loads(request.POST.get("seen", ""), salt=_salt(scope))
        except signing.BadSignature:
            return None
        return cls(unpacked(rows), last_edit)

    def token(self, scope: Scope) -> str:
        return signing.dumps([packed(self.rows), self.last_edit], salt=_salt(scope), compress=True)


@dataclass
class Editor:
    model_admin: "admin.ModelAdmin[Any]"
    request: HttpRequest
    scope: Scope
    notices: dict[str, Any] = field(default_factory=dict)

    def show(self) -> HttpResponse:
        with draft.locked():
            sheets = draft.read()
            seen = Seen.now(self.scope, sheets)
        if self.scope.key and not seen.rows:
            return self._gone()
        return self._page(ScopeForm(self.scope, seen.rows, sheets), seen)

    def save(self) -> HttpResponse:
        # Pages are made outside the lock, which on SQLite also holds up running matches.
        with draft.editing(ensure_player(self.request), Edit.Way.FORM) as sheets:
            now, posted = Seen.now(self.scope, sheets), Seen.posted(self.request, self.scope)
            seen = posted or now
            may_restore = posted and self.model_admin.has_add_permission(self.request)
            if self.scope.key and not now.rows and not may_restore:
                return self._gone()
            form = ScopeForm(self.scope, seen.rows, sheets, self.request.POST)
            if posted is None:
                form.add_error(None, gettext("This page had expired. Check the values and save again."))
            if form.is_valid():
                both = merge(base=seen.rows, draft=now.rows, incoming=form.rows())
                decisions = self.request.POST.dict()
                rows = both.result(decisions)
                if both.undecided(decisions):
                    self._tell_of_others(seen)
                    self.notices |= {"conflicts": both.conflicts, "decisions": decisions, "sheets": sheets}
                elif done := self._write(form, rows):
                    if now.rows not in (seen.rows, rows, form.rows()):
                        merged = gettext("Somebody else saved this page meanwhile. Both edits are merged.")
                        messages.info(self.request, merged)
                    return done
        return self._page(form, seen)

    def delete(self) -> HttpResponse:
        with draft.editing_if_posted(self.request, Edit.Way.FORM) as sheets:
            now, seen = Seen.now(self.scope, sheets), Seen.posted(self.request, self.scope)
            if not now.rows:
                return self._gone()
            name = labels.row_label(self.scope.table, self.scope.key, sheets)
            after = _with_tiers_in_order(self.scope.replaced(sheets, {}), self.scope)
            users = [item for item in sheets[Item] if Scope(Rarity, (item.cell("rarity"),)) == self.scope]
            if seen and seen.rows != now.rows:
                self._tell_of_others(seen)
            elif seen and not users:
                draft.overwrite(after)
                messages.success(self.request, gettext("Removed from the draft: %(name)s") % {"name": name})
                return redirect(links.table_url(self.scope.table))
        context = {
            **self._context(now),
            "users": [(item, links.page_url(Item, item.natural_key())) for item in users],
            "changes": changes_between(sheets, after),
            "problems": draft.check(after).errors,
            "draft_check": draft.check(sheets),
            "sheets": sheets,
        }
        title = gettext("Remove from the draft: %(name)s") % {"name": name}
        return render_page(self.request, "delete", title, context)

    def _write(self, form: ScopeForm, rows: Rows) -> HttpResponse | None:
        saved = form.saved_scope()
        after = _with_tiers_in_order(saved.replaced(form.sheets, rows), saved)
        if form.is_new and _refuses_id(form, after):
            return None
        if changes_between(form.sheets, after):
            draft.overwrite(after)
            messages.success(
                self.request, gettext("Saved to the draft. Players see it once it is published.")
            )
        else:
            messages.info(self.request, gettext("Nothing was changed."))
        return redirect(links.page_url(saved.table, saved.key))

    def _tell_of_others(self, seen: Seen) -> None:
        edits = Edit.objects.filter(pk__gt=seen.last_edit).select_related("by").order_by("pk")
        self.notices["others"] = [(edit, own) for edit in edits if (own := changes_in(edit, self.scope))]
        self.notices["conflict"] = True

    def _gone(self) -> HttpResponse:
        messages.warning(
            self.request, gettext("“%(name)s” is no longer in the draft.") % {"name": self.scope.key[0]}
        )
        return redirect(links.table_url(self.scope.table))

    def _context(self, seen: Seen) -> dict[str, Any]:
        table = self.scope.table
        return {
            "opts": table._meta,
            "scope": self.scope,
            "seen": seen.token(self.scope),
            "list_url": links.table_url(table) if table.key_fields and table is not Level else "",
            **self.notices,
        }

    def _page(self, form: ScopeForm, seen: Seen) -> HttpResponse:
        scope, sheets, checked = self.scope, form.sheets, draft.check(form.sheets)
        live = sheets_to_read(current_patch())
        problems = [
            problem
            for problem in (*checked.errors, *checked.warnings)
            if not form.is_new
            and scope.holds(problem.table, problem.row.natural_key() if problem.row else ())
        ]
        if form.is_new:
            title = gettext("Add %(name)s") % {"name": scope.table._meta.verbose_name}
        elif scope.key:
            title = labels.row_label(scope.table, scope.key, as_sheets(form.shown))
        else:
            title = str(scope.table._meta.verbose_name_plural)
        context = {
            **self._context(seen),
            "form": form,
            "sections": Layout(form, scope.rows_in(live), live, problems).sections(),
            "problems": problems,
            "draft_check": checked,
            "siblings": _siblings(scope, sheets),
            "can_save": form.is_new or self.model_admin.has_change_permission(self.request),
            "can_delete": scope.key and self.model_admin.has_delete_permission(self.request),
        }
        return render_page(self.request, "edit", capfirst(title), context)


def changes_in(edit: Edit, scope: Scope | None = None) -> list[Change]:
    changes = msgspec.convert(edit.changes, list[Change])
    return [each for each in changes if scope is None or scope.holds(BY_NAME.get(each.table), each.row)]


def _salt(scope: Scope) -> str:
    """Include the columns, so that a form from before an upgrade that changed them expires."""
    return f"{_SALT}:{scope.table.table_name()}:{scope.key}:{scope.table.value_fields()}"


def _refuses_id(form: ScopeForm, sheets: Sheets) -> bool:
    """Refuse a bad id at once: other errors can be fixed in the draft, but a saved id cannot change."""
    for problem in draft.check(sheets).errors:
        key = problem.row.natural_key() if problem.row else (str(problem.finding.values.get("name")),)
        is_own = form.saved_scope().holds(problem.table, key)
        if is_own and problem.finding.code in _REFUSED_IDS:
            form.add_error("key", findings.sentence(problem.finding))
            return True
    return False


def _with_tiers_in_order(sheets: Sheets, edited: Scope) -> Sheets:
    """A patch numbers its rarities 1, 2, 3. The edited one takes its tier, and the others make room."""
    if edited.table is not Rarity:
        return sheets
    rarities = sorted(sheets[Rarity], key=lambda row: row.cell("tier"))
    ordered = [row for row in rarities if row.natural_key() != edited.key]
    for row in rarities:
        if row.natural_key() == edited.key:
            ordered.insert(row.cell("tier") - 1, row)
    renumbered = (Rarity.of(row.natural_key(), row.cells() | {"tier": n}) for n, row in enumerate(ordered, 1))
    return sheets | {Rarity: list(renumbered)}


def _siblings(scope: Scope, sheets: Sheets) -> list[tuple[str, str, bool]]:
    if scope.table not in {Champion, Form, Skill, Build} or not scope.key:
        return []
    champion = str(scope.key[0]).partition(".")[0]
    tabs = {Scope(Champion, (champion,)): labels.row_label(Champion, (champion,))}
    for row in sheets[Form] + sheets[Skill] + sheets[Build]:
        if isinstance(row, ChampionsOwn) and row.champion_id == champion:
            tabs[Scope(type(row), row.natural_key())] = row.title
    return [(label, links.page_url(tab.table, tab.key), tab == scope) for tab, label in tabs.items()]
