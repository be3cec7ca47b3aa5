"""Handles: a slow call's outcome, or the next page of a large one, from bounded memory."""

from __future__ import annotations

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.calls import schema
from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.calls.paging import Pages
from revit_mcp_stdio.tools.calls.record import ANY_ADDIN, READ, tool
from revit_mcp_stdio.tools.calls.shaping import PAGE_BYTES, NextPage, Outcome
from revit_mcp_stdio.tools.calls.sizes import estimate
from revit_mcp_stdio.tools.calls.store import Store

_UNKNOWN_WEIGHT = 1024 * 1024


class Job:
    """A call that has been queued."""

    def __init__(self, call: Call) -> None:
        self.call = call
        self.started = False
        self.handle: str | None = None
        self.outcome: Outcome | None = None


class Handles:
    """Slow calls. A read can be repeated, so neither reads nor pages evict a write's outcome."""

    def __init__(self) -> None:
        self._running: dict[str, Job] = {}
        self._reads: Store[Outcome] = Store("r", max_entries=200, max_bytes=48 * 1024 * 1024)
        self._writes: Store[Outcome] = Store("w", max_entries=200, max_bytes=48 * 1024 * 1024)

    def handle_for(self, job: Job) -> str:
        if job.handle is None:
            job.handle = self._store_for(job).new_key()
            self._running[job.handle] = job
        return job.handle

    def finished(self, job: Job) -> None:
        if job.handle and job.outcome:
            self._store_for(job).put(job.handle, job.outcome, _weight(job.outcome))
            self._running.pop(job.handle, None)

    def find(self, handle: str) -> Job | Outcome | None:
        return self._running.get(handle) or self._reads.get(handle) or self._writes.get(handle)

    def _store_for(self, job: Job) -> Store[Outcome]:
        return self._reads if job.call.tool.effect == READ else self._writes


def _weight(outcome: Outcome) -> int:
    try:
        return estimate(outcome.answer) + len(outcome.png or b"")
    except Exception:  # Rows that cannot be converted. Shaping reports it; the worker must live.
        return _UNKNOWN_WEIGHT


@tool(
    toolset="session",
    also_in=("core", "stock"),
    effect=READ,
    addins=ANY_ADDIN,
    needs_revit=False,
    description="The outcome of a call that was still running, or the next page of a cut "
    "result. Does not ask Revit again.",
    arguments={
        "handle": schema.name(),
        "maxBytes": schema.integer(default=PAGE_BYTES, minimum=1000, maximum=900_000),
    },
    required=["handle"],
    keywords="more continue rest wait pending slow",
)
def get_result(call: Call) -> Job | Outcome | NextPage:
    handle = call.arguments["handle"].strip()
    if found := call.session.state(Handles).find(handle):
        return found
    key, _, start = handle.partition(".")
    pager = call.session.state(Pages).get(key)
    if pager and start.isdecimal() and len(start) < 12 and int(start) < pager.total:
        return NextPage(pager, int(start))
    raise ToolError(
        "invalid_arguments",
        "That handle is unknown or has expired; handles end with the server. Repeat a read. "
        "For a write, check the model instead of repeating it.",
    )
