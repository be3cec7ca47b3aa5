"""Auditing and editing families."""

from __future__ import annotations

from typing import Callable

from ....protocol.errors import ToolError
from ...addins.job.jobs import Jobs, document_of, fields_of
from ...core import schema
from ...core.call import Call
from ...core.confirmation import approved_plans, question_about
from ...core.record import READ, WRITE, tool
from ...core.results import Json
from ...core.validation import validate
from ...revit.arguments import CONFIRM_TOKEN
from ...revit.names import DOCUMENT
from ..documents.common import OFF, pass_through
from . import families_on_socket as on_socket

_FAMILIES = schema.array(
    schema.name(), 'Exact names, or ["*"]. Leave out in a family document', minItems=1, maxItems=200
)
_SHARED_PARAMETER = schema.fields(
    {
        "name": schema.name(),
        "guid": schema.name(),
        "group": schema.name("Such as Data"),
        "instance": schema.boolean(default=True),
    },
    ["name", "group"],
)
_OPERATIONS = {
    "add_shared_parameters": schema.fields(
        {
            "parameters": schema.array(_SHARED_PARAMETER, minItems=1),
            "replaceFamilyParameter": OFF,
            "sharedParameterFile": schema.path(),
        },
        ["parameters"],
    ),
    "remove_parameters": schema.fields(
        {"names": schema.array(schema.name(), minItems=1), "includeShared": OFF}, ["names"]
    ),
    "purge": schema.fields({}),
    "set_shared": schema.fields({"shared": schema.boolean()}, ["shared"]),
}
# Published as one object, since some clients refuse a choice of objects. Defaults come later.
_OPERATION = schema.fields(
    {
        "op": schema.choice(list(_OPERATIONS)),
        **{
            name: {key: value for key, value in member.items() if key != "default"}
            for operation in _OPERATIONS.values()
            for name, member in operation["properties"].items()
        },
    },
    ["op"],
)


def _audit_on_job(call: Call) -> Json:
    reply = Jobs(call).read("family-audit", fields_of(call.arguments))
    return {"document": document_of(reply), **reply.data}


@tool(
    also_in=["documents"],
    job=_audit_on_job,
    csharp=on_socket.CSHARP,
    effect=READ,
    description="Each family's parameters, which of them are used, and what could be purged.",
    arguments={"families": _FAMILIES, "document": DOCUMENT},
    keywords="unused shared parameters rfa content check",
)
def family_audit(call: Call) -> Json:
    return on_socket.audit(call)


def _deletes(arguments: Json) -> bool:
    return any(each["op"] in ("purge", "remove_parameters") for each in arguments["operations"])


@tool(
    also_in=["documents"],
    job=lambda call: _edit(call, pass_through),
    csharp=on_socket.CSHARP,
    effect=WRITE,
    deletes=_deletes,
    description="Edit families and reload them. Operations: add_shared_parameters {parameters}, "
    "remove_parameters {names}, purge, set_shared {shared}. To remove or purge, the first call "
    "only returns the plan and a confirmToken.",
    arguments={
        "operations": schema.array(_OPERATION, minItems=1),
        "families": _FAMILIES,
        "overwriteParameterValues": OFF,
        "stopOnError": schema.boolean("A failure rolls every family back", default=True),
        "dryRun": OFF,
        "confirmToken": CONFIRM_TOKEN,
        "document": DOCUMENT,
    },
    required=["operations"],
    keywords="rfa content clean purge shared parameter",
)
def edit_families(call: Call) -> Json:
    return _edit(call, on_socket.edit)


def _edit(call: Call, send: Callable[..., Json]) -> Json:
    operations, approved = [], approved_plans(call)
    for index, given in enumerate(call.arguments["operations"]):
        kind, fields = given["op"], {key: given[key] for key in given if key != "op"}
        operations.append(
            {"op": kind, **validate(_OPERATIONS[kind], fields, f"operations[{index}]")}
        )
    call.arguments.pop("confirmToken", None)  # It is ours, not the add-in's.
    if _deletes(call.arguments) and not call.arguments["dryRun"]:
        trial = send(call, operations=operations, dryRun=True)
        if call.arguments["stopOnError"]:
            _require_none_failed(trial)
        if approved is None and _is_idle(trial):
            return _told({**trial, "dryRun": False})
        plan = {"families": trial.get("families")}
        sentence = "Remove parameters, with their values, or purge, as the plan lists."
        if question := question_about(call, approved, [trial["document"], plan], sentence, plan):
            return question
    data = send(call, operations=operations)
    call.count = sum(family.get("status") == "changed" for family in data.get("families") or ())
    _require_none_failed(data)
    return _told(data)


def _is_idle(data: Json) -> bool:
    statuses = {family.get("status") for family in data.get("families") or ()}
    return bool(statuses) and statuses <= {"unchanged", "skipped"}


def _told(data: Json) -> Json:
    """A misspelt family is only skipped, which must not read as done."""
    return {**data, "summary": "Edit families: nothing changed."} if _is_idle(data) else data


def _require_none_failed(data: Json) -> None:
    failed = [each["name"] for each in data.get("families") or () if each.get("status") == "failed"]
    if failed:
        kept = "The others' changes were kept." if data.get("committed") else "Nothing was changed."
        raise ToolError("revit_error", f"These families failed: {', '.join(failed)}. {kept}", data)
