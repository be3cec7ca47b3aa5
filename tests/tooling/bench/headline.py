"""Start-up, memory, a small call and a large reply, each beside its floor and the peers."""

import contextlib
import json
import socket
import subprocess
import sys

from tests.tooling.bench import measure
from tests.tooling.bench.measure import (
    Server,
    heading,
    medians,
    milliseconds,
    row,
    seconds_of,
    verdict,
)

START_TARGETS = {"checkout": 1.6, "wheel": 1.6, "pyz": 2.5}


def bare_round_trip(port, method):
    with socket.socket() as peer:
        peer.connect(("127.0.0.1", port))
        peer.sendall(b'{"jsonrpc":"2.0","method":"%s","params":{},"id":"1"}\n' % method.encode())
        reply = bytearray(peer.recv(65536))
        while not reply.endswith(b'"id":"1"}'):
            reply += peer.recv(65536)
        return reply


def start_up(commands):
    def start(command):
        with Server(command) as server:
            seen[tuple(command)] = server.peak_mib(), len(server.listing)
            return server.start_seconds

    seen = {}
    floor = [sys.executable, "-I", "-S", "-c", "import json"]
    contenders = {
        name: lambda command=command: start(command) for name, command in commands.items()
    }
    times = medians(15, {"floor": lambda: seconds_of(subprocess.run, floor), **contenders})
    heading("Start to `tools/list`", "", "Time", "Ratio", "Target", "Peak memory", "List")
    row('`python -I -S -c "import json"`', milliseconds(times["floor"]), "1", "", "", "")
    for name, command in commands.items():
        ratio = times[name] / times["floor"]
        memory, listed = seen[tuple(command)]
        target = verdict(ratio, START_TARGETS[name]) if name in START_TARGETS else ""
        cells = f"{ratio:.2f}", target, f"{memory:.1f} MiB", f"{listed:,} bytes"
        row(name, milliseconds(times[name]), *cells)


def calls(commands, port):
    """`commands` must all reach the socket add-in at `port`; 0 takes any free port."""
    with contextlib.ExitStack() as stack:
        port = int(stack.enter_context(measure.stand_in("tests.tooling.bench.canned", port, 11)))
        servers = {
            name: stack.enter_context(Server(command, REVIT_MCP_PORT=port))
            for name, command in commands.items()
        }
        small = "get_current_view_info"
        floor = "A bare socket round trip", lambda: seconds_of(bare_round_trip, port, small)
        _compare("A small call", floor, servers, small, rounds=2000, target=2)
        reply = bytes(bare_round_trip(port, "export_room_data"))
        floor = "`json.loads` of it", lambda: seconds_of(json.loads, reply)
        title = f"A reply of {len(reply) / 1e6:.0f} MB, to its first page"
        _compare(title, floor, servers, "export_room_data", rounds=5, target=3)


def _compare(title, floor, servers, tool, rounds, target):
    floor_name, measure_floor = floor
    contenders = {name: lambda s=server: s.call(tool)[0] for name, server in servers.items()}
    times = medians(rounds, {floor_name: measure_floor, **contenders})
    heading(title, "", "Time", "Ratio", "Target", "Sent to the model")
    for name, seconds in times.items():
        ratio = seconds / times[floor_name]
        sent = f"{len(servers[name].call(tool)[1].encode()):,} bytes" if name in servers else ""
        judged = verdict(ratio, target) if name in START_TARGETS else ""
        row(name, milliseconds(seconds), f"{ratio:.2f}", judged, sent)
