"""`call TOOL [JSON]`: one tool from a shell, through the same path as an agent's call."""

from __future__ import annotations

import sys
from typing import Any

from ...protocol import jsontext
from ...protocol.errors import ToolError
from ..core.options import Options, UsageError
from ..core.pipeline import run_now
from ..core.session import Session
from ..core.shaping import failure, shape

_FAILED = 1
_EXIT_CODES = {"invalid_arguments": 2, "revit_unreachable": 3, "not_revit": 3, "outcome_unknown": 4}


def run(arguments: list[str], options: Options) -> int:
    if len(arguments) not in (1, 2):
        raise UsageError("usage: call TOOL [JSON]. Quote the JSON, or give - and pipe it in.")
    session = Session(options)
    try:
        outcome = run_now(session, arguments[0], _tool_arguments(*arguments[1:]), "call")
    except ToolError as error:
        outcome = failure(error)
    if outcome.page_rows:  # A handle would end with this process, so `limit` is a plain limit.
        data = outcome.answer["data"]
        data["hasMore"] = data["hasMore"] or len(data["rows"]) > outcome.page_rows
        data["rows"] = data["rows"][: outcome.page_rows]
    result = shape(session, outcome, budget=sys.maxsize)
    text, *pictures = result["content"]
    print(text["text"], *map(jsontext.to_text, pictures), sep="\n")
    if not result.get("isError"):
        return 0
    return _EXIT_CODES.get(outcome.answer.get("errorCode", ""), _FAILED)


def _tool_arguments(given: str = "{}") -> dict[str, Any]:
    try:
        parsed = jsontext.parse(
            sys.stdin.buffer.read().decode("utf-8-sig") if given == "-" else given
        )
    except ValueError as error:
        raise ToolError(
            "invalid_arguments",
            f"The arguments are not UTF-8 JSON ({error}). Windows shells drop double quotes: "
            "give - and pipe the JSON in.",
        ) from None
    if not isinstance(parsed, dict):
        raise ToolError("invalid_arguments", "The arguments must be a JSON object.")
    return parsed
