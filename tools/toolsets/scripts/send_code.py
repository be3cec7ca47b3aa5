"""send_code_to_revit: a user's own C#."""

from __future__ import annotations

from typing import Any

from ....protocol.jsontext import to_text
from ...addins.script.running import run_write, undo_name
from ...core import schema
from ...core.call import Call
from ...core.record import WRITE, tool
from ...core.results import Result
from ...revit.arguments import CONFIRM_TOKEN
from .frame import MAX_SCRIPT_SIZE
from .missing_types import naming_namespaces
from .script_answer import answer_of
from .send_code_job import MAX_CHARACTERS, execute_code
from .user_script import Script, check_script

_WHAT_TO_WRITE = (
    "Run C# in Revit, for what no other tool does. Write statements (usings and classes are "
    "allowed), or paste a macro or IExternalCommand. In scope: document, uidoc, uiapp, "
    "parameters; System, Linq, Generic, Text, IO and Revit's namespaces are imported. The API "
    "works in feet and radians."
)


def render(answer: dict[str, Any]) -> str:
    """The stock server's wording, then one line of JSON for whatever else there is to say."""
    rest = dict(answer)
    if "error" in rest:
        text = f"Code execution failed: {rest.pop('error')}"
    else:
        text = f"Code execution successful!\nResult: {to_text(rest.pop('data'))}"
    return f"{text}\n{to_text(rest)}" if rest else text


@tool(
    also_in=("core", "stock"),
    effect=WRITE,
    description=f"{_WHAT_TO_WRITE} The returned value comes back as JSON, with the ids changed. "
    "One undo entry; an exception rolls it back. Check signatures with lookup_revit_api.",
    job_description=f"{_WHAT_TO_WRITE} This add-in takes only {MAX_CHARACTERS:,} characters. "
    "The returned value comes back as JSON. An exception rolls it back, unless transactionMode "
    "is none.",
    job_arguments={"confirmToken": CONFIRM_TOKEN},
    arguments={
        "code": schema.text(f"C# statements, up to {MAX_SCRIPT_SIZE}"),
        "parameters": schema.array(schema.text(), "Given to the script as object[] of strings"),
        "transactionMode": schema.choice(
            ("auto", "none"), "none: open no transaction for the script", default="auto"
        ),
        "dryRun": schema.boolean("Run, report, then roll back the model (not files)"),
    },
    required=["code"],
    keywords="script csharp execute program macro custom api",
    render=render,
    csharp=["TypeHomes.cs"],
    job=execute_code,
)
def send_code_to_revit(call: Call) -> Result:
    arguments = call.arguments
    check_script(arguments["code"])
    dry_run = arguments.get("dryRun", False)
    script = Script(arguments["code"])
    with naming_namespaces(call):
        outcome = run_write(
            call,
            script,
            arguments.get("parameters", []),
            undo_name=undo_name(call, "Run script"),
            dry_run=dry_run,
            own_transactions=script.own_transactions or arguments["transactionMode"] == "none",
        )
    return answer_of(call, script, outcome)
