"""What a user's script did, as a tool's answer."""

from __future__ import annotations

from typing import Any

from ....protocol.errors import ToolError
from ...addins.script.running import Outcome
from ...core.call import Call
from ...core.results import Json, Result
from .user_script import AFTER_DRY_RUN, Script, ScriptText


def remarks(
    call: Call, text: ScriptText | None, warnings: list[str], is_idle: bool, **own: Any
) -> Json:
    """Beside a script's value, on either add-in. One that brings its own frame has no `text`."""
    told = {
        **(AFTER_DRY_RUN if call.arguments.get("dryRun") else {}),
        **own,
        "ran": text and text.entry and text.entry.name,
        "warnings": [*warnings, *(text.never_called() if text and is_idle else ())],
    }
    return {key: said for key, said in told.items() if said}


def answer_of(call: Call, script: Script, outcome: Outcome) -> Result:
    call.count = sum(map(len, outcome.changes.values()))
    beside = remarks(
        call,
        script.text,
        outcome.warnings,
        is_idle=outcome.value is None and not call.count,
        document=call.count and outcome.document,
        changes={kind: ids for kind, ids in outcome.changes.items() if ids},
        printed=outcome.printed,
    )
    if outcome.after_errors:
        raise ToolError(
            "script_error",
            "The script ran and its changes were kept, so do not repeat it. Then AfterCommit "
            f"failed: {' '.join(outcome.after_errors)}",
            {"result": outcome.value, **beside},
        )
    return Result(outcome.value, beside=beside)
