"""One column of raw facts: a built-in field or a parameter, for each element."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ...protocol.errors import ToolError
from .units import tidy


class ParameterInfo(NamedTuple):
    """Which parameter a value came from. One name can mean several across elements."""

    id: str  # A BuiltInParameter name, a shared GUID or a decimal id.
    name: str
    kind: str  # built-in, shared or project
    owner: str  # instance or type
    storage: str  # String, Integer, Double, ElementId or None
    unit: str | None
    read_only: bool
    yes_no: bool

    @classmethod
    def parse(cls, described: dict[str, Any]) -> ParameterInfo:
        keys = ("id", "name", "kind", "owner", "storage", "unit", "readOnly", "yesNo")
        return cls._make(described[key] for key in keys)


def shown_value(info: ParameterInfo | None, raw: Any, label: str | None) -> Any:
    """A value as answers show it: an element or a choice by its name, Yes as true."""
    if info and info.yes_no and raw is not None:
        return bool(raw)
    return label or tidy(raw)


def is_filled(raw: Any) -> bool:
    return raw is not None and not (isinstance(raw, str) and not raw.strip())


class Field(NamedTuple):
    name: str
    raw: Sequence[Any]  # Unrounded. None where unset, absent or unreadable.
    infos: Sequence[ParameterInfo | None]  # None for a built-in field, or an absent parameter.
    labels: Sequence[str | None]
    unreadable: frozenset[int]  # The rows that Revit would not give.

    def only(self, rows: Sequence[int]) -> Field:
        """These rows, numbered from 0."""
        raw = [self.raw[row] for row in rows]
        infos = [self.infos[row] for row in rows]
        labels = [self.labels[row] for row in rows]
        unreadable = frozenset(new for new, row in enumerate(rows) if row in self.unreadable)
        return Field(self.name, raw, infos, labels, unreadable)

    def shown(self, row: int) -> Any:
        return shown_value(self.infos[row], self.raw[row], self.labels[row])

    def unit(self, row: int) -> str | None:
        info = self.infos[row]
        return info.unit if info else None

    def with_unit(self, row: int) -> Any:
        """For a column whose rows differ in unit."""
        value, unit = self.shown(row), self.unit(row)
        return f"{value} {unit}" if unit and value is not None else value

    def number(self, row: int) -> float | None:
        """The quantity in this row; an id or a choice is none."""
        raw, info = self.raw[row], self.infos[row]
        if info and info.storage != "ElementId" and not self.labels[row]:
            return raw if isinstance(raw, (int, float)) else None
        return None

    def units(self, rows: Iterable[int]) -> set[str | None]:
        """The units of these rows' numbers, or of their parameters where all are unset."""
        rows = list(rows)
        found = {self.unit(row) for row in rows if self.number(row) is not None}
        return found or {unit for unit in map(self.unit, rows) if unit}

    def single_unit(self, rows: Iterable[int], purpose: str) -> str | None:
        """The unit that these rows' numbers share. It is an error if they share none."""
        counted = [row for row in rows if self.number(row) is not None]
        infos = {self.infos[row] for row in counted}
        units = {info.unit for info in infos if info}
        if len(units) > 1:
            kinds = sorted({f"{info.id} ({info.unit or 'no unit'})" for info in infos if info})
            raise ToolError(
                "invalid_arguments",
                f"'{self.name}' has different units on these elements, so it cannot be {purpose}: "
                f"{', '.join(kinds)}. Give one of these ids as the name, or narrow the elements.",
            )
        return next(iter(units), None)


def spelt_number(text: str) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return number if math.isfinite(number) and "_" not in text else None


def sort_key(value: Any) -> tuple[int, Any]:
    """Numbers by size (room 99 before room 100), then text in any letter case, then blanks."""
    if not is_filled(value):
        return 2, 0
    number = spelt_number(value) if isinstance(value, str) else value
    return (1, value.casefold()) if number is None else (0, number)
