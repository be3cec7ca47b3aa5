"""From an edited cell, and its parameter as it is now, to a proposed value."""

from __future__ import annotations

from ...core.spreadsheets.cells import Formatted, Unreadable, folded, shown
from ...core.spreadsheets.formats import STYLED
from ...revit import units, values
from ...revit.selector import built_in_field
from ...revit.slots import REFERENCE, TEXT, YES_NO, Slot, Target, Value, yes_or_no
from ...revit.units import tidy
from ..plans.decisions import Proposal
from . import numbers, stamp
from .edits import Edit


class Fault(Exception):
    """The cell cannot be read. The text continues "Cell C7 ..." and ends with the fix."""


class Ambiguous(Fault):
    """It can be read in two ways, and an argument settles that for the whole file."""


def target_of(edit: Edit) -> Target:
    return Target(edit.element_id, edit.column.field, as_read=bool(edit.exported))


def is_choice(slot: Slot) -> bool:
    return slot.kind == REFERENCE or slot.label is not None or bool(slot.choices)


def scale_of(edit: Edit, slot: Slot) -> float | None:
    """How many of the parameter's unit make one of the column's. None if they do not fit."""
    unit = edit.column.unit
    if folded(unit or "") == folded(slot.unit or ""):
        return 1
    if not edit.exported and (not unit or slot.kind == TEXT):
        return 1
    return units.scale(unit, slot.unit) if unit and slot.unit else None


def propose(edit: Edit, found: Slot | str, decimal_marks: str) -> Proposal:
    proposal = Proposal.on(target_of(edit), found, _typed(edit))
    proposal.source = edit.cell
    try:
        if isinstance(edit.content, Unreadable):
            raise Fault(edit.content.cause)
        if isinstance(found, Slot) and not found.locked:  # Else refused whatever the cell holds.
            _read(edit, found, proposal, decimal_marks)
    except Fault as fault:
        if edit.exported or isinstance(fault, Ambiguous):
            raise
        proposal.refuse(f"The cell {fault}.")  # Other people's sheets have "TBC" among numbers.
    return proposal


def _typed(edit: Edit) -> Value:
    content = edit.content
    if isinstance(content, float):
        return content
    return edit.origin.unmarked(shown(content) if edit.exported else shown(content).strip())


def _read(edit: Edit, slot: Slot, proposal: Proposal, decimal_marks: str) -> None:
    scale, typed = scale_of(edit, slot), proposal.value
    if scale is None:
        proposal.refuse(
            f"{slot.name} of this element is in {slot.unit or 'no unit'}, "
            "which is not the column's unit. Use a column in that unit."
        )
        return
    if slot.kind == TEXT or is_choice(slot):
        proposal.value = _text(edit, typed)
        if stamp.value_hash(proposal.value) == stamp.value_hash(slot.value):
            proposal.value = slot.value  # A file has its own line ends.
    else:
        proposal.value = _number(edit, typed, slot, scale, decimal_marks)
        if _exports_alike(slot.value, proposal.value, scale):
            proposal.value = slot.value
    if edit.exported and not holds(slot, proposal.value) and (why := _conflict(edit, slot, scale)):
        proposal.refuse(why)


def _exports_alike(old: Value, new: Value, scale: float) -> bool:
    """A number loses its last digits in a file, or in feet, which is no edit."""
    if not (isinstance(old, (int, float)) and isinstance(new, (int, float))):
        return False
    return numbers.spelled(tidy(old / scale)) == numbers.spelled(tidy(new / scale))


def holds(slot: Slot, value: Value) -> bool:
    if not is_choice(slot):
        return slot.holds(value)
    typed = str(value or "")
    if folded(typed) in (folded(str(name or "")) for name in _names(slot)):
        return True
    return any(one.is_called(typed, folded) for one in slot.choices if one.value == slot.value)


def _names(slot: Slot) -> list[Value]:
    full = (choice.full_name for choice in slot.choices if choice.value == slot.value)
    return [slot.label, values.shown(slot, slot.value), *full]


def _text(edit: Edit, typed: Value) -> str:
    if edit.exported and isinstance(edit.content, (bool, Formatted)):
        kind = edit.content.format.kind if isinstance(edit.content, Formatted) else "TRUE or FALSE"
        raise Fault(
            f"holds {kind}, and {edit.column.field} is text. "
            "Format the cell as Text and type it again"
        )
    return typed if isinstance(typed, str) else shown(edit.content)


def _number(edit: Edit, typed: Value, slot: Slot, scale: float, decimal_marks: str) -> Value:
    content = edit.content
    if isinstance(content, Formatted):
        if content.format.kind != STYLED:
            raise Fault(
                f"holds {content.format.kind}, and {slot.name} is a number. "
                "Format the cell as General and type it again"
            )
        # A format such as 0.0" m" may be all that gives the unit.
        own = content.format.suffix
        typed = content.number
        scale = (slot.unit and own and units.scale(own, slot.unit)) or scale
    if not isinstance(typed, str):
        return typed and typed * scale
    spelling = typed.strip()
    if slot.kind == YES_NO and spelling.lower() in values.TRUTH:
        return values.TRUTH[spelling.lower()]
    readings = [number * scale for number in numbers.readings(spelling, decimal_marks)]
    readings = readings or numbers.readings(spelling, decimal_marks, slot.unit)
    if len(readings) > 1:
        low, high = sorted((tidy(number / scale) for number in readings), key=abs)
        raise Ambiguous(
            f"holds {spelling!r}, which is {low} or {high}: the mark may start the decimals or "
            'group thousands. Pass decimalMark "." or ",", or add a 0 to the decimals'
        )
    if spelling and not readings:
        wanted = "Yes or No" if slot.kind == YES_NO else "a plain number"
        unit = f" in {edit.column.unit or slot.unit}" if slot.unit else ""
        raise Fault(f"holds {spelling[:40]!r}, which {slot.name} cannot take. Type {wanted}{unit}")
    return readings[0] if readings else None


def _conflict(edit: Edit, slot: Slot, scale: float) -> str | None:
    forms = [tidy(slot.value / scale if isinstance(slot.value, (int, float)) else slot.value)]
    if slot.kind == YES_NO and slot.value is not None:
        forms.append(yes_or_no(bool(slot.value)))
    if is_choice(slot) and slot.value is not None:
        forms += filter(None, _names(slot))
        forms += [choice.name for choice in slot.choices if choice.value == slot.value]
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
