"""How large a value is as JSON, without encoding all of a large one."""

from __future__ import annotations

from itertools import islice
from typing import Any

from ...protocol.jsontext import to_bytes
from .results import LISTS

_SAMPLES = 8
_WHOLLY_WEIGHED = 100  # Members. Those of a smaller object are too unlike to be sampled.


def surely_over(value: Any, limit: int) -> bool:
    """True when a quick lower bound already passes `limit`."""
    unseen = [value]
    while unseen:
        value = unseen.pop()
        if isinstance(value, str):
            limit -= len(value) + 1
        elif isinstance(value, dict) or type(value) in LISTS:
            limit -= 2 * len(value)
            if limit >= 0:
                unseen.extend(value.values() if isinstance(value, dict) else value)
        if limit < 0:
            return True
    return False


def size(value: Any, limit: int) -> int:
    """The exact size in bytes, or some number over `limit`."""
    return limit + 1 if surely_over(value, limit) else len(to_bytes(value))


def estimate(value: Any) -> int:
    """Roughly the size in bytes, from a few items of each long list or map."""
    if isinstance(value, dict) and value:
        step = len(value) // _SAMPLES if len(value) > _WHOLLY_WEIGHED else 1
        keys = list(islice(value, 0, None, step))
        weight = sum(len(str(key)) + 4 + estimate(value[key]) for key in keys)
        return weight * len(value) // len(keys)
    if type(value) in LISTS and len(value):
        sampled = range(0, len(value), max(1, len(value) // _SAMPLES))
        return sum(1 + estimate(value[index]) for index in sampled) * len(value) // len(sampled)
    return len(value) + 2 if isinstance(value, str) else 6
