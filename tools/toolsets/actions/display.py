"""select_elements, show_elements and isolate_elements: what the user sees, not the model."""

from __future__ import annotations

from functools import partial

from ....protocol.errors import invalid
from ...addins.steps.action import action
from ...addins.steps.on_job import same_arguments
from ...addins.steps.step import Step
from ...core import schema
from ...core.call import Call
from ...core.results import Json, counted, present
from ...revit.arguments import distinct_ids, element_ids, id_gaps
from ...revit.names import DOCUMENT


def _with_screen(data: Json, envelope: Json) -> Json:
    """The job add-in tells of the screen beside its data."""
    return data | present(**{key: envelope.get(key) for key in ("activeView", "viewOpened")})


@action(
    also_in=["core"],
    description="Select elements in Revit, replacing the selection.",
    arguments={"elementIds": element_ids("[] clears"), "document": DOCUMENT},
    destructive=False,
    idempotent=True,
    keywords="pick highlight deselect",
    csharp=["Display.cs"],
    command="select",
    job_step=same_arguments,
)
def select_elements(call: Call, arguments: Json) -> Step:
    ids = distinct_ids(arguments)

    def shape(_: None, selected: list[int] | None) -> Json:
        return {"count": len(ids)} if selected is None else _selection(ids, selected)

    summary = f"Select {counted(len(ids), 'element')}" if ids else "Clear the selection"
    return Step("Select", {"idGaps": id_gaps(ids)}, summary, shape, count=len(ids))


@action(
    description="Zoom to elements on the user's screen, opening a plan or 3D view if the active "
    "view does not show them.",
    arguments={
        "elementIds": element_ids(minItems=1),
        "select": schema.boolean(default=True),
        "document": DOCUMENT,
    },
    destructive=False,
    idempotent=True,
    keywords="find locate frame focus go to where",
    csharp=["Display.cs"],
    command="show",
    in_batch=False,
    job_step=partial(same_arguments, shape=_with_screen),
)
def show_elements(call: Call, arguments: Json) -> Step:
    ids = distinct_ids(arguments)

    def shape(hidden: list[int], screen: Json | None) -> Json:
        if screen is None:
            return {}
        selected = screen.pop("selected")
        data = {} if selected is None else _selection(ids, selected)
        return {**data, **screen, **present(count=len(ids) - len(hidden), notInView=hidden or None)}

    request = {"idGaps": id_gaps(ids), "select": arguments["select"]}
    return Step("Show", request, f"Show {counted(len(ids), 'element')}", shape, count=len(ids))


@action(
    description="Temporarily show only these elements in the active view, or end that with reset.",
    arguments={
        "elementIds": element_ids(default=[]),
        "reset": schema.boolean(default=False),
        "document": DOCUMENT,
    },
    destructive=False,
    idempotent=True,
    keywords="hide everything else unhide",
    csharp=["Display.cs"],
    command="isolate",
    job_step=partial(same_arguments, shape=_with_screen),
)
def isolate_elements(call: Call, arguments: Json) -> Step:
    ids = distinct_ids(arguments)
    if arguments["reset"] and ids:
        call.skip("elementIds", "reset ends the isolation. Leave it out to isolate them.")
        ids = []
    elif not arguments["reset"] and not ids:
        raise invalid("Give either elementIds to isolate, or reset: true to end it.")

    def shape(before: Json, after: Json | None) -> Json:
        data: Json = {"count": len(ids), "activeView": before["view"]}
        data["verification"] = {"before": {"isolated": before["isolated"]}}
        if after:
            data["verification"]["after"] = {"isolated": after["isolated"]}
            data.update(present(notInView=after["notInView"] or None))
        return data

    summary = f"Isolate {counted(len(ids), 'element')}" if ids else "End the isolation"
    return Step("Isolate", {"idGaps": id_gaps(ids)}, summary, shape, count=len(ids))


def _selection(ids: list[int], selected: list[int]) -> Json:
    return present(count=len(selected), notSelected=sorted(set(ids) - set(selected)) or None)
