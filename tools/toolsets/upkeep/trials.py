"""How `doctor --self-test` tries these tools."""

from ...core.results import Json
from ...revit.trials import WALLS, Subjects, Trial, Trials


def _door(on: Subjects) -> Json:
    door = on.call("place_family", family=on.family("door"), level=on.level, xMm=1500, yMm=0)
    return {"elementIds": [door["id"]], "dxMm": 3000}


def _sharing(on: Subjects, shared: bool) -> Json:
    operation = {"op": "set_shared", "shared": shared}
    return {"families": [on.family("furniture")], "operations": [operation]}


def _is_shared(on: Subjects) -> object:
    return on.call("family_audit", families=["Test furniture"])["families"][0].get("isShared")


def _shared_and_not(on: Subjects, _: Json) -> list[object]:
    """Both ways, since the family may have been either."""
    shared = _is_shared(on)
    on.call("edit_families", **_sharing(on, False))
    return [shared, _is_shared(on)]


TRIALS: Trials = {
    "copy_elements": Trial(
        lambda on: {"elementIds": [on.wall], "toLevels": ["Test upper"]},
        model={"Wall": [{}, {}, {"level": "Test upper", "x": [0, 6000], "z": [13000, 15500]}]},
    ),
    "copy_elements grid": Trial(
        lambda _: {"where": {"categories": ["OST_Grids"]}, "dxMm": 3000},
        model={"Grid": [{"x": 1000}, {"x": 4000}]},
    ),
    "copy_elements door": Trial(
        _door, model={"FamilyInstance": [{}, {"hosted": True, "at": [4500, 0, 10000]}]}
    ),
    "rotate_elements": Trial(
        lambda on: {"elementIds": [on.wall], "angleDeg": -90, "centerMm": [0, 0]},
        model={"Wall": [{"y": [-6000, 0]}, {}]},
    ),
    "mirror_elements": Trial(
        lambda on: {"elementIds": [on.wall], "startMm": [-1000, 0], "endMm": [-1000, 1000]},
        model={"Wall": [{"x": [0, 6000]}, {}, {"x": [-8000, -2000]}]},
    ),
    "pin_elements": Trial(
        lambda on: {"elementIds": [on.wall]}, model={"Wall": [{"pinned": True}, {"pinned": False}]}
    ),
    "duplicate_type": Trial(
        lambda _: {"type": "Test wall", "name": "Test copy"},
        model={"WallType": [{}, {"name": "Test copy"}]},
    ),
    "bind_parameters": Trial(
        lambda _: {"parameters": [{"name": "Test lot", **WALLS, "dataType": "text"}]},
        model={"SharedParameterElement": [{"name": "Test lot"}]},
    ),
    "purge_unused": Trial(
        lambda _: WALLS,
        model={"WallType": [{"name": "Test wall"}], "Wall": [{}, {}]},
        before=lambda on: on.call("duplicate_type", type="Test wall", name="Test copy"),
    ),
    "create_worksets": Trial(
        lambda _: {"names": ["Test walls", "Test new"]},
        {"worksets": {"rows": [{"status": "exists"}, {"name": "Test new", "status": "created"}]}},
        before=lambda on: on.share(),
    ),
    "load_families": Trial(
        lambda on: {"paths": [on.family_file()]}, model={"Family": [{}, {"name": "Test loaded"}]}
    ),
    "family_audit": Trial(
        lambda on: {"families": [on.family("furniture")]},
        {"families": [{"name": "Test furniture"}]},
    ),
    "edit_families": Trial(lambda on: _sharing(on, True), [True, False], then=_shared_and_not),
}
