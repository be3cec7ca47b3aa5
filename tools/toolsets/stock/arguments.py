"""Argument shapes that the stock tools share, and the report of those that had no effect."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from ....protocol.errors import invalid
from ...core import schema
from ...core.call import Call
from ...core.results import Rows, table
from ...core.suggestions import first_few
from ...revit import categories
from ...revit.arguments import length

LARGEST_ID = 2**31 - 1
_LISTED = 25

POINT = schema.fields({axis: length() for axis in "xyz"}, required=("x", "y", "z"))
LINE = schema.fields({"p0": POINT, "p1": POINT}, required=("p0", "p1"))
CATEGORIES = schema.array(schema.name(), "Such as OST_Walls or Walls")
LIMIT = schema.integer("0 lists all", default=100)
UNIQUE_IDS = {"includeUniqueIds": schema.boolean()}
BASE = {
    "baseLevel": length("A level's elevation in mm; not its id or number"),
    "baseOffset": length("mm above that level"),
}


def element_id(description: str = "") -> schema.Schema:
    """The add-in takes 32-bit ids only, also on a Revit that has larger ones."""
    return schema.integer(description, minimum=-1, maximum=LARGEST_ID)


def given_id(arguments: dict[str, Any], key: str) -> int | None:
    """An optional id. The Node server's callers write 0 or -1 for none."""
    value = int(arguments.get(key, 0))
    return value if value > 0 else None


def id_from_text(text: str, where: str) -> int:
    if len(text) > 20 or not -1 <= int(text) <= LARGEST_ID:
        raise invalid(f"{where} holds {text[:40]}, but the add-in takes ids up to {LARGEST_ID}.")
    return int(text)


def category_names(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(map(categories.resolve, names)))


def row_limit(limit: int) -> int | None:
    return limit if limit > 0 else None


def element_table(
    call: Call,
    columns: Sequence[str],
    elements: Sequence[dict[str, Any]],
    row: Callable[[dict[str, Any]], list[Any]],
    units: Mapping[str, str] | None = None,
    limit: int | None = None,
) -> dict[str, Any]:
    """Unique ids come only on request: they would double most rows, and no tool takes one."""
    if not call.arguments.get("includeUniqueIds"):
        return table(columns, Rows(elements, row), units, limit)
    rows = Rows(elements, lambda one: [*row(one), one.get("UniqueId", one.get("uniqueId"))])
    return table([*columns, "uniqueId"], rows, units, limit)


def listing(things: Iterable[object]) -> str:
    """The first few, for a message."""
    return first_few(list(things), _LISTED, by="; ") or "none"


class Remarks:
    """What a result must add to be true: arguments without effect, and warnings."""

    def __init__(self) -> None:
        self._not_applied: dict[tuple[str, str], list[int]] = {}
        self.warnings: list[str] = []

    def not_applied(self, argument: str, reason: str, item: int | None = None) -> None:
        items = self._not_applied.setdefault((argument, reason), [])
        if item is not None:
            items.append(item)

    def added_to(self, data: dict[str, Any]) -> dict[str, Any]:
        if self._not_applied:
            data["notApplied"] = [
                {"argument": argument, "reason": reason, **({"items": items} if items else {})}
                for (argument, reason), items in self._not_applied.items()
            ]
        if self.warnings:
            data["warnings"] = list(dict.fromkeys(self.warnings))
        return data
