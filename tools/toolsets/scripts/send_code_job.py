"""send_code_to_revit, as the add-in's execute-code."""

from __future__ import annotations

import base64
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ....protocol.errors import ToolError, invalid
from ...addins.job.jobs import Jobs, notices
from ...addins.script.failures import does_not_compile, without_frame
from ...addins.script.programs import SCRIPT_FILE
from ...core.call import Call
from ...core.results import Json, Result
from ...core.shipped import read_source
from ...revit.transactions import EDITS_ELSEWHERE, REFUSED_NAMES
from .placing import fill
from .repairs import SWITCHES_VIEW, shape_of, without_wrapping
from .script_answer import remarks
from .user_script import ScriptText, check_script, support_files

MAX_CHARACTERS = 200_000
# The add-in drops the rest of a larger value without saying so.
MAX_RETURNED_ITEMS = 5000
_HAS_OWN_FRAME = re.compile(r"\bpublic\s+static\s+class\s+Script\b")
_NEVER_NESTED = "|".join(["FailureHandling", *EDITS_ELSEWHERE])
# With these, a script's transactions must be Revit's own and cannot become sub-transactions.
_NEEDS_REAL_TRANSACTIONS = re.compile(
    rf"{_NEVER_NESTED}|OpenDocumentFile|New\w+Document|\.Documents\b"
)
_NEEDS_NO_TRANSACTION = re.compile(
    rf"{_NEVER_NESTED}|\b(?:{SWITCHES_VIEW})|\.(?:{REFUSED_NAMES})\s*\("
)


def _has_own_frame(shape: str) -> bool:
    return bool(_HAS_OWN_FRAME.search(shape)) and "ScriptContext" in shape


def sources_of(code: str, parameters: Sequence[str], mode: str) -> dict[str, str]:
    """The files that together are the one text that the add-in compiles."""
    shape = shape_of(code)
    if _has_own_frame(shape):
        if parameters:
            raise invalid("A script with its own Script class gets no parameters.")
        return {SCRIPT_FILE: without_wrapping(code)}
    text = ScriptText(code)
    nests = (
        mode == "auto" and text.opens_transactions and not _NEEDS_REAL_TRANSACTIONS.search(shape)
    )
    path = "toolsets/scripts/JobScript.cs"
    log = "context.Log(printed.ToString().TrimEnd());" if "Console" in text.words else ""
    # An ASCII JSON string is also a C# string literal.
    literals = ", ".join(map(json.dumps, parameters))
    return {
        SCRIPT_FILE: text.framed(
            text.code, members="internal static ScriptContext ctx => Script.McpContext;"
        ),
        path: fill(read_source(path), {"log": log}).replace("/* $parameters */", literals),
        **support_files("ScriptHost", *(["JobTransactions"] if nests else [])),
    }


def execute_code(call: Call) -> Result:
    fields = _job_fields(call.arguments)
    try:
        reply = Jobs(call).act("execute-code", fields)
    except ToolError as error:
        raise _script_failure(call, error.data, error.message) or error from None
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
    if failure := _script_failure(call, data, str(data.get("codeError"))):
        raise failure
    value, code = _returned(call, data), call.arguments["code"]
    text = None if _has_own_frame(shape_of(code)) else ScriptText(code)
    own = {"document": call.document, "log": data.get("log")}
    return Result(value, beside=remarks(call, text, notices(reply), value is None, **own))


def _returned(call: Call, data: Json) -> Any:
    """The script's value. A large one is cut, and comes whole beside that as base64 JSON."""
    value = data.get("returnValue")
    if not (data.get("resultCompleteness") or {}).get("truncated"):
        if "resultCompleteness" not in data and _items_in(value) >= MAX_RETURNED_ITEMS:
            call.skip(
                "the rest of the value", f"The add-in returns {MAX_RETURNED_ITEMS} items at most."
            )
        return value
    with suppress(KeyError, TypeError, ValueError):
        return json.loads(base64.b64decode(data["resultArtifact"]))
    if value is None:
        state = "was rolled back" if call.arguments.get("dryRun") else "kept its changes"
        raise ToolError(
            "too_large",
            f"The script ran and {state}, but the add-in cut its whole result. "
            "Read what you need with a script that changes nothing and returns less.",
        )
    call.skip("the rest of the value", "The add-in cut it. Return less.")
    return value


def _job_fields(arguments: Json) -> Json:
    check_script(arguments["code"])
    sources = sources_of(
        arguments["code"], arguments.get("parameters", []), arguments["transactionMode"]
    )
    fields = {
        "code": "\n".join(sources.values()),
        "transaction": arguments["transactionMode"],
        "dryRun": arguments.get("dryRun", False),
        "confirmToken": arguments.get("confirmToken"),
    }
    if (excess := len(fields["code"]) - MAX_CHARACTERS) > 0:
        raise ToolError(
            "too_large",
            f"This add-in takes {MAX_CHARACTERS:,} characters, and with our frame and its "
            f"parameters the script is too long by {excess:,}. Split it.",
        )
    if fields["dryRun"] and fields["transaction"] == "none":
        raise ToolError("unsupported", 'On this add-in, dryRun needs transactionMode "auto".')
    return fields


def _script_failure(call: Call, data: Any, message: str) -> ToolError | None:
    if not isinstance(data, dict):
        return None
    if data.get("diagnostics") or data.get("rolledBack"):
        call.changes = {}
    if errors := data.get("diagnostics"):
        return does_not_compile([{**error, "code": error["id"]} for error in errors])
    if data.get("exceptionType") or data.get("codeError"):
        state = "The model was not changed." if data.get("rolledBack") else "Check the model."
        shape = shape_of(call.arguments["code"])
        if call.arguments["transactionMode"] == "auto" and _NEEDS_NO_TRANSACTION.search(shape):
            state += (
                " To switch views, save, reload links or edit families, use transactionMode "
                '"none". This add-in then rolls nothing back.'
            )
        details = {key: data[key] for key in ("stackTrace", "log") if data.get(key)}
        return ToolError(
            "script_error", without_frame(f"{message.rstrip('.')}. {state}"), details or None
        )
    return None


def _items_in(value: Any) -> int:
    members = (
        value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    )
    return sum(1 + _items_in(member) for member in members)
