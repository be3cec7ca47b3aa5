"""Start the script host for a test, and steer it. See tests/standins/script_host/README.md."""

import json
import os
import socket
import subprocess

from tests.standins.script_host import build
from tests.support.ports import forget_port
from tests.tooling import toolchain

PATIENCE = 300
BUSY_REVIT = 337  # Assemblies: a Revit with many add-ins.


def read_reply(connection):
    """The bytes of one reply. The wire has no framing: a reply ends when it parses."""
    received = bytearray()
    while True:
        chunk = connection.recv(1 << 20)
        if not chunk:
            raise ConnectionError("the script host closed the connection")
        received += chunk
        if received.endswith(b"}") and b'"jsonrpc":"2.0","id":' in received[-200:]:
            return bytes(received)


class ScriptHost:
    """The socket add-in and a Revit model, on the loopback port `.port`.

    version: "current" or "v1.0.0".
    model: "sample", "german", "japanese", "workshared" or "large" (plus `elements` walls).
    dump: the path of a real model's dump, opened instead of `model` and `extras`.
    extras: names of `[Extra]` methods of SampleModel, run after the model is built.
    timeout: seconds after which the add-in stops waiting for a script.
    events: what a second Raise does: "merge", "drop" (while one runs) or "queue".
    start_delay: seconds that the add-in's transaction takes to start.
    newest_dotnet: run on .NET 10, as Revit 2027 does.
    real_compile: read every loaded assembly again for each script, as the add-in does.
    assemblies: load other libraries until there are this many, such as BUSY_REVIT.

    `configure` also takes `build`, `indented` and `lostWakeUps`, which the README describes.
    """

    def __init__(
        self,
        version="current",
        model="sample",
        elements=10_000,
        extras=(),
        timeout=60,
        events="merge",
        start_delay=0,
        dump=None,
        newest_dotnet=False,
        real_compile=False,
        assemblies=0,
    ):
        self._newest_dotnet = newest_dotnet
        self.port = None
        self._settings = {
            "version": version,
            "model": model,
            "dump": dump and os.fspath(dump),
            "elements": elements,
            "extras": list(extras),
            "timeout": timeout,
            "events": events,
            "startDelay": start_delay,
            "realCompile": real_compile,
            "assemblies": assemblies,
            "sdk": os.fspath(build.sdk()),
            "exitWithInput": True,
        }

    def start(self):
        command = build.command()
        if self._newest_dotnet:
            command[:1] = [toolchain.newest_dotnet() / "dotnet", "--roll-forward", "LatestMajor"]
        self.process = subprocess.Popen(
            [*command, json.dumps(self._settings)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            # As in Revit. The other tests start faster without background collections.
            env={**os.environ, "DOTNET_gcConcurrent": str(int(self._settings["realCompile"]))},
        )
        address = self.process.stdout.readline()
        if self.process.stdout.readline() != "ready\n":
            self.stop()
            raise RuntimeError("the script host did not start; its error is on stderr")
        self.port = int(address.rpartition(":")[2])
        forget_port(self.port)
        return self

    def stop(self):
        self.process.kill()
        self.process.communicate()
        if self.port:
            forget_port(self.port)

    __enter__ = start

    def __exit__(self, *exception):
        self.stop()

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), PATIENCE)

    def request(self, method, **params):
        """One JSON-RPC exchange on a new connection; the whole reply."""
        message = {"jsonrpc": "2.0", "method": method, "params": params, "id": "1"}
        with self.connect() as connection:
            connection.sendall(json.dumps(message).encode())
            return json.loads(read_reply(connection))

    def _result(self, method, **params):
        reply = self.request(method, **params)
        if "error" in reply:
            raise RuntimeError(reply["error"]["message"])
        return reply["result"]

    def run(self, code, *parameters, transaction=True):
        """The value of a plain script, sent as any client would. It raises if the script fails."""
        mode = "auto" if transaction else "none"
        result = self._result(
            "send_code_to_revit", code=code, parameters=parameters, transactionMode=mode
        )
        if not result["success"]:
            cause = self._result("host.last_exception") or ""
            raise RuntimeError(f"{result['errorMessage']}\n{cause}")
        return json.loads(result["result"])

    def snapshot(self):
        """All stored state by element id (as text), in internal units. Waits for the UI thread."""
        return self._result("host.snapshot")

    def memory(self):
        """Bytes kept after a full collection: `all`, and its `managed` part."""
        return self._result("host.memory")

    def undo_entries(self):
        """The names in the Undo menu, oldest first."""
        return self._result("host.undo_entries")

    def undo(self):
        """Press Undo once."""
        self._result("host.undo")

    def dialogs(self):
        """The text of each failure or task dialog that a person would have had to close."""
        return self._result("host.dialogs")

    def scripts_received(self):
        """How many send_code_to_revit requests have arrived since the start."""
        return self._result("host.scripts_received")

    def scripts_waiting(self):
        """How many of those requests have filled the script slot and await their reply."""
        return self._result("host.scripts_waiting")

    def reset(self, **settings):
        """Open a fresh model and forget injected faults; what scripts stored in Revit stays.

        Takes any of the constructor's arguments, which then hold until they are changed again.
        Naming a `model` ends the use of a dump.
        """
        self.unblock_ui()
        self.configure(**settings)
        self._result("host.reset")

    def configure(self, **settings):
        """Change the add-in's settings at once, even while the UI thread is busy."""
        if "start_delay" in settings:
            settings["startDelay"] = settings.pop("start_delay")
        if "model" in settings or "dump" in settings:
            dump = settings.get("dump")
            settings["dump"] = dump and os.fspath(dump)
        self._result("host.configure", **settings)

    def restart(self):
        """Save and restart Revit: connections, AppDomain data, handlers and Undo are lost."""
        self.unblock_ui()
        self._result("host.restart")

    def load_twins(self, folder):
        """Load two assemblies of one name, as other add-ins do. They stay until `stop`."""
        self._result("host.load_twins", folder=folder)

    def load_addin(self, path, source):
        """Compile another add-in's library into `path`, and load it until `stop`."""
        self._result("host.load_addin", path=path, source=source)

    def close_document(self):
        """Leave Revit with no open document, until `reset`."""
        self._result("host.close_document")

    def block_ui(self, seconds=PATIENCE):
        """Occupy the UI thread, as a modal dialog does. Returns once it is blocked."""
        self._result("host.block_ui", seconds=seconds)

    def unblock_ui(self):
        self._result("host.unblock_ui")

    def fail_next_commit(self, text="Can't keep elements joined.", skip=0):
        """Post an error in the next commit that changes the model, after `skip` such commits."""
        self._result("host.post_at_commit", severity="Error", text=text, skip=skip)

    def warn_next_commit(self, text="Highlighted walls overlap.", skip=0):
        """Like `fail_next_commit`, with a warning."""
        self._result("host.post_at_commit", severity="Warning", text=text, skip=skip)

    def fail_change(self, number):
        """Make the Nth model-changing API call from now throw, once; 0 cancels."""
        self._result("host.fail_change", number=number)

    def changes_made(self):
        """How many model-changing API calls this model has seen, rolled back or not."""
        return self._result("host.changes_made")
