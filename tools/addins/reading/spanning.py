"""Walls, columns and stairs, whose `level` is only where they begin."""

from __future__ import annotations

from ...core.results import present
from ...revit.fields import NAME_SEPARATOR
from ...revit.names import folded
from ...revit.selector import LEVELS_SPANNED, Selector, built_in_field
from .columns import Columns
from .engine import named
from .table import Question

FIELDS = ("level", LEVELS_SPANNED)
_TALL = {
    *("OST_Walls", "OST_Columns", "OST_StructuralColumns"),
    *("OST_Stairs", "OST_StairsRailing", "OST_Ramps", "OST_ShaftOpening"),
}


def is_by_base(selector: Selector) -> bool:
    """Whether `level` passes over elements that rise through it."""
    return "level" in selector.scope and not _TALL.isdisjoint(selector.categories)


def level_meant(selector: Selector) -> Question:
    """The name of its `level`, which may be an id, or a level that only a link has."""
    links = present(links=selector.scope.get("links"))
    return {**named("level", selector.scope["level"], "name"), **links}


def from_other_levels(columns: Columns, rows: list[int], level: str) -> list[int]:
    """The rows that are in that storey, and do not begin there."""
    own, spanned = (columns[name].raw for name in FIELDS)
    wanted = folded(level)
    elsewhere = (row for row in rows if folded(own[row]) != wanted)
    return [row for row in elsewhere if wanted in folded(spanned[row]).split(NAME_SEPARATOR)]


def remark(selector: Selector, columns: Columns) -> str:
    fields = {built_in_field(one.field) for one in selector.conditions if one.how != "not-equals"}
    if _TALL.isdisjoint(selector.categories):
        return ""
    if LEVELS_SPANNED in fields:
        return "An area or volume is of whole elements, also beyond that storey." * _has_sizes(
            columns
        )
    if "level" in fields or "level" in selector.scope:
        return (
            f"level is the base. For all that is in the storey, filter on {LEVELS_SPANNED} instead."
        )
    return ""


def remark_on_groups(selector: Selector, columns: Columns) -> str:
    """Of a total by `level`."""
    is_tall = not _TALL.isdisjoint(selector.categories) and _has_sizes(columns)
    return "An element that rises through several storeys counts whole at its base." * is_tall


def _has_sizes(columns: Columns) -> bool:
    infos = (info for one in columns.found.parameters.values() for info in one.distinct_infos())
    return any(info.unit in ("m2", "m3") for info in infos)
