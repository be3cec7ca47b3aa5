"""Which parameter, and which unit, a header that someone else wrote stands for."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from ...addins.reading.engine import fact, read_model
from ...core.call import Call
from ...core.spreadsheets.cells import folded, squeezed
from ...core.suggestions import did_you_mean
from ...revit import units
from ...revit.selector import COMMON_FIELDS, type_parameter
from .plain import FEET_AND_INCHES

_UNIT_STARTS = re.compile(r"\s*[(\[]|\s+in\s+|\s*[,/_]\s*|\s+")
_LONGEST_UNIT = 40
# For each choice of export_table, the units that take the place of ours.
UNIT_CHOICES = {
    "metric": {},
    "imperial": units.IMPERIAL,
    "m": {"mm": "m"},
    "cm": {"mm": "cm"},
    "in": {**units.IMPERIAL, "mm": "in"},
    FEET_AND_INCHES: units.IMPERIAL,
}
# As in autodesk.unit.unit:squareMeters-1.0.1, or DUT_SQUARE_METERS before Revit 2021.
_UNIT_IDS = {"mm": "(:|DUT_)millimeters", "m2": "square_?meters", "m3": "cubic_?meters"}
LEFT_OUT = "It is left out in `columns`."
_FIELDS = (*COMMON_FIELDS, "phaseDemolished")


class Column(NamedTuple):
    field: str
    unit: str | None


class Headings:
    """`parameters` are the model's names with their units, or None if the add-in lists none."""

    def __init__(
        self,
        parameters: Iterable[tuple[str, str | None]] | None = None,
        given: Mapping[str, str] | None = None,
        not_displayed: Collection[str] = (),
    ) -> None:
        self.given = {squeezed(header): name.strip() for header, name in (given or {}).items()}
        self.not_displayed = not_displayed  # Those of our units that the project does not use.
        self._lists_all = parameters is not None
        self._names: dict[str, dict[str, str]] = defaultdict(dict)
        self.units: dict[str, str] = {}  # The model's, by their folded names.
        for name, unit in (*(parameters or ()), *((field, None) for field in _FIELDS)):
            self._names[squeezed(name)].setdefault(folded(name), name)
            if unit:
                self.units[folded(unit)] = unit

    @classmethod
    def of_model(cls, call: Call) -> Headings:
        given = call.arguments.get("columns")
        if call.options.addin != "socket":
            return cls(None, given)
        answers = read_model(call, parameters=fact("parameters"), units=fact("units"))
        parameters = [
            (name, info["unit"])
            for info, english, _ in answers["parameters"]
            for name in filter(None, (info["name"], english, info["id"]))
        ]
        displayed = " ".join(answers["units"].values())
        others = [unit for unit, name in _UNIT_IDS.items() if not re.search(name, displayed, re.I)]
        return cls(parameters, given, others)

    def meaning(self, header: str) -> Column | str:
        """The column, or a sentence on why the header names none."""
        for name, unit in ((header, None), *self._with_unit(header)):
            if (given := self.given.get(squeezed(name))) is not None:
                if not given:
                    return LEFT_OUT
                column = self._column(given) or Column(given, None)
                own = unit or next((one for _, one in self._with_unit(header)), None)
                return Column(column.field, column.unit or own)
        if not header.strip():
            return "It has no header."
        known = [name for spellings in self._names.values() for name in spellings.values()]
        return self._column(header) or (
            f"No parameter has this name.{did_you_mean(header, known)} "
            "To import it, name the parameter in `columns`."
        )

    def names_of(self, header: str) -> list[str]:
        """What `columns` may call a header: all of it, or the part before its unit."""
        return [squeezed(header), *(squeezed(name) for name, _ in self._with_unit(header))]

    def spelling(self, name: str) -> str:
        return self._parameter(name) or name

    def is_known(self, header: str) -> bool:
        return squeezed(header) in self.given or (self._lists_all and bool(self._column(header)))

    def is_unit(self, text: str) -> bool:
        return bool(text.strip()) and (
            folded(text) in self.units or any(units.scale(text, ours) for ours in units.SCALES)
        )

    def _column(self, header: str) -> Column | None:
        if name := self._parameter(header):
            return Column(name, None)
        for text, unit in self._with_unit(header):
            if name := self._parameter(text) or (None if self._lists_all else text):
                return Column(name, unit)
        return None if self._lists_all else Column(header.strip(), None)

    def _parameter(self, text: str) -> str | None:
        spellings = self._names.get(squeezed(text), {})
        of_type = "" if spellings else type_parameter(text)
        if of_type and (name := self._parameter(of_type)):
            return f"type.{name}"
        only = next(iter(spellings.values())) if len(spellings) == 1 else None
        return spellings.get(folded(text), only)

    def _with_unit(self, header: str) -> Iterator[tuple[str, str]]:
        """`Height (m)`, `Height [m]`, `Height in m`, `Height_m`. `Name (old)` has no unit."""
        header = header.strip().replace("（", "(").replace("）", ")")
        for start in _UNIT_STARTS.finditer(header, max(1, len(header) - _LONGEST_UNIT)):
            unit = header[start.end() :].strip("()[] ").removeprefix("in ").rstrip(".")
            if self.is_unit(unit):
                yield header[: start.start()], unit
