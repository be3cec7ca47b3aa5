"""align_link_datums."""

from __future__ import annotations

from typing import Any

from ...addins.job.reads import named_fields
from ...addins.steps.action import action
from ...addins.steps.on_job import job_step
from ...addins.steps.step import Step
from ...core import schema
from ...core.call import Call, Order
from ...core.results import Json, present
from ...revit.arguments import CHANGE_OPTIONS
from ...revit.units import rounded
from ..checks.datums import COMPARISON, DATUMS, compare, tally
from ..checks.matching import Datum, Pair, datums_of


def _on_job(call: Call, order: Order) -> Step:
    def shape(data: Json, _: Json) -> Json:
        renamed = {"summary": data["datumSummary"]} if "datumSummary" in data else {}
        return {key: member for key, member in data.items() if key != "datumSummary"} | renamed

    fields = named_fields(order.arguments)
    return job_step(order, fields, f"Align datums to {fields['link']}", shape)


@action(
    description="Move this model's levels and grids onto a linked model's, and create the missing "
    "ones. It never renames or deletes. Try dryRun first: what is on a level moves with it.",
    arguments={
        **COMPARISON,
        "createMissing": schema.boolean(default=True),
        "levelType": schema.name("For new levels"),
        "gridType": schema.name("For new grids"),
        "includePinned": schema.boolean("Move pinned datums too; they stay pinned", default=False),
        "createPlanViews": schema.boolean("A plan for each new level", default=False),
        "planViewType": schema.name("Default: the first floor plan type"),
        **CHANGE_OPTIONS,
    },
    required=["link"],
    keywords="coordination axes gridlines storeys structural match copy monitor",
    csharp=[*DATUMS, "Align.cs"],
    in_batch=False,
    job_step=_on_job,
)
def align_link_datums(call: Call, arguments: Json) -> Step:
    facts, heading, pairs = compare(call, arguments)
    items = [pair.item() | _decision(pair, arguments) for pair in pairs]
    moves, creations = (
        [(pair, item) for pair, item in zip(pairs, items) if item["status"] == status]
        for status in ("moved", "created")
    )
    # A new grid reaches only the levels that exist when it is made.
    creations.sort(key=lambda creation: creation[1]["kind"] != "level")
    request = {
        "surveyed": facts["fingerprint"],
        "moves": [_move(pair) for pair, _ in moves],
        "places": [
            _place(pair, moved=item["status"] == "moved")
            for pair, item in zip(pairs, items)
            if pair.host and pair.host.points
        ],
        "creations": [_creation(pair) for pair, _ in creations],
        "createPlanViews": arguments["createPlanViews"],
        **{key: arguments.get(key) for key in ("levelType", "gridType", "planViewType")},
    }

    def shape(applied: list[Json], after: list[Any]) -> Json:
        for (_, item), done in zip(moves + creations, applied):
            item.update(present(**done))
        summary = tally(items, "aligned", "moved", "created", "host_only", "unsupported", "skipped")
        verification = _verification(items, datums_of(after))
        return {**heading, "summary": summary, "items": items, "verification": verification}

    summary = f"Align datums to {heading['link']['name']}"
    return Step("AlignDatums", request, summary, shape, count=len(moves) + len(creations))


def _decision(pair: Pair, arguments: Json) -> Json:
    """What becomes of a pair's status."""
    if pair.gap.status == "missing_in_host":
        if arguments["createMissing"]:
            return {"status": "created"}
        return {"status": "skipped", "reason": "The host lacks it, and createMissing is false."}
    if pair.gap.status != "differs" or pair.host is None:
        return {}
    hold = pair.host.hold
    if hold is None or (hold == "pinned" and arguments["includePinned"]):
        return {"status": "moved"}
    reasons = {
        "ownedByOthers": f"It is checked out by {pair.host.owner}.",
        "inGroup": "It is in a group.",
        "pinned": "It is pinned, and includePinned is false.",
    }
    return {"status": "skipped", "reason": reasons[hold]}


def _move(pair: Pair) -> Json:
    assert pair.host
    return {
        "id": pair.host.id,
        "pivot": _in_space(pair.host.points[0], 0),
        "angle": pair.gap.turn if abs(pair.gap.turn) > 1e-9 else 0,
        "offset": pair.gap.shift,
    }


def _place(pair: Pair, moved: bool) -> Json:
    """Where a host datum must be afterwards."""
    assert pair.host
    return {"id": pair.host.id, "points": _points(pair.link if moved and pair.link else pair.host)}


def _creation(pair: Pair) -> Json:
    assert pair.link
    return {"shape": pair.link.shape, "name": pair.name, "points": _points(pair.link)}


def _points(datum: Datum) -> list[list[float]]:
    return [_in_space(point, datum.elevation) for point in datum.points]


def _in_space(point: complex, elevation: float) -> list[float]:
    return [point.real, point.imag, elevation]


def _verification(items: list[Json], now: list[Datum]) -> Json:
    hosted = {datum.id: datum for datum in now}
    for item in items:
        host = hosted.get(item.get("hostId", 0))
        if host and "after" in item:
            item["after"] = {"elevationMm": rounded(host.elevation)}
        elif item["status"] == "skipped":
            item.pop("after", None)
    aligned = sum(item["status"] == "aligned" for item in items)
    changed = [item["hostId"] for item in items if item["status"] in ("moved", "created")]
    return {
        "before": {"aligned": aligned},
        "after": {"aligned": aligned + len(changed)},
        "changed": changed,
    }
