"""Conditions: which rows of a field meet one."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ...protocol.errors import invalid
from ..core import schema
from ..core.suggestions import first_few
from . import patterns
from .fields import (
    NAME_SEPARATOR,
    Field,
    is_filled,
    natural_key,
    repeats,
    size_elsewhere,
    spelt_number,
)
from .units import IMPERIAL, SCALES, quantity, tidy, to_imperial
from .values import TRUTH

ORDERS: dict[str, Callable[[Any, Any], bool]] = {
    "greater": operator.gt,
    "less": operator.lt,
    "at-least": operator.ge,
    "at-most": operator.le,
}
EQUALITIES = ("equals", "not-equals", "in")
_ON_TEXT = ("contains", "starts-with", "matches")
_WITHOUT_VALUE = ("empty", "not-empty", "exists", "duplicate")
OPERATORS = (*EQUALITIES, *ORDERS, *_ON_TEXT, *_WITHOUT_VALUE)
_SPELLINGS = {
    "equals": "= == eq equal is",
    "not-equals": "!= <> ≠ ne not-equal is-not",
    "greater": "> gt greater-than",
    "less": "< lt less-than",
    "at-least": ">= ≥ gte ge greater-or-equal",
    "at-most": "<= ≤ lte le less-or-equal",
    "starts-with": "begins-with",
    "matches": "regex",
    "empty": "is-empty",
    "not-empty": "is-not-empty",
    "duplicate": "duplicates",
}
SCHEMA = schema.fields(
    {
        "parameter": schema.name(),
        "operator": schema.choice(
            OPERATORS,
            aliases={word: how for how, words in _SPELLINGS.items() for word in words.split()},
        ),
        "value": schema.scalar(),
        "values": schema.array(schema.scalar()),
    },
    ["parameter", "operator"],
)
# Models hold sizes in feet, some in single precision, so 2'-10" is not exactly 863.6 mm there.
_CONVERSION_NOISE = 2e-7

Skip = Callable[[str, list[int], str], None]  # What, of which rows, and why.
Test = Callable[[int], bool]


class Condition(NamedTuple):
    field: str
    how: str
    values: list[str]
    needs_unit: bool = False  # The answer is not in mm, so a bare length could mean either.

    @classmethod
    def parse(cls, given: Mapping[str, Any], needs_unit: bool = False) -> Condition:
        """Refuses what is wrong whatever the model holds, before any trip to Revit."""
        name, how = given["parameter"].strip(), given["operator"]
        values = [*given.get("values", ()), given.get("value")]
        texts = [str(value).strip() for value in values if is_filled(value)]
        if how not in _WITHOUT_VALUE and not texts:
            wanted = "values" if how == "in" else "a value"
            raise invalid(
                f"The filter on '{name}' needs {wanted} for {how}. To find blanks, use empty."
            )
        if how in EQUALITIES and not all(map(is_filled, given.get("values", ()))):
            raise invalid(
                f"The filter on '{name}' has a blank among its values. For blanks, use a filter "
                "of its own with empty, in anyFilters, or with not-empty."
            )
        if len(texts) > 1 and how not in EQUALITIES:
            raise invalid(f"The filter on '{name}' takes one value for {how}.")
        if how == "matches":
            patterns.compiled(texts[0])
        return cls(name, how, texts, needs_unit)

    @property
    def rank(self) -> int:
        """Comparisons go late, when the fewest units are left to mix; `duplicate` goes last."""
        return 2 if self.how == "duplicate" else int(self.how not in _WITHOUT_VALUE)

    @property
    def counts_rows(self) -> bool:
        """Whether it needs a row for each element, to find twins or to say how many it skipped."""
        return self.how == "duplicate" or self.how in ORDERS

    def matching(self, field: Field, rows: list[int], skip: Skip) -> list[int]:
        """An element that lacks the parameter, or whose value is unreadable, meets no condition."""
        rows = list(filter(field.is_on, rows))
        if self.how == "empty":
            return [row for row in rows if not field.is_filled(row)]
        if self.how == "exists":
            return [row for row in rows if field.infos[row] or is_filled(field.raw[row])]
        filled = list(filter(field.is_filled, rows))
        if self.how == "not-empty":
            return filled
        if self.how == "duplicate":
            repeated = {row for twins in repeats([field], filled) for row in twins}
            return [row for row in filled if row in repeated]
        if self.how in _ON_TEXT:
            return list(filter(self._text_test(field, filled), filled))
        if self.how in ORDERS:
            return list(filter(self._order_test(field, filled, skip), filled))
        if "" in field.raw:  # A blank can have a label, as the --- of no sheet does.
            filled += (row for row in rows if field.raw[row] == "" and field.labels[row])
        equal = set(filter(self._equality_test(field, filled), filled))
        return [row for row in rows if (row in equal) != (self.how == "not-equals")]

    def _text_test(self, field: Field, rows: list[int]) -> Test:
        if rows and not any(isinstance(field.shown(row), str) for row in rows):
            raise invalid(f"'{field.name}' is not text, so use equals, greater or less.")
        wanted = self.values[0].casefold()
        pattern = patterns.compiled(self.values[0]) if self.how == "matches" else None

        def meets(row: int) -> bool:
            text = field.shown(row)
            if not isinstance(text, str):
                return False
            if pattern:
                return bool(pattern.search(text))
            return (
                _folded(text).startswith(wanted)
                if self.how == "starts-with"
                else wanted in _folded(text)
            )

        return meets

    def _equality_test(self, field: Field, rows: list[int]) -> Test:
        texts = {value.casefold() for value in self.values}
        numbers = [number for number in self._numbers(field, rows) if number]
        asked = list(filter(None, map(spelt_number, self.values)))
        amounts = [row for row in rows if not field.is_numbering(row)] if asked else []
        spelt = _spelt_numbers(field, amounts)
        suffixes = {suffix for _, suffix in spelt.values()}
        # "60" finds "60 MIN", but "7" never finds "007", nor "101" the Mark 101A.
        suffix = suffixes.pop() if len(suffixes) == 1 else ""
        alike = {(number, own or suffix) for number, own in asked if suffix}

        def meets(row: int) -> bool:
            value = field.shown(row)
            if isinstance(value, str):
                return (
                    not texts.isdisjoint(_spellings(field, row))
                    or str(field.raw[row]) in texts
                    or spelt.get(row) in alike
                )
            return any(number.snapped(field, row) == number.size for number in numbers)

        return meets

    def _order_test(self, field: Field, rows: list[int], skip: Skip) -> Test:
        holds, (number,) = ORDERS[self.how], self._numbers(field, rows)
        wanted = spelt_number(self.values[0])
        spelt = _spelt_numbers(field, rows) if wanted else {}
        is_numbering = all(map(field.is_numbering, rows))
        if wanted:
            if not is_numbering:
                _refuse_mixed_suffixes(field, spelt, wanted[1], self.values[0])
            worded = [row for row in rows if row not in spelt and isinstance(field.shown(row), str)]
            if words := dict.fromkeys(map(field.shown, worded)):
                reason = f"These are not numbers, so they were not compared: {first_few(words, 8)}."
                skip(f"'{field.name}'", worded, reason)

        unsized = _unsized(field, rows, skip, self.needs_unit) if number and number.size else set()

        def meets(row: int) -> bool:
            if row in unsized:
                return False
            value = field.shown(row)
            if not isinstance(value, str):
                return number is not None and holds(number.snapped(field, row), number.size)
            if wanted and (row not in spelt or not is_numbering):
                return row in spelt and holds(spelt[row][0], wanted[0])
            return holds(natural_key(value.strip()), natural_key(self.values[0]))

        return meets

    def _numbers(self, field: Field, rows: list[int]) -> list[_Number | None]:
        """Each value in the field's unit. One that no number could meet is a mistake."""
        is_one_parameter = len({info.id for info in field.distinct_infos()}) == 1
        is_zero = all(quantity(text, None) == 0 for text in self.values)
        if is_one_parameter and is_zero and len(field.units(rows)) > 1:
            return [_Number(0, True, None)]  # No slope is no slope in every link's unit.
        unit = field.single_unit(rows, "compared")
        shown = [field.shown(row) for row in rows]
        yes_no = any(isinstance(value, bool) for value in shown)
        numbers: list[_Number | None] = []
        for text in self.values:
            bare = TRUTH.get(text.casefold()) if yes_no else None
            size = quantity(text, unit) if bare is None else bare
            is_bare = bare is not None or quantity(text, None) is not None
            if size and is_bare and self.needs_unit and unit in IMPERIAL:
                raise invalid(
                    f"Give the unit of {text} for '{field.name}', "
                    f"such as {IMPERIAL[unit]} or {unit}."
                )
            if size is None and rows and not any(isinstance(value, str) for value in shown):
                other = "or a quantity with its unit" if unit in SCALES else "and in no other unit"
                in_unit = f" in {unit}, such as 2500.5 {other}" if unit else ""
                wanted = "Yes/No, so give true or false" if yes_no else f"a number{in_unit}"
                raise invalid(f"'{field.name}' is {wanted}.")
            numbers.append(
                None if size is None else _Number(tidy(size), is_bare, _in_feet(size, unit))
            )
        return numbers


class _Number(NamedTuple):
    size: float
    is_bare: bool  # Then it is compared exactly with what is shown.
    in_feet: float | None  # As an imperial answer would show it.

    def snapped(self, field: Field, row: int) -> float:
        value: float = field.shown(row)
        if self.is_bare:
            return value
        near = math.isclose(value, self.size, rel_tol=_CONVERSION_NOISE) or (
            self.in_feet is not None and self.in_feet == _in_feet(field.raw[row], field.unit(row))
        )
        return self.size if near else value


def _unsized(field: Field, rows: list[int], skip: Skip, with_feet: bool) -> set[int]:
    """The rows whose Width or Height is 0, which is neither small nor large."""
    unsized = field.unsized(rows)
    for other, zeros in unsized.items():
        reason = (
            f"It is 0, which is no size, so they were not compared and any of them may belong. "
            f"To see them, filter on {field.name} equals 0. "
            f"{size_elsewhere(other, field.rough_sizes(zeros), with_feet)}"
        )
        skip(f"'{field.name}'", zeros, reason)
    return {row for zeros in unsized.values() for row in zeros}


def _in_feet(size: float, unit: str | None) -> float | None:
    return tidy(to_imperial(size, unit)) if unit in IMPERIAL else None


def _folded(value: Any) -> Any:
    return value.strip().casefold() if isinstance(value, str) else value


def _spellings(field: Field, row: int) -> list[str]:
    """The texts that a cell is equal to."""
    text, info = _folded(field.shown(row)), field.infos[row]
    if info and info.id == "WALL_HEIGHT_TYPE":
        return [text, f"up to level: {text}"]  # As the palette shows it.
    if field.built_in in ("sheet", "system"):
        # A legend can be on several sheets, and a basin is in several systems.
        return [text, *map(str.strip, text.split(","))]
    if field.built_in in ("levelsSpanned", "views"):
        return [text, *text.split(NAME_SEPARATOR)]
    if field.built_in == "designOption":
        return [text, text.removesuffix("<primary>").strip()]  # Revit adds that to the name.
    return [text]


def _spelt_numbers(field: Field, rows: list[int]) -> dict[int, tuple[float, str]]:
    shown = ((row, field.shown(row)) for row in rows)
    spelt = ((row, spelt_number(value)) for row, value in shown if isinstance(value, str))
    return {row: number for row, number in spelt if number}


def _refuse_mixed_suffixes(
    field: Field, spelt: dict[int, tuple[float, str]], wanted: str, text: str
) -> None:
    examples = {suffix: field.shown(row) for row, (_, suffix) in spelt.items()}
    if len(examples) > 1 or (wanted and examples and wanted not in examples):
        raise invalid(
            f"'{field.name}' cannot be compared with {text}, because the numbers end differently: "
            f"{first_few(dict.fromkeys(examples.values()), 8)}. "
            "List the values with in, or narrow the elements."
        )
