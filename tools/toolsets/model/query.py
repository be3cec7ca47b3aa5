"""query_elements and aggregate_elements."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Callable

from ....protocol.errors import ToolError
from ...addins.job.jobs import Jobs
from ...addins.job.queries import column_of, filters_of, query_fields
from ...addins.reading.selection import Selection, select
from ...core import schema
from ...core.call import Call
from ...core.record import READ, tool
from ...core.results import Json, Result, Rows, table
from ...revit import geometry, names
from ...revit.fields import Field, is_filled, sort_key
from ...revit.selector import DEFAULT_FIELDS, FILTERS, LARGEST_PAGE, SORT, built_in_field
from ...revit.trials import WALLS
from ...revit.units import tidy


def _query_elements_on_job(call: Call) -> Json:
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


@tool(
    effect=READ,
    description="Find elements; filters are ANDed. fields: parameter names, or category, family, "
    "type, name, level, workset, phase, hasWarnings. Numbers are mm, m2, m3, degrees. "
    "limit is the page size.",
    keywords="find list show give filter where without than walls doors rooms value missing",
    also_in=["core"],
    arguments={
        **FILTERS,
        "fields": schema.array(schema.text()),
        "sort": SORT,
        "offset": schema.integer(minimum=0),
        "limit": schema.integer(default=100, minimum=1),
        "includeGeometry": schema.boolean(),
        "document": names.DOCUMENT,
    },
    job=_query_elements_on_job,
    trial=lambda _: {"categories": WALLS, "limit": 1, "includeGeometry": True},
)
def query_elements(call: Call) -> Result:
    arguments = call.arguments
    asked = names.listed(arguments, "fields") or DEFAULT_FIELDS
    fields = [name for name in asked if built_in_field(name) != "id"]
    with_geometry = arguments.get("includeGeometry", False)
    selection = select(call, arguments, fields, geometry.FACTS if with_geometry else ())
    data = query_table(selection, arguments.get("offset", 0), with_geometry)
    return Result(data, page_rows=min(arguments["limit"], LARGEST_PAGE))


def query_table(selection: Selection, offset: int, with_geometry: bool) -> dict[str, Any]:
    """All matches from `offset` on. A row is made only when a page needs it."""
    rows: Sequence[int] = selection.rows[offset:]
    fields, ids = selection.fields, selection.ids
    shapes = [selection.facts[name] for name in geometry.FACTS if with_geometry]
    if len(rows) < len(ids) / 2:
        # A stored table is weighed by its rows, so it must not keep the other elements alive.
        fields = {name: field.only(rows) for name, field in fields.items()}
        ids = [ids[row] for row in rows]
        shapes = [[column[row] for row in rows] for column in shapes]
        rows = range(len(rows))
    readers, units = _readers(fields, rows)

    def cells(row: int) -> list[Any]:
        values = [ids[row], *(read(row) for read in readers)]
        if shapes:
            values += geometry.geometry(*(column[row] for column in shapes)).values()
        return values

    columns = ["id", *selection.fields, *(geometry.MEMBERS if with_geometry else ())]
    return {
        **selection.heading(),
        **({"offset": offset} if offset else {}),
        **table(columns, Rows(rows, cells), units),
        "total": len(selection.rows),
    }


def _readers(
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


def _aggregate_elements_on_job(call: Call) -> Json:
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


@tool(
    effect=READ,
    description="Count elements by one or two fields or parameters, and sum and average "
    "numericField. Filters as in query_elements.",
    keywords="total group how many takeoff quantities area by level",
    required=["groupBy"],
    also_in=["core"],
    arguments={
        **FILTERS,
        "groupBy": schema.array(schema.name(), minItems=1, maxItems=2),
        "numericField": schema.name(),
        "document": names.DOCUMENT,
    },
    job=_aggregate_elements_on_job,
    trial=lambda _: {"categories": WALLS, "groupBy": ["level"]},
)
def aggregate_elements(call: Call) -> dict[str, Any]:
    group_by = names.distinct(call.arguments["groupBy"])
    numeric_name = call.arguments.get("numericField", "").strip()
    selection = select(call, call.arguments, [*group_by, *filter(None, [numeric_name])])
    keys = {name: selection.fields[name] for name in group_by}
    readers, key_units = _readers(keys, selection.rows)
    # An element whose key is unreadable is in `skipped`, not in the group of blanks.
    unreadable = frozenset().union(*(field.unreadable for field in keys.values()))
    members: dict[tuple[Any, ...], list[int]] = defaultdict(list)
    for row in selection.rows:
        if row not in unreadable:
            members[tuple(_group_key(read(row)) for read in readers)].append(row)
    groups = []
    for key in sorted(members, key=lambda key: [sort_key(value) for value, _ in key]):
        group = {"keys": [value for value, _ in key], "count": len(members[key])}
        if numeric_name:
            group.update(_totals(selection.fields[numeric_name], members[key]))
        groups.append(group)
    if numeric_name:
        _account_for_text(call, selection.fields[numeric_name], selection.rows)
    return {
        **selection.heading(),
        "matchedElements": len(selection.rows),
        **aggregate_table(group_by, numeric_name, groups, key_units),
    }


def _group_key(value: Any) -> tuple[Any, bool]:
    """Blanks are one group. Yes and 1 are two, though Python holds them equal."""
    return value if is_filled(value) else None, isinstance(value, bool)


def _totals(field: Field, rows: list[int]) -> dict[str, Any]:
    numbers = [number for number in map(field.number, rows) if number is not None]
    if not numbers:
        return {"numericCount": 0}
    total = math.fsum(numbers)
    return {
        "numericCount": len(numbers),
        "sum": tidy(total),
        "average": tidy(total / len(numbers)),
        "unit": field.single_unit(rows, "summed"),
    }


def _account_for_text(call: Call, field: Field, rows: list[int]) -> None:
    filled = [row for row in rows if is_filled(field.raw[row])]
    texts = sum(field.number(row) is None for row in filled)
    if texts and texts == len(filled):
        raise ToolError(
            "invalid_arguments",
            f"'{field.name}' is not a number, so it cannot be summed. To count its values, "
            "put it in groupBy.",
        )
    if texts:
        call.skip(f"'{field.name}' of {texts} elements", "It is not a number there.", texts)


def aggregate_table(
    group_by: Sequence[str],
    numeric_field: str,
    groups: Sequence[dict[str, Any]],
    key_units: dict[str, str],
) -> dict[str, Any]:
    """Each group is `{keys: [...], count, numericCount?, sum?, average?, unit?}`."""
    figures, units = ["count"], dict(key_units)
    about: dict[str, Any] = {"groupBy": list(group_by)}
    if numeric_field:
        figures += ["numericCount", "sum", "average"]
        found = {group.get("unit") for group in groups if group.get("numericCount")}
        about.update(numericField=numeric_field, numericFieldFound=bool(found))
        if len(found) > 1:
            figures.append("unit")
        elif unit := next(iter(found), None):
            units.update(sum=unit, average=unit)
    rows = [[*group["keys"], *map(group.get, figures)] for group in groups]
    return {**about, **table([*group_by, *figures], rows, units)}
