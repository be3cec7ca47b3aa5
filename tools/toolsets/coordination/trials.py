"""How `doctor --self-test` tries these tools."""

from ...core.results import Json
from ...revit.trials import WALLS, Subjects, Trial, Trials

_LONG = {"parameter": "Length", "operator": "greater", "value": "5 m"}


def _since_a_move(on: Subjects) -> Json:
    snapshot = {"path": on.file("Test.json.gz")}
    on.call("save_snapshot", **snapshot)
    on.call("move_elements", elementIds=[on.wall], dxMm=250)
    return snapshot


TRIALS: Trials = {
    "find_clashes": Trial(
        lambda on: {"a": {"elementIds": [on.wall]}, "b": {**WALLS, "links": [on.link]}},
        {"total": 1},
    ),
    "check_rules": Trial(
        lambda _: {"rules": [{"name": "Test", "where": WALLS, "require": [_LONG]}]},
        {"rows": [{"checked": 2, "failed": 1}]},
    ),
    "save_snapshot": Trial(
        lambda on: {"path": on.file("Test.json.gz")}, files={"Test.json.gz": b"\x1f\x8b"}
    ),
    "compare_snapshot": Trial(_since_a_move, {"added": 0, "deleted": 0, "moved": 1}),
    "save_report": Trial(
        lambda on: {"path": on.file("Test.html"), "views": [on.plan]},
        {"notChecked": 0},
        files={"Test.html": b"<!"},
    ),
}
