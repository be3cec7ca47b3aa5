"""delete_element, and the Delete of operate_element. Both show their plan first.

Where scripts run, the step of delete_elements does the work: it can list dependents and roll back.
Elsewhere the add-in's command does. That passes over ids that are not in the model, opens a dialog
when none is left, and never checks its commit. So the ids are looked up in the selection before
and after the deletion.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ....protocol.errors import ToolError, invalid
from ...addins.script.setbacks import NO_SCRIPTS
from ...addins.steps.flow import NEEDS_GROSS_SCHEME
from ...addins.steps.on_socket import ScriptRun, described
from ...addins.stock.commands import (
    after_write,
    by_id,
    find,
    if_possible,
    require_document,
    run_command,
    unless_disabled,
)
from ...core import schema
from ...core.call import Call, Order
from ...core.confirmation import WHOLE_CALL, Approved, approved_plans, question_about
from ...core.pipeline import load_tool
from ...core.record import WRITE, tool
from ...core.results import Json, counted, table
from ...revit.arguments import CONFIRM_TOKEN
from .arguments import id_from_text, listing
from .batches import split
from .selection import OPERATE, Selection, operation
from .view import BRIEF_COLUMNS, brief_row

_CHECKING = "checking which ids exist"
# Deletes these ids, and returns how many elements went if the command tells.
Delete = Callable[[list[int]], "int | None"]


@tool(
    outdone_by="delete_elements",
    effect=WRITE,
    deletes=True,
    description="The Node server's name for delete_elements, which also works without scripts. "
    "The first call only returns the plan and a confirmToken: show the user, then repeat the "
    "call with it.",
    arguments={
        "elementIds": schema.array(schema.id_text(), minItems=1),
        "confirmToken": CONFIRM_TOKEN,
    },
    required=("elementIds",),
)
def delete_element(call: Call) -> dict[str, Any]:
    def delete(ids: list[int]) -> int:
        params = {"elementIds": list(map(str, ids))}
        return int(run_command(call, "delete_element", params, write=True)["count"])

    ids = [id_from_text(text, "elementIds") for text in call.arguments["elementIds"]]
    return delete_once_confirmed(call, ids, delete)


def delete_once_confirmed(call: Call, asked: Sequence[int], by_command: Delete) -> Json:
    ids, approved = list(dict.fromkeys(asked)), approved_plans(call)
    if approved is None or WHOLE_CALL not in approved:
        call.orders = [Order(load_tool(call.session, "delete_elements"), {})]
        try:
            rows = described(call, ids)
        except ToolError as error:
            if approved or error.code not in NO_SCRIPTS:
                raise
        else:
            return _by_script(call, ids, rows, approved)
    return _ByCommand(call, by_command).run(ids, approved)


def _by_script(call: Call, ids: list[int], rows: list[Any], approved: Approved | None) -> Json:
    found = {one: [one, name, category] for one, category, name in rows}
    if not found:
        raise _none_exists(ids)
    order = call.orders[0] = call.orders[0]._replace(arguments={"elementIds": list(found)})
    assert order.tool.step
    run = ScriptRun(call, [order.tool.step.builders["socket"](call, order)], approved)
    call.count = len(found)
    answer = run.report(run.perform())
    if not run.asking:
        verification = answer.pop("verification")
        kept = set(verification.get("after", {}).get("stillPresent", ()))
        call.count = len({*verification["changed"], *answer.get("alsoDeleted", ())} - kept)
        gone = [row for one, row in found.items() if one not in kept]
        answer.update(deletedWithDependents=call.count, **table(BRIEF_COLUMNS, gone))
    absent = [one for one in ids if one not in found]
    return {**answer, "notFound": absent} if absent else answer


def _none_exists(ids: list[int]) -> ToolError:
    return invalid(f"None of these ids is in the model: {listing(ids)}. Nothing was deleted.")


class _ByCommand:
    def __init__(self, call: Call, delete: Delete) -> None:
        self._call, self._delete = call, delete
        self._rows: list[list[Any]] = []
        self._unchecked: list[int] = []
        self._absent: list[int] = []
        self._unknown: list[int] = []
        self._count: int | None = 0

    def run(self, ids: list[int], approved: Approved | None) -> dict[str, Any]:
        call = self._call
        # Measured as text inside the longer command, so that a run fits both.
        spans = split(OPERATE, operation("Select", []), list(map(str, ids)))
        runs = [ids[span.start : span.stop] for span in spans]
        require_document(call)
        if approved is None:
            if_possible(call, "checking for area schemes", lambda: _refuse_schemes(call, ids))
        selection = if_possible(call, _CHECKING, lambda: Selection(call))
        try:
            found = None
            if selection:
                found = if_possible(call, _CHECKING, lambda: _found(selection, runs))
            if question := self._question(ids, found, approved):
                return question
            self._delete_runs(ids, runs, selection if found else None)
        finally:
            if selection and not self._unknown:  # Otherwise Revit is not answering.
                selection.put_back()
        if len(self._absent) == len(ids):
            raise _none_exists(ids)
        return self._data()

    def _question(
        self, ids: list[int], found: dict[int, Json] | None, approved: Approved | None
    ) -> Json | None:
        if found is None:
            plan: Json = {"deletedIfPresent": ids}
        elif found:
            plan = {"requested": table(BRIEF_COLUMNS, list(map(brief_row, found.values())))}
            plan["notFound"] = [one for one in ids if one not in found]
        else:
            raise _none_exists(ids)
        self._call.count = len(found or ids)
        sentence = (
            f"Delete {counted(self._call.count, 'element')} in the active document, and all that "
            "depends on them, such as a wall's doors. Without scripts that cannot be listed."
        )
        facts = plan, [element.get("UniqueId") for element in (found or {}).values()]
        return question_about(self._call, approved, facts, sentence, plan)

    def _delete_runs(
        self, ids: list[int], runs: list[list[int]], selection: Selection | None
    ) -> None:
        try:
            for run in runs:
                self._delete_run(run, None if self._unchecked else selection)
        except ToolError as error:
            raise self._failure(error, ids) from None

    def _delete_run(self, ids: list[int], selection: Selection | None) -> None:
        call = self._call
        present = None
        if selection:
            present = if_possible(call, _CHECKING, lambda: selection.look_up(ids))
        if selection is None or present is None:
            self._add_to_count(self._send(ids))
            self._unchecked += ids
            return
        self._absent += [one for one in ids if one not in present]
        if not present:
            return
        count = self._send(list(present))
        if after_write(call, "confirming the deletion", lambda: _any_left(selection, present)):
            raise ToolError("revit_error", "Revit rolled the deletion back.")
        self._add_to_count(count)
        self._rows += map(brief_row, present.values())

    def _send(self, ids: list[int]) -> int | None:
        try:
            return self._delete(ids)
        except ToolError as error:
            if error.code == "outcome_unknown":
                self._unknown = ids
            raise

    def _add_to_count(self, count: int | None) -> None:
        self._count = None if count is None or self._count is None else self._count + count

    def _data(self) -> dict[str, Any]:
        if self._absent:
            reason = "Not in the model, or gone with an element deleted before it."
            self._call.skip(f"ids {listing(self._absent)}", reason, len(self._absent))
        self._call.count = self._count or len(self._rows)
        data: dict[str, Any] = {"deletedWithDependents": self._count}
        if self._rows or not self._unchecked:
            data.update(table(BRIEF_COLUMNS, self._rows))
        others = {"deletedIfPresent": self._unchecked, "notFound": self._absent}
        return {**data, **{key: ids for key, ids in others.items() if ids}}

    def _failure(self, error: ToolError, ids: list[int]) -> ToolError:
        done = [*(row[0] for row in self._rows), *self._unchecked]
        settled = {*done, *self._absent, *self._unknown}
        outcome = {
            "unknown": self._unknown,
            "notDeleted": [one for one in ids if one not in settled],
        }
        message = f"{len(done)} of {len(ids)} ids were deleted. {error.message}"
        return ToolError(error.code, message, {**self._data(), **outcome})


def _found(selection: Selection, runs: list[list[int]]) -> dict[int, Json]:
    return {one: element for run in runs for one, element in selection.look_up(run).items()}


def _refuse_schemes(call: Call, ids: list[int]) -> None:
    if schemes := by_id(find(call, filterElementType="AreaScheme")).keys() & ids:
        raise invalid(
            f"Leave out {listing(sorted(schemes))}: {NEEDS_GROSS_SCHEME}, "
            "and without scripts we cannot tell which scheme that is."
        )


def _any_left(selection: Selection, deleted: dict[int, Json]) -> bool:
    if selection.read().keys().isdisjoint(deleted):
        return False
    unless_disabled(lambda: selection.prove(list(selection.held)))
    return True
