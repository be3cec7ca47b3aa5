"""A typed number, for a field whose unit only Revit knows."""

from __future__ import annotations

from ...core.results import Json, present
from ...revit.units import SCALES, quantity
from ...revit.values import TRUTH


def readings(text: str) -> Json:
    """The number in each unit that the text allows. Readings.cs takes the one that fits."""
    in_units = {unit: quantity(text, unit) for unit in SCALES}
    return present(**in_units, bare=quantity(text, None), yesNo=TRUTH.get(text.strip().lower()))
