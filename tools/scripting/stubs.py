"""The runtime that is kept in Revit, and the three short scripts that the add-in compiles."""

from __future__ import annotations

from functools import cache

from revit_mcp_stdio.tools.scripting.csharp import minify
from revit_mcp_stdio.tools.scripting.programs import Parcel, read_source

STUBS = ("Call", "Store", "Boot")
_RUNTIME_FILES = ("Runtime", "Job", "Watch", "Failure", "Json", "Data", "Shelf", "Ids")


@cache
def runtime_sources() -> dict[str, str]:
    paths = [f"tools/scripting/runtime/{name}.cs" for name in _RUNTIME_FILES]
    return {path: minify(read_source(path), keep_lines=False) for path in paths}


@cache
def runtime_parcel() -> Parcel:
    return Parcel("\0".join(runtime_sources().values()))


@cache
def _template(name: str) -> str:
    return minify(read_source(f"tools/scripting/templates/{name}.cs"), keep_lines=False)


@cache
def _runtime_name() -> str:
    """Differs whenever the C# does, so two versions of this server can share one Revit."""
    return "RevitMcp" + Parcel(_template("Boot") + runtime_parcel().key).key[:12]


def stub(name: str, echo: str) -> str:
    """The stub's text. Both values put into it are hexadecimal digits of our own."""
    return _template(name).replace("$runtime", _runtime_name()).replace("$echo", echo)
