"""Confirming near pairs on their solids, a slice at a time so that Revit is never long frozen."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...addins.script.slices import ModelState, OutOfTime, Work, joined, survey_further
from ...core.call import Call
from ...core.results import Json
from .clash_sides import Id, Item
from .whereabouts import Spans

Pair = tuple[Item, Item]

_PAIRS_IN_A_REQUEST = 1000  # Revit keeps their solids until it has measured them all.
_RIGHT_THROUGH = 0.9  # Of a solid's width. Less than all, as curved faces are measured on a mesh.


class Clash(NamedTuple):
    a: Item
    b: Item
    at: Sequence[float]
    overlap_mm: float | None = None  # None if they only come within the clearance.
    volume_m3: float | None = None
    heights: Spans = ()  # Of each overlap.


class Confirmed(NamedTuple):
    clashes: list[Clash]
    tolerated: list[Pair]
    undecided: list[Pair]
    not_reached: list[Pair]
    not_solid: list[Id]


def confirm(
    call: Call,
    state: ModelState,
    stop_at: float,
    pairs: list[Pair],
    tolerance: float,
    clearance: float,
) -> Confirmed:
    found = Confirmed([], [], [], [], [])
    done = 0
    while done < len(pairs) and time.monotonic() < stop_at:
        part = pairs[done : done + _PAIRS_IN_A_REQUEST]
        items = {item.id: item for pair in part for item in pair}
        places = {item: place for place, item in enumerate(items)}
        links = list(dict.fromkeys(item.link for item in items.values()))
        request: Json = {
            "links": links,
            "elements": [[links.index(item.link), item.number] for item in items.values()],
            "pairs": [[places[a.id], places[b.id]] for a, b in part],
            "clearanceMm": clearance,
        }
        work = Work(f"of {len(pairs):,} pairs", done_before=done)
        try:
            reply = joined(survey_further(call, state, stop_at, "ClashSolids", work, **request))
        except OutOfTime as cut:
            reply = joined(cut.parts)
        found.not_solid.extend(map(list(items).__getitem__, reply["notSolid"]))
        for pair, result in zip(part, reply["results"]):
            if result == "undecided":
                found.undecided.append(pair)
            elif result and (clash := _clash(pair, result, tolerance, clearance)):
                found.clashes.append(clash)
            elif result:
                found.tolerated.append(pair)
        done += len(reply["results"])
    found.not_reached.extend(pairs[done:])
    return found


def _clash(pair: Pair, result: Any, tolerance: float, clearance: float) -> Clash | None:
    if "nearAt" in result:
        return Clash(*pair, result["nearAt"], heights=[result["heightsMm"]])
    overlaps = result["overlaps"]
    deep = [overlap for overlap in overlaps if not _is_graze(overlap["widths"], tolerance)]
    if not deep:
        heights = [overlap["heightsMm"] for overlap in overlaps]
        return Clash(*pair, overlaps[0]["at"], heights=heights) if clearance else None
    largest = max(deep, key=lambda overlap: overlap["volumeM3"])
    depth = max(min(overlap["widths"])[0] for overlap in deep)
    volume = sum(overlap["volumeM3"] for overlap in overlaps)
    return Clash(*pair, largest["at"], depth, volume, [overlap["heightsMm"] for overlap in deep])


def _is_graze(widths: list[list[float]], tolerance: float) -> bool:
    """A duct through a thin ceiling has a thin overlap too, but one as thick as the ceiling."""
    return any(width <= tolerance and width < whole * _RIGHT_THROUGH for width, whole in widths)
