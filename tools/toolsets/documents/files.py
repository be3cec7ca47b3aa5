"""Opening, saving, syncing and closing documents, and Undo."""

from __future__ import annotations

import ntpath

from ...core import schema
from ...core.call import Call
from ...core.record import WRITE, tool
from ...core.results import Json
from .common import DOCUMENT, OFF, TOKEN, chosen_by, pass_through

_NAMES = schema.array(schema.name(), minItems=1)
_RELINQUISHED = ("borrowed", *(f"{k}_worksets" for k in ("user", "family", "view", "standard")))


@tool(
    addins=("job",),
    effect=WRITE,
    destructive=False,
    description="Open a model on the workstation, detached and in the background by default.",
    arguments={
        "path": schema.name("Absolute local or UNC path, or RSN://. Not a cloud model"),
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
    keywords="load rvt file project central",
)
def open_document(call: Call) -> Json:
    worksets = chosen_by(call, "worksets", {"open": "worksetsOpen", "close": "worksetsClose"})
    data = pass_through(call, worksets=worksets or "all")
    call.document = data["document"] = data.get("title") or ntpath.basename(call.arguments["path"])
    return data


@tool(
    addins=("job",),
    effect=WRITE,
    description="Save a document. The first call only returns a confirmToken.",
    arguments={
        "document": DOCUMENT,
        "saveAs": schema.name("Absolute path on the workstation"),
        "overwrite": OFF,
        "compact": OFF,
        "confirmToken": TOKEN,
    },
    required=["document"],
    keywords="write rvt file copy",
)
def save_document(call: Call) -> Json:
    return pass_through(call)


@tool(
    addins=("job",),
    effect=WRITE,
    description="Synchronise with the central model. The first call only returns a confirmToken.",
    arguments={
        "document": DOCUMENT,
        "comment": schema.name(),
        "relinquish": schema.choice(("all", "none", "custom"), "Default: all"),
        "relinquishFlags": schema.fields(dict.fromkeys(_RELINQUISHED, schema.boolean())),
        "compact": OFF,
        "saveLocalBefore": schema.boolean(default=True),
        "saveLocalAfter": schema.boolean(default=True),
        "confirmToken": TOKEN,
    },
    required=["document", "comment"],
    keywords="synchronize worksharing relinquish publish",
)
def sync_document(call: Call) -> Json:
    relinquish = chosen_by(call, "relinquish", {"custom": "relinquishFlags"})
    return pass_through(call, relinquish=relinquish or "all")


@tool(
    addins=("job",),
    effect=WRITE,
    description="Close a background document. To save or to lose changes, the first call only "
    "returns a confirmToken.",
    arguments={"document": DOCUMENT, "save": OFF, "confirmToken": TOKEN},
    required=["document"],
)
def close_document(call: Call) -> Json:
    return pass_through(call)


@tool(
    addins=("job",),
    effect=WRITE,
    description="Undo the newest change, if the add-in made it. One step, with no redo.",
    arguments={"document": DOCUMENT},
    keywords="revert back rollback mistake",
)
def undo_last(call: Call) -> Json:
    return pass_through(call)
