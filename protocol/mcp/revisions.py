"""What differs between the MCP revisions. Their names are dates, so they compare as text."""

from __future__ import annotations

from ..identity import NAME, VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

WITH_HANDSHAKE = ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")
MODERN = "2026-07-28"
WITH_BATCHES = "2025-03-26"

# The first revision that has each feature.
PROGRESS_MESSAGE = "2025-03-26"
TOOL_ANNOTATIONS = "2025-03-26"
ERROR_WITHOUT_ID = "2025-11-25"

VERSION_KEY = "io.modelcontextprotocol/protocolVersion"
CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities"
CLIENT_KEY = "io.modelcontextprotocol/clientInfo"
SERVER_KEY = "io.modelcontextprotocol/serverInfo"

SERVER_INFO = {"name": NAME, "version": VERSION}
_CACHEABLE = ("server/discover", "tools/list", "prompts/list")
_LIST_LIFETIME_MS = 300_000


def result_for(revision: str, method: str, result: dict[str, Any]) -> dict[str, Any]:
    """A revision-free `result`, with the fields that `revision` adds or lacks."""
    if revision == MODERN:
        result = {**result, "resultType": "complete", "_meta": {SERVER_KEY: SERVER_INFO}}
        if method in _CACHEABLE:
            result.update(ttlMs=_LIST_LIFETIME_MS, cacheScope="private")
    elif method == "tools/list" and revision < TOOL_ANNOTATIONS:
        tools = [{k: v for k, v in tool.items() if k != "annotations"} for tool in result["tools"]]
        result = {"tools": tools}
    return result
