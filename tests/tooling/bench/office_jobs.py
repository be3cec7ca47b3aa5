"""Work that grows with the model, written so that it runs on the sample and on Snowdon."""

from __future__ import annotations

import json
from typing import NamedTuple

from tests import ROOT
from tests.support.examples import DRY, WALLS

DOORS = {"categories": ["Doors"]}
PLAN, SHEET = "Timed plan", "T100"


class Names(NamedTuple):
    """What the jobs need to know of a model."""

    level: str
    link: str | None  # To compare datums with. A dump has no grid lines.
    door_type: int
    loose: dict  # Selects what can be moved.


SAMPLE = Names("Level 1", "Structure", 401, {"elementIds": [2201]})
SNOWDON = Names("L2", None, 387960, {"categories": ["Planting"]})


def preparations(names):
    plan = {
        "kind": "plan",
        "name": PLAN,
        "level": names.level,
        "around": names.loose,
        "scale": 5000,
    }
    yield "create_views", {"views": [plan]}
    yield "create_sheets", {"sheets": [{"number": SHEET, "name": "Timed"}]}


def jobs(names, folder):
    """Each is a tool, a remark and a function from a new file's stem to the arguments."""

    def job(tool, remark="", **arguments):
        return tool, remark, lambda stem: arguments

    def saving(tool, suffix, **arguments):
        return tool, "", lambda stem: {**arguments, "path": str(folder / f"{stem}{suffix}")}

    (folder / "Pivot.rfa").write_text(json.dumps({"Category": "OST_Doors"}))
    standard, snapshot = str(ROOT / "docs/example-standard.csv"), str(folder / "stdio.json.gz")
    workbook, loose = str(folder / "stdio.xlsx"), {"where": names.loose, **DRY}
    clash = {"a": WALLS, "b": {"categories": ["Floors", "Furniture"]}}
    numbering = [{"parameter": "Mark", "template": "W-{#####}"}]
    return [
        job("find_clashes", "walls with floors and furniture", **clash),
        job("check_rules", path=standard),
        saving("save_snapshot", ".json.gz"),
        job("compare_snapshot", path=snapshot),
        saving("save_report", ".html", rules=standard, views=[PLAN]),
        job("model_health"),
        *([job("compare_link_datums", link=names.link)] if names.link else []),
        job("view_info", view=PLAN),
        job("export_view", "walls highlighted", view=PLAN, highlight=WALLS),
        job("lookup_revit_api", name="Level.Create"),
        job("family_audit", "all", families=["*"]),
        job("purge_unused", "its plan"),
        job("delete_elements", "its plan", where=names.loose),
        job("plan_parameter_writes", "all walls", where=WALLS, set=numbering),
        saving("export_table", ".xlsx", **WALLS, fields=["type", "Mark", "Length", "Comments"]),
        job("read_table", path=workbook),
        job("import_table", path=workbook),
        job("list_changes"),
        job("create_views", views=[{"kind": "3d", "name": "All", "around": WALLS}], **DRY),
        job("edit_views", views=[PLAN], around=WALLS, **DRY),
        job("create_sheets", sheets=[{"number": "T101", "name": "GA", "views": [PLAN]}], **DRY),
        job("place_views", sheets=[{"sheet": SHEET, "views": [PLAN]}], **DRY),
        job(
            "add_revision",
            "all sheets",
            description="Tender",
            where={"categories": ["Sheets"]},
            **DRY,
        ),
        job("color_by_value", view=PLAN, field="type", **WALLS, **DRY),
        job("tag_elements", view=PLAN, **DOORS, **DRY),
        job("create_schedule", name="Timed walls", category="Walls", fields=["Mark"], **DRY),
        job("export_files", "all sheets", format="pdf", sheets=["*"], folder=str(folder), **DRY),
        job("copy_elements", dxMm=500, dyMm=0, **loose),
        job("rotate_elements", angleDeg=30, each=True, **loose),
        job("mirror_elements", startMm=[0, 0], endMm=[0, 1], **loose),
        job("pin_elements", "all walls", where=WALLS, **DRY),
        job("duplicate_type", type=names.door_type, name="Timed", **DRY),
        job("bind_parameters", parameters=[{"name": "Lot", "dataType": "text", **WALLS}], **DRY),
        job("load_families", paths=[str(folder / "Pivot.rfa")], **DRY),
        job("reload_links", "its plan", links=["*"]),
    ]
