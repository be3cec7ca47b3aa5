"""Reading one reply of the socket add-in.

A reply has no delimiter and no length: it is complete when it parses. Parsing after every
piece would take quadratic time, so we try only when the bytes end in a brace, and then only
if they end as the add-in's replies do or the line has been idle for longer than the last
failed try took.
"""

from __future__ import annotations

import json
import select
import socket
import time
from collections.abc import Callable
from typing import Any

from ..jsontext import MAX_REPLY_BYTES

_PIECE_BYTES = 64 * 1024
_WATCH_SECONDS = 0.05
_decoder = json.JSONDecoder(parse_constant=str)


class Foreign(Exception):
    """The peer does not speak JSON."""


class Garbled(Exception):
    """The reply began as JSON and is not."""


class Oversized(Exception):
    """The reply passed MAX_REPLY_BYTES."""


def await_reply(peer: socket.socket, deadline: float, while_waiting: Callable[[], None]) -> None:
    """Wait for the first byte, or the deadline. `while_waiting` raises to give up."""
    while not select.select([peer], [], [], _WATCH_SECONDS)[0] and time.monotonic() < deadline:
        while_waiting()


def read_reply(peer: socket.socket, usual_ending: bytes, deadline: float) -> dict[str, Any]:
    """Raises the three errors above, `socket.timeout`, or OSError for a lost connection."""
    received = bytearray()
    patience = 0.0
    while True:
        peer.settimeout(max(deadline - time.monotonic(), 0.001))
        piece = peer.recv(_PIECE_BYTES)
        if not piece:
            # Bytes that stop inside a word or a number are cut short, not garbled.
            reply = _parse(received) if received.rstrip().endswith(b"}") else None
            if reply is None:
                raise ConnectionResetError("the add-in closed the connection")
            return reply
        received += piece if received else piece.lstrip()
        if received and not received.startswith(b"{"):
            raise Foreign(repr(bytes(received[:40]))[1:])
        if len(received) > MAX_REPLY_BYTES:
            raise Oversized
        if received.endswith(usual_ending) or (
            piece.rstrip().endswith(b"}") and not select.select([peer], [], [], patience)[0]
        ):
            started = time.perf_counter()
            reply = _parse(received)
            if reply is not None:
                return reply
            patience = 4 * (time.perf_counter() - started)
        if time.monotonic() > deadline:
            raise socket.timeout


def _parse(received: bytearray) -> dict[str, Any] | None:
    """The reply, or None while it is incomplete."""
    try:
        text = received.decode("utf-8")
        reply: dict[str, Any] = _decoder.raw_decode(text)[0]
    except UnicodeDecodeError as error:
        if error.reason == "unexpected end of data":
            return None
        raise Garbled("it is not UTF-8") from None
    except json.JSONDecodeError as error:
        if error.pos >= len(text) or error.msg.startswith("Unterminated string"):
            return None
        raise Garbled(error.msg) from None
    except (ValueError, RecursionError) as error:
        raise Garbled(str(error)) from None
    return reply
