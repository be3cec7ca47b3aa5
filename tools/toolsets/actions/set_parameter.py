"""set_parameter, alone or as a step of a batch."""

from __future__ import annotations

from ....protocol.errors import ToolError, invalid
from ...addins.slots.on_socket import SLOTS, ScriptModel, write_request
from ...addins.steps.action import action
from ...addins.steps.flow import is_batch
from ...addins.steps.step import Step
from ...core.call import Call
from ...core.results import Json
from ...revit import values
from ...revit.arguments import CHANGE_OPTIONS, PARAMETER_VALUE, PARAMETER_VALUE_REQUIRED, target_of
from ...revit.slots import (
    Change,
    Document,
    Slot,
    Target,
    Value,
    storage_of,
)
from . import set_parameter_job


@action(
    also_in=("core",),
    description="Set one parameter of one element whose id you have; otherwise use "
    "plan_parameter_writes. Default units: mm, m2, m3, deg. A type parameter changes every "
    "instance.",
    arguments={**PARAMETER_VALUE, **CHANGE_OPTIONS},
    required=PARAMETER_VALUE_REQUIRED,
    idempotent=True,
    csharp=[*SLOTS, "SetParameter.cs"],
    job_step=set_parameter_job.step,
    keywords="change edit update rename value mark comments property",
)
def set_parameter(call: Call, arguments: Json) -> Step:
    document, slots = call.once(_read_slots)
    call.document = document.title
    target = target_of(arguments)
    slot = slots[target]
    if isinstance(slot, str):
        raise invalid(slot)
    if slot.locked and slot.is_others:
        raise ToolError("not_editable", slot.locked)
    try:
        new = values.convert(slot, arguments["value"], arguments.get("unit"))
    except ToolError as error:
        raise ToolError(error.code, f"Element {target.element_id}: {error.message}") from error
    retyped = call.once(_retyped)
    if fault := values.on_old_type(slot, target.element_id, retyped, "an earlier step"):
        raise invalid(fault)
    if slot.changes_type and not slot.holds(new) and not arguments["dryRun"]:
        retyped.add(target.element_id)
    # In a batch, an earlier step may rightly have changed the value that was read.
    return _step(document, Change(target, slot, new), check_old=not is_batch(call))


def _retyped(call: Call) -> set[int]:
    """The elements that the steps so far give another type. All slots were read before that."""
    return set()


def _read_slots(call: Call) -> tuple[Document, dict[Target, Slot | str]]:
    """Those of every set_parameter step of the call, in one read."""
    targets = [target_of(order.arguments) for order in call.orders if order.tool is set_parameter]
    document, slots = ScriptModel(call).read(targets, namesakes=False)
    return document, dict(zip(targets, slots))


def _step(document: Document, change: Change, check_old: bool) -> Step:
    target, slot, _ = change
    scope = "instance" if slot.instances is None else "type"

    def state(value: Value) -> Json:
        return {
            "id": target.element_id,
            "parameter": slot.name,
            "parameterId": slot.parameter_id,
            "value": None if value is None else str(values.shown(slot, value)),
            **({"unit": slot.unit} if slot.unit else {}),
            "storageType": storage_of(slot.kind),
            "owner": scope,
        }

    def shape(before: list[Value], after: list[Value]) -> Json:
        changed = [] if slot._replace(value=after[0]).holds(before[0]) else [target.element_id]
        verification = {"before": state(before[0]), "after": state(after[0]), "changed": changed}
        data: Json = {"parameterScope": scope, "verification": verification}
        notes = values.remarks(slot)
        if slot.instances is not None:
            data["affectedInstances"] = slot.instances
        return {**data, "note": " ".join(notes)} if notes else data

    request = write_request(document, [change], check_old)
    return Step("SetParameter", request, f"Set {slot.name} on {target.element_id}", shape)
