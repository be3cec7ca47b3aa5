"""Which unit a number from the add-in is in.

It reads lengths, areas and volumes in metric units, but writes only the first two so: a volume is
written in cubic feet. Every other quantity is in Revit's internal unit both ways, and unnamed.
"""

from __future__ import annotations

import math
import re
from typing import NamedTuple

from ...revit.units import SCALES


class Measure(NamedTuple):
    unit: str | None
    read: float = 1  # Times a number that was read, gives `unit`.
    written: float = 1  # Times a number in a set-parameter job or its verification, gives `unit`.


PLAIN = Measure(None)
DEGREES = Measure("deg", math.degrees(1), math.degrees(1))
INTERNAL = Measure("internal")
METRIC = {
    "mm": Measure("mm"),
    "m2": Measure("m2"),
    "m3": Measure("m3", written=SCALES["m3"]["ft3"]),
}

# Everyday built-in lengths, whose unit therefore needs no look-up in Revit.
BUILT_IN_LENGTHS = (
    *("WALL_USER_HEIGHT_PARAM", "WALL_BASE_OFFSET", "WALL_TOP_OFFSET", "LEVEL_ELEV"),
    *("INSTANCE_SILL_HEIGHT_PARAM", "INSTANCE_HEAD_HEIGHT_PARAM", "INSTANCE_ELEVATION_PARAM"),
    *("FLOOR_HEIGHTABOVELEVEL_PARAM", "CEILING_HEIGHTABOVELEVEL_PARAM", "ROOF_LEVEL_OFFSET_PARAM"),
    *("FAMILY_BASE_LEVEL_OFFSET_PARAM", "FAMILY_TOP_LEVEL_OFFSET_PARAM"),
    *("ROOM_LOWER_OFFSET", "ROOM_UPPER_OFFSET"),
)

_SPEC = re.compile(r"autodesk\.spec[\w.]*:([\w.]+)")
_SPECS = {
    "length": METRIC["mm"],
    "area": METRIC["m2"],
    "volume": METRIC["m3"],
    "angle": DEGREES,
    "number": PLAIN,
    "currency": PLAIN,
}
_DISPLAYED = re.compile(r"(-?[0-9]+)(?:[.,]([0-9]+))?(°?)")
_YES_NO = {("Yes", 1), ("No", 0)}


def declared(value_type: str) -> Measure | None:
    """From a catalogue entry's valueType, which names the spec of a project parameter."""
    specs = set(_SPEC.findall(value_type))
    return _SPECS.get(specs.pop()) if len(specs) == 1 else None


def evident(displayed: str | None, internal: float) -> Measure | None:
    """What a value's text in Revit proves about its unit, if anything."""
    match = _DISPLAYED.fullmatch(displayed or "")
    if not match:
        return None
    whole, decimals, degree_sign = match.groups("")
    number, rounding = float(f"{whole}.{decimals}"), 0.51 * 10.0 ** -len(decimals)

    def shows(value: float) -> bool:
        return number != 0 and abs(value - number) <= min(rounding, abs(number) / 100)

    if not degree_sign:
        return PLAIN if shows(internal) else None
    # A slope is shown in degrees too, but held as its tangent.
    is_angle = shows(math.degrees(internal)) and not shows(math.degrees(math.atan(internal)))
    return DEGREES if is_angle else None


def is_yes_no(displayed: str | None, number: float) -> bool:
    return (displayed, number) in _YES_NO


def label_of(displayed: str | None, number: float) -> str | None:
    """The name that Revit shows for a whole number that stands for a choice."""
    is_name = any(map(str.isalpha, displayed or "")) and not is_yes_no(displayed, number)
    return displayed if is_name else None
