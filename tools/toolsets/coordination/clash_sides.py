"""One side of a clash search: the physical elements that a selector matches, and rooms if asked."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple, Union

from ...addins.reading.engine import of_category, read_model
from ...addins.reading.selection import select
from ...addins.script.slices import ModelState
from ...core.call import Call
from ...core.results import Json
from ...revit.geometry import Box
from ...revit.selector import Selector, split_id

Id = Union[int, str]  # Text such as 7001/12345 in a link.

_ROOMS = ("Room", "Space")
# These have a place and a phase, and some have a solid, but nothing can hit them.
_IMMATERIAL = {
    *("Area", "Opening", "CurtainGridLine", "RevitLinkInstance"),
    *("Group", "AssemblyInstance", "BeamSystem", "ConduitRun", "CableTrayRun"),
    *("ModelLine", "ModelArc", "ModelEllipse", "ModelNurbSpline", "ModelHermiteSpline"),
}


class Item(NamedTuple):
    id: Id
    category: str | None
    type: str | None
    phase: str | None
    demolished: str | None
    box: Box
    family: str | None = None
    is_room: bool = False

    @property
    def link(self) -> int | None:
        return split_id(self.id)[0]

    @property
    def number(self) -> int:
        return split_id(self.id)[1]


class Side(NamedTuple):
    title: str
    key: str
    state: ModelState
    items: list[Item]
    without_box: list[Id]
    rooms: set[Id]
    links: set[int]  # The placements that were searched.
    not_counted: dict[str, int]
    in_other_links: Mapping[str, int]
    level: str | None  # Its filter.

    def has_only(self, shapeless: set[Id]) -> bool:
        """Whether it has nothing but rooms among these. Other elements may be solid in part."""
        return all(item.is_room and item.id in shapeless for item in self.items)


def read_side(call: Call, where: Json) -> Side:
    facts = ("id", "category", "type", "phase", "phaseDemolished.name", "box", "family")
    more = ("name", "class", "viewSpecific", "builtInCategory", "isTemplate")
    selection = select(call, where, facts=(*facts, *more))
    found = selection.facts
    is_named = bool(where.get("categories") or where.get("elementIds"))
    left_out = _IMMATERIAL if is_named else {*_IMMATERIAL, *_ROOMS}

    def item_at(row: int) -> Item:
        item = Item(*(found[fact][row] for fact in facts))
        is_room = found["class"][row] in _ROOMS
        return item._replace(type=found["name"][row], is_room=True) if is_room else item

    def is_built(row: int) -> bool:
        """Sketches and the like have no phase. Nor has a railing's support, and a view has one."""
        has_phase = found["phase"][row] and found["isTemplate"][row] is None
        return has_phase or found["builtInCategory"][row] == "OST_RailingSupport"

    physical = [
        item_at(row)
        for row in selection.rows
        if (is_named or is_built(row))
        and not (found["viewSpecific"][row] or found["class"][row] in left_out)
    ]
    not_counted = {**selection.not_counted, "notPhysical": len(selection.rows) - len(physical)}
    assert selection.state
    return Side(
        selection.title,
        selection.key,
        selection.state,
        [item for item in physical if item.box],
        [item.id for item in physical if not item.box],
        {item.id for item in physical if item.is_room},
        {item.link for item in physical if item.link} | _links_named(call, where),
        {why: count for why, count in not_counted.items() if count},
        selection.in_other_links,
        where.get("level"),
    )


def _links_named(call: Call, where: Json) -> set[int]:
    """Also those that gave no element, as when its worksets are closed."""
    links = Selector.parse(where).scope.get("links")
    if not links:
        return set()
    one_each = of_category("OST_ProjectInformation", "link.id", links=links)
    return set(filter(None, read_model(call, models=one_each)["models"]["link.id"]))
