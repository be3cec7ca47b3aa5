"""Runs an office script. Its arguments travel as data, so its source is the same for each call."""

from __future__ import annotations

from ....protocol.errors import ToolError
from ...addins.script.routines import toolset_program
from ...addins.script.running import compile_in_revit, read_outcome, run_read, run_write, undo_name
from ...addins.steps.flow import DESCRIBED, with_largest
from ...core.call import Call
from ...core.confirmation import WHOLE_CALL, approved_plans, confirmation_request
from ...core.record import READ
from ...core.results import Result, counted, table
from ...revit.arguments import id_gaps
from ..scripts.script_answer import answer_of
from ..scripts.user_script import Script, check_script
from .header import TYPES, Argument, Header

# The static constructor delays the fields until their first use, when there is a job to read.
_MEMBERS = """
static class McpArguments
{
    static McpArguments() { }
    $fields
}
$names
readonly object mcpApproved = McpJob.MayDelete = McpJob.DryRun ? null
    : McpJob.Request["approved"]["ids"].Items
    .Where(id => McpJob.Request["approved"]["document"].Text == McpJob.Document.Title)
    .Select(id => id.Long);
"""


def script_of(code: str, header: Header) -> Script:
    check_script(code)
    fields, names = [], []
    for argument in header.arguments:
        kind, name = _type_of(argument), f"@{argument.name}"  # The name may be a C# keyword.
        fields.append(f"internal static {kind} {name} = {_value_of(argument)};")
        names.append(f"internal static ref {kind} {name} => ref McpArguments.{name};")
    members = _MEMBERS.replace("$fields", "\n".join(fields)).replace("$names", "\n".join(names))
    return Script(code, members)


def _type_of(argument: Argument) -> str:
    kind = "Autodesk.Revit.DB.ElementId" if argument.kind == "ElementId" else argument.kind
    if argument.is_list:
        return f"{kind}[]"
    return f"{kind}?" if argument.may_be_null and kind in ("int", "double", "bool") else kind


def _value_of(argument: Argument) -> str:
    data, member = f'McpJob.Request["arguments"]["{argument.name}"]', TYPES[argument.kind][1]
    value = f"Items.Select(item => item.{member}).ToArray()" if argument.is_list else member
    return f"{data}.IsNull ? default({_type_of(argument)}) : {data}.{value}"


def compile_only(call: Call, code: str, header: Header) -> None:
    compile_in_revit(call, script_of(code, header))


def run(call: Call, code: str, header: Header) -> Result:
    script = script_of(code, header)
    request = {"arguments": call.arguments}
    if header.effect == READ:
        return answer_of(call, script, read_outcome(call, script, request))
    try:
        outcome = run_write(
            call,
            script,
            {**request, "approved": (approved_plans(call) or {}).get(WHOLE_CALL)},
            undo_name=undo_name(call, call.tool.name),
            dry_run=call.arguments["dryRun"],
            own_transactions=script.own_transactions,
        )
    except ToolError as error:
        if error.code != "stale_plan" or "deleted" not in error.details:
            raise
        return _plan(call, sorted(error.details["deleted"]))
    return answer_of(call, script, outcome)


def _plan(call: Call, ids: list[int]) -> Result:
    """The script deleted what nobody had agreed to, and was rolled back."""
    name, document = call.tool.name, call.document
    if objection := call.session.policy.objection(name, call.tool.effect, deletes=True):
        raise ToolError("policy_blocked", f"{name} was rolled back: {objection}. Ask IT.")
    program = toolset_program(call.session.catalogue, "actions")
    rows = run_read(call, program, {"routine": "Described", "idGaps": id_gaps(ids)})
    sentence = f"{name} deletes {with_largest(counted(len(ids), 'element'), (r[1] for r in rows))}."
    if "confirmToken" in call.arguments:
        sentence = f"The confirmed plan no longer holds, and this is a new one. {sentence}"
    approval = {"document": document, "ids": ids}
    question = confirmation_request(call, {WHOLE_CALL: approval}, [sentence])
    return Result({**question, "plan": table(DESCRIBED, rows)})
