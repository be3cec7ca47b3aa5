"""Telling what someone typed from what only happened to a cell.

A spreadsheet invents no values. Untyped, a cell can only come to hold a worse copy of its own
value (emptied, rounded, converted, garbled) or the value of another cell. An edit that can be
explained in either way is not confirmed: it is refused if no one would type it, else reviewed.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from ...core.results import counted
from ...core.spreadsheets.cells import Formatted
from ...core.spreadsheets.formats import DATE
from ...revit.selector import type_parameter
from ...revit.slots import Document
from ...revit.units import tidy
from ..plans.decisions import CONFIRMED, REVIEW, REVIEW_FROM, Proposal
from . import letters, numbers, stamp, text
from .edits import Edit, Edits, hashes_of
from .headings import Column
from .plain import NEAR
from .proposals import holds, is_choice, scale_of


def hold_back_accidents(
    found: Edits, edits: Sequence[Edit], proposals: Sequence[Proposal], document: Document
) -> None:
    moves = _moves([*found.edits, *found.left_out])  # A value can come from an excluded column.
    for edit, proposal in zip(edits, proposals):
        slot, new = proposal.slot, proposal.value
        if slot is None or slot.locked or proposal.decision:
            continue  # Refused already, or about to be.
        if new is None or holds(slot, new):
            continue
        old = tidy(slot.label if is_choice(slot) else slot.value)
        if isinstance(new, str):
            if damage := _damage(edit, old or "", new):
                proposal.refuse(damage)
                continue
            worse = _worse_text(edit, old or "", new, found.is_unicode)
        else:
            worse = _worse_number(edit, old, new, scale_of(edit, slot) or 1)
        if doubt := edit.doubt or moves.get(edit.cell) or worse or _unsure_model(edit, document):
            proposal.confidence = REVIEW_FROM
            proposal.notes.append(doubt)


def hold_back_whole_types(proposals: Sequence[Proposal]) -> None:
    """Unless the row or the header names the type, nothing shows that a cell is the type's."""
    confirmed = [(one, one.slot) for one in proposals if one.slot and one.decision == CONFIRMED]
    elements = defaultdict(set)
    for one, slot in confirmed:
        elements[slot.key].add(one.target.element_id)
    for one, slot in confirmed:
        is_meant = slot.owner_id in elements[slot.key] or type_parameter(one.target.parameter)
        if not is_meant and (others := (slot.instances or 0) - len(elements[slot.key])) > 0:
            one.decision = REVIEW
            one.notes.append(
                f"It also changes {counted(others, 'element')} that the file does not."
            )


def _moves(edits: Sequence[Edit]) -> dict[str, str]:
    """By cell, a note on each that took a value which another in its column or row gave up.

    The giver gets one too, so that a move is applied whole or not at all.
    """
    empty = stamp.value_hash(None)
    givers: dict[tuple[Column | int, str], list[str]] = {}
    for edit in edits:
        for line in (edit.column, edit.element_id):
            givers.setdefault((line, edit.exported), []).append(edit.cell)
    takers: dict[tuple[Column | int, str], str] = {}
    notes = {}
    hint = "Cells may have been shifted, or sorted without their rows."
    for edit in edits:
        for held in hashes_of(edit) - {empty, edit.exported}:
            for key in ((edit.column, held), (edit.element_id, held)):
                if key in givers:
                    notes[edit.cell] = f"This value was exported in {givers[key][0]}. {hint}"
                    takers.setdefault(key, edit.cell)
    for taken, taker in takers.items():
        for giver in givers[taken]:
            notes.setdefault(giver, f"Its exported value is now in {taker}. {hint}")
    # A shift leaves a hole, and takes along what was typed before it, which no hash can trace.
    shifted = {
        edit.column
        for edit in edits
        if (edit.column, edit.exported) in takers and empty in hashes_of(edit)
    }
    for edit in edits:
        if edit.column in shifted:
            notes.setdefault(edit.cell, f"Other values of this column have moved. {hint}")
    return notes


def _is_kept_as_text(edit: Edit) -> bool:
    content = edit.content
    return isinstance(content, str) and (not edit.via_csv or content.startswith(("'", '="')))


def _damage(edit: Edit, old: str, new: str) -> str | None:
    if letters.is_garbled(old, new):
        return (
            "The file was saved or opened in an encoding that spoiled this text's letters. "
            'Start from a good copy, and keep the file as .xlsx or "CSV UTF-8".'
        )
    became = None if _is_kept_as_text(edit) else text.converted(old, new)
    if became is None:
        return None
    fix = "type an apostrophe before it" if edit.via_csv else "format it as Text and type it again"
    return f"The spreadsheet seems to have turned this text into {became}. If it is meant, {fix}."


def _worse_text(edit: Edit, old: str, new: str, is_unicode: bool) -> str | None:
    if isinstance(edit.content, Formatted) and edit.content.format.kind == DATE:
        return "The cell holds a date, which may have been typed in another form."
    if text.only_adds_blanks(old, new):
        return "Only spaces differ, which may be an accident."
    if not edit.exported and text.adds_unseen(old, new):
        return "The text holds a character that cannot be seen, such as a no-break space."
    if not new:
        return "The cell is empty, so this clears the value."
    if letters.may_be_misread(old, new) or (
        edit.via_csv and letters.may_be_lost(old, new, is_unicode)
    ):
        return "The file's encoding may have replaced letters of this text."
    if not _is_kept_as_text(edit) and text.may_be_converted(old, new):
        return "The spreadsheet may have turned what was typed into a number or a date."
    return None


def _worse_number(edit: Edit, old: object, new: float, scale: float) -> str | None:
    if not isinstance(old, (int, float)):
        return None
    before, after = tidy(old / scale), tidy(new / scale)
    if edit.via_csv and numbers.lost_its_mark(before, after):
        return "The spreadsheet may have dropped this number's decimal mark."
    if edit.exported:
        is_rounded = edit.via_csv and numbers.is_rounded(before, after)
        return "A CSV is saved as displayed, so this may only be rounding." if is_rounded else None
    is_near = may_be_printed(edit, old, new, scale)
    return "This may only be the model's number, rounded." if is_near else None


def may_be_printed(edit: Edit, old: float, new: float, scale: float) -> bool:
    """Revit prints a schedule rounded: by up to half an inch, where it is in feet and inches."""
    if isinstance(edit.content, str) and edit.content.rstrip().endswith('"'):
        is_near = abs(old - new) <= 12.7
    else:
        is_near = numbers.is_rounded(tidy(old / scale), tidy(new / scale))
    return is_near and abs(old - new) < 2 * NEAR * abs(old)


def _unsure_model(edit: Edit, document: Document) -> str | None:
    if edit.element or not edit.exported or document.key != document.title:
        return None
    return "This model was never saved, so only its title shows that the file is from it."
