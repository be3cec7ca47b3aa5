"""The sample building: 12 m by 8 m, two storeys, with fixed ids that tests can name."""

from .building import Building, box_around

TYPES = [
    # The curtain wall comes first, so it is what the add-in falls back to.
    (100, "WallType", "Walls", "Curtain Wall", "Storefront", {}),
    (101, "WallType", "Walls", "Basic Wall", "Generic - 200mm", {"thickness": 200.0}),
    (102, "WallType", "Walls", "Basic Wall", "Exterior - Brick", {"thickness": 300.0}),
    (103, "WallType", "Walls", "Basic Wall", "Partition - 100mm", {"thickness": 100.0}),
    (110, "FloorType", "Floors", "Floor", "Generic 150mm", {"thickness": 150.0}),
    (111, "FloorType", "Floors", "Floor", "Concrete 250mm", {"thickness": 250.0}),
    (112, "RoofType", "Roofs", "Basic Roof", "Generic - 400mm", {"thickness": 400.0}),
    (113, "CeilingType", "Ceilings", "Compound Ceiling", "Plain", {"thickness": 57.0}),
    (114, "DuctType", "DuctCurves", "Rectangular Duct", "Mitered Elbows", {}),
    (115, "DimensionType", None, "Linear Dimension Style", "Diagonal - 2.5mm", {}),
    (120, "FamilySymbol", "Doors", "Single-Flush", "0915 x 2134mm", {"placement": "hosted"}),
    (121, "FamilySymbol", "Doors", "Single-Flush", "0762 x 2032mm", {"placement": "hosted"}),
    (122, "FamilySymbol", "Windows", "Fixed", "1200 x 1500mm", {"placement": "hosted"}),
    (123, "FamilySymbol", "Furniture", "Desk", "1525 x 762mm", {"placement": "level"}),
    (124, "FamilySymbol", "StructuralColumns", "Concrete", "300 x 450mm", {"placement": "column"}),
    (125, "FamilySymbol", "StructuralFraming", "W Shapes", "W310X38.7", {"placement": "line"}),
    (126, "FamilySymbol", "StructuralFraming", "Concrete", "300 x 600mm", {"placement": "line"}),
    (130, "FamilySymbol", "WallTags", "Wall Tag", "Diamond", {}),
    (131, "FamilySymbol", "RoomTags", "Room Tag", "Name and Number", {}),
    (132, "FamilySymbol", "RoomTags", "Room Tag", "With Area", {}),
]
CORNERS = [(0, 0), (12000, 0), (12000, 8000), (0, 8000)]


def sample_building():
    building = Building("Sample House")
    add, get = building.add, building.get
    add("ProjectInfo", "OST_ProjectInformation", "Sample House", id=10)
    for type_id, kind, category, family, name, facts in TYPES:
        add(kind, category and "OST_" + category, name, id=type_id, family=family, facts={**facts})
    for index, name in enumerate(["Level 1", "Level 2", "Roof"]):
        level = add("Level", "OST_Levels", name, id=30 + index, facts={"elevation": 3000.0 * index})
        if name != "Roof":
            plan = {"viewType": "FloorPlan"}
            add("ViewPlan", "OST_Views", name, id=40 + index, level=level, facts=plan)
    add("View3D", "OST_Views", "{3D}", id=45, facts={"viewType": "ThreeD"})
    building.active_view = get(40)
    ground, upper = get(30), get(31)
    add("Grid", "OST_Grids", "A", id=50, points=((0, -1000, 0), (0, 9000, 0)))
    add("Grid", "OST_Grids", "1", id=51, points=((-1000, 0, 0), (13000, 0, 0)))

    for first_id, level in ((201, ground), (211, upper)):
        for side, start in enumerate(CORNERS):
            end, mark = CORNERS[(side + 1) % 4], {"Mark": f"W{first_id + side}"}
            building.add_wall(
                get(102), level, start, end, 3000, id=first_id + side, parameters=mark
            )
    building.add_wall(get(101), ground, (5000, 0), (5000, 8000), 3000, id=205)
    slab = box_around(CORNERS, -150.0, 0.0)
    add("Floor", "OST_Floors", "Generic 150mm", id=220, type=get(110), level=ground, box=slab)
    for element_id, type_id, host_id, at in (
        (301, 120, 201, (2000, 0, 0)),
        (302, 121, 205, (5000, 4000, 0)),
        (310, 122, 203, (8000, 8000, 900)),
        (320, 123, None, (9000, 3000, 0)),
    ):
        symbol = get(type_id)
        placed = {"type": symbol, "level": ground, "host": get(host_id), "points": (at,)}
        box = box_around([at], at[2], at[2] + 2000, 400)
        add("FamilyInstance", symbol.category, symbol.name, id=element_id, box=box, **placed)

    building.enclosures = [
        (30, 0, 0, 5000, 8000),
        (30, 5000, 0, 12000, 8000),
        (31, 0, 0, 6000, 8000),
        (31, 6000, 0, 12000, 8000),
    ]
    # The first placed room is upstairs, which is where the add-in's room tagging would go.
    building.add_room(upper, "Studio", "201", (3000, 4000), id=401)
    building.add_room(ground, "Küche", "101", (2500, 4000), id=402)
    building.add_room(
        ground, "会议室", "102", (8000, 4000), id=403, parameters={"Department": "Sales"}
    )
    building.add_room(ground, "Terrace", "103", (20000, 4000), id=404)
    building.add_room(ground, "Store", "104", None, id=405)
    return building


def large_building(count):
    """The sample with `count` more walls and rooms on Level 1. 40,000 walls list as about 11 MB."""
    building = sample_building()
    wall_type, level = building.get(101), building.get(30)
    for index in range(count):
        x, y = 20000 + index % 200 * 4000, index // 200 * 4000
        building.add_wall(wall_type, level, (x, y), (x + 3000, y), 3000)
        room = building.add_room(level, f"Büro {index}", f"B{index}", (x + 1500, y + 2000))
        room.facts.update(area=12e6, perimeter=14000.0)
    return building
