"""select_elements, show_elements and isolate_elements: what the user sees, not the model."""

from __future__ import annotations

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.actions.arguments import ADDINS, distinct_ids, element_ids, id_gaps
from revit_mcp_stdio.tools.actions.runner import run_action
from revit_mcp_stdio.tools.actions.steps import Json, Step, counted
from revit_mcp_stdio.tools.calls import schema
from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.calls.record import WRITE, tool
from revit_mcp_stdio.tools.calls.results import present
from revit_mcp_stdio.tools.model.names import DOCUMENT


@tool(
    toolset="actions",
    also_in=["core"],
    effect=WRITE,
    description="Select elements in Revit, replacing the selection.",
    arguments={"elementIds": element_ids("[] clears"), "document": DOCUMENT},
    required=["elementIds"],
    addins=ADDINS,
    destructive=False,
    idempotent=True,
    keywords="pick highlight deselect",
)
def select_elements(call: Call) -> Json:
    return run_action(call, select_step)


@tool(
    toolset="actions",
    effect=WRITE,
    description="Zoom to elements on the user's screen, opening a plan or 3D view if the active "
    "view does not show them.",
    arguments={
        "elementIds": element_ids(minItems=1),
        "select": schema.boolean(default=True),
        "document": DOCUMENT,
    },
    required=["elementIds"],
    addins=ADDINS,
    destructive=False,
    idempotent=True,
    keywords="find locate frame focus go to where",
)
def show_elements(call: Call) -> Json:
    return run_action(call, show_step)


@tool(
    toolset="actions",
    effect=WRITE,
    description="Temporarily show only these elements in the active view, or end that with reset.",
    arguments={
        "elementIds": element_ids(default=[]),
        "reset": schema.boolean(default=False),
        "document": DOCUMENT,
    },
    addins=ADDINS,
    destructive=False,
    idempotent=True,
    keywords="hide everything else unhide",
)
def isolate_elements(call: Call) -> Json:
    return run_action(call, isolate_step)


def select_step(call: Call, arguments: Json) -> Step:
    ids = distinct_ids(arguments)

    def shape(_: None, selected: list[int] | None) -> Json:
        return {"count": len(ids)} if selected is None else _selection(ids, selected)

    summary = f"Select {counted(len(ids), 'element')}" if ids else "Clear the selection"
    return Step("Select", {"idGaps": id_gaps(ids)}, summary, shape, count=len(ids))


def _selection(ids: list[int], selected: list[int]) -> Json:
    return present(count=len(selected), notSelected=sorted(set(ids) - set(selected)) or None)


def show_step(call: Call, arguments: Json) -> Step:
    ids = distinct_ids(arguments)

    def shape(hidden: list[int], screen: Json | None) -> Json:
        if screen is None:
            return {}
        selected = screen.pop("selected")
        data = {} if selected is None else _selection(ids, selected)
        return {**data, **screen, **present(count=len(ids) - len(hidden), notInView=hidden or None)}

    request = {"idGaps": id_gaps(ids), "select": arguments["select"]}
    return Step("Show", request, f"Show {counted(len(ids), 'element')}", shape, count=len(ids))


def isolate_step(call: Call, arguments: Json) -> Step:
    ids = distinct_ids(arguments)
    if arguments["reset"] and ids:
        call.skip("elementIds", "reset ends the isolation. Leave it out to isolate them.")
        ids = []
    elif not arguments["reset"] and not ids:
        raise ToolError(
            "invalid_arguments", "Give either elementIds to isolate, or reset: true to end it."
        )

    def shape(before: Json, after: Json | None) -> Json:
        data: Json = {"count": len(ids), "activeView": before["view"]}
        data["verification"] = {"before": {"isolated": before["isolated"]}}
        if after:
            data["verification"]["after"] = {"isolated": after["isolated"]}
            data.update(present(notInView=after["notInView"] or None))
        return data

    summary = f"Isolate {counted(len(ids), 'element')}" if ids else "End the isolation"
    return Step("Isolate", {"idGaps": id_gaps(ids)}, summary, shape, count=len(ids))
