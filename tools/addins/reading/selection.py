"""The elements that a selector matches, and the count of those that it leaves out."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from ....protocol.errors import invalid
from ...core.call import Call
from ...core.results import Json, present
from ...revit.fields import Field, in_order, size_elsewhere
from ...revit.selector import WIDER, Selector, built_in_field, split_id
from ..script.slices import ModelState
from . import hints, spanning, storeys
from .columns import SURFACE, Columns, Late, amounts_of, question_for
from .engine import Answers, read_model
from .filtering import (
    count_matching,
    count_unplaced,
    filtered_fields,
    matching_rows,
    place_facts,
)
from .table import Elements, ParameterPath, Question, merging

# For each way to be out of the default scope: its fact, and the fields that are about it.
_LEFT_OUT = {
    "demolished": ("isDemolished", {"phaseDemolished", "PHASE_DEMOLISHED"}),
    "secondaryOptions": (
        "isSecondary",
        {"designOption", "DESIGN_OPTION_ID", "DESIGN_OPTION_PARAM"},
    ),
}
LEFT_OUT_BY = {fact: why for why, (fact, _) in _LEFT_OUT.items()}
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
    hint: str = ""
    by_model: Mapping[str, int] = {}  # With `links`: how many of the matches each model has.
    in_other_links: Mapping[str, int] = {}  # How `inLinks` divides among the links.
    examined: int | None = None  # If the conditions left nothing: how many they were tried on.

    def matched_ids(self) -> list[Any]:
        return list(map(self.ids.__getitem__, self.rows))

    def coverage(self) -> Json:
        """What a total leaves out, and what it has that Revit's schedules would not."""
        return present(
            notCounted=self.not_counted or None, inSecondaryDesignOptions=self.secondary or None
        )

    def heading(self) -> Json:
        more = present(
            notCountedByLink=self.in_other_links or None,
            byModel=self.by_model or None,
            examined=self.examined,
            hint=self.hint or None,
        )
        return {"document": self.title, **self.coverage(), **more}


def question_of(
    selector: Selector, fields: Sequence[str], facts: Sequence[str], **reading: Any
) -> Question:
    """What `select` asks Revit, for a caller that asks for several selections in one trip."""
    level_facts = ["hasLevel"] * ("level" in selector.scope)
    link_facts = ["linkName"] * ("links" in selector.scope)
    own_facts = [*place_facts(selector), *hints.facts(selector)]
    return question_for(
        [*fields, *hints.fields(selector), *filtered_fields(selector)],
        ["id", *LEFT_OUT_BY, *level_facts, *link_facts, *own_facts, *facts],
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
    judged: Sequence[str] = (),  # Those of `fields` that the caller will test.
    answered: tuple[Answers, str] | None = None,  # To `question_of`, and its key there.
    **reading: Any,
) -> Selection:
    """Every element that the FILTERS in `arguments` match, in the order of its `sort`."""
    selector, sort = Selector.parse(arguments), arguments.get("sort", {})
    filtered = filtered_fields(selector)
    shown = [*fields, *group_by, *([sort["field"].strip()] if "field" in sort else ())]
    if each_storey := for_totals and storeys.count_in_total(selector):
        facts = [*facts, storeys.FACT]
    facts = [*facts, *hints.total_facts(selector, group_by)] if for_totals else facts
    facts = [*facts, *hints.level_facts(selector, [*filtered, *group_by])]
    of_spaces = hints.space_facts([*filtered, *shown])
    facts = [*facts, *of_spaces] if "links" in selector.scope else facts
    question = question_of(
        selector, shown, facts, **reading, **present(late=late and late.question())
    )
    can_merge = for_totals and _can_merge(selector, group_by)
    summed = [*fields, *hints.fields(selector)]
    amounts = amounts_of(summed, [*filtered, *group_by]) if can_merge else None
    questions = {"elements": _compact(question, selector, amounts)}
    if count_links and selector.counts_links:
        questions["links"] = _to_count(selector, (), ["linkName", *of_spaces], otherLinks=True)
    if for_totals and spanning.is_by_base(selector):
        scope = {key: value for key, value in selector.scope.items() if key != "level"}
        questions["spanning"] = _to_count(selector._replace(scope=scope), spanning.FIELDS)
        questions["level"] = spanning.level_meant(selector)
    if each_storey:
        questions = {key: {**one, "eachStorey": True} for key, one in questions.items()}
    answers, asked_as = answered or (read_model(call, **questions), "elements")
    found: Elements = answers[asked_as]
    columns = Columns(found)
    _report_unread(call, found)
    if not may_be_absent:
        for name in dict.fromkeys([*(late.fields if late else ()), *shown, *filtered]):
            columns.account_for_absent(call, name)

    included = selector.included | _asked_about(columns, [*filtered, *group_by, *judged])
    in_scope, left_out = _sort_out(found, included)
    _report_filtered(call, columns, filtered, in_scope, arguments.get("units") == "imperial")
    rows = matching_rows(selector, columns, in_scope, partial(found.skip, call))
    if each_storey:
        storeys.refuse_level_parameters(columns, filtered, in_scope)
        storeys.refuse_level_parameters(columns, group_by, rows)
    asked = shown_fields(call, columns, shown, rows, arguments, filtered)
    not_counted = {why: count_matching(selector, columns, some) for why, some in left_out.items()}
    not_counted.update(count_unplaced(selector, columns, in_scope, rows))
    if "spanning" in questions:
        tall, (tall_rows, _) = (
            Columns(answers["spanning"]),
            _sort_out(answers["spanning"], included),
        )
        passing = spanning.from_other_levels(tall, tall_rows, answers.one("level")["name"])
        not_counted["inStoreyFromOtherLevels"] = count_matching(selector, tall, passing)
    in_other_links: dict[str, int] = {}
    if "links" in questions:
        linked = answers["links"]
        linked_rows, _ = _sort_out(linked, included)
        theirs = Columns(linked)
        for link, some in linked.rows_by("linkName", linked_rows).items():
            if count := count_matching(selector, theirs, some):
                in_other_links[link] = count
        not_counted["inLinks"] = sum(in_other_links.values())
    by_model = _by_model(found, rows, answers.title) if "links" in selector.scope else {}
    remarks = (
        hints.about(selector, columns, in_scope, rows, for_totals),
        hints.about_groups(selector, columns, rows, group_by) if for_totals else "",
        hints.about_models(by_model, "link" in group_by) if for_totals else "",
        hints.about_spaces([found, answers["links"]] if "links" in questions else [found]),
    )
    return Selection(
        answers.title,
        answers.key,
        rows=_sorted(rows, selector, columns, sort),
        ids=found["id"],
        fields={name: asked[name] for name in (*fields, *group_by)},
        facts=found,
        not_counted={why: count for why, count in not_counted.items() if count},
        secondary=found.count_flagged("isSecondary", rows),
        state=answers.state,
        reported=[*shown, *filtered],
        hint=" ".join(filter(None, remarks)),
        by_model=by_model,
        in_other_links=in_other_links,
        examined=found.size(in_scope) if filtered and not rows else None,
    )


def _can_merge(selector: Selector, group_by: Sequence[str] = ()) -> bool:
    if "id" in map(built_in_field, (*group_by, *filtered_fields(selector))):
        return False  # A merged row has only its first element's.
    return not any(one.counts_rows for one in selector.conditions)


def _has_linked(selector: Selector) -> bool:
    return "links" in selector.scope or bool(selector.scope.get("linkedIds"))


def _compact(
    question: Question, selector: Selector, amounts: Iterable[ParameterPath] | None
) -> Question:
    """The form that has the smallest answer. Only a total that can merge has `amounts`."""
    if amounts is not None:
        return merging(question, amounts)
    if _has_linked(selector):
        return question
    # It unpacks as "id", and takes a quarter of the bytes.
    return {**question, "facts": ["idGap", *question["facts"][1:]]}


def _to_count(
    selector: Selector, fields: Sequence[str], facts: Sequence[str] = (), **more: Any
) -> Question:
    """About elements that are left out, and only counted."""
    fields, facts = [*filtered_fields(selector), *fields], [*LEFT_OUT_BY, *facts]
    question = question_for(fields, facts, **selector.scope, **more, mayBeAbsent=True)
    return merging(question) if _can_merge(selector) else question


def _report_filtered(
    call: Call, columns: Columns, names: list[str], rows: list[int], imperial: bool
) -> None:
    for name in names:
        if columns[name].unreadable and SURFACE in map(columns[name].unreadable.get, rows):
            raise invalid(SURFACE)
        columns.report(call, name, rows, imperial)


def _sorted(rows: list[int], selector: Selector, columns: Columns, sort: Json) -> list[int]:
    ids, descending = columns.found["id"], sort.get("direction") == "desc"
    by_id = (lambda row: _id_key(ids[row])) if _has_linked(selector) else ids.__getitem__
    rows = sorted(rows, key=by_id)
    if "field" not in sort:
        return rows[::-1] if descending else rows
    return in_order(rows, columns[sort["field"].strip()].sorter(rows), descending)


def _by_model(found: Elements, rows: list[int], title: str) -> dict[str, int]:
    """Whoever asks for "the lights in the electrical link" must not take the sum for it."""
    return {link or title: count for link, count in found.count_by("linkName", rows).items()}


def shown_fields(
    call: Call,
    columns: Columns,
    names: Sequence[str],
    rows: list[int],
    arguments: Mapping[str, Any],
    reported: Sequence[str] = (),
) -> dict[str, Field]:
    """The fields in the units asked for. What they lack of these rows goes in `skipped`."""
    imperial = arguments.get("units") == "imperial"
    unreported = dict.fromkeys(name for name in names if name not in reported)
    columns.report_roomless(call, unreported, rows)
    for name in unreported:
        columns.report(call, name, rows, imperial)
        for other, zeros in columns[name].unsized(rows).items():
            elsewhere = size_elsewhere(other, columns[name].rough_sizes(zeros), imperial)
            reason = f"The model has 0 there, which is no size. {elsewhere}"
            columns.found.skip(call, f"the true {name}", zeros, reason)
    return {name: columns[name].in_imperial() if imperial else columns[name] for name in names}


def _report_unread(call: Call, found: Elements) -> None:
    for one in found.unread:
        if ((one.get("details") or {}).get("lookup") or {}).get("kind") not in _NEED_NO_WORD:
            call.skip(f"the elements of {one['model']}", one["reason"])


def _asked_about(columns: Columns, names: list[str]) -> set[str]:
    """A test or a group on the phase demolished, or on the design option, wants to see them."""
    meant = set()
    for name in names:
        if relation := columns.relation_of(name):
            meant.add(relation)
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


def _id_key(element_id: int | str) -> tuple[int, ...]:
    link, number = split_id(element_id)
    return link or 0, number
