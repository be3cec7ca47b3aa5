"""Run a program in Revit. Any failure is a ToolError.

| Way              | Runs         | Inside                     | After a failure     |
| run_read         | once or more | nothing                    | Nothing has changed |
| run_write        | at most once | a group and a transaction  | It is rolled back   |
| run_irreversible | at most once | nothing                    | What was done stays |
"""

from __future__ import annotations

from typing import Any, NamedTuple

from ....protocol.jsontext import to_text
from ...core.call import Call
from ...core.results import present
from ...core.store import Store
from ...core.verdicts import UNKNOWN
from .delivery import deliver
from .failures import failure_of, printed_by, verdict_of
from .programs import Parcel, Program

_MAY_HAVE_BORROWED = "This preview may have borrowed elements, until you synchronise or relinquish."


class Outcome(NamedTuple):
    value: Any
    read_back: list[Any]  # What each `job.ReadBack` gave.
    after_commit: list[Any]  # Likewise `job.AfterCommit`, or None if it threw. Empty on a dry run.
    after_errors: list[str]  # Why those threw. The change stands.
    changes: dict[str, list[int]]  # Ids added, changed and deleted, or that a dry run would have.
    warnings: list[str]
    document: str
    printed: str  # What a user's script wrote to the console.


def run_read(call: Call, program: Program, request: Any) -> Any:
    """What the program returned. No transaction is open, so Revit refuses any change."""
    return _run(call, program, {"request": request}, writes=False)["value"]


def read_outcome(call: Call, program: Program, request: Any) -> Outcome:
    """As `run_read`, with what the program printed and was warned of."""
    return _outcome(_run(call, program, {"request": request}, writes=False))


def compile_in_revit(call: Call, program: Program) -> None:
    """Raise if the program does not compile. None of it runs."""
    _run(call, program, {"compileOnly": True}, writes=False)


def run_write(
    call: Call,
    program: Program,
    request: Any,
    *,
    undo_name: str,
    dry_run: bool = False,
    own_transactions: bool = False,
    previews: bool = False,
) -> Outcome:
    """Run the program at most once, as one undo entry.

    It runs inside a transaction, unless it opens its `own_transactions`. A program that
    `previews` undoes a part of its own work.
    """
    order = {
        "request": request,
        "undoName": undo_name,
        "dryRun": dry_run,
        "ownTransactions": own_transactions,
    }
    report = _run(call, program, order, writes=True)
    touched = report["changes"]["changed"] or report["changes"]["deleted"]
    if report["workshared"] and (previews or (dry_run and touched)):
        report["warnings"] = [*report["warnings"], _MAY_HAVE_BORROWED]
    return _outcome(report)


def run_irreversible(call: Call, program: Program, request: Any) -> Outcome:
    """For what Revit refuses inside a group, such as saving. It has no dry run."""
    return _outcome(_run(call, program, {"request": request, "irreversible": True}, writes=True))


def _outcome(report: dict[str, Any]) -> Outcome:
    return Outcome(
        value=report["value"],
        read_back=report.get("readBack", []),
        after_commit=report["afterCommit"],
        after_errors=report["afterErrors"],
        changes={kind: sorted(ids) for kind, ids in report["changes"].items()},
        warnings=report["warnings"],
        document=report["document"],
        printed=printed_by(report),
    )


def undo_name(call: Call, summary: str) -> str:
    """The call's entry in Revit's Undo menu."""
    return " ".join(f"MCP ({call.client_name[:24]}): {summary}".split())[:60]


def _run(call: Call, program: Program, order: dict[str, Any], *, writes: bool) -> dict[str, Any]:
    handling = {"maxChars": program.max_result_chars, "afresh": program.is_users}
    # Revit takes an absent member for false or 0, and a first use may have no bytes to spare.
    sent = {key: value for key, value in {**order, **handling}.items() if value not in (False, 0)}
    report = _deliver_to_its_document(call, program, sent, writes)
    call.document = report.get("document", call.document)
    if not program.is_users:  # A script is always for the active document.
        call.opening = report.get("opening", call.opening)
    failure = failure_of(report, program, writes=writes)
    if writes:
        verdict = verdict_of(report, failure)
        # A script is all that its call does. A tool can have more to do, and fail at that.
        if program.is_users or verdict == UNKNOWN:
            call.reported = verdict
        if verdict != UNKNOWN:
            _note_changes(call, report)
    if failure:
        raise failure
    return report


def note_opening(call: Call, name: str, opening: int) -> None:
    """Where calls that give this `document` are sent first."""
    call.session.state(_openings).put(name, opening, 0)


def _openings() -> Store[int]:
    return Store("", max_entries=256, max_bytes=0)


def _deliver_to_its_document(
    call: Call, program: Program, order: dict[str, Any], writes: bool
) -> dict[str, Any]:
    """An opening is a document's hash code. A job with none that is open runs in the active one."""
    request = {} if program.is_users else order.get("request") or {}
    if call.opening and "routine" in request:
        order = {**order, "request": {**request, "begunIn": call.opening}}
    name = request.get("document")
    unnamed = request.get("opening") or call.opening
    opening = call.session.state(_openings).get(name) if name else unnamed
    for _ in range(2):
        parcel = Parcel(to_text({**order, **present(opening=opening)}))
        report = deliver(call, program, parcel, writes=writes)
        error = report.get("error", {})
        misplaced = error.get("code") == "wrong_document" and "opening" in (error["data"] or ())
        if not (name and misplaced):
            break
        opening = error["data"]["opening"]
        note_opening(call, name, opening)
    return report


def _note_changes(call: Call, report: dict[str, Any]) -> None:
    call.changes = call.changes or {}
    for kind, ids in report.get("changes", {}).items() if report.get("kept") else ():
        if ids:
            call.changes[kind] = sorted({*call.changes.get(kind, ()), *ids})
