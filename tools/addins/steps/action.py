"""Declaring an action: a tool that is one step, alone or in a batch."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ...core.call import Call, Order
from ...core.record import WRITE, AsStep, Handler, Tool, tool
from ...core.results import Json, present
from ...revit.selector import WHERE
from ..job.jobs import command_for
from .on_job import JobRun
from .on_socket import STEPS, ScriptRun
from .step import Step

Builder = Callable[[Call, Json], Step]


def action(
    *,
    csharp: Sequence[str],
    command: str | None = None,
    in_batch: bool = True,
    job_step: Callable[[Call, Order], Step] | None = None,
    job: Handler | None = None,
    **members: Any,
) -> Callable[[Builder], Tool]:
    """Like `tool`, for a function that builds the step from its arguments.

    command: its name in a batch and on the job add-in. By default the tool's, with dashes.
    job_step: builds the step for the job add-in. `job` is for what is no step there.

    One that takes `elementIds` takes `where` too, and is built with the ids that it matches.
    """
    if "elementIds" in members["arguments"]:
        members["arguments"] = {"elementIds": None, "where": WHERE, **members["arguments"]}

    def declare(build: Builder) -> Tool:
        builders = {"socket": lambda call, order: build(call, order.arguments)}
        builders.update(present(job=job_step))
        handlers = present(socket=ScriptRun.answer, job=JobRun.answer if job_step else job)
        step = AsStep(command or command_for(build.__name__), in_batch, builders)
        record = tool(effect=WRITE, csharp=(*STEPS, *csharp), step=step, **members)(build)
        return record._replace(handlers=handlers)

    return declare
