"""plan_parameter_writes and apply_plan."""

from __future__ import annotations

from typing import Any

from revit_mcp_stdio.tools.calls import schema
from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.calls.record import READ, WRITE, tool
from revit_mcp_stdio.tools.model import names
from revit_mcp_stdio.tools.plans import plan
from revit_mcp_stdio.tools.plans.arguments import REQUIRED, VALUE, target_of
from revit_mcp_stdio.tools.plans.decisions import Proposal, decide
from revit_mcp_stdio.tools.plans.model import model_for

_WRITE = schema.fields(
    {**VALUE, "confidence": schema.number(minimum=0, maximum=1), "source": schema.name()}, REQUIRED
)


@tool(
    toolset="plans",
    also_in=("core",),
    addins=("socket", "job"),
    effect=READ,
    description="Preview many parameter edits: old, new and a decision for each, and a "
    "contextToken for apply_plan. Default units: mm, m2, m3, deg. "
    "Confidence under 0.95 is REVIEW; under 0.7 is never written.",
    arguments={
        "writes": schema.array(_WRITE, minItems=1, maxItems=200),
        "document": names.DOCUMENT,
    },
    required=("writes",),
    keywords="bulk batch update fill renumber rename marks set change values",
)
def plan_parameter_writes(call: Call) -> dict[str, Any]:
    writes = call.arguments["writes"]
    targets = [target_of(write) for write in writes]
    document, slots = model_for(call).read(targets)
    proposals = []
    for write, target, found in zip(writes, targets, slots):
        proposal = Proposal.on(target, found, write["value"])
        proposal.unit = write.get("unit")
        proposal.confidence = write.get("confidence", 1)
        proposal.source = write.get("source")
        proposals.append(proposal)
    decide(proposals, call.options.write_policy)
    return plan.offer(call, plan.Plan(document, proposals))


@tool(
    toolset="plans",
    also_in=("core",),
    addins=("socket", "job"),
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
def apply_plan(call: Call) -> dict[str, Any]:
    arguments = call.arguments
    return plan.apply(call, arguments["contextToken"], arguments.get("acceptReview", False))
