"""A selector's conditions, applied to the columns that were read."""

from __future__ import annotations

from ....protocol.errors import ToolError
from ...revit.conditions import EQUALITIES, Condition, Skip
from ...revit.misses import misses
from ...revit.selector import Selector, built_in_field
from .columns import Columns, id_field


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
