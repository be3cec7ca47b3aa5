"""Names, numbers and Marks that a plan would give to two elements."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...revit import naming
from ...revit.slots import Slot
from .decisions import CONFIRMED, REVIEW, Proposal


def hold_back_clashes(proposals: Sequence[Proposal]) -> None:
    """Afterwards the plan applies with acceptReview, and without it makes no duplicate either."""
    named = [(one, one.slot) for one in proposals if one.slot and one.slot.namesakes is not None]
    movers = [(one, slot) for one, slot in named if one.may_be_written]
    for one, slot, rival in _clashes(movers, only_unique_stay=True):
        if slot.parameter_id in naming.UNIQUE:
            one.refuse(f"{slot.name} {one.value!r} is taken: element {rival} would have it too.")
        else:
            _review(one, f"Duplicate {slot.name}: element {rival} would have {one.value!r} too.")
    movers = [(one, slot) for one, slot in named if one.decision == CONFIRMED]
    for one, _, rival in _clashes(movers, only_unique_stay=False):
        _review(one, f"Element {rival} gives up {one.value!r} only with acceptReview.")


def _review(proposal: Proposal, reason: str) -> None:
    proposal.decision = REVIEW
    proposal.notes.insert(0, reason)


def _clashes(
    movers: list[tuple[Proposal, Slot]], *, only_unique_stay: bool
) -> Iterator[tuple[Proposal, Slot, int]]:
    """Each value that another element would have too, and that element.

    One that is held back keeps its old text, which may in turn be what another wanted.
    """
    moving = {(id(slot.namesakes), slot.owner_id) for _, slot in movers}
    kept = {
        naming.key(slot, text): element
        for group, slot in {id(slot.namesakes): slot for _, slot in movers}.items()
        for element, text in (slot.namesakes or {}).items()
        if (group, element) not in moving
    }
    wanted = defaultdict(list)
    for one, slot in movers:
        if str(one.value).strip():
            wanted[naming.key(slot, one.value)].append((one, slot))
    unchecked = list(wanted)
    while unchecked:
        key = unchecked.pop()
        owners = list(dict.fromkeys(slot.owner_id for _, slot in wanted.get(key, ())))
        if key not in kept and len(owners) < 2:
            continue
        for one, slot in wanted.pop(key, ()):
            yield one, slot, kept.get(key) or owners[owners[0] == slot.owner_id]
            if slot.parameter_id in naming.UNIQUE or not only_unique_stay:
                old = naming.key(slot, slot.value)
                kept.setdefault(old, slot.owner_id)
                unchecked.append(old)
