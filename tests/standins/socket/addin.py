"""The add-in's socket and threads.

One read of at most 8192 bytes is one request. Each method has one slot for its arguments and one
for its result, shared by all connections, and one UI thread runs them. A time-out cancels nothing.
"""

from __future__ import annotations

import contextlib
import json
import queue
import socket
import struct
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path

from tests.support.ports import forget_port

from . import annotations_and_views, creates, quantities, reads  # noqa: F401  (they fill COMMANDS)
from .commands import COMMANDS, RevitError
from .sample import sample_building

_LINES = Path(__file__).with_name("captures.jsonl").read_text(encoding="utf-8").splitlines()
CAPTURES = {capture["name"]: capture for capture in map(json.loads, _LINES)}
FAULTS = ("reset", "reset_after", "stall", "drip", "nonsense", "timeout")
NULL_RESULT = "Value cannot be null. (Parameter 'o')"
NO_SCRIPTS = {
    "success": False,
    "result": None,
    "errorMessage": "执行失败: The stand-in runs no C#.",
}


def _encode(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _error(code, message):
    return "error", _encode({"code": code, "message": message})


def _envelope(member, body, request_id):
    request_id = None if request_id is None else str(request_id)
    return b'{"%s":%s,"jsonrpc":"2.0","id":%s}' % (member.encode(), body, _encode(request_id))


def _captured_script(params):
    """The reply that the real add-in gave to exactly this script, if it was captured."""
    for capture in CAPTURES.values():
        with contextlib.suppress(ValueError):
            reply = json.loads(capture["received"])
            if reply["id"] and json.loads(capture["sent"])["params"] == params:
                member = "result" if "result" in reply else "error"
                if reply[member].get("code") != -32601:
                    return member, _encode(reply[member])
    return "result", _encode(NO_SCRIPTS)


@dataclass
class _Slot:
    arguments: object = None
    result: object = None
    queued: bool = False
    done: threading.Event = field(default_factory=threading.Event)


@dataclass
class _Fault:
    kind: str
    method: str | None
    skip: int = 0
    seconds: float | None = None
    reply: bytes = b""


class StandIn:
    def __init__(self, building=None, port=0):
        self.reset(building)
        self._ui_jobs = queue.SimpleQueue()
        self._connections = set()
        self._listener = socket.create_server(("127.0.0.1", port))
        self.port = self._listener.getsockname()[1]
        forget_port(self.port)
        self._closed = False

    def reset(self, building=None):
        """Back to a fresh state, so that the tests of a class can share one port."""
        self.building = building or sample_building()
        self.requests = []
        self.request_sizes = []
        self.dialogs = []
        # How long a person takes to close a dialog. None: it stays open until release().
        self.dialog_seconds = 0.3
        # Multiplies each command's own wait of 10 to 120 seconds.
        self.wait_scale = 1.0
        self.disabled = set()
        self._answers = {}
        self._faults = []
        self._slots = {method: _Slot() for method in COMMANDS}
        self._released = threading.Event()

    def __enter__(self):
        for loop in (self._accept, self._run_ui_thread):
            threading.Thread(target=loop, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closed = True
        self._released.set()
        self._ui_jobs.put(None)
        for endpoint in (self._listener, *self._connections):
            with contextlib.suppress(OSError):
                endpoint.shutdown(socket.SHUT_RDWR)
            endpoint.close()
        forget_port(self.port)

    @property
    def methods(self):
        return [request["method"] for request in self.requests]

    def sent(self, method):
        """The params of every request for one method."""
        return [request.get("params") for request in self.requests if request["method"] == method]

    def answer(self, method, result):
        """From now on, answer a method with this result, encoded once, without running it."""
        self._answers[method] = _encode(result)

    def replay(self, name):
        """Answer the next request with the exact bytes of a captured reply."""
        self._faults.append(_Fault("nonsense", None, reply=CAPTURES[name]["received"].encode()))

    def fail(self, kind, method=None, *, skip=0, seconds=None, reply=b"HTTP/1.1 400 Bad\r\n\r\n"):
        """Arm one fault for the next request (of `method`, after letting `skip` of them pass).

        reset        the connection is reset before the command runs
        reset_after  the command runs, then the connection is reset
        stall        silence for `seconds`, or until release(); then the command runs and answers
        drip         the reply arrives one byte at a time
        nonsense     `reply` is sent instead
        timeout      Revit is busy for `seconds`, or until release(): the add-in reports its
                     time-out at once, and the command still runs afterwards
        """
        assert kind in FAULTS, kind
        self._faults.append(_Fault(kind, method, skip, seconds, reply))

    def release(self):
        """End every stall, close the open dialog and wait for the UI thread to catch up."""
        released, self._released = self._released, threading.Event()
        released.set()
        idle = threading.Event()
        self._ui_jobs.put(idle.set)
        assert idle.wait(10), "the UI thread is still blocked"

    def show_dialog(self, text):
        self.dialogs.append(text)
        self._released.wait(self.dialog_seconds)

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                connection, _ = self._listener.accept()
                self._connections.add(connection)
                threading.Thread(target=self._serve, args=(connection,), daemon=True).start()

    def _serve(self, connection):
        with contextlib.suppress(OSError), connection:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while (received := connection.recv(8192)) and self._exchange(connection, received):
                pass
        self._connections.discard(connection)

    def _exchange(self, connection, received):
        """Answers one read. False closes the connection."""
        self.request_sizes.append(len(received))
        try:
            request = json.loads(received.decode(errors="replace")) if received.strip() else {}
        except ValueError:
            request = None
        if not isinstance(request, dict):
            connection.sendall(_envelope(*_error(-32700, "Invalid JSON"), None))
            return True
        if request.get("jsonrpc") != "2.0" or not request.get("method"):
            connection.sendall(_envelope(*_error(-32600, "Invalid JSON-RPC request"), None))
            return True
        fault = self._take_fault(request["method"])
        released = self._released
        self.requests.append(request)
        if fault.kind == "nonsense":
            connection.sendall(fault.reply)
            return True
        if fault.kind == "stall":
            released.wait(fault.seconds)
        if fault.kind == "timeout":
            self._ui_jobs.put(lambda: released.wait(fault.seconds))
        if fault.kind != "reset" and not self._closed:
            outcome = self._dispatch(request["method"], request.get("params") or {}, fault)
            reply = _envelope(*outcome, request.get("id"))
        if fault.kind in ("reset", "reset_after") or self._closed:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            return False
        if fault.kind == "drip":
            for index in range(len(reply)):
                connection.sendall(reply[index : index + 1])
                time.sleep(fault.seconds or 0)
        else:
            connection.sendall(reply)
        return True

    def _take_fault(self, method):
        for fault in self._faults:
            if fault.method in (None, method):
                fault.skip -= 1
                if fault.skip < 0:
                    self._faults.remove(fault)
                    return fault
        return _Fault("none", None)

    def _dispatch(self, method, params, fault):
        if method in self._answers and method not in self.disabled:
            return "result", self._answers[method]
        if method in self.disabled or method not in (*COMMANDS, "send_code_to_revit"):
            return _error(-32601, f"Method '{method}' not found")
        if method == "send_code_to_revit":
            if fault.kind == "timeout":
                return _error(-32603, "执行代码失败: 代码执行超时")
            if self.building is None and "code" in params:
                return _error(-32603, NULL_RESULT)
            return _captured_script(params)
        command, slot = COMMANDS[method], self._slots[method]
        try:
            slot.arguments = command.parse(params)
            slot.done.clear()
            if not slot.queued:
                slot.queued = True
                self._ui_jobs.put(lambda: self._execute(command, slot))
            if not slot.done.wait(0 if fault.kind == "timeout" else command.wait * self.wait_scale):
                raise RevitError(command.timed_out)
            if isinstance(slot.result, RevitError):
                raise slot.result
        except RevitError as error:
            return _error(-32603, f"{command.prefix}: {error}" if command.prefix else str(error))
        if slot.result is None:
            return _error(-32603, NULL_RESULT)
        return "result", _encode(slot.result)

    def _run_ui_thread(self):
        while job := self._ui_jobs.get():
            job()

    def _execute(self, command, slot):
        slot.queued = False
        try:
            if self.building is None and command.needs_document:
                raise RevitError("Object reference not set to an instance of an object.")
            slot.result = command.run(self, slot.arguments)
        except RevitError as error:
            if command.dialog:
                self.show_dialog(str(error))
            if command.failure:
                slot.result = command.failure(error)
        finally:
            slot.done.set()
