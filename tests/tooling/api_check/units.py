"""What there is to compile: every piece of C# that the server can send to Revit."""

from revit_mcp_stdio.tools.toolsets.scripts.send_code_job import sources_of
from tests.tooling.programs import units

# RevitModelMcp's own class, as far as our frame uses it. Its members are inferred.
JOB_CONTEXT = (
    "public class ScriptContext { public Autodesk.Revit.DB.Document Document; "
    "public Autodesk.Revit.UI.UIDocument UiDocument; public void Log(string line) { } }"
)
JOB_SCRIPT = """using (var t = new Transaction(doc, "Mine")) { t.Start(); t.Commit(); }
Console.WriteLine(ctx.Document.Title);
return document.Title + uidoc.ActiveView + parameters[0];"""
# What the add-in puts around a script, on one line so that errors keep the script's line numbers.
STUB_START = (
    "using System; using System.Linq; using System.Collections.Generic; "
    "using Autodesk.Revit.DB; using Autodesk.Revit.UI; "
    "static class Stub { static object Execute(Document document, object[] parameters) { "
)


def symbols(year):
    return [f"REVIT{earlier}_OR_GREATER" for earlier in range(2020, year + 1)]


def stub(year, name, body):
    """A script that the add-in compiles itself, with no version symbols."""
    return year, {name: STUB_START + body + "\n} }"}, []


def everything(years):
    """(year, sources, symbols) for each of the server's units in each year."""
    found = units()
    runtime = next(unit.sources for unit in found if unit.kind == "runtime")
    job_script = sources_of(JOB_SCRIPT, ['é"\n'], "auto")
    for year in years:
        yield (
            year,
            {**dict.fromkeys(job_script, ""), "job": "\n".join(job_script.values()) + JOB_CONTEXT},
            [],
        )
        for unit in found:
            if unit.kind == "stub":
                yield stub(year, unit.name, "\n".join(unit.sources.values()))
            else:
                yield year, {**runtime, **unit.sources}, symbols(year)
