"""place_family and create_wall."""

from __future__ import annotations

import math
from typing import Any, Callable

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.actions.arguments import ADDINS, COMMON, millimetres
from revit_mcp_stdio.tools.actions.lengths import box, in_feet
from revit_mcp_stdio.tools.actions.runner import run_action
from revit_mcp_stdio.tools.actions.steps import Json, Step
from revit_mcp_stdio.tools.calls import schema
from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.calls.record import WRITE, tool
from revit_mcp_stdio.tools.calls.suggestions import nearest
from revit_mcp_stdio.tools.model.units import MM_PER_FOOT

_POINT = schema.array(millimetres(), "[x, y]", minItems=2, maxItems=2)
_SHORTEST_WALL_MM = 1  # Revit draws no line under about 0.8 mm.


@tool(
    toolset="actions",
    effect=WRITE,
    description="Place one loaded family that needs no host, at x, y in mm on a level.",
    arguments={
        "family": schema.name('Family name, or "Family: Type"'),
        "typeName": schema.name("Default: the family's first type"),
        "xMm": millimetres(),
        "yMm": millimetres(),
        "level": schema.name(),
        "rotationDeg": schema.number("Anticlockwise", default=0),
        **COMMON,
    },
    required=["family", "xMm", "yMm", "level"],
    addins=ADDINS,
    destructive=False,
    keywords="add insert put furniture desk chair equipment component",
)
def place_family(call: Call) -> Json:
    return run_action(call, place_step)


@tool(
    toolset="actions",
    effect=WRITE,
    description="Create one straight wall on a level, between two points in mm.",
    arguments={
        "startMm": _POINT,
        "endMm": _POINT,
        "level": schema.name(),
        "wallType": schema.name("Default: the first basic type"),
        "heightMm": schema.number(default=3000, exclusiveMinimum=0, maximum=9_000_000),
        **COMMON,
    },
    required=["startMm", "endMm", "level"],
    addins=ADDINS,
    destructive=False,
    keywords="add draw build partition",
)
def create_wall(call: Call) -> Json:
    return run_action(call, wall_step)


def place_step(call: Call, arguments: Json) -> Step:
    # Revit allows no colon in a family's name.
    family, _, embedded = (part.strip() for part in arguments["family"].partition(":"))
    type_name = arguments.get("typeName", embedded).strip()
    if embedded and embedded.casefold() != type_name.casefold():
        raise ToolError(
            "invalid_arguments",
            f"family names the type '{embedded}' and typeName names '{type_name}'. Give one.",
        )
    request = {
        "family": family,
        "type": type_name or None,
        "level": arguments["level"],
        "point": in_feet([arguments["xMm"], arguments["yMm"]]),
        "angle": math.radians(arguments["rotationDeg"] % 360),
    }
    shape = _shaper(call, arguments)
    return Step("PlaceFamily", request, f"Place {family}", shape, explain=_suggest_families)


def wall_step(call: Call, arguments: Json) -> Step:
    if math.dist(arguments["startMm"], arguments["endMm"]) < _SHORTEST_WALL_MM:
        raise ToolError(
            "invalid_arguments", f"startMm and endMm must be {_SHORTEST_WALL_MM} mm or more apart."
        )
    request = {
        "type": arguments.get("wallType"),
        "level": arguments["level"],
        "start": in_feet(arguments["startMm"]),
        "end": in_feet(arguments["endMm"]),
        "height": arguments["heightMm"] / MM_PER_FOOT,
    }
    return Step("CreateWall", request, "Create a wall", _shaper(call, arguments))


def _shaper(call: Call, arguments: Json) -> Callable[[Any, Any], Json]:
    provisional = {"wouldCreate": True} if call.arguments["dryRun"] or arguments["dryRun"] else {}

    def shape(created: int, after: Json | None) -> Json:
        if after is None:
            return {"id": created, "verification": dict(provisional)}
        bounds = after.pop("bounds")
        return {"id": created, "verification": {"after": {**after, **box(bounds)}, **provisional}}

    return shape


def _suggest_families(error: ToolError) -> ToolError:
    if not isinstance(error.data, dict) or "missingFamily" not in error.data:
        return error
    loaded = {family["name"]: family for family in error.data["loaded"]}
    closest = nearest(error.data["missingFamily"], loaded)
    advice = f"Did you mean {', '.join(closest)}?" if closest else "list_catalog has the names."
    data = {"closestFamilies": [loaded[name] for name in closest]}
    return ToolError(error.code, f"{error.message} {advice}", data)
