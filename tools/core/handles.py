"""Handles: a slow call's outcome, or the next page of a large one, from bounded memory."""

from __future__ import annotations

from .call import Call
from .record import READ
from .shaping import Outcome
from .sizes import estimate
from .store import Store

_UNKNOWN_WEIGHT = 1024 * 1024


class Queued:
    """A call that has been queued."""

    def __init__(self, call: Call) -> None:
        self.call = call
        self.started = False
        self.handle: str | None = None
        self.outcome: Outcome | None = None


class Handles:
    """Slow calls. A read can be repeated, so neither reads nor pages evict a write's outcome."""

    def __init__(self) -> None:
        self._running: dict[str, Queued] = {}
        self._reads: Store[Outcome] = Store("r")
        self._writes: Store[Outcome] = Store("w")

    def handle_for(self, queued: Queued) -> str:
        if queued.handle is None:
            queued.handle = self._store_for(queued).new_key()
            self._running[queued.handle] = queued
        return queued.handle

    def finished(self, queued: Queued) -> None:
        if queued.handle and queued.outcome:
            self._store_for(queued).put(queued.handle, queued.outcome, _weight(queued.outcome))
            self._running.pop(queued.handle, None)

    def find(self, handle: str) -> Queued | Outcome | None:
        return self._running.get(handle) or self._reads.get(handle) or self._writes.get(handle)

    def _store_for(self, queued: Queued) -> Store[Outcome]:
        return self._reads if queued.call.tool.effect == READ else self._writes


def _weight(outcome: Outcome) -> int:
    try:
        return estimate(outcome.answer) + len(outcome.png or b"")
    except Exception:  # Rows that cannot be converted. Shaping reports it; the worker must live.
        return _UNKNOWN_WEIGHT
