"""Where an element is, from the facts `location`, `box` and `class`.

A location is a point's three coordinates, or a curve's length and then its two ends, if it has
any. A box is its lowest corner and then its highest. Flat lists halve a large query's memory.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from .units import point, rounded

Box = Sequence[float]  # In mm.

FACTS = ("location", "box", "class")
MEMBERS = ("location", "boundingBox", "roomCenterMm")


def geometry(location: Any, box: Any, class_name: str) -> dict[str, Any]:
    members: dict[str, Any] = dict.fromkeys(MEMBERS)
    if location and len(location) == 3:
        x, y, z = point(location)
        members["location"] = {"type": "point", "xMm": x, "yMm": y, "zMm": z}
        if class_name == "Room":
            members["roomCenterMm"] = [x, y, z]
    elif location:
        members["location"] = {"type": "curve", **segment(location)}
    if box:
        members["boundingBox"] = {**corners(box), "centerMm": point(middle(box))}
    return members


def segment(curve: list[float]) -> dict[str, Any]:
    length, *ends = curve
    shown = {"startMm": point(ends[:3]), "endMm": point(ends[3:])} if ends else {}
    return {**shown, "lengthMm": rounded(length)}


def box_members(bounds: Sequence[float] | None) -> dict[str, Any]:
    """How an action shows a box. Nothing, if Revit has none."""
    if bounds is None:
        return {}
    return {"boundingBoxMinMm": point(bounds[:3]), "boundingBoxMaxMm": point(bounds[3:])}


def corners(box: Box | None) -> dict[str, Any]:
    """How a read shows a box."""
    return {"minMm": point(box[:3]) if box else None, "maxMm": point(box[3:]) if box else None}


def middle(box: Box) -> list[float]:
    return [(low + high) / 2 for low, high in zip(box[:3], box[3:])]


def around(boxes: Iterable[Box]) -> list[float]:
    sides = list(zip(*boxes))
    return [*map(min, sides[:3]), *map(max, sides[3:])]


def is_over(box: Box, at: Sequence[float]) -> bool:
    """Whether the box covers a point in plan."""
    return box[0] <= at[0] <= box[3] and box[1] <= at[1] <= box[4]


def place(numbers: Any) -> list[float]:
    """Of a location: its point, or the middle of a curve's two ends, which follow its length."""
    if not isinstance(numbers, list) or len(numbers) < 3:
        return []
    return numbers if len(numbers) == 3 else middle(numbers[-6:])
