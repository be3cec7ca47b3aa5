"""The C# program behind actions and plans: it reads facts to plan from, and makes changes."""

from __future__ import annotations

from typing import Any

from revit_mcp_stdio.tools.actions.steps import Json
from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.calls.record import READ
from revit_mcp_stdio.tools.model import names
from revit_mcp_stdio.tools.scripting.programs import Program
from revit_mcp_stdio.tools.scripting.runner import run_read

CHANGES = Program(
    "tools/actions/Entry.cs",
    "tools/actions/Facts.cs",
    "tools/actions/Links.cs",
    "tools/actions/Datums.cs",
    "tools/actions/Survey.cs",
    "tools/actions/Runner.cs",
    "tools/actions/Step.cs",
    "tools/actions/Move.cs",
    "tools/actions/Create.cs",
    "tools/actions/Delete.cs",
    "tools/actions/Display.cs",
    "tools/actions/Visibility.cs",
    "tools/actions/Align.cs",
    "tools/model/Lookup.cs",
    "tools/model/Measure.cs",
    "tools/model/Parameters.cs",
    "tools/plans/Slots.cs",
    "tools/plans/Plan.cs",
    "tools/plans/SetParameter.cs",
)


def survey(call: Call, subject: str, **request: Any) -> Json:
    request.update(
        subject=subject, document=call.arguments.get("document"), onlyReads=call.tool.effect == READ
    )
    with names.explained():
        facts: Json = run_read(call, CHANGES, request)
    return facts
