"""Bounded memory for what a handle stands for."""

from __future__ import annotations

import os
import threading
from collections import OrderedDict
from typing import Generic, TypeVar

Kept = TypeVar("Kept")


class Store(Generic[Kept]):
    """Forgets the least recently used. The newest entry stays, whatever its weight."""

    def __init__(
        self, prefix: str, max_entries: int = 200, max_bytes: int = 48 * 1024 * 1024
    ) -> None:
        self._prefix = prefix
        self._max_entries = max_entries
        self._max_bytes = max_bytes
        self._entries: OrderedDict[str, tuple[Kept, int]] = OrderedDict()
        self._bytes = 0
        self._lock = threading.Lock()

    def new_key(self) -> str:
        # Random, so that a handle from before a restart finds nothing.
        return self._prefix + os.urandom(5).hex()

    def put(self, key: str, value: Kept, weight: int) -> None:
        with self._lock:
            if key in self._entries:
                self._bytes -= self._entries.pop(key)[1]
            self._entries[key] = value, weight
            self._bytes += weight
            while len(self._entries) > 1 and (
                len(self._entries) > self._max_entries or self._bytes > self._max_bytes
            ):
                self._bytes -= self._entries.popitem(last=False)[1][1]

    def get(self, key: str) -> Kept | None:
        with self._lock:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            return self._entries[key][0]
