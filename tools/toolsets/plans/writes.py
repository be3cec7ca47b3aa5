"""plan_parameter_writes and apply_plan."""

from __future__ import annotations

from typing import Any

from ...addins.slots.declare import slot_tool
from ...core import schema
from ...core.call import Call
from ...core.record import READ, WRITE
from ...revit import names
from ...revit.arguments import PARAMETER_VALUE, PARAMETER_VALUE_REQUIRED, target_of
from ...revit.slots import Model
from ...revit.trials import COMMENT
from . import plan
from .decisions import Proposal, decide

_WRITE = schema.fields(
    {**PARAMETER_VALUE, "confidence": schema.number(minimum=0, maximum=1), "source": schema.name()},
    PARAMETER_VALUE_REQUIRED,
)


@slot_tool(
    also_in=("core",),
    effect=READ,
    description="Preview many parameter edits: old, new and a decision for each, and a "
    "contextToken for apply_plan. Default units: mm, m2, m3, deg. "
    "Confidence under 0.95 is REVIEW; under 0.7 is never written.",
    arguments={
        "writes": schema.array(_WRITE, minItems=1, maxItems=200),
        "document": names.DOCUMENT,
    },
    required=("writes",),
    trial=lambda on: {"writes": on.wall and [{"elementId": on.wall, **COMMENT}]},
    keywords="bulk batch update fill renumber rename marks set change values",
)
def plan_parameter_writes(call: Call, model: Model) -> dict[str, Any]:
    writes = call.arguments["writes"]
    targets = [target_of(write) for write in writes]
    document, slots = model.read(targets)
    proposals = []
    for write, target, found in zip(writes, targets, slots):
        proposal = Proposal.on(target, found, write["value"])
        proposal.unit = write.get("unit")
        proposal.confidence = write.get("confidence", 1)
        proposal.source = write.get("source")
        proposals.append(proposal)
    decide(proposals, call.options.write_policy)
    return plan.offer(call, model, plan.Plan(document, proposals))


@slot_tool(
    also_in=("core",),
    effect=WRITE,
    description="Write a plan from plan_parameter_writes or import_table as one undo entry, "
    "and verify it. Refused if a planned value changed since.",
    arguments={
        "contextToken": schema.name(),
        "acceptReview": schema.boolean("Also write REVIEW values"),
    },
    required=("contextToken",),
    keywords="commit confirm bulk parameter edits",
)
def apply_plan(call: Call, model: Model) -> dict[str, Any]:
    return plan.apply(call, model)
