"""What the records and the answers of all read tools share."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from revit_mcp_stdio.tools.calls.record import READ
from revit_mcp_stdio.tools.calls.results import table
from revit_mcp_stdio.tools.calls.schema import Schema
from revit_mcp_stdio.tools.model.names import DOCUMENT


def read_tool(toolset: str, core: bool = False, /, **arguments: Schema) -> dict[str, Any]:
    """The keywords of `@tool` for a read that takes `document` besides these arguments."""
    return {
        "toolset": toolset,
        "effect": READ,
        "addins": ("socket", "job"),
        "also_in": ("core",) if core else (),
        "arguments": {**arguments, "document": DOCUMENT},
    }


def table_of(
    columns: Sequence[str],
    items: Iterable[Mapping[str, Any]],
    units: Mapping[str, str] | None = None,
) -> dict[str, Any]:
    return table(columns, [[item.get(column) for column in columns] for item in items], units)


def folded(text: str | None) -> str:
    return (text or "").casefold()
