"""import_table."""

from __future__ import annotations

from typing import Any

from ....protocol.errors import ToolError
from ...addins.slots.declare import slot_tool
from ...core import schema
from ...core.call import Call
from ...core.record import READ
from ...core.spreadsheets import grid
from ...revit.slots import Model, Slot
from ..plans import plan
from ..plans.decisions import REFUSED, decide
from . import numbers, stamp
from .accidents import hold_back_accidents
from .edits import Edit, Edits, find_edits, refuse_faults
from .proposals import Fault, propose, target_of


@slot_tool(
    also_in=("core",),
    effect=READ,
    description="Turn the edited cells of an export_table file into a plan for apply_plan. "
    "Changes nothing.",
    arguments={
        "path": schema.name(),
        "sheet": schema.name(),
        "decimalMark": schema.choice((".", ",")),
    },
    required=("path",),
    keywords="excel spreadsheet schedule workbook csv xlsx load read back",
)
def import_table(call: Call, model: Model) -> dict[str, Any]:
    arguments = call.arguments
    path = grid.table_path(arguments["path"], grid.READABLE)
    decimal_marks = arguments.get("decimalMark", numbers.MARKS)
    found = find_edits(path, arguments.get("sheet"), decimal_marks)
    planned = plan_edits(found, model, decimal_marks)
    for what, reason in found.ignored:
        call.skip(what, reason)
    return {"rowsRead": found.rows, **plan.offer(call, model, planned)}


def plan_edits(found: Edits, model: Model, decimal_marks: str) -> plan.Plan:
    document, slots = model.read([target_of(edit) for edit in found.edits])
    if found.documents - {stamp.document_hash(document.key)}:
        raise ToolError(
            "wrong_document",
            f"The file holds rows exported from another document than {document.title!r}, or "
            "from before that was first saved, moved or renamed. Activate that document, "
            "or export again.",
        )
    proposals, faults = [], []
    for edit, slot in zip(found.edits, slots):
        _check_same_element(edit, slot)
        try:
            proposals.append(propose(edit, slot, decimal_marks))
        except Fault as fault:
            faults.append(f"Cell {edit.cell} {fault}.")
    refuse_faults(faults)
    hold_back_accidents(found, proposals, document)
    decide(proposals, "off")  # Each value has one source, its cell, so no policy has more to say.
    proposals.sort(key=lambda proposal: proposal.decision != REFUSED)  # Onto the first page.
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
