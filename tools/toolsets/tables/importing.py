"""import_table."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from itertools import chain, islice
from typing import Any

from ....protocol.errors import ToolError, invalid
from ...addins.slots.declare import slot_tool
from ...core import schema
from ...core.call import Call
from ...core.record import READ
from ...core.results import Result
from ...core.spreadsheets import grid
from ...core.spreadsheets.cells import squeezed
from ...revit import names
from ...revit.selector import WHERE
from ...revit.slots import Model, Slot
from ..plans import plan
from ..plans.decisions import REFUSED, UNCHANGED, decide
from . import added, keyed, numbers, repeats, stamp
from .accidents import hold_back_accidents, hold_back_whole_types
from .edits import Edit, Edits, check_size, find_edits, refuse_faults
from .headings import LEFT_OUT, Headings
from .proposals import Fault, propose, target_of


@slot_tool(
    also_in=("core",),
    effect=READ,
    takes_units=False,
    description="Turn a spreadsheet into a plan for apply_plan. Changes nothing. Takes an edited "
    "export_table file, or any sheet whose rows match the elements of where on the field key.",
    arguments={
        "path": schema.path(),
        "key": schema.name(),
        "where": {**WHERE, "shownAs": {"type": "object"}},
        "columns": schema.mapping(
            schema.text(), shownAs={"type": "object", "description": 'Header: parameter or ""'}
        ),
        "sheet": schema.name(),
        "decimalMark": schema.choice((".", ",")),
        "encoding": schema.name(),
        "document": names.DOCUMENT,
    },
    required=("path",),
    keywords="excel schedule workbook csv xlsx load read back room data sheet consultant",
)
def import_table(call: Call, model: Model) -> Result:
    arguments = call.arguments
    path = grid.table_path(arguments["path"])
    marks = arguments.get("decimalMark", numbers.MARKS)
    columns = arguments.get("columns", {})
    if "key" in arguments or "where" in arguments:
        found, headings, unmatched = _by_key(call, model)
    else:
        found = find_edits(path, arguments.get("sheet"), marks, arguments.get("encoding"))
        headings = Headings.of_model(call) if found.added else Headings(given=columns)
        unmatched = {}
    _follow_columns(columns, found, headings)
    repeated = (
        partial(repeats.among, call, model, arguments["where"]) if "key" in arguments else None
    )
    planned = plan_edits(found, model, marks, headings, repeated)
    if "key" in arguments and not (planned.proposals or found.repeats):
        reasons = (f"{what[0].upper()}{what[1:]}: {why}" for what, why in found.ignored)
        refuse_faults(["The matched rows hold no value for a parameter.", *reasons])
    for what, reason in found.ignored:
        call.skip(what, reason)
    return planned.result({"rowsRead": found.rows, **unmatched, **plan.offer(call, model, planned)})


def _by_key(call: Call, model: Model) -> tuple[Edits, Headings, dict[str, Any]]:
    arguments = call.arguments
    key, where = arguments.get("key"), arguments.get("where")
    if not key or not where:
        raise invalid('Give both key and where, such as "Number" and {"categories": ["Rooms"]}.')
    columns = arguments.get("columns", {})
    spellings = keyed.key_headers(key, names.listed(where, "categories"))
    expected = [*spellings, *columns]
    sheet = grid.read_grid(
        arguments["path"], arguments.get("sheet"), arguments.get("encoding"), expected
    )
    headings = Headings.of_model(call)
    field = keyed.key_field(key, headings)
    elements = model.query({**where, "fields": ["category" if field == "id" else field]})
    if field == "id":
        elements = elements._replace(rows=[[row[0], row[0]] for row in elements.rows])
    found, unmatched = keyed.match_rows(sheet, field, spellings, headings, elements)
    found.documents.add(stamp.document_hash(elements.document.key))
    return found, headings, {**elements.coverage, **unmatched}


def _follow_columns(columns: Mapping[str, str], found: Edits, headings: Headings) -> None:
    """Refuses what `columns` cannot do, and leaves out the exported columns that it excludes."""
    known = {name for header in found.headers.values() for name in headings.names_of(header)}
    for column, index in list(found.exported.items()):
        header = found.headers[index]
        own = [squeezed(header), squeezed(column.field)]
        known.update(own)
        meant = next((headings.given[name] for name in own if name in headings.given), column.field)
        if not meant:
            found.leave_exported(column, LEFT_OUT)
        elif squeezed(meant) not in own:
            raise invalid(
                f"{header!r} was exported as {column.field}, so columns can only leave it out. "
                f"To write it to {meant}, change its header in the file."
            )
    for given in columns:
        if squeezed(given) not in known:
            raise names.unknown("header in columns", given, found.headers.values(), "read_table")


def plan_edits(
    found: Edits,
    model: Model,
    decimal_marks: str,
    headings: Headings,
    find_repeats: Callable[[list[added.Read], str], set[str]] | None = None,
) -> plan.Plan:
    added.refuse_lost_units(found, headings)
    columns = added.named_columns(found, headings)
    edits = list(chain(found.edits, *columns.values()))
    check_size(len(edits))
    document, slots = model.read([target_of(edit) for edit in edits])
    if found.documents - {stamp.document_hash(document.key)}:
        raise ToolError(
            "wrong_document",
            f"The file holds rows exported from another document than {document.title!r}, or "
            "from before that was first saved, moved or renamed. Give that one as `document`, "
            "or export again.",
        )
    unsorted = zip(edits, slots)
    reads = list(islice(unsorted, len(found.edits)))
    by_column = {index: list(islice(unsorted, len(column))) for index, column in columns.items()}
    is_given = decimal_marks != numbers.MARKS
    filled = list(chain(*by_column.values()))
    evident = decimal_marks if is_given else added.evident_marks(filled)
    if find_repeats:
        found.repeats = find_repeats(filled, evident)
    for index, column in by_column.items():
        reads += added.usable(found, index, column, headings, evident)
    proposals, faults = [], []
    for edit, slot in reads:
        _check_same_element(edit, slot)
        marks = decimal_marks if edit.exported else evident
        try:
            proposals.append(propose(edit, slot, marks))
        except Fault as fault:
            faults.append(f"Cell {edit.cell} {fault}.")
    refuse_faults(faults)
    hold_back_accidents(found, [edit for edit, _ in reads], proposals, document)
    decide(proposals, "off")  # Each value has one source, its cell, so no policy has more to say.
    hold_back_whole_types(proposals)
    proposals.sort(key=lambda one: (one.decision != REFUSED, one.decision == UNCHANGED))
    return plan.Plan(document, proposals)


def _check_same_element(edit: Edit, slot: Slot | str) -> None:
    """Two models can share a path or a title, and ids too, but not the elements' unique ids."""
    now = stamp.element_hash(slot.unique_id) if isinstance(slot, Slot) else ""
    if now and edit.element and now != edit.element:
        raise ToolError(
            "wrong_document",
            f"Element {edit.element_id} is not the one that was exported with this id: the file is "
            "from another model of the same name, or a sync renumbered it. Export again.",
        )
