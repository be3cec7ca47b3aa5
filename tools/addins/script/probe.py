"""Whether scripts run on this machine, and what answers them."""

from __future__ import annotations

from ...core.call import Call
from .routines import program_with, request_to
from .running import run_read

PROBE = program_with("addins/script/Probe.cs")


def probe(call: Call) -> dict[str, str]:
    """Revit's version and build, the document and the add-in; or a ToolError saying why not."""
    facts: dict[str, str] = run_read(call, PROBE, request_to("Probe", call))
    facts["addin"] = "v1.0.0" if facts.pop("wrapped") else "later than v1.0.0"
    return facts
