"""export_table."""

from __future__ import annotations

from itertools import zip_longest
from pathlib import Path
from typing import Any

from ....protocol.errors import ToolError
from ...addins.slots.declare import slot_tool
from ...core import schema
from ...core.call import Call
from ...core.record import LOCAL
from ...core.spreadsheets import cells, grid
from ...revit import names
from ...revit.selector import BRIEF_FILTERS
from ...revit.slots import Model, Table, Value
from ...revit.units import tidy
from . import files, stamp, xlsx_write
from .edits import find_edits


@slot_tool(
    also_in=("core",),
    effect=LOCAL,
    description="Save elements' parameters as .xlsx or .csv, to edit and bring back with "
    "import_table. Filters as in query_elements.",
    arguments={
        "path": schema.name("Full path"),
        "fields": schema.array(schema.name(), minItems=1, maxItems=200),
        "overwrite": schema.boolean(),
        **{key: one for key, one in BRIEF_FILTERS.items() if key != "links"},
        "document": names.DOCUMENT,
    },
    required=("path", "fields"),
    keywords="excel spreadsheet schedule workbook csv",
)
def export_table(call: Call, model: Model) -> dict[str, Any]:
    path = grid.table_path(call.arguments["path"], files.EXPORTED)
    overwrite = call.arguments.get("overwrite", False)
    files.check_destination(path, overwrite)
    asked = names.distinct(call.arguments["fields"])
    fields = [field for field in asked if cells.folded(field) != stamp.ID_HEADER]
    if not fields:
        raise ToolError("invalid_arguments", "fields needs a field besides id, such as Mark.")
    table = model.query({**call.arguments, "fields": fields})
    written = write_table(path, table, overwrite)
    return {
        "document": table.document.title,
        **table.coverage,
        "path": str(path),
        "rowCount": len(table.rows),
        **written,
    }


def write_table(path: Path, table: Table, overwrite: bool) -> dict[str, Any]:
    if len(table.rows) > cells.MAX_ROWS:
        raise ToolError(
            "too_large",
            f"{len(table.rows):,} elements match, and a table holds at most {cells.MAX_ROWS:,}. "
            "Narrow the filters, for example to one level.",
        )
    columns = list(zip(table.fields, table.units))
    titles = [f"{field} ({unit})" if unit else field for field, unit in columns]
    headers = [stamp.ID_HEADER, *titles, stamp.CHECK_HEADER]
    if len(set(map(cells.folded, headers))) < len(headers):
        raise ToolError(
            "invalid_arguments", f"Two columns would share a header: {headers}. Drop one field."
        )
    document = stamp.document_hash(table.document.key)
    hashes = [stamp.column_hash(field, unit) for field, unit in columns]
    is_csv = not grid.is_workbook(path)
    rows: list[list[Value]] = []
    for (element_id, *held), unique_id in zip_longest(table.rows, table.unique_ids):
        assert isinstance(element_id, int)
        row = [tidy(value) for value in held]
        for name, value in zip(titles, row):
            if isinstance(value, str) and len(value) > cells.MAX_CELL_LENGTH:
                raise ToolError(
                    "too_large",
                    f"{name} of element {element_id} is longer than the "
                    f"{cells.MAX_CELL_LENGTH:,} characters of a cell. Leave that field out.",
                )
        element = stamp.element_hash(unique_id)
        check = stamp.make(is_csv, document, element, element_id, zip(hashes, row))
        rows.append([element_id, *row, check])
    kept = files.save(path, headers, rows, overwrite, _is_untouched_export)
    return {"headers": headers, **({"oldFileKeptAs": str(kept)} if kept else {})}


def _is_untouched_export(path: Path) -> bool:
    try:
        found = find_edits(path)
    except ToolError:
        return False
    if found.edits or found.ignored or found.has_additions:
        return False
    return not grid.is_workbook(path) or xlsx_write.is_as_written(path)
