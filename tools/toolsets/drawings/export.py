"""export_files."""

from __future__ import annotations

from typing import Any

from ....protocol.errors import invalid
from ...addins.exporting.exporter import EXPORTING, Exporter
from ...addins.exporting.formats import FORMATS, IFC_VERSIONS, NWC_DEFAULTS, OF_THE_MODEL
from ...addins.exporting.naming import Wanted, file_name, folder_at
from ...addins.pictures.drawing import SMALLEST_PIXEL_SIZE
from ...addins.reading.selection import select
from ...addins.script.routines import survey
from ...core import schema
from ...core.call import Call
from ...core.record import WRITE, tool
from ...core.results import Json, present, table
from ...revit import names
from ...revit.arguments import CONFIRM_TOKEN, one_of
from ...revit.fields import natural_key
from ...revit.selector import WHERE
from ...revit.templates import Template
from .targets import matched_ids, name_list

_ONLY_FOR = {"combine": "pdf", "setup": "dwg", "ifcVersion": "ifc", "pixelSize": "png"}
_USUAL_IFC, _USUAL_PIXELS = "IFC2x3", 3000


@tool(
    also_in=["core"],
    effect=WRITE,
    description="Export sheets or views as PDF, DWG or PNG files, or the model as IFC or NWC, "
    "named by a template. The model is left unchanged. To replace files, the first call only "
    "returns a confirmToken.",
    arguments={
        "format": schema.choice(FORMATS),
        "sheets": name_list('Numbers, names or ids, or ["*"]'),
        "views": name_list("For IFC and NWC, 3D views or none"),
        "where": WHERE,
        "folder": schema.path("A full path. Its last folder is made if need be"),
        "name": schema.name(
            "Parameters of the sheet or the project. Default: {Sheet Number} {Sheet Name}",
            maxLength=500,
        ),
        "combine": schema.boolean("One PDF, in the order given"),
        "setup": schema.name("A DWG export setup of the model"),
        "ifcVersion": schema.choice(list(IFC_VERSIONS), f"Default: {_USUAL_IFC}"),
        "pixelSize": schema.integer(
            f"A PNG's longer side. Default: {_USUAL_PIXELS}",
            minimum=SMALLEST_PIXEL_SIZE,
            maximum=15000,
        ),
        "dryRun": schema.boolean("Only list the names", default=False),
        "confirmToken": CONFIRM_TOKEN,
        "document": names.DOCUMENT,
    },
    required=["format", "folder"],
    keywords="print plot publish issue drawings drawing set batch cad autocad navisworks",
    csharp=EXPORTING,
)
def export_files(call: Call) -> Json:
    arguments = call.arguments
    kind, folder = arguments["format"], folder_at(arguments["folder"])
    template = Template.parse(arguments["name"]) if "name" in arguments else None
    _check_arguments(arguments)
    revit = _survey(call)
    files = _files(call, revit, template)
    call.count = len(files)
    exporter = Exporter(call, revit, kind, _settings(arguments, revit), folder, files)
    combined = {"combined": list(map(_source, revit["views"]))} if arguments.get("combine") else {}
    if arguments["dryRun"]:
        listed = table(["file", "of"], [[file.name, file.source] for file in files])
        replaces = present(replaces=[*exporter.old] or None)
        return {"document": revit["title"], "dryRun": True, **listed, **combined, **replaces}
    return exporter.question() or {**exporter.run(), **combined}


def _check_arguments(arguments: Json) -> None:
    kind = arguments["format"]
    for key, meant in _ONLY_FOR.items():
        if arguments.get(key) and kind != meant:
            raise invalid(f"{key} is only for the format {meant}.")
    one_of(arguments, "sheets", "views", "where", required=kind not in OF_THE_MODEL)


def _survey(call: Call) -> Json:
    arguments = call.arguments
    matched = matched_ids(call, arguments, "sheets")
    named = {key: list(map(str, arguments.get(key, ()))) for key in ("sheets", "views")}
    revit: Json = survey(
        call,
        "ExportSurvey",
        **(named if matched is None else {"matched": matched}),
        setups="setup" in arguments,
    )
    revit["views"] = list({view["id"]: view for view in revit["views"]}.values())
    if matched is not None:
        if not revit["views"]:
            raise invalid("That leaves no sheet or view to export.")
        if others := len(matched) - len(revit["views"]):
            reason = "Only sheets and views are exported, and no placeholder or template."
            call.skip(f"{others} of the {len(matched)} that match", reason, others)
        revit["views"].sort(key=lambda view: natural_key(_source(view)))
    return revit


def _source(view: Json) -> str:
    return str(view["number"] or view["name"])


def _files(call: Call, revit: Json, template: Template | None) -> list[Wanted]:
    kind, views = call.arguments["format"], revit["views"]
    if views and not call.arguments.get("combine"):
        files = [
            Wanted(
                " ".join(filter(None, [view["number"], view["name"]])), [view["id"]], _source(view)
            )
            for view in views
        ]
        owners = [view["id"] for view in views]
    else:
        title = revit["title"].removesuffix(".rvt")
        files, owners = [Wanted(title, [view["id"] for view in views], title)], [revit["project"]]
    if template:
        values = _values(call, template, owners, revit["project"])
        for index, (file, known) in enumerate(zip(files, values)):
            if blanks := template.blanks(known):
                raise invalid(
                    f"'{file.source}' has no {' or '.join(blanks)} for its file name. "
                    "Nothing was written. Fill that in, or take it out of name."
                )
            files[index] = file._replace(name=template.render(known, index + 1))
    return [file._replace(name=file_name(file.name, kind)) for file in files]


def _values(call: Call, template: Template, owners: list[Any], project: int | None) -> list[Json]:
    """The fields of each owner. One that it lacks is taken from Project Information."""
    if not template.fields:
        return [{} for _ in owners]
    ids = list(filter(None, [*owners, project]))
    found = select(call, {"elementIds": ids}, template.fields, count_links=False)
    rows = {found.ids[row]: row for row in found.rows}

    def value(name: str, owner: int | None) -> Any:
        field = found.fields[name]
        holders = (rows[one] for one in (owner, project) if one and field.is_on(rows[one]))
        return next(map(field.shown, holders), None)

    return [{name: value(name, owner) for name in template.fields} for owner in owners]


def _settings(arguments: Json, revit: Json) -> Json:
    if setup := arguments.get("setup"):
        known = {name.casefold(): name for name in revit["setups"]}
        if setup.casefold() not in known:
            raise names.unknown("DWG export setup", setup, known.values(), "Revit's Export dialog")
        return {"setup": known[setup.casefold()]}
    by_format: dict[str, Json] = {
        "ifc": {"version": IFC_VERSIONS[arguments.get("ifcVersion", _USUAL_IFC)]},
        "nwc": NWC_DEFAULTS,
        "png": {"pixelSize": arguments.get("pixelSize", _USUAL_PIXELS)},
    }
    return by_format.get(arguments["format"], {})
