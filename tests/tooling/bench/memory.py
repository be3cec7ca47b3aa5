"""What stays in Revit's memory after use, with many add-ins loaded.

Counted is the growth of the host's resident memory that no file backs, after a full collection:
the managed heap, native allocations and generated machine code.

The work is done twice, each time with a new runtime that compiles every program anew. The first
time, .NET also makes machine code and pools for the add-in's compiler and the Revit API, once for
whoever uses them. The add-in itself leaves an assembly for each round trip, which as many trips
of `return 1;` then show. Our runtime's share is the second time's growth less that.
"""

import tempfile
from functools import partial

from tests.hosted.harness import BUSY_REVIT, ScriptHost
from tests.support.examples import model_calls
from tests.tooling.bench.measure import Server, heading, row, verdict

SCRIPTS = 300
TARGET_MB = 40
_SCRIPT = """var walls = new FilteredElementCollector(document).OfClass(typeof(Wall));
return walls.GroupBy(wall => wall.Name).Select(same => new { same.Key, count = same.Count() + %d });
"""
# This one needs an assembly beyond the usual few, so the compiler reads them all.
_SCRIPT_WITH_A_LIBRARY = 'return Newtonsoft.Json.Linq.JArray.Parse("[%d]").Count;'


def _use_every_tool(server):
    with tempfile.TemporaryDirectory() as folder:
        for tool, arguments in model_calls(folder):
            server.call(tool, arguments)


def _run_scripts(server):
    for number in range(SCRIPTS):
        script = _SCRIPT if number % 10 else _SCRIPT_WITH_A_LIBRARY
        server.call("send_code_to_revit", {"code": script % number})


_STAGES = {"Every model tool": _use_every_tool, f"And {SCRIPTS} scripts": _run_scripts}


def _growth(host, stages):
    """After each stage, its round trips and the megabytes of each kind that have stayed in all."""
    before, results = host.memory(), []
    for work in stages:
        received = host.scripts_received()
        work()
        kept = {kind: (size - before[kind]) / 1e6 for kind, size in host.memory().items()}
        results.append({**kept, "trips": host.scripts_received() - received})
    return results


def _with_a_new_runtime(host, command):
    host.restart()
    with Server([*command, "--port", host.port]) as server:
        return _growth(host, [partial(work, server) for work in _STAGES.values()])


def _empty_trips(host, count):
    for _ in range(count):
        host.run("return 1;", transaction=False)


def run(installs):
    with ScriptHost(real_compile=True, assemblies=BUSY_REVIT) as host:
        cold, warm = (_with_a_new_runtime(host, installs["checkout"]) for _ in range(2))
        empty = _growth(host, [partial(_empty_trips, host, stage["trips"]) for stage in warm])
    columns = "First time", "Second time", "Of that, managed", "Empty trips", "Our runtime"
    title = f"Memory kept in Revit, with {BUSY_REVIT} assemblies loaded"
    heading(title, "After", *columns, "Target")
    for stage, first, second, addins in zip(_STAGES, cold, warm, empty):
        ours = second["all"] - addins["all"]
        sizes = first["all"], second["all"], second["managed"], addins["all"], ours
        row(stage, *(f"{size:.0f} MB" for size in sizes), verdict(ours, TARGET_MB))
