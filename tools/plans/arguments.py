"""How a parameter and its new value are named, in set_parameter and in a plan."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from revit_mcp_stdio.tools.calls import schema
from revit_mcp_stdio.tools.plans.seam import Target

VALUE = {
    "elementId": schema.integer(),
    "parameter": schema.name(),
    "value": schema.either(schema.text(), schema.number()),
    "parameterId": schema.name("GUID, enum name or id"),
    "unit": schema.name(),
}
REQUIRED = ("elementId", "parameter", "value")


def target_of(arguments: Mapping[str, Any]) -> Target:
    return Target(arguments["elementId"], arguments["parameter"], arguments.get("parameterId"))
