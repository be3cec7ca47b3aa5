"""Writes that ended as `outcome_unknown`, kept so that the ledger in Revit can be asked later."""

from __future__ import annotations

from collections import deque
from typing import Any, NamedTuple

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.scripting.conversation import ask
from revit_mcp_stdio.tools.scripting.failures import failure_of
from revit_mcp_stdio.tools.scripting.programs import Program

_MOST_DOUBTS = 16


class Doubt(NamedTuple):
    job: str
    ticket: str
    tool: str
    program: Program


def _doubts() -> deque[Doubt]:
    return deque(maxlen=_MOST_DOUBTS)


def keep_doubt(call: Call, job: str, ticket: str, program: Program, cause: ToolError) -> ToolError:
    """The error for a write whose answer never came."""
    call.session.state(_doubts).append(Doubt(job, ticket, call.tool.name, program))
    advice = f"Once Revit answers again, revit_status gives the outcome of this job, {job}."
    return ToolError(cause.code, f"{cause.message} {advice}")


def earlier_writes(call: Call) -> list[dict[str, Any]]:
    """What became of each. One that has not started is withdrawn. A verdict is given once."""
    doubts = call.session.state(_doubts)
    verdicts = []
    for doubt in list(doubts):
        try:
            verdict = _verdict(call, doubt)
            doubts.remove(doubt)
        except ToolError as error:
            verdict = {"outcome": "unknown", "error": error.message}
        verdicts.append({"job": doubt.job, "tool": doubt.tool, **verdict})
    return verdicts


def _verdict(call: Call, doubt: Doubt) -> dict[str, Any]:
    answer = ask(call, "Call", "recall", doubt.ticket, doubt.job)
    if answer.status == "withdrawn":
        return {"outcome": "neverRan"}
    if answer.status != "done":
        advice = "Revit has restarted or forgotten this job. Check the model."
        return {"outcome": "unknown", "error": advice}
    report = answer.report()
    if "error" in report:
        failure = failure_of(report, doubt.program, writes=True)
        outcome = "unknown" if failure.code == "outcome_unknown" else "failed"
        return {"outcome": outcome, "error": failure.message}
    # Only a script's value is meant for the user; a tool's is raw material.
    return {
        "outcome": "committed" if report["kept"] else "rolledBack",
        **({"result": report["value"]} if doubt.program.is_users else {}),
        **{key: report[key] for key in ("document", "changes")},
        "warnings": report["warnings"] + report["afterErrors"],
    }
