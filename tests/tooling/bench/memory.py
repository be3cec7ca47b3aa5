"""What stays in Revit's memory after use, with many add-ins loaded.

Counted is the growth of the host's resident memory that no file backs, after a full collection:
the managed heap, native allocations and generated machine code. That includes the assembly that
the add-in leaves for each round trip.

The work is done twice, each time with a new runtime that compiles every program anew. The first
time, .NET also makes machine code and pools for the add-in's compiler and the Revit API, which
happens once, whoever uses them. The second time shows what our runtime keeps.
"""

import tempfile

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


def _growth(host, command):
    """After each stage, the megabytes of each kind that have stayed since a restart."""
    host.restart()
    before, stages = host.memory(), []
    with Server([*command, "--port", host.port]) as server:
        for work in _STAGES.values():
            work(server)
            after = host.memory()
            stages.append({kind: (after[kind] - before[kind]) / 1e6 for kind in before})
    return stages


def run(installs):
    with ScriptHost(real_compile=True, assemblies=BUSY_REVIT) as host:
        rounds = [_growth(host, installs["checkout"]) for _ in range(2)]
    columns = "With the compiler's warm-up", "Our runtime", "Of that, managed", "Target"
    heading(f"Memory kept in Revit, with {BUSY_REVIT} assemblies loaded", "After", *columns)
    for stage, first, again in zip(_STAGES, *rounds):
        sizes = (f"{size:.0f} MB" for size in (first["all"], again["all"], again["managed"]))
        row(stage, *sizes, verdict(again["all"], TARGET_MB))
