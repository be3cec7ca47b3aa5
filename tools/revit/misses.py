"""Why a filter found nothing, so that a slip in a name is not taken for an answer."""

from __future__ import annotations

from itertools import islice

from ...protocol.errors import ToolError
from ..core.suggestions import nearest_or_some
from .conditions import EQUALITIES, ORDERS, Condition
from .fields import Field, is_filled, sort_key, spelt_number

_ON_NAMES = (*EQUALITIES, "contains", "starts-with")
_LISTED = 20
ROOMS = ("room", "space", "fromRoom", "toRoom")
ONLY_INSTANCES = (
    "Revit knows the room only of a family instance. For a room's ceilings, floors and walls, "
    "call list_relations with relation room-ceilings or room-surfaces. "
    "For ducts, pipes or beams in a room, call find_clashes with them as a and the room as b."
)
OF_OWN_MODEL = "Only the rooms and spaces of an element's own model count."
OF_SPACES = "A space has its room in parameters of its own: use Room Number and Room Name."
_COMPARED = 5000
_EXPLAINED = 3


def misses(
    condition: Condition, field: Field, rows: list[int], is_unmet: bool, why_blank: str
) -> list[str]:
    """A sentence for each value that none of `rows` has. `is_unmet` if no row met the condition."""
    if condition.how == "empty" and not all(map(field.is_on, rows)):
        return [
            f"Some elements have no '{field.name}' that can be read, which is not empty. "
            "To count them, put it in the groupBy of aggregate_elements."
        ]
    if condition.how in ORDERS:
        return _extremes(condition, field, rows) if _none_meets(condition, field, rows) else []
    if condition.how not in _ON_NAMES:
        return []
    shown = dict.fromkeys(map(field.shown, rows))
    if rows and not any(map(is_filled, shown)) and why_blank:
        return [f"No element in scope has a value for '{field.name}'. {why_blank}"]
    texts = [one for one in shown if isinstance(one, str) and is_filled(one)]
    held = {text.casefold() for text in texts}
    how = "equals" if condition.how == "not-equals" else condition.how
    doubtful = (value for value in condition.values if texts and value.casefold() not in held)
    of_rooms = " That room may exist, and hold none of them." if why_blank else ""
    return [
        f"No element in scope has a '{field.name}' that matches '{value[:100]}'."
        f"{of_rooms}{_advice(value, texts)}"
        for value in islice(doubtful, _EXPLAINED)
        if (is_unmet and how == condition.how)
        or not condition._replace(how=how, values=[value]).matching(field, rows, lambda *_: None)
    ]


def _none_meets(condition: Condition, field: Field, rows: list[int]) -> bool:
    try:
        return not condition.matching(field, rows, lambda *_: None)
    except ToolError:  # Only the rows that the other filters leave can be compared.
        return False


def _extremes(condition: Condition, field: Field, rows: list[int]) -> list[str]:
    """That none is over a limit means little if nobody filled the values in."""
    field, of_text = field.without_unsized(), spelt_number(condition.values[0])

    def is_number(row: int) -> bool:
        text = field.shown(row)
        is_spelt = of_text and isinstance(text, str) and spelt_number(text)
        return field.number(row) is not None or bool(is_spelt)

    numbered = sorted(filter(is_number, rows), key=lambda row: sort_key(field.sortable(row)))
    if not numbered or len(field.units(numbered)) > 1:
        return []
    low, high = (field.with_unit(numbered[end], condition.needs_unit) for end in (0, -1))
    spread = f"is always {low}" if low == high else f"goes from {low} to {high}"
    return [f"In scope, '{field.name}' {spread}."]


def _advice(value: str, texts: list[str]) -> str:
    return nearest_or_some(value, sorted(text[:100] for text in texts[:_COMPARED]), _LISTED)
