"""A long read, in slices between which Revit answers its user. Slices.cs is the other half."""

from __future__ import annotations

import time
from typing import Any, NamedTuple

from ....protocol.errors import ToolError
from ...core.call import Call
from ...core.results import Json
from .conversation import new_id
from .programs import Program
from .running import run_read

SLICES = "addins/shared/Slices.cs"
_ATTEMPTS = 3
_SHARE_FOR_READING = 0.6  # Of --hold. The add-in also compiles our message and encodes the reply.
_SHARE_OF_TIMEOUT = 0.8  # We stop first, so Revit is free again when we say so.


class ModelState(NamedTuple):
    opening: int  # Which document; see running.py.
    mark: str  # New after any edit.


def read_in_slices(call: Call, program: Program, request: Json) -> tuple[list[Any], ModelState]:
    """The parts that the routine yielded, all from one state of the model."""
    now = time.monotonic()
    stop_at = now + (call.deadline - now) * _SHARE_OF_TIMEOUT
    for _ in range(_ATTEMPTS):
        if whole := _attempt(call, program, request, stop_at):
            return whole
    raise ToolError(
        "busy",
        f"The model was edited during each of {_ATTEMPTS} attempts to read it, so there is no "
        "true answer. Ask again during a pause, or narrow the read by category, level or view.",
    )


def _attempt(
    call: Call, program: Program, request: Json, stop_at: float
) -> tuple[list[Any], ModelState] | None:
    parts: list[Any] = []
    wanted: Json = {"of": new_id(), "number": 0}
    while True:
        seconds = min(call.options.hold * _SHARE_FOR_READING, stop_at - time.monotonic())
        reply = run_read(call, program, {**request, "slice": {**wanted, "ms": int(seconds * 1000)}})
        if reply is None:
            return None
        parts += reply["parts"]
        if not reply["hasMore"]:
            return parts, ModelState(reply["opening"], reply["state"])
        if time.monotonic() > stop_at:
            raise ToolError(
                "too_large",
                f"The read ran out of time after {reply['done']} elements, so it has no complete "
                "answer. Narrow it by category, level or view, ask for fewer fields, or raise "
                "--timeout.",
            )
        call.progress = f"Read {reply['done']:,} elements"
        wanted["number"] += 1
        request = {**request, "opening": reply["opening"]}  # The user may switch models meanwhile.
