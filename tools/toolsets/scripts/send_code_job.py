"""send_code_to_revit, as the add-in's execute-code."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from typing import Any

from ....protocol.errors import ToolError
from ...addins.job.jobs import Jobs, notices
from ...addins.script.programs import read_source
from ...core.call import Call
from ...core.results import Json, Result
from .user_script import DRY_RUN_NOTE, arrange, check_script

MAX_CHARACTERS = 200_000
# The add-in drops the rest of a larger value without saying so.
MAX_RETURNED_ITEMS = 5000
_HAS_OWN_FRAME = re.compile(r"^\s*public\s+static\s+class\s+Script\b", re.MULTILINE)


def source_of(code: str, parameters: Sequence[str]) -> str:
    if _HAS_OWN_FRAME.search(code) and not parameters:
        return code
    # An ASCII JSON string is also a C# string literal.
    literals = ", ".join(map(json.dumps, parameters))
    return arrange(
        code, read_source("toolsets/scripts/JobScript.cs").replace("/* $parameters */", literals)
    )


def execute_code(call: Call) -> Result:
    fields = _job_fields(call.arguments)
    try:
        reply = Jobs(call).act("execute-code", fields)
    except ToolError as error:
        raise _script_failure(error.data, error.message) or error from None
    data = reply.data
    if data.get("needsConfirmation"):
        # Not a success: that would read "Code execution successful!".
        raise ToolError(
            "needs_confirmation",
            "Nothing has run yet: the add-in wants scripts confirmed. Repeat this call within "
            "5 minutes with the same arguments and this confirmToken.",
            {
                key: data.get(key)
                for key in ("needsConfirmation", "confirmationText", "confirmToken")
            },
        )
    if failure := _script_failure(data, str(data.get("codeError"))):
        raise failure
    value = data.get("returnValue")
    if _items_in(value) >= MAX_RETURNED_ITEMS:
        call.skip(
            "the rest of the value", f"The add-in returns {MAX_RETURNED_ITEMS} items at most."
        )
    beside: Json = {"document": call.document}
    if fields["dryRun"]:
        beside.update(dryRun=True, rolledBack=True, note=DRY_RUN_NOTE)
    told = {"log": data.get("log"), "warnings": notices(reply)}
    return Result(value, beside=beside | {key: lines for key, lines in told.items() if lines})


def _job_fields(arguments: Json) -> Json:
    check_script(arguments["code"])
    fields = {
        "code": source_of(arguments["code"], arguments.get("parameters", [])),
        "transaction": arguments["transactionMode"],
        "dryRun": arguments.get("dryRun", False),
        "confirmToken": arguments.get("confirmToken"),
    }
    if len(fields["code"]) > MAX_CHARACTERS:
        raise ToolError(
            "too_large",
            f"This add-in takes scripts of up to {MAX_CHARACTERS} characters. Split it.",
        )
    if fields["dryRun"] and fields["transaction"] == "none":
        raise ToolError("unsupported", 'On this add-in, dryRun needs transactionMode "auto".')
    return fields


def _script_failure(data: Any, message: str) -> ToolError | None:
    if not isinstance(data, dict):
        return None
    if errors := data.get("diagnostics"):
        lines = [
            f"Line {e['line']}, column {e['column']}: {e['id']} {e['message']}" for e in errors
        ]
        positions = [{"line": e["line"], "column": e["column"], "code": e["id"]} for e in errors]
        text = "\n".join(["The script does not compile, so nothing ran.", *lines])
        return ToolError("compile_error", text, {"errors": positions})
    if data.get("exceptionType") or data.get("codeError"):
        state = "The model was not changed." if data.get("rolledBack") else "Check the model."
        details = {key: data[key] for key in ("stackTrace", "log") if data.get(key)}
        return ToolError("script_error", f"{message.rstrip('.')}. {state}", details or None)
    return None


def _items_in(value: Any) -> int:
    members = (
        value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    )
    return sum(1 + _items_in(member) for member in members)
