"""The selection, which is also the only way to ask the add-in whether an id is in the model."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ....protocol.errors import ToolError
from ....protocol.socket.client import fits
from ...addins.stock.commands import after_write, by_id, find, run_command, unless_disabled
from ...core.call import Call
from ...core.results import Json
from .arguments import LARGEST_ID

OPERATE = "operate_element"


class Inconclusive(ToolError):
    """The selection does not follow Select, so it says nothing about which ids exist."""


def operation(action: str, ids: Sequence[Any], **settings: Any) -> Json:
    return {"data": {"action": action, "elementIds": list(ids), **settings}}


def selected(call: Call) -> list[Json]:
    """Every selected element. A model must be open, or the add-in opens a dialog."""
    return list(run_command(call, "get_selected_elements", {"limit": 0}))


class Selection:
    """One call's use of the selection. It holds only elements that exist."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._users = by_id(selected(call))
        self.held = self._users
        self._moved = False
        self._proven = False

    def look_up(self, ids: Sequence[int]) -> dict[int, Json]:
        """Those of the ids that are in the model. They are selected until `put_back`."""
        if not all(one in self.held for one in ids):
            if not fits(OPERATE, operation("Select", list(self._users))):
                raise ToolError("revit_error", "The selection is too large to put back afterwards.")
            self._select(ids)
            if self.read().keys() != set(ids):
                self.prove(ids)
        return {one: self.held[one] for one in ids if one in self.held}

    def read(self) -> dict[int, Json]:
        self.held = by_id(selected(self._call))
        return self.held

    def prove(self, ids: Sequence[int]) -> None:
        """Raise unless the selection follows Select. Only then does it show that an id is gone."""
        self._proven |= bool(self.held) and self.held.keys() != self._users.keys()
        if self._proven:
            return
        levels = unless_disabled(lambda: find(self._call, 1, filterCategory="OST_Levels"))
        if levels is None:
            return  # There is nothing to try it with.
        if levels:
            self._select([levels[0]["Id"]])
            self._proven = by_id(selected(self._call)).keys() == {levels[0]["Id"]}
            self._select(ids)
        if not self._proven:
            raise Inconclusive("revit_error", "Revit's selection does not show what was selected.")

    def put_back(self) -> None:
        if self._moved and self.held.keys() != self._users.keys():
            # The add-in refuses an empty list, but an id that no element has selects nothing.
            ids = list(self._users) or [LARGEST_ID]
            after_write(self._call, "putting the selection back", lambda: self._select(ids))

    def _select(self, ids: Sequence[int]) -> None:
        # Sent as a read: if its answer is lost, the model is still as it was.
        run_command(self._call, OPERATE, operation("Select", ids))
        self._moved = True
