"""What a user's script did, as a tool's answer."""

from __future__ import annotations

from typing import Any

from ....protocol.errors import ToolError
from ...addins.script.running import Outcome
from ...core.call import Call
from ...core.results import Result
from .user_script import AFTER_DRY_RUN, Script


def answer_of(call: Call, script: Script, outcome: Outcome) -> Result:
    call.count = sum(map(len, outcome.changes.values()))
    beside: dict[str, Any] = {}
    if call.arguments.get("dryRun"):
        beside.update(AFTER_DRY_RUN)
    if call.count:
        changes = {kind: ids for kind, ids in outcome.changes.items() if ids}
        beside.update(document=outcome.document, changes=changes)
    if script.text.entry:
        beside["ran"] = script.text.entry.name
    if outcome.printed:
        beside["printed"] = outcome.printed
    idle = outcome.value is None and not call.count
    if warnings := [*outcome.warnings, *(script.text.never_called() if idle else ())]:
        beside["warnings"] = warnings
    if outcome.after_errors:
        raise ToolError(
            "script_error",
            "The script ran and its changes were kept, so do not repeat it. Then AfterCommit "
            f"failed: {' '.join(outcome.after_errors)}",
            {"result": outcome.value, **beside},
        )
    return Result(outcome.value, beside=beside)
