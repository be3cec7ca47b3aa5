"""pipe/1: one JSON object a line over one connection, with the result pushed when it is ready.

After a broken connection we ask for the job's status. It is submitted again only if it was never
acknowledged and the add-in does not know it, and then under the same id, so it cannot run twice.
"""

from __future__ import annotations

import contextlib
import json
import sys
import uuid
from collections import deque
from collections.abc import Mapping
from typing import Any, Callable, Protocol

from ..jsontext import MAX_REPLY_BYTES, OVER_MAX_REPLY
from ..patience import LONGEST_PAUSE_SECONDS, Patience
from .envelopes import (
    FINAL_STATES,
    REPLY_SECONDS,
    Envelope,
    Lost,
    Withdrawn,
    check_still_wanted,
    encode,
    is_withdrawn,
    not_withdrawn,
    refusal,
    result_of,
)
from .instances import Instance

Message = dict[str, Any]

RECONNECTS = 3


class Stream(Protocol):
    def write(self, data: bytes, seconds: float) -> None: ...
    def read(self, seconds: float) -> bytes: ...
    def close(self) -> None: ...


def open_named_pipe(process_id: int) -> Stream:
    if sys.platform == "win32":
        from .named_pipe import NamedPipe

        return NamedPipe(rf"\\.\pipe\RevitModelMcp.{process_id}", process_id)
    raise OSError("named pipes exist only on Windows")


class Connection:
    """Requests and their replies. Every failure is an OSError."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.ended_jobs: dict[str, Message] = {}
        self._lines: deque[bytes] = deque()
        self._unfinished = bytearray()

    def ask(self, kind: str, **fields: Any) -> Message:
        request_id = uuid.uuid4().hex
        self.stream.write(encode({"type": kind, "id": request_id, **fields}) + b"\n", REPLY_SECONDS)
        patience = Patience(REPLY_SECONDS)
        while patience.remaining:
            message = self.receive(patience.remaining)
            # An error about a line that the add-in could not read has no id to echo.
            if (
                message.get("id", request_id if message.get("type") == "error" else "")
                == request_id
            ):
                return message
        raise OSError(f"the add-in did not answer {kind}")

    def receive(self, seconds: float) -> Message:
        """The next message, or an empty one. Pushed results are also kept in `ended_jobs`."""
        if not self._lines:
            self._take(self.stream.read(seconds))
        try:
            message = json.loads(self._lines.popleft().strip() or b"{}") if self._lines else {}
        except ValueError:
            message = None
        if not isinstance(message, dict):
            raise OSError("the add-in sent a line that is not a JSON object")
        if message.get("type") == "job" and message.get("state") in FINAL_STATES:
            self.ended_jobs[str(message.get("jobId"))] = message
        return message

    def _take(self, chunk: bytes) -> None:
        *endings, rest = chunk.split(b"\n")
        for ending in endings:
            self._lines.append(bytes(self._unfinished) + ending)
            self._unfinished.clear()
        self._unfinished += rest
        if len(self._unfinished) > MAX_REPLY_BYTES:
            raise Lost(f"The reply is {OVER_MAX_REPLY}")


class PipeChannel:
    """One job at a time."""

    name = "pipe/1"

    def __init__(
        self,
        instance: Instance,
        client: Mapping[str, str],
        open_stream: Callable[[int], Stream] = open_named_pipe,
    ) -> None:
        """Raises OSError if the pipe will not open or is not this instance's."""
        self._instance = instance
        self._client = client
        self._open_stream = open_stream
        self._connection: Connection | None = self._connect()

    @property
    def connected(self) -> bool:
        return self._connection is not None

    def run(self, job: Mapping[str, Any], patience: Patience) -> Envelope:
        return result_of(self._follow(job, patience))

    def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with contextlib.suppress(OSError):
                connection.stream.close()

    def _connect(self) -> Connection:
        connection = Connection(self._open_stream(self._instance.process_id))
        expected = ("hello", self._instance.process_id, self._instance.facts.get("instanceId"))
        try:
            hello = connection.ask("hello", protocol=self.name, **self._client)
            if (hello.get("type"), hello.get("pid"), hello.get("instanceId")) != expected:
                raise OSError("the pipe's hello does not match the heartbeat")
        except OSError:
            connection.stream.close()
            raise
        return connection

    def _follow(self, job: Mapping[str, Any], patience: Patience) -> Message:
        acknowledged = False
        for attempt in range(1 + RECONNECTS):
            try:
                connection = self._connection = self._connection or self._connect()
                status = connection.ask("status", jobId=job["jobId"]) if attempt else {}
                if status.get("state") in FINAL_STATES:
                    return status
                if status.get("type") != "status":
                    if acknowledged or (attempt and status.get("error") != "not_found"):
                        raise Lost("The pipe broke, and the add-in no longer knows the job")
                    check_still_wanted(patience)
                    _submit(connection, job)
                acknowledged = True
                return _wait(connection, job["jobId"], patience, pushed=not status)
            except OSError:
                self.close()
            except Lost:
                self.close()
                raise
        raise Lost("The pipe to Revit closed and did not open again")


def _submit(connection: Connection, job: Mapping[str, Any]) -> None:
    reply = connection.ask("submit", job=job)
    if reply.get("error") == "duplicate_job_id":
        raise OSError("the first submission arrived after all")
    if reply.get("type") != "submitted":
        raise refusal(str(reply.get("message") or reply.get("error")), reply.get("error"))


def _wait(connection: Connection, job_id: str, patience: Patience, *, pushed: bool) -> Message:
    """A connection other than the one that submitted may get no push, so it asks."""
    while job_id not in connection.ended_jobs:
        patient = patience.remaining > 0
        if patient:
            connection.receive(min(patience.remaining, LONGEST_PAUSE_SECONDS))
        else:
            reply = connection.ask("cancel", jobId=job_id)
            if is_withdrawn(reply):
                raise Withdrawn(patience.why_ended)
        if not (patient and pushed):
            status = connection.ask("status", jobId=job_id)
            if status.get("state") in FINAL_STATES:
                return status
            if not patient and not patience.see_through():
                raise not_withdrawn(patience)
    report = connection.ended_jobs[job_id]
    connection.ended_jobs.clear()
    return report
