"""What an action hands to the step runner."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Callable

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

    The second argument is None if the re-read failed although the change stands.
    """

    needs_confirmation: bool = False
