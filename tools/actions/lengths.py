"""Revit's feet to and from the millimetres of arguments and results."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from revit_mcp_stdio.tools.actions.steps import Json
from revit_mcp_stdio.tools.model.units import MM_PER_FOOT, tenth


def in_feet(millimetres: Iterable[float]) -> list[float]:
    return [length / MM_PER_FOOT for length in millimetres]


def box(bounds: Sequence[float] | None) -> Json:
    """The members for a bounding box from Facts.Bounds, or none if Revit has no box."""
    if bounds is None:
        return {}
    corners = [tenth(length * MM_PER_FOOT) for length in bounds]
    return {"boundingBoxMinMm": corners[:3], "boundingBoxMaxMm": corners[3:]}
