"""The other reads. Most have the add-in's own shape, with the document's name added."""

from __future__ import annotations

import math
from typing import Any

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.calls.results import Result, table
from revit_mcp_stdio.tools.job import parameters
from revit_mcp_stdio.tools.job.jobs import Jobs, Json, fields_of
from revit_mcp_stdio.tools.model import image, names
from revit_mcp_stdio.tools.model.declare import folded, table_of
from revit_mcp_stdio.tools.model.details import PARAMETER_COLUMNS, relation_table
from revit_mcp_stdio.tools.model.documents import catalog_table
from revit_mcp_stdio.tools.model.query import LARGEST_PAGE
from revit_mcp_stdio.tools.model.units import tidy
from revit_mcp_stdio.tools.model.views import unique_headings, views_table
from revit_mcp_stdio.tools.plans.seam import YES_NO

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
SMALLEST_PIXEL_SIZE = 32
# The add-in takes these as text even when they are ids.
_NAMES = ("view", "link", "viewType", "nameContains", "warningText", "sourceName", "level")


def named_fields(arguments: Json) -> Json:
    return {
        key: str(value).strip() if key in _NAMES else value
        for key, value in fields_of(arguments).items()
    }


def _read(call: Call, **replaced: Any) -> tuple[Json, Any]:
    """The heading of every answer, and the data of the job of the tool's name."""
    command = call.tool.name.replace("_", "-")
    reply = Jobs(call).read(command, named_fields(call.arguments) | replaced)
    return {"document": reply.document or None}, reply.data


def as_given(call: Call) -> Json:
    heading, data = _read(call)
    return {**heading, **data}


def documents(call: Call) -> Json:
    heading, listed = _read(call)
    known = {} if call.arguments["includeLinked"] else {"isLinked": False}
    return {**heading, "documents": [{**known, **document} for document in listed]}


def list_catalog(call: Call) -> Json:
    section = call.arguments["section"]
    reply = parameters.read_catalog(Jobs(call), section)
    if reply.data.get("hasMore"):
        call.skip(f"further {section}", "The add-in lists no more than these.")
    return {"document": reply.document, **catalog_table(section, reply.data["items"])}


def list_views(call: Call) -> Json:
    heading, data = _read(call)
    return {**heading, **views_table(data["views"])}


def view_info(call: Call) -> Json:
    data = as_given(call)
    if box := data.get("sectionBox"):
        corners = {"minMm": box.get("min"), "maxMm": box.get("max")}
        data["sectionBox"] = {"active": box.get("active"), **corners}
    return data


def list_relations(call: Call) -> Json:
    relation = call.arguments["relation"]
    needed = "sourceId" if relation in ("group-elements", "nested-family") else "sourceName"
    if needed not in call.arguments:
        raise ToolError("invalid_arguments", f"{relation} needs {needed}.")
    heading, data = _read(call)
    return {**heading, **relation_table(relation, data["source"], data["elements"])}


def element_details(call: Call) -> Json:
    data = as_given(call)
    data["element"].pop("profileParameters", None)
    for owner in filter(None, (data, data.get("typeElement"))):
        listed = sorted(owner.get("parameters", ()), key=lambda one: folded(one["name"]))
        owner["parameters"] = table_of(PARAMETER_COLUMNS, map(_parameter, listed))
    return data


def _parameter(described: Json) -> Json:
    slot = parameters.slot_of(described, 0)
    is_flag = slot.kind == YES_NO
    value = bool(slot.value) if is_flag else slot.label or tidy(slot.value)
    unit = None if slot.value is None else slot.unit
    return {
        "name": slot.name,
        "value": value,
        "unit": unit,
        "storageType": described["storageType"],
    }


def parameter_fill_check(call: Call) -> Json:
    lists = {key: names.distinct(call.arguments[key]) for key in ("categories", "parameters")}
    heading, data = _read(call, **lists)
    return {**heading, **data}


def links_status(call: Call) -> Json:
    data = as_given(call)
    totals = {"rvtLinks": "rvt", "cadLinks": "cad", "images": "images"}
    return _told_if_capped(call, data, data.get("summary") or {}, totals)


def shared_coordinates(call: Call) -> Json:
    data = as_given(call)
    totals = {
        "projectLocations": "projectLocationsTotal",
        "sharedSiteFromLinks": "linkInstancesTotal",
    }
    return _told_if_capped(call, data, data, totals)


def _told_if_capped(call: Call, data: Json, counts: Json, totals: dict[str, str]) -> Json:
    """`totals` names, for each list, the member of `counts` that holds its whole length."""
    limit = data.pop("listLimit", 100)
    for key, total in totals.items():
        listed = len(data.get(key) or ())
        if listed >= limit and (missing := counts[total] - listed) > 0:
            call.skip(f"{missing} of {key}", f"The add-in lists the first {limit}.", missing)
    return data


def schedule_data(call: Call) -> Json:
    jobs, schedule = Jobs(call), call.arguments["schedule"]
    rows: list[list[str]] = []
    while True:
        page = {"view": str(schedule).strip(), "limit": LARGEST_PAGE, "offset": len(rows)}
        reply = jobs.read("schedule-data", page)
        jobs.stay_in_document(reply)
        rows += reply.data["rows"]
        if not (reply.data.get("truncated") and reply.data["rows"]):
            break
    by_id = isinstance(schedule, int)
    return {
        "document": reply.document,
        "schedule": {"id": schedule if by_id else None, "name": None if by_id else schedule},
        **table(unique_headings(reply.data["columns"]), [row for row in rows if any(row)]),
    }


def export_view(call: Call) -> Result:
    image.check_destination(call)
    jobs, pixels = Jobs(call), call.arguments["pixelSize"]
    view = str(call.arguments["view"]).strip()
    while True:
        reply = jobs.read("export-view", {"view": view, "pixelSize": pixels, "zoomToFit": True})
        png = jobs.client.image(reply)
        if not png.startswith(PNG_SIGNATURE):
            raise ToolError("revit_error", "The add-in's picture is not a PNG. Ask again.")
        if len(png) <= image.MAX_PNG_BYTES:
            break
        if pixels == SMALLEST_PIXEL_SIZE:
            raise ToolError("too_large", "The picture is over 1 MB at any size.")
        shrink = 0.9 * math.sqrt(image.MAX_PNG_BYTES / len(png))
        pixels = max(SMALLEST_PIXEL_SIZE, int(pixels * shrink))
    data = {"document": reply.document, **{k: reply.data.get(k) for k in ("viewName", "viewType")}}
    if pixels != call.arguments["pixelSize"]:
        data["note"] = f"Drawn at {pixels} pixels to stay under 1 MB."
    return image.image_result(call, data, png)
