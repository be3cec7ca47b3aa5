"""Arguments that this toolset's tools share, and how they reach the job add-in."""

from __future__ import annotations

from typing import Any

from ....protocol.errors import invalid
from ...addins.job.jobs import Jobs, command_for, fields_of, notices
from ...core import schema
from ...core.call import Call
from ...core.results import Json

DOCUMENT = schema.name("Part of an open document's title or file name")
OFF = schema.boolean(default=False)
MODEL_ENDINGS = (".rvt", ".rfa", ".rte")


def pass_through(call: Call, **replaced: Any) -> Json:
    """Send the arguments as the job of the tool's name. A confirm token is the add-in's own."""
    reply = Jobs(call).act(command_for(call.tool.name), fields_of(call.arguments) | replaced)
    data: Json = {"document": call.document, **reply.data}
    return {**data, "warnings": notices(reply)} if notices(reply) else data


def chosen_by(call: Call, argument: str, companions: dict[str, str]) -> str | None:
    """The value of `argument`. Each value in `companions` goes with one other argument."""
    arguments = call.arguments
    implied = next((value for value, other in companions.items() if other in arguments), None)
    chosen: str | None = arguments.get(argument, implied)
    for value, other in companions.items():
        if (value == chosen) != (other in arguments):
            raise invalid(f'Give {other} when {argument} is "{value}", and only then.')
    return chosen
