"""A plan: decided values kept under a token, shown as a table, and applied at most once."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from ....protocol.errors import ToolError
from ...addins.job.parameters import STANDS
from ...addins.script.running import undo_name
from ...core.call import Call
from ...core.results import Json, Result, Rows, counted, table
from ...core.tokens import TokenStore
from ...revit import values
from ...revit.slots import Change, Document, Model, Value
from ...revit.units import tidy
from . import decisions
from .clashes import hold_back_clashes
from .decisions import CONFIRMED, REFUSED, REVIEW, UNCHANGED, UNKNOWN, Proposal

MAX_VALUES = 300_000  # In one plan, and in all that are kept.
_SHOWN_WHOLE = 50  # Values. The answers about a larger plan are brief, and the rest is paged.
_BRIEF_BYTES = 2000
_REPEATED_WHOLE = 10
_SAMPLES = 3
_HELD_BACK = {
    REVIEW: "It is graded REVIEW, and acceptReview was not given.",
    UNKNOWN: f"Its confidence is below {decisions.REVIEW_FROM:.2f}.",
}


class Plan(NamedTuple):
    document: Document
    proposals: list[Proposal]

    @property
    def is_large(self) -> bool:
        return len(self.proposals) > _SHOWN_WHOLE

    def result(self, answer: Json) -> Result:
        return Result(answer, first_page_bytes=_BRIEF_BYTES if self.is_large else None)


class Plans(TokenStore[Plan]):
    def __init__(self) -> None:
        # Long enough for a person to read a large plan; staleness is checked in Revit anyway.
        super().__init__("Plan or import again.", minutes=60, capacity=8)

    def issue(self, value: Plan) -> str:
        token = super().issue(value)
        with self._lock:
            while sum(len(plan.proposals) for _, plan in self._entries.values()) > MAX_VALUES:
                del self._entries[next(iter(self._entries))]
        return token


def offer(call: Call, model: Model, plan: Plan) -> dict[str, Any]:
    """Keep a decided plan for apply_plan, and show it. One that is all refused is an error."""
    hold_back_clashes(plan.proposals)
    plan.proposals[:] = _once_for_each_type(plan.proposals)
    counts = Counter(proposal.decision for proposal in plan.proposals)
    in_order = _telling_first(plan.proposals) if plan.is_large else plan.proposals
    columns = ["id", "parameter", "old", "new", "unit", "decision", "source", "note"]
    row_of = _planned_row
    if any(map(_known_as, plan.proposals)):
        columns, row_of = [*columns, "element"], _named_row
    shown = {
        "counts": {name: counts[name] for name in decisions.DECISIONS if counts[name]},
        **table(columns, Rows(in_order, row_of)),
    }
    if set(counts) == {REFUSED}:
        opening = "Every value is refused, so there is no plan and nothing was changed."
        raise _nothing_to_write(opening, plan.proposals[0], plan.result(shown))
    confirmed = (one.slot for one in plan.proposals if one.decision == CONFIRMED)
    model.check_size(len({slot.key for slot in confirmed if slot}))
    token = call.session.state(Plans).issue(plan)
    return {"document": plan.document.title, "contextToken": token, **shown}


def _once_for_each_type(proposals: list[Proposal]) -> list[Proposal]:
    """A type's value that is planned alike through many instances is one value."""
    kept: dict[object, Proposal] = {}
    for index, one in enumerate(proposals):
        if one.slot and one.slot.instances is not None:
            kept.setdefault((one.slot.key, one.value, one.decision, one.source, *one.notes), one)
        else:
            kept[index] = one
    return list(kept.values())


def _telling_first(proposals: list[Proposal]) -> list[Proposal]:
    """A few samples; then the exceptions, one of each kind before any repeats; then the rest."""
    seen: Counter[tuple[str, str]] = Counter()
    samples = _samples(proposals)

    def rank(proposal: Proposal) -> tuple[int, ...]:
        kind = (proposal.decision, _kind_of(" ".join(proposal.notes)))
        seen[kind] += 1
        if (place := samples.get(id(proposal))) is not None:
            return (0,) if place < _SAMPLES else (1, 1, 2)
        if proposal.decision in (REFUSED, REVIEW, UNKNOWN):
            return 1, seen[kind]
        if proposal.notes and seen[kind] == 1:
            return 1, 1, 1
        return 2, proposal.decision == UNCHANGED

    return sorted(proposals, key=rank)


def _samples(proposals: list[Proposal]) -> dict[int, int]:
    """The place of each sample, by its `id`. Every item of `set` has one, so none goes unseen."""
    confirmed = [one for one in proposals if one.decision == CONFIRMED]
    plain = [one for one in confirmed if not one.notes]
    firsts: dict[object, int] = {}
    for one in plain + [one for one in confirmed if one.rule]:
        firsts.setdefault(one.rule, id(one))
    chosen = list(dict.fromkeys([*firsts.values(), *map(id, plain[:_SAMPLES])]))
    return {key: place for place, key in enumerate(chosen[: max(len(firsts), _SAMPLES)])}


def _kind_of(note: str) -> str:
    """A note without the ids and values that tell one row's from the next."""
    return re.sub(r"'[^']*'|\d+", "", note)


def _nothing_to_write(opening: str, first: Proposal, data: Any = None) -> ToolError:
    code = "policy_blocked" if first.against_policy else "invalid_arguments"
    return ToolError(code, f"{opening} {_what(first)}: {_why_held_back(first)}", data)


def _what(proposal: Proposal) -> str:
    return f"{proposal.target.parameter} of element {proposal.target.element_id}"


def _why_held_back(proposal: Proposal) -> str:
    return _HELD_BACK.get(proposal.decision) or proposal.notes[0]


def _report_held_back(call: Call, plan: Plan, held_back: list[Proposal]) -> None:
    alike = defaultdict(list)
    for index, proposal in enumerate(held_back):
        alike[_kind_of(_why_held_back(proposal)) if plan.is_large else index].append(proposal)
    for first, *others in alike.values():
        more = f", and {len(others)} more like it" if others else ""
        call.skip(_what(first) + more, _why_held_back(first), 1 + len(others))


def _known_as(proposal: Proposal) -> str | None:
    """None where the old value says it already."""
    slot = proposal.slot
    return slot.known_as or None if slot and slot.known_as != slot.value else None


def _named_row(proposal: Proposal) -> list[Value]:
    return [*_planned_row(proposal), _known_as(proposal)]


def _planned_row(proposal: Proposal) -> list[Value]:
    slot = proposal.slot
    unit = slot.unit if slot else proposal.unit
    new = values.shown(slot, proposal.value) if slot else tidy(proposal.value)
    return [
        proposal.target.element_id,
        slot.name if slot else proposal.target.parameter,
        values.shown(slot, slot.value) if slot else None,
        f"{new} {proposal.unit}" if proposal.unit not in (None, unit) else new,
        unit,
        proposal.decision,
        proposal.source,
        " ".join(proposal.notes) or None,
    ]


def apply(call: Call, model: Model) -> Result:
    token, accept_review = call.arguments["contextToken"], call.arguments.get("acceptReview", False)
    plans = call.session.state(Plans)
    plan = plans.peek(token)
    call.document, call.count = plan.document.title, 0
    changes, held_back = _sorted_out(plan, accept_review)
    _report_held_back(call, plan, held_back)
    count = sum(not change.slot.holds(change.new) for change in changes)
    if held_back and not count:
        opening = "No value of this plan can be written, so nothing was changed."
        raise _nothing_to_write(opening, held_back[0])
    plans.take(token)
    answer = {"document": plan.document.title, "written": count, "unchanged": len(changes) - count}
    if not changes:
        return plan.result(answer)
    call.count = count
    name = undo_name(call, f"Set {counted(count, 'parameter value')}")
    written = model.write(plan.document, changes, name)
    if count:
        answer["undoName"] = written.undo_name or name
    if written.deleted:
        answer["alsoDeleted"] = written.deleted
    if written.warnings:
        answer["warnings"] = written.warnings
    answer["verification"] = found = verification(changes, written.after)
    if found.get("mismatches"):  # The socket add-in has rolled back and failed before this.
        differing = counted(found["mismatches"], "value")
        raise ToolError("revit_error", f"Revit holds {differing} not as planned. {STANDS}", answer)
    # With nothing to add, the rows only repeat the plan.
    is_routine = not (held_back or written.deleted or written.warnings)
    if is_routine and count > _REPEATED_WHOLE and "rows" in found:
        call.for_journal = {"verification": found}
        answer["verification"] = {"mismatches": 0, "total": found["total"]}
    return plan.result(answer)


def _sorted_out(plan: Plan, accept_review: bool) -> tuple[list[Change], list[Proposal]]:
    """One change for each parameter, however many rows name it; and what is held back."""
    accepted = (CONFIRMED, UNCHANGED, REVIEW) if accept_review else (CONFIRMED, UNCHANGED)
    changes: dict[tuple[int, str], Change] = {}
    held_back = []
    for proposal in plan.proposals:
        slot = proposal.slot
        if not slot or proposal.decision not in accepted:
            held_back.append(proposal)
        # A replacement that found nothing proposes the old value, and gives way to any other.
        elif slot.key not in changes or slot.holds(changes[slot.key].new):
            changes[slot.key] = Change(proposal.target, slot, proposal.value)

    def is_written(one: Proposal) -> bool:
        """With this very value, as through another instance of its type."""
        change = changes.get(one.slot.key) if one.slot else None
        return change is not None and change.new == one.value

    return list(changes.values()), [one for one in held_back if not is_written(one)]


def verification(changes: Sequence[Change], after: list[Value] | None) -> dict[str, Any]:
    if after is None:
        return {"error": "The values were written, but could not be read again. Query them."}
    differing: list[list[Value]] = []
    matching: list[list[Value]] = []
    for (target, slot, new), now in zip(changes, after):
        states = (values.shown(slot, value) for value in (slot.value, now))
        row: list[Value] = [target.element_id, slot.name, *states, slot.unit]
        notes = values.remarks(slot)
        if not slot._replace(value=now).holds(new):
            notes.insert(0, f"Differs from the planned {tidy(new)!r}.")
            differing.append([*row, " ".join(notes)])
        elif not slot.holds(new):
            matching.append([*row, " ".join(notes) or None])
    columns = ["id", "parameter", "before", "after", "unit", "note"]
    return {"mismatches": len(differing), **table(columns, differing + matching)}
