"""How long a caller still wants an answer, and how often to look for one."""

from __future__ import annotations

import time
from typing import Callable, Optional, Protocol

from .errors import ToolError

SHORTEST_PAUSE_SECONDS = 0.001
LONGEST_PAUSE_SECONDS = 0.1

# Why nothing more may be sent, if so. It is told whether that would be a write.
StopReason = Callable[[bool], Optional[ToolError]]


class Wanted(Protocol):
    deadline: float

    def stop_reason(self, write: bool) -> ToolError | None: ...


class Patience:
    def __init__(self, seconds: float, stop_reason: StopReason = lambda write: None) -> None:
        self.seconds = seconds
        self.stop_reason = stop_reason
        self.for_write = False
        self._stopped: ToolError | None = None
        self._started = time.monotonic()

    @classmethod
    def of(cls, call: Wanted) -> Patience:
        return cls(call.deadline - time.monotonic(), call.stop_reason)

    @property
    def stopped(self) -> ToolError | None:
        self._stopped = self._stopped or self.stop_reason(self.for_write)
        return self._stopped

    @property
    def waited(self) -> float:
        return time.monotonic() - self._started

    @property
    def remaining(self) -> float:
        return 0.0 if self.stopped else max(0.0, self.seconds - self.waited)

    @property
    def why_ended(self) -> str:
        if self.stopped:
            return self.stopped.cause
        return f"Revit did not answer within {round(self.seconds, 1):g} s"

    def see_through(self) -> bool:
        """A write that cannot be withdrawn is waited for after all. False if no time is left."""
        if self.for_write:
            self._stopped, self.stop_reason = None, lambda write: None
        return self.remaining > 0

    def at_most(self, seconds: float) -> Patience:
        return Patience(min(seconds, self.remaining), lambda write: self.stopped)

    def pause(self) -> None:
        """Sleep a twentieth of the wait so far: it adds 5% to a job, and a long one is cheap."""
        time.sleep(min(max(self.waited / 20, SHORTEST_PAUSE_SECONDS), LONGEST_PAUSE_SECONDS))
