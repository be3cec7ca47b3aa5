"""The office's tools on the sample, on Snowdon and on ten Snowdons, at the add-in's real cost."""

import contextlib
import json
import mmap
import os
import subprocess
import tempfile
from pathlib import Path

from tests.hosted.harness import ScriptHost
from tests.hosted.scripting import Relay
from tests.support.client import clean_environment
from tests.tooling.bench import office_jobs
from tests.tooling.bench.measure import Server, heading, milliseconds, row, seconds_of, verdict
from tests.tooling.bench.repeated_dump import repeat
from tests.tooling.generate import declared_tools

LONGEST_READ_SECONDS = 0.5
_OWN_THREAD = 'return new System.IO.DirectoryInfo("/proc/thread-self").LinkTarget;'
# Revit loads links with their host. The double waits until they are read.
_LOAD_LINKS = """return document.Application.Documents.Cast<Document>()
    .Select(one => one.Phases.Size).ToList();"""
# A blocking full collection walks the double's whole model, which Revit keeps in native memory.
_COLLECT_IN_BACKGROUND = """GC.Collect();
System.Runtime.GCSettings.LatencyMode = System.Runtime.GCLatencyMode.SustainedLowLatency;
return 0;"""
_COLUMNS = "Round trips", "Longest hold", "All holds", "Server's own time", "stdio", "`call`"


class HoldMeter(Relay):
    """Notes the processor time of Revit's thread in each trip. Other programs add none."""

    def __init__(self, host):
        self._clock = Path("/proc", host.run(_OWN_THREAD), "schedstat")
        host.run(_COLLECT_IN_BACKGROUND)
        self.holds = []
        super().__init__(host)

    def forward(self, request):
        before = self._seconds()
        reply = super().forward(request)
        self.holds.append(self._seconds() - before)
        return reply

    def hold_of(self, script):
        before = self._seconds()
        self.host.run(script, transaction=False)
        return self._seconds() - before

    def resident_megabytes(self):
        pages = int(self._clock.with_name("statm").read_text().split()[1])
        return pages * mmap.PAGESIZE / 1e6

    def _seconds(self):
        return int(self._clock.read_text().split()[0]) / 1e9


class Bench:
    def __init__(self, command, meter, server):
        self._command, self._meter, self._server = command, meter, server
        self._effects = {tool.name: tool.effect for tool in declared_tools()}

    def by_stdio(self, tool, arguments):
        """The answer's data, each hold, the server's own seconds, and all the seconds."""
        self._meter.holds, work = [], self._server.processor_seconds()
        seconds, text = self._server.call(tool, arguments)
        work = self._server.processor_seconds() - work
        return json.loads(text)["data"], list(self._meter.holds), work, seconds

    def by_shell(self, tool, arguments):
        words = [*map(str, self._command), "call", tool, json.dumps(arguments)]
        settings = {"capture_output": True, "env": clean_environment()}
        return seconds_of(subprocess.run, words, check=True, **settings)

    def time(self, tool, remark, arguments, in_shell=None):
        data, holds, work, seconds = self.by_stdio(tool, arguments)
        longest = max(holds, default=0)
        times = map(milliseconds, (longest, sum(holds), work, seconds))
        shell = "" if in_shell is None else milliseconds(self.by_shell(tool, in_shell))
        is_read = self._effects[tool] != "write"
        target = verdict(longest, LONGEST_READ_SECONDS) if is_read else ""
        row(f"`{tool}` {remark}", len(holds), *times, shell, target)
        return data

    def prepare(self, names):
        self._meter.host.run(_LOAD_LINKS)
        for tool, arguments in office_jobs.preparations(names):
            self._server.call(tool, arguments)

    def warm_up(self, folder):
        """Revit compiles each toolset's program once, on its first use."""
        heading("First uses after Revit starts", "Tool", "Round trips", "Longest hold")
        jobs = office_jobs.jobs(office_jobs.SAMPLE, folder)
        calls = [(tool, arguments("stdio")) for tool, _, arguments in jobs]
        for tool, arguments in (*office_jobs.preparations(office_jobs.SAMPLE), *calls):
            holds = self.by_stdio(tool, arguments)[1]
            if any(b"verb=put" in request for request in self._meter.requests):
                row(f"`{tool}`", len(holds), milliseconds(max(holds)))
            self._meter.requests.clear()

    def table(self, title, names, folder):
        self.prepare(names)
        heading(title, "Tool", *_COLUMNS, "Seconds that a read may hold Revit")
        for tool, remark, arguments in office_jobs.jobs(names, folder):
            data = self.time(tool, remark, arguments("stdio"), arguments("shell"))
            if tool == "plan_parameter_writes":
                self.time("apply_plan", remark, {"contextToken": data["contextToken"]})
                self.time("undo_last", "", {})


def _snowdon():
    data = os.environ.get("REVIT_MCP_FIELD_DATA")
    path = data and Path(data, "models/snowdon-architectural.jsonl.gz")
    return path if path and path.exists() else None


def run(installs):
    with contextlib.ExitStack() as stack:

        def new_folder():
            return Path(stack.enter_context(tempfile.TemporaryDirectory()))

        host = stack.enter_context(ScriptHost(real_compile=True, timeout=3600))
        meter = stack.enter_context(contextlib.closing(HoldMeter(host)))
        flags = ["--port", meter.port, "--wait", 3600, "--data-dir", new_folder()]
        command = [*installs["checkout"], *flags]
        bench = Bench(command, meter, stack.enter_context(Server(command)))
        bench.warm_up(new_folder())
        host.reset()
        bench.table("Office work on the sample", office_jobs.SAMPLE, new_folder())
        host.reset(model="workshared")  # A dump has no worksets.
        worksets = {"names": ["Facade"], "dryRun": True}
        bench.time("create_worksets", "", worksets, worksets)
        if not (snowdon := _snowdon()):
            print("\nSnowdon was not timed: `make bench DATA=FOLDER` needs its models/.")
            return
        host.reset(dump=snowdon)
        bench.table("Office work on Snowdon", office_jobs.SNOWDON, new_folder())
        host.reset(dump=repeat(snowdon, new_folder(), 10))
        bench.table("Office work on ten Snowdons", office_jobs.SNOWDON, new_folder())
