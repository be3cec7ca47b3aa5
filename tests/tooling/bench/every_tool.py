"""Each tool on the sample models, through stdio and `call`, from each kind of install."""

import contextlib
import json
import statistics
import subprocess
import tempfile

from tests.hosted.harness import ScriptHost
from tests.standins.socket import StandIn
from tests.support.client import clean_environment
from tests.support.examples import STOCK_CALLS, model_calls
from tests.tooling.bench.measure import Server, heading, medians, milliseconds, row, seconds_of

LOCAL_CALLS = [("revit_status", {}), ("search_tools", {"query": "count doors"})]


def table(title, installs, flags, calls, requests, before=lambda: None, **environment):
    """`requests()` counts what the add-in has received; `before()` restores its model."""
    names = " / ".join(installs)
    columns = "Round trips", "Bytes", "Server's own time", f"stdio: {names}", f"`call`: {names}"
    heading(title, "Tool", *columns)
    with contextlib.ExitStack() as stack:
        flags = [*map(str, flags), "--data-dir", stack.enter_context(tempfile.TemporaryDirectory())]
        commands = [[*command, *flags] for command in installs.values()]
        servers = [stack.enter_context(Server(command, **environment)) for command in commands]

        def by_stdio(server, tool, arguments):
            before()
            return server.call(tool, arguments)[0]

        def by_shell(command, tool, arguments):
            before()
            words = [*command, "call", tool, json.dumps(arguments)]
            settings = {"capture_output": True, "env": clean_environment(**environment)}
            return seconds_of(subprocess.run, words, check=True, **settings)

        def counted(tool, arguments):
            before()
            trips, work = requests(), servers[0].processor_seconds()
            text = servers[0].call(tool, arguments)[1]
            return requests() - trips, len(text.encode()), servers[0].processor_seconds() - work

        for call in calls:
            call = call[:2]
            stdio = medians(3, {s: lambda s=s, call=call: by_stdio(s, *call) for s in servers})
            shell = medians(
                1, {tuple(c): lambda c=c, call=call: by_shell(c, *call) for c in commands}
            )
            trips, sent, work = map(statistics.median, zip(*(counted(*call) for _ in range(3))))
            times = (" / ".join(map(milliseconds, each.values())) for each in (stdio, shell))
            row(f"`{call[0]}`", trips, f"{sent:,}", milliseconds(work), *times)


def run(installs):
    with StandIn() as addin:

        def reset():
            addin.reset()
            addin.dialog_seconds = 0

        flags, calls = ["--port", addin.port], STOCK_CALLS + LOCAL_CALLS
        table("Stock tools", installs, flags, calls, lambda: len(addin.requests), reset)
    with ScriptHost(real_compile=True) as host, tempfile.TemporaryDirectory() as folder:
        flags, calls = ["--port", host.port], model_calls(folder)
        table("Model tools", installs, flags, calls, host.scripts_received)
        heading("First use after Revit starts", "Tool", "Round trips", "Time")
        for tool, arguments in calls:
            if tool in ("query_elements", "send_code_to_revit", "move_elements", "set_parameter"):
                host.restart()
                with Server([*installs["checkout"], *flags]) as server:
                    before = host.scripts_received()
                    seconds = server.call(tool, arguments)[0]
                row(f"`{tool}`", host.scripts_received() - before, milliseconds(seconds))
