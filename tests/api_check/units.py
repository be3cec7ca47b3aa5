"""What there is to compile: every piece of C# that the server can send to Revit."""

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
    from revit_mcp_stdio.tools.scripting.units import units

    found = units()
    runtime = next(unit.sources for unit in found if unit.kind == "runtime")
    for year in years:
        for unit in found:
            if unit.kind == "stub":
                yield stub(year, unit.name, "\n".join(unit.sources.values()))
            else:
                yield year, {**runtime, **unit.sources}, symbols(year)
