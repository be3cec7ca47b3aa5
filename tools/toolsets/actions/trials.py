"""How `doctor --self-test` tries these tools."""

from ...core.results import Json
from ...revit.trials import COMMENT, COMMENTED, WALLS, Subjects, Trial, Trials, on_screen, seen

_NEW_WALL = {
    "startMm": [0, 9000],
    "endMm": [3000, 9000],
    "level": "Test upper",
    "wallType": "Test wall",
    "heightMm": 2700,
}
_BUILT = {"level": "Test upper", "x": [0, 3000], "z": [13000, 15700]}
_SHOWN = {"view": "Test plan", "selected": ["Test A"], "inWindow": lambda marks: "Test A" in marks}


def _the_wall(on: Subjects) -> Json:
    return {"elementIds": [on.wall]}


def _placing(kind: str, y_mm: int, placed: Json) -> Trial:
    return Trial(
        lambda on: {"family": on.family(kind), "level": on.level, "xMm": 2000, "yMm": y_mm},
        model={"FamilyInstance": [placed]},
    )


TRIALS: Trials = {
    "set_parameter": Trial(
        lambda on: {"elementId": on.wall, "parameter": "Unconnected Height", "value": "3.2 m"},
        model={"Wall": [{"z": [10000, 13200]}, {"z": [10000, 12500]}]},
    ),
    "move_elements": Trial(
        lambda on: {"elementIds": [on.wall], "dxMm": 250},
        model={"Wall": [{"x": [250, 6250]}, {"x": [0, 4000]}]},
    ),
    "create_wall": Trial(lambda _: _NEW_WALL, model={"Wall": [{}, {}, _BUILT]}),
    "place_family": _placing(
        "furniture", 2000, {"level": "Test ground", "at": [2000, 2000, 10000]}
    ),
    "place_family door": _placing("door", 0, {"hosted": True, "at": [2000, 0, 10000]}),
    "place_family column": _placing("column", 2000, {"z": [10000, 13000]}),
    "place_family work-plane": _placing("work-plane", 2000, {"at": [2000, 2000, 10000]}),
    "delete_elements": Trial(_the_wall, model={"Wall": [{"x": [0, 4000]}]}),
    "run_batch": Trial(
        lambda on: {
            "steps": [
                {"command": "set_parameter", "elementId": on.wall, **COMMENT},
                {"command": "create_wall", **_NEW_WALL},
            ]
        },
        model={"Wall": [*COMMENTED["Wall"], _BUILT]},
    ),
    "set_view_visibility": Trial(
        lambda on: {
            "view": on.plan,
            "hideCategories": WALLS["categories"],
            "templateMode": "detach",
        },
        model={"ViewPlan": [{"wallsHidden": True}]},
    ),
    "align_link_datums": Trial(
        lambda on: {"link": on.link},
        model={"Level": [{"height": 10050}, {"height": 13000}], "Grid": [{"x": 1050}]},
    ),
    "remove_links": Trial(lambda on: {"links": [on.link]}, model={"RevitLinkInstance": []}),
    "select_elements": on_screen(_the_wall, {"selected": ["Test A"]}, then=seen),
    "select_elements none": on_screen(
        lambda _: {"elementIds": []},
        {"selected": []},
        before=lambda on: on.call("select_elements", **_the_wall(on)),
        then=seen,
    ),
    "show_elements": on_screen(_the_wall, _SHOWN, then=seen),
    "show_elements from a sheet": on_screen(
        _the_wall, _SHOWN, before=lambda on: on.add("open sheet"), then=seen
    ),
    "isolate_elements": on_screen(
        _the_wall, {"walls": ["Test A"]}, {"ViewPlan": [{"isolated": True}]}, then=seen
    ),
    "isolate_elements reset": on_screen(
        lambda _: {"reset": True},
        {"walls": ["Test A", "Test B"]},
        {"ViewPlan": [{"isolated": False}]},
        before=lambda on: on.call("isolate_elements", **_the_wall(on)),
        then=seen,
    ),
}
