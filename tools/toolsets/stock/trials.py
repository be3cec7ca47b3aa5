"""How `doctor --self-test` tries these tools."""

from ...core.results import Json
from ...revit.trials import NotTried, Trial, Trials

_ON_YOURS = "it acts on the active model, which is yours"
_WRITES = (
    *("color_elements", "create_dimensions", "create_grid", "create_level", "create_room"),
    *("create_line_based_element", "create_point_based_element", "create_surface_based_element"),
    *("create_structural_framing_system", "delete_element", "operate_element"),
    *("tag_all_rooms", "tag_all_walls"),
)
_READS: dict[str, Json] = {
    "ai_element_filter": {"data": {"filterCategory": "OST_Levels", "maxElements": 1}},
    "analyze_model_statistics": {"includeDetailedTypes": False},
    "export_room_data": {},
    "get_available_family_types": {"limit": 1},
    "get_current_view_elements": {"limit": 1},
    "get_current_view_info": {},
    "get_material_quantities": {"categoryFilters": ["OST_Roofs"]},
    "get_selected_elements": {"limit": 1},
}
_PROJECT = {"project_name": "Test"}


def _read(arguments: Json) -> NotTried:
    return NotTried(_ON_YOURS, Trial(lambda _: arguments))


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
    **dict.fromkeys(_WRITES, NotTried(f"{_ON_YOURS}, and has no dry run")),
    **{name: _read(arguments) for name, arguments in _READS.items()},
}
