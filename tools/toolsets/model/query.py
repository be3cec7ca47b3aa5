"""query_elements."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from ...addins.job.jobs import Jobs
from ...addins.job.queries import COVERAGE, column_of, query_fields
from ...addins.reading.matches import Matches
from ...addins.reading.selection import Selection
from ...core import schema
from ...core.call import Call
from ...core.record import READ, tool
from ...core.results import Json, Result, Rows, Stretch, table
from ...revit import geometry, names
from ...revit.fields import cell_readers
from ...revit.selector import (
    DEFAULT_FIELDS,
    FILTERS,
    LARGEST_PAGE,
    SORT,
    UNITS,
    Selector,
    built_in_field,
)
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
        **COVERAGE,
        **({"offset": offset} if offset else {}),
        **table(["id", *fields, *shapes], rows, units),
        "total": total,
        # The add-in sends `limit` rows, so what lies beyond needs an offset and not a handle.
        "hasMore": offset + len(rows) < total,
    }


@tool(
    effect=READ,
    description="Find elements; filters are ANDed. A field is a parameter, or category, "
    "family, type, name, level, workset, phase, hasWarnings, host, room, fromRoom, toRoom, space, "
    "group, system, sheet, link, ownerView, openingArea, x, y, z, top, bottom; dots reach "
    "through: toRoom.Number, type.Finish. "
    "Values take units: 3'-6\", 2 m. limit is the page size.",
    keywords="find list show give filter where without than walls doors rooms value missing "
    "revisions text notes",
    also_in=["core"],
    arguments={
        **FILTERS,
        "fields": schema.array(schema.text()),
        "sort": SORT,
        "offset": schema.integer(minimum=0),
        "limit": schema.integer(default=100, minimum=1),
        "includeGeometry": schema.boolean(),
        "units": UNITS,
        "document": names.DOCUMENT,
    },
    job=_query_elements_on_job,
)
def query_elements(call: Call) -> Result:
    arguments = call.arguments
    asked = names.listed(arguments, "fields") or Selector.parse(arguments).default_fields
    fields = [name for name in asked if built_in_field(name) != "id"]
    arguments = {**arguments, "limit": min(arguments["limit"], LARGEST_PAGE)}
    with_geometry = arguments.get("includeGeometry", False)
    matches = Matches(call, arguments, fields, geometry.FACTS if with_geometry else ())
    offset = arguments.get("offset", 0)

    def rows_from(start: int, call: Call) -> Result:
        selection, end = matches.starting_at(call, start)
        data = {
            **matches.heading,
            **({"offset": start} if start else {}),
            **query_table(selection, with_geometry),
            "total": matches.total,
        }
        following = partial(rows_from, end) if end < matches.total else None
        stretch = Stretch(start - offset, matches.total - offset, following)
        return Result(
            data,
            page_rows=arguments["limit"],
            stretch=stretch if following or start > offset else None,
        )

    return rows_from(offset, call)


def query_table(selection: Selection, with_geometry: bool) -> dict[str, Any]:
    """A row is made only when a page needs it."""
    rows: Sequence[int] = selection.rows
    fields, ids = selection.fields, selection.ids
    shapes = [selection.facts[name] for name in geometry.FACTS if with_geometry]
    if len(rows) < len(ids) / 2:
        # A stored table is weighed by its rows, so it must not keep the other elements alive.
        fields = {name: field.only(rows) for name, field in fields.items()}
        ids = [ids[row] for row in rows]
        shapes = [[column[row] for row in rows] for column in shapes]
        rows = range(len(rows))
    readers, units = cell_readers(fields, rows)

    def cells(row: int) -> list[Any]:
        values = [ids[row], *(read(row) for read in readers)]
        if shapes:
            values += geometry.geometry(*(column[row] for column in shapes)).values()
        return values

    columns = ["id", *selection.fields, *(geometry.MEMBERS if with_geometry else ())]
    return table(columns, Rows(rows, cells), units)
