"""A typed number, for a field whose unit only Revit knows."""

from __future__ import annotations

from ...core.results import Json, present
from ...revit.units import SCALES, quantity


def in_each_unit(text: str) -> Json:
    """The number in each unit that the text allows, and as `bare` if it names none."""
    return present(**{unit: quantity(text, unit) for unit in SCALES}, bare=quantity(text, None))
