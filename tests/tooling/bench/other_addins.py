"""The job and http add-ins, beside the job add-in's own server."""

import contextlib
import json
import tempfile

from tests.standins.http_addin import HttpStandIn
from tests.standins.job import JobStandIn
from tests.support.examples import JOB_CALLS
from tests.tooling import toolchain
from tests.tooling.bench import every_tool, measure
from tests.tooling.bench.measure import Server, heading, medians, milliseconds, row, verdict

DELAY = 0.02
TARGETS_MS = {"by HTTP": 25, "by file": 35}


def reference_server():
    return [
        toolchain.venv("revit-model-mcp", "revit-model-mcp==1.0.0").with_name("revit-model-mcp")
    ]


def _latency(command):
    with contextlib.ExitStack() as stack:
        root = stack.enter_context(tempfile.TemporaryDirectory())
        started = measure.stand_in("tests.standins.job", root, "--delay", DELAY)
        address = json.loads(stack.enter_context(started))

        def server(*command, **environment):
            shared = {"LOCALAPPDATA": root, "REVIT_MCP_TOKEN": address["token"]}
            return stack.enter_context(Server(command, **shared, **environment))

        by_http = server(*command, "--addin", "job", "--url", address["url"])
        by_file = server(*command, "--addin", "job", "--channel-dir", root)
        peer = server(*reference_server(), REVIT_MCP_HOST=address["url"])
        contenders = {
            "by HTTP": lambda: by_http.call("documents")[0],
            "by file": lambda: by_file.call("documents")[0],
            "revit-model-mcp by HTTP": lambda: peer.call("revit_documents")[0],
        }
        times = medians(30, contenders)
    heading("A job that takes 20 ms", "", "Time", "Ratio to the job", "Target in ms")
    for name, seconds in times.items():
        judged = verdict(seconds * 1000, TARGETS_MS[name]) if name in TARGETS_MS else ""
        row(name, milliseconds(seconds), f"{seconds / DELAY:.2f}", judged)


def run(installs):
    _latency(installs["checkout"])
    with tempfile.TemporaryDirectory() as root, JobStandIn(root) as addin:
        flags = "--addin", "job", "--channel-dir", root
        every_tool.table(
            "The job add-in, by file",
            installs,
            flags,
            JOB_CALLS,
            lambda: len(addin.jobs),
            addin.reset,
            LOCALAPPDATA=root,
        )
    calls = [
        ("search_tools", {"query": "walls of a level"}),
        ("call_read_tool", {"name": "get_walls"}),
        ("call_write_tool", {"name": "create_level", "arguments": {"elevation": 3000}}),
    ]
    with HttpStandIn() as addin:
        flags = "--addin", "http", "--url", addin.url
        every_tool.table(
            "The http add-in",
            installs,
            flags,
            calls,
            lambda: len(addin.calls),
            REVIT_MCP_TOKEN=addin.token,
        )
