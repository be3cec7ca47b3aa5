"""An office's work on the script host's sample: real changes, and the larger reads."""

import json
from pathlib import Path

from tests.support.examples import MARK, WALLS

EXTRAS = ["ModelFiles", "FamilyContents"]
DOORS = {"categories": ["Doors"]}
GUID = "a55e71d0-0000-4000-8000-000000000200"


def lay_out(folder):
    """The files that the calls below read, and an empty `out` for those that they write."""
    Path(folder, "Shed.rvt").write_text("{}")
    Path(folder, "Pivot.rfa").write_text(json.dumps({"Category": "OST_Doors"}))
    Path(folder, "doors.csv").write_text("Mark,Comments\nD-01,From the schedule\n")
    Path(folder, "out").mkdir()


def changes(folder):
    """Each changes the model, the open documents or the files in `out`."""
    out = Path(folder, "out")
    cost = {"name": "Cost Centre", "guid": GUID, "dataType": "text", **DOORS}
    numbering = {"parameter": "Mark", "template": "N-{###}"}
    return [
        ("create_views", {"views": [{"kind": "plan", "name": "GA", "level": "Roof"}]}),
        ("edit_views", {"views": ["Level 1"], "scale": 50, "around": WALLS}),
        ("create_sheets", {"sheets": [{"number": "A201", "name": "GA", "views": [4002]}]}),
        ("place_views", {"sheets": [{"sheet": "A102", "titleBlock": "A1", "views": [4002]}]}),
        ("add_revision", {"description": "Tender", "sheets": ["A101"]}),
        ("color_by_value", {**WALLS, "view": "Level 1", "field": "type"}),
        ("tag_elements", {**DOORS, "view": "Level 1"}),
        ("add_text_note", {"view": "Level 1", "text": "Verify on site"}),
        ("create_schedule", {"name": "Walls", "category": "Walls", "fields": ["Mark"]}),
        ("export_files", {"format": "pdf", "sheets": ["A101"], "folder": str(out)}),
        ("open_document", {"path": str(Path(folder, "Shed.rvt"))}),
        ("save_document", {"document": "Sample", "saveAs": str(out / "Copy.rvt")}),
        ("export_nwc", {"path": str(out / "Sample.nwc")}),
        ("copy_elements", {"elementIds": [1005], "toLevels": ["Roof"]}),
        ("rotate_elements", {"elementIds": [2201], "angleDeg": 30}),
        ("mirror_elements", {"elementIds": [2201], "startMm": [0, 0], "endMm": [0, 1]}),
        ("pin_elements", {"elementIds": [201]}),
        ("duplicate_type", {"type": 401, "name": "Wide", "parameters": {"Width": 1000}}),
        ("bind_parameters", {"parameters": [cost]}),
        ("load_families", {"paths": [str(Path(folder, "Pivot.rfa"))]}),
        ("edit_families", {"families": ["Desk"], "operations": [{"op": "purge"}]}),
        ("purge_unused", {}),
        ("plan_parameter_writes", {"writes": [MARK]}),
        ("plan_parameter_writes", {"where": WALLS, "set": [numbering]}),
        ("import_table", {"path": str(Path(folder, "doors.csv")), "key": "Mark", "where": DOORS}),
        ("export_table", {**WALLS, "fields": ["Mark"], "path": str(out / "walls.xlsx")}),
        ("save_snapshot", {"path": str(out / "now.json.gz")}),
        ("save_report", {"path": str(out / "audit.html"), "clashes": [{"a": WALLS, "b": DOORS}]}),
    ]


def reads():
    return [
        ("find_clashes", {"a": WALLS, "b": {"categories": ["Doors", "Furniture"]}}),
        ("check_rules", {"rules": [{"name": "Marks", "where": DOORS, "unique": ["Mark"]}]}),
        ("family_audit", {"families": ["Desk"]}),
    ]


def carry_out(client, tool, arguments):
    """The last answer, once whatever the tool asks about has been agreed to."""
    answer = client.call(tool, arguments)
    data = {} if answer.is_error else answer.data
    if "contextToken" in data:
        return client.call("apply_plan", contextToken=data["contextToken"])
    if "confirmToken" in data:
        return client.call(tool, arguments, confirmToken=data["confirmToken"])
    return answer


def take_files(folder):
    """The names of what was written, which is then removed."""
    files = sorted(Path(folder, "out").iterdir())
    for file in files:
        file.unlink()
    return [file.name for file in files]
