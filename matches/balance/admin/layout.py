"""A form as the sections that its template shows."""

from dataclasses import dataclass, field
from html import escape
from typing import Any

from django.forms import BoundField
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext

from matches.balance import labels, links
from matches.balance.admin.boxes import CurveField, NumbersField, PicksField
from matches.balance.admin.derived import Derivation, derivation, derived_text, unit_name
from matches.balance.admin.form import EFFECT_NUMBERS, ScopeForm, Slot
from matches.balance.draft import Problem
from matches.balance.keyed import Rows
from matches.balance.tables import Sheets
from matches.balance.tables.abilities import AmountRow
from matches.balance.tables.by_format import Modifier
from matches.balance.tables.champions import PASSIVE, Skill
from matches.balance.tables.fields import Numbers
from matches.balance.tables.lane import Format, Level
from matches.balance.tables.shop import Item, ItemAmount

_USE = ("cost", "cooldown", "range")
_SELDOM = ("inner_range", "recast_cost", "recast_range", "recast_swings")


@dataclass
class Cell:
    field: BoundField
    anchor: str
    problems: list[Problem]
    is_set: bool
    live: str = ""
    hint: str = ""
    unit: str = ""
    derived: str = ""
    derivation: Derivation | None = None
    ranked: bool = False
    grows: str = ""  # "ranks" for all of the page's ranks at once, or the number of boxes to add.


@dataclass
class Line:
    title: str
    anchor: str
    cells: list[Cell]

    @property
    def is_set(self) -> bool:
        return any(cell.is_set for cell in self.cells)

    @property
    def label(self) -> SafeString:
        first = self.cells[0]
        unit = f' <span class="hint">({escape(first.unit)})</span>' if first.unit else ""
        text = escape(str(capfirst(self.title or first.field.label)))
        return SafeString(f'<label for="{escape(first.field.id_for_label)}">{text}{unit}</label>')


@dataclass
class Section:
    """What is not set is folded away under `more`. A table has `heads`."""

    title: str
    lines: list[Line]
    folded: list[Line] = field(default_factory=list)
    more: str = ""
    note: str = ""
    anchor: str = ""
    heads: list[str] = field(default_factory=list)
    effects: str = ""  # The section shows only while one of these item effects is chosen.


@dataclass
class Layout:
    form: ScopeForm
    live: Rows
    live_sheets: Sheets
    problems: list[Problem]

    def sections(self) -> list[Section]:
        slots = self.form.slots
        if self.form.scope.table is Level:
            note = gettext("Fill an empty box to add a level. Empty the last ones to remove them.")
            return [self._table("", slots, note)]
        sections = [self._own(slots[0])]
        if stats := [slot for slot in slots if slot.optional]:
            sections.append(self._table(gettext("Stats"), stats, gettext("Empty a box to remove the stat.")))
        if modifiers := [slot for slot in slots if slot.table is Modifier]:
            note = gettext("Each holds in one match format.")
            sections.append(self._table(str(Modifier._meta.verbose_name_plural), modifiers, note))
        return sections + [self._amount(slot) for slot in slots if issubclass(slot.table, AmountRow)]

    def _own(self, slot: Slot) -> Section:
        rare: tuple[str, ...] = _USE if slot.table is Item else _SELDOM
        if isinstance(slot.row, Skill) and slot.row.slot == PASSIVE:
            rare += _USE
        names = sorted(slot.columns, key=lambda name: name != "rank_levels")
        section = self._fields("", slot, names, rare, gettext("More fields"))
        if self.form.ranks > 1:
            section.note = gettext("There is a box for each rank. One value alone holds for all ranks.")
        elif slot.table is Format:
            section.note = gettext(
                "With a purse, champions start with a build in place of the starting items. "
                "Wave timing that is left empty is the usual one."
            )
        return section

    def _amount(self, slot: Slot) -> Section:
        title = labels.part_label(slot.table, slot.key)
        section = self._fields(title, slot, slot.columns, tuple(slot.columns[1:]), gettext("More scaling"))
        if slot.table is ItemAmount:
            section.effects = " ".join(name for name, needs in EFFECT_NUMBERS.items() if slot.key[1] in needs)
        return section

    def _fields(self, title: str, slot: Slot, names: list[str], rare: tuple[str, ...], more: str) -> Section:
        section = Section(title, [], more=more, anchor=links.anchor(slot.table, slot.key))
        for name in names:
            line = Line("", "", [self._cell(slot, name)])
            (section.folded if name in rare and not line.is_set else section.lines).append(line)
        return section

    def _table(self, title: str, slots: list[Slot], note: str) -> Section:
        table = slots[0].table
        heads = [labels.field_label(table, name) for name in slots[0].columns]
        section = Section(title, [], more=gettext("Other stats"), note=note, heads=heads)
        for slot in slots:
            label = str(slot.row) if table is Level else labels.part_label(table, slot.key, self.form.sheets)
            line = Line(
                label, links.anchor(table, slot.key), [self._cell(slot, name) for name in slot.columns]
            )
            is_shown = line.is_set or table in {Level, Modifier} or self.form.is_new
            (section.lines if is_shown else section.folded).append(line)
        return section

    def _cell(self, slot: Slot, name: str) -> Cell:
        bound, value = self.form[slot.prefix + name], self.form.value(slot, name)
        problems = [
            problem
            for problem in self.problems
            if problem.row
            and (problem.table, problem.row.natural_key(), problem.field) == (slot.table, slot.key, name)
        ]
        column, live = slot.table.column(name), self._live(slot, name, value)
        typed = self.form.is_bound and bound.name in self.form.changed_data and _says_something(bound.data)
        filled = value not in (None, column.get_default())
        cell = Cell(bound, links.anchor(slot.table, slot.key, name), problems, False, live)
        cell.is_set = bool(filled or typed or live or problems or bound.errors)
        if isinstance(bound.field, PicksField | CurveField):
            cell.grows = "2" if isinstance(bound.field, CurveField) else "1"
        elif isinstance(bound.field, NumbersField):
            unit = bound.field.unit
            cell.hint, cell.unit, cell.derivation = (
                bound.field.bounds[0].text(unit),
                unit_name(unit),
                derivation(unit),
            )
            if not self.form.is_bound:
                cell.derived = derived_text(value if isinstance(value, list) else [value], unit)
            cell.ranked = slot.table is not Item and self.form.ranks > 1 and isinstance(column, Numbers)
            cell.grows = {"rank_levels": "ranks", "shots": "1"}.get(name, "")
        return cell

    def _live(self, slot: Slot, name: str, value: Any) -> str:  # noqa: ANN401
        cells = self.live.get((slot.table, slot.key))
        if cells is None and slot.table is Modifier:
            cells = slot.row.cells()
        if cells is None:
            is_added = self.live and (slot.table, slot.key) in self.form.shown and name == slot.columns[0]
            return labels.NOTHING if is_added else ""
        if cells[name] == value:
            return ""
        return labels.value_text(slot.table, slot.key, name, cells[name], self.live_sheets)


def _says_something(data: object) -> bool:
    return any(text not in {"", "0", "0%"} for text in data) if isinstance(data, list) else bool(data)
