"""What `doctor --self-test` tries: reads for real, and writes as dry runs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from revit_mcp_stdio.tools.model.documents import CATALOG_COLUMNS

if TYPE_CHECKING:
    from revit_mcp_stdio.tools.commands.doctor_self_test import Report

Record = dict[str, Any]
_WALLS = ["OST_Walls"]
_COMMENTS = {"parameter": "Comments", "parameterId": "ALL_MODEL_INSTANCE_COMMENTS"}
_FAR_MM = 500_000  # Clear of most buildings, so that a trial wall joins nothing.
# A script has no `document` argument to pin it, so it looks for itself.
_SCRIPT = """if (document.IsWorkshared || document.IsFamilyDocument) return null;
return Level.Create(document, 1000.0);"""


class Subjects(NamedTuple):
    """What the trials work on. Each is empty if the model has none."""

    wall: Record
    level: Record
    plan: Record
    furniture: Record
    link: Record


def _records(table: Record | None) -> list[Record]:
    return [dict(zip(table["columns"], row)) for row in table["rows"]] if table else []


def _first(table: Record | None, **wanted: Any) -> Record:
    return next((one for one in _records(table) if wanted.items() <= one.items()), {})


def _active_document(report: Report, variant: str = "") -> Record:
    listed = report.attempt("documents", variant) or {"documents": []}
    return next((one for one in listed["documents"] if one["isActive"]), {})


def run_all(report: Report) -> None:
    subjects = _reads(report)
    before = _active_document(report)
    if before.get("isWorkshared") is not False:
        reason = "the model is workshared" if before else "the model may be workshared"
        report.add("not run", "dry runs", f"{reason}, where even a dry run can borrow elements")
        return
    state = _state(report, "before", before, subjects)
    _dry_runs(report, before["title"], subjects)
    same = state == _state(report, "after", _active_document(report, "after"), subjects)
    report.add("ok" if same else "FAILED", "nothing changed", "element counts, wall, modified flag")


def _state(report: Report, when: str, document: Record, subjects: Subjects) -> list[Any]:
    counts = report.attempt("list_catalog", f"categories {when}", section="categories")
    wall = report.attempt("element_details", when, id=subjects.wall.get("id"))
    return [document.get("isModified"), _records(counts), wall]


def _reads(report: Report) -> Subjects:
    attempt = report.attempt
    attempt("document_info")
    catalog = {name: attempt("list_catalog", name, section=name) for name in CATALOG_COLUMNS}
    wall = _first(attempt("query_elements", categories=_WALLS, limit=1, includeGeometry=True))
    level = _first(catalog["levels"])
    plan = _first(catalog["views"], type="FloorPlan", isTemplate=False)
    schedule = _first(catalog["views"], type="Schedule", isTemplate=False)
    category = _first(catalog["categories"], builtIn="OST_Furniture").get("name", "")
    attempt("aggregate_elements", categories=_WALLS, groupBy=["level"])
    attempt("element_details", id=wall.get("id"))
    attempt("list_relations", relation="level-rooms", sourceName=level.get("name"))
    attempt("list_views")
    attempt("view_summary", view=plan.get("id"))
    attempt("view_info", view=plan.get("id"))
    attempt("export_view", view=plan.get("id"), pixelSize=400)
    attempt("schedule_data", schedule=schedule.get("id"))
    attempt("list_warnings", includeElements=True)
    attempt("model_health")
    attempt("parameter_fill_check", categories=_WALLS, parameters=["Comments"])
    attempt("shared_coordinates")
    links = (attempt("links_status") or {}).get("rvtLinks", [])
    loaded = [one for one in links if one["status"] == "Loaded" and one["instances"] == 1]
    link = loaded[0] if loaded else {}
    attempt("compare_link_datums", link=link.get("name"))
    attempt("lookup_revit_api", name="Level.Create")
    write = {"elementId": wall.get("id"), **_COMMENTS, "value": "self-test"}
    attempt("plan_parameter_writes", writes=[write] if wall else None)
    return Subjects(wall, level, plan, _first(catalog["family-types"], category=category), link)


def _dry_runs(report: Report, title: str, subjects: Subjects) -> None:
    def dry_run(tool: str, **arguments: Any) -> None:
        # `document` refuses the call if the user has switched to another model meanwhile.
        report.attempt(tool, "dry run", **arguments, dryRun=True, document=title)

    wall_id, level = subjects.wall.get("id"), subjects.level.get("name")
    walls = [wall_id] if wall_id else None
    new_wall = {"startMm": [_FAR_MM, 0], "endMm": [_FAR_MM, 3000], "level": level}
    family, type_name = subjects.furniture.get("family"), subjects.furniture.get("type")
    dry_run("set_parameter", elementId=wall_id, **_COMMENTS, value="self-test")
    dry_run("move_elements", elementIds=walls, dxMm=10, dyMm=0)
    dry_run("create_wall", **new_wall)
    dry_run("place_family", family=family, typeName=type_name, xMm=_FAR_MM, yMm=0, level=level)
    dry_run("delete_elements", elementIds=walls)
    dry_run("run_batch", steps=[{"command": "create-wall", **new_wall}] if level else None)
    view = subjects.plan.get("id")
    dry_run("set_view_visibility", view=view, hideCategories=_WALLS, templateMode="detach")
    dry_run("align_link_datums", link=subjects.link.get("name"))
    report.attempt("send_code_to_revit", "dry run", code=_SCRIPT, dryRun=True)
