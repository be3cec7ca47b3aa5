"""The model behind the stand-in. Everything here is in mm; the commands convert as Revit does."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from .commands import RevitError

FOOT = 304.8
VIEWLESS = ("ProjectInfo", "ViewPlan", "View3D", "Level")
LABELS = {"OST_DuctCurves": "Ducts", "OST_PipeCurves": "Pipes"}
# The BuiltInCategory names of this Revit. Any other is unknown to it, as a newer one would be.
CATEGORIES = {
    "OST_" + name
    for name in [
        "Walls",
        "Doors",
        "Windows",
        "Floors",
        "Roofs",
        "Ceilings",
        "Rooms",
        "Levels",
        "Grids",
        "Views",
        "Furniture",
        "Columns",
        "StructuralColumns",
        "StructuralFraming",
        "StructuralFramingSystem",
        "DuctCurves",
        "PipeCurves",
        "Stairs",
        "WallTags",
        "RoomTags",
        "MultiCategoryTags",
        "Dimensions",
        "TextNotes",
        "ProjectInformation",
        "Sheets",
        "GenericModel",
    ]
}


@dataclass
class Element:
    id: int
    kind: str  # the API class
    category: str | None
    name: str
    family: str | None = None
    type: Element | None = None
    level: Element | None = None
    # The element that takes this one with it when deleted.
    host: Element | None = None
    view: Element | None = None
    points: tuple = ()
    box: tuple | None = None
    facts: dict = field(default_factory=dict)
    parameters: dict = field(default_factory=dict)

    @property
    def is_type(self):
        return self.kind.endswith(("Type", "Symbol"))

    @property
    def unique_id(self):
        return f"5d1f0c3a-7b42-4e19-9a66-0c8e2f41b7d3-{self.id:08x}"


def box_around(points, bottom, top, margin=0.0):
    xs, ys = [point[0] for point in points], [point[1] for point in points]
    return (min(xs) - margin, min(ys) - margin, bottom), (max(xs) + margin, max(ys) + margin, top)


class Building:
    def __init__(self, title):
        self.title = title
        self.elements = {}
        self.next_id = 5000
        self.active_view = None
        self.selection = []
        self.hidden = set()
        self.isolated = None
        self.overrides = {}
        self.section_box = None
        # Closed rectangles in which a room finds walls: (level id, x0, y0, x1, y1).
        self.enclosures = []
        # A localised Revit: category names by BuiltInCategory, and Windows' decimal separator.
        self.labels = dict(LABELS)
        self.decimal_separator = "."
        self.has_supply_air = True
        self.computes_volumes = True
        # Revit's side of a creation: throw after this many more, or roll each one back unnoticed.
        self.throw_after = None
        self.rolls_back = False

    def add(self, kind, category, name, id=None, **fields):
        if id is None:
            id = self.next_id = self.next_id + 1
        element = self.elements[id] = Element(id, kind, category, name, **fields)
        return element

    def create(self, kind, category, name, **fields):
        """Adds an element the way a transaction does, so it can fail."""
        if self.throw_after is not None:
            self.throw_after -= 1
            if self.throw_after < 0:
                self.throw_after = None
                raise RevitError("Revit could not create the element.")
        element = self.add(kind, category, name, **fields)
        if self.rolls_back:
            del self.elements[element.id]
        return element

    def delete(self, ids):
        doomed = set(ids)
        while more := {
            element.id
            for element in self.elements.values()
            if element.id not in doomed
            and any(owner and owner.id in doomed for owner in (element.host, element.level))
        }:
            doomed |= more
        for element_id in doomed:
            del self.elements[element_id]
        self.selection = [element_id for element_id in self.selection if element_id not in doomed]
        return len(doomed)

    def instances(self, category=None):
        return [
            element
            for element in self.elements.values()
            if not element.is_type and category in (None, element.category)
        ]

    def types(self, category=None):
        return [
            element
            for element in self.elements.values()
            if element.is_type and category in (None, element.category)
        ]

    def get(self, element_id, *kinds):
        element = self.elements.get(element_id)
        return element if element and (not kinds or element.kind in kinds) else None

    def nearest_level(self, elevation):
        levels = self.instances("OST_Levels")
        return min(levels, key=lambda level: abs(level.facts["elevation"] - elevation))

    def visible(self, category=None, view=None):
        view = view or self.active_view
        if view.facts["viewType"] == "ProjectBrowser":
            raise RevitError("viewId is not valid for element iteration.")
        return [
            element
            for element in self.instances(category)
            if element.kind not in VIEWLESS
            and element.id not in self.hidden
            and (self.isolated is None or element.id in self.isolated)
            and (element.view is None or element.view is view)
            and (element.kind != "Room" or (element.points and view.level))
            and (view.level is None or element.level is None or element.level is view.level)
        ]

    def label(self, category):
        if category and category not in self.labels:
            self.labels[category] = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", category[4:])
        return self.labels.get(category)

    def number(self, value, form=""):
        return format(value, form).replace(".", self.decimal_separator)

    def add_wall(self, wall_type, level, start, end, height, offset=0.0, make=None, **fields):
        bottom = level.facts["elevation"] + offset
        margin = wall_type.facts.get("thickness", 0) / 2
        return (make or self.add)(
            "Wall",
            "OST_Walls",
            wall_type.name,
            type=wall_type,
            level=level,
            points=((*start[:2], bottom), (*end[:2], bottom)),
            box=box_around((start, end), bottom, bottom + height, margin),
            **fields,
        )

    def add_room(self, level, name, number, at, make=None, **fields):
        """`at` is (x, y), or None for an unplaced room."""
        facts = {"number": number, "area": 0.0, "perimeter": 0.0, "height": 2700.0}
        bottom, box = level.facts["elevation"], None
        for level_id, x0, y0, x1, y1 in self.enclosures:
            if at and level_id == level.id and x0 < at[0] < x1 and y0 < at[1] < y1:
                facts.update(area=(x1 - x0) * (y1 - y0), perimeter=2 * (x1 - x0 + y1 - y0))
                box = (x0, y0, bottom), (x1, y1, bottom + facts["height"])
        return (make or self.add)(
            "Room",
            "OST_Rooms",
            name,
            level=level if at else None,
            points=((*at[:2], bottom),) if at else (),
            box=box,
            facts=facts,
            **fields,
        )
