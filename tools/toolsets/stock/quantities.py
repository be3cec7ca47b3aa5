"""Rooms, materials and model statistics, which the add-in gives in unlabelled feet."""

from __future__ import annotations

from typing import Any

from ...addins.stock.commands import require_categories, run_command
from ...core import schema
from ...core.call import Call
from ...core.record import READ, tool
from ...core.results import Json, Rows, table
from ...revit.units import m2, m3, mm
from .arguments import CATEGORIES, UNIQUE_IDS, Remarks, category_names, element_table

_NO_LEVEL = "No Level"
_ROOM_TEXTS = ("department", "occupancy", "phase", "comments")
_ROOM_UNITS = {"area": "m2", "volume": "m3", "perimeter": "mm", "unboundedHeight": "mm"}
_ROOM_COLUMNS = ["id", "number", "name", "level", "status", *_ROOM_UNITS, *_ROOM_TEXTS]
_ROOM_FLAGS = {"unplaced": "includeUnplacedRooms", "notEnclosed": "includeNotEnclosedRooms"}


def every_room(call: Call) -> Json:
    """The add-in honours its two flags only together, so we ask for all and choose."""
    result: Json = run_command(call, "export_room_data", dict.fromkeys(_ROOM_FLAGS.values(), True))
    return result


def room_status(room: Json) -> str:
    if room["area"]:
        return "placed"
    return "unplaced" if room["level"] == _NO_LEVEL else "notEnclosed"


@tool(
    outdone_by="query_elements",
    effect=READ,
    description="Every room with its level, area (m2), volume (m3) and perimeter (mm). Volume "
    "is null where the project does not compute it.",
    arguments={**dict.fromkeys(_ROOM_FLAGS.values(), schema.boolean(default=False)), **UNIQUE_IDS},
    keywords="room schedule list areas",
)
def export_room_data(call: Call) -> dict[str, Any]:
    result = every_room(call)
    rooms = result["rooms"]
    without_area = [room for room in rooms if not room["area"]]
    for status, flag in _ROOM_FLAGS.items():
        left_out = {room["id"] for room in without_area if room_status(room) == status}
        if left_out and not call.arguments[flag]:
            call.skip(f"{len(left_out)} {status} room(s)", f"Set {flag} to list.", len(left_out))
            rooms = [room for room in rooms if room["id"] not in left_out]
    return {
        "totalAreaM2": m2(result["totalArea"]),
        **element_table(call, _ROOM_COLUMNS, rooms, _room_row, _ROOM_UNITS),
    }


def _room_row(room: Json) -> list[Any]:
    return [
        room["id"],
        room["number"],
        room["name"],
        None if room["level"] == _NO_LEVEL else room["level"],
        room_status(room),
        m2(room["area"]),
        m3(room["volume"]) if room["volume"] else None,
        mm(room["perimeter"]),
        mm(room["unboundedHeight"]),
        *(room[key] for key in _ROOM_TEXTS),
    ]


@tool(
    effect=READ,
    description="Area (m2) and volume (m3) of each material in the model, in some categories or "
    "in the selection. Paint is not counted.",
    arguments={
        "categoryFilters": CATEGORIES,
        "selectedElementsOnly": schema.boolean(default=False),
        "includeElementIds": schema.boolean(default=False),
    },
    keywords="takeoff quantity concrete bill",
)
def get_material_quantities(call: Call) -> dict[str, Any]:
    wanted, remarks = category_names(call.arguments.get("categoryFilters", [])), Remarks()
    selected_only = call.arguments["selectedElementsOnly"]
    if wanted and selected_only:
        remarks.not_applied("categoryFilters", "The add-in measures the whole selection.")
    elif wanted:
        require_categories(call, wanted)
    params = {"categoryFilters": wanted, "selectedElementsOnly": selected_only}
    result = run_command(call, "get_material_quantities", params)
    counts = ["elementCount", *(["elementIds"] if call.arguments["includeElementIds"] else [])]

    def row(material: Json) -> list[Any]:
        named = [material[key] for key in ("materialId", "materialName", "materialClass")]
        return [*named, m2(material["area"]), m3(material["volume"]), *map(material.get, counts)]

    columns = ["id", "name", "class", "area", "volume", *counts]
    return remarks.added_to(
        {
            "totalAreaM2": m2(result["totalArea"]),
            "totalVolumeM3": m3(result["totalVolume"]),
            **table(columns, Rows(result["materials"], row), {"area": "m2", "volume": "m3"}),
        }
    )


@tool(
    outdone_by="model_health",
    effect=READ,
    description="Counts for the model, each level and each category. Families and types are "
    "those of placed loadable families, and null for walls, floors and other system families.",
    arguments={
        "includeDetailedTypes": schema.boolean("[family, type, count] by category", default=True)
    },
    keywords="overview size summary complexity",
)
def analyze_model_statistics(call: Call) -> dict[str, Any]:
    # Without the details the add-in counts no types at all.
    result = run_command(call, "analyze_model_statistics", {"includeDetailedTypes": True})
    columns = ["category", "elements", "families", "types"]
    if call.arguments["includeDetailedTypes"]:
        columns.append("byType")

    def type_row(entry: Json) -> list[Any]:
        return [entry["familyName"], entry["typeName"], entry["instanceCount"]]

    def row(category: Json) -> list[Any]:
        # The add-in's typeCount merges types of different families that share a name.
        counts = [category["familyCount"] or None, len(category["types"]) or None]
        by_type = Rows(category["types"], type_row)
        return [category["categoryName"], category["elementCount"], *counts, by_type][
            : len(columns)
        ]

    return {
        "document": result["projectName"],
        "elementsIncludingInternal": result["totalElements"],
        "typesIncludingInternal": result["totalTypes"],
        "placedLoadableFamilies": result["totalFamilies"],
        "viewsAndSchedules": result["totalViews"] - result["totalSheets"],
        "sheets": result["totalSheets"],
        "levels": [
            {
                "name": level["levelName"],
                "elevationMm": mm(level["elevation"]),
                "elements": level["elementCount"],
            }
            for level in result["levels"]
        ],
        **table(columns, Rows(result["categories"], row)),
    }
