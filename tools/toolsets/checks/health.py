"""model_health."""

from __future__ import annotations

from typing import Any, Callable

from ....protocol.errors import ToolError
from ...addins.job.reads import as_given
from ...addins.reading.engine import (
    Answers,
    by_text,
    elements,
    fact,
    of_category,
    of_class,
    read_model,
)
from ...addins.reading.table import merging
from ...core.call import Call
from ...core.record import READ, tool
from ...core.suggestions import first_few
from ...revit import names
from ...revit.health import health_gap
from ...revit.names import file_name
from ...revit.view_types import is_drawing
from .counts import cad_imports, measured, whole

_ABOUT_UNUSED = (
    "familyTypesUnused counts types of any kind with no instance, also profiles and arrowheads "
    "that are in use. Those with a category have count 0 in list_catalog's family-types. For what "
    "can be deleted, see the plan of purge_unused."
)
_ABOUT_VIEWS = "views has templates and Revit's browsers, which document_info's viewCount has not."
_PROJECT = {
    "name": "PROJECT_NAME",
    "number": "PROJECT_NUMBER",
    "client": "CLIENT_NAME",
    "address": "PROJECT_ADDRESS",
    "buildingName": "PROJECT_BUILDING_NAME",
    "status": "PROJECT_STATUS",
    "author": "PROJECT_AUTHOR",
}
_QUESTIONS = {
    **{name: fact(name) for name in ("application", "file", "fileSize", "units")},
    "project": of_category(
        "OST_ProjectInformation", "id", parameters=[*_PROJECT.values()], mayBeAbsent=True
    ),
    "warnings": fact("warnings"),
    "worksets": fact("worksets"),
    "elements": merging(elements("typeId")),
    "types": of_class("ElementType", "id"),
    "levels": of_class("Level"),
    "grids": of_class("Grid"),
    "views": of_class("View", "id", "viewType", "isTemplate", "isInternalSchedule", "isOnSheet"),
    "designOptions": of_class("DesignOption"),
    "rooms": of_category("OST_Rooms", "id", "roomArea", "isPlaced"),
    "families": of_class("Family", "id", "name", "isInPlace"),
    "groupTypes": of_class("GroupType"),
    "groupsModel": of_category("OST_IOSModelGroups"),
    "groupsDetail": of_category("OST_IOSDetailGroups"),
    "linksRvt": of_class("RevitLinkType"),
    "cadTypes": of_class("CADLinkType", "id", "isLinkedCad"),
    "cadInstances": of_class("ImportInstance", "id", "isLinked"),
    "images": of_class("ImageInstance"),
}


def _views_not_on_sheets(answers: Answers) -> int:
    views = zip(
        *(whole(answers, "views", name) for name in ("viewType", "isTemplate", "isOnSheet"))
    )
    return sum(
        is_drawing(kind) and not (is_template or placed) for kind, is_template, placed in views
    )


def _rooms_without_area(answers: Answers, placed: bool) -> int:
    rooms = zip(whole(answers, "rooms", "roomArea"), whole(answers, "rooms", "isPlaced"))
    return sum(area <= 0 and is_placed == placed for area, is_placed in rooms)


def _file_size(answers: Answers) -> int | None:
    size: int | None = answers["fileSize"]
    if size is None and answers["file"]["path"]:
        raise ToolError(
            "revit_error", "No file is at the model's path, as with a cloud or a detached model."
        )
    return size


def _project(answers: Answers) -> dict[str, str | None] | None:
    if not answers["project"].count:
        return None  # A family.
    fields = {key: answers["project"].parameter(name) for key, name in _PROJECT.items()}
    return {key: None if one.unreadable else one.raw[0] or "" for key, one in fields.items()}


def _in_place(answers: Answers) -> str:
    found = sorted(str(one["name"]) for one in answers["families"].records() if one["isInPlace"])
    return f" In-place families: {first_few(found, 20)}." if found else ""


def _count(key: str) -> Callable[[Answers], int]:
    return lambda answers: answers[key].count


_COUNTS: dict[str, Callable[[Answers], int]] = {
    "elements": _count("elements"),
    "warnings": lambda answers: len(answers["warnings"]),
    "warningGroups": lambda answers: len(by_text(answers["warnings"])),
    **{key: _count(key) for key in ("levels", "grids")},
    "sheets": lambda answers: whole(answers, "views", "viewType").count("DrawingSheet"),
    "views": lambda answers: whole(answers, "views", "isInternalSchedule").count(False),
    "viewTemplates": lambda answers: sum(whole(answers, "views", "isTemplate")),
    "viewsNotOnSheets": _views_not_on_sheets,
    "rooms": _count("rooms"),
    "roomsUnplaced": lambda answers: _rooms_without_area(answers, placed=False),
    "roomsNotEnclosed": lambda answers: _rooms_without_area(answers, placed=True),
    "families": _count("families"),
    "familiesInPlace": lambda answers: sum(whole(answers, "families", "isInPlace")),
    "familyTypesUnused": lambda answers: len(
        set(whole(answers, "types", "id")) - set(whole(answers, "elements", "typeId"))
    ),
    **{key: _count(key) for key in ("groupsModel", "groupsDetail", "groupTypes", "designOptions")},
    "worksets": lambda answers: len(answers["worksets"]),
    "linksRvt": _count("linksRvt"),
    "linksCad": lambda answers: sum(whole(answers, "cadTypes", "isLinkedCad")),
    "cadImports": cad_imports,
    "images": _count("images"),
}
_METRICS: dict[str, Callable[[Answers], Any]] = {
    "revitVersion": lambda answers: answers["application"]["version"],
    "revitBuild": lambda answers: answers["application"]["build"],
    "fileName": lambda answers: file_name(answers["file"]),
    "isWorkshared": lambda answers: answers["file"]["isWorkshared"],
    "fileSizeBytes": _file_size,
    "projectInfo": _project,
    "units": lambda answers: answers["units"],
    "topWarnings": lambda answers: [
        {"text": text, "count": len(warnings)}
        for text, warnings in by_text(answers["warnings"])[:10]
    ],
}


@tool(
    effect=READ,
    description="Audit the model: project information, file size, top warnings, and counts such as "
    "unplaced rooms, views not on sheets, in-place families and CAD imports.",
    keywords="audit health check quality statistics report purge unused in-place families "
    "imported cad unplaced unenclosed rooms",
    also_in=["core"],
    arguments={"document": names.DOCUMENT},
    job=lambda call: {**as_given(call), "note": _ABOUT_UNUSED},
)
def model_health(call: Call) -> dict[str, Any]:
    answers = read_model(call, **_QUESTIONS)

    def read(what: str, metric: Callable[[Answers], Any]) -> Any:
        return measured(call, health_gap(what), metric, answers)

    return {
        "document": answers.title,
        **{key: read(key, metric) for key, metric in _METRICS.items()},
        "counts": {key: read(f"counts.{key}", count) for key, count in _COUNTS.items()},
        "note": f"{_ABOUT_UNUSED} {_ABOUT_VIEWS}{read('in-place names', _in_place) or ''}",
    }
