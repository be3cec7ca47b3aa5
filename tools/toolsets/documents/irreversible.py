"""How the socket add-in does to a document what no rollback covers, once the user has agreed."""

from __future__ import annotations

from pathlib import Path, PureWindowsPath
from typing import Any

from ....protocol.errors import invalid
from ...addins.script.routines import (
    ELEMENTS,
    REVIT_FILE,
    WRITING,
    change_for_good,
    survey,
)
from ...addins.script.running import Outcome
from ...core.call import Call
from ...core.results import Json, present

STATE = (*ELEMENTS, *WRITING, REVIT_FILE, "DocumentState.cs")


def look(call: Call, routine: str, **request: Any) -> Any:
    """A part of a title will do, as on the job add-in: a plan names the document."""
    return survey(call, routine, wholeName=False, **request)


def perform(call: Call, routine: str, **request: Any) -> Outcome:
    return change_for_good(call, routine, {"wholeName": False, **request})


def done(call: Call, summary: str, warnings: list[str], **facts: Any) -> Json:
    """In the shape of the job add-in's answers."""
    heading = {"document": call.document, "summary": summary, "dryRun": False, "failedStep": None}
    return {**heading, **facts, **present(warnings=warnings or None)}


def model_path(call: Call, argument: str, endings: tuple[str, ...], server: bool = True) -> str:
    """Revit would read a relative path from a folder that nobody chose."""
    path: str = call.arguments[argument].strip()
    parts = PureWindowsPath(path)
    on_server = server and path.upper().startswith("RSN://")
    if (
        not (on_server or parts.is_absolute() or Path(path).is_absolute())
        or ".." in parts.parts
        or parts.drive.startswith(("\\\\?", "\\\\."))
        or parts.suffix.lower() not in endings
    ):
        raise invalid(
            f"{argument} must be a full local or UNC path{' or RSN://' * server}, without '..', "
            f"ending in {' or '.join(endings)}. A cloud model has no such path."
        )
    return path
