"""Autodesk's sample projects in the script host, against values taken straight from the dumps."""

import gzip
import json
import tempfile
import unittest
from collections import Counter
from pathlib import Path

from tests.field import DATA
from tests.hosted.harness import ScriptHost
from tests.support.client import Client

MODELS = DATA / "models"
SNOWDON = MODELS / "snowdon-architectural.jsonl.gz"
HOUSE = MODELS / "house.jsonl.gz"

EVERYTHING = """
var all = new FilteredElementCollector(document).WhereElementIsElementType()
    .UnionWith(new FilteredElementCollector(document).WhereElementIsNotElementType());
"""

# Each element in the words of a dump, read through the public API.
AS_DUMPED = """
double[] Point(XYZ p) => p == null ? null : new[] { p.X, p.Y, p.Z };
long? Id(ElementId id) => id == null || id == ElementId.InvalidElementId ? (long?)null : id.Value;
object Value(Parameter p) => p.StorageType == StorageType.String ? p.AsString() ?? ""
    : p.StorageType == StorageType.Double ? p.AsDouble()
    : p.StorageType == StorageType.Integer ? p.AsInteger() : (object)p.AsElementId().Value;
return all.Select(e => {
    var instance = e as FamilyInstance;
    var curve = (e.Location as LocationCurve)?.Curve;
    return new Dictionary<string, object> {
        ["id"] = e.Id.Value, ["name"] = e.Name, ["category"] = e.Category?.Name,
        ["isType"] = e is ElementType ? (object)true : null, ["type"] = Id(e.GetTypeId()),
        ["level"] = Id(e.LevelId), ["group"] = Id(e.GroupId), ["ownerView"] = Id(e.OwnerViewId),
        ["createdPhase"] = Id(e.CreatedPhaseId), ["demolishedPhase"] = Id(e.DemolishedPhaseId),
        ["designOption"] = Id(e.DesignOption?.Id), ["elevation"] = (e as Level)?.ProjectElevation,
        ["host"] = Id(instance?.Host?.Id),
        ["space"] = Id(instance?.Space?.Id ?? instance?.Room?.Id),
        ["fromRoom"] = Id(instance?.FromRoom?.Id), ["toRoom"] = Id(instance?.ToRoom?.Id),
        ["min"] = Point(e.get_BoundingBox(null)?.Min),
        ["max"] = Point(e.get_BoundingBox(null)?.Max),
        ["point"] = Point((e.Location as LocationPoint)?.Point),
        ["start"] = Point(curve?.GetEndPoint(0)), ["end"] = Point(curve?.GetEndPoint(1)),
        ["parameters"] = e.Parameters.Cast<Parameter>()
            .Select(p => new[] { p.Definition.Name, p.StorageType.ToString(), Value(p) }).ToList(),
    }.Where(pair => pair.Value != null).ToDictionary(pair => pair.Key, pair => pair.Value);
}).ToList();
"""

# What the loader adds where a dump is silent, and the categories on which it may.
INFERRED = {
    "ownerView": {"Viewports", "Title Blocks"},
    "point": {"Project Base Point", "Survey Point"},
    "isType": {None},
}


def read_dump(path):
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        header, *elements = map(json.loads, lines)
    return header, elements


def values(element, name):
    return [value for label, _, value, *_ in element["parameters"] if label == name]


def differences(dumped, loaded):
    """The keys in which a loaded element is not what its dump says."""
    expected = {**dumped, "parameters": [parameter[:3] for parameter in dumped["parameters"]]}
    expected.pop("class", None)
    if values(dumped, "View Name") and not values(dumped, "View Template"):
        blank = ["View Template", "ElementId", -1]
        loaded = {**loaded, "parameters": [one for one in loaded["parameters"] if one != blank]}
    return [
        key
        for key in expected.keys() | loaded.keys()
        if expected.get(key) != loaded.get(key)
        and (key in expected or dumped.get("category") not in INFERRED.get(key, ()))
    ]


class HostTest(unittest.TestCase):
    dump = None

    @classmethod
    def setUpClass(cls):
        cls.host = ScriptHost(dump=cls.dump).start()
        cls.addClassCleanup(cls.host.stop)

    def ask(self, code):
        return self.host.run(code, transaction=False)


class EveryDump(HostTest):
    def test_each_loads_whole(self):
        paths = sorted(MODELS.glob("*.jsonl.gz"))
        self.assertIn(SNOWDON, paths)
        for path in paths:
            with self.subTest(path.name):
                self.host.reset(dump=path)
                header, dumped = read_dump(path)
                loaded = {element["id"]: element for element in self.ask(EVERYTHING + AS_DUMPED)}
                self.assertEqual(self.ask("return document.Title;"), header["title"])
                self.assertEqual(len(loaded), len(dumped))
                wrong = Counter(
                    (element.get("category"), key)
                    for element in dumped
                    for key in differences(element, loaded[element["id"]])
                )
                self.assertEqual(dict(wrong), {})

    def test_inferred_classes_are_those_that_the_house_names(self):
        header, dumped = read_dump(HOUSE)
        named = {element["id"]: element.pop("class") for element in dumped}
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "unnamed.jsonl.gz")
            path.write_bytes(gzip.compress("\n".join(map(json.dumps, [header, *dumped])).encode()))
            self.host.reset(dump=path)
        inferred = self.ask(
            EVERYTHING + "return all.ToDictionary(e => e.Id.Value, e => e.GetType().Name);"
        )
        for name in (
            *("Wall", "WallType", "Floor", "Railing", "Family", "FamilyInstance", "Panel"),
            *("Mullion", "Room", "Level", "Grid", "Phase", "Group", "Material", "IndependentTag"),
            *("View", "ViewPlan", "ViewSection", "View3D", "ViewSheet", "ViewSchedule", "Viewport"),
        ):
            with self.subTest(name):
                self.assertEqual(
                    {int(id) for id, found in inferred.items() if found == name},
                    {id for id, found in named.items() if found == name},
                )


class Snowdon(HostTest):
    dump = SNOWDON

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.header, cls.elements = read_dump(SNOWDON)

    def instances(self, category):
        return [e for e in self.elements if e.get("category") == category and not e.get("isType")]

    def test_an_agent_finds_its_doors_and_wall_area(self):
        client = Client("--port", self.host.port, "--read-only")
        self.addCleanup(client.close)
        doors = client.call("query_elements", {"categories": ["Doors"]}).data
        self.assertEqual(doors["total"], 142)
        question = {"categories": ["Walls"], "groupBy": ["category"], "numericField": "Area"}
        every_wall = {**question, "include": ["demolished", "secondaryOptions"]}
        walls = client.call("aggregate_elements", every_wall).data
        (total,) = (dict(zip(walls["columns"], row)) for row in walls["rows"])
        self.assertEqual(total["count"], 1128)
        self.assertAlmostEqual(total["sum"], 11_596.02, places=2)

    def test_its_links_load_whole_and_in_place(self):
        links = self.ask("""
            return new FilteredElementCollector(document).OfClass(typeof(RevitLinkInstance))
                .Cast<RevitLinkInstance>().Where(link => link.GetTotalTransform().IsIdentity)
                .Select(link => link.GetLinkDocument()).ToDictionary(linked => linked.Title,
                    linked => new FilteredElementCollector(linked)
                        .WherePasses(new ElementCategoryFilter(BuiltInCategory.INVALID, true))
                        .GetElementCount());""")
        dumps = [read_dump(MODELS / name) for name in self.header["links"]]
        self.assertEqual(
            links,
            {header["title"]: sum("category" in e for e in found) for header, found in dumps},
        )

    def test_each_sheet_holds_the_views_that_name_it(self):
        placed = self.ask("""
            return new FilteredElementCollector(document).OfClass(typeof(ViewSheet))
                .Cast<ViewSheet>().SelectMany(sheet => sheet.GetAllPlacedViews()
                    .Select(id => new object[] { sheet.SheetNumber, id.Value })).ToList();""")
        named = [
            [values(e, "Sheet Number")[0], *values(e, "View")] for e in self.instances("Viewports")
        ]
        # A legend can be on many sheets, so its viewports name none.
        self.assertCountEqual(placed, [pair for pair in named if pair[0] != "---"])

    def test_every_placed_schedule_knows_its_schedule(self):
        revisions = self.ask("""
            return new FilteredElementCollector(document).OfClass(typeof(ScheduleSheetInstance))
                .Cast<ScheduleSheetInstance>().Select(placed => placed.ScheduleId)
                .Select(id => ((ViewSchedule)document.GetElement(id)).IsTitleblockRevisionSchedule)
                .ToList();""")
        self.assertEqual(len(revisions), len(self.instances("Schedule Graphics")))
        self.assertEqual(sum(revisions), 54)

    def test_top_constraint_is_displayed_as_revit_does(self):
        shown = self.ask("""
            return new FilteredElementCollector(document).OfCategory(BuiltInCategory.OST_Walls)
                .Select(wall => wall.LookupParameter("Top Constraint")?.AsValueString())
                .ToList();""")
        self.assertEqual(shown.count("Up to level: L2"), 94)
