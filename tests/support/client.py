"""A plain MCP client that drives the real server in its own process."""

import itertools
import json
import os
import queue
import subprocess
import sys
import tempfile
import threading

from tests import ROOT

SERVER = [sys.executable, "-I", "-S", str(ROOT / "server.py")]
PATIENCE = 300
# A busy machine must not add a slice to a read whose round trips a test counts.
_STEADY = {"REVIT_MCP_HOLD": os.environ.get("TEST_HOLD", 60)}


def clean_environment(**extra):
    """This process's environment, without a developer's own settings for the server."""
    kept = {key: value for key, value in os.environ.items() if not key.startswith("REVIT_MCP_")}
    return {**kept, **{key: str(value) for key, value in extra.items()}}


class Answer:
    """The result of a tool call."""

    def __init__(self, result):
        self.content = result["content"]
        self.text = self.content[0]["text"]
        self.is_error = result.get("isError", False)

    @property
    def json(self):
        return json.loads(self.text)

    @property
    def data(self):
        """The data of a call that must have succeeded."""
        assert not self.is_error, self.text
        return self.json["data"]

    @property
    def code(self):
        """The error code of a call that must have failed."""
        assert self.is_error, self.text
        return self.json["errorCode"]

    @property
    def records(self):
        """This page of a table, as one dict for each row."""
        return [dict(zip(self.data["columns"], row)) for row in self.data["rows"]]


class Client:
    """`with Client("--port", addin.port) as client: client.call("revit_status").data`"""

    def __init__(self, *flags, revision="2025-11-25", env=None, command=SERVER):
        self._folder = tempfile.TemporaryDirectory()
        self.data_dir = self._folder.name
        self.process = subprocess.Popen(
            [*command, *map(str, flags)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=clean_environment(
                **{"REVIT_MCP_DATA_DIR": self.data_dir, **_STEADY, **(env or {})}
            ),
        )
        self.log = []
        self.unclaimed = []
        self._ids = itertools.count(1)
        self._lines = queue.SimpleQueue()
        self._readers = [
            threading.Thread(target=read, daemon=True) for read in (self._read, self._read_log)
        ]
        for reader in self._readers:
            reader.start()
        if revision:
            who = {"name": "test-client", "version": "1"}
            params = {"protocolVersion": revision, "capabilities": {}, "clientInfo": who}
            self.initialized = self.request("initialize", params)["result"]
            self.notify("notifications/initialized")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        """End the server with EOF. `log` is complete afterwards."""
        try:
            self.process.stdin.close()
            self.process.wait(20)
        except (OSError, subprocess.TimeoutExpired):
            self.process.kill()
            self.process.wait()
        for reader in self._readers:
            reader.join()
        self.process.stdout.close()
        self.process.stderr.close()
        self._folder.cleanup()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line)
        self._lines.put(None)

    def _read_log(self):
        for line in self.process.stderr:
            self.log.append(line.decode().rstrip())

    def write(self, raw):
        self.process.stdin.write(raw)
        self.process.stdin.flush()

    def send(self, message):
        self.write(json.dumps(message).encode() + b"\n")

    def receive(self):
        line = self._lines.get(timeout=PATIENCE)
        assert line is not None, "The server ended:\n" + "\n".join(self.log)
        return json.loads(line)

    def notify(self, method, params=None):
        self.send({"jsonrpc": "2.0", "method": method, "params": params or {}})

    def begin(self, method, params=None):
        """Send a request and return its id."""
        request_id = next(self._ids)
        self.send({"jsonrpc": "2.0", "id": request_id, "method": method, "params": params or {}})
        return request_id

    def reply_to(self, request_id):
        """Wait for one reply. Whatever else arrives stays in `unclaimed`."""
        seen = 0
        while True:
            for index in range(seen, len(self.unclaimed)):
                if self.unclaimed[index].get("id") == request_id:
                    return self.unclaimed.pop(index)
            seen = len(self.unclaimed)
            self.unclaimed.append(self.receive())

    def request(self, method, params=None):
        return self.reply_to(self.begin(method, params))

    def begin_call(self, tool, arguments=None, /, **named):
        return self.begin("tools/call", {"name": tool, "arguments": {**(arguments or {}), **named}})

    def cancel(self, request_id):
        """Returns once the server has read the cancellation."""
        self.notify("notifications/cancelled", {"requestId": request_id})
        self.request("ping")

    def answer_to(self, request_id):
        reply = self.reply_to(request_id)
        assert "result" in reply, reply
        return Answer(reply["result"])

    def call(self, tool, arguments=None, /, **named):
        return self.answer_to(self.begin_call(tool, arguments, **named))

    def pages(self, answer):
        """The data of `answer` and of every page after it."""
        pages = [answer.data]
        while "handle" in pages[-1]:
            pages.append(self.call("get_result", handle=pages[-1]["handle"]).data)
        return pages

    def all_records(self, answer):
        """Every row of a table, as dicts, across its pages."""
        pages = self.pages(answer)
        return [dict(zip(page["columns"], row)) for page in pages for row in page["rows"]]

    def tools(self):
        return self.request("tools/list")["result"]["tools"]
