"""A selector's conditions, applied to the columns that were read."""

from __future__ import annotations

from ....protocol.errors import ToolError
from ...revit.conditions import EQUALITIES, Condition, Skip
from ...revit.misses import misses
from ...revit.selector import FIELDS, LEVELS_SPANNED, Path, Selector, built_in_field
from .columns import Columns, id_field

_WITHOUT = {"room": "withoutRoom", "space": "withoutSpace"}
_ON_BLANKS = ("empty", "not-empty", "exists")
_TALL = {
    *("OST_Walls", "OST_Columns", "OST_StructuralColumns"),
    *("OST_Stairs", "OST_Ramps", "OST_ShaftOpening"),
}


def filtered_fields(selector: Selector) -> list[str]:
    conditions = (*selector.all_of, *selector.any_of)
    both = (name for one in conditions for name in (one.field, _by_id(one)))
    return list(dict.fromkeys(filter(None, both)))


def _by_id(condition: Condition) -> str | None:
    """A level or a type can be given by its id, too."""
    by_number = any(value.isdecimal() for value in condition.values)
    equality = condition.how in EQUALITIES
    return id_field(condition.field) if by_number and equality else None


def matching_rows(selector: Selector, columns: Columns, rows: list[int], skip: Skip) -> list[int]:
    def meeting(condition: Condition, among: list[int]) -> list[int]:
        field = columns[condition.field]
        if (ids := _by_id(condition)) and not columns.parameter_of(condition.field):
            field = field._replace(raw=columns[ids].raw, labels=field.raw)
        return condition.matching(field, among, skip)

    ordered = sorted(selector.all_of, key=lambda condition: condition.rank)
    for condition in (one for one in ordered if one.how != "duplicate"):
        rows = meeting(condition, rows)
    if selector.any_of:
        rows = sorted({row for condition in selector.any_of for row in meeting(condition, rows)})
    for condition in (one for one in ordered if one.how == "duplicate"):
        rows = meeting(condition, rows)
    return rows


def count_matching(selector: Selector, columns: Columns, rows: list[int]) -> int:
    try:
        return columns.found.size(matching_rows(selector, columns, rows, lambda *_: None))
    except ToolError:  # Their values cannot be compared, so any of them may match.
        return columns.found.size(rows)


def place_facts(selector: Selector) -> list[str]:
    """What `count_unplaced` needs."""
    starts = {Path.meanings(name)[-1].start for name in filtered_fields(selector)}
    return [FIELDS[place] for place in _WITHOUT if place in starts]


def count_unplaced(
    selector: Selector, columns: Columns, in_scope: list[int], matches: list[int]
) -> dict[str, int]:
    """The elements that fail a filter on their room only because Revit gives them none."""
    counts = {}
    for place, why in _WITHOUT.items():
        about = [
            one
            for one in (*selector.all_of, *selector.any_of)
            if one.how not in _ON_BLANKS and columns.relation_of(one.field) == place
        ]
        if about:
            others = selector._replace(
                all_of=[one for one in selector.all_of if one not in about],
                any_of=[] if any(one in about for one in selector.any_of) else selector.any_of,
            )
            places, matched = columns.found[FIELDS[place]], set(matches)
            rows = [row for row in in_scope if places[row] is None and row not in matched]
            counts[why] = count_matching(others, columns, rows)
    return counts


def about_storeys(selector: Selector) -> str:
    conditions = (*selector.all_of, *selector.any_of)
    fields = {built_in_field(one.field) for one in conditions if one.how in ("equals", "in")}
    by_level = "level" in selector.scope or "level" in fields
    if not by_level or LEVELS_SPANNED in fields or _TALL.isdisjoint(selector.categories):
        return ""
    return f"level is the base. To add what rises from below, filter on {LEVELS_SPANNED} instead."


def about_sheets(selector: Selector, columns: Columns, in_scope: list[int]) -> str:
    conditions = (*selector.all_of, *selector.any_of)
    fields = (columns[one.field] for one in conditions if one.how in ("empty", "not-empty"))
    if any("---" in field.raw and any(map(field.names_no_sheet, in_scope)) for field in fields):
        return "'---' counts as empty. Placed legends and schedules have it too: filter on sheet."
    return ""


def hint_about(selector: Selector, columns: Columns, in_scope: list[int], has_matches: bool) -> str:
    """Among several names, or in one to leave out, a slip still gives matches."""
    conditions = (*selector.all_of, *selector.any_of)
    is_unmet = not has_matches and len(conditions) == 1
    return " ".join(
        miss
        for one in conditions
        if not has_matches or (built_in_field(one.field) and one.how in ("in", "not-equals"))
        if not _by_id(one)
        for miss in misses(one, columns[one.field], in_scope, is_unmet)
    )
