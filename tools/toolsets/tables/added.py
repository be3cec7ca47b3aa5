"""Columns that we did not export: which of them are read, and as what."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...core.spreadsheets import cells
from ...core.spreadsheets.check_column import column_hash, fields_meant
from ...revit import units
from ...revit.slots import NUMBER, Slot
from . import numbers
from .edits import Edit, Edits, refuse_faults
from .headings import UNIT_CHOICES, Headings

Read = tuple[Edit, "Slot | str"]

_NOT_MM_BELOW = 400  # As m, ft, in or cm, a room's height is less than this.
_USUAL_UNITS = {*units.SCALES, *(unit for one in UNIT_CHOICES.values() for unit in one.values())}
_BARE = re.compile(r"[-+\d.,\s]+")
_REMARK = re.compile(r"[(\[].*[)\]]")


def refuse_lost_units(found: Edits, headings: Headings) -> None:
    """A header that lost its unit, or has another, would pass for a column that someone added."""
    if not found.lost_columns:
        return
    known = {*_USUAL_UNITS, *headings.units.values()}
    refuse_faults(
        [
            f"Column {cells.column_letters(index)} was exported as '{name} ({unit})'. "
            f"Restore that header, and give its values in {unit}."
            for index, header in found.headers.items()
            for name in {name for name, _ in fields_meant(header)}
            for unit in known
            if column_hash(name, unit) in found.lost_columns
        ]
    )


def named_columns(found: Edits, headings: Headings) -> dict[int, list[Edit]]:
    """By column, the edits of those whose header names a parameter. The others are reported."""
    named = {}
    exported = {cells.folded(column.field) for column in found.exported}
    for index, edits in sorted(found.added.items()):
        meaning = headings.meaning(found.headers.get(index, ""))
        if isinstance(meaning, str):
            found.leave_column(index, meaning)
        elif cells.folded(meaning.field) in exported:
            found.leave_column(index, f"{meaning.field} is read from the exported column.")
        else:
            named[index] = [edit._replace(column=meaning) for edit in edits]
    return named


def usable(
    found: Edits, index: int, column: Sequence[Read], headings: Headings, marks: str
) -> list[Read]:
    """A column that no element can take, such as a room's Area, is reported once."""
    changed = [(edit, slot) for edit, slot in column if edit.cell not in found.repeats]
    if not changed:
        return []
    slots = [slot for _, slot in column if isinstance(slot, Slot)]
    reasons = {slot.locked for slot in slots}
    if not slots or (len(reasons) == 1 and None not in reasons):
        found.leave_column(index, str(slots[0].locked if slots else column[0][1]))
        return []
    doubt = _unsure_unit(found.headers[index], column, headings, marks)
    once = {(edit.element_id, edit.content): (edit, slot) for edit, slot in reversed(changed)}
    return [
        (edit._replace(doubt=edit.doubt or doubt) if _is_bare(edit) else edit, slot)
        for edit, slot in reversed(once.values())
    ]


def _is_bare(edit: Edit) -> bool:
    return bool(_BARE.fullmatch(cells.shown(edit.content)))


def _unsure_unit(header: str, column: Sequence[Read], headings: Headings, marks: str) -> str | None:
    unit = next((slot.unit for _, slot in column if isinstance(slot, Slot) and slot.unit), None)
    if column[0][0].column.unit or unit not in units.SCALES:
        return None
    bare = (cells.shown(edit.content) for edit, _ in column if _is_bare(edit))
    largest = max(
        (abs(number) for one in bare for number in numbers.readings(one, marks)), default=0
    )
    is_small = unit == "mm" and largest < _NOT_MM_BELOW
    if largest and (is_small or unit in headings.not_displayed or _REMARK.search(header)):
        field = column[0][0].column.field
        return f"The header has no unit, so {unit} is assumed. Name one, as in '{field} ({unit})'."
    return None


def evident_marks(reads: Sequence[Read]) -> str:
    """The decimal mark with which alone some numbers can be read, if they agree on one."""
    typed = {
        (edit.content, slot.unit)
        for edit, slot in reads
        if isinstance(edit.content, str) and isinstance(slot, Slot) and slot.kind == NUMBER
    }
    fitting = {
        "".join(mark for mark in numbers.MARKS if numbers.readings(text, mark, unit))
        for text, unit in typed
    } - {"", numbers.MARKS}
    return fitting.pop() if len(fitting) == 1 else numbers.MARKS
