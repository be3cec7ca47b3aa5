"""send_code_to_revit: a user's own C#."""

from __future__ import annotations

from typing import Any

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.protocol.jsontext import to_text, utf8
from revit_mcp_stdio.tools.calls import schema
from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.calls.record import WRITE, tool
from revit_mcp_stdio.tools.calls.results import Result
from revit_mcp_stdio.tools.scripting.runner import run_write, undo_name
from revit_mcp_stdio.tools.scripting.user_script import Script

MAX_SCRIPT_BYTES = 1024 * 1024
DRY_RUN_NOTE = "The model was rolled back and new ids are void. Files written stay."


def render(answer: dict[str, Any]) -> str:
    """The stock server's wording, then one line of JSON for whatever else there is to say."""
    rest = dict(answer)
    if "error" in rest:
        text = f"Code execution failed: {rest.pop('error')}"
    else:
        text = f"Code execution successful!\nResult: {to_text(rest.pop('data'))}"
    return f"{text}\n{to_text(rest)}" if rest else text


def check_script(code: str) -> None:
    if len(utf8(code)) > MAX_SCRIPT_BYTES:
        raise ToolError("too_large", "The script is over 1 MiB. Move its data to parameters.")
    if not code.strip():
        raise ToolError("invalid_arguments", "code is empty. Give the C# statements to run.")
    if "\0" in code:
        raise ToolError("invalid_arguments", "code holds a NUL character. Write it as \\0.")


@tool(
    toolset="scripts",
    also_in=("core", "stock"),
    addins=("socket", "job"),
    effect=WRITE,
    description=(
        "Run C# in Revit, for what no other tool does. Write statements; using-directives and "
        "classes are allowed. In scope: document, uidoc, parameters; System, Linq, "
        "Collections.Generic, Revit DB and UI are imported. The API works in feet and radians. "
        "The returned value comes back as JSON, with the ids changed. One undo entry; an "
        "exception rolls it back. Check signatures with lookup_revit_api."
    ),
    arguments={
        "code": schema.text("C# statements, up to 1 MiB"),
        "parameters": schema.array(schema.text(), "Given to the script as object[] of strings"),
        "transactionMode": schema.choice(
            ("auto", "none"), "none: the script opens its own transactions", default="auto"
        ),
        "dryRun": schema.boolean("Run, report, then roll back the model (not files)"),
    },
    required=["code"],
    keywords="script csharp execute program macro custom api",
    render=render,
)
def send_code_to_revit(call: Call) -> Result:
    arguments = call.arguments
    check_script(arguments["code"])
    dry_run = arguments.get("dryRun", False)
    script = Script(arguments["code"])
    outcome = run_write(
        call,
        script,
        arguments.get("parameters", []),
        undo_name=undo_name(call, "Run script"),
        dry_run=dry_run,
        own_transactions=arguments["transactionMode"] == "none",
    )
    call.count = sum(map(len, outcome.changes.values()))
    beside: dict[str, Any] = {}
    if dry_run:
        beside.update(dryRun=True, rolledBack=True, note=DRY_RUN_NOTE)
    if call.count:
        changes = {kind: ids for kind, ids in outcome.changes.items() if ids}
        beside.update(document=outcome.document, changes=changes)
    if script.only_declares:
        outcome.warnings.append("Nothing ran: add a statement that calls what the script declares.")
    if outcome.warnings:
        beside["warnings"] = outcome.warnings
    if outcome.after_errors:
        raise ToolError(
            "script_error",
            "The script ran and its changes were kept, so do not repeat it. Then AfterCommit "
            f"failed: {' '.join(outcome.after_errors)}",
            {"result": outcome.value, **beside},
        )
    return Result(outcome.value, beside=beside)
