"""move_elements."""

from __future__ import annotations

from functools import partial

from ....protocol.errors import ToolError
from ...addins.steps.action import action
from ...addins.steps.on_job import same_arguments
from ...addins.steps.step import Step
from ...core.call import Call
from ...core.results import Json, counted
from ...revit.arguments import CHANGE_OPTIONS, distinct_ids, element_ids, id_gaps, millimetres
from ...revit.geometry import box_members

_REASONS = {
    "inGroup": "in a group (move the group instead)",
    "pinned": "pinned",
    "ownedByOthers": "checked out by another user",
    "hosted": "held by a host (move the host, or move along it)",
    "constrained": "held by a constraint",
}


def _moved_on_job(data: Json, _: Json) -> Json:
    skipped: Json = {reason: [] for reason in _REASONS} | (data.get("skipped") or {})
    if stayed := sum(map(len, skipped.values())):
        data = {**data, "headline": f"Move all but {stayed} of the elements"}
    return {**data, "skipped": skipped}


@action(
    description="Move elements by an offset in mm along the model's axes. "
    "Pinned, grouped and other users' elements stay, and are reported.",
    arguments={
        "elementIds": element_ids(minItems=1),
        "dxMm": millimetres(),
        "dyMm": millimetres(),
        "dzMm": millimetres(default=0),
        **CHANGE_OPTIONS,
    },
    required=["elementIds", "dxMm", "dyMm"],
    keywords="shift nudge translate relocate reposition",
    csharp=["Move.cs"],
    command="move",
    job_step=partial(same_arguments, shape=_moved_on_job),
    trial=lambda on: {"elementIds": on.walls, "dxMm": 10, "dyMm": 0},
)
def move_elements(call: Call, arguments: Json) -> Step:
    ids = distinct_ids(arguments)
    offset = [arguments[axis] for axis in ("dxMm", "dyMm", "dzMm")]
    if not any(offset):
        raise ToolError("invalid_arguments", "dxMm, dyMm and dzMm are all 0: give a distance.")

    def shape(elements: list[Json], after: list[Json]) -> Json:
        data = _shape(elements, after)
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


def _shape(elements: list[Json], after: list[Json]) -> Json:
    changed = []
    stayed: list[Json] = []
    unverified: list[Json] = []
    for element, now in zip(elements, after):
        if now["moved"] is None:
            (stayed if _held(element) else unverified).append(element)
        elif not now["moved"]:
            stayed.append(element)
        elif box_members(now["bounds"]) != box_members(element["bounds"]):
            changed.append(element["id"])
    verification = {
        "before": _placed(elements, elements),
        "after": _placed(elements, after),
        "changed": changed,
    }
    if unverified:
        verification["withoutBoundingBox"] = [element["id"] for element in unverified]
    data = {"skipped": _skipped(stayed), "verification": verification}
    moved = len(elements) - len(stayed) - len(unverified)
    if moved == len(elements):
        return data
    unchecked = f" ({len(unverified)} more could not be checked)" if unverified else ""
    total = counted(len(elements), "element")
    return {"headline": f"Move {moved} of {total}{unchecked}", **data}


def _placed(elements: list[Json], states: list[Json]) -> Json:
    return {
        "elements": [
            {"id": element["id"], "category": element["category"], **box_members(state["bounds"])}
            for element, state in zip(elements, states)
        ]
    }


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
