"""say_hello."""

from __future__ import annotations

from typing import Any

from ...addins.stock.commands import run_command
from ...core import schema
from ...core.call import Call
from ...core.record import LOCAL, tool


@tool(
    effect=LOCAL,
    destructive=False,
    description="Show a dialog in Revit, which blocks it until a person closes it. To test the "
    "connection use revit_status.",
    arguments={"message": schema.name(default="Hello MCP!")},
    keywords="greeting popup notify",
)
def say_hello(call: Call) -> dict[str, Any]:
    return {"shown": run_command(call, "say_hello", call.arguments)["message"]}
