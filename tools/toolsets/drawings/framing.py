"""The box around some elements, and where a section or an elevation of it stands. All in mm."""

from __future__ import annotations

from ....protocol.errors import invalid
from ...addins.reading.selection import select
from ...addins.reading.where import narrows, report_left_out
from ...core.call import Call
from ...core.results import Json, counted
from ...revit import geometry

Box = list[list[float]]  # The lowest corner, then the highest.

LOOKING = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}


def box_around(call: Call, around: Json, margin: float) -> Box:
    known: dict[str, Box] = call.once(_boxes)
    key = repr(around)
    if key not in known:
        known[key] = _measured(call, around)
    low, high = known[key]
    return [[edge - margin for edge in low], [edge + margin for edge in high]]


def _boxes(_: Call) -> dict[str, Box]:
    """Many views of a call are around the same elements, which are then read once."""
    return {}


def _measured(call: Call, around: Json) -> Box:
    if not narrows(around):
        raise invalid("around is empty. Give a filter, such as categories.")
    found = select(call, around, facts=["box"], count_links=False)
    boxes = [box for row in found.rows if (box := found.facts["box"][row])]
    # A level alone asks for the storey, and for no element in particular.
    is_storey = not narrows({**around, "level": None})
    if not boxes:
        subject = f"Level '{around['level']}' has" if is_storey else "around matches"
        raise invalid(f"{subject} no element that has a size, so there is nothing to frame.")
    if not is_storey:
        report_left_out(call, found)
        if without := len(found.rows) - len(boxes):
            call.skip(f"{counted(without, 'element')} of around", "They have no size.", without)
    whole = geometry.around(boxes)
    return [whole[:3], whole[3:]]


def standpoint(box: Box, kind: str, looking: str) -> Json:
    """A section cuts through the middle of the box, and an elevation stands at its near side.

    `reach` is how far it sees from `eye`: to each side, up and down, and ahead.
    """
    east, north = LOOKING[looking]
    x, y, z = ((low + high) / 2 for low, high in zip(*box))
    half_x, half_y, half_z = ((high - low) / 2 for low, high in zip(*box))
    aside, ahead = (half_y, half_x) if east else (half_x, half_y)
    back = ahead if kind == "elevation" else 0
    return {
        "looking": [east, north],
        "eye": [x - east * back, y - north * back, z],
        "reach": [aside, half_z, ahead + back],
    }
