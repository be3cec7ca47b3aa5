"""Our own tools under `--addin http`."""

from __future__ import annotations

from typing import Any

from revit_mcp_stdio.protocol.patience import Patience
from revit_mcp_stdio.tools.bridge.connection import UNITS, link_of
from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.calls.record import Handler, Tool


def handler_for(tool: Tool) -> Handler | None:
    return revit_status if tool.name == "revit_status" else None


def revit_status(call: Call) -> dict[str, Any]:
    addin = link_of(call.session).addin
    server = addin.initialize(Patience.of(call))
    return {
        "connected": True,
        "addin": "http",
        "address": addin.address.url,
        "addinVersion": server.get("version"),
        "readOnly": call.options.read_only,
        "documentOpen": None,  # The add-in's get_document_info tells.
        "units": UNITS,
    }
