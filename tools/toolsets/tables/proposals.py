"""From an edited cell, and its parameter as it is now, to a proposed value."""

from __future__ import annotations

from ...core.spreadsheets.cells import Formatted, Unreadable, folded
from ...core.spreadsheets.formats import STYLED
from ...revit.selector import built_in_field
from ...revit.slots import REFERENCE, TEXT, YES_NO, Slot, Target, Value, yes_or_no
from ...revit.units import tidy
from ..plans.decisions import Proposal
from . import numbers, stamp, text
from .edits import Edit

_TRUTH = {"yes": 1, "y": 1, "true": 1, "no": 0, "n": 0, "false": 0}


class Fault(Exception):
    """The cell cannot be read. The text continues "Cell C7 ..." and ends with the fix."""


def target_of(edit: Edit) -> Target:
    return Target(edit.element_id, edit.column.field)


def propose(edit: Edit, found: Slot | str, decimal_marks: str) -> Proposal:
    content = edit.content
    if isinstance(content, Unreadable):
        raise Fault(content.cause)
    if isinstance(content, str):
        typed: Value = text.unguarded(content) if edit.via_csv else content
    else:
        typed = content.number if isinstance(content, Formatted) else float(content)
    proposal = Proposal.on(target_of(edit), found, typed)
    proposal.source = edit.cell
    if isinstance(found, str) or found.locked or found.kind == REFERENCE:
        return proposal  # Refused whatever the cell holds.
    if found.label is not None:
        proposal.refuse(f"{found.name} is chosen from a list, which a table cannot do.")
    elif folded(edit.column.unit or "") != folded(found.unit or ""):
        proposal.refuse(
            f"{found.name} of this element is in {found.unit or 'no unit'}, "
            "which is not the column's unit. Use the column in that unit, or export again."
        )
    else:
        proposal.value = (
            _text(edit, typed) if found.kind == TEXT else _number(edit, typed, found, decimal_marks)
        )
        if not found.holds(proposal.value) and (reason := _conflict(edit, found)):
            proposal.refuse(reason)
    return proposal


def _text(edit: Edit, typed: Value) -> str:
    if isinstance(edit.content, (bool, Formatted)):
        kind = edit.content.format.kind if isinstance(edit.content, Formatted) else "TRUE or FALSE"
        raise Fault(
            f"holds {kind}, and {edit.column.field} is text. "
            "Format the cell as Text and type it again"
        )
    return typed if isinstance(typed, str) else f"{typed:.15g}"  # A spreadsheet keeps 15 digits.


def _number(edit: Edit, typed: Value, slot: Slot, decimal_marks: str) -> Value:
    if isinstance(edit.content, Formatted) and edit.content.format.kind != STYLED:
        raise Fault(
            f"holds {edit.content.format.kind}, and {slot.name} is a number. "
            "Format the cell as General and type it again"
        )
    if not isinstance(typed, str):
        return typed
    spelling = typed.strip()
    if slot.kind == YES_NO and spelling.lower() in _TRUTH:
        return _TRUTH[spelling.lower()]
    readings = numbers.readings(spelling, decimal_marks, slot.unit)
    if len(readings) > 1:
        low, high = sorted(map(tidy, readings), key=lambda number: abs(float(number or 0)))
        raise Fault(
            f"holds {spelling!r}, which is {low} or {high}: the mark may start the decimals or "
            'group thousands. Pass decimalMark "." or ",", or add a 0 to the decimals'
        )
    if spelling and not readings:
        wanted = "Yes or No" if slot.kind == YES_NO else "a plain number"
        unit = f" in {slot.unit}" if slot.unit else ""
        raise Fault(f"holds {spelling[:40]!r}, which {slot.name} cannot take. Type {wanted}{unit}")
    return readings[0] if readings else None


def _conflict(edit: Edit, slot: Slot) -> str | None:
    forms = [tidy(slot.value)]
    if slot.kind == YES_NO and slot.value is not None:
        forms.append(yes_or_no(slot.value))
    if edit.exported in map(stamp.value_hash, forms):
        return None
    if built_in_field(edit.column.field):
        return (
            f"The column does not show what the parameter {slot.name} holds now. "
            f"To edit that, export the field {slot.parameter_id}."
        )
    return (
        "Conflict: this was edited in the file, and has also changed in the model since the "
        "export, perhaps by an earlier import. Export again, or set it with set_parameter."
    )
