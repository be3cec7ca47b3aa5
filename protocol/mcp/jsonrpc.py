"""JSON-RPC towards the client: envelopes, batches, and one answer for each request.

Any thread may answer. A request is open until it is answered or cancelled, and nothing is
sent for it after that.
"""

from __future__ import annotations

import threading

from ..errors import INVALID_REQUEST, RpcError
from . import frames, revisions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, BinaryIO


def is_id(value: object) -> bool:
    return type(value) in (str, int)


def check_envelope(message: Any) -> None:
    if not isinstance(message, dict):
        raise RpcError(INVALID_REQUEST, "A message must be a JSON object")
    if message.get("jsonrpc") != "2.0" or not isinstance(message.get("method"), str):
        raise RpcError(INVALID_REQUEST, 'A message needs "jsonrpc": "2.0" and a method name')
    if "id" in message and not is_id(message["id"]):
        raise RpcError(INVALID_REQUEST, "An id must be a string or an integer")


def error_message(error: RpcError, identity: dict[str, Any]) -> dict[str, Any]:
    """`identity` holds the id, or is empty where the revision lets an error go without."""
    body = {"code": error.code, "message": error.message}
    if error.data is not None:
        body["data"] = error.data
    return {"jsonrpc": "2.0", **identity, "error": body}


class Output:
    """The one writer of the client's stream."""

    def __init__(self, stream: BinaryIO, on_broken: Callable[[], None]) -> None:
        self.lock = threading.RLock()
        self._stream = stream
        self._on_broken = on_broken
        self._broken = False

    def send(self, message: object) -> None:
        frame = frames.encode(message)
        with self.lock:
            if self._broken:
                return
            try:
                self._stream.write(frame)
                self._stream.flush()
            except OSError:
                self._broken = True
                threading.Thread(target=self._on_broken, daemon=True).start()

    def reply(self, message: object) -> None:
        """None stands for a message that needs no reply."""
        if message is not None:
            self.send(message)


class Batch:
    """Collects the replies to `size` messages and sends them as one array."""

    def __init__(self, output: Output, size: int) -> None:
        self._output = output
        self._missing = size
        self._replies: list[object] = []

    def reply(self, message: object) -> None:
        with self._output.lock:
            self._missing -= 1
            if message is not None:
                self._replies.append(message)
            if not self._missing and self._replies:
                self._output.send(self._replies)


class Request:
    """One request of the client's, from its arrival to its answer."""

    def __init__(
        self,
        message: dict[str, Any],
        output: Output,
        reply: Callable[[object], None],
        open_requests: dict[object, Request],
    ) -> None:
        self.id = message["id"]
        self.method: str = message["method"]
        self.revision = revisions.WITH_HANDSHAKE[-1]
        self.client_name = "unknown"
        self.progress_token: object = None
        self.on_cancel: Callable[[], None] | None = None
        self._output = output
        self._reply = reply
        self._open_requests = open_requests
        open_requests[self.id] = self

    def answer(self, result: dict[str, Any]) -> bool:
        """False if the request was cancelled, so that nothing was sent."""
        result = revisions.result_for(self.revision, self.method, result)
        return self._close({"jsonrpc": "2.0", "id": self.id, "result": result})

    def fail(self, error: RpcError) -> None:
        self._close(error_message(error, {"id": self.id}))

    def cancel(self) -> None:
        with self._output.lock:  # Cancelled or answered, never both.
            if self.on_cancel:
                self.on_cancel()
            self._close(None)

    def report_progress(self, progress: int, message: str) -> None:
        if self.progress_token is None:
            return
        params = {"progressToken": self.progress_token, "progress": progress}
        if self.revision >= revisions.PROGRESS_MESSAGE:
            params["message"] = message
        with self._output.lock:
            if self._open_requests.get(self.id) is self:
                self._output.send(
                    {"jsonrpc": "2.0", "method": "notifications/progress", "params": params}
                )

    def _close(self, message: object) -> bool:
        with self._output.lock:
            if self._open_requests.get(self.id) is not self:
                return False
            del self._open_requests[self.id]
            self.on_cancel = None
            try:
                self._reply(message)
            except MemoryError:  # A shorter answer can still be given.
                self._open_requests[self.id] = self
                raise
            return True
