"""run_batch."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.actions import create, delete, display, move
from revit_mcp_stdio.tools.actions.arguments import ADDINS, COMMON, CONFIRM_TOKEN
from revit_mcp_stdio.tools.actions.program import survey
from revit_mcp_stdio.tools.actions.runner import Planned, Run, approved_plans, failed_batch
from revit_mcp_stdio.tools.actions.steps import Json, Step, StepRefusedError, planning
from revit_mcp_stdio.tools.calls import schema
from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.calls.pipeline import guard, load_tool
from revit_mcp_stdio.tools.calls.record import WRITE, tool
from revit_mcp_stdio.tools.calls.validation import validate

# Each command that can be a step, and its tool. Either name is taken.
_TOOLS = {
    "set-parameter": "set_parameter",
    "move": "move_elements",
    "place-family": "place_family",
    "create-wall": "create_wall",
    "delete": "delete_elements",
    "select": "select_elements",
    "isolate": "isolate_elements",
    "remove-links": "remove_links",
}
_COMMANDS = {
    name: command for command, tool_name in _TOOLS.items() for name in (command, tool_name)
}
# These need no Revit. The other commands are planned from facts that are read first.
PLANNERS = {
    "move": move.move_step,
    "place-family": create.place_step,
    "create-wall": create.wall_step,
    "delete": delete.delete_step,
    "select": display.select_step,
    "isolate": display.isolate_step,
}
_FOR_THE_WHOLE_BATCH = ("document", "confirmToken")


class Order(NamedTuple):
    """A validated step: its command, and the arguments of its tool."""

    command: str
    arguments: Json


@tool(
    toolset="actions",
    also_in=["core"],
    effect=WRITE,
    description="Run steps in order as one undo entry, all or nothing. A step is {command, ...that "
    f"tool's arguments}}; commands: {', '.join(_TOOLS.values())}. "
    "A batch that deletes first returns its plan and a confirmToken.",
    arguments={
        "steps": schema.array(
            schema.fields({"command": schema.name()}, ["command"], additionalProperties=True),
            minItems=1,
            maxItems=50,
        ),
        "confirmToken": CONFIRM_TOKEN,
        **COMMON,
    },
    required=["steps"],
    addins=ADDINS,
    keywords="several many multiple actions atomic transaction together",
)
def run_batch(call: Call) -> Json:
    call.count = len(call.arguments["steps"])  # For the log, should planning refuse.
    orders = validated_orders(call)
    approved = approved_plans(call)
    steps = _plan(call, orders)
    planned = [
        Planned(order.command, steps[index], order.arguments.get("dryRun", False))
        for index, order in enumerate(orders)
    ]
    return Run(call, planned, approved, in_batch=True).answer()


def validated_orders(call: Call) -> list[Order]:
    """Every step, checked as its own tool would be, without Revit."""
    orders = []
    for index, fields in enumerate(call.arguments["steps"]):
        with _naming_step(index):
            orders.append(_order(call, dict(fields)))
    return orders


def _order(call: Call, fields: Json) -> Order:
    name = fields.pop("command")
    command = _COMMANDS.get(name.strip().lower())
    if command is None:
        raise ToolError(
            "invalid_arguments",
            f"'{name[:60]}' cannot be a step. These can: {', '.join(_TOOLS.values())}.",
        )
    step_tool = load_tool(call.session, _TOOLS[command])
    guard(call.session, step_tool)
    # Any step can be a preview, also one whose tool has no dry run of its own.
    properties = {**step_tool.schema["properties"], "dryRun": COMMON["dryRun"]}
    arguments = validate({**step_tool.schema, "properties": properties}, fields)
    for key in _FOR_THE_WHOLE_BATCH:
        if key in arguments:
            raise ToolError("invalid_arguments", f"{key} goes beside steps, for the whole batch.")
    return Order(command, arguments)


def _plan(call: Call, orders: list[Order]) -> dict[int, Step]:
    steps = {}
    for index, (command, arguments) in enumerate(orders):
        if command in PLANNERS:
            with _naming_step(index):
                steps[index] = PLANNERS[command](call, arguments)
    for command, plan in (("set-parameter", _parameter_steps), ("remove-links", _link_steps)):
        indexes = [index for index, order in enumerate(orders) if order.command == command]
        if not indexes:
            continue
        try:
            steps.update(zip(indexes, plan(call, [orders[index].arguments for index in indexes])))
        except StepRefusedError as error:
            index = indexes[error.position]
            message = f"Step {index} ({command}) was refused, so no step was run. {error.message}"
            data = failed_batch(call, index, command, error, [])
            raise ToolError(error.code, message, data) from None
    return steps


def _parameter_steps(call: Call, requests: list[Json]) -> list[Step]:
    from revit_mcp_stdio.tools.plans import set_parameter

    return set_parameter.steps(call, requests)


def _link_steps(call: Call, requests: list[Json]) -> list[Step]:
    facts, steps = survey(call, "links"), []
    for position, arguments in enumerate(requests):
        with planning(position):
            steps.append(delete.remove_links_step(facts, arguments))
    return steps


@contextmanager
def _naming_step(index: int) -> Iterator[None]:
    try:
        yield
    except ToolError as error:
        message = f"steps[{index}]: {error.message} No step was run."
        raise ToolError(error.code, message, error.data) from None
