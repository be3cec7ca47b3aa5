"""The add-in's numbers, which may be text in Windows' format, and its points."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from ...revit.units import rounded

# Two lengths this close are the same, so that 3658 names a level at 12 feet.
TOLERANCE_MM = 0.5
# As the add-in names them, and as its English forks do.
THICKNESS, HEIGHT = ("厚度", "Thickness"), ("高度", "Height")

Point = Mapping[str, float]


def same(first: float, second: float) -> bool:
    return abs(first - second) <= TOLERANCE_MM


def number_in(text: str | None) -> float | None:
    """A number that .NET formatted for Windows' region, without group separators."""
    try:
        return float((text or "").replace(",", ".").replace("−", "-"))
    except ValueError:
        return None


def size_of(element: Mapping[str, Any], names: tuple[str, str]) -> float | None:
    """The THICKNESS or HEIGHT in mm of an element that `ai_element_filter` found."""
    for parameter in element.get("Parameters") or ():
        if parameter["Name"] in names and "TypeId" in element:
            value = number_in(parameter["Value"])
            return None if value is None else rounded(value)
    return None


def xyz(point: Point, scale: float = 1.0) -> list[float]:
    return [rounded(point[axis] * scale) for axis in "xyz"]


def coordinates(point: Point) -> tuple[float, float, float]:
    return point["x"], point["y"], point["z"]


def region_around(points: Iterable[Point], margin: float = 2000.0) -> dict[str, Any]:
    """Criteria for `find`: everything at any height near these points in plan."""
    xs, ys, _ = zip(*map(coordinates, points))
    return {
        "boundingBoxMin": {"x": min(xs) - margin, "y": min(ys) - margin, "z": -9e6},
        "boundingBoxMax": {"x": max(xs) + margin, "y": max(ys) + margin, "z": 9e6},
    }
