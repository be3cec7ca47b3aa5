"""A scratch project on the screen, for what works only in the active model.

The user's models stay open behind it, and must be saved: the stock commands and Revit's Undo go to
whichever model is active when they run, and a click can change that after we have looked.
"""

from __future__ import annotations

from typing import Any

from ...protocol.errors import ToolError
from ..addins.script import running
from ..core.results import Json
from .doctor_scratch import LOST_TOUCH, Lacking, Scratch, Stopped


class OnScreen(Scratch):
    def _build(self) -> Json:
        self.revit.require_writes()
        users = self.revit.condition()
        if not users["active"]:
            raise Stopped("your model is no longer the one on the screen")
        if users["obstacle"]:
            raise Lacking(users["obstacle"])
        building = super()._build()
        if not building["seesFolder"]:
            raise Lacking("run it on the computer that runs Revit")
        self._prepare(running.run_irreversible, "PutAway", self._name, path=self._name)
        self.revit.may_have_left = True
        opening = self._prepare(running.run_irreversible, "OpenOnScreen", None, path=self._name)
        self.revit.note_opening(self._name, opening)
        self._require_screen(self._name, "Revit did not put the scratch project on the screen")
        self._prepare(running.read_outcome, "OpenPlan", self._name, plan=building["plan"])
        return building

    def _require_screen(self, name: str, otherwise: str = "another model was clicked on") -> None:
        if not self.revit.run(running.run_read, "Condition", name)["active"]:
            raise Stopped(otherwise)

    def _send(self, tool: str, arguments: Json) -> Any:
        self._require_screen(self.document)
        self.revit.command_may_wait = True
        try:
            data = super()._send(tool, arguments)
        except ToolError as error:
            if error.code not in LOST_TOUCH:
                self.revit.command_may_wait = False
                self._require_screen(self.document)  # Otherwise the tool is not to blame.
            raise
        self.revit.command_may_wait = False
        return data
