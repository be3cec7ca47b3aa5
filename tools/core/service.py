"""What MCP serves. Listing is cheap; the call path is imported by the first call."""

from __future__ import annotations

from ...protocol.errors import INVALID_PARAMS, RpcError
from .instructions import instructions
from .session import Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...protocol.mcp.jsonrpc import Request
    from .options import Options
    from .scheduler import Scheduler


class Service:
    def __init__(self, options: Options) -> None:
        self._session = Session(options)
        self._scheduler: Scheduler | None = None
        self.instructions = instructions(self._session)

    def list_tools(self) -> list[Any]:
        addin = self._session.options.addin
        return [entry.definition_on(addin) for entry in self._session.listed()]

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
