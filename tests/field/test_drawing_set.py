"""A drawing set in Snowdon Towers. A dump has its title blocks' sizes, but no viewport's."""

import tempfile
import unittest
from pathlib import Path

from tests.field import DATA
from tests.hosted.harness import ScriptHost
from tests.support.client import Client

WALLS = {"categories": ["Walls"]}
NEVER_SAVED = str(Path(tempfile.gettempdir(), "never-saved.xlsx"))


class Snowdon(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.host = ScriptHost(dump=DATA / "models/snowdon-architectural.jsonl.gz").start()
        cls.addClassCleanup(cls.host.stop)
        cls.client = Client("--port", cls.host.port)
        cls.addClassCleanup(cls.client.close)

    def do(self, tool, **arguments):
        return self.client.call(tool, arguments).data

    def test_a_door_schedule_takes_the_width_that_every_door_has(self):
        made = self.do("create_schedule", name="Widths", category="Doors", fields=["Mark", "Width"])
        self.assertEqual(made["schedule"]["headings"], ["Mark", "Width"])
        self.assertIn("3 parameters are called 'Width'", made["warnings"][0])
        rows = self.client.all_records(self.client.call("schedule_data", schedule="Widths"))
        self.assertEqual([row["Width"] for row in rows if row["Mark"] == "101A"], ["2' - 2\""])

    def test_revisions_without_a_number_use_none_up(self):
        made = self.do("add_revision", description="Permit", dryRun=True)["revision"]
        self.assertEqual((made["sequence"], made["number"]), (4, "2"))

    def test_seven_sheets_are_in_no_sheet_list(self):
        sheets = self.do("list_views", viewType="DrawingSheet")
        self.assertEqual(len(sheets["appearsInSheetListOff"]), 7)

    def test_the_unplaced_views_are_one_page_without_revit_s_copies_of_schedules(self):
        loose = self.client.call("list_views", onSheet=False)
        self.assertFalse(loose.data["hasMore"])
        self.assertEqual([one for one in loose.records if "Internal" in one["name"]], [])
        self.assertIn("Schematic Plan", {one["typeName"] for one in loose.records})

    def test_project_information_is_edited_by_the_id_and_name_that_are_shown(self):
        project = self.do("document_info")["projectInformation"]
        self.assertIn({"name": "Project Issue Date", "value": "6/1/2023"}, project["parameters"])
        date = {"name": "Project Issue Date", "value": "7/1/2023"}
        self.do(
            "set_parameter", elementId=project["id"], parameter=date["name"], value=date["value"]
        )
        self.assertIn(date, self.do("document_info")["projectInformation"]["parameters"])

    def test_area_plans_of_one_name_differ_by_scheme(self):
        plans = self.client.call("list_views", viewType="AreaPlan", nameContains="L3").records
        self.assertCountEqual(
            [plan["areaScheme"] for plan in plans], ["Gross Building", "Rentable"]
        )

    def test_a_new_area_plan_competes_for_its_name_only_within_its_scheme(self):
        one, other = self.client.call("list_views", viewType="AreaPlan", nameContains="L3").records

        def copy(*plans):
            views = [{"kind": "duplicate", "source": plan["id"], "name": "Twin"} for plan in plans]
            return self.client.call("create_views", views=views, dryRun=True)

        self.assertEqual([view["name"] for view in copy(one, other).records], ["Twin", "Twin"])
        self.assertIn("There is already", copy(one, one).text)

    def test_a_room_finish_schedule(self):
        finishes = [f"{part} Finish" for part in ("Floor", "Base", "Wall", "Ceiling")]
        fields = ["Number", "Name", "Area", *finishes]
        made = self.do("create_schedule", name="Finishes", category="Rooms", fields=fields)
        self.assertEqual(made["schedule"]["headings"], fields)
        self.assertEqual(made["schedule"]["elements"], 54)

    def test_a_new_plan_on_a_new_sheet_is_like_the_project_s_others(self):
        made = self.do("create_views", views=[{"kind": "plan", "name": "Usual", "level": "L2"}])
        self.assertEqual(made["rows"][0][3], 96)
        self.assertIn("'Working' was used: the most used of 7", made["warnings"][0])
        sheet = self.do("create_sheets", sheets=[{"number": "U1", "name": "U", "views": ["Usual"]}])
        self.assertEqual(sheet["rows"][0][3:], ["E1 30 x 42 Horizontal_Snowdon", 1])

    def test_a_storey_in_3d_ignores_tall_walls_and_parapets(self):
        views = [{"kind": "3d", "name": f"Box {name}", "level": name} for name in ("L3", "L5")]
        answer = self.client.call("create_views", views=views)
        heights = [(box["minMm"][2], box["maxMm"][2]) for box in answer.data["sectionBoxes"]]
        self.assertEqual(heights, [(5740.4, 9804.4), (13868.4, 17932.4)])
        self.assertNotIn("skipped", answer.text)
        self.assertEqual({view["cropped"] for view in answer.records}, {"section box only"})

    def test_rooms_are_coloured_by_name_and_walls_by_level(self):
        plan = {"view": "FloorPlan: L3", "templateMode": "detach"}
        rooms = self.do("color_by_value", **plan, categories=["Rooms"], field="Name")
        self.assertIn(["Office Unit", 1], [row[::2] for row in rooms["legend"]["rows"]])
        walls = self.do("color_by_value", **plan, **WALLS, field="level")
        self.assertIn("L3", [row[0] for row in walls["legend"]["rows"]])

    def test_from_levels_to_revised_sheets(self):
        views = [
            {"kind": "plan", "name": f"GA {level}", "level": level, "around": WALLS, "scale": 192}
            for level in ("L2", "L3")
        ]
        views += [{"kind": kind, "name": kind, "around": WALLS} for kind in ("elevation", "3d")]
        views += [{"kind": "section", "name": "Long", "around": WALLS, "scale": 20}]
        self.assertEqual(self.do("create_views", views=views)["total"], 5)
        values = {"Drawn By": "JM"}
        sheets = [
            {"number": "T101", "name": "L2", "views": ["GA L2", "Long"], "parameters": values},
            {"number": "T102", "name": "L3", "views": ["GA L3"], "alignWith": "T101"},
        ]
        made = self.do("create_sheets", sheets=sheets)
        self.assertEqual(
            [row[3:] for row in made["rows"]], [["E1 30 x 42 Horizontal_Snowdon", 1]] * 2
        )
        self.assertIn("the drawing area is 833 x 722 mm", made["notPlaced"][0]["reason"])
        revised = self.do("add_revision", revision="Not For Construction", sheets=["T101", "G001"])
        self.assertEqual((revised["revision"]["id"], revised["addedToSheets"]), (2278642, 2))
        self.assertEqual(revised["sheets"], ["G001", "T101"])

    def test_a_door_at_the_end_of_the_building_is_inside_its_plan_s_crop(self):
        tried = self.do("tag_elements", view="FloorPlan: L3", categories=["Doors"], dryRun=True)
        self.assertEqual(tried["rows"], [["Doors", 24, None, 0]])
        self.assertIn(631685, tried["elementIds"])

    def test_tags_with_no_view_leave_open_what_is_tagged(self):
        asked = {"view": "FloorPlan: L3", "categories": ["Rooms"], "dryRun": True}
        tried = self.client.call("tag_elements", asked)
        self.assertIsNone(tried.records[0]["alreadyTagged"])
        self.assertEqual(tried.json["skipped"][0]["what"], "361 existing tags")

    def test_tags_with_no_view_stop_new_ones_that_may_repeat_them(self):
        asked = {"view": "FloorPlan: L3", "categories": ["Rooms"]}
        refused = self.client.call("tag_elements", asked)
        self.assertRegex(refused.json["error"], "361 existing tags.*ignoreUnclearTags")

    def test_a_sheet_is_found_by_one_of_its_views(self):
        one = {"parameter": "views", "operator": "equals", "value": "Typical Public Toilet Room"}
        asked = {"categories": ["Sheets"], "fields": ["Sheet Number"], "parameterFilters": [one]}
        self.assertEqual(self.do("query_elements", **asked)["rows"][0][1], "A401")

    def test_a_schedule_with_no_columns_points_to_its_elements(self):
        for tool, more in (("schedule_data", {}), ("export_table", {"path": NEVER_SAVED})):
            answer = self.client.call(tool, schedule="Door Schedule", **more)
            self.assertRegex(answer.json["error"], "no columns.*give categories and fields")

    def test_a_legend_counts_what_a_query_finds(self):
        self.do("create_views", views=[{"kind": "plan", "name": "Coloured", "level": "L2"}])
        for category, field in [("Walls", "Fire Rating"), ("Walls", "type"), ("Doors", "Level")]:
            shown = {"view": "Coloured", "categories": [category]}
            for value, _, count, _ in self.do("color_by_value", **shown, field=field)["legend"][
                "rows"
            ]:
                same = [{"parameter": field, "operator": "equals", "value": value}]
                found = self.do("query_elements", **shown, parameterFilters=same)
                self.assertEqual(found["total"], count, value)

    def test_built_in_parameters_of_one_name_and_value_are_one_field(self):
        on_l2 = [{"parameter": "Level", "operator": "equals", "value": "L2"}]
        doors = self.do(
            "create_schedule", name="L2 doors", category="Doors", fields=["Level"], filters=on_l2
        )
        sheets = self.do(
            "create_schedule", name="Register", category="Sheets", fields=["Sheet Number"]
        )
        self.assertEqual(doors["schedule"]["elements"], 16)
        self.assertEqual(sheets["schedule"]["headings"], ["Sheet Number"])

    def test_refusals(self):
        for sheet, words in [
            ({"number": "G001"}, "taken: G001"),
            ({"number": "T900", "views": ["How to use this project 1"]}, "already on sheet G000"),
        ]:
            answer = self.client.call("create_sheets", sheets=[{"name": "N", **sheet}])
            self.assertIn(words, answer.text)
        unmeasured = [{"sheet": "A101", "views": ["How to use this project 1"]}]
        self.assertIn("no size", self.client.call("place_views", sheets=unmeasured).text)
