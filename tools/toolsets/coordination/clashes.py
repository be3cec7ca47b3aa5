"""find_clashes."""

from __future__ import annotations

import math
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ....protocol.errors import ToolError
from ...addins.reading.hints import about_parts
from ...addins.script.routines import ELEMENTS, ID_GAPS, NEXT_FLOOR
from ...addins.script.slices import (
    SLICES,
    ModelChanged,
    ModelState,
    Work,
    in_one_state,
    joined,
    survey_further,
)
from ...core import schema
from ...core.call import Call
from ...core.record import READ, tool
from ...core.results import Json, counted, present, table
from ...revit.arguments import id_gaps, length
from ...revit.geometry import Box
from ...revit.names import DOCUMENT, explained, require_same_document
from ...revit.near_pairs import near_pairs
from ...revit.selector import WHERE, Selector
from ...revit.units import point, rounded
from .clash_sides import Id, Item, Side, read_side
from .clash_solids import Clash, Confirmed, Pair, confirm
from .findings import CLOSED
from .intended import Ties, why_intended
from .whereabouts import Whereabouts

CLASH_ARGUMENTS = {
    "a": WHERE,
    "b": WHERE,
    "toleranceMm": length("Ignore overlaps up to this deep", default=1, minimum=0, maximum=1000),
    "clearanceMm": length("Also report what is nearer", default=0, minimum=0, maximum=10_000),
}
MOST_NEAR_PAIRS = 200_000

_LEVELS = schema.array(schema.name(), "Only the clashes on these storeys")
_COLUMNS = (
    *("kind", "a", "aCategory", "aType", "b", "bCategory", "bType"),
    *("overlap", "volume", "level", "grid", "at"),
)
IN_ROOM = "inRoom"
_IN_ROOMS = (
    "A row of kind inRoom is no fault: the element reaches into the room. A room ends at its "
    "upper limit or, only if the model computes room volumes, at a room-bounding ceiling under it."
)
_TYPES_NAMED = 4
_UNITS = {"overlap": "mm", "volume": "m3", "at": "mm"}

Categories = tuple["str | None", "str | None"]
Models = dict[Any, Json]  # What ClashContext.cs says of each, by its link's id. The host is None.


@tool(
    effect=READ,
    description="Find the elements of a that clash with those of b, on their solids. "
    "For one storey, give levels, and no level in a or b. "
    "With rooms as b, it finds what is in them or passes through, such as ducts. "
    'links: ["*"] in a or b searches every linked model: one discipline is often in several. '
    "Read notChecked before calling it clean.",
    arguments={**CLASH_ARGUMENTS, "levels": _LEVELS, "document": DOCUMENT},
    required=["a", "b"],
    csharp=[
        *ELEMENTS,
        ID_GAPS,
        NEXT_FLOOR,
        SLICES,
        "ClosedWorksets.cs",
        "ClashContext.cs",
        "ClashSolids.cs",
    ],
    keywords="clash detection interference check collision intersect overlap clearance hits "
    "penetrations ducts pipes beams navisworks through room",
    main_arguments="a,b",
)
def find_clashes(call: Call) -> Json:
    return search_clashes(call, call.arguments)


def search_clashes(call: Call, arguments: Json) -> Json:
    """The whole answer to `arguments`, which have been validated against CLASH_ARGUMENTS."""
    unskip = call.mark_skipped()
    stop_at = time.monotonic() + call.seconds_for_revit

    def afresh() -> Json:
        unskip()
        return _search(call, arguments, stop_at)

    return in_one_state(afresh)


def _search(call: Call, arguments: Json, stop_at: float) -> Json:
    tolerance, clearance = arguments["toleranceMm"], arguments["clearanceMm"]
    skipped_before = len(call.skipped)
    a = read_side(call, arguments["a"])
    b = a if arguments["b"] == arguments["a"] else read_side(call, arguments["b"])
    require_same_document(a.key, b.key)
    if a.state != b.state:
        raise ModelChanged
    near = _near(a.items, b.items, clearance)
    typed = arguments.get("levels", [])
    models, ties, levels = _context(call, a.state, stop_at, a.links | b.links, near, typed)
    whereabouts = Whereabouts(list(models.values()))
    phases = {link: model["phases"] for link, model in models.items()}
    reasons = [why_intended(*pair, ties, phases) for pair in near]
    suspects = [pair for pair, reason in zip(near, reasons) if not reason]
    found = confirm(call, a.state, stop_at, suspects, tolerance, clearance)

    sides = {"a": a, "b": b}
    unread = {skip["what"]: skip for skip in call.skipped[skipped_before:]}
    not_checked = [*unread.values(), *_not_checked(sides, models, found)]
    dropped = Counter(filter(None, reasons)) + Counter(withinTolerance=len(found.tolerated))
    clashes = sorted(found.clashes, key=lambda clash: -rounded(clash.overlap_mm or 0))
    if levels:
        clashes = [
            clash
            for clash in clashes
            if any(whereabouts.is_on(on, clash.at, clash.heights) for on in levels)
        ]
    not_counted = {name: side.not_counted for name, side in sides.items() if side.not_counted}
    return present(
        document=a.title,
        summary=_summary(clashes, bool(not_checked), sides, levels, found, whereabouts),
        complete=not not_checked,
        hint=about_parts(*(Selector.parse(arguments[name]) for name in sides)) or None,
        heightsCovered=list(map(whereabouts.heights, levels)) or None,
        toleranceMm=tolerance,
        clearanceMm=clearance or None,
        compared={"a": len(a.items), "b": len(b.items), "nearPairs": len(near)},
        notCounted=not_counted or None,
        links={str(link): model["name"] for link, model in models.items() if link} or None,
        clashing={name: len({getattr(one, name).id for one in clashes}) for name in sides},
        totals=_totals(clashes),
        commonestTypes=_commonest_types(clashes) if len(clashes) > _TYPES_NAMED else None,
        byLevel=whereabouts.count_by_level(clash.at for clash in found.clashes) or None,
        dropped=dict(dropped),
        notChecked=not_checked,
        **table(_COLUMNS, [_row(clash, whereabouts) for clash in clashes], _UNITS),
    )


def _near(a: list[Item], b: list[Item], clearance: float) -> list[Pair]:
    """Each pair once, and no element with itself."""
    pairs: dict[frozenset[Id], tuple[int, int]] = {}
    for one, other in near_pairs([item.box for item in a], [item.box for item in b], clearance):
        if a[one].id != b[other].id and not _too_far(a[one].box, b[other].box, clearance):
            pairs.setdefault(frozenset((a[one].id, b[other].id)), (one, other))
        if len(pairs) > MOST_NEAR_PAIRS:
            raise ToolError(
                "too_large",
                f"Over {MOST_NEAR_PAIRS:,} pairs are near each other. "
                "Narrow a or b by category or level, or lower clearanceMm.",
            )
    return [(a[one], b[other]) for one, other in sorted(pairs.values())]


def _too_far(one: Box, other: Box, clearance: float) -> bool:
    """Boxes that are near along each axis can be further apart across the corner."""
    gaps = (max(one[i] - other[i + 3], other[i] - one[i + 3], 0) for i in range(3))
    return bool(clearance) and math.hypot(*gaps) > clearance


def _context(
    call: Call,
    state: ModelState,
    stop_at: float,
    links: set[int],
    near: list[Pair],
    levels: list[str],
) -> tuple[Models, dict[Id, Ties], list[str]]:
    """The levels come back by the names that Revit has for them."""
    items = {item.id: item for pair in near for item in pair}
    members: dict[int | None, list[Item]] = {link: [] for link in (None, *sorted(links))}
    for item in sorted(items.values(), key=lambda item: item.number):
        members[item.link].append(item)
    wanted = [
        {"link": link, "idGaps": id_gaps([item.number for item in own])}
        for link, own in members.items()
    ]
    request = {"models": wanted, "levels": levels}
    with explained():
        read = joined(survey_further(call, state, stop_at, "ClashContext", Work(), **request))
    ids = (item.id for own in members.values() for item in own)
    ties = dict(zip(ids, map(Ties._make, read["ties"])))
    return dict(zip(members, read["models"])), ties, list(dict.fromkeys(read["levels"]))


def _not_checked(sides: dict[str, Side], models: Models, found: Confirmed) -> Iterator[Json]:
    for name, side in sides.items():
        if not side.items:
            yield {"what": name, "reason": "It matches no element that has a shape."}
    for name, closed in {one["name"]: one["closedWorksets"] for one in models.values()}.items():
        if closed:
            what = f"{counted(len(closed), 'closed workset')} of {name}: {', '.join(closed)}"
            yield {"what": what, "reason": CLOSED}
    if found.not_reached:
        reason = "Time ran out. It needs fewer elements, or a longer --timeout."
        yield {"what": counted(len(found.not_reached), "pair"), "reason": reason}
    without_box = (element for side in sides.values() for element in side.without_box)
    shapeless = list(dict.fromkeys([*found.not_solid, *without_box]))
    rooms = {room for side in sides.values() for room in side.rooms}
    if ids := [one for one in shapeless if one in rooms]:
        reason = "Revit gives them no shape, so it is not known what is in them."
        yield {"what": counted(len(ids), "room"), "reason": reason, "ids": ids}
    if ids := [one for one in shapeless if one not in rooms]:
        reason = "Revit has no solid for them, or for a part of them."
        yield {"what": counted(len(ids), "element"), "reason": reason, "ids": ids}
    if found.undecided:
        yield {
            "what": counted(len(found.undecided), "pair"),
            "reason": "Revit could not intersect their solids. Look at them in a view.",
            "pairs": [[a.id, b.id] for a, b in found.undecided],
        }


def _summary(
    clashes: list[Clash],
    has_gaps: bool,
    sides: dict[str, Side],
    levels: list[str],
    found: Confirmed,
    whereabouts: Whereabouts,
) -> str:
    in_rooms = sum(_kind(clash) == IN_ROOM for clash in clashes)
    faults = len(clashes) - in_rooms
    count = {0: "No clashes", 1: "1 clash"}.get(faults, f"{faults} clashes")
    if in_rooms:
        count = f"{in_rooms} found in rooms, and {count.lower()}"
    if levels:
        spans = (f"{on} (up to {whereabouts.top(on) or 'any height'})" for on in levels)
        count += f" on {', '.join(spans)}"
    words = [
        f"{count} in what could be checked. The check is incomplete." if has_gaps else f"{count}."
    ]
    shapeless = set() if found.clashes or found.tolerated else set(found.not_solid)
    if empty := [name for name, side in sides.items() if side.has_only(shapeless)]:
        words = [f"The check is incomplete: {empty[0]} has nothing solid, so nothing was compared."]
    if near := sum(clash.overlap_mm is None for clash in clashes):
        words.append(f"Of these, {near} only come within the clearance.")
        words.append("Clearance is approximate: it is measured from a box around each element.")
    categories = {item.category for side in sides.values() for item in side.items}
    if any(side.rooms for side in sides.values()) and len(categories) > 1 and not empty:
        words.append(_IN_ROOMS)
    within = (
        any(whereabouts.is_at_its_heights(on, one.at, one.heights) for on in levels)
        for one in clashes
    )
    if beyond := levels and len(clashes) - sum(within):
        words.append(
            f"heightsCovered leaves out {beyond} of them, which are under a higher step of the "
            "next floor or under the lowest level."
        )
    by_level = whereabouts.count_by_level(clash.at for clash in clashes) if levels else {}
    if shared := [f"{count} under {on}" for on, count in by_level.items() if on not in levels]:
        words.append(
            f"That is all that reaches these heights: of the {len(clashes)}, "
            f"byLevel and the rows put {' and '.join(shared)}."
        )
    if elsewhere := len(found.clashes) - len(clashes):
        words.append(f"Other levels have {elsewhere} more: see byLevel.")
    for name, side in sides.items():
        if side.level:
            words.append(
                f"{name} has the elements whose own level is {side.level}, at any height. "
                "byLevel and the column level go by the height of the clash: "
                "for all clashes on a storey, give levels beside a and b instead."
            )
        if side.links and (own := sum(not getattr(one, name).link for one in clashes)):
            words.append(
                f"In {own} of them, {name} is this model's own: links adds to it. For the links "
                "alone, add the filter link not-empty."
            )
        if linked := side.not_counted.get("inLinks"):
            more = counted(linked, "more element")
            each = ", ".join(f"{count} in {link}" for link, count in side.in_other_links.items())
            words.append(f"Links that {name} does not name hold {more}: {each}.")
            words.append(f'They match {name} and were not searched: links: ["*"] adds them.')
    return " ".join(words)


def by_categories(pairs: Iterable[Categories]) -> Counter[Categories]:
    """Walls with floors and floors with walls are one pair of categories."""
    counts: Counter[Categories] = Counter()
    for pair in pairs:
        counts[pair[::-1] if pair[::-1] in counts else pair] += 1
    return counts


def _totals(clashes: list[Clash]) -> list[Json]:
    counts = by_categories((clash.a.category, clash.b.category) for clash in clashes)
    return [{"a": a, "b": b, "clashes": count} for (a, b), count in counts.most_common()]


def _commonest_types(clashes: list[Clash]) -> Json:
    """For each side, how many clashes its types are in."""
    counts: dict[str, Counter[str]] = {"a": Counter(), "b": Counter()}
    for clash in clashes:
        for count, item in zip(counts.values(), (clash.a, clash.b)):
            count[": ".join(filter(None, (item.family or item.category, item.type)))] += 1
    return {name: dict(count.most_common(_TYPES_NAMED)) for name, count in counts.items()}


def _kind(clash: Clash) -> str:
    """Two rooms must not overlap, but a space is meant to lie in a room."""
    is_in_room = (clash.a.is_room or clash.b.is_room) and clash.a.category != clash.b.category
    return "clearance" if clash.overlap_mm is None else IN_ROOM if is_in_room else "hard"


def _row(clash: Clash, whereabouts: Whereabouts) -> Sequence[Any]:
    a, b, at, overlap, volume, _ = clash
    return [
        _kind(clash),
        *(a.id, a.category, a.type, b.id, b.category, b.type),
        *(overlap and rounded(overlap), volume and rounded(volume, 9)),
        *(whereabouts.level(at), whereabouts.grid(at), point(at)),
    ]
