"""Holding a document to the schema value by value, since msgspec stops at one error and hides dict keys."""

# ruff: noqa: ANN401 (a document may hold anything)

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import inspect as schema

from engine.checks.findings import Finding, Place, error
from engine.model.balance import Balance

_BALANCE = schema.type_info(Balance)


def read(document: object, spare: object = None) -> tuple[Balance, list[Finding]]:
    """Each bad value gives way to the one at its place in `spare`, so that other checks can still run."""
    with suppress(msgspec.ValidationError, UnicodeError):
        return msgspec.convert(document, Balance), []
    reader = _Reader()
    return msgspec.convert(reader.read(_BALANCE, document, spare, ()), Balance), reader.errors


class _Reader:
    def __init__(self) -> None:
        self.errors: list[Finding] = []

    def read(self, kind: schema.Type, value: Any, spare: Any, place: Place) -> Any:
        if isinstance(kind, schema.UnionType):  # The schema's only unions are with None.
            return None if value is None else self.read(kind.types[0], value, spare, place)
        if fault := _fault(kind, value, place):
            self.errors.append(fault)
            return _blank(kind) if spare is None else spare
        if isinstance(kind, schema.StructType):
            return self._record(kind, value, spare, place)
        if isinstance(kind, schema.DictType):
            return self._table(kind, value, spare, place)
        if isinstance(kind, schema.TupleType | schema.VarTupleType):
            kinds = kind.item_types if isinstance(kind, schema.TupleType) else [kind.item_type] * len(value)
            return [self.read(kinds[n], each, _at(spare, n), (*place, n)) for n, each in enumerate(value)]
        return value

    def _record(self, kind: schema.StructType, value: Mapping[Any, Any], spare: Any, place: Place) -> Any:
        known = {field.name for field in kind.fields}
        self.errors += [error((*place, key), "unknown_field", name=key) for key in value if key not in known]
        return {
            field.name: self.read(
                field.type, value.get(field.name), _at(spare, field.name), (*place, field.name)
            )
            for field in kind.fields
            if field.required or field.name in value
        }

    def _table(self, kind: schema.DictType, value: Mapping[Any, Any], spare: Any, place: Place) -> Any:
        rows = {}
        for key, row in value.items():
            if fault := _fault(kind.key_type, key, (*place, key)):
                self.errors.append(fault)
            else:
                rows[key] = self.read(kind.value_type, row, _at(spare, key), (*place, key))
        return rows or _blank(kind)


def _fault(kind: schema.Type, value: Any, place: Place) -> Finding | None:
    """What is wrong with the value itself, whatever it contains."""
    if value is None:
        return error(place, "missing")
    match kind:
        case schema.IntType() | schema.FloatType():
            return _number_fault(kind, value, place)
        case schema.StrType() if not isinstance(value, str):
            return error(place, "not_text")
        case schema.BoolType() if not isinstance(value, bool):
            return error(place, "not_yes_or_no")
        case schema.LiteralType() if value not in kind.values:
            return error(place, "unknown_stat", name=value)
        case schema.StructType() | schema.DictType() if not isinstance(value, Mapping):
            return error(place, "not_a_table")
        case schema.TupleType() | schema.VarTupleType() if not isinstance(value, list | tuple):
            return error(place, "not_a_list")
        case schema.TupleType() if len(value) != len(kind.item_types):
            return error(place, "wrong_length", count=len(value), wanted=len(kind.item_types))
        case schema.VarTupleType() | schema.DictType() if kind.min_length and not value:
            return error(place, "empty")
    return None


def _number_fault(kind: schema.IntType | schema.FloatType, value: Any, place: Place) -> Finding | None:
    if isinstance(value, bool) or not isinstance(value, int | float) or value != value:
        return error(place, "not_a_number")
    if isinstance(kind, schema.IntType) and not isinstance(value, int):
        return error(place, "not_whole")
    if kind.gt is not None and value <= kind.gt:
        return error(place, "not_above", least=kind.gt)
    if kind.ge is not None and value < kind.ge:
        return error(place, "too_small", least=kind.ge)
    if kind.le is not None and value > kind.le:
        return error(place, "too_large", most=kind.le)
    return None


def _at(spare: Any, key: Any) -> Any:
    try:
        return spare[key]
    except (LookupError, TypeError):
        return None


def _blank(kind: schema.Type) -> Any:
    """The least that the schema accepts."""
    match kind:
        case schema.StructType():
            return {field.name: _blank(field.type) for field in kind.fields if field.required}
        case schema.DictType():
            return {"": _blank(kind.value_type)} if kind.min_length else {}
        case schema.VarTupleType():
            return [_blank(kind.item_type)] * (kind.min_length or 0)
        case schema.TupleType():
            return [_blank(each) for each in kind.item_types]
        case schema.LiteralType():
            return kind.values[0]
        case schema.BoolType():
            return False
        case schema.StrType():
            return ""
    return 1
