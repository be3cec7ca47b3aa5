"""How long a caller still wants an answer, and how often to look for one."""

from __future__ import annotations

import time
from typing import Callable, Protocol

SHORTEST_PAUSE_SECONDS = 0.001
LONGEST_PAUSE_SECONDS = 0.1


class Wanted(Protocol):
    deadline: float
    cancelled: bool


class Patience:
    def __init__(self, seconds: float, cancelled: Callable[[], bool] = lambda: False) -> None:
        self.seconds = seconds
        self.cancelled = cancelled
        self._started = time.monotonic()

    @classmethod
    def of(cls, call: Wanted) -> Patience:
        return cls(call.deadline - time.monotonic(), lambda: call.cancelled)

    @property
    def waited(self) -> float:
        return time.monotonic() - self._started

    @property
    def remaining(self) -> float:
        return 0.0 if self.cancelled() else max(0.0, self.seconds - self.waited)

    @property
    def why_ended(self) -> str:
        if self.cancelled():
            return "The call was cancelled"
        return f"Revit did not answer within {round(self.seconds, 1):g} s"

    def at_most(self, seconds: float) -> Patience:
        return Patience(min(seconds, self.remaining), self.cancelled)

    def pause(self) -> None:
        """Sleep a twentieth of the wait so far: it adds 5% to a job, and a long one is cheap."""
        time.sleep(min(max(self.waited / 20, SHORTEST_PAUSE_SECONDS), LONGEST_PAUSE_SECONDS))
