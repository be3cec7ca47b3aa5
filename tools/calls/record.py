"""The record that declares a tool. Listing, search, guards and the reference derive from it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Callable, NamedTuple

from revit_mcp_stdio.protocol.jsontext import to_text
from revit_mcp_stdio.tools.calls.schema import Schema, fields

if TYPE_CHECKING:
    from revit_mcp_stdio.tools.calls.call import Call

READ = "read"
LOCAL = "local"  # Leaves the model alone, but changes a file or shows a dialog.
WRITE = "write"  # Can change the model, a view or the selection.

ANY_ADDIN = ("socket", "job", "http")

Handler = Callable[["Call"], Any]
Render = Callable[[dict[str, Any]], str]


class Tool(NamedTuple):
    name: str
    toolset: str
    effect: str
    description: str
    schema: Schema
    handler: Handler
    also_in: Sequence[str] = ()
    addins: Sequence[str] = ("socket",)
    needs_revit: bool = True
    destructive: bool = True
    idempotent: bool = False
    keywords: str = ""
    render: Render = to_text

    def definition(self) -> dict[str, Any]:
        """The tool as `tools/list` shows it."""
        hints = {
            "readOnlyHint": self.effect == READ,
            "openWorldHint": self.toolset == "scripts" and self.effect == WRITE,
        }
        if self.effect != READ:
            hints["destructiveHint"] = self.destructive
            if self.idempotent:
                hints["idempotentHint"] = True
        return {
            "name": self.name,
            "description": self.description,
            "inputSchema": self.schema,
            "annotations": hints,
        }


def tool(
    *,
    toolset: str,
    effect: str,
    description: str,
    arguments: Mapping[str, Schema] | None = None,
    required: Sequence[str] = (),
    also_in: Sequence[str] = (),
    addins: Sequence[str] = ("socket",),
    needs_revit: bool = True,
    destructive: bool = True,
    idempotent: bool = False,
    keywords: str = "",
    render: Render = to_text,
) -> Callable[[Handler], Tool]:
    """Turn a handler into the tool of the same name.

    also_in: `core` for the default list, `stock` for the Node server's.
    needs_revit: false runs the tool beside Revit's queue instead of in it.
    destructive: false for a write that only adds, or only changes what is shown.
    keywords: everyday words for `search_tools` that the description lacks.
    render: turns the answer, `{data, ...}` or `{error, errorCode, ...}`, into its text.
    """

    def declare(handler: Handler) -> Tool:
        return Tool(
            name=handler.__name__,
            toolset=toolset,
            effect=effect,
            description=description,
            schema=fields(arguments or {}, required, additionalProperties=False),
            handler=handler,
            also_in=also_in,
            addins=addins,
            needs_revit=needs_revit,
            destructive=destructive,
            idempotent=idempotent,
            keywords=keywords,
            render=render,
        )

    return declare
