"""Every piece of C# that this server can send, for the check against each Revit version's API."""

from __future__ import annotations

import importlib
import pkgutil
from typing import NamedTuple

from revit_mcp_stdio import tools
from revit_mcp_stdio.tools.scripting.programs import Program
from revit_mcp_stdio.tools.scripting.stubs import STUBS, runtime_sources, stub
from revit_mcp_stdio.tools.scripting.user_script import Script

_SAMPLE_SCRIPT = """using System.Text;
class Row { public string Name; }
public static string Title() => document.Title;
AfterCommit(() => uidoc.RefreshActiveView());
var row = new Row { Name = new StringBuilder(Title()).Append(parameters.Length).ToString() };
"""


class Unit(NamedTuple):
    name: str
    sources: dict[str, str]
    kind: str  # "stub" (a method body), "runtime" (one assembly) or "program" (refers to it)


def units() -> list[Unit]:
    found = [Unit(f"{name} stub", {name: stub(name, "0123abcd")}, "stub") for name in STUBS]
    found.append(Unit("runtime", runtime_sources(), "runtime"))
    found.append(Unit("user script", Script(_SAMPLE_SCRIPT).sources, "program"))
    return found + [Unit(name, program.sources, "program") for program, name in programs().items()]


def programs() -> dict[Program, str]:
    """Each module-level Program under tools/, with the first name it was found under."""
    found: dict[Program, str] = {}
    for module in pkgutil.walk_packages(tools.__path__, f"{tools.__name__}."):
        for name, value in vars(importlib.import_module(module.name)).items():
            if isinstance(value, Program):
                found.setdefault(value, f"{module.name}.{name}")
    return found
