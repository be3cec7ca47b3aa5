"""How `doctor --self-test` tries these tools."""

from pathlib import Path

from ...core.results import Json
from ...revit.trials import WALLS, Subjects, Trial, Trials


def _workbook(on: Subjects) -> Json:
    return {**WALLS, "fields": ["Mark", "Length"], "path": on.file("Test.xlsx"), "plain": True}


def _new_height(on: Subjects) -> Json:
    Path(on.file("Test.csv")).write_text("Mark,Unconnected Height (m)\nTest A,3\n")
    return {"path": on.file("Test.csv"), "key": "Mark", "where": WALLS}


TRIALS: Trials = {
    "export_table": Trial(_workbook, {"rowCount": 2}, files={"Test.xlsx": b"PK"}),
    "read_table": Trial(
        lambda on: {"path": on.file("Test.xlsx")},
        [[2, "Test A", 6000], [3, "Test B", 4000]],
        before=lambda on: on.call("export_table", **_workbook(on)),
        then=lambda _, data: [[*row.values()] for row in data["rows"]],
    ),
    "import_table": Trial(_new_height, {"rows": [{"old": 2500, "new": 3000}]}),
}
