"""create_line_based_element: walls, beams and ducts."""

from __future__ import annotations

from typing import Any

from ....protocol.errors import ToolError, invalid
from ...core import schema
from ...core.call import Call
from ...core.record import WRITE, tool
from ...core.results import Json
from ...revit import categories
from ...revit.arguments import length
from .arguments import BASE, LINE, element_id, given_id
from .element_types import (
    COLUMNS,
    DUCTS,
    LAYERED,
    OPENINGS,
    UNLISTED,
    ElementType,
    Types,
    size_in_name,
)
from .levels import base_elevation, known_levels
from .measures import same
from .placing import Placement, check_length, is_other_height, place, sizes_not_in_type

_WALLS = "OST_Walls"
_NOT_ALONG_A_LINE = {*UNLISTED, *LAYERED, *OPENINGS, *COLUMNS} - {_WALLS, DUCTS}


@tool(
    effect=WRITE,
    destructive=False,
    description="Create walls, beams or supply air ducts along lines, in mm; not pipes. Without "
    "typeId, the wall type of that thickness or the beam type named thickness x height is used, "
    "or the candidates are listed. Walls are non-structural and have no top constraint.",
    arguments={
        "data": schema.array(
            schema.fields(
                {
                    "category": schema.name("OST_Walls, OST_StructuralFraming or OST_DuctCurves"),
                    "typeId": element_id(),
                    "locationLine": LINE,
                    "thickness": length(),
                    "height": length(),
                    **BASE,
                },
                required=("category", "locationLine", "thickness", "height", *BASE),
            ),
            minItems=1,
        )
    },
    required=("data",),
    keywords="add draw build wall beam duct",
)
def create_line_based_element(call: Call) -> dict[str, Any]:
    items = call.arguments["data"]
    checked = [_checked_category(item, f"data[{index}]") for index, item in enumerate(items)]
    levels, types = known_levels(call), Types(call)
    placements = []
    for index, (item, category) in enumerate(zip(items, checked)):
        base = base_elevation(levels, item["baseLevel"], f"data[{index}]")
        placements.append(
            _placement(item, _type_for(types, item, category, f"data[{index}]"), base)
        )
    return place(call, "create_line_based_element", placements)


def _checked_category(item: Json, where: str) -> str:
    category = categories.resolve(item["category"])
    start, end = item["locationLine"]["p0"], item["locationLine"]["p1"]
    if category in _NOT_ALONG_A_LINE:
        raise ToolError(
            "unsupported",
            f"{where}: the add-in cannot create {category} along a line, and nothing was created. "
            "It creates walls, ducts, beams and other line-based families.",
        )
    check_length(start, end, f"{where}.locationLine")
    if category == _WALLS and not same(start["z"], end["z"]):
        raise invalid(f"{where}.locationLine must be horizontal for a wall.")
    if category == _WALLS and item["height"] < 1:
        raise invalid(f"{where}.height must be at least 1 mm for a wall.")
    return category


def _type_for(types: Types, item: Json, category: str, where: str) -> ElementType:
    if type_id := given_id(item, "typeId"):
        return types.with_id(type_id, [category], f"{where}.typeId")
    if category == _WALLS:
        return types.sized(category, [(item["thickness"],)], types.thickness, "", where)
    return types.sized(category, [(item["thickness"], item["height"])], size_in_name, "", where)


def _placement(item: Json, chosen: ElementType, base: float) -> Placement:
    start, end = item["locationLine"]["p0"], item["locationLine"]["p1"]
    height, is_wall = base + item["baseOffset"], chosen.category == _WALLS
    not_applied = {} if is_wall else sizes_not_in_type(item, ("thickness", "height"), chosen)
    # A beam takes its height from the line alone, so a line drawn in plan is lifted to its level.
    if start["z"] == end["z"] == 0 or is_wall:
        if is_other_height(start["z"], base, item["baseOffset"]):
            not_applied["locationLine.z"] = "A wall starts at baseLevel plus baseOffset."
        start, end = ({**point, "z": base if is_wall else height} for point in (start, end))
    elif not same(start["z"], height):
        if chosen.category == DUCTS:
            not_applied["locationLine.z"] = "A duct runs at baseLevel plus baseOffset."
        else:
            not_applied["baseOffset"] = "The line's own z gives the height."
    request = {
        "locationLine": {"p0": start, "p1": end},
        "height": item["height"],
        "baseLevel": base,
        "baseOffset": item["baseOffset"],
    }
    thickness = item["thickness"] if is_wall else None
    return Placement(request, chosen, [start, end], not_applied, thickness)
