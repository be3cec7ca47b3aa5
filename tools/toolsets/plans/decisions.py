"""Deciding on each proposed value. Nothing here touches Revit."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from ....protocol.errors import ToolError
from ...core.suggestions import first_few
from ...revit import values
from ...revit.slots import Slot, Target, Value
from ...revit.units import tidy

CONFIRMED, REVIEW, UNKNOWN = "CONFIRMED", "REVIEW", "UNKNOWN"
REFUSED, UNCHANGED = "REFUSED", "unchanged"
DECISIONS = (CONFIRMED, REVIEW, UNKNOWN, REFUSED, UNCHANGED)

CONFIRMED_FROM = 0.95
REVIEW_FROM = 0.70


@dataclass
class Proposal:
    """One value. `decide` converts it to the slot's unit and fills in the decision."""

    target: Target
    slot: Slot | None
    value: Value
    unit: str | None = None
    confidence: float = 1
    source: str | None = None
    decision: str = ""
    notes: list[str] = field(default_factory=list)
    against_policy: bool = False
    rule: object = None  # The item of `set` that proposed it.

    @classmethod
    def on(cls, target: Target, found: Slot | str, value: Value) -> Proposal:
        """`found` is what `Model.read` gave for the target."""
        proposal = cls(target, found if isinstance(found, Slot) else None, value)
        if isinstance(found, str):
            proposal.refuse(found)
        return proposal

    @property
    def may_be_written(self) -> bool:
        return self.decision in (CONFIRMED, REVIEW)

    def refuse(self, reason: str, *, against_policy: bool = False) -> None:
        self.decision = REFUSED
        self.against_policy |= against_policy
        self.notes.insert(0, reason)


def decide(proposals: Sequence[Proposal], policy: str) -> None:
    by_slot: dict[tuple[int, str], list[Proposal]] = defaultdict(list)
    for proposal in proposals:
        slot = proposal.slot
        if slot is None or proposal.decision:
            continue
        try:
            proposal.value = values.convert(slot, proposal.value, proposal.unit)
        except ToolError as error:
            proposal.refuse(error.message)
            continue
        proposal.unit = slot.unit
        _grade(proposal, slot, policy)
        by_slot[slot.key].append(proposal)
    for rivals in by_slot.values():
        if len(rivals) > 1 and len({tidy(rival.value) for rival in rivals}) > 1:
            _settle(rivals, policy)
    _refuse_through_old_types(proposals)
    _refuse_constrained_heights(proposals)


def _refuse_through_old_types(proposals: Sequence[Proposal]) -> None:
    live = [(one, one.slot) for one in proposals if one.slot and one.decision != REFUSED]
    retyped = {slot.owner_id for one, slot in live if slot.changes_type and one.may_be_written}
    for one, slot in live:
        if fault := values.on_old_type(slot, one.target.element_id, retyped, "this plan"):
            one.refuse(fault)


def _refuse_constrained_heights(proposals: Sequence[Proposal]) -> None:
    """Once a wall goes up to a level, Revit works out its height."""
    live = [(one, one.slot) for one in proposals if one.slot and one.decision != REFUSED]
    constrained = {
        slot.owner_id
        for one, slot in live
        if slot.parameter_id == "WALL_HEIGHT_TYPE" and one.value is not None and one.may_be_written
    }
    for one, slot in live:
        if slot.parameter_id == "WALL_USER_HEIGHT_PARAM" and slot.owner_id in constrained:
            one.refuse(f"{slot.name} follows from the top constraint that this plan sets.")


def _grade(proposal: Proposal, slot: Slot, policy: str) -> None:
    if slot.holds(proposal.value):
        proposal.decision = UNCHANGED
        return
    proposal.notes += values.remarks(slot)
    if slot.doubt:
        proposal.notes.insert(0, slot.doubt)
    if proposal.confidence >= CONFIRMED_FROM and not slot.doubt:
        proposal.decision = CONFIRMED
    else:
        proposal.decision = REVIEW if proposal.confidence >= REVIEW_FROM else UNKNOWN
    if not proposal.source and policy == "enforce":
        reason = "The write policy requires a source for each value. Give one."
        proposal.refuse(reason, against_policy=True)
    elif not proposal.source and policy == "warn":
        proposal.notes.append("Write policy: the value has no source.")


def _settle(rivals: list[Proposal], policy: str) -> None:
    """Different values for one parameter. Only the single most confident source can prevail."""
    if len({rival.target.element_id for rival in rivals}) > 1:
        for rival in rivals:
            rival.refuse(
                "Elements that share this type parameter were given different values. "
                "Give them one value, or give them different types."
            )
        return
    sources = list(dict.fromkeys(rival.source or "no source" for rival in rivals))
    disagreement = f"Sources disagree ({first_few(sources)})."
    top = max(rival.confidence for rival in rivals)
    leading = {tidy(rival.value) for rival in rivals if rival.confidence == top}
    for rival in rivals:
        if len(sources) == 1:
            rival.refuse("It was given different values. Plan one value for this parameter.")
        elif len(leading) > 1 or policy == "enforce":
            reason = f"{disagreement} Plan one value for this parameter."
            rival.refuse(reason, against_policy=policy == "enforce")
        elif tidy(rival.value) not in leading:
            rival.refuse("A more confident source gives another value.")
        elif policy == "warn":
            rival.notes.append(f"Write policy: {disagreement}")
