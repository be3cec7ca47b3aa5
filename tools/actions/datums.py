"""compare_link_datums and align_link_datums."""

from __future__ import annotations

from collections import Counter
from typing import Any

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.actions.arguments import ADDINS, COMMON, millimetres
from revit_mcp_stdio.tools.actions.lengths import in_feet
from revit_mcp_stdio.tools.actions.matching import Datum, Pair, datums_of, match, measure
from revit_mcp_stdio.tools.actions.program import survey
from revit_mcp_stdio.tools.actions.runner import run_action
from revit_mcp_stdio.tools.actions.steps import Json, Step
from revit_mcp_stdio.tools.calls import schema
from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.calls.record import READ, WRITE, tool
from revit_mcp_stdio.tools.calls.results import present
from revit_mcp_stdio.tools.calls.suggestions import did_you_mean
from revit_mcp_stdio.tools.model.names import DOCUMENT
from revit_mcp_stdio.tools.model.units import tenth

_KINDS = ["grids", "levels"]
_COMPARISON = {
    "link": schema.either(
        schema.name(), schema.integer(), description="Part of its name, or its instance id"
    ),
    "kinds": schema.array(schema.choice(_KINDS), minItems=1, default=_KINDS),
    "nameMap": schema.mapping(schema.name(), "Name in the link: name in the host", default={}),
    # With a pattern these are not free text, so a client's "null" means unset.
    "prefix": schema.text("Added to the link's names", default="", pattern=".*"),
    "suffix": schema.text(default="", pattern=".*"),
    "levelOffsetMm": millimetres("Added to the link's levels", default=0),
    "reuseMatching": schema.boolean("Pair by position where no name matches", default=True),
    "toleranceMm": schema.number(default=0.5, minimum=0),
}
_SUMMARY_KEYS = {"missing_in_host": "missingInHost", "host_only": "hostOnly"}


@tool(
    toolset="checks",
    effect=READ,
    description="Compare a linked model's levels and grids with this model's: which are aligned, "
    "which differ and by how many mm, and which are missing.",
    arguments={**_COMPARISON, "document": DOCUMENT},
    required=["link"],
    addins=ADDINS,
    keywords="coordination check axes gridlines storeys structural match copy monitor",
)
def compare_link_datums(call: Call) -> Json:
    facts, heading, pairs = _compare(call, call.arguments)
    items = [pair.item() for pair in pairs]
    summary = _tally(items, "aligned", "differs", "missing_in_host", "host_only", "unsupported")
    return {"document": facts["document"], **heading, "summary": summary, "items": items}


@tool(
    toolset="actions",
    effect=WRITE,
    description="Move this model's levels and grids onto a linked model's, and create the missing "
    "ones. It never renames or deletes. Try dryRun first: what is on a level moves with it.",
    arguments={
        **_COMPARISON,
        "createMissing": schema.boolean(default=True),
        "levelType": schema.name("For new levels"),
        "gridType": schema.name("For new grids"),
        "includePinned": schema.boolean("Move pinned datums too; they stay pinned", default=False),
        "createPlanViews": schema.boolean("A plan for each new level", default=False),
        "planViewType": schema.name("Default: the first floor plan type"),
        **COMMON,
    },
    required=["link"],
    addins=ADDINS,
    keywords="coordination axes gridlines storeys structural match copy monitor",
)
def align_link_datums(call: Call) -> Json:
    return run_action(call, align_step)


def _compare(call: Call, arguments: Json) -> tuple[Json, Json, list[Pair]]:
    facts = survey(call, "datums")
    link = _link_named(str(arguments["link"]).strip(), facts["links"])
    if link["datums"] is None:
        raise ToolError(
            "invalid_arguments", f"The link '{link['name']}' is not loaded. Reload it in Revit."
        )
    linked = datums_of(link["datums"], raised_mm=arguments["levelOffsetMm"], tilted=link["tilted"])
    known = {datum.name for datum in linked}
    for name in arguments["nameMap"]:
        if name not in known:
            reason = f"The link has no level or grid of that name.{did_you_mean(name, known)}"
            call.skip(f"nameMap entry '{name}'", reason)
    heading = {
        "link": {"id": link["id"], "name": link["name"], "loaded": True},
        "toleranceMm": arguments["toleranceMm"],
        "levelOffsetMm": arguments["levelOffsetMm"],
    }
    return facts, heading, match(linked, datums_of(facts["host"]), arguments)


def _link_named(wanted: str, links: list[Json]) -> Json:
    key = wanted.casefold()
    known = [
        (link, [link["name"].casefold(), (link["typeName"] or "").casefold()]) for link in links
    ]
    matches = (
        [link for link in links if str(link["id"]) == wanted]
        or [link for link, names in known if key in names]
        or [link for link, names in known if any(key in name for name in names)]
    )
    if len(matches) == 1:
        return matches[0]
    if not matches:
        near = did_you_mean(wanted, [link["typeName"] or link["name"] for link in links])
        raise ToolError(
            "invalid_arguments", f"No Revit link matches '{wanted}'.{near} links_status lists them."
        )
    candidates = "; ".join(f"{link['id']} ({link['name']})" for link in matches)
    raise ToolError(
        "invalid_arguments", f"Several links match '{wanted}'. Give one of their ids: {candidates}."
    )


def _tally(items: list[Json], *statuses: str) -> dict[str, int]:
    counts = Counter(item["status"] for item in items)
    return {_SUMMARY_KEYS.get(status, status): counts[status] for status in statuses}


def align_step(call: Call, arguments: Json) -> Step:
    facts, heading, pairs = _compare(call, arguments)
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
        "creations": [_creation(pair) for pair, _ in creations],
        "createPlanViews": arguments["createPlanViews"],
        **{key: arguments.get(key) for key in ("levelType", "gridType", "planViewType")},
    }

    def shape(applied: list[Json], after: list[Any] | None) -> Json:
        for (_, item), done in zip(moves + creations, applied):
            item.update(present(**done))
        summary = _tally(
            items, "aligned", "moved", "created", "host_only", "unsupported", "skipped"
        )
        data = {**heading, "summary": summary, "items": items}
        if after is not None:
            data["verification"] = _verify(pairs, items, datums_of(after), heading["toleranceMm"])
        return data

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
    if pair.host.owner:
        return {"status": "skipped", "reason": f"It is checked out by {pair.host.owner}."}
    if pair.host.in_group:
        return {"status": "skipped", "reason": "It is in a group."}
    if pair.host.pinned and not arguments["includePinned"]:
        return {"status": "skipped", "reason": "It is pinned, and includePinned is false."}
    return {"status": "moved"}


def _move(pair: Pair) -> Json:
    assert pair.host
    return {
        "id": pair.host.id,
        "pivot": _in_space(pair.host.points[0], 0),
        "angle": pair.gap.turn if abs(pair.gap.turn) > 1e-9 else 0,
        "offset": in_feet(pair.gap.shift),
    }


def _creation(pair: Pair) -> Json:
    assert pair.link
    points = [_in_space(point, pair.link.elevation) for point in pair.link.points]
    return {"shape": pair.link.shape, "name": pair.name, "points": points}


def _in_space(point: complex, elevation: float) -> list[float]:
    return in_feet([point.real, point.imag, elevation])


def _verify(pairs: list[Pair], items: list[Json], now: list[Datum], tolerance: float) -> Json:
    """Measure again. A constraint can hold a datum back, or drag along one that was aligned."""
    hosted = {datum.id: datum for datum in now}
    aligned, astray = [], []
    for pair, item in zip(pairs, items):
        host = hosted.get(item.get("hostId", 0))
        if host and "after" in item:
            item["after"] = {"elevationMm": tenth(host.elevation)}
        elif item["status"] == "skipped":
            item.pop("after", None)
        if pair.link and item["status"] in ("aligned", "moved", "created"):
            gap = measure(pair.link, host, tolerance)
            if gap.status == "aligned":
                aligned.append(item["hostId"])
            else:
                astray.append({"hostId": item["hostId"], "name": item["name"], **gap.measures})
    changed = [item["hostId"] for item in items if item["status"] in ("moved", "created")]
    return {
        "before": {"aligned": sum(pair.gap.status == "aligned" for pair in pairs)},
        "after": {"aligned": len(aligned), "notAligned": astray},
        "changed": changed,
    }
