"""query_elements and aggregate_elements."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.calls.results import table
from revit_mcp_stdio.tools.job import measures
from revit_mcp_stdio.tools.job.jobs import Jobs, Json
from revit_mcp_stdio.tools.model import conditions, geometry, names
from revit_mcp_stdio.tools.model.query import LARGEST_PAGE, aggregate_table
from revit_mcp_stdio.tools.model.selection import DEFAULT_FIELDS, FILTERS, built_in_field
from revit_mcp_stdio.tools.model.units import tidy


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


def query_elements(call: Call) -> Json:
    offset = call.arguments.get("offset", 0)
    job = query_fields(call.arguments, offset, call.arguments["limit"])
    reply = Jobs(call).read("query-elements", job)
    elements, total = reply.data["elements"], reply.data["total"]
    fields = [name for name in job.get("fields", DEFAULT_FIELDS) if built_in_field(name) != "id"]
    columns = [column_of(elements, name) for name in fields]
    shapes = geometry.MEMBERS if "includeGeometry" in job else ()
    rows = [
        [
            element["id"],
            *(tidy(column.values[row]) for column in columns),
            *map(element.get, shapes),
        ]
        for row, element in enumerate(elements)
    ]
    units = {name: column.unit for name, column in zip(fields, columns) if column.unit}
    return {
        "document": reply.document,
        **({"offset": offset} if offset else {}),
        **table(["id", *fields, *shapes], rows, units),
        "total": total,
        # The add-in sends `limit` rows, so what lies beyond needs an offset and not a handle.
        "hasMore": offset + len(rows) < total,
    }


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


def aggregate_elements(call: Call) -> Json:
    group_by = names.distinct(call.arguments["groupBy"])
    job = {**filters_of(call.arguments), "groupBy": group_by}
    if numeric_field := call.arguments.get("numericField", "").strip():
        job["numericField"] = numeric_field
    reply = Jobs(call).read("aggregate-elements", job)
    groups = []
    for group in reply.data["groups"]:
        keys = {name.casefold(): key for name, key in group["keys"].items()}
        figures = {name: tidy(value) for name, value in group.items()}
        groups.append({**figures, "keys": [keys.get(name.casefold()) for name in group_by]})
    return {
        "document": reply.document,
        "matchedElements": reply.data["matchedElements"],
        **aggregate_table(group_by, numeric_field, groups, {}),
    }
