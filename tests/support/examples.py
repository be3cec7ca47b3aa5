"""One working call of each tool, for the SDK check, the benchmark and the fuzzers."""

import os

from tests.standins.socket.case import at, door, slab, wall

GRID = {"xCount": 2, "xSpacing": 6000, "xStartLabel": "B", "yCount": 1, "ySpacing": 1}
BAY = {"levelName": "Roof", "xMin": 0, "xMax": 6000, "yMin": 0, "yMax": 4000, "spacing": 1000}
STUDY = {"name": "Study", "location": at(9000, 4000, 3000)}
SPAN = {"startPoint": at(0, 6000), "endPoint": at(5000, 6000)}
# On the stand-in's sample building.
# The tool, its arguments, and values expected in its data or in the first row of its table.
STOCK_CALLS = [
    ("say_hello", {"message": "Hi"}, {"shown": "Hi"}),
    ("get_current_view_info", {}, {"name": "Level 1"}),
    ("get_current_view_elements", {"modelCategoryList": ["OST_Walls"]}, {"length": 12000}),
    ("get_available_family_types", {"categoryList": ["OST_Doors"]}, {"id": 120, "total": 2}),
    ("ai_element_filter", {"data": {"filterCategory": "OST_Floors"}}, {"thickness": 150}),
    ("export_room_data", {}, {"totalAreaM2": 144}),
    ("get_material_quantities", {"categoryFilters": ["OST_Floors"]}, {"totalVolumeM3": 14.4}),
    ("analyze_model_statistics", {}, {"document": "Sample House"}),
    ("operate_element", {"data": {"elementIds": [320], "action": "Select"}}, {"count": 1}),
    ("get_selected_elements", {}, {"id": 320}),
    ("create_dimensions", {"dimensions": [SPAN]}, {"measured": 5000}),
    ("create_line_based_element", {"data": [wall()]}, {"typeId": 101}),
    ("create_point_based_element", {"data": [door()]}, {"typeId": 120}),
    ("create_surface_based_element", {"data": [slab()]}, {"typeId": 111}),
    ("create_level", {"data": [{"name": "Attic", "elevation": 9000}]}, {"elevation": 9000}),
    ("create_grid", {**GRID, "yStartLabel": "2"}, {"name": "B", "total": 3}),
    ("create_room", {"data": [STUDY]}, {"level": "Level 2", "area": 48}),
    ("create_structural_framing_system", {**BAY, "beamTypeName": "W310"}, {"level": "Roof"}),
    ("tag_all_walls", {}, {"total": 6}),
    ("tag_all_rooms", {}, {"total": 2}),
    ("color_elements", {"categoryName": "Walls", "parameterName": "Type"}, {"elements": 6}),
    ("delete_element", {"elementIds": ["205"]}, {"needsConfirmation": True}),
    ("store_project_data", {"project_name": "P"}, {"project_id": 1}),
    ("store_room_data", {"project_name": "P", "rooms": [{"room_id": "1"}]}, {"total_rooms": 1}),
    ("query_stored_data", {"query_type": "stats"}, {"total_projects": 1, "total_rooms": 1}),
]

DRY = {"dryRun": True}
MARK = {"elementId": 1001, "parameter": "Mark", "value": "W-99"}
WALLS = {"categories": ["Walls"]}


def model_calls(folder):
    """On the script host's sample model. Each can be repeated; files go into `folder`."""
    workbook = os.path.join(folder, "walls.xlsx")
    return [
        ("document_info", {}),
        ("documents", {}),
        ("list_catalog", {"section": "categories"}),
        ("query_elements", {**WALLS, "fields": ["type", "level", "Mark", "Length", "Comments"]}),
        ("aggregate_elements", {**WALLS, "groupBy": ["level", "type"], "numericField": "Length"}),
        ("element_details", {"id": 1001}),
        ("list_views", {}),
        ("view_summary", {"view": "Level 1"}),
        ("view_info", {"view": "Level 2"}),
        ("list_warnings", {"includeElements": True}),
        ("list_relations", {"relation": "level-rooms", "sourceName": "Level 1"}),
        ("schedule_data", {"schedule": "Door Schedule"}),
        ("export_view", {"view": "Level 1"}),
        ("model_health", {}),
        ("links_status", {}),
        ("shared_coordinates", {}),
        ("parameter_fill_check", {**WALLS, "parameters": ["Mark", "Comments"]}),
        ("compare_link_datums", {"link": "Structure"}),
        ("find_clashes", {"a": WALLS, "b": {"categories": ["Doors", "Furniture"]}}),
        ("check_rules", {"rules": [{"name": "Marks", "where": WALLS, "unique": ["Mark"]}]}),
        ("lookup_revit_api", {"name": "Level.Create"}),
        ("send_code_to_revit", {"code": "return document.Title;"}),
        ("select_elements", {"elementIds": [1001]}),
        ("show_elements", {"elementIds": [1001]}),
        ("isolate_elements", {"reset": True}),
        ("set_parameter", {**MARK, **DRY}),
        ("move_elements", {"elementIds": [1007], "dxMm": 100, "dyMm": 0, **DRY}),
        ("place_family", {"family": "Chair", "xMm": 500, "yMm": 500, "level": "Level 1", **DRY}),
        (
            "create_wall",
            {
                "startMm": [0, 20000],
                "endMm": [5000, 20000],
                "level": "Level 1",
                "wallType": "Generic - 200mm",
                **DRY,
            },
        ),
        ("copy_elements", {"elementIds": [1005], "toLevels": ["Roof"], **DRY}),
        ("rotate_elements", {"elementIds": [2201], "angleDeg": 90, **DRY}),
        ("mirror_elements", {"elementIds": [2201], "startMm": [0, 0], "endMm": [0, 1], **DRY}),
        ("pin_elements", {"elementIds": [201], **DRY}),
        ("duplicate_type", {"type": 401, "name": "Wide", "parameters": {"Width": 1000}, **DRY}),
        ("bind_parameters", {"parameters": [{"name": "Zone", "categories": ["Doors"]}], **DRY}),
        ("purge_unused", {}),
        ("family_audit", {"families": ["Desk"]}),
        ("edit_families", {"families": ["Desk"], "operations": [{"op": "purge"}]}),
        ("delete_elements", {"elementIds": [1001]}),
        ("set_view_visibility", {"view": "Level 1", "hideCategories": ["Doors"], **DRY}),
        ("remove_links", {"links": ["*"]}),
        ("align_link_datums", {"link": "Structure", **DRY}),
        (
            "run_batch",
            {
                "steps": [
                    {"command": "set-parameter", **MARK},
                    {"command": "select", "elementIds": [1001]},
                ],
                **DRY,
            },
        ),
        ("create_views", {"views": [{"kind": "plan", "name": "GA", "level": "Roof"}], **DRY}),
        ("edit_views", {"views": ["Level 1"], "scale": 50, "around": WALLS, **DRY}),
        ("create_sheets", {"sheets": [{"number": "A201", "name": "GA", "views": [4002]}], **DRY}),
        (
            "place_views",
            {"sheets": [{"sheet": "A102", "titleBlock": "A1", "views": [4002]}], **DRY},
        ),
        ("add_revision", {"description": "Tender", "sheets": ["A101"], **DRY}),
        ("color_by_value", {**WALLS, "view": "Level 1", "field": "Fire Rating", **DRY}),
        ("tag_elements", {"view": "Level 1", "categories": ["Doors"], **DRY}),
        ("add_text_note", {"view": "Level 1", "text": "Verify on site", **DRY}),
        ("create_schedule", {"name": "Walls", "category": "Walls", "fields": ["Mark"], **DRY}),
        ("export_files", {"format": "pdf", "sheets": ["*"], "folder": folder, **DRY}),
        ("export_nwc", {"path": os.path.join(folder, "Sample.nwc"), **DRY}),
        ("plan_parameter_writes", {"writes": [MARK]}),
        (
            "export_table",
            {**WALLS, "fields": ["Mark", "Length"], "path": workbook, "overwrite": True},
        ),
        ("save_document", {"document": "Sample"}),
        ("reload_links", {"links": ["Structure.rvt"]}),
        ("list_changes", {}),
        ("import_table", {"path": workbook}),
        ("read_table", {"path": workbook}),
    ]


# On the job add-in's stand-in: one call of each kind, and every tool that only it serves.
ON_SAMPLE = {"document": "Sample"}
HEIGHT = {"elementId": 101, "parameter": "Unconnected Height", "value": 3200}
JOB_CALLS = [
    ("revit_status", {}),
    ("list_instances", {}),
    ("document_info", {}),
    ("query_elements", {**WALLS, "fields": ["Mark", "Length"]}),
    ("element_details", {"id": 101}),
    ("model_health", {}),
    ("export_view", {"view": "Level 1"}),
    ("set_parameter", HEIGHT),
    ("move_elements", {"elementIds": [101], "dxMm": 100, "dyMm": 0}),
    ("delete_elements", {"elementIds": [101]}),
    ("plan_parameter_writes", {"writes": [HEIGHT]}),
    ("family_audit", {"families": ["*"]}),
    ("edit_families", {"families": ["*"], "operations": [{"op": "purge"}]}),
    ("export_nwc", {"path": "C:\\Exports\\Sample.nwc"}),
    ("open_document", {"path": "C:\\Models\\Tower.rvt"}),
    ("save_document", ON_SAMPLE),
    ("sync_document", {**ON_SAMPLE, "comment": "Marks"}),
    ("close_document", ON_SAMPLE),
    ("undo_last", {}),
]
