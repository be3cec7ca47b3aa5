"""The ceilings, roofs, floors and walls of a room, which Revit does not record on them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ....protocol.errors import invalid
from ...addins.reading.engine import elements, of_category, read_model
from ...addins.reading.selection import LEFT_OUT_BY
from ...core.call import Call
from ...core.results import Json, counted, present, table_of
from ...revit import names
from ...revit.names import folded
from ...revit.units import rounded

RELATION = "room-surfaces"
_FACTS = ("id", "category", "type", "level", "box")
_COLUMNS = (*_FACTS[:-1], "foundBy", "undersideMm", "topMm", "planOverlapPercent", "atRoomPoint")
_TOUCH_MM = 25  # A gap this small still touches, and an overlap this small only touches.
_FINISH_MM = 100  # A slab may lie this far under the level, to leave room for a finish.
_NOTE = (
    "undersideMm and topMm are an element's lowest and highest point above the room's base. "
    "foundBy 'boundary' is Revit's own room boundary. 'box' compares bounding boxes, and a box "
    "may touch where the element does not, most of all in a slanted or L-shaped room. "
    "planOverlapPercent is how much of the room's box the element's box covers, and "
    "atRoomPoint whether it covers the point where the room is placed. "
    "Only ceilings, roofs, floors and walls are searched, up to the next floor or roof, "
    "and none in linked models."
)

Box = Sequence[float]  # The lowest corner, then the highest, in mm.


def room_surfaces(call: Call, given: int | str) -> Json:
    room = _find_room(call, given)
    box, point = room.pop("box"), room.pop("location")
    if not (box and point and room.pop("roomArea")):
        raise invalid(f"Room {room['number']} ({room['id']}) is not placed, or not enclosed.")
    outline = read_model(call, room=elements("boundaries", ids=[room["id"]]))
    sides = [side["element"] for loop in outline.one("room")["boundaries"] or () for side in loop]
    owners = sorted(set(filter(None, sides)))
    questions = {
        kind: of_category(f"OST_{kind}", *_FACTS, *LEFT_OUT_BY)
        for kind in ("Ceilings", "Roofs", "Floors", *(() if owners else ("Walls",)))
    }
    if owners:
        questions["boundary"] = elements(*_FACTS, ids=owners)
    answers = read_model(call, **questions)
    found = {kind: answers[kind].records() for kind in questions}

    items = [_row(one, box, "boundary") for one in found.pop("boundary", ())]
    not_counted: Counter[str] = Counter()
    for one, found_by in by_box(found, box, point):
        if why := _why_left_out(one):
            not_counted[why] += 1
        else:
            items.append(_row(one, box, found_by))
    items.sort(key=lambda one: (folded(one["category"]), -one.get("planOverlapPercent", 0)))
    if owners and (unowned := sides.count(None)):
        call.skip(counted(unowned, "boundary segment"), "Revit names no element there.", unowned)
    return {
        "document": answers.title,
        "relation": RELATION,
        "source": {**room, "heightMm": rounded(box[5] - box[2])},
        "note": _NOTE if owners else f"Revit names no boundary for this room. {_NOTE}",
        **present(notCounted=dict(not_counted) or None),
        **table_of(_COLUMNS, items),
    }


def _find_room(call: Call, given: int | str) -> Json:
    labels = {"number": "ROOM_NUMBER", "name": "ROOM_NAME"}
    facts = ("id", "level", "phase", "box", "location", "roomArea")
    question = of_category("OST_Rooms", *facts, parameters=[*labels.values()], mayBeAbsent=True)
    answers = read_model(call, rooms=question)
    rooms: list[Json] = answers["rooms"].records()
    for key, parameter in labels.items():
        field = answers["rooms"].parameter(parameter)
        for row, room in enumerate(rooms):
            room[key] = field.shown(row)
    text = str(given).strip()
    spellings = ["{id}"] if isinstance(given, int) else ["{number}", "{name}", "{name} {number}"]
    for spelling in spellings:
        matches = [room for room in rooms if folded(spelling.format(**room)) == folded(text)]
        if len(matches) > 1:
            shown = ("id", *labels, "level", "phase")
            raise names.ambiguous(
                "room", text, [{key: one[key] for key in shown} for one in matches]
            )
        if matches:
            return matches[0]
    if isinstance(given, int):
        raise invalid(f"No room has the id {given}. Give a room's number or name as sourceName.")
    known = (room[key] for room in rooms for key in labels)
    raise names.unknown("room", text, known, "query_elements")


def by_box(
    found: dict[str, list[Json]], room: Box, point: Sequence[float]
) -> list[tuple[Json, str]]:
    """The elements that seem to be the room's, each with how it was found."""

    def over_or_under(kind: str) -> list[Json]:
        boxed = (one for one in found[kind] if one["box"])
        return [
            {**one, **_cover(one["box"], room, point)}
            for one in boxed
            if min(_shared(one["box"], room)[:2]) > _TOUCH_MM
        ]

    slabs = [*over_or_under("Floors"), *over_or_under("Roofs")]
    ceilings = [one for one in over_or_under("Ceilings") if one["box"][2] > room[2]]
    touching = [
        *(one for one in ceilings if one["box"][2] <= room[5] + _TOUCH_MM),
        *(one for one in slabs if _shared(one["box"], room)[2] >= -_FINISH_MM),
        *(one for one in found.get("Walls", ()) if one["box"] and _is_beside(one["box"], room)),
    ]
    # Rooms are often left lower than what covers them. Behind a slab, one is another room's.
    lids = [
        one["box"]
        for one in slabs
        if one["box"][5] >= room[5] - _TOUCH_MM and not _why_left_out(one)
    ]
    higher = [
        *(one for one in ceilings if one["box"][2] > room[5] + _TOUCH_MM),
        *(one for one in slabs if one["box"][2] > room[5] + _FINISH_MM),
    ]
    above = [one for one in higher if not any(_hides(lid, one["box"], room) for lid in lids)]
    return [
        *((one, "box") for one in touching),
        *((one, "box, above the room's top") for one in above),
    ]


def _hides(lid: Box, other: Box, room: Box) -> bool:
    """Whether the lid is under the middle of the part of `other` that is over the room."""
    middle = [(max(other[i], room[i]) + min(other[i + 3], room[i + 3])) / 2 for i in range(2)]
    return lid[2] < other[2] and lid[5] <= other[2] + _TOUCH_MM and _is_over(lid, middle)


def _is_over(box: Box, point: Sequence[float]) -> bool:
    return all(box[i] <= point[i] <= box[i + 3] for i in range(2))


def _why_left_out(element: Json) -> str | None:
    return next((why for fact, why in LEFT_OUT_BY.items() if element[fact]), None)


def _shared(one: Box, other: Box) -> list[float]:
    """How far two boxes overlap along x, y and z. A gap is negative."""
    return [min(one[i + 3], other[i + 3]) - max(one[i], other[i]) for i in range(3)]


def _cover(by: Box, room: Box, point: Sequence[float]) -> Json:
    (x, y, _), (width, depth, _) = _shared(by, room), _shared(room, room)
    return {
        "planOverlapPercent": round(100 * x * y / (width * depth), 1),
        "atRoomPoint": _is_over(by, point),
    }


def _is_beside(wall: Box, room: Box) -> bool:
    *plan, height = _shared(wall, room)
    return min(plan) >= -_TOUCH_MM and max(plan) > _TOUCH_MM and height > _TOUCH_MM


def _row(element: Json, room: Box, found_by: str) -> Json:
    row = {**element, "foundBy": found_by}
    if box := element["box"]:
        row.update(undersideMm=rounded(box[2] - room[2]), topMm=rounded(box[5] - room[2]))
    return row
