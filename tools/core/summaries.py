"""How `search_tools` lists tools, be they ours or the http add-in's."""

from __future__ import annotations

from collections.abc import Iterable

from .record import READ
from .results import Json, table


def forwarder_for(effect: str) -> str:
    return "call_read_tool" if effect == READ else "call_write_tool"


def summaries(tools: Iterable[tuple[str, str, str]], limit: int | None = None) -> Json:
    """Each tool is given as its name, effect and description."""
    rows = [
        [name, forwarder_for(effect), description.split(". ")[0]]
        for name, effect, description in tools
    ]
    return table(["name", "callWith", "description"], rows, limit=limit)
