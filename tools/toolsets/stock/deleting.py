"""delete_element.

The add-in passes over ids that are not in the model, opens a dialog when none is left, and never
checks its commit. So the ids are looked up in the selection before and after the deletion.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ....protocol.errors import ToolError
from ...addins.stock.commands import (
    after_write,
    if_possible,
    require_document,
    run_command,
    unless_disabled,
)
from ...core import schema
from ...core.call import Call
from ...core.record import WRITE, tool
from ...core.results import Json, table
from .arguments import id_from_text, invalid, listing
from .batches import split
from .selection import OPERATE, Selection, operation
from .view import brief_row

_CHECKING = "checking which ids exist"
# Deletes these ids, and returns how many elements went if the command tells.
Delete = Callable[[list[int]], "int | None"]


@tool(
    effect=WRITE,
    idempotent=True,
    description="Delete elements by id, with whatever depends on them, such as a wall's doors. "
    "There is no preview.",
    arguments={"elementIds": schema.array(schema.id_text(), minItems=1)},
    required=("elementIds",),
    keywords="remove erase",
)
def delete_element(call: Call) -> dict[str, Any]:
    def delete(ids: list[int]) -> int:
        params = {"elementIds": list(map(str, ids))}
        return int(run_command(call, "delete_element", params, write=True)["count"])

    ids = [id_from_text(text, "elementIds") for text in call.arguments["elementIds"]]
    return Deletion(call, delete).run(ids)


class Deletion:
    def __init__(self, call: Call, delete: Delete) -> None:
        self._call, self._delete = call, delete
        self._rows: list[list[Any]] = []
        self._unchecked: list[int] = []
        self._absent: list[int] = []
        self._unknown: list[int] = []
        self._count: int | None = 0

    def run(self, asked: Sequence[int]) -> dict[str, Any]:
        call, ids = self._call, list(dict.fromkeys(asked))
        # Measured as text inside the longer command, so that a run fits both.
        runs = split(OPERATE, operation("Select", []), list(map(str, ids)))
        require_document(call)
        selection = if_possible(call, _CHECKING, lambda: Selection(call))
        try:
            for run in runs:
                self._delete_run(ids[run.start : run.stop], None if self._unchecked else selection)
        except ToolError as error:
            raise self._failure(error, ids) from None
        finally:
            if selection and not self._unknown:  # Otherwise Revit is not answering.
                selection.put_back()
        if len(self._absent) == len(ids):
            raise invalid(
                f"None of these ids is in the model: {listing(ids)}. Nothing was deleted."
            )
        return self._data()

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
            data.update(table(["id", "name", "category"], self._rows))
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


def _any_left(selection: Selection, deleted: dict[int, Json]) -> bool:
    if selection.read().keys().isdisjoint(deleted):
        return False
    unless_disabled(lambda: selection.prove(list(selection.held)))
    return True
