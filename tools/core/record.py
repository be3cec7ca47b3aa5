"""The record that declares a tool: the only registry. Everything else derives from it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from ...protocol.jsontext import to_text
from .catalogue import ADDINS
from .catalogue import LOCAL as LOCAL
from .catalogue import READ as READ
from .catalogue import WRITE as WRITE
from .schema import Schema, fields

ANY_ADDIN = tuple(ADDINS)

Handler = Callable[[Any], Any]  # It is given a Call.
Render = Callable[[dict[str, Any]], str]


class AsStep(NamedTuple):
    """How an action becomes a step. addins/steps/action.py fills this in."""

    command: str
    in_batch: bool
    builders: Mapping[str, Callable[..., Any]]  # By add-in.


class Tool(NamedTuple):
    name: str
    module: str
    schema: Schema
    handlers: Mapping[str, Handler]  # By add-in. On any other the tool is `unsupported`.
    effect: str
    description: str
    csharp: Sequence[str] = ()  # File names beside the tool, or paths under tools/.
    job_description: str | None = None  # Where the other would be untrue of the job add-in.
    job_arguments: Mapping[str, Schema] = {}  # Those that only the job add-in takes.
    step: AsStep | None = None
    also_in: Sequence[str] = ()  # `core` for the default list, `stock` for the Node server's.
    needs_revit: bool = True  # False runs it beside Revit's queue instead of in it.
    destructive: bool = True  # False for a write that only adds, or changes only what is shown.
    idempotent: bool = False
    # Whether it deletes from the model, or a test of its arguments that tells. It must then ask
    # first, and a policy that denies deleting denies it.
    deletes: bool | Callable[[dict[str, Any]], bool] = False
    saves_to: str | None = None  # The argument with which a read also writes a file.
    # The argument with which a read makes a change and rolls it back. It is guarded as a dry run.
    previews_with: str | None = None
    # False for a read that refuses `units`, as it could be taken for the unit of what is given.
    takes_units: bool = True
    keywords: str = ""  # Everyday words for `search_tools` that the description lacks.
    # Shown in the instructions to save a look-up. They have room for the most used tools only.
    main_arguments: str | None = None
    outdone_by: str | None = None  # The tool that does its job better, and is found before it.
    render: Render = to_text  # Turns `{data, ...}` or `{error, errorCode, ...}` into text.

    @property
    def toolset(self) -> str:
        return self.module.split(".")[-2]

    @property
    def runs_any_code(self) -> bool:
        return self.toolset == "office" or (self.toolset == "scripts" and self.effect == WRITE)

    @property
    def addins(self) -> list[str]:
        return list(self.handlers)


def tool(
    *,
    arguments: Mapping[str, Schema] | None = None,
    required: Sequence[str] = (),
    addins: Sequence[str] = ("socket",),
    job: Handler | None = None,
    http: Handler | None = None,
    **members: Any,
) -> Callable[[Callable[..., Any]], Tool]:
    """Turn a function into the tool of the same name, with these `members` of its record.

    The function serves `addins`. `job` and `http` are the handlers for those add-ins.
    """

    def declare(function: Callable[..., Any]) -> Tool:
        variants = {name: handler for name, handler in (("job", job), ("http", http)) if handler}
        handlers = {**dict.fromkeys(addins, function), **variants}
        schema = fields(arguments or {}, required, additionalProperties=False)
        return Tool(function.__name__, function.__module__, schema, handlers, **members)

    return declare
