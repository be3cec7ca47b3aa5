"""What MCP serves. Listing is cheap; the call path is imported by the first call."""

from __future__ import annotations

from ...protocol.errors import INVALID_PARAMS, RpcError
from .session import Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...protocol.mcp.jsonrpc import Request
    from .options import Options
    from .scheduler import Scheduler

# Each sentence, after any tool that must be listed for it to be true.
_HOW_TO_BEGIN = (
    (None, "Tools for the model that is open in Autodesk Revit."),
    ("document_info", "Begin with document_info and list_catalog for exact names."),
    ("revit_status", "Ask revit_status if a call fails."),
    (None, "Lengths are mm, areas m2, volumes m3, angles degrees."),
    ("get_result", "A result with a handle continues through get_result."),
    ("apply_plan", "Preview changes with dryRun or a plan."),
    (None, "After outcome_unknown, check the model before any retry."),
    ("apply_plan", "For more than one parameter value, use a plan."),
    (
        "search_tools",
        "Before you write a script, look in search_tools: it has views, sheets, tags, schedules "
        "and exports; clashes, rules, snapshots and reports; copying, families and purging; "
        "saving, synchronising and undo. Run what you find with call_read_tool.",
    ),
    ("call_write_tool", "Those that write run with call_write_tool."),
)
_OFFICE_TOOLS = (
    ' This office has tools of its own: look at search_tools {"toolset":"office"} first, and '
    "prefer one that fits."
)
_HOW_TO_BEGIN_ON_HTTP = (
    "Tools for the model that is open in Autodesk Revit. Find them with search_tools and run "
    "them with call_read_tool or call_write_tool. They keep the add-in's own units, often feet: "
    "read each schema. After outcome_unknown, check the model before any retry."
)


class Service:
    def __init__(self, options: Options) -> None:
        self._session = Session(options)
        self._scheduler: Scheduler | None = None
        self._listed = [
            entry
            for entry in self._session.permitted()
            # Any tool may answer with a handle, which is useless without get_result.
            if entry.groups.intersection(options.toolsets) or entry.name == "get_result"
        ]
        if self._session.policy.fault:  # Its refusal tells the user why the other tools are gone.
            self._listed = [self._session.catalogue["revit_status"]]
        names = {None, *(entry.name for entry in self._listed)}
        advice = " ".join(sentence for needed, sentence in _HOW_TO_BEGIN if needed in names)
        if self._session.office_tools and "search_tools" in names:
            advice += _OFFICE_TOOLS
        self.instructions = _HOW_TO_BEGIN_ON_HTTP if options.addin == "http" else advice

    def list_tools(self) -> list[Any]:
        return [entry.definition_on(self._session.options.addin) for entry in self._listed]

    def call_tool(self, name: str, arguments: dict[str, Any], request: Request) -> None:
        if name not in self._session.catalogue:
            from .pipeline import unknown_tool

            raise RpcError(INVALID_PARAMS, unknown_tool(self._session, name).message)
        if self._scheduler is None:
            from .scheduler import Scheduler

            self._scheduler = Scheduler(self._session)
        self._scheduler.submit(name, arguments, request)

    def list_prompts(self) -> list[Any]:
        from . import prompts

        return prompts.definitions()

    def get_prompt(self, name: str, arguments: dict[str, Any]) -> dict[str, Any]:
        from . import prompts

        return prompts.render(name, arguments)

    def finish(self, grace_seconds: float) -> None:
        if self._scheduler:
            self._scheduler.finish(grace_seconds)
