"""create_room."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ....protocol.errors import invalid
from ...addins.stock.commands import by_id, find
from ...core import schema
from ...core.call import Call
from ...core.record import WRITE, tool
from ...core.results import Json
from ...revit.arguments import length
from ...revit.units import MM_PER_FOOT, m2, mm
from .arguments import POINT, element_id, given_id, listing
from .batches import Creation
from .levels import Level, known_levels, levels_of
from .measures import TOLERANCE_MM, same

_ROOMS = "OST_Rooms"


@tool(
    effect=WRITE,
    destructive=False,
    description="Place rooms at points inside walls, in mm. A number that is already taken is "
    "refused; without one, the next free number is used.",
    arguments={
        "data": schema.array(
            schema.fields(
                {
                    "name": schema.name(),
                    "number": schema.name(),
                    "location": POINT,
                    "levelId": element_id("Default: the level at or below location.z"),
                    "upperLimitId": element_id("A level"),
                    "limitOffset": length(),
                    "baseOffset": length(),
                    "department": schema.name(),
                    "comments": schema.name(),
                },
                required=("name", "location"),
            ),
            minItems=1,
        )
    },
    required=("data",),
    keywords="add new space",
)
def create_room(call: Call) -> dict[str, Any]:
    items = [dict(item) for item in call.arguments["data"]]
    creation = Creation(call, "create_room", items)
    has_levels = all(given_id(item, "levelId") for item in items)
    levels = known_levels(call) if has_levels else levels_of(call)
    if levels is None:
        _refuse_taken_numbers(items, [])
        creation.send()
    else:
        level_names = [_settle_level(item, levels, index).name for index, item in enumerate(items)]
        before = by_id(find(call, filterCategory=_ROOMS))
        _refuse_taken_numbers(items, [room["Number"] or "" for room in before.values()])
        creation.send(lambda: _newcomers(call, before))
        for index, room in creation.done.items():
            room.setdefault("LevelName", level_names[index])
    creation.confirm([_ROOMS] * len(items))

    def row(index: int, room: Json) -> list[Any]:
        item, remarks = items[index], creation.remarks
        if item.get("number", room["Number"]) != room["Number"]:
            remarks.not_applied("number", "It was taken, so the next free one was used.", index)
        if item.get("limitOffset", 1) <= 0:
            remarks.not_applied("limitOffset", "The add-in sets it only when over 0.", index)
        if not room["Area"]:
            remarks.warnings.append(
                f"Room {room['Id']} (item {index}) has no area: its point is not enclosed by "
                "walls, or another room is there. Enclose it or delete it."
            )
        measured = m2(room["Area"]), mm(room["Perimeter"])
        return [item["name"], room["Number"], room["LevelName"], bool(room["Area"]), *measured]

    columns = ["name", "number", "level", "enclosed", "area", "perimeter"]
    return creation.result(columns, row, {"area": "m2", "perimeter": "mm"})


def _settle_level(item: Json, levels: Sequence[Level], index: int) -> Level:
    """Sets `levelId`. Left to itself the add-in takes the nearest level, even the one above."""
    known = {level.id: level for level in levels}
    for key in ("levelId", "upperLimitId"):
        if given_id(item, key) and item[key] not in known:
            raise invalid(f"data[{index}].{key} is no level. The levels are: {listing(levels)}.")
    if not given_id(item, "levelId"):
        below = [
            level for level in levels if level.elevation <= item["location"]["z"] + TOLERANCE_MM
        ]
        highest = [level for level in below if same(level.elevation, below[-1].elevation)]
        if len(highest) != 1:
            raise invalid(
                f"data[{index}].location.z does not single out a level. Give levelId: "
                f"{listing(highest or levels)}."
            )
        item["levelId"] = highest[0].id
    return known[item["levelId"]]


def _refuse_taken_numbers(items: Sequence[Json], existing: Sequence[str]) -> None:
    taken = {number.casefold() for number in existing}
    for index, item in enumerate(items):
        if "number" not in item:
            continue
        if item["number"].casefold() in taken:
            raise invalid(
                f"data[{index}].number {item['number']} is taken, and nothing was created. "
                "Choose another, or leave it out for the next free one."
            )
        taken.add(item["number"].casefold())


def _newcomers(call: Call, before: dict[int, Json]) -> list[Json]:
    """New rooms in the form of create_room's own answer, which is in feet."""
    return [
        {
            "Id": room["Id"],
            "Number": room["Number"],
            "Area": (room["Area"] or 0) / MM_PER_FOOT**2,
            "Perimeter": (room["Perimeter"] or 0) / MM_PER_FOOT,
        }
        for room in find(call, filterCategory=_ROOMS)
        if room["Id"] not in before
    ]
