"""The elements that a selector matches."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...core.call import Call
from ...core.results import present
from ...core.suggestions import did_you_mean
from ...revit import conditions, names
from ...revit.fields import Field, sort_key
from ...revit.selector import BUILT_IN_FIELDS, built_in_field, scope
from .engine import Elements, elements, read_model


class Selection(NamedTuple):
    title: str
    key: str  # The document's identity; see Lookup.DocumentKey.
    rows: list[int]  # The matches in order, as indexes into every column.
    ids: Sequence[int]
    fields: dict[str, Field]  # By the name that was asked for.
    facts: Elements

    def heading(self) -> dict[str, Any]:
        """Revit's schedules leave secondary design options out, so a total says if it has any."""
        secondary = self.facts["isSecondary"]
        count = sum(secondary[row] is True for row in self.rows)
        return present(document=self.title, inSecondaryDesignOptions=count or None)


def select(
    call: Call, arguments: Mapping[str, Any], fields: Sequence[str], facts: Sequence[str] = ()
) -> Selection:
    """Every element that the FILTERS in `arguments` match, in the order of its `sort`."""
    filters = arguments.get("parameterFilters", [])
    for condition in filters:
        conditions.check(condition)
    sort = arguments.get("sort", {})
    sort_field = sort.get("field", "id").strip()
    wanted = [*fields, sort_field]
    # A filter always means a Revit parameter, even one called Level or Name.
    parameters = [name for name in wanted if not built_in_field(name)]
    parameters += [condition["parameter"].strip() for condition in filters]
    question = elements(
        *dict.fromkeys(["id", "isSecondary", *filter(None, map(built_in_field, wanted)), *facts]),
        parameters=list(dict.fromkeys(parameters)),
        **scope(arguments),
    )
    answers = read_model(call, elements=question)
    found: Elements = answers["elements"]
    _account_for_absent(call, found)

    def field(name: str) -> Field:
        built_in = built_in_field(name)
        return found.facts[built_in] if built_in else found.parameters[name]

    rows = list(range(found.count))
    # Conditions that compare go last, when the others have left the fewest units to mix.
    for condition in sorted(filters, key=lambda condition: "value" in condition):
        rows = conditions.matching(
            found.parameters[condition["parameter"].strip()], condition, rows
        )
    rows.sort(key=found["id"].__getitem__)
    if sort:
        rows = _sorted(rows, field(sort_field), sort.get("direction") == "desc")
    columns = {name: field(name) for name in fields}
    return Selection(answers.title, answers.key, rows, found["id"], columns, found)


def _sorted(rows: list[int], field: Field, descending: bool) -> list[int]:
    """Ties stay in the order of their ids, and blanks last, in both directions."""
    field.single_unit(rows, "sorted")
    keys = {row: sort_key(field.shown(row)) for row in rows}
    rows = sorted(rows, key=keys.__getitem__, reverse=descending)
    return sorted(rows, key=lambda row: keys[row][0])


def parameter_names(found: Elements) -> list[str]:
    """Every parameter name in the model. Revit sends them when a parameter was on no element."""
    return [name for info, english, _ in found.catalog for name in (info["name"], english) if name]


def categories_with(found: Elements, name: str) -> set[str]:
    return {
        category or "(no category)"
        for info, english, categories in found.catalog
        if name.casefold()
        in (known.casefold() for known in (info["name"], info["id"], english or ""))
        for category in categories
    }


def _account_for_absent(call: Call, found: Elements) -> None:
    for name, is_declared in found.absent.items():
        owners = sorted(categories_with(found, name))
        if not owners and not is_declared:
            raise names.unknown(
                "parameter", name, [*BUILT_IN_FIELDS.values(), *parameter_names(found)]
            )
        if found.count:
            others = (
                other for other in parameter_names(found) if other.casefold() != name.casefold()
            )
            elsewhere = f" It is on {', '.join(owners[:8])}." if owners else ""
            call.skip(
                f"parameter '{name}'",
                f"None of the {found.count} elements in scope has it.{elsewhere}"
                f"{did_you_mean(name, others)}",
            )
