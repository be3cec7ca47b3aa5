"""set_parameter, alone or as a step of a batch."""

from __future__ import annotations

from typing import Any

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.actions.arguments import COMMON
from revit_mcp_stdio.tools.actions.runner import run_action
from revit_mcp_stdio.tools.actions.steps import Json, Step, planning
from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.calls.record import WRITE, tool
from revit_mcp_stdio.tools.model.units import tidy
from revit_mcp_stdio.tools.plans import values
from revit_mcp_stdio.tools.plans.arguments import REQUIRED, VALUE, target_of
from revit_mcp_stdio.tools.plans.script_model import ScriptModel, write_request
from revit_mcp_stdio.tools.plans.seam import NUMBER, TEXT, Change, Document, Value


@tool(
    toolset="actions",
    also_in=("core",),
    addins=("socket", "job"),
    effect=WRITE,
    description="Set one parameter and verify it. Default units: mm, m2, m3, deg; yes/no is 1/0. "
    "A type parameter changes every instance.",
    arguments={**VALUE, **COMMON},
    required=REQUIRED,
    idempotent=True,
    keywords="change edit update rename value mark comments property",
)
def set_parameter(call: Call) -> Any:
    return run_action(call, lambda call, arguments: steps(call, [arguments])[0])


def steps(call: Call, requests: list[Json]) -> list[Step]:
    """Every set_parameter step of a call, from one read."""
    targets = [target_of(request) for request in requests]
    document, slots = ScriptModel(call).read(targets)
    call.document = document.title
    made = []
    for position, (request, target, slot) in enumerate(zip(requests, targets, slots)):
        with planning(position):
            if isinstance(slot, str):
                raise ToolError("invalid_arguments", slot)
            try:
                new = values.convert(slot, request["value"], request.get("unit"))
            except ToolError as error:
                raise ToolError(
                    error.code, f"Element {target.element_id}: {error.message}"
                ) from error
            # In a batch, an earlier step may rightly have changed the value that was read.
            made.append(_step(document, Change(target, slot, new), call.tool is set_parameter))
    return made


def _step(document: Document, change: Change, check_old: bool) -> Step:
    target, slot, new = change
    scope = "instance" if slot.instances is None else "type"

    def state(value: Value) -> Json:
        return {
            "id": target.element_id,
            "parameter": slot.name,
            "parameterId": slot.parameter_id,
            "value": None if value is None else str(tidy(value)),
            **({"unit": slot.unit} if slot.unit else {}),
            "storageType": {TEXT: "String", NUMBER: "Double"}.get(slot.kind, "Integer"),
            "owner": scope,
        }

    def shape(before: list[Value], after: list[Value] | None) -> Json:
        verification: Json = {"before": state(before[0])}
        data: Json = {"parameterScope": scope, "verification": verification}
        notes = values.remarks(slot)
        if after is not None:
            now = slot._replace(value=after[0])
            changed = [] if now.holds(before[0]) else [target.element_id]
            verification.update(after=state(after[0]), changed=changed)
            if not now.holds(new):
                notes.insert(0, f"Revit holds another value than the {tidy(new)!r} given.")
        if slot.instances is not None:
            data["affectedInstances"] = slot.instances
        return {**data, "note": " ".join(notes)} if notes else data

    request = write_request(document, [change], check_old)
    return Step("SetParameter", request, f"Set {slot.name} on {target.element_id}", shape)
