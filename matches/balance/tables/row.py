"""A row of the draft, and where each of its cells stands in the engine's balance document."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import pairwise
from typing import Any, ClassVar, Self

from django.db import models
from django.utils.translation import get_language, gettext_lazy

from matches.core.patch_defaults import Document, Place

Key = tuple[str | int, ...]

ANY = "*"


class Row(models.Model):
    """`pattern` is the place of a table's records, with `ANY` for each of `key_fields`.

    A column has the name of its record's field, unless `moved` gives another path from the record.
    """

    pattern: ClassVar[tuple[str, ...]] = ()
    key_fields: ClassVar[tuple[str, ...]] = ()
    moved: ClassVar[Mapping[str, Place]] = {}

    class Meta:
        abstract = True
        ordering: ClassVar[tuple[str, ...]] = ("pk",)

    def __str__(self) -> str:
        return " · ".join(map(str, self.natural_key())) or str(self._meta.verbose_name)

    @classmethod
    def table_name(cls) -> str:
        return cls._meta.db_table.removeprefix("balance_")

    @classmethod
    @cache
    def column(cls, name: str) -> "models.Field[Any, Any]":
        field = cls._meta.get_field(name)
        assert isinstance(field, models.Field)
        return field

    @classmethod
    @cache
    def value_fields(cls) -> tuple[str, ...]:
        fields = (field for field in cls._meta.concrete_fields if field.editable and not field.primary_key)
        return tuple(field.name for field in fields if field.name not in cls.key_fields)

    @classmethod
    @cache
    def _attributes(cls, names: tuple[str, ...]) -> dict[str, str]:
        """The columns' names, by the attributes that hold their values."""
        return {cls.column(name).attname: name for name in names}

    @classmethod
    def of(cls, key: Key, cells: Mapping[str, Any]) -> Self:
        """An unsaved row."""
        values = {**dict(zip(cls.key_fields, key, strict=True)), **cells}
        return cls(**{cls.column(name).attname: value for name, value in values.items()})

    @classmethod
    def rows_in(cls, document: Document) -> Iterator[Self]:
        for key, record in records_at(document, cls.pattern):
            yield cls.of_record(key, record)

    @classmethod
    def of_record(cls, key: Key, record: Document) -> Self:
        cells = {}
        for name in cls.value_fields():
            if (value := _at(record, cls.moved.get(name, (name,)))) is not None:
                cells[name] = value
        return cls.of(key, cells)

    def natural_key(self) -> Key:
        return tuple([getattr(self, each) for each in self._attributes(self.key_fields)])

    def cell(self, name: str) -> Any:  # noqa: ANN401
        return getattr(self, self.column(name).attname)

    def cells(self) -> dict[str, Any]:
        return {name: getattr(self, each) for each, name in self._attributes(self.value_fields()).items()}

    @property
    def place(self) -> Place:
        key = iter(self.natural_key())
        return tuple(next(key) if part == ANY else part for part in self.pattern)

    def places(self) -> dict[str, Place]:
        return {name: (*self.place, *self.moved.get(name, (name,))) for name in self.value_fields()}

    def write(self, document: Document) -> None:
        for name, place in self.places().items():
            if (value := self.cell(name)) not in (None, ""):
                put(document, place, value)


class NamedRow(Row):
    """Something that a designer can add without code, and so has to name."""

    key = models.SlugField(gettext_lazy("id"), max_length=40, unique=True)
    name_ko = models.CharField(gettext_lazy("Korean name"), max_length=40)
    name_en = models.CharField(gettext_lazy("English name"), max_length=40)

    key_fields = ("key",)
    moved: ClassVar[Mapping[str, Place]] = {"name_ko": ("names", "ko"), "name_en": ("names", "en")}

    class Meta(Row.Meta):
        abstract = True

    def __str__(self) -> str:
        return (self.name_ko if get_language() == "ko" else self.name_en) or self.key


def records_at(node: Document, pattern: tuple[str, ...], key: Key = ()) -> Iterator[tuple[Key, Any]]:
    if not pattern:
        yield key, node
    elif pattern[0] == ANY:
        for name, child in node.items():
            yield from records_at(child, pattern[1:], (*key, name))
    elif pattern[0] in node:
        yield from records_at(node[pattern[0]], pattern[1:], key)


def put(document: Document, place: Place, value: object) -> None:
    """An index stands for the end of a list, so lists must be written in order."""
    node: Any = document
    for part, following in pairwise(place):
        node = node.setdefault(part, [] if isinstance(following, int) else {})
    if isinstance(node, list):
        node.append(value)
    else:
        node[place[-1]] = value


def _at(node: Any, path: Place) -> object:  # noqa: ANN401
    for part in path:
        if isinstance(node, dict) and part not in node:
            return None
        node = node[part]
    return node
