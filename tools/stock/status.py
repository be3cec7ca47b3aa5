"""Whether Revit can be reached, learnt without opening a dialog."""

from __future__ import annotations

from typing import Any

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.calls import schema
from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.calls.record import ANY_ADDIN, LOCAL, READ, tool
from revit_mcp_stdio.tools.scripting.doubts import earlier_writes
from revit_mcp_stdio.tools.stock.addin import Json, ask, document_is_open, if_possible

# Arguments that each command fails to parse, before it hands anything to Revit.
_READ_PROBES: dict[str, Json] = {
    "ai_element_filter": {},
    "analyze_model_statistics": {"includeDetailedTypes": "?"},
    "export_room_data": {"includeUnplacedRooms": "?"},
    "get_available_family_types": {"limit": "?"},
    "get_current_view_elements": {"limit": "?"},
    "get_material_quantities": {"selectedElementsOnly": "?"},
    "get_selected_elements": {"limit": "?"},
}
# A build that read a probe leniently would act on it, so nothing that can write is probed.
_NEVER_PROBED = (
    "color_splash",
    "create_dimensions",
    "create_grid",
    "create_level",
    "create_line_based_element",
    "create_point_based_element",
    "create_room",
    "create_structural_framing_system",
    "create_surface_based_element",
    "delete_element",
    "operate_element",
    "say_hello",
    "send_code_to_revit",
    "tag_rooms",
    "tag_walls",
)


def connection_status(call: Call, check_commands: bool = False) -> dict[str, Any]:
    """Raises `revit_unreachable`, `not_revit` or `timeout`; no open model is an answer."""
    is_open = document_is_open(call)
    if is_open is None:
        call.skip("documentOpen", "Enable the add-in's ai_element_filter to learn this.")
    view = None
    if is_open:
        view = if_possible(call, "activeView", lambda: ask(call, "get_current_view_info", {}))
    status = {
        "connected": True,
        "addin": "socket",
        "address": f"{call.options.host}:{call.options.port}",
        "readOnly": call.options.read_only,
        "documentOpen": is_open,
        "activeView": view and {"id": view["Id"], "name": view["Name"], "type": view["ViewType"]},
    }
    if verdicts := earlier_writes(call):
        status["earlierWrites"] = verdicts
    if check_commands:
        commands = status["commands"] = _command_states(call)
        state = "unknown" if not is_open else "enabled" if view else "disabled"
        commands[state].append("get_current_view_info")
    return status


def _command_states(call: Call) -> dict[str, list[str]]:
    states: dict[str, list[str]] = {"enabled": [], "disabled": [], "unknown": [*_NEVER_PROBED]}
    for method, params in _READ_PROBES.items():
        states["enabled" if _is_enabled(call, method, params) else "disabled"].append(method)
    return states


def _is_enabled(call: Call, method: str, params: Json) -> bool:
    try:
        call.revit.request(method, params, self_checked=True)
    except ToolError as error:
        if error.code not in ("command_disabled", "revit_error"):
            raise
        return error.code == "revit_error"
    return True


@tool(
    toolset="session",
    also_in=("core", "stock"),
    addins=ANY_ADDIN,
    effect=READ,
    description="Whether Revit is reachable and a model is open. Opens no dialog.",
    arguments={"checkCommands": schema.boolean("Also try the add-in's commands")},
    keywords="connection connected ping health running",
)
def revit_status(call: Call) -> dict[str, Any]:
    return connection_status(call, call.arguments.get("checkCommands", False))


@tool(
    toolset="stock",
    effect=LOCAL,
    destructive=False,
    description="Show a dialog in Revit, which blocks it until a person closes it. To test the "
    "connection use revit_status.",
    arguments={"message": schema.name(default="Hello MCP!")},
    keywords="greeting popup notify",
)
def say_hello(call: Call) -> dict[str, Any]:
    return {"shown": ask(call, "say_hello", call.arguments)["message"]}
