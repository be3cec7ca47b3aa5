"""The words for a batch that failed, on every add-in."""

from __future__ import annotations

from ...protocol.errors import ToolError


def step_failed(index: int, command: str | None) -> str:
    return f"Step {index} ({command}) failed"


def batch_rolled_back(opening: str, cause: ToolError, data: object) -> ToolError:
    message = f"{opening}, so the whole batch was rolled back. {cause.message}"
    return ToolError(cause.code, message, data)
