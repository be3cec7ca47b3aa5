"""The order in which a template counts: by fields, or by where the elements are."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ....protocol.errors import invalid
from ...addins.reading.selection import Selection
from ...core.results import Json
from ...revit.fields import in_order
from ...revit.selector import AXES

_POSITION = "position"
_ROW_DEPTH_MM = 1000  # What lies this little south of a row's first element is in that row.


def fields(sort: Sequence[Json]) -> list[str]:
    """Those that the selection must have."""
    names = map(_field, sort)
    return [one for name in names for one in (AXES[:2] if name == _POSITION else [name])]


def ordered(found: Selection, sort: Sequence[Json]) -> list[int]:
    """The first key decides, the next breaks its ties, and ids break the rest."""
    rows = found.rows
    for axis in set(fields(sort)).intersection(AXES):
        if not any(map(found.fields[axis].is_filled, rows)):
            raise invalid(
                "Revit gives none of these elements a position. Sort by a field, such as name."
            )
    for key in reversed(sort):
        name = _field(key)
        value_of = _reading_order(found) if name == _POSITION else found.fields[name].sorter(rows)
        rows = in_order(rows, value_of, key.get("direction") == "desc")
    return rows


def _field(key: Json) -> str:
    return str(key.get("field", "id")).strip()


def _reading_order(found: Selection) -> Callable[[int], int | None]:
    """Each element's place when a plan is read like a page: rows from the north, west to east."""
    east, north = (found.fields[axis] for axis in AXES[:2])
    keys, top = {}, float("inf")
    for row in sorted(filter(north.is_filled, found.rows), key=lambda row: -north.raw[row]):
        x, y = east.raw[row], north.raw[row]
        if top - y > _ROW_DEPTH_MM:
            top = y
        keys[row] = (-top, x, -y)
    places = {key: place for place, key in enumerate(sorted(set(keys.values())))}
    return {row: places[key] for row, key in keys.items()}.get
