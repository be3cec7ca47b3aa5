"""The model's levels, and create_level."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from revit_mcp_stdio.tools.calls import schema
from revit_mcp_stdio.tools.calls.call import Call
from revit_mcp_stdio.tools.calls.record import WRITE, tool
from revit_mcp_stdio.tools.stock.addin import Json, find, if_enabled, require_document
from revit_mcp_stdio.tools.stock.arguments import invalid, listing
from revit_mcp_stdio.tools.stock.batches import Creation
from revit_mcp_stdio.tools.stock.measures import same, tidy

_IGNORED = {
    "description": schema.name("Not applied"),
    "isMainLevel": schema.boolean("Not applied"),
    "computationHeight": schema.number("Not applied"),
    "viewPlanOffset": schema.number("Not applied"),
    "viewSectionOffset": schema.number("Not applied"),
    "viewElevationOffset": schema.number("Not applied"),
}


class Level(NamedTuple):
    id: int
    name: str
    elevation: float

    def __str__(self) -> str:
        return f"{self.name} (id {self.id}) at {tidy(self.elevation)} mm"


def levels_of(call: Call) -> list[Level]:
    """Lowest first."""
    found = find(call, filterCategory="OST_Levels", filterElementType="Level")
    levels = (Level(one["Id"], one["Name"], one["Elevation"]) for one in found)
    return sorted(levels, key=lambda level: level.elevation)


def levels_if_enabled(call: Call) -> list[Level] | None:
    levels = if_enabled(call, "checking the levels", lambda: levels_of(call))
    if levels is None:
        require_document(call)
    return levels


def base_elevation(levels: Sequence[Level] | None, asked: float, where: str) -> float:
    """The add-in takes the nearest level at any distance, so storey 2 lands on the ground."""
    if levels is None:
        return asked
    for level in levels:
        if same(level.elevation, asked):
            return level.elevation
    raise invalid(
        f"{where}.baseLevel must be a level's elevation in mm, and no level is at {asked:g}. Put "
        f"any height above the level in baseOffset. The levels are: {listing(levels)}."
    )


@tool(
    toolset="stock",
    effect=WRITE,
    destructive=False,
    idempotent=True,
    description="Create levels, with their floor and ceiling plans. A level that already has the "
    "name is never moved.",
    arguments={
        "data": schema.array(
            schema.fields(
                {
                    "name": schema.name(),
                    "elevation": schema.number("mm"),
                    "isBuildingStory": schema.boolean(default=True),
                    "createFloorPlan": schema.boolean(default=True),
                    "createCeilingPlan": schema.boolean(default=True),
                    **_IGNORED,
                },
                required=("name", "elevation"),
            ),
            minItems=1,
        )
    },
    required=("data",),
    keywords="storey story add new",
)
def create_level(call: Call) -> dict[str, Any]:
    items = call.arguments["data"]
    if len({item["name"].casefold() for item in items}) < len(items):
        raise invalid("Two levels in data have the same name. Give each its own.")
    sent = [{key: item[key] for key in item if key not in _IGNORED} for item in items]
    creation = Creation(call, "create_level", sent)
    # This command catches each item's exception, so a failure as a whole has made nothing.
    creation.send(newcomers=list)
    for index, level in list(creation.done.items()):
        if not same(level["Elevation"], items[index]["elevation"]):
            reason = f"{level['Name']} already exists at {tidy(level['Elevation'])} mm."
            creation.withdraw(index, f"{reason} It was not moved; choose another name.")
    creation.confirm(["OST_Levels"] * len(items))

    def row(index: int, level: Json) -> list[Any]:
        for key in _IGNORED:
            if key in items[index]:
                creation.remarks.not_applied(key, "The add-in ignores it.", index)
        plans = level["FloorPlanViewName"], level["CeilingPlanViewName"]
        return [level["Name"], tidy(level["Elevation"]), level["AlreadyExisted"], *plans]

    columns = ["name", "elevation", "alreadyExisted", "floorPlan", "ceilingPlan"]
    return creation.result(columns, row, {"elevation": "mm"})
