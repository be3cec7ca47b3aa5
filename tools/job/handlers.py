"""What serves each shared tool under `--addin job`. A module is imported when first needed."""

from __future__ import annotations

from importlib import import_module

from revit_mcp_stdio.tools.calls.record import Handler, Tool

_AS_GIVEN = (
    *("document_info", "view_summary", "list_warnings"),
    *("model_health", "compare_link_datums"),
)
_SINGLE_ACTIONS = (
    *("set_parameter", "move_elements", "place_family", "create_wall", "delete_elements"),
    *("select_elements", "show_elements", "isolate_elements"),
    *("set_view_visibility", "align_link_datums"),
)
_NAMESAKES = {
    "status": ("revit_status",),
    "queries": ("query_elements", "aggregate_elements"),
    "reads": (
        *("documents", "list_catalog", "element_details", "list_views", "view_info"),
        *("list_relations", "schedule_data", "export_view", "links_status"),
        *("shared_coordinates", "parameter_fill_check"),
    ),
    "actions": ("run_batch", "remove_links"),
    "code": ("send_code_to_revit",),
}
HANDLERS = {
    **dict.fromkeys(_AS_GIVEN, ("reads", "as_given")),
    **dict.fromkeys(_SINGLE_ACTIONS, ("actions", "single_action")),
    **dict.fromkeys(("plan_parameter_writes", "import_table"), ("plans", "within_one_batch")),
    **{name: (module, name) for module, tools in _NAMESAKES.items() for name in tools},
}


def handler_for(tool: Tool) -> Handler | None:
    """None for a tool whose own handler knows this add-in."""
    if tool.name not in HANDLERS:
        return None
    module, function = HANDLERS[tool.name]
    handler: Handler = getattr(import_module(f"{__package__}.{module}"), function)
    return handler
