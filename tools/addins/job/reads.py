"""A read as the job of the tool's name. Most have the add-in's own shape."""

from __future__ import annotations

from typing import Any

from ...core.call import Call
from ...core.results import Json
from .jobs import Jobs, command_for, fields_of

# The add-in takes these as text even when they are ids.
_NAMES = ("view", "link", "viewType", "nameContains", "warningText", "sourceName", "level")


def named_fields(arguments: Json) -> Json:
    return {
        key: str(value).strip() if key in _NAMES else value
        for key, value in fields_of(arguments).items()
    }


def read_as_job(call: Call, **replaced: Any) -> tuple[Json, Any]:
    """The heading of every answer, and the data of the job of the tool's name."""
    command = command_for(call.tool.name)
    reply = Jobs(call).read(command, named_fields(call.arguments) | replaced)
    return {"document": reply.document or None}, reply.data


def as_given(call: Call) -> Json:
    heading, data = read_as_job(call)
    return {**heading, **data}


def list_limit(data: Json) -> int:
    """How long a list of links or locations can be. Only later add-ins say."""
    return int(data.get("listLimit", 100))
