"""The one path of a single action and of a batch: plan, confirm if need be, run, shape.

A call with a step that needs confirming first runs as a dry run, and answers with the plan and a
token. The token keeps only fingerprints: of the arguments, checked here, and of each plan, which
the step checks inside Revit in the same call as the write.
"""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass
from typing import Any, Callable, NamedTuple

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.actions.arguments import distinct_ids
from revit_mcp_stdio.tools.actions.program import CHANGES
from revit_mcp_stdio.tools.actions.steps import Json, Step, counted
from revit_mcp_stdio.tools.actions.tokens import TokenStore
from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.calls.results import present
from revit_mcp_stdio.tools.model import names
from revit_mcp_stdio.tools.scripting.runner import Outcome, run_write, undo_name

_ASK_AGAIN = "Call again without confirmToken for a new plan."


class Planned(NamedTuple):
    command: str
    step: Step
    preview: bool = False  # The step's own dryRun, in a batch.


class _Approval(NamedTuple):
    arguments: str
    plans: dict[int, str]  # By step index.


def _approvals() -> TokenStore[_Approval]:
    return TokenStore(_ASK_AGAIN)


def run_action(call: Call, plan: Callable[[Call, Json], Step]) -> Json:
    call.count = len(distinct_ids(call.arguments)) or 1  # For the log, should planning refuse.
    approved = approved_plans(call)
    planned = Planned(call.tool.name, plan(call, call.arguments))
    return Run(call, [planned], approved, in_batch=False).answer()


def approved_plans(call: Call) -> dict[int, str] | None:
    """Spend the call's token, if it has one. A dry run leaves it unspent."""
    if "confirmToken" not in call.arguments or call.arguments["dryRun"]:
        return None
    approval = call.session.state(_approvals).take(call.arguments["confirmToken"])
    if approval.arguments != _fingerprint(call):
        raise ToolError(
            "invalid_token",
            f"The token was issued for other arguments, and is now spent. "
            f"This call changed nothing. {_ASK_AGAIN}",
        )
    return approval.plans


def ask(call: Call, fingerprints: dict[int, str], sentences: list[str]) -> Json:
    """Issue the token for these plans, and say how to use it."""
    tokens = call.session.state(_approvals)
    # The instruction comes first, so that it survives if a long text is cut.
    instruction = (
        "Nothing has changed yet. If the user agrees to this plan, repeat the call with "
        f"confirmToken within {tokens.minutes} minutes."
    )
    return {
        "needsConfirmation": True,
        "confirmToken": tokens.issue(_Approval(_fingerprint(call), fingerprints)),
        "confirmationText": " ".join([instruction, *sentences]),
    }


def heading(summary: str, dry_run: bool, rolled_back: bool) -> Json:
    if rolled_back:
        return {"summary": f"{summary}: rolled back.", "dryRun": dry_run, "rolledBack": True}
    return {"summary": f"{summary}: done.", "dryRun": dry_run}


def failed_batch(call: Call, index: int, command: str, cause: ToolError, done: list[Json]) -> Json:
    """The data of a batch that ended at step `index`, after the steps in `done`."""
    failed = {"index": index, "command": command, "success": False, "rolledBack": True}
    return {
        "dryRun": call.arguments["dryRun"],
        "committed": False,
        "rolledBack": True,
        "failedStep": index,
        "steps": [*done, {**failed, **present(error=cause.message, data=cause.data)}],
    }


def _fingerprint(call: Call) -> str:
    arguments = {**call.arguments, "confirmToken": None}
    text = json.dumps([call.tool.name, arguments], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()


@dataclass
class Run:
    call: Call
    planned: list[Planned]
    approved: dict[int, str] | None
    in_batch: bool

    def __post_init__(self) -> None:
        self.dry_run: bool = self.call.arguments.get("dryRun", False)
        self.guarded = [
            index
            for index, planned in enumerate(self.planned)
            if planned.step.confirmation and not planned.preview
        ]
        self.asking = bool(self.guarded) and self.approved is None and not self.dry_run
        self.rolls_back = self.dry_run or self.asking
        self.summary = self.planned[0].step.summary
        if self.in_batch:
            self.summary = f"Batch of {counted(len(self.planned), 'step')}"

    def answer(self) -> Json:
        self.call.count = sum(planned.step.count for planned in self.planned)
        name = undo_name(self.call, self.summary)
        request = {
            "document": self.call.arguments.get("document"),
            "inBatch": self.in_batch,
            "steps": [self._order(index) for index in range(len(self.planned))],
        }
        try:
            outcome = run_write(
                self.call, CHANGES, request, undo_name=name, dry_run=self.rolls_back
            )
        except ToolError as error:
            raise self._explained(error) from None
        changed = any(outcome.changes.values())
        if outcome.after_errors and not changed:
            raise ToolError("revit_error", " ".join(outcome.after_errors))
        body = self._question(outcome) if self.asking else self._report(outcome)
        extras = present(
            undoName=name if changed and not self.rolls_back else None,
            warnings=outcome.warnings or None,
        )
        return {"document": outcome.document, **body, **extras}

    def _order(self, index: int) -> Json:
        _, step, preview = self.planned[index]
        request = step.request
        if self.approved is not None and index in self.guarded:
            request = {**request, "confirmed": self.approved[index]}
        preview = preview or (step.irreversible and self.rolls_back)
        return {"primitive": step.primitive, "request": request, "preview": preview}

    def _question(self, outcome: Outcome) -> Json:
        sentences, plans, fingerprints = [], [], {}
        for index in self.guarded:
            command, step, _ = self.planned[index]
            assert step.confirmation
            applied = outcome.value[index]["applied"]
            sentence, plan = step.confirmation(applied)
            sentences.append(f"Step {index}: {sentence}" if self.in_batch else sentence)
            plans.append({"index": index, "command": command, **plan} if self.in_batch else plan)
            fingerprints[index] = applied["fingerprint"]
        shown = {"committed": False, "plans": plans} if self.in_batch else {"plan": plans[0]}
        return {**ask(self.call, fingerprints, sentences), **shown}

    def _report(self, outcome: Outcome) -> Json:
        entries = []
        for index, result in enumerate(outcome.value):
            late = [*outcome.after_commit[index : index + 1], outcome.read_back[index]]
            after = next((read for read in late if read is not None), result["after"])
            rolled_back = self.dry_run or self.planned[index].preview
            entry = self._entry(index, result["applied"], after, rolled_back)
            if after is None and outcome.after_errors:
                entry["data"].setdefault("verification", {})["error"] = outcome.after_errors[0]
            entries.append(entry)
        if not self.in_batch:
            return {**entries[0]["data"], "failedStep": None}
        return {
            **heading(self.summary, self.dry_run, self.dry_run),
            "committed": not self.dry_run,
            "failedStep": None,
            "steps": entries,
        }

    def _entry(self, index: int, applied: Any, after: Any, rolled_back: bool) -> Json:
        command, step, preview = self.planned[index]
        data = step.shape(applied, after)
        dry_run = self.dry_run or preview
        if dry_run and step.confirmation:
            data["plan"] = step.confirmation(applied)[1]
        opening = heading(data.pop("headline", step.summary), dry_run, rolled_back)
        entry = {"index": index, "command": command, "success": True, "data": {**opening, **data}}
        return {**entry, "rolledBack": True} if rolled_back else entry

    def _explained(self, error: ToolError) -> ToolError:
        report = error.data if isinstance(error.data, dict) else {}
        if error.code == "outcome_unknown":
            # The steps' reports would claim a rollback that Revit did not confirm.
            return ToolError(error.code, error.message, None if "results" in report else error.data)
        if "failedStep" in report:
            index = report["failedStep"]
            cause = self._cause(index, ToolError(error.code, error.message, report["cause"]))
            if not self.in_batch:
                return cause
            done = [
                self._entry(number, result["applied"], result["after"], rolled_back=True)
                for number, result in enumerate(report["results"])
            ]
            opening = f"Step {index} ({self.planned[index].command}) failed"
            return self._batch_failure(opening, index, cause, done)
        if self.in_batch and "failures" in report:
            # Revit checks the steps together at the commit. The contract charges the last one.
            opening = "The commit failed, which any step may have caused"
            return self._batch_failure(opening, len(self.planned) - 1, error, [])
        return error

    def _cause(self, index: int, error: ToolError) -> ToolError:
        if isinstance(error.data, dict) and "lookup" in error.data:
            return names.explain(error.data["lookup"])
        explain = self.planned[index].step.explain
        return explain(error) if explain else error

    def _batch_failure(
        self, opening: str, index: int, cause: ToolError, done: list[Json]
    ) -> ToolError:
        data = failed_batch(self.call, index, self.planned[index].command, cause, done)
        message = f"{opening}, so the whole batch was rolled back. {cause.message}"
        return ToolError(cause.code, message, data)
