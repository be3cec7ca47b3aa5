"""aggregate_elements."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from ....protocol.errors import ToolError, invalid
from ...addins.job.jobs import Jobs
from ...addins.job.queries import COVERAGE, filters_of, refuse_unless_plain
from ...addins.reading.columns import SURFACE
from ...addins.reading.selection import Selection, select
from ...core import schema
from ...core.call import Call
from ...core.record import READ, tool
from ...core.results import Json, present, table
from ...revit import names
from ...revit.fields import Field, cell_readers, in_order, is_filled, sort_key
from ...revit.selector import BRIEF_FILTERS, SORT, UNITS
from ...revit.units import tidy

_FIGURES = ("numericCount", "sum", "average", "min", "max")
_MOST_SUBTOTALS = 20  # For each depth of groupBy.
_BLANK = "(blank)"


class _Group(NamedTuple):
    keys: list[Any]
    sortable: list[Any]  # The keys; see Field.sortable.
    size: int
    totals: list[Json]  # For each numeric field, its `_FIGURES` and its `unit`.


def _on_job(call: Call) -> Json:
    group_by, numeric = _asked(call.arguments)
    if not 1 <= len(group_by) <= 2 or len(numeric) > 1:
        raise ToolError(
            "unsupported", "RevitModelMcp needs one or two groupBy, and sums one field."
        )
    refuse_unless_plain([*group_by, *numeric])
    job = {**filters_of(call.arguments), "groupBy": group_by}
    reply = Jobs(call).read("aggregate-elements", job | dict(zip(["numericField"], numeric)))
    groups = []
    for group in reply.data["groups"]:
        keys = {name.casefold(): key for name, key in group["keys"].items()}
        totals = [{name: tidy(value) for name, value in group.items()}] * len(numeric)
        own = [keys.get(name.casefold()) for name in group_by]
        groups.append(_Group(own, own, group["count"], totals))
    heading = {
        "document": reply.document,
        **COVERAGE,
        "matchedElements": reply.data["matchedElements"],
    }
    return {**heading, **_table(call.arguments, groups, {}, _FIGURES[:3])}


@tool(
    effect=READ,
    description="Count elements, in all or by groupBy fields, with the sum, average, min and max "
    "of numeric fields. Filters as in query_elements.",
    keywords="total group how many takeoff quantities area by level duplicates largest smallest",
    also_in=["core"],
    arguments={
        **BRIEF_FILTERS,
        "groupBy": schema.array(schema.name(), maxItems=4),
        "numericField": schema.name(),
        "numericFields": schema.array(schema.name(), maxItems=10),
        "sort": SORT,
        "minCount": schema.integer(),
        "units": UNITS,
        "document": names.DOCUMENT,
    },
    job=_on_job,
)
def aggregate_elements(call: Call) -> Json:
    group_by, numeric = _asked(call.arguments)
    filters = {key: value for key, value in call.arguments.items() if key != "sort"}
    facts = ["areaScheme"] if numeric else []
    selection = select(call, filters, numeric, facts, group_by=group_by, for_totals=True)
    size = selection.facts.size
    keys = {name: selection.fields[name] for name in group_by}
    readers, key_units = cell_readers(keys, selection.rows)
    # An element whose key is unreadable is in `skipped`, not in the group of blanks.
    unreadable = {row for key in keys.values() for row in key.unreadable if not key.infos[row]}
    members: dict[tuple[Any, ...], list[int]] = defaultdict(list, {} if group_by else {(): []})
    for row in selection.rows:
        if row not in unreadable:
            members[tuple(_group_key(read(row)) for read in readers)].append(row)
    for name in numeric:
        _account_for_text(call, selection, selection.fields[name])
    groups = [
        _Group(
            [value for value, _ in key],
            [field.sortable(rows[0]) for field in keys.values()],
            size(rows),
            [_totals(selection, selection.fields[name], rows) for name in numeric],
        )
        for key, rows in members.items()
    ]
    groups.sort(key=lambda group: list(map(sort_key, group.sortable)))
    heading = {**selection.heading(), "matchedElements": size(selection.rows)}
    if ungrouped := size([row for row in selection.rows if row in unreadable]):
        heading["inNoGroup"] = ungrouped
    heading.update(present(blankForLackOfParameter=_lacking(selection, keys) or None))
    return {**heading, **_table(call.arguments, groups, key_units, _FIGURES)}


def _lacking(selection: Selection, keys: dict[str, Field]) -> dict[str, int]:
    """How many in a group of blanks have no such parameter, rather than an empty one."""
    counts = {}
    for name, field in keys.items():
        if not field.on_all:
            rows = [row for row in selection.rows if not field.is_on(row)]
            counts[name] = selection.facts.size(
                [row for row in rows if row not in field.unreadable]
            )
    return {name: count for name, count in counts.items() if count}


def _asked(arguments: Json) -> tuple[list[str], list[str]]:
    numeric = [arguments.get("numericField", ""), *arguments.get("numericFields", ())]
    return names.distinct(arguments.get("groupBy", ())), names.distinct(numeric)


def _group_key(value: Any) -> tuple[Any, bool]:
    """Blanks are one group. Yes and 1 are two, though Python holds them equal."""
    return value if is_filled(value) else None, isinstance(value, bool)


def _totals(selection: Selection, field: Field, rows: list[int]) -> Json:
    numbers = {row: number for row in rows if (number := field.number(row)) is not None}
    has_surfaces = SURFACE in map(field.unreadable.get, rows)
    if not numbers:
        return {"numericCount": 0, "hasSurfaces": has_surfaces}
    if has_surfaces:
        raise invalid(f"{SURFACE} To sum the others, group by category or family.")
    schemes = sorted({selection.facts["areaScheme"][row] for row in numbers} - {None})
    if len(schemes) > 1:
        raise invalid(
            f"These areas are in {len(schemes)} schemes ({', '.join(schemes)}), which cover the "
            "same floors again. Give one as areaScheme, or put areaScheme in groupBy."
        )
    size = selection.facts.size
    parts = [
        (field.figures and field.figures[row])
        or {"sum": number * size([row]), "min": number, "max": number}
        for row, number in numbers.items()
    ]
    count, total = size(list(numbers)), math.fsum(part["sum"] for part in parts)
    least, most = min(part["min"] for part in parts), max(part["max"] for part in parts)
    figures = count, total, total / count, least, most
    return {
        **dict(zip(_FIGURES, map(tidy, figures))),
        "unit": field.single_unit(rows, "summed"),
        "unrounded": total,
        "schemes": tuple(schemes),
    }


def _grand_total(totals: list[Json]) -> float | None:
    """None unless every group has its sum, and they share a unit and an area scheme."""
    if any(one.get("hasSurfaces") for one in totals):
        return None
    summed = [one for one in totals if "unrounded" in one]
    schemes = {scheme for one in summed for scheme in one["schemes"]}
    if len({one["unit"] for one in summed}) != 1 or len(schemes) > 1:
        return None
    total: float = tidy(math.fsum(one["unrounded"] for one in summed))
    return total


def _account_for_text(call: Call, selection: Selection, field: Field) -> None:
    rows, size = selection.rows, selection.facts.size
    filled = [row for row in rows if is_filled(field.raw[row])]
    if not filled and SURFACE in map(field.unreadable.get, rows):
        raise invalid(SURFACE)
    texts = size([row for row in filled if field.number(row) is None])
    if texts and texts == size(filled):
        raise invalid(
            f"'{field.name}' is not a number, so it cannot be summed. To count its values, "
            "put it in groupBy."
        )
    if texts:
        call.skip(f"'{field.name}' of {texts} elements", "It is not a number there.", texts)


def _table(
    arguments: Json, groups: list[_Group], key_units: dict[str, str], figures: Sequence[str]
) -> Json:
    group_by, numeric = _asked(arguments)
    groups = [group for group in groups if group.size >= arguments.get("minCount", 0)]
    columns, units = [*group_by, "count"], dict(key_units)
    rows = [[*group.keys, group.size] for group in groups]
    about: Json = {"groupBy": group_by}
    sums, summable = {}, {}
    in_several_units: list[str] = []
    has_elements = any(group.size for group in groups)
    for index, name in enumerate(numeric):
        totals = [group.totals[index] for group in groups]
        found = {one.get("unit") for one in totals if one.get("numericCount")}
        prefix = f"{name}." if arguments.get("numericFields") else ""
        shown = [*figures[:3], *["unit"] * (len(found) > 1), *figures[3:]]
        columns += [prefix + figure for figure in shown]
        sums[names.folded(name)] = f"{prefix}sum"
        for row, one in zip(rows, totals):
            row += map(one.get, shown)
        if not prefix:
            about.update(numericField=name, numericFieldFound=bool(found) if has_elements else None)
        if group_by and (total := _grand_total(totals)) is not None:
            about.setdefault("grandTotal", {})[f"{prefix}sum"] = total
            summable[f"{prefix}sum"] = index
            numbered = sum(one.get("numericCount") or 0 for one in totals)
            if numberless := sum(group.size for group in groups) - numbered:
                about.setdefault("withoutNumber", {})[name] = numberless
        sizes = [prefix + figure for figure in figures[1:]]
        if len(found) > 1:
            in_several_units += sizes
        else:
            units.update({size: unit for size in sizes for unit in found if unit})
    if "minCount" not in arguments:  # A subtotal of some rows would pass for that of all.
        about.update(present(subtotals=_subtotals(groups, summable) or None))
    order = list(range(len(rows)))
    if sort := arguments.get("sort"):
        column = _sorted_column(columns, sums, sort)
        if columns[column] in in_several_units:
            raise invalid(f"The groups cannot be sorted by {columns[column]}: their units differ.")
        cells = [[*one.sortable, *row[len(one.keys) :]][column] for one, row in zip(groups, rows)]
        order = in_order(order, cells.__getitem__, sort.get("direction") == "desc")
    return {**about, **table(columns, [rows[index] for index in order], units)}


def _subtotals(groups: list[_Group], summable: dict[str, int]) -> Json:
    """For the leading keys, as "Walls" and "Walls / L2", so that nobody adds rows up by hand."""
    found = {}
    for depth in range(1, len(groups[0].keys) if groups else 0):
        alike = defaultdict(list)
        for group in groups:
            keys = (_BLANK if key is None else str(key) for key in group.keys[:depth])
            alike[" / ".join(keys)].append(group)
        if 1 < len(alike) <= min(_MOST_SUBTOTALS, len(groups) - 1):
            for label, own in alike.items():
                sums = {
                    name: _grand_total([group.totals[index] for group in own])
                    for name, index in summable.items()
                }
                found[label] = {"count": sum(group.size for group in own), **sums}
    return found


def _sorted_column(columns: list[str], sums: dict[str, str], sort: Json) -> int:
    """`sums` has the column of each numeric field's sum, which the field's own name sorts by."""
    wanted, known = sort.get("field", columns[0]).strip(), list(map(names.folded, columns))
    if names.folded(wanted) not in known and names.folded(wanted) in sums:
        wanted = sums[names.folded(wanted)]
    if names.folded(wanted) not in known:
        problem = f"sort.field must be a column of the answer: {', '.join(columns)}."
        raise invalid(problem)
    return known.index(names.folded(wanted))
