"""The elements that a selector matches, and the count of those that it leaves out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ....protocol.errors import ToolError, invalid
from ...core.call import Call
from ...core.results import Json, present
from ...revit.conditions import Condition, Skip
from ...revit.fields import Field, in_order
from ...revit.misses import misses
from ...revit.selector import WIDER, Path, Selector, built_in_field
from ..script.slices import ModelState
from .columns import SURFACE, Columns, Late, amounts_of, id_field, question_for
from .engine import Answers, read_model
from .table import Elements, Question, merging

# For each way to be out of the default scope: its fact, and the fields that are about it.
_LEFT_OUT = {
    "demolished": ("isDemolished", {"phaseDemolished", "PHASE_DEMOLISHED"}),
    "secondaryOptions": (
        "isSecondary",
        {"designOption", "DESIGN_OPTION_ID", "DESIGN_OPTION_PARAM"},
    ),
}
_FLAGS = [fact for fact, _ in _LEFT_OUT.values()]
# A link that lacks one of these simply has none of the elements.
_NEED_NO_WORD = ("category", "family", "type")


class Selection(NamedTuple):
    title: str
    key: str  # The document's identity; see Lookup.DocumentKey.
    rows: list[int]  # The matches in order, as indexes into every column.
    ids: Sequence[Any]  # A number, or text such as 7001/12345 in a link.
    fields: dict[str, Field]  # By the name that was asked for.
    facts: Elements
    not_counted: Mapping[str, int] = {}
    secondary: int = 0  # How many of the matches are in secondary design options.
    state: ModelState | None = None
    reported: Sequence[str] = ()  # The fields whose gaps are in `skipped` already.
    hint: str = ""  # About the filters' values that no element has.

    def coverage(self) -> Json:
        """What a total leaves out, and what it has that Revit's schedules would not."""
        return present(
            notCounted=self.not_counted or None, inSecondaryDesignOptions=self.secondary or None
        )

    def heading(self) -> Json:
        return {"document": self.title, **self.coverage(), **present(hint=self.hint or None)}


def question_of(
    selector: Selector, fields: Sequence[str], facts: Sequence[str], **reading: Any
) -> Question:
    """What `select` asks Revit, for a caller that asks for several selections in one trip."""
    level_facts = ["hasLevel"] * ("level" in selector.scope)
    return question_for(
        [*fields, *filtered_fields(selector)],
        ["id", *_FLAGS, *level_facts, *facts],
        **selector.scope,
        **reading,
        orNoLevel=True,
    )


def select(
    call: Call,
    arguments: Mapping[str, Any],
    fields: Sequence[str] = (),
    facts: Sequence[str] = (),
    *,
    group_by: Sequence[str] = (),
    for_totals: bool = False,  # Then a row may stand for several elements; see Elements.size.
    late: Late | None = None,  # The caller takes these from `facts.late`.
    count_links: bool = True,
    may_be_absent: bool = False,
    answered: tuple[Answers, str] | None = None,  # To `question_of`, and its key there.
    **reading: Any,
) -> Selection:
    """Every element that the FILTERS in `arguments` match, in the order of its `sort`."""
    selector, sort = Selector.parse(arguments), arguments.get("sort", {})
    filtered = filtered_fields(selector)
    shown = [*fields, *group_by, *([sort["field"].strip()] if "field" in sort else ())]
    can_merge = not any(one.counts_rows for one in (*selector.all_of, *selector.any_of))
    has_linked = "links" in selector.scope or selector.scope.get("linkedIds")
    question = question_of(
        selector, shown, facts, **reading, **present(late=late and late.question())
    )
    if for_totals and can_merge:
        question = merging(question, amounts_of(fields, [*filtered, *group_by]))
    elif not has_linked:
        question["facts"][0] = "idGap"  # It unpacks as "id", and takes a quarter of the bytes.
    questions = {"elements": question}
    if count_links and selector.counts_links:
        links = question_for(filtered, _FLAGS, **selector.scope, otherLinks=True, mayBeAbsent=True)
        questions["links"] = merging(links) if can_merge else links
    answers, asked_as = answered or (read_model(call, **questions), "elements")
    found: Elements = answers[asked_as]
    columns = Columns(found)
    _report_unread(call, found)
    named = [*(late.fields if late else ()), *shown, *filtered]
    for name in dict.fromkeys(named) if not may_be_absent else ():
        columns.account_for_absent(call, name)

    included = selector.included | _asked_about(columns, [*filtered, *group_by])
    in_scope, left_out = _sort_out(found, included)
    for name in filtered:
        if columns[name].unreadable and SURFACE in map(columns[name].unreadable.get, in_scope):
            raise invalid(SURFACE)
        columns.report(call, name, in_scope)
    rows = matching_rows(selector, columns, in_scope, call.skip)
    asked = shown_fields(call, columns, shown, rows, arguments, filtered)

    not_counted = Counter(
        {why: _count(selector, columns, others) for why, others in left_out.items()}
    )
    if "links" in questions:
        linked = answers["links"]
        not_counted["inLinks"] = _count(selector, Columns(linked), _sort_out(linked, included)[0])
    ids = found["id"]
    rows.sort(key=(lambda row: _id_key(ids[row])) if has_linked else ids.__getitem__)
    if "field" in sort:
        key = columns[sort["field"].strip()]
        key.single_unit(rows, "sorted")
        rows = in_order(rows, key.shown, sort.get("direction") == "desc")
    elif sort.get("direction") == "desc":
        rows.reverse()
    asked = {name: asked[name] for name in (*fields, *group_by)}
    flags = found["isSecondary"]
    secondary = found.size([row for row in rows if flags[row] is True]) if any(flags) else 0
    about = dict(+not_counted), secondary, answers.state, [*shown, *filtered]
    hint = _hint(selector, columns, in_scope, bool(rows))
    return Selection(answers.title, answers.key, rows, ids, asked, found, *about, hint)


def _hint(selector: Selector, columns: Columns, in_scope: list[int], has_matches: bool) -> str:
    """Among several names, or in one to leave out, a slip still gives matches."""
    return " ".join(
        miss
        for one in (*selector.all_of, *selector.any_of)
        if not has_matches or (built_in_field(one.field) and one.how in ("in", "not-equals"))
        if not _by_id(one)
        for miss in misses(one, columns[one.field], in_scope)
    )


def shown_fields(
    call: Call,
    columns: Columns,
    names: Sequence[str],
    rows: list[int],
    arguments: Mapping[str, Any],
    reported: Sequence[str] = (),
) -> dict[str, Field]:
    """The fields in the units asked for. What they lack of these rows goes in `skipped`."""
    for name in dict.fromkeys(name for name in names if name not in reported):
        columns.report(call, name, rows)
    imperial = arguments.get("units") == "imperial"
    return {name: columns[name].in_imperial() if imperial else columns[name] for name in names}


def filtered_fields(selector: Selector) -> list[str]:
    conditions = (*selector.all_of, *selector.any_of)
    both = (name for one in conditions for name in (one.field, _by_id(one)))
    return list(dict.fromkeys(filter(None, both)))


def _by_id(condition: Condition) -> str | None:
    """A level or a type can be given by its id, too."""
    by_number = any(value.isdecimal() for value in condition.values)
    equality = condition.how in ("equals", "not-equals", "in")
    return id_field(condition.field) if by_number and equality else None


def _report_unread(call: Call, found: Elements) -> None:
    for one in found.unread:
        if ((one.get("details") or {}).get("lookup") or {}).get("kind") not in _NEED_NO_WORD:
            call.skip(f"the elements of {one['model']}", one["reason"])


def _asked_about(columns: Columns, names: list[str]) -> set[str]:
    """A filter or a group on the phase demolished, or on the design option, wants to see them."""
    meant = set()
    for name in names:
        path = Path.meanings(name)[-1]
        if path.via or not columns.parameter_of(name):
            meant.add((*path.via, path.name)[0])
        else:
            meant.update(info.id for info in columns[name].distinct_infos())
    return {why for why, (_, about) in _LEFT_OUT.items() if meant & about}


def _sort_out(found: Elements, included: set[str]) -> tuple[list[int], dict[str, list[int]]]:
    """The rows in scope; and the others, each under the first reason why it is not."""
    rows = list(range(found.rows))
    has_level = found["hasLevel"] if "hasLevel" in found.facts else None
    left_out = {}
    for why in (why for why in WIDER if why not in included):
        if any(flags := found[_LEFT_OUT[why][0]]):
            left_out[why] = [
                row for row in rows if flags[row] and (not has_level or has_level[row])
            ]
            rows = [row for row in rows if not flags[row]]
    if has_level:
        left_out["withoutLevel"] = [row for row in rows if not has_level[row]]
        rows = [row for row in rows if has_level[row]]
    return rows, left_out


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


def _count(selector: Selector, columns: Columns, rows: list[int]) -> int:
    try:
        return columns.found.size(matching_rows(selector, columns, rows, lambda *_: None))
    except ToolError:  # Their values cannot be compared, so any of them may match.
        return columns.found.size(rows)


def _id_key(element_id: int | str) -> tuple[int, ...]:
    return (
        (0, element_id) if isinstance(element_id, int) else tuple(map(int, element_id.split("/")))
    )
