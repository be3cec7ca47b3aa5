"""`parameterFilters`: which rows of a parameter's column meet a condition."""

from __future__ import annotations

import operator
from collections.abc import Mapping
from typing import Any, Callable

from ...protocol.errors import ToolError
from .fields import Field, is_filled, spelt_number
from .units import tidy

OPERATORS = ("equals", "contains", "greater", "less", "empty", "not-empty", "exists")
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "equals": operator.eq,
    "contains": operator.contains,
    "greater": operator.gt,
    "less": operator.lt,
}
_YES_NO = {"true": 1, "yes": 1, "false": 0, "no": 0}


def check(condition: Mapping[str, Any]) -> None:
    """Refuse what is wrong whatever the model holds, before any trip to Revit."""
    name, how = condition["parameter"], condition["operator"]
    if how in _COMPARISONS and not is_filled(condition.get("value")):
        raise ToolError(
            "invalid_arguments",
            f"The filter on '{name}' needs a value for {how}. To find blanks, use empty.",
        )


def matching(field: Field, condition: Mapping[str, Any], rows: list[int]) -> list[int]:
    """An element that lacks the parameter, or whose value is unreadable, meets no condition."""
    how = condition["operator"]
    rows = [row for row in rows if field.infos[row]]
    if how == "exists":
        return rows
    if how not in _COMPARISONS:
        return [row for row in rows if is_filled(field.raw[row]) == (how == "not-empty")]
    rows = [row for row in rows if is_filled(field.raw[row])]
    text = str(condition["value"]).strip().casefold()
    number = tidy(spelt_number(text))
    compare = _COMPARISONS[how]
    if how != "contains" and number is not None:
        field.single_unit(rows, "compared")
    _refuse_mismatch(field, rows, how, text)

    def meets(row: int) -> bool:
        value = field.shown(row)
        if not isinstance(value, str):
            wanted = _YES_NO.get(text, number) if isinstance(value, bool) else number
            return how != "contains" and wanted is not None and compare(value, wanted)
        if how in ("greater", "less") and number is not None:
            spelt = tidy(spelt_number(value))
            return spelt is not None and compare(spelt, number)
        by_id = how == "equals" and str(field.raw[row]) == text
        return by_id or compare(value.strip().casefold(), text)

    return list(filter(meets, rows))


def _refuse_mismatch(field: Field, rows: list[int], how: str, text: str) -> None:
    """A filter that no number could meet is a mistake, not an empty result."""
    if how != "contains" and spelt_number(text) is not None:
        return
    if not rows or any(field.number(row) is None for row in rows):
        return
    yes_no = any(isinstance(field.shown(row), bool) for row in rows)
    if how == "contains":
        problem = "is not text, so use equals, greater or less"
    elif yes_no and text in _YES_NO:
        return
    elif yes_no:
        problem = "is Yes/No, so give true or false"
    else:
        unit = field.unit(rows[0])
        problem = f"is a number{f' in {unit}' if unit else ''}, so give a bare one such as 2500.5"
    raise ToolError("invalid_arguments", f"'{field.name}' {problem}.")
