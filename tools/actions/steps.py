"""What an action hands to the step runner."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Callable

from revit_mcp_stdio.protocol.errors import ToolError

Json = dict[str, Any]


@dataclass(frozen=True)
class Step:
    """One validated action, ready to run alone or in a batch."""

    primitive: str
    """The C# class in namespace RevitMcp.Steps that makes the change."""

    request: Json
    """What that class reads as `Request`."""

    summary: str
    """A short imperative, such as "Move 2 elements". It names the undo entry."""

    shape: Callable[[Any, Any], Json]
    """Turns what `Apply` and `ReadBack` returned into the action's data.

    The second argument is None if the re-read failed although the change stands. A `headline`
    in the data replaces `summary` in the answer, for when less was done than was asked.
    """

    count: int = 1
    """How many things it acts on, for the log."""

    explain: Callable[[ToolError], ToolError] | None = None
    """Rewords a refusal from the C# class."""

    confirmation: Callable[[Any], tuple[str, Json]] | None = None
    """Makes the step need a token: turns what `Apply` returned into a sentence and a plan."""

    irreversible: bool = False
    """Revit may be unable to undo it once committed, so a dry run never commits it."""


class StepRefusedError(ToolError):
    """A refusal that concerns one of several steps that are planned together."""

    def __init__(self, position: int, cause: ToolError) -> None:
        super().__init__(cause.code, cause.message, cause.data)
        self.position = position


@contextmanager
def planning(position: int) -> Iterator[None]:
    """Lets a batch say which step a refusal from this block is about."""
    try:
        yield
    except ToolError as error:
        raise StepRefusedError(position, error) from None


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
