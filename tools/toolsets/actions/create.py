"""place_family and create_wall."""

from __future__ import annotations

import math
from typing import Any, Callable

from ....protocol.errors import ToolError
from ...addins.steps.action import action
from ...addins.steps.on_job import same_arguments
from ...addins.steps.step import Step
from ...core import schema
from ...core.call import Call
from ...core.results import Json
from ...core.suggestions import nearest
from ...revit.arguments import CHANGE_OPTIONS, length, millimetres
from ...revit.geometry import box_members
from ...revit.trials import FAR_MM

_POINT = schema.array(millimetres(), "[x, y]", minItems=2, maxItems=2)
_USUAL_HEIGHT_MM = 3000
_SHORTEST_WALL_MM = 1  # Revit draws no line under about 0.8 mm.


@action(
    description="Place one loaded family that needs no host, at x, y in mm on a level.",
    arguments={
        "family": schema.name('Family name, or "Family: Type"'),
        "typeName": schema.name("Default: the family's first type"),
        "xMm": millimetres(),
        "yMm": millimetres(),
        "level": schema.name(),
        "rotationDeg": schema.number("Anticlockwise", default=0),
        **CHANGE_OPTIONS,
    },
    required=["family", "xMm", "yMm", "level"],
    destructive=False,
    keywords="add insert put furniture desk chair equipment component",
    csharp=["Create.cs", "PlaceFamily.cs"],
    job_step=same_arguments,
    trial=lambda on: {
        "family": on.family,
        "typeName": on.family_type,
        "xMm": FAR_MM,
        "yMm": 0,
        "level": on.level,
    },
)
def place_family(call: Call, arguments: Json) -> Step:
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
        "point": [arguments["xMm"], arguments["yMm"], 0],
        "topOffset": _USUAL_HEIGHT_MM,
        "angle": math.radians(arguments["rotationDeg"] % 360),
    }
    shape = _shaper(call, arguments)
    return Step("PlaceFamily", request, f"Place {family}", shape, explain=_suggest_families)


@action(
    description="Create one straight wall on a level, between two points in mm.",
    arguments={
        "startMm": _POINT,
        "endMm": _POINT,
        "level": schema.name(),
        "wallType": schema.name("Default: the first basic type"),
        "heightMm": length(default=_USUAL_HEIGHT_MM, exclusiveMinimum=0, maximum=9_000_000),
        **CHANGE_OPTIONS,
    },
    required=["startMm", "endMm", "level"],
    destructive=False,
    keywords="add draw build partition",
    csharp=["Create.cs"],
    job_step=same_arguments,
    trial=lambda on: on.new_wall,
)
def create_wall(call: Call, arguments: Json) -> Step:
    if math.dist(arguments["startMm"], arguments["endMm"]) < _SHORTEST_WALL_MM:
        raise ToolError(
            "invalid_arguments", f"startMm and endMm must be {_SHORTEST_WALL_MM} mm or more apart."
        )
    request = {
        "type": arguments.get("wallType"),
        "level": arguments["level"],
        "start": arguments["startMm"],
        "end": arguments["endMm"],
        "height": arguments["heightMm"],
    }
    return Step("CreateWall", request, "Create a wall", _shaper(call, arguments))


def _shaper(call: Call, arguments: Json) -> Callable[[Any, Any], Json]:
    provisional = {"wouldCreate": True} if call.arguments["dryRun"] or arguments["dryRun"] else {}

    def shape(created: int, after: Json) -> Json:
        bounds = after.pop("bounds")
        return {
            "id": created,
            "verification": {"after": {**after, **box_members(bounds)}, **provisional},
        }

    return shape


def _suggest_families(error: ToolError) -> ToolError:
    if not isinstance(error.data, dict) or "missingFamily" not in error.data:
        return error
    loaded = {family["name"]: family for family in error.data["loaded"]}
    closest = nearest(error.data["missingFamily"], loaded)
    advice = f"Did you mean {', '.join(closest)}?" if closest else "list_catalog has the names."
    data = {"closestFamilies": [loaded[name] for name in closest]}
    return ToolError(error.code, f"{error.message} {advice}", data)
