"""create_worksets."""

from __future__ import annotations

from typing import Any

from ....protocol.errors import invalid
from ...addins.script.routines import EXTRAS
from ...addins.steps.action import action
from ...addins.steps.step import Step
from ...core import schema
from ...core.call import Call
from ...core.results import Json, counted, table
from ...revit.arguments import CHANGE_OPTIONS
from ...revit.names import distinct
from ...revit.naming import require_allowed


@action(
    description="Create worksets in a workshared model. To move elements onto one, set their "
    "Workset with plan_parameter_writes.",
    arguments={"names": schema.array(schema.name(), minItems=1, maxItems=200), **CHANGE_OPTIONS},
    required=["names"],
    destructive=False,
    idempotent=True,
    keywords="add new worksharing",
    csharp=[EXTRAS, "CreateWorksets.cs"],
)
def create_worksets(call: Call, arguments: Json) -> Step:
    names = distinct(arguments["names"])
    if not names:
        raise invalid("names holds only blanks.")
    for name in names:
        require_allowed(name)

    def shape(statuses: list[str], worksets: list[list[Any]]) -> Json:
        rows = [[*workset, status] for workset, status in zip(worksets, statuses)]
        return {
            "headline": f"Create {counted(statuses.count('created'), 'workset')}",
            "worksets": table(["id", "name", "status"], rows),
        }

    summary = f"Create {counted(len(names), 'workset')}"
    return Step("CreateWorksets", {"names": names}, summary, shape, len(names))
