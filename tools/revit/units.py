"""Units, and numbers as answers show them. Our C# sends mm, m2, m3 and degrees."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

MM_PER_FOOT = 304.8
_FOOT = MM_PER_FOOT / 1000
# For each unit that parameters are held in, the units that a value may be given in.
SCALES: dict[str, dict[str, float]] = {
    "mm": {"cm": 10, "m": 1000, "in": 25.4, "ft": MM_PER_FOOT},
    "m2": {"mm2": 1e-6, "cm2": 1e-4, "in2": 0.0254**2, "ft2": _FOOT**2},
    "m3": {"mm3": 1e-9, "cm3": 1e-6, "l": 1e-3, "in3": 0.0254**3, "ft3": _FOOT**3},
    "deg": {"rad": 180 / math.pi},
}
_SPELLED_OUT = {
    **dict.fromkeys(("millimeters", "millimetres"), "mm"),
    **dict.fromkeys(("meters", "metres"), "m"),
    **dict.fromkeys(("degrees", "°"), "deg"),
    **dict.fromkeys(("feet", "foot", "'"), "ft"),
    **dict.fromkeys(("inches", "inch", '"'), "in"),
    **dict.fromkeys(("sf", "sq ft", "sqft"), "ft2"),
    **dict.fromkeys(("sq m", "sqm"), "m2"),
    **dict.fromkeys(("cf", "cu ft"), "ft3"),
    # The symbols of display units, which answers name as Revit does.
    "cfm": "cubicfeetperminute",
    "l/s": "literspersecond",
    "m3/h": "cubicmetersperhour",
    "gpm": "usgallonsperminute",
    "fpm": "feetperminute",
    "m/s": "meterspersecond",
    "pa": "pascals",
    "v": "volts",
    "a": "amperes",
    "w": "watts",
    "va": "voltamperes",
}
_POWERS = str.maketrans("²³", "23", "^")
IMPERIAL = {"mm": "ft", "m2": "ft2", "m3": "ft3"}

_TYPOGRAPHY = str.maketrans("′’‘″”“−–", "'''\"\"\"--")
# A comma before three digits may group thousands, so such a number is not read at all.
_NUMBER = r"\d+(?:\.\d*|,(?!\d{3}\b)\d+)?|\.\d+"
_WITH_UNIT = re.compile(rf"((?:{_NUMBER})(?:e[-+]?\d+)?) ?(.*)")
_FEET_AND_INCHES = re.compile(
    rf"(?:({_NUMBER}) ?(?:'|ft) ?-? ?)?(?:({_NUMBER})(?:[ -](?=\d)|(?![\d/])))?"
    r'(?:(\d+)/([1-9]\d*))? ?("|in)?'
)
_LONGEST_QUANTITY = 60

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
    return _without_noise(value) if isinstance(value, float) else value


@lru_cache(maxsize=4096)  # A model repeats few sizes many times.
def _without_noise(value: float) -> float:
    short = float(f"{value:.6g}") if 1e-9 < abs(value) < 0.1 else round(value, 6)
    return int(short) if short.is_integer() and abs(short) < 1e15 else short


def rounded(value: float, digits: int = 1) -> Any:
    """By default to 0.1, as coordinates and angles are shown."""
    return tidy(round(float(value), digits))


def mm(feet: float) -> Any:
    return rounded(feet * MM_PER_FOOT)


def m2(square_feet: float) -> Any:
    return rounded(square_feet * SCALES["m2"]["ft2"], 4)


def m3(cubic_feet: float) -> Any:
    return rounded(cubic_feet * SCALES["m3"]["ft3"], 6)


def point(coordinates: Sequence[float]) -> list[Any]:
    return [rounded(value) for value in coordinates]


def short_name(unit: str) -> str:
    """Revit's name for a unit, as answers spell it."""
    return _SHORT_NAMES.get(unit, unit)


def scale(given: str, wanted: str) -> float | None:
    """How many of the unit `wanted` make one `given`. None if that is no unit of its kind."""
    scales = {wanted.lower(): 1, **SCALES.get(wanted, {})}
    name = given.strip().lower().translate(_POWERS)
    return scales.get(name) or scales.get(_SPELLED_OUT.get(name, ""))


def quantity(text: str, unit: str | None) -> float | None:
    """What `3200`, `3.2 m`, `36 in` or `2'-10 1/2"` is in `unit`. None for any other text."""
    text = " ".join(text.translate(_TYPOGRAPHY).replace("''", '"').lower().split())
    if len(text) > _LONGEST_QUANTITY:
        return None
    size = _size(text[1:] if text.startswith(("-", "+")) else text, unit)
    if size is None or not math.isfinite(size):
        return None
    return -size if text.startswith("-") else size


def _size(text: str, unit: str | None) -> float | None:
    if plain := _WITH_UNIT.fullmatch(text):
        factor = 1 if not plain[2] else unit and scale(plain[2], unit)
        if factor:
            return float(plain[1].replace(",", ".")) * factor
    found = _FEET_AND_INCHES.fullmatch(text) if unit == "mm" else None
    if not found or not any(found.groups()[:3]) or not (found[1] or found[5]):
        return None
    feet, inches, over, under = (float(part.replace(",", ".")) for part in found.groups("0")[:4])
    return (feet + (inches + (over / under if under else 0)) / 12) * MM_PER_FOOT
