"""plan_parameter_writes and apply_plan."""

from __future__ import annotations

import json
from typing import NamedTuple

from ....protocol.errors import ToolError, invalid
from ...addins.reading.selection import Selection
from ...addins.reading.where import select_to_change
from ...addins.slots.declare import slot_tool
from ...core import schema
from ...core.call import Call
from ...core.record import READ, WRITE
from ...core.results import Json, Result, present
from ...revit import names
from ...revit.arguments import PARAMETER_VALUE, PARAMETER_VALUE_REQUIRED, target_of
from ...revit.selector import SORT, WHERE, stands_alone
from ...revit.slots import Model, Slot
from . import ordering, plan, rules
from .decisions import CONFIRMED_FROM, REVIEW_FROM, Proposal, decide

_WHAT_IS_REQUIRED = "Either writes is required, or set with a where beside it or in each item."
_WRITE = schema.fields({**PARAMETER_VALUE, **rules.PROVENANCE}, PARAMETER_VALUE_REQUIRED)
_SORT = schema.either(
    SORT,
    schema.array(SORT, maxItems=5),
    shownAs={"type": "object", "description": "{field, direction}, or a list. Also position"},
)


class _Matches(NamedTuple):
    """The items of `set` that share a `where`, and its elements."""

    items: list[rules.Rule]
    found: Selection
    rows: list[int]
    start: int  # Of their values in the plan.

    def writes(self) -> list[Json]:
        ids = (self.found.ids[row] for row in self.rows)
        return [{**rule.item, "elementId": one} for one in ids for rule in self.items]

    def fill(self, planned: plan.Plan) -> None:
        names.require_same_document(self.found.key, planned.document.key)
        end = self.start + len(self.rows) * len(self.items)
        for index, rule in enumerate(self.items, self.start):
            own = planned.proposals[index : end : len(self.items)]
            if not any(proposal.slot for proposal in own):
                name = rule.item["parameter"]
                raise invalid(f"No element can take {name}. {own[0].notes[0]}")
            rule.fill(own, self.found, self.rows)
            for proposal in own:
                proposal.rule = rule


@slot_tool(
    also_in=("core",),
    effect=READ,
    takes_units=False,
    description="Edit parameters, rename, renumber or change Type, of any elements: "
    "set with where, or writes by id. Returns a preview for apply_plan. "
    f"In mm, m2, m3, deg. Confidence under {CONFIRMED_FROM} is REVIEW; "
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
    items, writes = list(map(rules.parse, arguments.get("set", ()))), arguments.get("writes")
    if not items and (not writes or arguments.get("where") or arguments.get("sort")):
        raise invalid(_WHAT_IS_REQUIRED)
    matches: list[_Matches] = []
    asked: list[Json] = []
    for where, alike in _by_where(items, arguments.get("where")):
        matches.append(_matches(call, where, alike, len(asked)))
        asked += matches[-1].writes()
    asked += writes or ()
    # In one read: only slots that were read together can be seen to share a name or a Mark.
    document, slots = model.read(list(map(target_of, asked)))
    planned = plan.Plan(document, list(map(_proposal, asked, slots)))
    for one in matches:
        one.fill(planned)
    decide(planned.proposals, call.options.write_policy)
    hint = " ".join(dict.fromkeys(one.found.hint for one in matches if one.found.hint))
    return planned.result({**present(hint=hint or None), **plan.offer(call, model, planned)})


def _by_where(items: list[rules.Rule], shared: Json | None) -> list[tuple[Json, list[rules.Rule]]]:
    if shared is None and not all("where" in rule.item for rule in items):
        raise invalid(_WHAT_IS_REQUIRED)
    if shared and items and all(stands_alone(rule.item.get("where", {})) for rule in items):
        raise invalid(
            "An item's where with categories or elementIds stands alone, so no item uses the "
            "where beside set. Leave that out, or put its filters in each item."
        )
    groups: dict[str, tuple[Json, list[rules.Rule]]] = {}
    for rule in items:
        own = rule.item.get("where", {})
        where = own if stands_alone(own) else _narrowed(shared or {}, own)
        groups.setdefault(json.dumps(where, sort_keys=True), (where, []))[1].append(rule)
    return list(groups.values())


def _narrowed(shared: Json, own: Json) -> Json:
    both = {**shared, **own}
    for key in shared.keys() & own.keys():
        if key == "parameterFilters":
            both[key] = [*shared[key], *own[key]]
        elif shared[key] != own[key]:
            raise invalid(f"An item's where and the where beside set both give {key}. Keep one.")
    return both


def _matches(call: Call, where: Json, items: list[rules.Rule], start: int) -> _Matches:
    is_shared = any("where" not in rule.item for rule in items)
    # The other items' elements may lack the field that is sorted by.
    is_sorted = is_shared or any(rule.counts for rule in items)
    sort = (is_sorted and call.arguments.get("sort")) or []
    sort = sort if isinstance(sort, list) else [sort]
    fields = [*ordering.fields(sort), *(field for rule in items for field in rule.fields)]
    try:
        found = select_to_change(call, where, *fields)
    except ToolError as error:
        if is_shared or error.code != "invalid_arguments":
            raise
        problem = f"The item for {items[0].item['parameter']}: {error.message}"
        raise ToolError(error.code, problem, error.data) from None
    if (count := start + len(found.rows) * len(items)) > plan.MAX_VALUES:
        problem = f"That is {count:,} values, and a plan holds {plan.MAX_VALUES:,}. Narrow where."
        raise ToolError("too_large", problem)
    return _Matches(items, found, ordering.ordered(found, sort), start)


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
