"""The selector as the fields of a job, and the cells that come back."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ....protocol.errors import ToolError
from ...core.results import Json
from ...core.units import size_in_words
from ...revit import names
from ...revit.conditions import Condition
from ...revit.selector import (
    COMMON_FIELDS,
    LARGEST_PAGE,
    Path,
    built_in_field,
    named_filters,
)
from ...revit.units import tidy
from . import measures

COVERAGE = {"covers": "Demolished elements and every design option too; no links."}
_OPERATORS = ("equals", "contains", "greater", "less", "empty", "not-empty", "exists")


class Column(NamedTuple):
    values: list[Any]
    unit: str | None


def refuse_unless_plain(fields: Iterable[str]) -> None:
    for name in fields:
        field = built_in_field(name)
        if (field and field not in COMMON_FIELDS) or Path.meanings(name)[-1].via:
            raise _unsupported(f"the field {name}")


def _unsupported(what: str) -> ToolError:
    return ToolError(
        "unsupported", f"RevitModelMcp's queries lack {what}. The socket add-in has it."
    )


def filters_of(arguments: Mapping[str, Any]) -> Json:
    for key in ("anyFilters", "elementIds", "selected", "links"):
        if arguments.get(key):
            raise _unsupported(key)
    if arguments.get("units") == "imperial":
        raise _unsupported("imperial units")
    lists = {
        "categories": names.listed(arguments, "categories"),
        "parameterFilters": list(map(_condition, arguments.get("parameterFilters", ()))),
    }
    return named_filters(arguments) | {key: items for key, items in lists.items() if items}


def _condition(given: Json) -> Json:
    name, how, values, _ = Condition.parse(given)
    refuse_unless_plain([name])
    if how not in _OPERATORS or len(values) > 1:
        raise _unsupported(f"the operator {how}" if how not in _OPERATORS else "values")
    condition = {"parameter": name, "operator": how}
    if isinstance(given.get("value"), bool):
        values = [str(int(given["value"]))]
    return {**condition, "value": values[0]} if values else condition


def query_fields(arguments: Mapping[str, Any], offset: int, limit: int) -> Json:
    fields = {
        **filters_of(arguments),
        "offset": offset,
        "limit": min(limit, LARGEST_PAGE),
        "sort": {"field": "id", "direction": "asc", **arguments.get("sort", {})},
    }
    if asked := names.listed(arguments, "fields"):
        refuse_unless_plain(asked)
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
        said = [size_in_words(value, unit, False) if unit else value for value, unit in pairs]
        return Column(said, None)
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
