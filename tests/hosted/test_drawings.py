"""Views, sheets, layout and revisions."""

import itertools
import tempfile
from pathlib import Path

from revit_mcp_stdio.tools.toolsets.tables import xlsx_write
from tests.hosted.actions import ActionCase
from tests.support.tables import replace_in

WALLS = {"categories": ["Walls"]}
DESK = {"elementIds": [2201]}
# The edges in mm of what is on a sheet, with each viewport's title, by the view's name.
ON_SHEET = """
var sheet = new FilteredElementCollector(document).OfClass(typeof(ViewSheet)).Cast<ViewSheet>()
    .Single(each => each.SheetNumber == (string)parameters[0]);
double[] Mm(XYZ low, XYZ high) =>
    new[] { low.X, low.Y, high.X, high.Y }.Select(feet => Math.Round(feet * 304.8, 3)).ToArray();
var boxes = new Dictionary<string, double[]>();
foreach (var each in new FilteredElementCollector(document).OwnedByView(sheet.Id))
    if (each is Viewport port)
        boxes[document.GetElement(port.ViewId).Name] =
            Mm(port.GetLabelOutline().MinimumPoint, port.GetBoxOutline().MaximumPoint);
    else if (each.get_BoundingBox(sheet) is BoundingBoxXYZ box)
        boxes[each is ScheduleSheetInstance ? "schedule" : each.Name] = Mm(box.Min, box.Max);
return boxes;
"""
# Where a view looks, then the lowest and highest corner of what it sees, in the model's mm.
SEEN = """
var view = (View)document.GetElement(new ElementId(Convert.ToInt64(parameters[0])));
var crop = view.CropBox;
var ends = new[] { crop.Min, crop.Max }.Select(crop.Transform.OfPoint).ToList();
double[] Each(Func<int, double> of) => new[] { 0, 1, 2 }.Select(i => Math.Round(of(i))).ToArray();
return new[] { Each(i => -view.ViewDirection[i]),
    Each(i => ends.Min(end => end[i]) * 304.8), Each(i => ends.Max(end => end[i]) * 304.8) };
"""


def plan(name, level="Level 1", **more):
    return {"kind": "plan", "name": name, "level": level, **more}


def sheet(number, *views, **more):
    return {"number": number, "name": f"Sheet {number}", "views": list(views), **more}


def records(table):
    return [dict(zip(table["columns"], row)) for row in table["rows"]]


class DrawingCase(ActionCase):
    def setUp(self):
        self.open("sample", "DrawingSet")

    def views(self, *views, **more):
        return records(self.do("create_views", views=list(views), **more))

    def sheets(self, *sheets, **more):
        return self.do("create_sheets", sheets=list(sheets), **more)

    def boxes(self, number):
        return self.host.run(ON_SHEET, number)

    def invalid(self, words, tool, **arguments):
        return self.refused("invalid_arguments", words, tool, **arguments)

    def assert_apart(self, boxes):
        for (one, a), (other, b) in itertools.combinations(boxes.items(), 2):
            gap = max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3])
            self.assertGreater(gap, 9.9, (one, other))


class LevelsToSheets(DrawingCase):
    def test_one_batch_makes_plans_sheets_and_a_revision(self):
        views = [plan("Ground", around=WALLS), plan("First", "Level 2", around=WALLS)]
        sheets = [sheet("A201", "Ground", "Door Schedule"), sheet("A202", "First")]
        steps = [
            {"command": "create_views", "views": views},
            {"command": "create_sheets", "sheets": sheets},
            {"command": "add_revision", "description": "Tender", "sheets": ["A201", "A202"]},
        ]
        self.assertFalse(self.harmless("run_batch", steps=steps, dryRun=True).is_error)
        done = self.do("run_batch", steps=steps)
        self.assertEqual(done["steps"][2]["data"]["addedToSheets"], 2)
        self.assertEqual(len(self.host.undo_entries()), 1)
        listed = {view["name"]: view for view in records(self.do("list_views"))}
        self.assertEqual(listed["First"]["level"], "Level 2")
        on = [listed[name]["onSheets"] for name in ("Ground", "Door Schedule", "First")]
        self.assertEqual(on, ["A201", "A201", "A202"])

    def test_a_schedule_that_its_sheet_filters_is_placed_there_once(self):
        self.host.run(
            "var doors = (ViewSchedule)document.GetElement(new ElementId(4301L));"
            "doors.Definition.IsFilteredBySheet = true; return 0;"
        )
        self.sheets(sheet("A201", "Door Schedule"), sheet("A202", "Door Schedule"))
        again = {"sheet": "A201", "views": ["Door Schedule"]}
        self.invalid("already on sheet A201", "place_views", sheets=[again])

    def test_each_trap_leaves_nothing_behind(self):
        good = sheet("A201", "Section 1")
        for bad, words in [
            (sheet("a101"), "taken: A101"),
            (sheet("a201"), "given twice"),
            (sheet("A{2}"), "Revit refused 'A{2}'"),
            (sheet("A202", "Level 1"), "already on sheet A101"),
            (sheet("A202", "Section 1"), "already on sheet A201"),
            (sheet("A202", "Door Schedule", "Door Schedule"), "already on sheet A202"),
            (sheet("A202", "Blank"), "probably empty"),
            (sheet("A202", "Levle 2"), "Did you mean Level 2"),
        ]:
            with self.subTest(words):
                self.invalid(words, "create_sheets", sheets=[good, bad])
        locked = [plan("Free"), plan("Locked", template="Architectural Plan", scale=200)]
        self.invalid("locks the scale of 'Locked' at 1:50", "create_views", views=locked)


class LevelsToSheetsOnVersion1(LevelsToSheets):
    version = "v1.0.0"


class Views(DrawingCase):
    def test_an_empty_storey_is_refused_by_its_level(self):
        empty = {"kind": "3d", "name": "Top", "level": "Roof"}
        self.invalid("Level 'Roof' has no element", "create_views", views=[empty])

    def test_every_kind(self):
        made = self.views(
            plan("P", template="Architectural Plan", scale=50),
            {"kind": "ceiling", "name": "P", "level": 102, "scale": "1:20"},
            {"kind": "section", "name": "S", "around": WALLS, "scale": '1/8" = 1\'-0"'},
            {"kind": "elevation", "name": "E", "around": WALLS},
            {"kind": "3d", "name": "D", "around": DESK},
            {"kind": "duplicate", "name": "C", "source": "Level 1", "copy": "dependent"},
        )
        self.assertEqual(
            [list(view.values())[1:] for view in made],
            [
                ["P", "FloorPlan", 50, "Architectural Plan", False],
                ["P", "CeilingPlan", 20, None, False],
                ["S", "Section", 96, None, True],
                ["E", "Elevation", 100, None, True],
                ["D", "ThreeD", 100, None, "section box only"],
                ["C", "FloorPlan", 100, None, False],
            ],
        )
        box = {"active": True, "minMm": [200, 1600, -1000], "maxMm": [3800, 4400, 1750]}
        self.assertEqual(self.do("view_info", view="D")["sectionBox"], box)
        self.assertEqual(self.stored(made[5]["id"])["PrimaryViewId"], 4001)

    def test_a_new_view_takes_the_scale_that_most_of_its_kind_have(self):
        self.views(*(plan(name, scale=96) for name in "AB"))
        made = self.views(*(plan(name, scale=20) for name in "CDE"), plan("Usual"))
        self.assertEqual(made[3]["scale"], 96)
        self.assertEqual(self.views(plan("T", template="Architectural Plan"))[0]["scale"], 50)

    def test_a_level_means_its_storey(self):
        views = [
            {"kind": "3d", "name": "A", "level": 101},
            {"kind": "3d", "name": "B", "around": {"level": "level 1"}},
            {"kind": "3d", "name": "C", "level": "Level 1", "around": DESK},
            {"kind": "3d", "name": "Upper", "level": "Level 2", "around": WALLS},
        ]
        boxes = self.do("create_views", views=views)["sectionBoxes"]
        heights = [(box["minMm"][2], box["maxMm"][2]) for box in boxes]
        self.assertEqual(heights, [(0, 3000)] * 3 + [(3000, 6000)])
        self.assertEqual(boxes[2]["minMm"], [200, 1600, 0])
        both = {**views[1], "name": "D", "level": "Level 2"}
        self.invalid("different levels", "create_views", views=[both])

    def test_a_kind_of_view_may_be_called_as_list_views_calls_it(self):
        kinds = ["FloorPlan", "CeilingPlan", "ThreeD"]
        views = [{"kind": kind, "name": f"New {kind}", "level": "Level 1"} for kind in kinds]
        self.assertEqual([row[2] for row in self.do("create_views", views=views)["rows"]], kinds)

    def test_one_search_gives_both_tools_for_a_new_plan_on_a_new_sheet(self):
        for query in (
            "new sheet with a new plan on it",
            "create a sheet with a floor plan",
            "make a plan of L3 and put it on a new sheet",
            "add a sheet for a new level 2 plan",
        ):
            with self.subTest(query):
                schemas = self.do("search_tools", query=query)["schemas"]
                self.assertLessEqual({"create_views", "create_sheets"}, schemas.keys())

    def test_sections_cut_the_middle_and_elevations_see_all(self):
        low, high = [1100, 2500, -100], [2900, 3500, 850]
        for looking, direction, half in [
            ("north", [0, 1, 0], [[1100, 3000, -100], high]),
            ("east", [1, 0, 0], [[2000, 2500, -100], high]),
            ("south", [0, -1, 0], [low, [2900, 3000, 850]]),
            ("west", [-1, 0, 0], [low, [2000, 3500, 850]]),
        ]:
            view = {"name": looking, "looking": looking, "around": DESK}
            both = ({**view, "kind": kind} for kind in ("section", "elevation"))
            seen = [self.host.run(SEEN, one["id"]) for one in self.views(*both, marginMm="10 cm")]
            self.assertEqual(seen, [[direction, *half], [direction, low, high]])

    def test_a_view_type_s_own_template_locks_the_scale_until_it_is_taken_off(self):
        self.open("sample", "DefaultPlanTemplate")
        self.invalid("locks the scale", "create_views", views=[plan("P", scale=200)])
        made = self.views(plan("P", scale=200, template="<None>"))[0]
        self.assertEqual((made["scale"], made["template"]), (200, None))
        self.assertIn("applied its default", self.do("create_views", views=[plan("Q")])["note"])
        copy = {"kind": "duplicate", "source": "Q", "name": "R"}
        self.assertNotIn(
            "note", self.do("create_views", views=[copy, plan("S", template="<None>")])
        )

    def test_refusals(self):
        for view, words in [
            (plan("level 2"), "already a FloorPlan view"),
            (plan("A:B"), "Revit refused 'A:B'"),
            (plan("P", "Levl 1"), "Did you mean Level 1"),
            (plan("P", looking="east"), "takes no looking"),
            (plan("P", around={}), "around is empty"),
            (plan("P", around={"categories": ["Roofs"]}), "matches no element"),
            (plan("P", scale="3:100"), "whole number"),
            ({"kind": "section", "name": "S"}, "needs around"),
            ({"kind": "duplicate", "name": "K", "source": "Key", "around": DESK}, "has no crop"),
        ]:
            with self.subTest(words):
                self.invalid(words, "create_views", views=[plan("Good"), view])

    def test_editing_many(self):
        done = self.do("edit_views", views=["Level 1", 4003, 4001], scale=20, around=DESK)
        self.assertEqual([row[3:] for row in done["rows"]], [[20, None, True]] * 2)
        self.assertEqual(done["onSheets"], ["A101"])
        _, low, high = self.host.run(SEEN, 4003)
        self.assertEqual((low[:2], high[:2]), ([200, 1600], [3800, 4400]))
        self.do("edit_views", views=["Level 1"], crop=False, template="Architectural Plan")
        info = self.do("view_info", view="Level 1")
        self.assertEqual((info["scale"], info["crop"]["active"]), (50, False))

    def test_where_leaves_templates_alone(self):
        named = {"parameter": "name", "operator": "contains", "value": "ec"}
        done = self.do("edit_views", where={"parameterFilters": [named]}, scale=25)
        self.assertEqual([row[1] for row in done["rows"]], ["Reflected ceiling", "Section 1"])

    def test_the_detail_level_of_a_new_and_an_existing_view(self):
        made = self.views(plan("P", detailLevel="fine"))[0]
        edited = records(self.do("edit_views", views=["Level 1"], detailLevel="Medium"))[0]
        read = "return ((View)document.GetElement(new ElementId(%dL))).DetailLevel.ToString();"
        for view, level in ((made, "Fine"), (edited, "Medium")):
            self.assertEqual(
                (view["detailLevel"], self.host.run(read % view["id"])), (level, level)
            )

    def test_edits_that_would_not_show(self):
        self.open("sample", "ScopedPlan")
        self.views({"kind": "duplicate", "name": "Part", "source": 4003, "copy": "dependent"})
        for view, change, words in [
            ("Level 2", {"scale": 200}, "locks the scale"),
            ("Level 1", {"around": DESK}, "scope box 'Core'"),
            ("Part", {"scale": 200}, "takes its scale from 'Reflected ceiling'"),
            ("Door Schedule", {"scale": 200}, "has no scale"),
            ("Door Schedule", {"template": "Architectural Plan"}, "does not suit"),
            ("Level 2", {"detailLevel": "Fine"}, "locks the detail level"),
            ("Door Schedule", {"detailLevel": "Fine"}, "has no detail level"),
            ("Level 1", {}, "Give template"),
        ]:
            with self.subTest(words):
                self.invalid(words, "edit_views", views=["Section 1", view], **change)


class Sheets(DrawingCase):
    def test_views_are_laid_out_in_order_and_centred(self):
        self.views(*(plan(name, around=WALLS, scale=50) for name in "ABC"))
        done = self.sheets(sheet("A201", "A", "B", "C", "Key", "Door Schedule"))
        self.assertEqual(done["rows"][0][1:], ["A201", "Sheet A201", "A1", 5])
        boxes = self.boxes("A201")
        paper = boxes.pop("A1")
        self.assert_apart(boxes)
        self.assertEqual((boxes["A"][3], boxes["A"][0]), (boxes["B"][3], boxes["C"][0]))
        left, bottom, right, top = zip(*boxes.values())
        spare = (min(left) - paper[0] - 20, min(bottom) - paper[1] - 20)
        self.assertGreater(min(spare), 0)
        self.assertAlmostEqual(paper[2] - 841 / 5 - max(right), spare[0], 2)
        self.assertAlmostEqual(paper[3] - 20 - max(top), spare[1], 2)

    def test_a_schedule_in_the_title_strip_does_not_stop_the_centring(self):
        self.views(*(plan(name, around=WALLS, scale=50) for name in "AB"))
        self.sheets(sheet("A201", "A"))
        second = self.sheets(sheet("A202"))["rows"][0][0]
        _, _, right, top = (edge / 304.8 for edge in self.boxes("A201")["A1"])
        self.host.run(
            f"ScheduleSheetInstance.Create(document, new ElementId({second}L), "
            f"new ElementId(4301L), new XYZ({right - 0.5}, {top - 0.5}, 0)); return null;"
        )
        self.do("place_views", sheets=[{"sheet": "A202", "views": ["B"]}])
        self.assertEqual(self.boxes("A202")["B"], self.boxes("A201")["A"])

    def test_what_does_not_fit_is_left_off_and_said(self):
        self.views(plan("Huge", around=WALLS, scale=10))
        self.views(*(plan(name, around=WALLS, scale=50) for name in "AB"))
        done = self.sheets(sheet("A201", "Huge", "A", "B", titleBlock="A1 metric: A3"))
        self.assertIn("but for 2 views that did not fit", done["summary"])
        huge, second = (each["reason"] for each in done["notPlaced"])
        self.assertEqual(
            huge,
            "It takes 1230 x 1040 mm, and the drawing area is 316 x 257 mm. "
            "Crop it or change its scale with edit_views, then use place_views.",
        )
        self.assertIn("no free part", second)
        self.assertEqual(self.boxes("A201").keys(), {"A3", "A"})
        self.assertNotIn("alsoDeleted", done)
        self.invalid("No view fits", "place_views", sheets=[{"sheet": "A201", "views": ["B"]}])

    def test_placing_keeps_clear_of_what_is_there(self):
        self.do("place_views", sheets=[{"sheet": "A102", "views": ["Key", "Door Schedule"]}])
        before = self.boxes("A102")
        more = [{"sheet": "Upper floor", "views": ["Level 2"]}]
        self.do("place_views", sheets=more, marginsMm={"left": "20 cm", "top": 0})
        boxes = self.boxes("A102")
        self.assertEqual({name: boxes[name] for name in before}, before)
        self.assertGreaterEqual(boxes["Level 2"][0], 200)
        del boxes["A1"]
        self.assertEqual(len(boxes), 4)
        self.assert_apart(boxes)

    def test_plans_line_up_whatever_their_crops(self):
        self.views(plan("All", around=WALLS), plan("Desk", around=DESK), plan("Late", around=DESK))
        self.sheets(
            sheet("A201", "All"),
            sheet("A202", "Key", "Desk", alignWith="A201"),
            sheet("A203", "Late"),
        )
        self.assertNotEqual(self.boxes("A203")["Late"], self.boxes("A202")["Desk"])
        self.do("place_views", sheets=[{"sheet": "A203", "alignWith": "A201"}])
        whole, part = self.boxes("A201")["All"], self.boxes("A202")["Desk"]
        # The crops start at -1150, -1150 and at 200, 1600 in the model, and the scale is 1:100.
        self.assertAlmostEqual(part[0] - whole[0], 13.5, 2)
        self.assertAlmostEqual(part[1] - whole[1], 27.5, 2)
        self.assertEqual(self.boxes("A203")["Late"], part)
        other = [sheet("A204", "Level 2", alignWith="A201")]
        self.invalid("differ in scale", "create_sheets", sheets=other)
        self.invalid("which has 0", "create_sheets", sheets=[{**other[0], "alignWith": "A102"}])

    def test_a_plan_that_cannot_line_up_says_what_is_in_the_way(self):
        self.views(*(plan(name, around=WALLS) for name in "AB"))
        self.views(plan("Wide", around=WALLS), marginMm="40 m")
        self.sheets(sheet("A201", "A"))
        done = self.sheets(sheet("A202", "Wide", alignWith="A201"))
        self.assertRegex(
            done["notPlaced"][0]["reason"],
            r"leave the paper by [\d.]+ mm at the left and .* top.*without alignWith",
        )
        self.do("place_views", sheets=[{"sheet": "A202", "views": ["B"]}])
        self.views(plan("C", around=WALLS))
        onto = [{"sheet": "A202", "views": ["C"], "alignWith": "A201"}]
        self.invalid("would overlap 'B' (", "place_views", sheets=onto)

    def test_placeholders_and_bare_sheets_need_a_title_block(self):
        made = self.sheets(sheet("S1"), placeholders=True)["rows"][0][0]
        self.assertTrue(self.stored(made)["IsPlaceholder"])
        for number in ("S1", "A101"):
            order = {"sheet": number, "views": ["Key"]}
            self.invalid("Give a titleBlock", "place_views", sheets=[order])
            self.do("place_views", sheets=[{**order, "titleBlock": "A1"}])
            self.assertLessEqual({"A1", "Key"}, self.boxes(number).keys())
        self.assertFalse(self.stored(made)["IsPlaceholder"])
        self.invalid(
            "is a placeholder", "create_sheets", sheets=[sheet(2, "Key")], placeholders=True
        )

    def test_no_title_block_is_picked_arbitrarily(self):
        self.sheets(sheet("A201", titleBlock="A3"))
        self.invalid("A1 metric: A1; A1 metric: A3", "create_sheets", sheets=[sheet("A202")])
        self.invalid("More than one", "create_sheets", sheets=[sheet(2, titleBlock="A1 metric")])
        self.assertIsNone(self.sheets(sheet("A202", titleBlock="<None>"))["rows"][0][3])

    def test_family_and_type_are_parted_by_a_colon_with_any_spaces(self):
        made = self.sheets(sheet(1, titleBlock="A1 metric:A3"), sheet(2, placeholder=True))
        self.assertEqual(made["rows"][0][3], "A3")
        filled = {"sheet": "2", "titleBlock": "a1 metric : A1", "views": ["Level 2"]}
        self.assertEqual(self.do("place_views", sheets=[filled])["rows"][0][3], "A1")

    def test_a_number_in_a_sheet_collection_is_free_outside_it(self):
        self.open("sample", "CollectedSheet")
        self.assertEqual(self.sheets(sheet("A102"))["total"], 1)

    def filled(self):
        fields = ["Sheet Number", "Sheet Name", "Drawn By", "Copies", "Appears In Sheet List"]
        rows = self.do("query_elements", categories=["Sheets"], fields=fields)["rows"]
        return [row[1:] for row in rows[2:]]

    def test_parameters(self):
        values = {"drawn by": "007", "Copies": 3, "Appears In Sheet List": True}
        self.sheets(sheet(201, parameters=values))
        self.assertEqual(self.filled(), [["201", "Sheet 201", "007", 3, True]])
        for values, words in [
            ({"Copies": 2.5}, "takes a whole number"),
            ({"Appears In Sheet List": 2}, "takes yes or no"),
            ({"Drawn Bye": "x"}, "Did you mean Drawn By"),
        ]:
            self.invalid(words, "create_sheets", sheets=[sheet(202, parameters=values)])

    def test_a_value_becomes_text_as_in_set_parameter(self):
        self.sheets(sheet(201, parameters={"Drawn By": 2.0, "Copies": 2.0}))
        self.assertEqual(self.filled()[0][2:4], ["2", 2])
        truth = sheet(202, parameters={"Drawn By": True})
        self.invalid("cannot be true or false", "create_sheets", sheets=[truth])

    def test_a_whole_decimal_is_yes_or_no_as_in_set_parameter(self):
        listed = "Appears In Sheet List"
        self.sheets(sheet(201, parameters={listed: 1.0}), sheet(202, parameters={listed: 0.0}))
        self.assertEqual([row[-1] for row in self.filled()], [True, False])

    def test_a_parameter_takes_a_typed_unit(self):
        self.open("sample", "DrawingSet", "SheetMargin")
        self.sheets(sheet("M1", parameters={"Margin": "2 in", "Appears In Sheet List": "n"}))
        fields = ["Margin", "Appears In Sheet List"]
        filters = [{"parameter": "Sheet Number", "operator": "equals", "value": "M1"}]
        found = self.do(
            "query_elements", categories=["Sheets"], fields=fields, parameterFilters=filters
        )
        self.assertEqual([row[-2:] for row in found["rows"]], [[50.8, False]])
        area = sheet("M2", parameters={"Margin": "2 m2"})
        self.invalid("takes a number (mm)", "create_sheets", sheets=[area])

    def test_a_sheet_list_takes_y_and_n(self):
        path = self.sheet_list("Number,Name,Placeholder\nB1,One,Y\nB2,Two,n\n")
        made = self.do("create_sheets", path=path)["rows"]
        self.assertEqual([row[3] for row in made], [None, "A1"])

    def test_a_second_worksheet_of_a_sheet_list_is_said_to_be_unread(self):
        path = Path(self.sheet_list("")).with_suffix(".xlsx")
        with open(path, "wb") as file:
            xlsx_write.write(file, ["Number", "Name"], [["B1", "One"]], plain=True)
        more = '<sheet name="Interiors" sheetId="2" r:id="rId1"/></sheets>'
        replace_in(path, "xl/workbook.xml", "</sheets>", more)
        answer = self.client.call("create_sheets", path=str(path))
        self.assertEqual(len(answer.records), 1)
        self.assertRegex(answer.text, "sheet Interiors of the workbook.*Only '.+' was read")

    def sheet_list(self, text):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        path = Path(folder.name, "sheets.csv")
        path.write_text(text, "utf-8")
        return str(path)

    def test_a_sheet_list_loses_the_apostrophes_that_kept_its_text(self):
        path = self.sheet_list("Number,Name,Drawn By\n'001,'t Hof,'007\n'1.10,Two,AB\n")
        self.do("create_sheets", path=path)
        made = [row[:3] for row in self.filled()]
        self.assertEqual(made, [["001", "'t Hof", "007"], ["1.10", "Two", "AB"]])

    def test_a_sheet_list_in_a_file(self):
        path = self.sheet_list(
            "Drawing register,,,,,,\nDwg No,Sheet Name,Views,Placeholder,Drawn By,Copies,Notes\n"
            '001,Façade,"Section 1; Key",,"A ""B""",2,x\n,,,,,,Structure\nS-1,Frame,,Yes,,,\n'
        )
        self.invalid("no column Number", "create_sheets", path=path)
        done = self.do("create_sheets", path=path, columns={"Dwg No": "Number", "Notes": ""})
        self.assertEqual([row[3:] for row in done["rows"]], [["A1", 2], [None, 0]])
        self.assertEqual(
            [row[:4] for row in self.filled()],
            [["001", "Façade", 'A "B"', 2], ["S-1", "Frame", None, None]],
        )
        for text, words in [
            ("Number,Name\nB1,One\nB2,\n", "row 3.name is required"),
            ("Number,Name\n", "lists no sheet"),
            ("Number,Name\nB1,Plans, sections and details\n", "Row 2 has more cells"),
            ("Number,Name,Drawn By\nB1,One,\nB2,Plans, sections,\n", "Row 3 has more cells"),
            ("Number,Name,Sheet Name\nB1,a,b\n", "Two columns"),
        ]:
            self.invalid(words, "create_sheets", path=self.sheet_list(text))


class Revisions(DrawingCase):
    def revisions_on(self, *sheets):
        return [self.stored(each).get("Revisions") for each in sheets]

    def test_sheets_of_one_name_are_told_apart_by_number(self):
        self.do("create_sheets", sheets=[{"number": n, "name": "Twin"} for n in ("T1", "T2")])
        self.invalid("T2 - Twin", "add_revision", description="Tender", sheets=["Twin"])

    def test_a_new_revision_is_read_back_by_a_query(self):
        self.do("add_revision", description="Tender", date="1 May", issuedTo="Client", issued=True)
        fields = ["Revision Number", "Revision Description", "Revision Date", "Issued to", "Issued"]
        found = self.do("query_elements", categories=["Revisions"], fields=fields)["rows"]
        self.assertEqual([row[1:] for row in found], [["1", "Tender", "1 May", "Client", True]])

    def test_sheets_keep_the_revisions_that_they_have(self):
        first = self.do("add_revision", description="Planning", sheets=["A101"])["revision"]
        issue = {"description": "Tender", "date": "1 May", "issuedTo": "Client", "issued": True}
        second = self.do("add_revision", **issue, where={"categories": ["Sheets"]})["revision"]
        self.assertEqual(
            [second[key] for key in ("number", "date", "issued")], ["2", "1 May", True]
        )
        both = [first["id"], second["id"]]
        self.assertEqual(self.revisions_on(4201, 4202), [both, both[1:]])
        again = self.do("add_revision", revision="1", sheets=["*"])
        self.assertEqual((again["addedToSheets"], again["alreadyOnSheets"]), (1, 1))
        self.assertEqual(sorted(self.revisions_on(4202)[0]), both)
        self.invalid(f"give revision: {second['id']}", "add_revision", **issue)
        self.invalid("Unknown sheet", "add_revision", description="X", sheets=["A101", "A999"])

    def test_an_issued_revision_is_locked(self):
        self.do("add_revision", description="Tender", issued=True)
        change = {"revision": "tender", "date": "2 May", "sheets": ["A101"]}
        self.invalid("its date is locked", "add_revision", **change)
        self.assertEqual(
            self.do("add_revision", **change, issued=False)["revision"]["date"], "2 May"
        )

    def test_numbering_per_sheet(self):
        self.open("sample", "RevisionsPerSheet")
        self.do("add_revision", description="Planning", sheets=["A101"])
        done = self.do("add_revision", description="Tender", sheets=["A101", "A102"])
        self.assertEqual(done["sheetsByNumber"], {"2": ["A101"], "1": ["A102"]})

    def test_a_sheet_that_a_colleague_has_is_refused(self):
        self.open("workshared", "BorrowedSheet")
        self.refused("not_editable", "colleague", "add_revision", description="X", sheets=["A102"])
        order = {"sheet": "A102", "views": ["Level 2"], "titleBlock": "A1"}
        self.refused("not_editable", "colleague", "place_views", sheets=[order])
