"""Exporting a Navisworks file."""

from __future__ import annotations

from ...core import schema
from ...core.call import Call
from ...core.record import WRITE, tool
from ...core.results import Json
from .common import DOCUMENT, OFF, TOKEN, chosen_by, pass_through

_NWC_ON = (
    *("exportElementIds", "exportRoomAsAttribute", "exportRoomGeometry", "exportUrls"),
    *("convertLinkedCadFormats", "divideFileIntoLevels", "findMissingMaterials"),
)
_NWC_OFF = ("convertElementProperties", "exportParts", "convertLights", "exportLinks")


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
        "confirmToken": TOKEN,
        "document": DOCUMENT,
    },
    required=["path"],
    keywords="clash coordination nwc",
)
def export_nwc(call: Call) -> Json:
    scope = chosen_by(call, "scope", {"view": "view", "selection": "elementIds"})
    replaced = {"scope": scope} if scope else {}
    if scope == "view":
        replaced["view"] = str(call.arguments["view"])
    return pass_through(call, **replaced)
