"""How `doctor --self-test` tries these tools."""

from ...core.results import Json
from ...revit.trials import (
    COMMENT,
    COMMENTED,
    ONLY_ACTIVE,
    WALLS,
    NotTried,
    Trial,
    Trials,
)

_NEW_WALL = {
    "startMm": [0, 9000],
    "endMm": [3000, 9000],
    "level": "Test upper",
    "wallType": "Test wall",
    "heightMm": 2700,
}
_BUILT = {"level": "Test upper", "x": [0, 3000], "z": [13000, 15700]}
_ON_SCREEN = NotTried(
    ONLY_ACTIVE, Trial(lambda on: {"elementIds": [on.wall]}, error="wrong_document")
)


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
    "delete_elements": Trial(
        lambda on: {"elementIds": [on.wall]}, model={"Wall": [{"x": [0, 4000]}]}
    ),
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
    "select_elements": _ON_SCREEN,
    "show_elements": _ON_SCREEN,
    "isolate_elements": _ON_SCREEN,
}
