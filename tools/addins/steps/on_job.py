"""Performing steps as one job of RevitModelMcp.

The add-in deletes up to 500 elements unasked. So a deletion first runs as a dry run, whose plan
gets a token of ours; the token is honoured only if a second dry run finds the same plan.
"""

from __future__ import annotations

import contextlib
import dataclasses
import hashlib
from collections.abc import Callable

from ....protocol.errors import ToolError
from ....protocol.job.client import Reply
from ...core.call import Call, Order
from ...core.confirmation import stale_plan
from ...core.results import Json
from ...revit.arguments import distinct_ids
from ..job.batches import send_batch, step_results
from ..job.jobs import Jobs, document_of, fields_of, notices
from ..job.parameters import Parameters
from .flow import Performed, StepResult, StepRun, command_of
from .step import Step

# Each costs a job of its own.
DESCRIBED_IN_A_PLAN = 50
_NOT_DATA = ("failedStep", "rows", "fingerprint")


def job_step(
    order: Order, fields: Json, summary: str, shape: Callable[[Json, Json], Json] | None = None
) -> Step:
    """The job of the action's command. `shape` adjusts the add-in's own data."""

    def shaped(result: Json, envelope: Json) -> Json:
        data = {key: value for key, value in result.items() if key not in _NOT_DATA}
        if isinstance(data.get("summary"), str):
            del data["summary"]
        return shape(data, envelope) if shape else data

    return Step(command_of(order), fields, summary, shaped)


def same_arguments(
    call: Call, order: Order, shape: Callable[[Json, Json], Json] | None = None
) -> Step:
    """For an action that is built without Revit: it is refused alike, and else passed on."""
    assert order.tool.step
    ours = order.tool.step.builders["socket"](call, order)
    fields = fields_of(order.arguments)
    fields.pop("confirmToken", None)
    if "elementIds" in fields:
        fields["elementIds"] = distinct_ids(fields)
    if "dryRun" not in order.tool.schema["properties"] and fields.pop("dryRun", False):
        problem = f"RevitModelMcp has no dry run of {command_of(order)} alone."
        raise ToolError("unsupported", problem)
    step = job_step(order, fields, ours.summary, shape)
    return dataclasses.replace(step, count=ours.count, confirmation=ours.confirmation)


class JobRun(StepRun):
    def perform(self) -> Performed:
        if not self.guarded:
            return self.performed(self.send())
        reply = self.send(trial=True)
        self.call.once(Jobs).stay_in_document(reply)
        trial = self.performed(reply)._replace(undo_name=None)
        found = {index: trial.results[index].applied.get("fingerprint") for index in self.guarded}
        if not all(found.values()):
            raise ToolError(
                "revit_error", "The add-in did not say what it would delete. Nothing was changed."
            )
        if self.asking:
            return trial
        if self.approved != found:
            raise stale_plan()
        reply = self.send()
        if reply.data.get("needsConfirmation") and not self.in_batch:
            # The user has just agreed to this very deletion.
            reply = self.send(confirmToken=reply.data["confirmToken"])
        return self.performed(reply)

    def send(self, *, trial: bool = False, **more: str) -> Reply:
        jobs = self.call.once(Jobs)
        if self.in_batch:
            steps = [{"command": step.primitive, **step.request} for step in self.steps]
            return send_batch(jobs, steps, dry_run=trial or self.dry_run)
        fields = self.steps[0].request | more
        return jobs.act(self.steps[0].primitive, fields | {"dryRun": True} if trial else fields)

    def performed(self, reply: Reply) -> Performed:
        if reply.data.get("needsConfirmation"):
            return Performed(document_of(reply), [], None, [], reply.data)
        found = step_results(reply, len(self.steps)) if self.in_batch else [reply.data]
        results = [
            StepResult(
                self._with_plan(reply, data) if step.confirmation else data,
                {} if self.in_batch else reply.envelope,
            )
            for step, data in zip(self.steps, found)
        ]
        return Performed(document_of(reply), results, reply.data.get("undoName"), notices(reply))

    def _with_plan(self, reply: Reply, data: Json) -> Json:
        """With the rows that Delete.cs would give. The add-in tells of no pin and no group."""
        ids = _deleted_ids(data)
        if not ids:
            return data
        described = DESCRIBED_IN_A_PLAN // len(self.guarded) if self.asking else 0
        rows = []
        for position, element_id in enumerate(ids):
            element: Json = {"category": "not read"}
            if position < described:
                with contextlib.suppress(ToolError):
                    element = self.call.once(Parameters).details(element_id).data["element"]
            rows.append([element_id, element.get("category"), element.get("name"), None, None])
        return {**data, "rows": rows, "fingerprint": _fingerprint(reply, ids)}


def _deleted_ids(result: Json) -> list[int] | None:
    verification = result.get("verification") or {}
    before = verification.get("before") or {}
    listed = [*before.get("requested", ()), *before.get("dependents", ())]
    return verification.get("changed") or listed or None


def _fingerprint(trial: Reply, ids: list[int]) -> str:
    place = trial.instance.identity, document_of(trial), trial.path
    return hashlib.sha256(repr((place, sorted(ids))).encode()).hexdigest()
