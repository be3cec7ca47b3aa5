"""export_table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from itertools import zip_longest
from pathlib import Path
from typing import Any

from ....protocol.errors import ToolError, invalid
from ...addins.reading import schedules, sheet_list
from ...addins.reading.engine import read_model
from ...addins.slots.declare import slot_tool
from ...core import schema
from ...core.call import Call
from ...core.destinations import new_path
from ...core.record import LOCAL
from ...core.results import counted, present
from ...core.spreadsheets import cells, grid
from ...revit import names
from ...revit.selector import BRIEF_FILTERS, SORT, Selector
from ...revit.slots import Model, Table, Value
from ...revit.units import SCALES, tidy
from . import csv_write, files, numbers, plain, stamp, xlsx_write
from .edits import find_edits
from .headings import UNIT_CHOICES

_ABOUT_A_SCHEDULE = ("document", "schedule", "blankRowsOmitted")


@slot_tool(
    also_in=("core",),
    effect=LOCAL,
    description="Save elements' parameters as .xlsx or .csv, to edit and bring back with "
    "import_table; plain, or a Revit schedule, is for people. Filters as in query_elements, "
    "no links.",
    arguments={
        "path": schema.path("Full path"),
        "fields": schema.array(schema.name(), minItems=1, maxItems=200),
        "plain": schema.boolean(),
        "schedule": {**names.NAME_OR_ID, "shownAs": {"type": "string"}},
        "units": schema.choice(list(UNIT_CHOICES)),
        "sort": {**SORT, "shownAs": {"type": "object"}},
        "overwrite": schema.boolean(),
        **{key: one for key, one in BRIEF_FILTERS.items() if key != "links"},
        "document": names.DOCUMENT,
    },
    required=("path",),
    keywords="send schedule excel spreadsheet workbook csv",
)
def export_table(call: Call, model: Model) -> dict[str, Any]:
    arguments = call.arguments
    overwrite = arguments.get("overwrite", False)
    path = new_path(arguments["path"], ".xlsx", ".csv", overwrite=overwrite)
    if "schedule" in arguments:
        return _export_schedule(call, path, overwrite)
    asked = names.distinct(arguments.get("fields", ()))
    fields = [field for field in asked if cells.folded(field) != stamp.ID_HEADER]
    if not fields:
        raise invalid("Give a schedule, or fields with one besides id, such as Mark.")
    choice = arguments.get("units", "metric")
    if choice == plain.FEET_AND_INCHES and not arguments.get("plain"):
        raise invalid("Feet and inches are text for people. Add plain: true, or choose imperial.")
    table = in_units(model.query({**arguments, "fields": fields}), UNIT_CHOICES[choice])
    unlisted = _unlisted_sheets(call, table)
    if arguments.get("plain"):
        first = 1 if fields == asked else 0  # The id only if it was asked for.
        units = [None, *table.units][first:]
        if choice == plain.FEET_AND_INCHES:
            units = [choice if unit == "ft" else unit for unit in units]
        headers = list(map(plain.heading, [stamp.ID_HEADER, *table.fields][first:], units))
        rows = [list(map(plain.shown, row[first:], units)) for row in _contents(table)[1]]
        written = _save(path, headers, rows, overwrite, is_plain=True)
    else:
        written = write_table(path, table, overwrite)
    return {"document": table.document.title, **table.coverage, **written, **unlisted}


def _unlisted_sheets(call: Call, table: Table) -> dict[str, Any]:
    """A drawing register should not hold, unnoticed, what the set's own sheet list leaves out."""
    if call.options.addin != "socket" or not table.rows:
        return {}
    if "OST_Sheets" not in Selector.parse(call.arguments).categories:
        return {}
    sheets = read_model(call, sheets=sheet_list.QUESTION)["sheets"]
    return sheet_list.left_out(sheets, {row[0] for row in table.rows})


def _export_schedule(call: Call, path: Path, overwrite: bool) -> dict[str, Any]:
    if others := sorted(call.arguments.keys() & {"fields", "units", "sort", *BRIEF_FILTERS}):
        raise invalid(
            f"A schedule has its own columns, rows and units. Leave out {', '.join(others)}."
        )
    schedule = schedules.on_job(call) if call.options.addin == "job" else schedules.on_socket(call)
    headers, rows = list(schedule["columns"]), [list(row) for row in schedule["rows"]]
    if not headers:
        raise invalid("The schedule has no columns, so no file was saved.")
    for index, header in enumerate(schedule["columns"]):
        # Revit prints text. A quantity that can be read in one way only is saved as a number.
        unit = schedule["units"].get(header)
        readings = [numbers.readings(row[index]) for row in rows] if unit else []
        if any(readings):
            headers[index] = f"{header} ({unit})"
        if all(len(found) < 2 for found in readings):
            for row, found in zip(rows, readings):
                row[index] = found[0] if found else row[index]
    about = {key: schedule.get(key) for key in _ABOUT_A_SCHEDULE}
    return {**present(**about), **_save(path, headers, rows, overwrite, is_plain=True)}


def in_units(table: Table, wanted: Mapping[str, str]) -> Table:
    units = [wanted.get(unit or "", unit) for unit in table.units]
    if units == table.units:
        return table
    scales = [
        1,
        *(
            SCALES[old][new] if old and new and old != new else 1
            for old, new in zip(table.units, units)
        ),
    ]
    rows = [
        [
            value / scale if scale != 1 and isinstance(value, (int, float)) else value
            for value, scale in zip(row, scales)
        ]
        for row in table.rows
    ]
    return table._replace(units=units, rows=rows)


def write_table(path: Path, table: Table, overwrite: bool) -> dict[str, Any]:
    """A file that import_table can tell the edits in."""
    headers, rows = _contents(table)
    headers.append(stamp.CHECK_HEADER)
    if len(set(map(cells.folded, headers))) < len(headers):
        raise invalid(f"Two columns would share a header: {headers}. Drop one field.")
    document = stamp.document_hash(table.document.key)
    hashes = list(map(stamp.column_hash, table.fields, table.units))
    is_csv = not grid.is_workbook(path)
    for row, unique_id in zip_longest(rows, table.unique_ids):
        assert isinstance(row[0], int)
        element = stamp.element_hash(unique_id)
        row.append(stamp.make(is_csv, document, element, row[0], zip(hashes, row[1:])))
    return _save(path, headers, rows, overwrite, is_plain=False)


def _contents(table: Table) -> tuple[list[str], list[list[Value]]]:
    columns = zip(table.fields, table.units)
    headers = [
        stamp.ID_HEADER,
        *(f"{field} ({unit})" if unit else field for field, unit in columns),
    ]
    for row in table.rows:
        for name, value in zip(headers, row):
            if isinstance(value, str) and len(value) > cells.MAX_CELL_LENGTH:
                raise ToolError(
                    "too_large",
                    f"{name} of element {row[0]} is longer than the "
                    f"{cells.MAX_CELL_LENGTH:,} characters of a cell. Leave that field out.",
                )
    return headers, [list(map(tidy, row)) for row in table.rows]


def _save(
    path: Path, headers: list[str], rows: list[list[Value]], overwrite: bool, *, is_plain: bool
) -> dict[str, Any]:
    kept = files.save(path, headers, rows, overwrite, is_plain, _is_untouched_export)
    saved = {"path": str(path), "rowCount": len(rows), "headers": headers}
    blanks = Counter(name for row in rows for name, cell in zip(headers, row) if cell in (None, ""))
    saved.update(present(blankCells=dict(blanks) or None))
    is_plain_csv = is_plain and not grid.is_workbook(path)
    if is_plain_csv and (marked := csv_write.marked_when_plain(headers, rows)):
        saved["note"] = (
            f"An apostrophe was put before {counted(marked, 'cell')} that Excel would run or "
            "change, as it does =1+1, 007 or 1-2. An .xlsx file needs none."
        )
    return {**saved, **present(oldFileKeptAs=kept and str(kept))}


def _is_untouched_export(path: Path) -> bool:
    if grid.is_workbook(path):
        return xlsx_write.is_as_written(path)
    try:
        found = find_edits(path, first_only=True)
    except ToolError:
        return False
    return not (found.edits or found.added or found.ignored or found.has_additions)
