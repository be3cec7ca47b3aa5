"""Compact, strict JSON, as every wire here carries it."""

from __future__ import annotations

import json

TYPE_CHECKING = False  # Importing `typing` would cost a quarter of start-up.
if TYPE_CHECKING:
    from typing import Any

MAX_DEPTH = 100
MAX_REPLY_BYTES = 256 * 1024 * 1024  # From any add-in.
OVER_MAX_REPLY = f"over {MAX_REPLY_BYTES >> 20} MiB"
_LONGEST_INTEGER = 400  # Digits. Converting more takes quadratic time.


class TooDeep(ValueError):
    def __init__(self) -> None:
        super().__init__(f"nested more than {MAX_DEPTH} deep")


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not JSON")


def _bounded_integer(digits: str) -> int:
    if len(digits) > _LONGEST_INTEGER:
        raise ValueError("a number is too long")
    return int(digits)


_decoder = json.JSONDecoder(parse_constant=_refuse_constant, parse_int=_bounded_integer)
# A lazy sequence is encoded as the list that it stands for.
_encoder = json.JSONEncoder(
    ensure_ascii=False, separators=(",", ":"), allow_nan=False, default=list
)


def to_text(value: object) -> str:
    return _encoder.encode(value)


def utf8(text: str) -> bytes:
    """Half a surrogate pair, which .NET strings can hold, becomes its JSON escape."""
    return text.encode("utf-8", "backslashreplace")


def to_bytes(value: object) -> bytes:
    return utf8(_encoder.encode(value))


def parse(text: str) -> Any:
    """Parse what a client sent. Raises ValueError, or its subclass TooDeep."""
    try:
        value = _decoder.decode(text)
    except RecursionError:
        raise TooDeep from None
    if text.count("[") + text.count("{") > MAX_DEPTH:
        _check_depth(value)
    return value


def lowered(value: object) -> dict[str, Any]:
    """An object's members under lower-case names: builds differ between camel and Pascal case."""
    return {key.lower(): item for key, item in value.items()} if isinstance(value, dict) else {}


def _check_depth(value: object) -> None:
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [
            member
            for holder in level
            if isinstance(holder, (dict, list))
            for member in (holder.values() if isinstance(holder, dict) else holder)
            if isinstance(member, (dict, list))
        ]
    if level:
        raise TooDeep
