"""Slots, served by Slots.cs through the socket add-in."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from ...core.call import Call
from ...revit import names, naming
from ...revit.arguments import id_gaps
from ...revit.fields import Field, ParameterInfo
from ...revit.selector import by_ids, refuse_links, type_parameter
from ...revit.slots import (
    YES_NO,
    Change,
    Choice,
    Document,
    Slot,
    Table,
    Target,
    Value,
    Written,
    kind_of,
    yes_or_no,
)
from ..reading.columns import Columns, question_for
from ..reading.engine import read_model
from ..reading.matches import select_table
from ..script.routines import (
    ID_GAPS,
    NAME_SCOPE,
    PARAMETER_TO_WRITE,
    PARAMETER_VALUES,
    WRITING,
    program_for,
    request_to,
    survey,
)
from ..script.running import run_write
from ..script.slices import SLICES, Work, joined, survey_in_slices

_OWN = (f"addins/slots/{name}.cs" for name in ("Slots", "Setter", "Choices"))
SLOTS = (*PARAMETER_TO_WRITE, *WRITING, ID_GAPS, *_OWN)
PLAN_SLOTS = (
    *SLOTS,
    SLICES,
    NAME_SCOPE,
    PARAMETER_VALUES,
    "addins/slots/SlicedSlots.cs",
    "addins/slots/Namesakes.cs",
    "addins/slots/WritePlan.cs",
)
_READING = Work("values", ", or change fewer at once")

# Built-in parameters that may differ between groups. The API does not say which do.
_VARY_IN_GROUPS = ("ALL_MODEL_MARK", "ROOM_NAME", "ROOM_NUMBER")


class ScriptModel:
    def __init__(self, call: Call) -> None:
        self._call = call

    def check_size(self, writes: int) -> None:
        """One transaction holds any number."""

    def query(self, arguments: Mapping[str, Any]) -> Table:
        if not arguments.get("plain"):
            refuse_links(arguments)
        found = select_table(self._call, arguments, arguments["fields"], ["uniqueId"])
        # One name can mean a length on one element and text on another: a column for each unit.
        columns = [
            (name, field.without_unsized() if arguments.get("plain") else field, unit)
            for name, field in found.fields.items()
            for unit in _units(field, found.rows)
        ]
        rows = [
            [found.ids[row], *(_cell(field, row, unit) for _, field, unit in columns)]
            for row in found.rows
        ]
        return Table(
            Document(found.title, found.key),
            [name for name, _, _ in columns],
            [unit for _, _, unit in columns],
            rows,
            [found.facts["uniqueId"][row] for row in found.rows],
            found.heading(),
        )

    def read(
        self, targets: Sequence[Target], *, namesakes: bool = True
    ) -> tuple[Document, list[Slot | str]]:
        """With `namesakes` it needs PLAN_SLOTS. A step goes without, and has few targets."""
        places: dict[tuple[str, str | None], int] = {}
        request = {
            "idGaps": id_gaps([target.element_id for target in targets]),
            "named": [places.setdefault(target[1:3], len(places)) for target in targets],
            "parameters": [(name, known_id, type_parameter(name)) for name, known_id in places],
        }
        if namesakes:
            answer = survey_in_slices(self._call, "SlicedSlots", _READING, **request)
        else:
            answer = joined(survey(self._call, "Slots", **request))
        failed = [one for one, row in zip(targets, answer["rows"]) if isinstance(row, dict)]
        if ids := _ids_as_read(self._call, [one for one in failed if one.as_read]):
            exact = [Target(*one[:2], ids.get(one, one.parameter_id)) for one in targets]
            return self.read(exact, namesakes=namesakes)
        infos = [ParameterInfo.parse(described) for described in answer["descriptions"]]
        choices = dict(enumerate(list(map(Choice._make, one)) for one in answer["choices"]))
        rivals: dict[int, dict[int, str]] = defaultdict(dict)
        for among, element, text in answer.get("namesakes", ()):
            rivals[among][element] = text

        def parsed(row: list[Any]) -> Slot:
            known_as = row.pop() if namesakes else None
            described, *facts, read_only, changes_type, listed, among = row
            slot = _slot(infos[described]._replace(read_only=read_only), *facts)
            others = None if among is None else rivals[among]
            return slot._replace(
                choices=choices.get(listed, ()),
                namesakes=others,
                known_as=known_as,
                changes_type=changes_type,
            )

        slots = [_failure(row) if isinstance(row, dict) else parsed(row) for row in answer["rows"]]
        return Document(answer["title"], answer["key"], answer["opening"]), slots

    def write(self, document: Document, changes: Sequence[Change], undo_name: str) -> Written:
        request = request_to(
            "WritePlan", self._call, **write_request(document, changes, check_old=True)
        )
        outcome = run_write(self._call, program_for(self._call), request, undo_name=undo_name)
        return Written(outcome.read_back[0], outcome.warnings, deleted=outcome.changes["deleted"])


def _ids_as_read(call: Call, targets: Sequence[Target]) -> dict[Target, str]:
    """The read engine alone knows which of several parameters of one name it shows."""
    if not targets:
        return {}
    scope = by_ids([one.element_id for one in targets])
    fields = dict.fromkeys(one.parameter for one in targets)
    question = question_for(fields, ["id"], **scope, mayBeGone=True, mayBeAbsent=True)
    columns = Columns(read_model(call, elements=question)["elements"])
    rows = {element: row for row, element in enumerate(columns.found["id"])}
    present = (one for one in targets if one.element_id in rows)
    infos = {one: columns[one.parameter].infos[rows[one.element_id]] for one in present}
    return {one: info.id for one, info in infos.items() if info and info.kind != "field"}


def write_request(document: Document, changes: Sequence[Change], check_old: bool) -> dict[str, Any]:
    """What Slots.Write takes."""
    in_the_way = naming.in_the_way(changes)

    def order(target: Target, slot: Slot, new: Value) -> dict[str, Any]:
        fields: dict[str, Any] = {"id": target.element_id, "parameterId": slot.parameter_id}
        if slot.owner_id != target.element_id:
            fields["type"] = slot.owner_id
        if slot.unit:
            fields["unit"] = slot.unit
        if check_old:
            fields["old"] = slot.value
        if slot.instances:
            fields["instances"] = slot.instances
        if not (check_old and slot.holds(new)):
            fields["new"] = new
        if slot.key in in_the_way:
            fields["park"] = True
        return fields

    orders = [order(*change) for change in changes]
    return {"key": document.key, "opening": document.opening, "changes": orders}


def _units(field: Field, rows: list[int]) -> list[str | None]:
    return list(dict.fromkeys(field.unit(row) for row in rows if field.infos[row])) or [None]


def _cell(field: Field, row: int, unit: str | None) -> Value:
    """A size is not rounded, since it may yet be converted."""
    if field.unit(row) != unit:
        return None
    value: Value = field.raw[row] if unit else yes_or_no(field.shown(row))
    return value


def _failure(row: dict[str, Any]) -> str:
    lookup = (row["details"] or {}).get("lookup")
    return names.explain(lookup).message if lookup else str(row["error"])


def _slot(
    info: ParameterInfo,
    unique_id: str,
    owner_id: int,
    value: Value,
    label: str | None,
    instances: int | None,
    other_user: str | None,
    pinned: bool,
    group_size: int,
    varies_across_groups: bool | None,
    out_of_date: bool,
    closed_to_users: bool,
) -> Slot:
    locked = None
    if info.read_only:
        locked = f"{info.name} is read-only: Revit or a formula works it out."
    elif closed_to_users:
        locked = f"{info.name} is locked against editing: the add-in that made it maintains it."
    elif other_user:
        locked = f"Element {owner_id} is checked out by {other_user}, who must relinquish it first."
    elif out_of_date:
        locked = f"Element {owner_id} has changed in the central model. Reload Latest first."
    elif group_size > 1 and not varies_across_groups and info.id not in _VARY_IN_GROUPS:
        locked = (
            f"The element is in a group that is placed {group_size} times, and {info.name} cannot "
            "vary between groups. Change it in Revit's Edit Group mode."
        )
    notes = ["The element is pinned."] * pinned + ["The element is in a group."] * (group_size > 0)
    kind = YES_NO if info.yes_no else kind_of(info.storage)
    note = " ".join(notes) or None
    slot = Slot(owner_id, info.id, info.name, kind, value, info.unit, instances, locked, note)
    is_others = bool(other_user or out_of_date) and not (info.read_only or closed_to_users)
    return slot._replace(label=label, unique_id=unique_id, is_others=is_others)
