"""check_rules."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ....protocol.errors import ToolError
from ...addins.reading.columns import Columns
from ...addins.reading.engine import Answers, read_model
from ...addins.reading.filtering import filtered_fields, matching_rows
from ...addins.reading.selection import Selection, question_of, select
from ...addins.reading.where import WHY_LEFT_OUT
from ...core import schema
from ...core.call import Call
from ...core.record import READ, tool
from ...core.results import Json, counted, table, table_of
from ...revit import names
from ...revit.arguments import one_of
from ...revit.conditions import Condition
from ...revit.fields import Field, repeats
from ...revit.selector import Selector
from ...revit.slots import yes_or_no
from ...revit.units import quantity, tidy
from .findings import audited_model, behind_handle, gaps_of, skip_closed
from .rule_files import RULES, read_rules

_SAMPLES = 5
_RULES_IN_A_TRIP = 16  # Bounds the memory, and what one unknown name makes us read again.
_LABELS = ("category", "family", "ownName", "level")
_WORDING = {
    "equals": "be",
    "not-equals": "not be",
    "in": "be one of",
    "greater": "be over",
    "less": "be under",
    "at-least": "be at least",
    "at-most": "be at most",
    "contains": "contain",
    "starts-with": "start with",
    "matches": "match",
    "empty": "be empty",
    "not-empty": "be filled",
    "exists": "exist",
    "duplicate": "be a duplicate",
}


class Failure(NamedTuple):
    rule: str
    id: int | str
    category: str | None
    family: str | None
    name: str | None
    level: str | None
    reason: str


class Verdict(NamedTuple):
    rule: str
    result: str  # passed, failed, incomplete or not checked
    checked: int
    failures: list[Failure]
    note: str | None


@tool(
    effect=READ,
    description="Check the model against an office standard: rules, or the path of a .xlsx, .csv "
    "or .json file of them. Each element of a rule's where must meet all of require. "
    "The failures and their reasons are behind a handle.",
    keywords="audit qa qc compliance validate bep naming convention requirements",
    arguments={"rules": RULES, "path": schema.path(), "document": names.DOCUMENT},
)
def check_rules(call: Call) -> Json:
    one_of(call.arguments, "rules", "path")
    rules = read_rules(call, call.arguments.get("rules") or call.arguments["path"])
    verdicts = judge(call, rules)
    rows = [
        {
            **one._asdict(),
            "failed": len(one.failures),
            "samples": [failure.id for failure in one.failures[:_SAMPLES]],
        }
        for one in verdicts
    ]
    failures = [list(failure) for one in verdicts for failure in one.failures]
    return {
        "document": call.once(audited_model).title,
        "results": dict(Counter(one.result for one in verdicts)),
        **table_of(["rule", "result", "checked", "failed", "samples", "note"], rows),
        "failures": behind_handle(call, table(Failure._fields, failures)),
    }


def judge(call: Call, rules: list[Json]) -> list[Verdict]:
    skip_closed(call, call.once(audited_model).closed_worksets)
    verdicts = []
    for rule, answered in _read_together(call, rules):
        try:
            with gaps_of(call, rule["name"]):
                verdicts.append(_verdict(call, rule, answered))
        except ToolError as error:
            if error.code != "invalid_arguments":
                raise
            # A standard serves many projects, and one may lack a level or a family that it names.
            verdicts.append(Verdict(rule["name"], "not checked", 0, [], error.message))
    return verdicts


def _read_together(
    call: Call, rules: list[Json]
) -> Iterator[tuple[Json, tuple[Answers, str] | None]]:
    """One unknown name fails a whole trip. Its rules are then left to be read one by one."""
    for start in range(0, len(rules), _RULES_IN_A_TRIP):
        some = {f"elements of '{one['name']}'": one for one in rules[start:][:_RULES_IN_A_TRIP]}
        try:
            questions = {
                key: question_of(Selector.parse(rule["where"]), _demands(rule)[2], _LABELS)
                for key, rule in some.items()
            }
            answers = read_model(call, **questions) if len(some) > 1 else None
        except ToolError as error:
            if error.code != "invalid_arguments":
                raise
            answers = None
        for key, rule in some.items():
            yield rule, (answers, key) if answers else None


def _demands(rule: Json) -> tuple[Selector, list[str], list[str]]:
    """Its conditions, its unique fields, and all the fields that both need."""
    required = Selector.parse(
        {"parameterFilters": rule.get("require", ()), "units": rule.get("units")}
    )
    unique = names.distinct(rule.get("unique", ()))
    return required, unique, [*filtered_fields(required), *unique]


def _verdict(call: Call, rule: Json, answered: tuple[Answers, str] | None) -> Verdict:
    model, skipped_before = call.once(audited_model), call.skipped_count
    required, unique, fields = _demands(rule)
    reading: Json = {"count_links": False, "may_be_absent": True, "answered": answered}
    selection = select(call, rule["where"], fields, _LABELS, judged=fields, **reading)
    names.require_same_document(model.key, selection.key)
    model.note_edits(call, selection.state)
    columns, notes = Columns(selection.facts), []
    for name in filtered_fields(Selector.parse(rule["where"])):
        columns.account_for_absent(call, name)
    for name in dict.fromkeys(fields):
        try:
            columns.account_for_absent(call, name)
        except ToolError as error:  # A required parameter that nobody has added is a finding.
            notes.append(error.message)
    if others := [f"{n} {WHY_LEFT_OUT[why]}" for why, n in selection.not_counted.items()]:
        notes.append(f"Left out: {', '.join(others)}.")
    if not selection.rows:
        return Verdict(
            rule["name"], "not checked", 0, [], " ".join(["No element matches.", *notes])
        )

    reasons = defaultdict(list)
    for condition in required.all_of:
        alone = required._replace(all_of=[condition])
        meeting = set(
            matching_rows(alone, columns, selection.rows, partial(columns.found.skip, call))
        )
        for row in selection.rows:
            if row not in meeting:
                reasons[row].append(_breach(condition, columns[condition.field], row))
    for row, reason in _repeats(selection, [columns[name] for name in unique]):
        reasons[row].append(reason)
    failures = [
        Failure._make(
            [
                rule["name"],
                selection.ids[row],
                *(selection.facts[label][row] for label in _LABELS),
                " ".join(dict.fromkeys(reasons[row])),
            ]
        )
        for row in selection.rows
        if row in reasons
    ]
    has_gaps = call.skipped_count > skipped_before or model.closed_worksets
    result = "failed" if failures else "incomplete" if has_gaps else "passed"
    return Verdict(rule["name"], result, len(selection.rows), failures, " ".join(notes) or None)


def _lack(field: Field, row: int) -> str | None:
    if row in field.unreadable:
        return f"{field.name} has no usable value. {field.unreadable[row]}"
    return None if field.is_on(row) else f"It has no parameter {field.name}."


def _held(field: Field, row: int, with_feet: bool = False) -> str:
    value = field.shown(row)
    return (
        f"'{value}'" if isinstance(value, str) else str(yes_or_no(field.with_unit(row, with_feet)))
    )


def _breach(condition: Condition, field: Field, row: int) -> str:
    if lack := _lack(field, row):
        return lack
    if not field.is_filled(row):
        return f"{field.name} is empty."
    values = ", ".join(_comparable(value, field.unit(row)) for value in condition.values)
    wanted = f"{_WORDING[condition.how]} {values}".strip()
    return f"{field.name} is {_held(field, row, condition.needs_unit)}, and must {wanted}."


def _comparable(value: str, unit: str | None) -> str:
    """Also in the unit of what the element has, so that 660.4 mm can be held against 32 in."""
    size = quantity(value, unit) if unit else None
    if size is None or value.endswith(str(unit)):
        return value
    is_bare = quantity(value, None) is not None
    return f"{value} {unit}" if is_bare else f"{value} ({tidy(size)} {unit})"


def _repeats(selection: Selection, fields: list[Field]) -> Iterator[tuple[int, str]]:
    comparable = []
    for row in selection.rows:
        if lack := next(filter(None, (_lack(field, row) for field in fields)), None):
            yield row, lack
        else:
            comparable.append(row)
    for rows in repeats(fields, comparable):
        for row in rows:
            values = " with ".join(
                f"{f.name} {_held(f, row) if f.is_filled(row) else 'empty'}" for f in fields
            )
            other = selection.ids[rows[1] if row == rows[0] else rows[0]]
            more = f" and {counted(len(rows) - 2, 'other')}" if len(rows) > 2 else ""
            yield row, f"{values} is also on {other}{more}."
