"""What a handler is given."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING, Any

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.calls.record import Tool
from revit_mcp_stdio.tools.session import Session

if TYPE_CHECKING:
    from revit_mcp_stdio.protocol.socket_client import SocketClient


class Call:
    def __init__(
        self, session: Session, tool: Tool, arguments: dict[str, Any], client_name: str
    ) -> None:
        self.session = session
        self.options = session.options
        self.tool = tool
        self.arguments = arguments
        self.client_name = client_name
        self.deadline = time.monotonic() + self.options.timeout
        self.cancelled = False
        self.skipped: list[dict[str, str]] = []
        self.skipped_count = 0
        # For a write's log line.
        self.document: str | None = None
        self.count: int | None = None
        self._revit: SocketClient | None = None

    @property
    def revit(self) -> SocketClient:
        """The socket add-in. No other server reaches it until this call ends."""
        if self._revit is None:
            from revit_mcp_stdio.protocol.socket_client import SocketClient

            address = self.options.host, self.options.port
            self._revit = SocketClient(*address, self.deadline, self.check_wanted)
        return self._revit

    def skip(self, what: str, reason: str, count: int = 1) -> None:
        """Say that the answer leaves something out, or `count` things for one reason."""
        self.skipped_count += count
        if len(self.skipped) < 100:
            self.skipped.append({"what": what, "reason": reason})

    def check_wanted(self) -> None:
        """Raise if nothing more should be sent to Revit for this call."""
        if self.cancelled:
            raise ToolError("cancelled", "The call was cancelled, and this step was not sent.")
        if time.monotonic() > self.deadline:
            raise ToolError(
                "busy",
                "Revit was busy until --timeout ran out, and this step was not sent. Try again.",
            )

    def end_turn(self) -> None:
        if self._revit:
            self._revit.end_turn()

    def close(self) -> None:
        if self._revit:
            self._revit.close()
            self._revit = None
