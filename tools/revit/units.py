"""Units, and numbers as answers show them. Our C# sends mm, m2, m3 and degrees."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import Any

from ..core.units import IMPERIAL as IMPERIAL
from ..core.units import MM_PER_FOOT as MM_PER_FOOT
from ..core.units import ONE_GROUP
from ..core.units import SCALES as SCALES
from ..core.units import tidy as tidy
from ..core.units import to_imperial as to_imperial

_SHORT_NAMES = {
    "millimeters": "mm",
    "centimeters": "cm",
    "meters": "m",
    "squareMeters": "m2",
    "cubicMeters": "m3",
    "degrees": "deg",
    "decimalDegrees": "deg",
}
_SPELLED_OUT = {
    **{name.lower(): short for name, short in _SHORT_NAMES.items()},
    "°": "deg",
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

_TYPOGRAPHY = str.maketrans("′’‘″”“−–", "'''\"\"\"--")
# The comma of 1,200 may group thousands, so such a number is not read at all.
_NUMBER = rf"(?!{ONE_GROUP % ','}(?!\d))\d+(?:\.\d*|,\d+)?|\.\d+"
_WITH_UNIT = re.compile(rf"((?:{_NUMBER})(?:e[-+]?\d+)?) ?(.*)")
_FEET_AND_INCHES = re.compile(
    rf"(?:({_NUMBER}) ?(?:'|ft) ?-? ?)?(?:({_NUMBER})(?:[ -](?=\d)|(?![\d/])))?"
    r'(?:(\d+)/([1-9]\d*))? ?("|in)?'
)
_LONGEST_QUANTITY = 60
# In a name these are words: the M of `600 M`, and the in of `2100 In-Swing` but not of `36 in x`.
_NO_UNIT = re.compile(r"(?<=[\d ])M\b| (?i:in(?=[ -]+(?!x\b)[^\W\d]))")


def rounded(value: float, digits: int = 1) -> Any:
    """By default to 0.1, as lengths in mm are shown."""
    return tidy(round(float(value), digits))


def mm(feet: float) -> Any:
    return rounded(feet * MM_PER_FOOT)


def m2(square_feet: float) -> Any:
    return rounded(square_feet * SCALES["m2"]["ft2"], 4)


def m3(cubic_feet: float) -> Any:
    return rounded(cubic_feet * SCALES["m3"]["ft3"], 6)


def deg(radians: float) -> Any:
    """Fine enough to type into another model: a tenth of a degree is 175 mm in 100 m."""
    return rounded(math.degrees(radians), 6)


def point(coordinates: Sequence[float]) -> list[Any]:
    return [rounded(value) for value in coordinates]


def short_name(unit: str) -> str:
    """Revit's name for a unit, as answers spell it."""
    return _SHORT_NAMES.get(unit, unit)


def scale(given: str, wanted: str) -> float | None:
    """How many of the unit `wanted` make one `given`. None if that is no unit of its kind."""
    scales = {wanted.lower(): 1, **SCALES.get(wanted, {})}
    name = given.strip().lower().translate(_POWERS).replace("metres", "meters")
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


def lengths_in(text: str) -> list[float]:
    """The lengths in a name such as `Door 3'-0" x 84in`, in mm. Empty if one is ambiguous."""
    text = _NO_UNIT.sub(" ", text)
    ends = [word.end() for word in re.finditer(r"\d+|[^\W\d]+|\S", text)]
    lengths, read = [], 0
    for number in re.finditer(r"\d+(?:[.,]\d+)*", text):
        if number.start() < read:
            continue
        pieces = (text[number.start() : end] for end in reversed(ends) if end >= number.end())
        for piece in pieces:
            if (size := quantity(piece, "mm")) is not None:
                lengths.append(size)
                read = number.start() + len(piece)
                break
        else:
            return []
    return lengths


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
