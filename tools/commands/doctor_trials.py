"""What `doctor --self-test` tries: each record's trial, reads for real and writes as previews."""

from __future__ import annotations

from tempfile import TemporaryDirectory
from typing import Any

from ..core.pipeline import load_tool
from ..core.record import WRITE
from ..core.results import Json
from ..revit.trials import WALLS, Subjects
from ..toolsets.model.documents import CATALOG_COLUMNS
from .doctor_report import Report


def _records(table: Json | None) -> list[Json]:
    return [dict(zip(table["columns"], row)) for row in table["rows"]] if table else []


def _first(table: Json | None, **wanted: Any) -> Json:
    return next((one for one in _records(table) if wanted.items() <= one.items()), {})


def _active_document(report: Report, variant: str = "") -> Json:
    listed = report.attempt("documents", variant) or {"documents": []}
    return next((one for one in listed["documents"] if one["isActive"]), {})


def run_all(report: Report) -> None:
    with TemporaryDirectory(prefix="revit-mcp-self-test-") as folder:
        subjects = _subjects(report, folder)
        tools = [load_tool(report.session, name) for name in report.session.catalogue]
        trials = [(tool, tool.trial(subjects)) for tool in tools if tool.trial]
        for tool, arguments in trials:
            if tool.effect != WRITE:
                report.attempt(tool.name, **arguments)
    before = _active_document(report, "active")
    if before.get("isWorkshared") is not False:
        reason = "the model is workshared" if before else "the model may be workshared"
        report.add("not run", "dry runs", f"{reason}, where even a dry run can borrow elements")
        return
    state = _state(report, "before", before, subjects)
    for tool, arguments in trials:
        if tool.effect == WRITE:
            takes = tool.schema["properties"]
            # `document` refuses the call if the user has switched to another model meanwhile.
            pin = {"document": before["title"]} if "document" in takes else {}
            if "confirmToken" in takes and "dryRun" not in takes:  # It stops at its plan.
                report.attempt(tool.name, "plan", **arguments, **pin)
            else:
                report.attempt(tool.name, "dry run", **arguments, **pin, dryRun=True)
    same = state == _state(report, "after", _active_document(report, "after"), subjects)
    report.add("ok" if same else "FAILED", "nothing changed", "element counts, wall, modified flag")


def _state(report: Report, when: str, document: Json, subjects: Subjects) -> list[Any]:
    counts = report.attempt("list_catalog", f"categories {when}", section="categories")
    wall = report.attempt("element_details", when, id=subjects.wall)
    return [document.get("isModified"), _records(counts), wall]


def _subjects(report: Report, folder: str) -> Subjects:
    attempt = report.attempt
    catalog = {name: attempt("list_catalog", name, section=name) for name in CATALOG_COLUMNS}
    category = _first(catalog["categories"], builtIn="OST_Furniture").get("name", "")
    furniture = _first(catalog["family-types"], category=category)
    links = (attempt("links_status", "a link") or {}).get("rvtLinks", [])
    loaded = (one["name"] for one in links if one["status"] == "Loaded" and one["instances"] == 1)
    return Subjects(
        wall=_first(attempt("query_elements", "a wall", categories=WALLS, limit=1)).get("id"),
        level=_first(catalog["levels"]).get("name"),
        plan=_first(catalog["views"], type="FloorPlan", isTemplate=False).get("id"),
        schedule=_first(catalog["views"], type="Schedule", isTemplate=False).get("id"),
        family=furniture.get("family"),
        family_type=furniture.get("type"),
        link=next(loaded, None),
        folder=folder,
    )
