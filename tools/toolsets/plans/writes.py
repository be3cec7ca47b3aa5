"""plan_parameter_writes and apply_plan."""

from __future__ import annotations

from ....protocol.errors import ToolError, invalid
from ...addins.reading.where import select_to_change
from ...addins.slots.declare import slot_tool
from ...core import schema
from ...core.call import Call
from ...core.record import READ, WRITE
from ...core.results import Json, Result
from ...revit import names
from ...revit.arguments import PARAMETER_VALUE, PARAMETER_VALUE_REQUIRED, target_of
from ...revit.selector import SORT, WHERE
from ...revit.slots import Model, Slot
from . import ordering, plan, rules
from .decisions import CONFIRMED_FROM, REVIEW_FROM, Proposal, decide

_WRITE = schema.fields({**PARAMETER_VALUE, **rules.PROVENANCE}, PARAMETER_VALUE_REQUIRED)
_SORT = schema.either(
    SORT,
    schema.array(SORT, maxItems=5),
    shownAs={"type": "object", "description": "{field, direction}. Also x, y, z or position"},
)


@slot_tool(
    also_in=("core",),
    effect=READ,
    description="Edit parameters, rename, renumber or change Type, of one element or thousands: "
    "set with where, or writes by id. Returns a preview and a contextToken for apply_plan. "
    f"Default units: mm, m2, m3, deg. Confidence under {CONFIRMED_FROM} is REVIEW; "
    f"under {REVIEW_FROM} is never written.",
    arguments={
        "writes": schema.array(_WRITE, maxItems=200),
        "where": WHERE,
        "sort": _SORT,
        "set": schema.array(rules.SCHEMA, maxItems=50),
        "document": names.DOCUMENT,
    },
    keywords="bulk batch update fill renumber rename marks set change values find replace prefix "
    "swap type upper case capitals sheets views",
)
def plan_parameter_writes(call: Call, model: Model) -> Result:
    arguments = call.arguments
    has_rules = any(arguments.get(key) for key in ("where", "set", "sort"))
    are_rules_whole = arguments.get("set") and "where" in arguments
    if not (are_rules_whole if has_rules else arguments.get("writes")):
        raise invalid("Either writes is required, or where and set, or all three.")
    planned = _from_rules(call, model) if has_rules else _from_writes(arguments["writes"], model)
    if has_rules and arguments.get("writes"):
        more = _from_writes(arguments["writes"], model)
        names.require_same_document(planned.document.key, more.document.key)
        planned.proposals.extend(more.proposals)
    decide(planned.proposals, call.options.write_policy)
    return planned.result(plan.offer(call, model, planned))


def _from_writes(writes: list[Json], model: Model) -> plan.Plan:
    document, slots = model.read(list(map(target_of, writes)))
    return plan.Plan(document, list(map(_proposal, writes, slots)))


def _from_rules(call: Call, model: Model) -> plan.Plan:
    items = list(map(rules.parse, call.arguments["set"]))
    sort = call.arguments.get("sort") or []
    sort = sort if isinstance(sort, list) else [sort]
    fields = [*ordering.fields(sort), *(field for rule in items for field in rule.fields)]
    found = select_to_change(call, call.arguments["where"], *fields, facts=ordering.facts(sort))
    if (count := len(found.rows) * len(items)) > plan.MAX_VALUES:
        problem = f"That is {count:,} values, and a plan holds {plan.MAX_VALUES:,}. Narrow where."
        raise ToolError("too_large", problem)
    rows = ordering.ordered(found, sort)
    writes = [{**rule.item, "elementId": found.ids[row]} for row in rows for rule in items]
    planned = _from_writes(writes, model)
    names.require_same_document(found.key, planned.document.key)
    for index, rule in enumerate(items):
        own = planned.proposals[index :: len(items)]
        if not any(proposal.slot for proposal in own):
            name = rule.item["parameter"]
            raise invalid(f"No element can take {name}. {own[0].notes[0]}")
        rule.fill(own, found, rows)
    return planned


def _proposal(write: Json, found: Slot | str) -> Proposal:
    proposal = Proposal.on(target_of(write), found, write.get("value"))
    proposal.unit = write.get("unit")
    proposal.confidence = write.get("confidence", 1)
    proposal.source = write.get("source")
    return proposal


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
def apply_plan(call: Call, model: Model) -> Result:
    return plan.apply(call, model)
