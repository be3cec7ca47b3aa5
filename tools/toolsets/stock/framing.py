"""create_structural_framing_system."""

from __future__ import annotations

from typing import Any

from ....protocol.errors import ToolError, invalid
from ...addins.stock.commands import run_command, warnings_in
from ...core import schema
from ...core.call import Call
from ...core.record import WRITE, tool
from ...revit.arguments import SHORTEST_MM, length
from ...revit.units import rounded
from .arguments import Remarks, listing
from .batches import ROLLED_BACK, read_back
from .element_types import ElementType, Types
from .levels import Level, level_heights
from .measures import TOLERANCE_MM, region_around

_FRAMING = "OST_StructuralFraming"
_MOST_BEAMS = 1000
# Notes of the add-in that the result states better.
_RESTATED = ("Using level", "Applied elevation offset")


@tool(
    effect=WRITE,
    destructive=False,
    description="Fill a rectangle on an existing level with evenly spaced beams, in mm.",
    arguments={
        "levelName": schema.name(),
        **{key: length() for key in ("xMin", "xMax", "yMin", "yMax")},
        "spacing": length(exclusiveMinimum=0),
        "directionEdge": schema.choice(
            ("bottom", "right", "top", "left"), "Beams run parallel to it", default="bottom"
        ),
        "layoutRule": schema.choice(("fixed_distance",), default="fixed_distance"),
        "justify": schema.choice(("beginning", "center", "end", "directionline"), default="center"),
        "beamTypeName": schema.name("Needed when several beam types are loaded"),
        "elevation": length("Above the level", default=0),
        "is3d": schema.boolean(default=False),
    },
    required=("levelName", "xMin", "xMax", "yMin", "yMax", "spacing"),
    keywords="add beam system joists",
)
def create_structural_framing_system(call: Call) -> dict[str, Any]:
    asked, remarks = call.arguments, Remarks()
    along, across = ("x", "y") if asked["directionEdge"] in ("bottom", "top") else ("y", "x")
    for axis in "xy":
        if asked[f"{axis}Max"] - asked[f"{axis}Min"] < SHORTEST_MM:
            raise invalid(f"{axis}Max must be over {axis}Min.")
    if asked[f"{across}Max"] - asked[f"{across}Min"] > _MOST_BEAMS * asked["spacing"]:
        raise ToolError("too_large", f"That is over {_MOST_BEAMS} beams. spacing is in mm.")
    level = _level(level_heights(call), asked["levelName"], asked["elevation"])
    beam_type = asked.get("beamTypeName", "")
    types = Types(call)
    if not beam_type or types.can_list(_FRAMING):
        beam_type = _beam_type(types.of(_FRAMING), beam_type).label
    # The add-in ignores levelName, and takes the level nearest to an absolute elevation.
    elevation = level.elevation + asked["elevation"]
    params = {**asked, "elevation": elevation, "beamTypeName": beam_type}
    result = run_command(call, "create_structural_framing_system", params, write=True)

    system = result["Response"]
    corners = [{"x": asked[f"x{end}"], "y": asked[f"y{end}"], "z": 0} for end in ("Min", "Max")]
    _, gone = read_back(call, {_FRAMING: system["beamIds"]}, **region_around(corners))
    beams = [beam for beam in system["beamIds"] if beam not in gone]
    if system["beamIds"] and not beams:
        raise ToolError("revit_error", f"The beam system failed. {ROLLED_BACK}")
    if system["levelName"] != level.name:
        remarks.not_applied("levelName", f"The add-in took {system['levelName']}, just as near.")
    if beam_type.casefold() not in system["usedBeamTypeName"].casefold():
        remarks.not_applied("beamTypeName", f"The add-in took {system['usedBeamTypeName']}.")
    remarks.warnings += [text for text in warnings_in(result) if not text.startswith(_RESTATED)]
    call.count = len(beams)
    data = {
        "beamSystemId": system["beamSystemId"],
        "beamIds": beams,
        "beamType": system["usedBeamTypeName"],
        "level": system["levelName"],
        "elevationMm": rounded(elevation),
        "spacingMm": rounded(system["actualSpacing"]),
        "beamsRunAlong": along,
    }
    if not beams:
        message = "The beam system was created without beams. Delete it, and use less spacing."
        raise ToolError("revit_error", message, data)
    return remarks.added_to(data)


def _level(levels: list[Level], name: str, offset: float) -> Level:
    level = next((one for one in levels if one.name.casefold() == name.casefold()), None)
    if level is None:
        raise invalid(f"There is no level '{name}'. The levels are: {listing(levels)}.")
    height = level.elevation + offset
    nearest = min(levels, key=lambda other: abs(other.elevation - height))
    if abs(nearest.elevation - height) < abs(offset) - TOLERANCE_MM:
        raise invalid(
            f"At that height the add-in would put the beams on {nearest.name}. Give that as "
            f"levelName, with elevation {rounded(height - nearest.elevation)}."
        )
    return level


def _beam_type(types: list[ElementType], name: str) -> ElementType:
    key = name.casefold()
    exact = [one for one in types if one.is_called(name)]
    matches = exact or [one for one in types if key in one.label.casefold()]
    if len(matches) != 1:
        problem = "Several beam types fit" if matches else "No loaded beam type fits"
        choices = listing(one.label for one in matches or types)
        raise invalid(f"{problem}. Give one of these as beamTypeName: {choices}.")
    # The add-in takes the first type that contains the text, so W12X26 can yield W12X260.
    chosen = matches[0]
    first = next(one for one in types if chosen.label.casefold() in one.label.casefold())
    if first != chosen:
        raise ToolError(
            "unsupported",
            f"The add-in would take {first.label} for {chosen.label}. Rename one of them, or "
            f"place the beams with create_line_based_element and typeId {chosen.id}.",
        )
    return chosen
