"""Whether a parameter can take a value, and that value in the parameter's own unit."""

from __future__ import annotations

from ...protocol.errors import ToolError
from . import units
from .enumerations import CHOICES
from .slots import NUMBER, REFERENCE, TEXT, YES_NO, Slot, Value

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
        # A unit in the text is the value's own. `unit` is that of a bare number.
        bare, typed = units.quantity(value, None), units.quantity(value, slot.unit)
        if typed is None:
            raise _refusal(f"{slot.name} takes {_wanted(slot)}, not the text {value[:40]!r}.")
        value, scale = typed, 1 if bare is None else scale
    if abs(value) > _LARGEST:
        raise _refusal(f"The number is too large for {slot.name}.")
    if slot.kind == NUMBER:
        return value * scale
    if value != int(value) or int(value) not in (range(2) if slot.kind == YES_NO else _INTEGERS):
        raise _refusal(f"{slot.name} takes {_wanted(slot)}, not {value}.")
    choices = CHOICES.get(slot.parameter_id)
    if choices and value not in choices and value != slot.value:
        listed = ", ".join(f"{number} for {name}" for number, name in choices.items())
        raise _refusal(f"{slot.name} has no choice {value}. Give {listed}.")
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
    scale = units.scale(unit, slot.unit)
    if scale is None:
        accepted = ", ".join([slot.unit, *units.SCALES.get(slot.unit, {})])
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
