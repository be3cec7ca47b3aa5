"""Tokens that stand for something the user was shown, and that work once and for a short time."""

from __future__ import annotations

import secrets
import threading
import time
from typing import Callable, Generic, TypeVar

from ...protocol.errors import ToolError

Value = TypeVar("Value")


class TokenStore(Generic[Value]):
    """Holds the newest `capacity` values. `remedy` says how to get a new token."""

    def __init__(
        self,
        remedy: str,
        *,
        minutes: int = 5,
        capacity: int = 64,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.minutes = minutes
        self._remedy = remedy
        self._capacity = capacity
        self._clock = clock
        self._lock = threading.Lock()
        self._entries: dict[str, tuple[float, Value]] = {}

    def issue(self, value: Value) -> str:
        token = secrets.token_hex(8)
        with self._lock:
            self._drop_expired()
            if len(self._entries) >= self._capacity:
                del self._entries[next(iter(self._entries))]
            self._entries[token] = (self._clock() + self.minutes * 60, value)
        return token

    def peek(self, token: str) -> Value:
        """The token's value, leaving the token usable."""
        with self._lock:
            return self._value_of(token)

    def take(self, token: str) -> Value:
        """The token's value. Of several callers with one token, only the first gets it."""
        with self._lock:
            value = self._value_of(token)
            del self._entries[token]
            return value

    def _value_of(self, token: str) -> Value:
        self._drop_expired()
        if token not in self._entries:
            raise ToolError(
                "invalid_token",
                f"The token is unknown, already used or older than {self.minutes} minutes. "
                f"This call changed nothing. {self._remedy}",
            )
        return self._entries[token][1]

    def _drop_expired(self) -> None:
        now = self._clock()
        self._entries = {token: entry for token, entry in self._entries.items() if entry[0] > now}
