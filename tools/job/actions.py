"""Running an action or a batch as one job.

The add-in deletes up to 500 elements unasked. So a deletion first runs as a dry run, whose plan
gets a token of ours; the token is honoured only if a second dry run finds the same plan.
"""

from __future__ import annotations

import contextlib
import hashlib
from dataclasses import dataclass

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.protocol.job.client import Reply
from revit_mcp_stdio.protocol.job.envelopes import refusal
from revit_mcp_stdio.tools.actions.batch import validated_orders
from revit_mcp_stdio.tools.actions.runner import approved_plans, ask, heading
from revit_mcp_stdio.tools.actions.steps import counted
from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.calls.results import present
from revit_mcp_stdio.tools.job import orders, set_parameter
from revit_mcp_stdio.tools.job.jobs import Jobs, Json, document_of, notices
from revit_mcp_stdio.tools.job.orders import JobStep
from revit_mcp_stdio.tools.job.parameters import Parameters

# Each costs a job of its own.
DESCRIBED_IN_A_PLAN = 50
_OWN_PLANNERS = {
    "set_view_visibility": orders.visibility_step,
    "align_link_datums": orders.align_step,
}
_FROM_ENVELOPE = {"show": ("activeView", "viewOpened"), "isolate": ("activeView",)}


def single_action(call: Call) -> Json:
    parameters, name = Parameters(Jobs(call)), call.tool.name
    if name in _OWN_PLANNERS:
        step = _OWN_PLANNERS[name](call.arguments)
    else:
        step = _step(parameters, name.removesuffix("_elements").replace("_", "-"), call.arguments)
    return JobRun(parameters, [step], in_batch=False).answer()


def run_batch(call: Call) -> Json:
    parameters, steps = Parameters(Jobs(call)), []
    validated = validated_orders(call)
    parameters.jobs.require("batch")
    for index, (command, arguments) in enumerate(validated):
        try:
            steps.append(_step(parameters, command, arguments))
        except ToolError as error:
            message = f"steps[{index}]: {error.message} No step was run."
            raise ToolError(error.code, message, error.data) from None
    return JobRun(parameters, steps, in_batch=True).answer()


def remove_links(call: Call) -> Json:
    """The add-in always asks before this, so its token is the only one."""
    step = orders.remove_links_step(call.arguments)
    run = JobRun(Parameters(Jobs(call)), [step], in_batch=False)
    if step.fields["dryRun"] or "confirmToken" in step.fields:
        return run.report(run.send())
    links = (run.send(trial=True).data.get("linkRemoval") or {}).get("removed")
    call.count = links and len(links)
    answer = run.report(run.send())
    asks = links and answer.get("needsConfirmation")
    return {**answer, "plan": {"links": links}} if asks else answer


def _step(parameters: Parameters, command: str, arguments: Json) -> JobStep:
    if command == "set-parameter":
        return set_parameter.step(parameters, arguments)
    return orders.step(parameters.jobs.call, command, arguments)


def send_batch(jobs: Jobs, steps: list[Json], *, dry_run: bool) -> Reply:
    """A failed step is an error, whichever way the add-in reports it."""
    try:
        reply = jobs.act("batch", {"steps": steps, "dryRun": dry_run})
    except ToolError as error:
        raise _failed_step(error.data) or error from None
    if failure := _failed_step(reply.data):
        raise failure
    if not dry_run and reply.data.get("rolledBack") and not reply.data.get("committed"):
        raise ToolError("revit_error", "Revit rolled the batch back, so nothing was changed.")
    return reply


def step_results(reply: Reply, count: int) -> list[Json]:
    """The data of each step of a batch that succeeded, empty where the add-in gives none."""
    results = [step.get("data") or {} for step in reply.data.get("steps") or ()]
    return results + [{}] * (count - len(results))


def _deleted_ids(result: Json) -> list[int] | None:
    verification = result.get("verification") or {}
    before = verification.get("before") or {}
    listed = [*before.get("requested", ()), *before.get("dependents", ())]
    return verification.get("changed") or listed or None


def _failed_step(data: object) -> ToolError | None:
    if not isinstance(data, dict) or data.get("failedStep") is None:
        return None
    index = data["failedStep"]
    failed: Json = next((step for step in data.get("steps", ()) if step.get("index") == index), {})
    cause = refusal(str(failed.get("error") or "The add-in gave no reason."))
    opening = f"Step {index} ({failed.get('command')}) failed, so the whole batch was rolled back."
    # The earlier steps' results never stood, and are in the add-in's own units.
    steps = [{k: v for k, v in step.items() if k != "data"} for step in data.get("steps", ())]
    data = {**data, "rolledBack": True, "steps": steps}
    return ToolError(cause.code, f"{opening} {cause.message}", data)


@dataclass
class JobRun:
    parameters: Parameters
    steps: list[JobStep]
    in_batch: bool

    def __post_init__(self) -> None:
        self.jobs = self.parameters.jobs
        self.call = self.jobs.call
        self.dry_run: bool = self.call.arguments.get("dryRun", False)

    def answer(self) -> Json:
        self.call.count = sum(step.elements for step in self.steps)
        guarded = [
            index
            for index, step in enumerate(self.steps)
            if step.confirmation and not (self.dry_run or step.fields["dryRun"])
        ]
        approved = approved_plans(self.call)
        if not guarded:
            return self.report(self.send())
        trial = self.send(trial=True)
        self.jobs.stay_in_document(trial)
        doomed = {i: _deleted_ids(self._results(trial)[i]) or [] for i in guarded}
        if not all(doomed.values()):
            raise ToolError(
                "revit_error", "The add-in did not say what it would delete. Nothing was changed."
            )
        fingerprints = {index: _fingerprint(trial, ids) for index, ids in doomed.items()}
        if approved is None:
            return self._question(trial, doomed, fingerprints)
        if approved != fingerprints:
            raise ToolError(
                "stale_plan",
                "The document, or what would be deleted, is not as in the plan. Nothing was "
                "changed. Call again without confirmToken for a new plan.",
            )
        reply = self.send()
        if reply.data.get("needsConfirmation") and not self.in_batch:
            # The user has just agreed to this very deletion.
            reply = self.send(confirmToken=reply.data["confirmToken"])
        return self.report(reply)

    def send(self, *, trial: bool = False, **more: str) -> Reply:
        if self.in_batch:
            steps = [{"command": step.command, **step.fields} for step in self.steps]
            return send_batch(self.jobs, steps, dry_run=trial or self.dry_run)
        fields = self.steps[0].fields | more
        return self.jobs.act(self.steps[0].command, fields | {"dryRun": True} if trial else fields)

    def report(self, reply: Reply) -> Json:
        answer: Json = {"document": document_of(reply)}
        if reply.data.get("needsConfirmation"):
            return {**answer, **reply.data}
        results = list(map(self._shaped, self.steps, self._results(reply)))
        if self.in_batch:
            summary = f"Batch of {counted(len(self.steps), 'step')}"
            answer |= heading(summary, self.dry_run, self.dry_run)
            answer["committed"] = reply.data.get("committed", not self.dry_run)
            answer["steps"] = [
                {"index": index, "command": step.command, "success": True, "data": result}
                for index, (step, result) in enumerate(zip(self.steps, results))
            ]
        else:
            told = _FROM_ENVELOPE.get(self.steps[0].command, ())
            answer |= results[0] | present(**{key: reply.envelope.get(key) for key in told})
        extras = present(undoName=reply.data.get("undoName"), warnings=notices(reply) or None)
        return {**answer, "failedStep": None, **extras}

    def _results(self, reply: Reply) -> list[Json]:
        return step_results(reply, len(self.steps)) if self.in_batch else [reply.data]

    def _shaped(self, step: JobStep, result: Json) -> Json:
        data = step.shape(result)
        if isinstance(data.get("summary"), str):
            del data["summary"]
        data.pop("failedStep", None)
        dry_run = self.dry_run or step.fields.get("dryRun", False)
        if dry_run and step.confirmation and (ids := _deleted_ids(data)):
            data["plan"] = self._plan(step, ids, described=0)[1]
        return heading(data.pop("headline", step.summary), dry_run, dry_run) | data

    def _question(
        self, trial: Reply, doomed: dict[int, list[int]], fingerprints: dict[int, str]
    ) -> Json:
        sentences, plans = [], []
        for index, ids in doomed.items():
            step = self.steps[index]
            sentence, plan = self._plan(step, ids, DESCRIBED_IN_A_PLAN // len(doomed))
            sentences.append(f"Step {index}: {sentence}" if self.in_batch else sentence)
            plans.append(
                {"index": index, "command": step.command, **plan} if self.in_batch else plan
            )
        shown = {"committed": False, "plans": plans} if self.in_batch else {"plan": plans[0]}
        return {"document": document_of(trial), **ask(self.call, fingerprints, sentences), **shown}

    def _plan(self, step: JobStep, ids: list[int], described: int) -> tuple[str, Json]:
        assert step.confirmation
        rows = []
        for position, element_id in enumerate(ids):
            element: Json = {"category": "not read"}
            if position < described:
                with contextlib.suppress(ToolError):
                    element = self.parameters.details(element_id).data["element"]
            rows.append([element_id, element.get("category"), element.get("name"), False, False])
        sentence, plan = step.confirmation({"rows": rows})
        return sentence, {**plan, "pinned": None, "inGroup": None}  # The add-in does not tell.


def _fingerprint(trial: Reply, ids: list[int]) -> str:
    place = trial.instance.identity, document_of(trial), trial.path
    return hashlib.sha256(repr((place, sorted(ids))).encode()).hexdigest()
