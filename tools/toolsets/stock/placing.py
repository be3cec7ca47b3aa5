"""What the point, line and surface tools share once each item has its type and level."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ....protocol.errors import invalid
from ...addins.stock.commands import by_id, find, if_possible
from ...core.call import Call
from ...core.results import Json
from ...revit.arguments import SHORTEST_MM
from ...revit.units import rounded
from . import measures
from .batches import Creation
from .element_types import ElementType, size_in_name
from .measures import Point, same

# Autodesk's limit for geometry: 10 miles from the internal origin.
_FARTHEST_MM = 16_093_440
_NEVER_SKIPPED = ("OST_Walls", "OST_Floors", "OST_Roofs")
_UNITS = {"thickness": "mm", "bottom": "mm", "top": "mm"}


class Placement(NamedTuple):
    request: Json
    type: ElementType
    points: Sequence[Point]
    # Arguments without effect, each with the reason.
    not_applied: dict[str, str]
    thickness: float | None = None


def check_length(start: Point, end: Point, where: str) -> None:
    """The add-in meets a line that is too short for Revit with a dialog."""
    if math.dist(measures.coordinates(start), measures.coordinates(end)) < SHORTEST_MM:
        raise invalid(f"{where} is shorter than {SHORTEST_MM:g} mm. Coordinates are in mm.")


def is_other_height(z: float, base: float, offset: float) -> bool:
    """Whether a point's z asks for a height that baseLevel and baseOffset do not give."""
    return bool(z) and not (same(z, base) or same(z, base + offset))


def sizes_not_in_type(item: Json, keys: Sequence[str], chosen: ElementType) -> dict[str, str]:
    named = size_in_name(chosen)
    return {
        key: f"The size is that of the type, {chosen.label}."
        for key in keys
        if item.get(key, 0) > 0 and not any(same(item[key], length) for length in named)
    }


def place(call: Call, method: str, placements: Sequence[Placement]) -> dict[str, Any]:
    for index, placement in enumerate(placements):
        if any(math.hypot(*measures.coordinates(at)) > _FARTHEST_MM for at in placement.points):
            raise invalid(
                f"data[{index}] is over 16 km from the model's internal origin. Give mm from "
                "that origin, not survey coordinates."
            )
    requests = list(map(_request, placements))
    creation = Creation(call, method, requests)
    region = measures.region_around(point for one in placements for point in one.points)
    kinds = [one.get("category") in _NEVER_SKIPPED or str(one["typeId"]) for one in requests]
    creation.send(_watch(call, placements, region), kinds)
    found = creation.confirm([one.type.category for one in placements], **region)

    def row(index: int, entry: Json) -> list[Any]:
        placement, element = placements[index], found.get(entry["Id"], {})
        thickness = measures.size_of(element, measures.THICKNESS)
        not_applied = {**placement.not_applied, **_other_thickness(placement, thickness)}
        type_id, label = element.get("TypeId", placement.type.id), placement.type.label
        if type_id != placement.type.id:  # An in-place family's type, for one.
            label = element["Name"]
            not_applied["typeId"] = f"The add-in cannot place {placement.type}, and took another."
        for argument, reason in not_applied.items():
            creation.remarks.not_applied(argument, reason, index)
        box, level = element.get("BoundingBox"), element.get("Level")
        heights = [box and rounded(box[corner]["z"]) for corner in ("Min", "Max")]
        return [type_id, label, level and level["Name"], thickness, *heights]

    return creation.result(["typeId", "type", "level", *_UNITS], row, _UNITS)


def _request(placement: Placement) -> Json:
    request = {**placement.request, "typeId": placement.type.id}
    # Given a category, the add-in meets a wrong id with any type. Without one it builds nothing.
    if placement.type.name and placement.type.category:
        request["category"] = placement.type.category
    return request


def _other_thickness(placement: Placement, measured: float | None) -> dict[str, str]:
    asked = placement.thickness
    if not asked or (placement.type.chosen_by_size if measured is None else same(measured, asked)):
        return {}
    if measured is None:
        return sizes_not_in_type({"thickness": asked}, ["thickness"], placement.type)
    return {"thickness": f"The type, {placement.type.label}, is {measured} mm thick."}


def _watch(
    call: Call, placements: Sequence[Placement], region: Json
) -> Callable[[], list[Json]] | None:
    """Notes what is there now, to tell later what a failed request has left behind."""
    categories = list(dict.fromkeys(one.type.category for one in placements))
    if len(placements) <= len(categories) or None in categories:
        return None  # Sending each item alone takes no more round trips.

    def look() -> dict[int, Json]:
        return by_id(
            one for name in categories for one in find(call, filterCategory=name, **region)
        )

    before = if_possible(call, "sending several items in one request", look)
    if before is None:
        return None
    return lambda: [element for key, element in look().items() if key not in before]
