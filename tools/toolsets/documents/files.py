"""Opening, saving, syncing, closing and exporting documents, and Undo."""

from __future__ import annotations

import ntpath
from typing import Any

from ....protocol.errors import ToolError
from ...addins.job.jobs import Jobs, fields_of, notices
from ...core import schema
from ...core.call import Call
from ...core.record import WRITE, tool
from ...core.results import Json

DOCUMENT = schema.name("Part of an open document's title or file name")
OFF = schema.boolean(default=False)

_TOKEN = schema.name("From the first call, whose other arguments must be repeated")
_NAMES = schema.array(schema.name(), minItems=1)
_RELINQUISHED = ("borrowed", *(f"{k}_worksets" for k in ("user", "family", "view", "standard")))
_NWC_ON = (
    *("exportElementIds", "exportRoomAsAttribute", "exportRoomGeometry", "exportUrls"),
    *("convertLinkedCadFormats", "divideFileIntoLevels", "findMissingMaterials"),
)
_NWC_OFF = ("convertElementProperties", "exportParts", "convertLights", "exportLinks")


def pass_through(call: Call, **replaced: Any) -> Json:
    """Send the arguments as the job of the tool's name. A confirm token is the add-in's own."""
    reply = Jobs(call).act(call.tool.name.replace("_", "-"), fields_of(call.arguments) | replaced)
    data: Json = {"document": call.document, **reply.data}
    return {**data, "warnings": notices(reply)} if notices(reply) else data


def _chosen_by(call: Call, argument: str, companions: dict[str, str]) -> str | None:
    """The value of `argument`. Each value in `companions` goes with one other argument."""
    arguments = call.arguments
    implied = next((value for value, other in companions.items() if other in arguments), None)
    chosen: str | None = arguments.get(argument, implied)
    for value, other in companions.items():
        if (value == chosen) != (other in arguments):
            raise ToolError(
                "invalid_arguments", f'Give {other} when {argument} is "{value}", and only then.'
            )
    return chosen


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
    worksets = _chosen_by(call, "worksets", {"open": "worksetsOpen", "close": "worksetsClose"})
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
        "confirmToken": _TOKEN,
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
        "confirmToken": _TOKEN,
    },
    required=["document", "comment"],
    keywords="synchronize worksharing relinquish publish",
)
def sync_document(call: Call) -> Json:
    relinquish = _chosen_by(call, "relinquish", {"custom": "relinquishFlags"})
    return pass_through(call, relinquish=relinquish or "all")


@tool(
    addins=("job",),
    effect=WRITE,
    description="Close a background document. To save or to lose changes, the first call only "
    "returns a confirmToken.",
    arguments={"document": DOCUMENT, "save": OFF, "confirmToken": _TOKEN},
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


@tool(
    addins=("job",),
    effect=WRITE,
    description="Export a Navisworks file on the workstation. Options beat settingsXml, which "
    "beats the defaults. To replace a file, the first call only returns a confirmToken.",
    arguments={
        "path": schema.name("Absolute, ending in .nwc"),
        "scope": schema.choice(("model", "view", "selection")),
        "view": schema.either(schema.name(), schema.integer(), description="A 3D view"),
        "elementIds": schema.array(schema.integer(minimum=1), minItems=1),
        "coordinates": schema.choice(("shared", "internal")),
        "parameters": schema.choice(("all", "elements", "none")),
        "facetingFactor": schema.number(exclusiveMinimum=0, maximum=100),
        **dict.fromkeys(_NWC_ON, schema.boolean("Default: true")),
        **dict.fromkeys(_NWC_OFF, schema.boolean()),
        "settingsXml": schema.name("Path of the exporter's settings file"),
        "overwrite": OFF,
        "dryRun": OFF,
        "confirmToken": _TOKEN,
        "document": DOCUMENT,
    },
    required=["path"],
    keywords="clash coordination nwc",
)
def export_nwc(call: Call) -> Json:
    scope = _chosen_by(call, "scope", {"view": "view", "selection": "elementIds"})
    replaced = {"scope": scope} if scope else {}
    if scope == "view":
        replaced["view"] = str(call.arguments["view"])
    return pass_through(call, **replaced)
