"""One column of raw facts: a built-in field or a parameter, for each element."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from ...protocol.errors import invalid
from ..core.suggestions import first_few
from ..core.units import size_in_words
from .units import IMPERIAL, tidy, to_imperial

Item = TypeVar("Item")

ROUGH_SIZES = {"DOOR_WIDTH": "Rough Width", "DOOR_HEIGHT": "Rough Height"}
ROUGH_BY_NAME = {rough.removeprefix("Rough "): rough for rough in ROUGH_SIZES.values()}
NAME_SEPARATOR = "; "  # See LevelsSpanned.cs.
_NUMBERINGS = {
    *("ROOM_NUMBER", "SHEET_NUMBER", "VIEWER_SHEET_NUMBER", "VIEWPORT_SHEET_NUMBER"),
    *("ALL_MODEL_MARK", "ALL_MODEL_TYPE_MARK", "DATUM_TEXT"),
}
_DIGITS = re.compile(r"\d+")
_NUMBER_AND_SUFFIX = re.compile(r"([-+]?(?:\d+(?:\.\d+)?|\.\d+)) *(?! )(\D*)")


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
    is_surface: bool = False  # The hidden Area of a family instance, which is not its size.

    @classmethod
    def parse(cls, described: dict[str, Any]) -> ParameterInfo:
        keys = ("id", "name", "kind", "owner", "storage", "unit", "readOnly", "yesNo")
        return cls._make(described[key] for key in (*keys, "isSurface"))


def shown_value(info: ParameterInfo | None, raw: Any, label: str | None) -> Any:
    """A value as answers show it: an element or a choice by its name, Yes as true."""
    if info and info.yes_no and raw is not None:
        return bool(raw)
    return label or tidy(raw)


def is_filled(raw: Any) -> bool:
    return raw is not None and not (isinstance(raw, str) and not raw.strip())


def size_elsewhere(rough: str, sizes: Sequence[float] = (), with_feet: bool = False) -> str:
    if stated := [size_in_words(size, "mm", with_feet) for size in sizes]:
        return f"Their {rough} is {first_few(stated, 8)}."
    return f"An opening's may be in {rough}."


class Field(NamedTuple):
    name: str
    raw: Sequence[Any]  # Unrounded. None where unset, absent or unreadable.
    infos: Sequence[ParameterInfo | None]  # None for a built-in field, or an absent parameter.
    labels: Sequence[str | None]
    unreadable: Mapping[int, str]  # The rows that have no true value, and why.
    on_all: bool = False  # Every element has this field, if only as a blank.
    # Where a row stands for elements whose values differ: their `sum`, `min` and `max`.
    figures: Sequence[Mapping[str, float] | None] = ()
    rough: Sequence[Any] = ()  # Beside a Width or Height, if it was read: the rough one, in mm.
    built_in: str | None = None  # Which of our own fields it is, however `name` spells it.

    def distinct_infos(self) -> list[ParameterInfo]:
        # Rows share these objects, and comparing them by identity is ten times as quick.
        return list(filter(None, dict(zip(map(id, self.infos), self.infos)).values()))

    def only(self, rows: Sequence[int]) -> Field:
        """These rows, numbered from 0."""
        raw = [self.raw[row] for row in rows]
        infos = [self.infos[row] for row in rows]
        labels = [self.labels[row] for row in rows]
        reasons = self.unreadable
        unreadable = {new: reasons[row] for new, row in enumerate(rows) if row in reasons}
        return Field(self.name, raw, infos, labels, unreadable, self.on_all, built_in=self.built_in)

    def without(self, reasons: Mapping[int, str]) -> Field:
        """With nothing in the rows whose number would mislead. The first reason stands."""
        if not reasons:
            return self
        raw = [None if row in reasons else value for row, value in enumerate(self.raw)]
        return self._replace(raw=raw, unreadable={**reasons, **self.unreadable})

    def in_imperial(self) -> Field:
        def converted(raw: Any, info: ParameterInfo | None) -> tuple[Any, ParameterInfo | None]:
            if info is None or info.unit not in IMPERIAL:
                return raw, info
            return raw and to_imperial(raw, info.unit), info._replace(unit=IMPERIAL[info.unit])

        cells = list(map(converted, self.raw, self.infos))
        figures = [
            known and {name: converted(size, info)[0] for name, size in known.items()}
            for known, info in zip(self.figures, self.infos)
        ]
        raw, infos = [raw for raw, _ in cells], [info for _, info in cells]
        return self._replace(raw=raw, infos=infos, figures=figures)

    def unsized(self, rows: Iterable[int]) -> dict[str, list[int]]:
        """The rows whose Width or Height is 0, under the parameter that may have their size."""
        found: dict[str, list[int]] = {}
        for row in rows if 0 in self.raw else ():
            if self.raw[row] == 0 and (info := self.infos[row]):
                rough = ROUGH_SIZES.get(info.id) or ROUGH_BY_NAME.get(info.name)
                if rough and info.unit in ("mm", "ft"):
                    found.setdefault(rough, []).append(row)
        return found

    def rough_sizes(self, rows: Iterable[int]) -> list[float]:
        """Empty unless every row has one, since the answer says them of all."""
        sizes = {tidy(self.rough[row]) for row in rows} if self.rough else set()
        return sorted(sizes) if all(sizes) else []

    def without_unsized(self) -> Field:
        zeros = self.unsized(range(len(self.raw))).values()
        return self.without({row: "It is 0." for rows in zeros for row in rows})

    def is_filled(self, row: int) -> bool:
        return is_filled(self.raw[row])

    def is_on(self, row: int) -> bool:
        return bool(self.infos[row]) or (self.on_all and row not in self.unreadable)

    def shown(self, row: int) -> Any:
        return shown_value(self.infos[row], self.raw[row], self.labels[row])

    def is_numbering(self, row: int) -> bool:
        """A letter is then no unit and a dot no decimal point: 507A < 508, and 1.2 < 1.10."""
        info = self.infos[row]
        return bool(info and info.id in _NUMBERINGS)

    def sortable(self, row: int) -> Any:
        """What `sort_key` puts in the right place."""
        value = self.shown(row)
        return f"#{value.strip()}" if self.is_numbering(row) and is_filled(value) else value

    def sorter(self, rows: Iterable[int]) -> Callable[[int], Any]:
        """What `in_order` takes. Numbers in different units have no order."""
        self.single_unit(rows, "sorted")
        return self.sortable

    def unit(self, row: int) -> str | None:
        info = self.infos[row]
        return info.unit if info else None

    def with_unit(self, row: int, with_feet: bool = False) -> Any:
        """For a column whose rows differ in unit."""
        value, unit = self.shown(row), self.unit(row)
        is_size = unit and isinstance(value, (int, float))
        return size_in_words(self.raw[row], unit, with_feet) if is_size else value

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
            advice = "Give one of these ids as the name, or narrow the elements."
            if len({info.id for info in infos if info}) == 1:
                advice = (
                    "Each model has its own unit for it, so filter on link to take one at a time."
                )
            raise invalid(
                f"'{self.name}' has different units on these elements, so it cannot be {purpose}: "
                f"{', '.join(kinds)}. {advice}"
            )
        return next(iter(units), None)


def spelt_number(text: str) -> tuple[float, str] | None:
    """The number and the suffix of a text such as `90 MIN` or `101`."""
    found = _NUMBER_AND_SUFFIX.fullmatch(text.strip())
    return (float(found[1]), found[2].casefold()) if found else None


def sort_key(value: Any) -> tuple[int, Any]:
    """Numbers by size (60 min before 120 min), then text (A2 before a10), then blanks."""
    if not is_filled(value):
        return 2, 0
    number = spelt_number(value) if isinstance(value, str) else (value, "")
    return (1, natural_key(value)) if number is None else (0, number)


def natural_key(text: str) -> str:
    """Each run of digits counts by itself, so sheet 1.2 comes before sheet 1.10."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(20), text.casefold())


def repeats(fields: Sequence[Field], rows: Iterable[int]) -> list[list[int]]:
    """The sets of rows that show the same in all the fields. A blank in all repeats nothing."""
    alike: dict[tuple[str, ...], list[int]] = {}
    for row in rows:
        held = [str(f.with_unit(row)).strip() if f.is_filled(row) else "" for f in fields]
        if any(held):
            alike.setdefault(tuple(map(str.lower, held)), []).append(row)
    return [twins for twins in alike.values() if len(twins) > 1]


def cell_readers(
    fields: dict[str, Field], rows: Sequence[int]
) -> tuple[list[Callable[[int], Any]], dict[str, str]]:
    """How to show each column. One whose rows differ in unit says the unit in each cell."""
    readers: list[Callable[[int], Any]] = []
    units = {}
    for name, field in fields.items():
        found = field.units(rows) if any(field.infos) else set()
        readers.append(field.with_unit if len(found) > 1 else field.shown)
        if len(found) == 1 and (unit := found.pop()):
            units[name] = unit
    return readers, units


def in_order(items: list[Item], value_of: Callable[[Item], Any], descending: bool) -> list[Item]:
    """Ties keep their order, and blanks come last, in both directions."""
    keyed = sorted(
        ((sort_key(value_of(item)), item) for item in items), key=itemgetter(0), reverse=descending
    )
    return [item for _, item in sorted(keyed, key=lambda pair: pair[0][0])]
