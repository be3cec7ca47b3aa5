"""open_document."""

from __future__ import annotations

import ntpath
import time

from ...addins.script.running import note_opening
from ...core import schema
from ...core.call import Call
from ...core.record import WRITE, tool
from ...core.results import Json
from .common import MODEL_ENDINGS, OFF, chosen_by, pass_through
from .irreversible import STATE, done, model_path, perform

_NAMES = schema.array(schema.name(), minItems=1)


def _worksets(call: Call) -> str:
    return chosen_by(call, "worksets", {"open": "worksetsOpen", "close": "worksetsClose"}) or "all"


def _on_job(call: Call) -> Json:
    data = pass_through(call, worksets=_worksets(call))
    call.document = data["document"] = data.get("title") or ntpath.basename(call.arguments["path"])
    return data


@tool(
    effect=WRITE,
    destructive=False,
    description="Open a model on the workstation, detached and in the background by default. "
    "Give other tools its title as `document`, and end with close_document.",
    arguments={
        "path": schema.path("Absolute local or UNC path, or RSN://. Not a cloud model"),
        "mode": schema.choice(
            ("detached", "detached_discard_worksets", "local_copy", "read_only_local"),
            default="detached",
        ),
        "worksets": schema.choice(("all", "none", "open", "close"), "Default: all"),
        "worksetsOpen": _NAMES,
        "worksetsClose": _NAMES,
        "activate": OFF,
        "audit": OFF,
    },
    required=["path"],
    keywords="load rvt file project central audit folder batch",
    csharp=[*STATE, "Opening.cs"],
    job=_on_job,
)
def open_document(call: Call) -> Json:
    arguments, started = call.arguments, time.monotonic()
    path = model_path(call, "path", MODEL_ENDINGS)
    try:
        outcome = perform(
            call,
            "OpenDocument",
            path=path,
            worksets=_worksets(call),
            worksetNames=arguments.get("worksetsOpen") or arguments.get("worksetsClose"),
            **{key: arguments[key] for key in ("mode", "activate", "audit")},
        )
    finally:
        call.document = ntpath.basename(path)  # Not the active one, in which the job ran.
    state, saved_in, warnings = outcome.value["state"], outcome.value["format"], outcome.warnings
    call.document = name = state["title"] or path  # A detached model may have no title.
    note_opening(call, name, state["opening"])
    if saved_in not in (None, state["revit"]):
        warnings.append(f"It was upgraded from Revit {saved_in} in memory. The file is unchanged.")
    shown = ("title", "path", "isWorkshared", "isDetached", "isCentral", "openedAs", "active")
    return done(
        call,
        f"Opened {name}.",
        warnings,
        **{key: state[key] for key in shown},
        worksetsOpen=outcome.value["worksetsOpen"],
        elapsedMs=round((time.monotonic() - started) * 1000),
    )
