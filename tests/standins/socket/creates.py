"""The stock commands that create model elements, with their quirks."""

import math
import re

from .building import FOOT, box_around
from .commands import RevitError, ai_failure, ai_result, command, xyz

SLABS = {"FloorType": "Floor", "RoofType": "FootPrintRoof", "CeilingType": "Ceiling"}


def _creator(method, stem, kinds):
    """The frame shared by the point, line and surface commands: one transaction per item."""

    def register(place):
        failure = ai_failure(f"{stem}时出错")

        @command(
            method, 10, f"{stem}失败", f"{stem}操作超时", failure, dialog=True, required="data"
        )
        def run(addin, params):
            building, ids, warnings = addin.building, [], []
            for item in params["data"]:
                item_type = _type_for(building, item, kinds, warnings)
                level = building.nearest_level(item.get("baseLevel", 0))
                bottom = item.get("baseLevel", 0) + item.get("baseOffset", 0)
                if item_type and (element := place(building, item, item_type, level, bottom)):
                    ids.append(element.id)
            return ai_result(ids, f"Successfully created {len(ids)} element(s).", warnings)

        return place

    return register


def _type_for(building, item, kinds, warnings):
    type_id, category = item.get("typeId", -1), item.get("category")
    if (asked := building.get(type_id, *kinds)) or not category:
        return asked
    fallback = next((found for found in building.types(category) if found.kind in kinds), None)
    if not fallback:
        warnings.append(f"No family types available for category {category}.")
    elif type_id not in (-1, 0):
        warnings.append(f"Requested typeId {type_id} not found. Defaulted to '{fallback.name}'")
    return fallback


def _ends(line):
    start, end = xyz(line["p0"]), xyz(line["p1"])
    if math.dist(start, end) < 0.8:
        raise RevitError("Curve length is too small for Revit's tolerance.")
    return start, end


def _place(building, kind, item_type, **fields):
    return building.create(kind, item_type.category, item_type.name, type=item_type, **fields)


def distance_to(element, at):
    """From a point to an element's location point or line, in plan."""
    (x0, y0, _), (x1, y1, _) = element.points[0], element.points[-1]
    span = (x1 - x0) ** 2 + (y1 - y0) ** 2
    along = span and min(1, max(0, ((at[0] - x0) * (x1 - x0) + (at[1] - y0) * (y1 - y0)) / span))
    return math.dist(at[:2], (x0 + along * (x1 - x0), y0 + along * (y1 - y0)))


@_creator("create_point_based_element", "创建点状构件", ["FamilySymbol"])
def place_at_point(building, item, symbol, level, bottom):
    at, placement, host = xyz(item["locationPoint"]), symbol.facts.get("placement"), None
    if placement == "hosted":
        walls = [wall for wall in building.instances("OST_Walls") if wall.level is level]
        near = (wall for wall in walls if distance_to(wall, at) <= 1524)
        host = building.get(item.get("hostWallId"), "Wall") or next(near, None)
        if not host:
            raise RevitError("Value cannot be null. (Parameter '找不到合规的的宿主信息！')")
    elif placement == "level":
        bottom = at[2]
    elif placement != "column":
        missing = "必要参数Autodesk.Revit.DB.Line locationLine缺失！"
        raise RevitError(f"Value cannot be null. (Parameter '{missing}')")
    box = box_around(
        [at], bottom, bottom + (item["height"] if placement == "column" else 2000), 400
    )
    return _place(building, "FamilyInstance", symbol, level=level, host=host, points=(at,), box=box)


@_creator("create_line_based_element", "创建线状构件", ["FamilySymbol", "WallType", "DuctType"])
def place_along_line(building, item, item_type, level, bottom):
    start, end = _ends(item["locationLine"])
    if item_type.kind == "WallType":
        if item["height"] <= 0 or start[2] != end[2]:
            raise RevitError("The wall needs a positive height and a horizontal curve.")
        offset = bottom - level.facts["elevation"]
        return building.add_wall(
            item_type, level, start, end, item["height"], offset, building.create
        )
    if item_type.kind == "DuctType":
        if not building.has_supply_air:
            return None
        kind, box = "Duct", box_around((start, end), bottom - 150, bottom + 150, 150)
    else:
        kind, box = "FamilyInstance", box_around((start, end), start[2] - 600, start[2], 150)
    return _place(building, kind, item_type, level=level, points=(start, end), box=box)


@_creator("create_surface_based_element", "创建面状构件", list(SLABS))
def place_in_boundary(building, item, slab_type, level, height):
    edges = [_ends(line) for line in item["boundary"]["outerLoop"]]
    if any(edge[1] != following[0] for edge, following in zip(edges, edges[1:] + edges[:1])):
        raise RevitError("The curves are not contiguous.")
    thickness = slab_type.facts["thickness"]
    bottom = height - thickness if slab_type.kind == "FloorType" else height
    box = box_around([start for start, _ in edges], bottom, bottom + thickness)
    return _place(building, SLABS[slab_type.kind], slab_type, level=level, box=box)


@command(
    "create_level",
    15,
    "Failed to create level",
    "Create level operation timed out",
    ai_failure("Error creating levels"),
    required="data",
)
def create_levels(addin, params):
    building, results, warnings = addin.building, [], []
    for item in params["data"]:
        name = item["name"]
        levels = building.instances("OST_Levels")
        level = existing = next((old for old in levels if old.name.lower() == name.lower()), None)
        try:
            if re.search(r"[{}\[\]|;<>?`~\\:]", name):
                raise RevitError("Name cannot contain any of the prohibited characters.")
            facts = {"elevation": item["elevation"]}
            level = level or building.create("Level", "OST_Levels", name, facts=facts)
        except RevitError as error:
            warnings.append(f"Error creating level '{name}': {error}")
            continue
        result = {"Id": level.id, "UniqueId": level.unique_id, "Name": level.name}
        for plan in ("FloorPlan", "CeilingPlan"):
            wanted = not existing and item.get(f"create{plan}", True)
            if wanted:
                building.add("ViewPlan", "OST_Views", name, level=level, facts={"viewType": plan})
            result[f"{plan}ViewName"] = name if wanted else None
        if existing:
            warnings.append(f"Level '{name}' already exists")
        result.update(Elevation=level.facts["elevation"], AlreadyExisted=bool(existing))
        results.append(result)
    return ai_result(results, f"Successfully created {len(results)} level(s)", warnings)


def _grid_label(start, style, index):
    if style == "numeric":
        return str((int(start) if re.fullmatch(r"-?\d+", start) else 1) + index)
    position, label = (ord(start[0].upper()) - 65 if start[0].isalpha() else 0) + index, ""
    while position >= 0:
        position, label = position // 26 - 1, chr(65 + position % 26) + label
    return label


@command(
    "create_grid",
    10,
    "Failed to create grid system",
    "Grid creation operation timed out",
    ai_failure("Failed to create grids"),
    dialog=True,
    required="xCount",
)
def create_grids(addin, params):
    building, results = addin.building, []
    taken = {grid.name.upper() for grid in building.instances("OST_Grids")}
    for axis, other, start, style in (("x", "y", "A", "alphabetic"), ("y", "x", "1", "numeric")):
        start = params.get(f"{axis}StartLabel", start)
        style = params.get(f"{axis}NamingStyle", style)
        extent = params.get(f"{other}ExtentMin", 0), params.get(f"{other}ExtentMax", 50000)
        for index in range(params[f"{axis}Count"]):
            name = label = _grid_label(start, style, index)
            counter = 0
            while name in taken:
                counter += 1
                name = f"{label}{counter}"
            taken.add(name)
            at = params.get(f"{axis}StartPosition", 0) + index * params[f"{axis}Spacing"]
            ends = tuple((at, end, 0) if axis == "x" else (end, at, 0) for end in extent)
            grid = building.create("Grid", "OST_Grids", name, points=ends)
            named = {"name": name, "originalName": label, "wasRenamed": name != label}
            results.append({"elementId": grid.id, **named, "axis": axis.upper(), "position": at})
    return ai_result(results, f"Successfully created {len(results)} grids")


@command(
    "create_room",
    15,
    "Failed to create room",
    "Create room operation timed out",
    ai_failure("Error creating rooms"),
    dialog=True,
    required="data",
)
def create_rooms(addin, params):
    building, results = addin.building, []
    taken = {room.facts["number"] for room in building.instances("OST_Rooms")}
    for item in params["data"]:
        at = xyz(item["location"])
        level = building.get(item.get("levelId"), "Level") or building.nearest_level(at[2])
        number = item.get("number") or str(max(map(int, filter(str.isdigit, taken)), default=0) + 1)
        while number in taken:
            number = str(int(number) + 1) if number.isdigit() else number + "A"
        taken.add(number)
        parameters = {name: item.get(name.lower(), "") for name in ("Department", "Comments")}
        room = building.add_room(
            level, item["name"], number, at, building.create, parameters=parameters
        )
        results.append(
            {
                "Id": room.id,
                "UniqueId": room.unique_id,
                "Name": room.name,
                "Number": number,
                "RequestedNumber": item.get("number"),
                "LevelName": level.name,
                "Area": room.facts["area"] / FOOT**2,
                "Perimeter": room.facts["perimeter"] / FOOT,
            }
        )
    return ai_result(results, f"Successfully created {len(results)} room(s)")


@command(
    "create_structural_framing_system",
    15,
    "Failed to create structural framing system",
    "Beam system creation operation timed out",
    ai_failure("Failed to create beam system"),
    dialog=True,
    required="levelName",
)
def create_beam_system(addin, params):
    building, elevation = addin.building, params.get("elevation", 0)
    level, text = building.nearest_level(elevation), params.get("beamTypeName", "").lower()
    types = building.types("OST_StructuralFraming")
    symbol = next((t for t in types if text in f"{t.family}: {t.name}".lower()), types[0])
    system = building.create("BeamSystem", "OST_StructuralFramingSystem", "Beams", level=level)
    # Beams run parallel to the direction edge, whatever the add-in's message says.
    along, across = "xy" if params.get("directionEdge", "bottom") in ("bottom", "top") else "yx"
    ids, at = [], params[f"{across}Min"] + params["spacing"]
    while at < params[f"{across}Max"]:
        ends = [{along: params[along + end], across: at, "z": elevation} for end in ("Min", "Max")]
        points = tuple(map(xyz, ends))
        placed = {"level": level, "host": system, "points": points}
        box = box_around(points, elevation - 600, elevation, 150)
        ids.append(_place(building, "FamilyInstance", symbol, box=box, **placed).id)
        at += params["spacing"]
    response = {
        "beamSystemId": system.id,
        "beamIds": ids,
        "beamCount": len(ids),
        "actualSpacing": params["spacing"],
        "usedBeamTypeName": f"{symbol.family}: {symbol.name}",
        "levelName": level.name,
    }
    return ai_result(
        response, "✓ Successfully created beam system", [f"Using level '{level.name}'"]
    )
