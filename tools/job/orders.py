"""An action's arguments as the fields of its job."""

from __future__ import annotations

from typing import Any, Callable, NamedTuple

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.actions import batch, display
from revit_mcp_stdio.tools.actions.arguments import distinct_ids
from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.job.jobs import Json, fields_of

# These planners need no Revit. They refuse the same arguments as on the socket add-in.
_PLANNERS = {**batch.PLANNERS, "show": display.show_step}
_WITHOUT_DRY_RUN = ("select", "show", "isolate")
_HELD_BY = ("inGroup", "pinned", "ownedByOthers", "hosted", "constrained")


class JobStep(NamedTuple):
    command: str
    fields: Json
    summary: str
    shape: Callable[[Json], Json] = dict
    elements: int = 1
    confirmation: Callable[[Any], tuple[str, Json]] | None = None


def step(call: Call, command: str, arguments: Json) -> JobStep:
    if command not in _PLANNERS:
        raise ToolError(
            "unsupported", f"RevitModelMcp cannot run {command} in a batch. Call it on its own."
        )
    planned = _PLANNERS[command](call, arguments)
    fields = fields_of(arguments)
    fields.pop("confirmToken", None)
    if "elementIds" in fields:
        fields["elementIds"] = distinct_ids(arguments)
    if command in _WITHOUT_DRY_RUN and fields.pop("dryRun", False):
        raise ToolError("unsupported", f"RevitModelMcp has no dry run of {command} alone.")
    shape = _moved if command == "move" else dict
    return JobStep(command, fields, planned.summary, shape, planned.count, planned.confirmation)


def _moved(data: Json) -> Json:
    skipped: Json = {reason: [] for reason in _HELD_BY} | (data.get("skipped") or {})
    if stayed := sum(map(len, skipped.values())):
        data = {**data, "headline": f"Move all but {stayed} of the elements"}
    return {**data, "skipped": skipped}


def visibility_step(arguments: Json) -> JobStep:
    fields: Json = fields_of(arguments) | {"view": str(arguments["view"]).strip()}
    for key in fields.keys() & {"hideCategories", "showCategories"}:
        fields[key] = list(map(str, fields[key]))
    if "worksets" in fields:
        fields["worksets"] = {"hideMask": [], "showMask": [], **fields["worksets"]}
    return JobStep("set-view-visibility", fields, f"Set visibility in {fields['view']}")


def align_step(arguments: Json) -> JobStep:
    def shape(data: Json) -> Json:
        renamed = {"summary": data["datumSummary"]} if "datumSummary" in data else {}
        return {key: member for key, member in data.items() if key != "datumSummary"} | renamed

    fields = fields_of(arguments) | {"link": str(arguments["link"]).strip()}
    return JobStep("align-link-datums", fields, f"Align datums to {fields['link']}", shape)


def remove_links_step(arguments: Json) -> JobStep:
    links = arguments["links"] if isinstance(arguments["links"], list) else [arguments["links"]]
    fields = fields_of(arguments) | {"links": [str(link).strip() for link in links]}
    if arguments["dryRun"]:
        fields.pop("confirmToken", None)
    return JobStep("remove-links", fields, "Remove links")
