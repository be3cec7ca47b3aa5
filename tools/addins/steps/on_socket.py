"""Performing steps through StepRunner.cs, which checks a confirmed plan as it writes."""

from __future__ import annotations

from ....protocol.errors import ToolError
from ...core.results import Json
from ...revit import names
from ..script.routines import ELEMENTS, program_for, request_to
from ..script.running import run_write, undo_name
from .flow import Performed, StepResult, StepRun, command_of, failed_batch

STEPS = (*ELEMENTS, "addins/steps/Step.cs", "addins/steps/StepRunner.cs")


class ScriptRun(StepRun):
    def perform(self) -> Performed:
        call, rolls_back = self.call, self.dry_run or self.asking
        name = undo_name(call, self.summary)
        steps = [self._order(index, rolls_back) for index in range(len(self.steps))]
        request = request_to("StepRunner", call, inBatch=self.in_batch, steps=steps)
        try:
            outcome = run_write(
                call, program_for(call), request, undo_name=name, dry_run=rolls_back
            )
        except ToolError as error:
            raise self._explained(error) from None
        changed = any(outcome.changes.values())
        if outcome.after_errors and not changed:
            raise ToolError("revit_error", " ".join(outcome.after_errors))
        results = []
        for index, result in enumerate(outcome.value):
            late = [*outcome.after_commit[index : index + 1], outcome.read_back[index]]
            after = next((read for read in late if read is not None), result["after"])
            unverified = outcome.after_errors[:1] if after is None else []
            results.append(StepResult(result["applied"], after, *unverified))
        kept = changed and not rolls_back
        return Performed(outcome.document, results, name if kept else None, outcome.warnings)

    def _order(self, index: int, rolls_back: bool) -> Json:
        step = self.steps[index]
        request = step.request
        if self.approved is not None and index in self.guarded:
            request = {**request, "confirmed": self.approved[index]}
        preview = self.previews[index] or (step.irreversible and rolls_back)
        return {"primitive": step.primitive, "request": request, "preview": preview}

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
                self.entry(number, StepResult(**result), rolled_back=True)
                for number, result in enumerate(report["results"])
            ]
            opening = f"Step {index} ({command_of(self.call.orders[index])}) failed"
            return self._batch_failure(opening, index, cause, done)
        if self.in_batch and "failures" in report:
            # Revit checks the steps together at the commit. The contract charges the last one.
            opening = "The commit failed, which any step may have caused"
            return self._batch_failure(opening, len(self.steps) - 1, error, [])
        return error

    def _cause(self, index: int, error: ToolError) -> ToolError:
        if isinstance(error.data, dict) and "lookup" in error.data:
            return names.explain(error.data["lookup"])
        explain = self.steps[index].explain
        return explain(error) if explain else error

    def _batch_failure(
        self, opening: str, index: int, cause: ToolError, done: list[Json]
    ) -> ToolError:
        message = f"{opening}, so the whole batch was rolled back. {cause.message}"
        return ToolError(cause.code, message, failed_batch(self.call, index, cause, done))
