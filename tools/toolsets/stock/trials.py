"""How `doctor --self-test` tries these tools.

What a command made is measured with `ai_element_filter`, whose own trial measures known walls.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...core.results import Json
from ...revit.trials import WALLS, NotTried, Subjects, Trial, Trials, on_screen, seen, something

_PROJECT = {"project_name": "Test"}
_GROUND = {"baseLevel": 10000, "baseOffset": 0}
_UPPER = {"baseLevel": 13000, "baseOffset": 0}
_NO_SUCH_ID = 2_000_000_000
_TOUCHING_MM = 50


def _at(x: int, y: int, z: int = 0) -> Json:
    return {"x": x, "y": y, "z": z}


def _lines(*points: Json) -> list[Json]:
    return [{"p0": start, "p1": end} for start, end in zip(points, points[1:])]


def _sides(row: Json) -> Json:
    corners = row.get("gridLine") or row.get("box") or ()
    return {**row, **dict(zip("xyz", map(sorted, zip(*corners))))}


def _all(on: Subjects, category: str) -> list[Json]:
    """Oldest first. As from Witness.cs, `x`, `y` and `z` are where each begins and ends."""
    rows = on.call("ai_element_filter", data={"filterCategory": category})["rows"]
    return sorted(map(_sides, rows), key=lambda row: row["id"])


def _found(category: str) -> Callable[[Subjects, Any], list[Json]]:
    return lambda on, _: _all(on, category)


def _touches(mm: int) -> Callable[[Any], bool]:
    """For a family of the user's, whose size is not known."""
    return lambda ends: bool(ends) and ends[0] - _TOUCHING_MM <= mm <= ends[1] + _TOUCHING_MM


def _type_id(on: Subjects, name: str) -> int:
    return int(on.call("get_available_family_types", familyNameFilter=name)["rows"][0]["id"])


def _along(on: Subjects, category: str, type_name: str, z: int, base: Json) -> Json:
    (line,) = _lines(_at(0, 9000, z), _at(3000, 9000, z))
    kind = {"category": category, "typeId": _type_id(on, type_name)}
    return {"data": [{**kind, "locationLine": line, "thickness": 0, "height": 2700, **base}]}


def _door(on: Subjects) -> Json:
    door = {"name": on.family("door"), "category": "OST_Doors", "width": 900, "height": 2100}
    return {"data": [{**door, "locationPoint": _at(2000, 0, 10000), **_GROUND}]}


def _floor(on: Subjects) -> Json:
    on.add("floor type")
    outline = _lines(_at(0, 0), _at(6000, 0), _at(6000, 4000), _at(0, 0))
    floor = {"name": "Test floor", "category": "OST_Floors", "thickness": 0}
    return {"data": [{**floor, "boundary": {"outerLoop": outline}, **_UPPER}]}


def _beams(on: Subjects) -> Json:
    area = {"xMin": 0, "xMax": 3000, "yMin": 0, "yMax": 6000, "spacing": 1000}
    beams = {"beamTypeName": on.family("beam"), "directionEdge": "left"}
    return {"levelName": "Test upper", **area, **beams}


def _between_the_walls(on: Subjects) -> Json:
    ends = {"startPoint": _at(2000, 0, 10000), "endPoint": _at(2000, 4000, 10000)}
    return {"dimensions": [{**ends, "elementIds": [row["id"] for row in _all(on, "OST_Walls")]}]}


def _enclose(on: Subjects) -> None:
    on.add_room()
    on.call("delete_elements", where={"categories": ["OST_Rooms"]})


def _add_room_and_tag_family(on: Subjects) -> None:
    on.family("room tag")
    on.add_room()


def _fill_a_parameter(on: Subjects) -> None:
    """One of our own, whose name is the same in every language."""
    on.call("bind_parameters", parameters=[{"name": "Test lot", **WALLS, "dataType": "text"}])
    on.call("set_parameter", elementId=on.wall, parameter="Test lot", value="7")


def _select(*ids: int) -> Json:
    return {"data": {"action": "Select", "elementIds": list(ids)}}


def _is_about(mm: int, within: int) -> Callable[[Any], bool]:
    return lambda found: found is not None and abs(found - mm) <= within


TRIALS: Trials = {
    "store_project_data": Trial(lambda _: _PROJECT, {"project_id": 1}),
    "store_room_data": Trial(
        lambda _: {**_PROJECT, "rooms": [{"room_id": "1"}]},
        {"total_rooms": 1},
        before=lambda on: on.call("store_project_data", **_PROJECT),
    ),
    "query_stored_data": Trial(
        lambda _: {"query_type": "stats"},
        {"total_projects": 1},
        before=lambda on: on.call("store_project_data", **_PROJECT),
    ),
    "say_hello": NotTried("its dialog waits for a click"),
    "ai_element_filter": on_screen(
        lambda _: {"data": {"filterCategory": "OST_Walls"}},
        [{"x": [0, 6000], "z": [10000, 12500], "level": "Test ground"}, {"x": [0, 4000]}],
        then=lambda _, data: sorted(map(_sides, data["rows"]), key=lambda row: row["id"]),
    ),
    "get_current_view_info": on_screen(answer={"name": "Test plan", "viewType": "FloorPlan"}),
    "get_current_view_elements": on_screen(
        lambda _: {"modelCategoryList": WALLS["categories"]},
        [_is_about(4000, 3), _is_about(6000, 3)],
        then=lambda _, data: sorted(row["length"] or 0 for row in data["rows"]),
    ),
    "get_selected_elements": on_screen(
        answer=[True],
        before=lambda on: on.call("select_elements", elementIds=[on.wall]),
        then=lambda on, data: [row["id"] == on.wall for row in data["rows"]],
    ),
    "get_available_family_types": on_screen(
        lambda _: {"categoryList": WALLS["categories"], "familyNameFilter": "Test"},
        {"rows": [{"type": "Test wall"}]},
    ),
    "analyze_model_statistics": on_screen(
        answer={"Test ground": 10000, "Test upper": 13000},
        then=lambda _, data: {level["name"]: level["elevationMm"] for level in data["levels"]},
    ),
    "get_material_quantities": on_screen(
        lambda _: {"categoryFilters": WALLS["categories"]},
        [{"area": 25, "elementCount": 2}],
        before=lambda on: on.add("material"),
        then=lambda _, data: data["rows"][:1],
    ),
    "export_room_data": on_screen(
        # 3 m by 3 m, less the thickness of Revit's wall.
        answer={"rows": [{"name": "Test room", "level": "Test ground", "area": _is_about(8, 2)}]},
        before=lambda on: on.add_room(),
    ),
    "export_room_data unplaced": on_screen(
        lambda _: {"includeUnplacedRooms": True},
        {"rows": [{"status": "unplaced", "level": None}]},
        before=lambda on: on.add("unplaced room"),
    ),
    "operate_element": on_screen(
        lambda on: _select(on.wall, _NO_SUCH_ID), {"selected": ["Test A"]}, then=seen
    ),
    "delete_element": on_screen(
        lambda on: {"elementIds": [str(on.wall)]},
        {"rows": []},
        {"Wall": [{"x": [0, 4000]}]},
        before=lambda on: on.call("operate_element", **_select(on.wall)),
        then=lambda on, _: on.call("get_selected_elements"),
    ),
    "color_elements": on_screen(
        lambda _: {
            "categoryName": "OST_Walls",
            "parameterName": "Test lot",
            "customColors": [{"r": 12, "g": 34, "b": 56}] * 2,
        },
        {"colors": [[12, 34, 56]] * 2},
        before=_fill_a_parameter,
        then=seen,
    ),
    "create_level": on_screen(
        lambda _: {"data": [{"name": "Test roof", "elevation": 16000}]},
        {"name": "Test roof", "elevation": 16000},
        then=lambda on, _: _all(on, "OST_Levels")[-1],
    ),
    "create_grid": on_screen(
        lambda _: {"xCount": 2, "xSpacing": 2500, "yCount": 1, "ySpacing": 2500},
        {"A": {"x": [0, 0]}, "B": {"x": [2500, 2500]}, "1": {"y": [0, 0]}},
        then=lambda on, _: {row["name"]: row for row in _all(on, "OST_Grids")},
    ),
    "create_line_based_element": on_screen(
        lambda on: _along(on, "OST_Walls", "Test wall", 0, _UPPER),
        [{}, {}, {"level": "Test upper", "y": _touches(9000), "z": [13000, 15700]}],
        then=_found("OST_Walls"),
    ),
    "create_line_based_element beam": on_screen(
        lambda on: _along(on, "OST_StructuralFraming", on.family("beam"), 12000, _GROUND),
        [{"x": _touches(1500), "y": _touches(9000), "z": _touches(12000)}],
        then=_found("OST_StructuralFraming"),
    ),
    "create_point_based_element": on_screen(
        _door,
        [{"level": "Test ground", "x": _touches(2000), "z": _touches(11000)}],
        then=_found("OST_Doors"),
    ),
    "create_surface_based_element": on_screen(
        _floor,
        [{"level": "Test upper", "x": [0, 6000], "y": [0, 4000], "z": [something, 13000]}],
        then=_found("OST_Floors"),
    ),
    "create_structural_framing_system": on_screen(
        _beams,
        {"y"},
        then=lambda on, _: {
            max("xy", key=lambda axis: beam[axis][1] - beam[axis][0])
            for beam in _all(on, "OST_StructuralFraming")
        },
    ),
    "create_room": on_screen(
        lambda _: {"data": [{"name": "Test", "number": "77", "location": _at(10500, 1500, 10000)}]},
        [{"number": "77", "area": _is_about(8, 2), "z": [10000, something]}],
        before=_enclose,
        then=_found("OST_Rooms"),
    ),
    "create_dimensions": on_screen(
        _between_the_walls,
        # The add-in chooses which face of each wall.
        [{"ownerView": "Test plan", "length": _is_about(4000, 500)}],
        then=lambda on, data: [
            row for row in _all(on, "OST_Dimensions") if row["id"] == data["rows"][0]["id"]
        ],
    ),
    "tag_all_walls": on_screen(
        answer=[{"ownerView": "Test plan"}] * 2,
        before=lambda on: on.family("wall tag"),
        then=_found("OST_WallTags"),
    ),
    "tag_all_rooms": on_screen(
        answer=[{}],
        before=_add_room_and_tag_family,
        then=_found("OST_RoomTags"),
    ),
}
