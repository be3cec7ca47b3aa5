"""delete_element.

The add-in passes over ids that are not in the model, and opens a dialog when none is left. No
stock command looks an id up, but the selection holds only elements that exist. So the ids are
selected and read back before the deletion, and the selection is read again after it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.protocol.socket_client import fits
from revit_mcp_stdio.tools.calls import schema
from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.calls.record import WRITE, tool
from revit_mcp_stdio.tools.calls.results import table
from revit_mcp_stdio.tools.stock.addin import Json, after_write, ask, if_enabled, require_document
from revit_mcp_stdio.tools.stock.arguments import id_from_text, invalid, listing
from revit_mcp_stdio.tools.stock.batches import by_id, split
from revit_mcp_stdio.tools.stock.view import brief_row, selection

OPERATE = "operate_element"
# Deletes these ids, and returns how many elements went if the command tells.
Delete = Callable[[list[int]], "int | None"]


def operation(action: str, ids: Sequence[Any], **settings: Any) -> Json:
    return {"data": {"action": action, "elementIds": list(ids), **settings}}


def select(call: Call, ids: Sequence[int]) -> None:
    # Sent as a read: if its answer is lost, nothing has been deleted because of it.
    ask(call, OPERATE, operation("Select", ids))


@tool(
    toolset="stock",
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
        return int(ask(call, "delete_element", params, write=True)["count"])

    ids = [id_from_text(text, "elementIds") for text in call.arguments["elementIds"]]
    return Deletion(call, delete).run(ids)


class Deletion:
    def __init__(self, call: Call, delete: Delete) -> None:
        self._call, self._delete = call, delete
        self._can_check = True
        self._selected = False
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
        before = if_enabled(call, "checking which ids exist", lambda: selection(call))
        self._can_check = before is not None
        try:
            for run in runs:
                self._delete_run(ids[run.start : run.stop])
        except ToolError as error:
            if not self._unknown:
                self._restore(before)
            raise self._failure(error, ids) from None
        self._restore(before)
        if len(self._absent) == len(ids):
            raise invalid(
                f"None of these ids is in the model: {listing(ids)}. Nothing was deleted."
            )
        return self._data()

    def _delete_run(self, ids: list[int]) -> None:
        present = self._present(ids)
        if present is not None:
            self._absent += [one for one in ids if one not in present]
            ids = [one for one in ids if one in present]
        if not ids:
            return
        try:
            count = self._delete(ids)
        except ToolError as error:
            if error.code == "outcome_unknown":
                self._unknown = ids
            raise
        if present is None:
            self._unchecked += ids
        else:
            left = after_write(self._call, "confirming the deletion", lambda: selection(self._call))
            if not by_id(left or ()).keys().isdisjoint(ids):
                raise ToolError("revit_error", "Revit rolled the deletion back.")
            self._rows += [brief_row(present[one]) for one in ids]
        self._count = None if count is None or self._count is None else self._count + count

    def _present(self, ids: list[int]) -> dict[int, Json] | None:
        def look() -> dict[int, Json]:
            select(self._call, ids)
            self._selected = True
            return by_id(selection(self._call))

        found = (
            if_enabled(self._call, "checking which ids exist", look) if self._can_check else None
        )
        self._can_check = found is not None
        return found

    def _restore(self, before: list[Json] | None) -> None:
        gone = {row[0] for row in self._rows}
        ids = [element["Id"] for element in before or () if element["Id"] not in gone]
        if not (self._selected and ids):
            return
        if fits(OPERATE, operation("Select", ids)):
            after_write(self._call, "restoring the selection", lambda: select(self._call, ids))
        else:
            self._call.skip("restoring the selection", "It is too large for one request.")

    def _data(self) -> dict[str, Any]:
        if self._absent:
            reason = "Not in the model, or gone with an element deleted before it."
            self._call.skip(f"ids {listing(self._absent)}", reason, len(self._absent))
        self._call.count = self._count or len(self._rows)
        data: dict[str, Any] = {"deletedWithDependents": self._count}
        if self._unchecked:
            return {**data, "deletedIfPresent": self._unchecked}
        data.update(table(["id", "name", "category"], self._rows))
        return {**data, "notFound": self._absent} if self._absent else data

    def _failure(self, error: ToolError, ids: list[int]) -> ToolError:
        done = [*(row[0] for row in self._rows), *self._unchecked]
        settled = {*done, *self._absent, *self._unknown}
        outcome = {
            "unknown": self._unknown,
            "notDeleted": [one for one in ids if one not in settled],
        }
        message = f"{len(done)} of {len(ids)} ids were deleted. {error.message}"
        return ToolError(error.code, message, {**self._data(), **outcome})
