"""Whether a parameter can take a value, and that value in the parameter's own unit."""

from __future__ import annotations

import math

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.plans.seam import NUMBER, REFERENCE, TEXT, YES_NO, Slot, Value

_FOOT = 0.3048
# For each unit that parameters are held in, the units that a value may be given in.
_SCALES: dict[str, dict[str, float]] = {
    "mm": {"cm": 10, "m": 1000, "in": 25.4, "ft": 304.8},
    "m2": {"mm2": 1e-6, "cm2": 1e-4, "in2": 0.0254**2, "ft2": _FOOT**2},
    "m3": {"mm3": 1e-9, "cm3": 1e-6, "l": 1e-3, "in3": 0.0254**3, "ft3": _FOOT**3},
    "deg": {"rad": 180 / math.pi},
}
_SPELLED_OUT = {
    **dict.fromkeys(("millimeters", "millimetres"), "mm"),
    **dict.fromkeys(("meters", "metres"), "m"),
    **dict.fromkeys(("degrees", "°"), "deg"),
    "feet": "ft",
    "inches": "in",
}
_POWERS = str.maketrans("²³", "23", "^")
_LARGEST = 1e100  # Leaves a float room for any change of unit.
_INTEGERS = range(-(2**31), 2**31)


def convert(slot: Slot, value: Value, unit: str | None = None) -> Value:
    """Raises `invalid_arguments` with the reason where the value cannot be written."""
    if slot.locked:
        raise _refusal(slot.locked)
    if slot.kind == REFERENCE:
        raise _refusal(f"{slot.name} refers to another element, and cannot be set to a value.")
    scale = _scale(slot, unit)
    if slot.kind == TEXT:
        if not isinstance(value, str):
            raise _refusal(f'{slot.name} is text: give the value as a string, such as "{value}".')
        if "\0" in value:
            raise _refusal(f"{slot.name} cannot hold a NUL character. Remove it.")
        return value
    if value is None or value == "":
        raise _refusal(f"{slot.name} cannot be cleared in Revit. Give {_wanted(slot)}.")
    if isinstance(value, str):
        raise _refusal(f"{slot.name} takes {_wanted(slot)}, not the text {value[:40]!r}.")
    if abs(value) > _LARGEST:
        raise _refusal(f"The number is too large for {slot.name}.")
    if slot.kind == NUMBER:
        return value * scale
    if value != int(value) or int(value) not in (range(2) if slot.kind == YES_NO else _INTEGERS):
        raise _refusal(f"{slot.name} takes {_wanted(slot)}, not {value}.")
    return int(value)


def _wanted(slot: Slot) -> str:
    if slot.kind == NUMBER:
        return f"a number in {slot.unit}" if slot.unit else "a number"
    return "1 for yes or 0 for no" if slot.kind == YES_NO else "a whole number of up to 32 bits"


def _scale(slot: Slot, unit: str | None) -> float:
    if unit is None:
        return 1
    if slot.unit is None:
        raise _refusal(f"{slot.name} has no unit, so a value in {unit} cannot be right.")
    scales = {slot.unit.lower(): 1, **_SCALES.get(slot.unit, {})}
    name = unit.strip().lower().translate(_POWERS)
    scale = scales.get(name) or scales.get(_SPELLED_OUT.get(name, ""))
    if scale is None:
        accepted = ", ".join([slot.unit, *_SCALES.get(slot.unit, {})])
        raise _refusal(
            f"{unit} is unknown or the wrong kind of unit for {slot.name}. Use {accepted}."
        )
    return scale


def _refusal(reason: str) -> ToolError:
    return ToolError("invalid_arguments", reason)


def remarks(slot: Slot) -> list[str]:
    """What the user should know before the slot is written."""
    reach = f"Type parameter: changes all {slot.instances} instance(s) of type {slot.owner_id}."
    return [text for text in (reach if slot.instances is not None else None, slot.note) if text]
