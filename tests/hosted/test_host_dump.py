"""The script host opens a dump of a model: here a tiny one, with the oddities of real ones."""

import gzip
import json
import tempfile
import unittest
from pathlib import Path

from tests.hosted.harness import ScriptHost

CATEGORIES = {
    **{name: f"OST_{name}" for name in ("Walls", "Doors", "Rooms", "Levels", "Phases", "Sheets")},
    **dict.fromkeys(["RVT Links", "Design Options", "Gadgets"]),
}


def text(name, value):
    return [name, "String", value, "", "Identity Data"]


def link(name, value):
    return [name, "ElementId", value, "", "Constraints"]


def number(name, value, unit="FEET_AND_FRACTIONAL_INCHES"):
    return [name, "Double", value, unit, "Dimensions"]


def whole(name, value):
    return [name, "Integer", value, "", "Other"]


def element(id, name, category, *parameters, **facts):
    return {"id": id, "name": name, "category": category, "parameters": parameters, **facts}


TOWER = [
    element(1, "New", "Phases", whole("Sequence Number", 2)),
    element(2, "Old", "Phases", whole("Sequence Number", 1)),
    element(3, "L2", "Levels", elevation=10.0),
    element(4, "Dome  <primary>", "Design Options"),
    element(10, "Brick", "Walls", text("Family Name", "Basic Wall"), isType=True),
    element(
        *(11, "Brick", "Walls", link("Top Constraint", 3), text("Mark", "W1"), text("Zone", "A")),
        **{"type": 10, "designOption": 4, "start": [0, 0, 0], "end": [9, 0, 0]},
    ),
    element(20, "Flush", None, whole("Host", 1)),
    element(21, "36 x 84", "Doors", text("Family Name", "Flush"), isType=True),
    element(
        *(22, "36 x 84", "Doors", number("Area", 59.5, "SQUARE_FEET")),
        *(number("Leaf", 2.875), number("Leaf", 3.0)),
        **{"type": 21, "host": 11, "toRoom": 30, "min": [1, 0, 0], "max": [4, 1, 7]},
    ),
    element(30, "Stair S1", "Rooms", text("Number", "S1"), text("Name", "Stair"), link("Phase", 1)),
    element(40, "Plans", "Sheets", text("Sheet Number", "A1"), text("Sheet Number", "")),
    element(50, "Frame.rvt", "RVT Links", isType=True),
    element(51, "Frame.rvt : 7 : location <Not Shared>", "RVT Links", type=50),
    element(60, "Widget", "Gadgets"),
]


def write_dump(path, title, elements, links=()):
    lines = [{"title": title, "links": links, "categories": CATEGORIES}, *elements]
    path.write_bytes(gzip.compress("".join(json.dumps(line) + "\n" for line in lines).encode()))
    return path


class TinyDump(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        frame = write_dump(
            Path(folder.name, "frame.jsonl.gz"), "Frame", [element(3, "T", "Levels")]
        )
        cls.dump = write_dump(Path(folder.name, "tower.jsonl.gz"), "Tower", TOWER, [frame.name])
        cls.host = ScriptHost(dump=cls.dump).start()
        cls.addClassCleanup(cls.host.stop)

    def setUp(self):
        self.host.reset(dump=self.dump)

    def run_code(self, code):
        return self.host.run(
            "Element At(long id) => document.GetElement(new ElementId(id));"
            "var door = At(22) as FamilyInstance;" + code
        )

    def check(self, expected):
        """Each C# expression has its value."""
        found = self.run_code(f"return new object[] {{ {', '.join(expected)} }};")
        self.assertEqual(dict(zip(expected, found)), expected)

    def test_classes_and_relations_are_inferred(self):
        self.check(
            {
                "door.Host is Wall": True,
                "door.Symbol.Family.Name": "Flush",
                "door.ToRoom.Name": "Stair S1",
                "document.Phases.get_Item(0).Name": "Old",
                "door.get_ToRoom((Phase)At(1)).Number": "S1",
                "door.get_ToRoom((Phase)At(2)) == null": True,
                "door.get_BoundingBox(null).Max.Z": 7,
                "At(11).DesignOption.IsPrimary": True,
                "At(60).Category.Name": "Gadgets",
                "At(60).Category.BuiltInCategory.ToString()": "INVALID",
                "((RevitLinkInstance)At(51)).GetLinkDocument().GetElement(At(3).Id).Name": "T",
            }
        )

    def test_parameters_keep_their_duplicates_and_are_shown_as_in_revit(self):
        self.check(
            {
                'door.GetParameters("Leaf").Select(p => p.AsValueString())': [
                    "2' - 10 1/2\"",
                    "3' - 0\"",
                ],
                "door.get_Parameter(BuiltInParameter.HOST_AREA_COMPUTED).AsDouble()": 59.5,
                "door.GetOrderedParameters().Select(p => p.Definition.Name)": ["Leaf", "Leaf"],
                'door.LookupParameter("Area").IsReadOnly': True,
                'At(11).LookupParameter("Top Constraint").AsValueString()': "Up to level: L2",
                'At(40).GetParameters("Sheet Number").Select(p => p.IsReadOnly)': [False, True],
            }
        )

    def test_writes_and_deletions_apply_and_undo(self):
        before = self.host.snapshot()
        self.run_code("""
            At(11).LookupParameter("Mark").Set("W2");
            At(11).LookupParameter("Zone").Set("B");
            At(30).LookupParameter("Name").Set("Lobby");
            At(40).LookupParameter("Sheet Number").Set("A2");
            door.LookupParameter("Leaf").SetValueString("1' - 1 1/2\\"");
            return null;""")
        self.check(
            {
                "At(11).get_Parameter(BuiltInParameter.ALL_MODEL_MARK).AsString()": "W2",
                'At(11).LookupParameter("Zone").AsString()': "B",
                "At(30).Name": "Lobby S1",
                "((ViewSheet)At(40)).SheetNumber": "A2",
                'door.GetParameters("Leaf").Select(p => p.AsDouble())': [1.125, 3],
            }
        )
        self.check({"document.Delete(At(11).Id).Select(id => id.Value)": [11, 22]})
        self.host.undo()
        self.check({"((Wall)At(11)).FindInserts(true, false, false, false).Count": 1})
        self.host.undo()
        self.assertEqual(self.host.snapshot(), before)

    def test_naming_a_model_ends_the_dump(self):
        self.host.reset(model="sample")
        self.check({"document.Title": "Sample"})
