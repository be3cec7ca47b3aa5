"""The units of answers. revit/units.py builds on these, and reads what people type."""

from __future__ import annotations

import math
import re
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
IMPERIAL = {"mm": "ft", "m2": "ft2", "m3": "ft3"}
# Such a number is ambiguous: its mark, a dot or a comma, may start decimals or group thousands.
ONE_GROUP = r"[1-9]\d{0,2}[%s]\d{3}"
_UNIT_IN_NAME = re.compile(r"([a-z]+(?:[A-Z][a-z]+)*)(Mm|M2|M3|Ft|Ft2|Ft3|Deg)")


def to_imperial(size: float, unit: str) -> float:
    """A size in `unit`, in the unit that IMPERIAL gives for it."""
    return size / SCALES[unit][IMPERIAL[unit]]


def size_in_words(size: float, unit: str | None, with_feet: bool) -> str:
    """For a sentence, which is not converted with the answer: `914.4 mm (3 ft)`."""
    words = f"{tidy(size)} {unit or ''}".strip()
    if with_feet and unit in IMPERIAL:
        return f"{words} ({tidy(to_imperial(size, unit))} {IMPERIAL[unit]})"
    return words


def unit_in_name(name: str) -> tuple[str, str | None]:
    """`elevation` and mm, for `elevationMm`."""
    named = _UNIT_IN_NAME.fullmatch(name)
    return (named[1], named[2].lower()) if named else (name, None)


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
