"""Numbers as answers show them. Measure.cs has already converted them from Revit's units."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

MM_PER_FOOT = 304.8
_SHORT_NAMES = {
    "millimeters": "mm",
    "centimeters": "cm",
    "meters": "m",
    "squareMeters": "m2",
    "cubicMeters": "m3",
    "degrees": "deg",
    "decimalDegrees": "deg",
}


def tidy(value: Any) -> Any:
    """A float without the noise of converting from feet: 2999.9999999999995 is 3000.

    Filters and groups compare this value too, so a number in an answer finds its element again.
    Six decimals are kept, and six digits of a small number. Anything else passes through.
    """
    return _rounded(value) if isinstance(value, float) else value


@lru_cache(maxsize=4096)  # A model repeats few sizes many times.
def _rounded(value: float) -> float:
    rounded = float(f"{value:.6g}") if 1e-9 < abs(value) < 0.1 else round(value, 6)
    return int(rounded) if rounded.is_integer() and abs(rounded) < 1e15 else rounded


def tenth(value: float) -> Any:
    """A coordinate or an angle, to 0.1."""
    return tidy(round(float(value), 1))


def point(coordinates: Sequence[float]) -> list[Any]:
    return [tenth(value) for value in coordinates]


def short_name(unit: str) -> str:
    """Revit's name for a unit, as answers spell it."""
    return _SHORT_NAMES.get(unit, unit)
