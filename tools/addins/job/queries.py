"""The selector as the fields of a job, and the cells that come back."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...core.results import Json
from ...revit import conditions, names
from ...revit.selector import FILTERS, LARGEST_PAGE
from ...revit.units import tidy
from . import measures


class Column(NamedTuple):
    values: list[Any]
    unit: str | None


def filters_of(arguments: Mapping[str, Any]) -> Json:
    filters = {key: value for key, value in arguments.items() if key in FILTERS}
    filters["categories"] = names.listed(filters, "categories")
    filters["parameterFilters"] = list(map(_condition, filters.get("parameterFilters", ())))
    return {
        key: value if isinstance(value, list) else str(value).strip()
        for key, value in filters.items()
        if value != []
    }


def _condition(given: Json) -> Json:
    conditions.check(given)
    value = given.get("value", "")
    text = str(int(value) if isinstance(value, bool) else value).strip()
    condition = {"parameter": given["parameter"].strip(), "operator": given["operator"]}
    return {**condition, "value": text} if text else condition


def query_fields(arguments: Mapping[str, Any], offset: int, limit: int) -> Json:
    fields = {
        **filters_of(arguments),
        "offset": offset,
        "limit": min(limit, LARGEST_PAGE),
        "sort": {"field": "id", "direction": "asc", **arguments.get("sort", {})},
    }
    if asked := names.listed(arguments, "fields"):
        fields["fields"] = asked
    return {**fields, "includeGeometry": True} if arguments.get("includeGeometry") else fields


def column_of(elements: Sequence[Json], field: str) -> Column:
    """One field of each element. Where the rows differ in unit, each cell says its own."""
    wanted = field.casefold()
    cells: list[Json] = [
        next((cell for name, cell in element["values"].items() if name.casefold() == wanted), {})
        for element in elements
    ]
    numbers = [cell for cell in cells if cell.get("numericValue") is not None]
    proven = {
        measures.evident(cell.get("value"), cell["numericValue"])
        for cell in numbers
        if cell.get("unit") == measures.INTERNAL.unit
    }
    agreed = [measure for measure in proven if measure]
    unnamed = agreed[0] if len(agreed) == 1 else measures.INTERNAL
    pairs = [_value_and_unit(cell, unnamed) for cell in cells]
    units = {unit for value, unit in pairs if isinstance(value, (int, float))}
    if len(units) > 1:
        return Column([f"{tidy(value)} {unit}" if unit else value for value, unit in pairs], None)
    return Column([value for value, _ in pairs], next(iter(units), None))


def _value_and_unit(cell: Json, unnamed: measures.Measure) -> tuple[Any, str | None]:
    text, number, unit = cell.get("value"), cell.get("numericValue"), cell.get("unit")
    if number is None:
        return text, None
    if unit == measures.INTERNAL.unit:
        return number * unnamed.read, unnamed.unit
    if unit:
        return number, unit
    if text in ("true", "false") or measures.is_yes_no(text, number):
        return bool(number), None
    return measures.label_of(text, number) or tidy(number), None
