"""Whether scripts run on this machine, and what answers them."""

from __future__ import annotations

from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.scripting.programs import Program
from revit_mcp_stdio.tools.scripting.runner import run_read

PROBE = Program("tools/scripting/Probe.cs")


def probe(call: Call) -> dict[str, str]:
    """Revit's version and build, the document and the add-in; or a ToolError saying why not."""
    facts: dict[str, str] = run_read(call, PROBE, {})
    facts["addin"] = "v1.0.0" if facts.pop("wrapped") else "later than v1.0.0"
    return facts
