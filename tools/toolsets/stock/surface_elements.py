"""create_surface_based_element: floors, ceilings and flat roofs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ....protocol.errors import invalid
from ...core import schema
from ...core.call import Call
from ...core.record import WRITE, tool
from ...core.results import Json
from ...revit import categories
from ...revit.arguments import length
from .arguments import BASE, LINE, element_id, given_id
from .element_types import ElementType, Types
from .levels import base_elevation, known_levels
from .measures import Point, same
from .placing import Placement, check_length, is_other_height, place

_SURFACES = ("OST_Floors", "OST_Ceilings", "OST_Roofs")
# One request holds at most this many edges, however short their numbers.
_MOST_EDGES = 170


@tool(
    effect=WRITE,
    destructive=False,
    description="Create floors, ceilings or flat roofs inside closed outlines, in mm. Without "
    "typeId, the type of that thickness is used, or the candidates are listed.",
    arguments={
        "data": schema.array(
            schema.fields(
                {
                    "name": schema.text("What it is: floor, or a type's name. Not stored"),
                    "category": schema.choice(
                        _SURFACES,
                        aliases={one.removeprefix("OST_").lower(): one for one in _SURFACES},
                    ),
                    "typeId": element_id(),
                    "boundary": schema.fields(
                        {"outerLoop": schema.array(LINE, minItems=3, maxItems=_MOST_EDGES)},
                        required=("outerLoop",),
                    ),
                    "thickness": length(),
                    **BASE,
                },
                required=("name", "boundary", "thickness", *BASE),
            ),
            minItems=1,
        )
    },
    required=("data",),
    keywords="add draw build slab floor ceiling roof",
)
def create_surface_based_element(call: Call) -> dict[str, Any]:
    items = call.arguments["data"]
    outlines = [
        _corners(item["boundary"]["outerLoop"], f"data[{index}].boundary.outerLoop")
        for index, item in enumerate(items)
    ]
    levels, types = known_levels(call), Types(call)
    placements = []
    for index, (item, corners) in enumerate(zip(items, outlines)):
        base = base_elevation(levels, item["baseLevel"], f"data[{index}]")
        chosen = _type_for(types, item, f"data[{index}]")
        request = {
            "boundary": {"outerLoop": [{"p0": start, "p1": end} for start, end in _edges(corners)]},
            "baseLevel": base,
            "baseOffset": item["baseOffset"],
        }
        not_applied = {}
        if is_other_height(corners[0]["z"], base, item["baseOffset"]):
            not_applied["boundary.z"] = "The height is baseLevel plus baseOffset."
        placements.append(Placement(request, chosen, corners, not_applied, item["thickness"]))
    return place(call, "create_surface_based_element", placements)


def _type_for(types: Types, item: Json, where: str) -> ElementType:
    among = [item["category"]] if "category" in item else list(_SURFACES)
    if type_id := given_id(item, "typeId"):
        return types.with_id(type_id, among, f"{where}.typeId")
    if len(among) > 1:
        # The last word decides: a "ground floor ceiling" is a ceiling.
        mentioned = [name for name in map(categories.find, item["name"].split()) if name in among]
        if not mentioned:
            raise invalid(f"{where} needs category ({', '.join(_SURFACES)}) or typeId.")
        among = [str(mentioned[-1])]
    return types.sized(among[0], [(item["thickness"],)], types.thickness, item["name"], where)


def _corners(lines: Sequence[Json], where: str) -> list[Point]:
    """The outline's corners in order. Revit throws at an open, unordered or crossing loop."""
    for index, line in enumerate(lines):
        check_length(line["p0"], line["p1"], f"{where}[{index}]")
    corners, unused = [lines[0]["p0"], lines[0]["p1"]], list(lines[1:])
    while unused:
        for index, line in enumerate(unused):
            onward = [far for near, far in _both_ways(line) if _meet(near, corners[-1])]
            if onward:
                corners.append(onward[0])
                del unused[index]
                break
        else:
            break
    if unused or not _meet(corners[0], corners[-1]):
        x, y = corners[-1]["x"], corners[-1]["y"]
        raise invalid(f"{where} is not one closed loop: no line goes on from x {x:g}, y {y:g}.")
    if not all(same(corner["z"], corners[0]["z"]) for corner in corners):
        raise invalid(f"{where} must be horizontal: give every point the same z.")
    flat: list[Point] = [{**corner, "z": corners[0]["z"]} for corner in corners[:-1]]
    if _crosses_itself(flat):
        raise invalid(f"{where} crosses itself or encloses no area.")
    return flat


def _both_ways(line: Json) -> list[tuple[Point, Point]]:
    return [(line["p0"], line["p1"]), (line["p1"], line["p0"])]


def _meet(first: Point, second: Point) -> bool:
    return all(same(first[axis], second[axis]) for axis in "xyz")


def _edges(corners: list[Point]) -> list[tuple[Point, Point]]:
    return list(zip(corners, corners[1:] + corners[:1]))


def _side(start: Point, end: Point, point: Point) -> float:
    run, rise = end["x"] - start["x"], end["y"] - start["y"]
    return run * (point["y"] - start["y"]) - rise * (point["x"] - start["x"])


def _crosses_itself(corners: list[Point]) -> bool:
    edges = _edges(corners)
    if abs(sum(_side(corners[0], start, end) for start, end in edges)) < 1:
        return True
    return any(
        _side(*one, other[0]) * _side(*one, other[1]) < 0
        and _side(*other, one[0]) * _side(*other, one[1]) < 0
        for index, one in enumerate(edges)
        for other in edges[:index]
    )
