"""The add-in's numbers, in feet or as text in Windows' format, as metric values."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from revit_mcp_stdio.tools.model import units
from revit_mcp_stdio.tools.model.units import MM_PER_FOOT

MM_PER_INCH = 25.4
# Two lengths this close are the same, so that 3658 names a level at 12 feet.
TOLERANCE_MM = 0.5
THICKNESS, HEIGHT = "厚度", "高度"

Point = Mapping[str, float]


def tidy(value: float, digits: int = 1) -> float:
    """Rounded, and without `.0`, which only costs bytes."""
    rounded: float = units.tidy(round(float(value), digits))
    return rounded


def mm(feet: float) -> float:
    return tidy(feet * MM_PER_FOOT)


def m2(square_feet: float) -> float:
    return tidy(square_feet * (MM_PER_FOOT / 1000) ** 2, 4)


def m3(cubic_feet: float) -> float:
    return tidy(cubic_feet * (MM_PER_FOOT / 1000) ** 3, 6)


def same(first: float, second: float) -> bool:
    return abs(first - second) <= TOLERANCE_MM


def number_in(text: str | None) -> float | None:
    """A number that .NET formatted for Windows' region, without group separators."""
    try:
        return float((text or "").replace(",", ".").replace("−", "-"))
    except ValueError:
        return None


def size_of(element: Mapping[str, Any], name: str) -> float | None:
    """The THICKNESS or HEIGHT in mm of an element that `ai_element_filter` found."""
    for parameter in element.get("Parameters") or ():
        if parameter["Name"] == name and "TypeId" in element:
            value = number_in(parameter["Value"])
            return None if value is None else tidy(value)
    return None


def xyz(point: Point, scale: float = 1.0) -> list[float]:
    return [tidy(point[axis] * scale) for axis in "xyz"]


def coordinates(point: Point) -> tuple[float, float, float]:
    return point["x"], point["y"], point["z"]


def region_around(points: Iterable[Point], margin: float = 2000.0) -> dict[str, Any]:
    """Criteria for `find`: everything at any height near these points in plan."""
    xs, ys, _ = zip(*map(coordinates, points))
    return {
        "boundingBoxMin": {"x": min(xs) - margin, "y": min(ys) - margin, "z": -9e6},
        "boundingBoxMax": {"x": max(xs) + margin, "y": max(ys) + margin, "z": 9e6},
    }
