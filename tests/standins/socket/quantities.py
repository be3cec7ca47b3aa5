"""The stock commands for rooms, materials and statistics, which answer in feet."""

import math
from collections import Counter

from .building import FOOT
from .commands import command, plain_failure
from .reads import in_categories, volume_of

MATERIALS = {"Wall": (901, "Brick", "Masonry"), "Floor": (902, "Concrete", "Concrete")}


@command(
    "export_room_data",
    60,
    "Failed to export room data",
    "Export room data operation timed out",
    plain_failure("Error exporting room data"),
)
def room_data(addin, params):
    building = addin.building
    with_empty = params.get("includeUnplacedRooms") and params.get("includeNotEnclosedRooms")
    rooms = [
        {
            "id": room.id,
            "uniqueId": room.unique_id,
            "name": room.name,
            "number": room.facts["number"],
            "level": room.level.name if room.level else "No Level",
            "area": room.facts["area"] / FOOT**2,
            "volume": volume_of(building, room) / FOOT**3,
            "perimeter": room.facts["perimeter"] / FOOT,
            "unboundedHeight": room.facts["height"] / FOOT,
            "department": room.parameters.get("Department", ""),
            "comments": room.parameters.get("Comments", ""),
            "phase": "New Construction",
            "occupancy": "",
        }
        for room in building.instances("OST_Rooms")
        if with_empty or room.facts["area"]
    ]
    totals = {"totalRooms": len(rooms), "totalArea": sum(room["area"] for room in rooms)}
    return {**totals, "rooms": rooms, "success": True, "message": "Successfully exported rooms"}


@command(
    "get_material_quantities",
    120,
    "Failed to get material quantities",
    "Material quantities calculation timed out",
    plain_failure("Error calculating material quantities"),
)
def material_quantities(addin, params):
    building, materials = addin.building, {}
    if params.get("selectedElementsOnly"):
        elements = [building.get(element_id) for element_id in building.selection]
    else:
        elements = in_categories(building.instances(), params.get("categoryFilters"))
    for element in (item for item in elements if item.kind in MATERIALS):
        width, depth, height = (high - low for low, high in zip(*element.box))
        area = math.dist(*element.points) * height if element.points else width * depth
        named = dict(zip(("materialId", "materialName", "materialClass"), MATERIALS[element.kind]))
        empty = {**named, "area": 0, "volume": 0, "elementCount": 0, "elementIds": []}
        material = materials.setdefault(element.kind, empty)
        material["area"] += area / FOOT**2
        material["volume"] += area * element.type.facts.get("thickness", 0) / FOOT**3
        material["elementCount"] += 1
        material["elementIds"].append(element.id)
    return {
        "totalMaterials": len(materials),
        "totalArea": sum(material["area"] for material in materials.values()),
        "totalVolume": sum(material["volume"] for material in materials.values()),
        "materials": list(materials.values()),
        "success": True,
        "message": f"Successfully calculated quantities for {len(materials)} materials",
    }


@command(
    "analyze_model_statistics",
    120,
    "Failed to analyze model statistics",
    "Model statistics analysis timed out",
    plain_failure("Error analyzing model statistics"),
)
def statistics(addin, params):
    building, categories = addin.building, []
    instances = building.instances()
    placed = [item.type for item in instances if item.kind == "FamilyInstance"]
    detailed = placed if params.get("includeDetailedTypes", True) else []
    for category, count in Counter(item.category for item in instances).most_common():
        used = Counter((item.name, item.family) for item in detailed if item.category == category)
        categories.append(
            {
                "categoryName": building.label(category),
                "elementCount": count,
                "typeCount": len({name for name, _ in used}),
                "familyCount": len({family for _, family in used}),
                "types": [
                    {"typeName": name, "familyName": family, "instanceCount": uses}
                    for (name, family), uses in used.items()
                ],
            }
        )
    return {
        "projectName": building.title,
        "totalElements": len(instances),
        "totalTypes": len(building.types()),
        "totalFamilies": len({symbol.family for symbol in placed}),
        "totalViews": len(building.instances("OST_Views") + building.instances("OST_Sheets")),
        "totalSheets": len(building.instances("OST_Sheets")),
        "categories": categories,
        "levels": [
            {
                "levelName": level.name,
                "elevation": level.facts["elevation"] / FOOT,
                "elementCount": sum(item.level is level for item in instances),
            }
            for level in building.instances("OST_Levels")
        ],
        "success": True,
        "message": "Successfully analyzed model",
    }
