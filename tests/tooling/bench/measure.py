"""A lean MCP client, clocks and report lines for the benchmark."""

import contextlib
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests import ROOT
from tests.support.client import clean_environment

_HELLO = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "bench", "version": "1"},
}


def frame(method, params, **identity):
    message = {"jsonrpc": "2.0", "method": method, "params": params, **identity}
    return json.dumps(message).encode() + b"\n"


class Server:
    """Any MCP server on stdio. No threads and no parsing inside a timed exchange."""

    def __init__(self, command, **environment):
        self._folder = tempfile.TemporaryDirectory()
        environment = clean_environment(
            REVIT_MCP_DATA_DIR=self._folder.name, REVIT_MCP_NO_UPDATE_CHECK=1, **environment
        )
        self._next_id = 0
        started = time.perf_counter()
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
        )
        self._exchange("initialize", _HELLO)
        self.process.stdin.write(frame("notifications/initialized", {}))
        self.listing = self._exchange("tools/list", {})[1]
        self.start_seconds = time.perf_counter() - started

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
        self._folder.cleanup()

    def _exchange(self, method, params):
        self._next_id += 1
        request = frame(method, params, id=self._next_id)
        started = time.perf_counter()
        self.process.stdin.write(request)
        self.process.stdin.flush()
        while b'"id"' not in (line := self.process.stdout.readline()):
            assert line, "the server ended"
        return time.perf_counter() - started, line

    def call(self, tool, arguments=None):
        """Seconds taken, and the text of an answer that must have succeeded."""
        seconds, line = self._exchange("tools/call", {"name": tool, "arguments": arguments or {}})
        result = json.loads(line)["result"]
        assert not result.get("isError"), (tool, line[:400])
        return seconds, result["content"][0]["text"]

    def processor_seconds(self):
        """The server's own work so far, without its waiting."""
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def peak_mib(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


@contextlib.contextmanager
def stand_in(module, *arguments):
    """Runs a stand-in in its own process, and yields the first line that it prints."""
    command = [sys.executable, "-m", module, *map(str, arguments)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=ROOT
    ) as child:
        yield child.stdout.readline().decode().strip()


def seconds_of(work, *arguments, **options):
    started = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - started


def medians(rounds, contenders):
    """The median of each contender's seconds. They alternate, so that drift hits all alike."""
    samples = {name: [] for name in contenders}
    for _ in range(rounds + 1):
        for name, measure in contenders.items():
            samples[name].append(measure())
    return {name: statistics.median(taken[1:]) for name, taken in samples.items()}


def heading(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def milliseconds(seconds):
    return f"{seconds * 1000:.3g} ms" if seconds < 0.1 else f"{seconds * 1000:,.0f} ms"


def verdict(value, target):
    return f"{target:,g}: {'met' if value <= target else 'MISSED'}"
