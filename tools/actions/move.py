"""move_elements."""

from __future__ import annotations

import math
from typing import Any

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.actions.arguments import (
    ADDINS,
    COMMON,
    distinct_ids,
    element_ids,
    id_gaps,
    millimetres,
)
from revit_mcp_stdio.tools.actions.lengths import box, in_feet
from revit_mcp_stdio.tools.actions.runner import run_action
from revit_mcp_stdio.tools.actions.steps import Json, Step, counted
from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.calls.record import WRITE, tool

_REASONS = {
    "inGroup": "in a group (move the group instead)",
    "pinned": "pinned",
    "ownedByOthers": "checked out by another user",
    "hosted": "held by a host (move the host, or move along it)",
    "constrained": "held by a constraint",
}
_NOISE_FEET = 1e-7
_NOTICEABLE_FEET = 0.001  # 0.3 mm


@tool(
    toolset="actions",
    effect=WRITE,
    description="Move elements by an offset in mm along the model's axes. "
    "Pinned, grouped and other users' elements stay, and are reported.",
    arguments={
        "elementIds": element_ids(minItems=1),
        "dxMm": millimetres(),
        "dyMm": millimetres(),
        "dzMm": millimetres(default=0),
        **COMMON,
    },
    required=["elementIds", "dxMm", "dyMm"],
    addins=ADDINS,
    keywords="shift nudge translate relocate reposition",
)
def move_elements(call: Call) -> Json:
    return run_action(call, move_step)


def move_step(call: Call, arguments: Json) -> Step:
    ids = distinct_ids(arguments)
    offset = in_feet(arguments[axis] for axis in ("dxMm", "dyMm", "dzMm"))
    if not any(offset):
        raise ToolError("invalid_arguments", "dxMm, dyMm and dzMm are all 0: give a distance.")

    def shape(elements: list[Json], after: list[Any] | None) -> Json:
        data = _shape(elements, after, offset)
        # Also beside the data, where it shows on the first page of a long batch.
        for reason, stayed in data["skipped"].items():
            if stayed:
                call.skip(
                    f"moving {counted(len(stayed), 'element')}", _REASONS[reason], len(stayed)
                )
        return data

    summary = f"Move {counted(len(ids), 'element')}"
    return Step(
        "Move", {"idGaps": id_gaps(ids), "offset": offset}, summary, shape, len(ids), _explain
    )


def _shape(elements: list[Json], after: list[Any] | None, offset: list[float]) -> Json:
    verification: Json = {"before": _placed(elements, [each["bounds"] for each in elements])}
    if after is None:
        return {"verification": verification, "skipped": _skipped(list(filter(_held, elements)))}
    changed, deflected = [], []
    stayed: list[Json] = []
    unverified: list[Json] = []
    for element, bounds in zip(elements, after):
        if None in (element["bounds"], bounds):
            (stayed if _held(element) else unverified).append(element)
        elif math.dist(bounds, element["bounds"]) < _NOISE_FEET:
            stayed.append(element)
        else:
            if box(bounds) != box(element["bounds"]):
                changed.append(element["id"])
            if _is_deflected(element["bounds"], bounds, offset):
                deflected.append(element["id"])
    verification.update(after=_placed(elements, after), changed=changed)
    if deflected:
        verification["movedByAnotherOffset"] = deflected
    if unverified:
        verification["withoutBoundingBox"] = [element["id"] for element in unverified]
    data = {"skipped": _skipped(stayed), "verification": verification}
    moved = len(elements) - len(stayed) - len(unverified)
    if moved == len(elements):
        return data
    unchecked = f" ({len(unverified)} more could not be checked)" if unverified else ""
    total = counted(len(elements), "element")
    return {"headline": f"Move {moved} of {total}{unchecked}", **data}


def _placed(elements: list[Json], boxes: list[Any]) -> Json:
    return {
        "elements": [
            {"id": element["id"], "category": element["category"], **box(bounds)}
            for element, bounds in zip(elements, boxes)
        ]
    }


def _is_deflected(before: list[float], after: list[float], offset: list[float]) -> bool:
    """Whether, on some axis, neither side of the box went by the offset. A join can hold one."""
    misses = [abs(new - old - wanted) for old, new, wanted in zip(before, after, offset * 2)]
    return any(min(misses[axis::3]) > _NOTICEABLE_FEET for axis in range(3))


def _held(element: Json) -> str | None:
    """Why the element was left out of the move, if it was."""
    if element["owner"]:
        return "ownedByOthers"
    reason = next((reason for reason in ("inGroup", "pinned") if element[reason]), None)
    return reason or ("hosted" if element["nested"] else None)


def _skipped(stayed: list[Json]) -> dict[str, list[int]]:
    skipped: dict[str, list[int]] = {reason: [] for reason in _REASONS}
    for element in stayed:
        reason = _held(element) or ("hosted" if element["hosted"] else "constrained")
        skipped[reason].append(element["id"])
    return skipped


def _explain(error: ToolError) -> ToolError:
    if not isinstance(error.data, dict) or "unmoved" not in error.data:
        return error
    skipped = _skipped(error.data["unmoved"])
    why = "; ".join(f"{len(ids)} {_REASONS[reason]}" for reason, ids in skipped.items() if ids)
    return ToolError(error.code, f"No element could move: {why}.", {"skipped": skipped})
