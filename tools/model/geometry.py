"""Where an element is, from the facts `location`, `box` and `class`."""

from __future__ import annotations

from typing import Any

from revit_mcp_stdio.tools.model.units import point, tenth

FACTS = ("location", "box", "class")
MEMBERS = ("location", "boundingBox", "roomCenterMm")


def geometry(location: Any, box: Any, class_name: str) -> dict[str, Any]:
    members: dict[str, Any] = dict.fromkeys(MEMBERS)
    if location and "point" in location:
        x, y, z = point(location["point"])
        members["location"] = {"type": "point", "xMm": x, "yMm": y, "zMm": z}
        if class_name == "Room":
            members["roomCenterMm"] = [x, y, z]
    elif location:
        members["location"] = {"type": "curve", **segment(location)}
    if box:
        low, high = box
        center = [(one + other) / 2 for one, other in zip(low, high)]
        members["boundingBox"] = {
            "minMm": point(low),
            "maxMm": point(high),
            "centerMm": point(center),
        }
    return members


def segment(curve: dict[str, Any]) -> dict[str, Any]:
    ends = {f"{end}Mm": point(curve[end]) for end in ("start", "end") if curve[end]}
    return {**ends, "lengthMm": tenth(curve["length"])}
