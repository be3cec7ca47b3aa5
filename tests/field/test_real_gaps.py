"""What Snowdon has that an answer must point out, or get past."""

import csv
import re
import tempfile
from collections import Counter
from pathlib import Path

from tests.field import dumps
from tests.field import test_true_answers as base
from tests.field.dumps import MILLIMETRE
from tests.hosted.selecting import when


class SnowdonGaps(base.RealModelTest):
    dump = base.SNOWDON

    def test_panels_without_a_shape_are_pointed_out(self):
        panels = self.model.built("Curtain Panels")
        empty = sum("min" not in panel.facts for panel in panels)
        for answer in (
            self.total("Curtain Panels"),
            self.total("Curtain Panels", groupBy=["type"], numericField="Area"),
            self.query("Curtain Panels"),
        ):
            self.assertIn(f"includes {empty} curtain panels with no shape", answer.data["hint"])
        rest = self.total("Curtain Panels", parameterFilters=[when("top", "not-empty")]).data
        self.assertEqual(rest["matchedElements"], len(panels) - empty)
        self.assertNotIn("no shape", rest.get("hint", ""))

    def test_a_total_says_which_phases_it_mixes(self):
        models = [self.model, *self.model.links.values()]
        windows = (window for model in models for window in model.built("Windows"))
        phases = Counter(window.to("createdPhase").name for window in windows)
        hint = self.total("Windows", links=["*"]).data["hint"]
        self.assertGreater(len(phases), 1)
        for phase, count in phases.items():
            self.assertIn(f"{count} in {phase}", hint)
        self.assertNotIn("mixes", self.total("Windows", links=["*"], groupBy=["phase"]).text)

    def test_wall_areas_by_level_say_where_a_tall_wall_counts(self):
        answer = self.total("Walls", groupBy=["level"], numericField="Area")
        self.assertIn("whole at its base", answer.data["hint"])

    def test_doors_by_their_sides_say_how_many_have_a_blank_one(self):
        doors = self.model.built("Doors")
        blank = sum(not (door.to("fromRoom") and door.to("toRoom")) for door in doors)
        answer = self.total("Doors", groupBy=["fromRoom.Number", "toRoom.Number"])
        self.assertIn(f"blank for {blank} of these", answer.data["hint"])

    def test_x_and_y_are_the_point_in_the_data(self):
        columns = {one.id: one.facts["point"] for one in self.model.built("Columns")}
        rows = self.client.all_records(self.query("Columns", fields=["x", "y"]))
        self.assertEqual(len(rows), len(columns))
        for row in rows:
            for axis, feet in zip("xy", columns[row["id"]]):
                self.assertAlmostEqual(row[axis], feet * 304.8, delta=0.51)

    def test_a_filter_on_function_names_the_values_that_it_leaves(self):
        answer = self.total("Walls", parameterFilters=[when("Function", "equals", "Interior")])
        self.assertRegex(answer.data["hint"], "often wrong.*Exterior.*Soffit")

    def test_a_view_has_its_phase_and_its_detail_level_in_words(self):
        plan = self.client.call(
            "query_elements", elementIds=[1350701], fields=["Phase", "Detail Level"]
        )
        self.assertEqual(plan.data["rows"], [[1350701, "New Construction", "Coarse"]])

    def test_walls_that_stand_on_each_other_are_not_in_the_same_place(self):
        alike = {"groupBy": ["type", "x", "y", "z"], "minCount": 2}
        self.assertEqual(self.total("Walls", **alike).data["rows"], [])

    def test_an_exported_cell_goes_back_to_the_parameter_that_it_came_from(self):
        path = Path(self.client.data_dir, "frames.csv")
        self.client.call(
            "export_table", path=str(path), elementIds=[1919949], fields=["Frame Material"]
        )
        path.write_bytes(path.read_bytes().replace(b"1919949,,", b"1919949,AL,"))
        (row,) = self.client.call("import_table", path=str(path)).records
        self.assertEqual((row["old"], row["new"], row["decision"]), ("", "AL", "CONFIRMED"))

    def test_a_riser_in_a_tall_wall_clashes_on_each_storey(self):
        sides = {"a": {"elementIds": ["2409052/1692963"]}, "b": {"elementIds": [748363, 619550]}}
        for level, total in (("L3", 1), ("L4", 1), ("Parking", 0)):
            found = self.client.call("find_clashes", sides, levels=[level])
            self.assertEqual(found.data["total"], total, level)

    def test_subtotals_add_up_the_rows_of_each_leading_key(self):
        answer = self.total("Walls", groupBy=["level", "type"], numericField="Length")
        rows = [row for row in self.client.all_records(answer) if row["level"] == "L3"]
        subtotal = answer.data["subtotals"]["L3"]
        self.assertEqual(subtotal["count"], sum(row["count"] for row in rows))
        self.assertAlmostEqual(subtotal["sum"], sum(row["sum"] for row in rows), places=3)
        counted = sum(one["count"] for one in answer.data["subtotals"].values())
        self.assertEqual(counted, answer.data["matchedElements"])
        self.assertNotIn(
            "subtotals", self.total("Walls", groupBy=["level", "type"], minCount=3).data
        )

    def test_a_clearance_holds_on_each_storey(self):
        riser = {"a": {"elementIds": ["2409052/1591125"]}, "b": {"elementIds": [887288]}}
        beside = self.client.call("find_clashes", riser, clearanceMm=100, levels=["L3"])
        self.assertEqual(beside.data["total"], 1)

    def test_a_total_says_what_its_category_hides(self):
        for category, phrases in (
            ("Railings", ["Top Rails, Handrails"]),
            ("Areas", ["exterior"]),
        ):
            for phrase in phrases:
                self.assertIn(phrase, self.total(category).data["hint"])
        self.assertNotIn("hint", self.total("Furniture").data)

    def test_three_stairs_and_their_railings_are_built_on_two_storeys(self):
        stairs = self.total("Stairs", groupBy=["level"])
        self.assertEqual(dict(stairs.data["rows"])["L4"], 2 + 3)
        self.assertEqual(stairs.data["matchedElements"], len(self.model.built("Stairs")) + 3)
        built = [copy for one in self.model.built("Railings") for copy in one.on_each_storey()]
        (total,) = self.total("Railings", numericField="Length").records
        self.assertEqual((total["count"], len(built)), (131 + 11, 131 + 11))
        self.assertAlmostEqual(total["sum"], sum(one.field("Length") for one in built), places=3)

    def test_a_link_s_lights_have_spaces_and_the_hint_says_so(self):
        in_lobby = {"parameterFilters": [when("room", "contains", "Lobby")]}
        for arguments in (in_lobby, {"links": ["*"], "groupBy": ["room"]}):
            self.assertIn("field space", self.total("Lighting Fixtures", **arguments).data["hint"])
        self.assertNotIn("field space", self.total("Furniture", **in_lobby).text)

    def test_a_total_over_several_models_warns_of_doubles(self):
        self.assertIn("the same thing", self.total("Windows", links=["*"]).data["hint"])
        self.assertIn("count it twice", self.total("Windows", links=["*"], groupBy=["link"]).text)

    def test_a_total_by_level_says_how_many_have_none_in_revit(self):
        terminals = dumps.model("snowdon-hvac.jsonl.gz").built("Air Terminals")
        unlevelled = [
            one for one in terminals if not any(e and e.own_level() for e in (one, one.to("host")))
        ]
        hint = self.total("Air Terminals", links=["HVAC"], groupBy=["level"]).data["hint"]
        self.assertIn(f"Revit gives {len(unlevelled)} of these no level", hint)
        self.assertNotIn("no level", self.total("Air Terminals", links=["HVAC"]).text)
        self.assertNotIn("no level", self.total("Doors", groupBy=["level"]).text)

    def test_a_wall_or_stair_with_a_family_of_its_own_is_in_place(self):
        self.assertIn('"familiesInPlace":2', self.client.call("model_health").text)

    def test_sizes_in_doubt_are_in_feet_too_in_an_imperial_answer(self):
        for units, has_feet in (("imperial", True), ("metric", False)):
            answer = self.query("Doors", fields=["Width"], units=units)
            self.assertEqual("1828.8 mm (6 ft)" in str(answer.json["skipped"]), has_feet)

    def test_groups_and_what_is_in_none_add_up(self):
        data = self.total("Doors", groupBy=["Width"]).data
        self.assertEqual((sum(row[1] for row in data["rows"]), data["inNoGroup"]), (141, 1))
        self.assertNotIn("inNoGroup", self.total("Doors", groupBy=["level"]).data)

    def test_a_door_that_was_tested_by_its_sides_is_not_without_a_room(self):
        sides = [when(f"{side}.Number", "equals", "205") for side in ("room", "toRoom", "fromRoom")]
        self.assertIn("withoutRoom", self.total("Doors", anyFilters=sides[:1]).text)
        doors = self.model.built("Doors")
        outdoors = [one for one in doors if not any(map(one.to, ("room", "fromRoom", "toRoom")))]
        answer = self.total("Doors", anyFilters=sides)
        self.assertEqual(answer.data["notCounted"], {"withoutRoom": len(outdoors)})

    def test_a_filter_on_the_room_counts_what_has_none(self):
        in_cafe = when("room.Number", "in", ["101", "102"])
        for key in ("parameterFilters", "anyFilters"):
            data = self.total("Casework", **{key: [in_cafe]}).data
            self.assertEqual(data["notCounted"], {"withoutRoom": 1})
        for filters in ([in_cafe, when("family", "contains", "Tall")], [when("room", "not-empty")]):
            self.assertNotIn("notCounted", self.total("Casework", parameterFilters=filters).data)

    def test_a_ceiling_s_blank_room_is_explained_once(self):
        for field in ("room", "room.Number"):
            self.assertEqual(self.query("Ceilings", fields=[field]).text.count("room-surfaces"), 1)
        self.assertNotIn("skipped", self.query("Casework", fields=["room"]).json)

    def test_walls_that_rise_through_a_storey_can_be_had(self):
        (level,) = (one for one in self.model.levels if one.name == "L2")
        above = level.elevation + MILLIMETRE
        walls = self.model.built("Walls")
        based = {one.id for one in walls if one.level() is level}
        boxed = (one for one in walls if "min" in one.facts)
        through = {one.id for one in boxed if one.facts["min"][2] <= above < one.facts["max"][2]}
        self.assertTrue(through - based)
        self.assertIn("levelsSpanned", self.total("Walls", level="L2").data["hint"])
        self.assertNotIn("levelsSpanned", self.total("Doors", level="L2").text)
        answer = self.query("Walls", parameterFilters=[when("levelsSpanned", "equals", "L2")])
        boxes = {one.id: (one.facts["min"][2], one.facts["max"][2]) for one in walls if one.height}
        under = {id_ for id_ in based & boxes.keys() if boxes[id_][1] <= above}
        (l3,) = (one.elevation for one in self.model.levels if one.name == "L3")
        on_l3 = {one.id for one in walls if one.field("level") == "L3"}
        hanging = ((id_, *boxes[id_]) for id_ in on_l3 & boxes.keys())
        soffits = {id_ for id_, low, high in hanging if high < l3 + 0.003 or low < l3 - 3.3}
        self.assertTrue(under and soffits - based)
        self.assertEqual(set(self.ids(answer)), (based - under) | through | soffits)

    def test_a_wall_that_an_offset_lifts_is_in_the_storey_where_it_stands(self):
        (roof,) = (one.elevation for one in self.model.levels if one.name == "R2")
        walls = (one for one in self.model.built("Walls") if one.field("level") == "L1 - Block 35")
        lifted = {one.id for one in walls if one.height and one.facts["min"][2] > roof}
        answer = self.query("Walls", parameterFilters=[when("levelsSpanned", "equals", "R2")])
        self.assertTrue(lifted)
        self.assertLessEqual(lifted, set(self.ids(answer)))

    def test_each_storey_of_a_stair_spans_only_its_own_levels(self):
        repeated = [stair.id for stair, _ in self.model.repeated_stairs]
        data = self.total("Stairs", elementIds=repeated, groupBy=["levelsSpanned"]).data
        self.assertEqual(dict(data["rows"]), {"L3; L4": len(repeated), "L4; L5": len(repeated)})

    def test_dashes_are_no_sheet_number(self):
        def numbers(*condition):
            filters = [when("Sheet Number", *condition)]
            data = self.total("Views", groupBy=["Sheet Number"], parameterFilters=filters).data
            return {row[0] for row in data["rows"]}

        self.assertNotIn("---", numbers("not-empty"))
        self.assertIn("---", numbers("empty"))
        self.assertEqual(numbers("equals", "---"), {"---"})

    def test_the_audits_take_dashes_for_a_blank_as_the_filters_do(self):
        name, views = "Sheet Number", {"categories": ["Views"]}

        def count(operator):
            return self.query("Views", parameterFilters=[when(name, operator)]).data["total"]

        check = self.client.call("parameter_fill_check", **views, parameters=[name])
        self.assertEqual(check.data["parameters"][0]["filled"], count("not-empty"))
        where = {**views, "parameterFilters": [when(name, "exists")]}
        rules = [{"name": "One view on a sheet", "where": where, "unique": [name]}]
        (verdict,) = self.client.all_records(self.client.call("check_rules", rules=rules))
        self.assertEqual(verdict["failed"], count("duplicate"))

    def test_a_view_s_mark_is_no_second_view(self):
        views = self.model.instances["Views"]
        marks = [one for one in views if one.to("type") and "min" not in one.facts]
        self.assertEqual(self.total("Views").data["matchedElements"], len(views) - len(marks))
        self.assertCountEqual(self.ids(self.query("OST_Viewers")), [one.id for one in marks])

    def test_view_templates_count_their_views_and_schedules(self):
        drawn = [one for one in self.model.instances["Views"] if "min" in one.facts]
        views = drawn + self.model.instances["Schedules"]
        used = Counter(max(one.raw("View Template"), default=-1) for one in views)
        del used[-1]
        listed = self.client.all_records(self.client.call("list_catalog", section="view-templates"))
        self.assertEqual({one["id"]: one["views"] for one in listed if one["views"]}, used)
        only_defaults = [one["name"] for one in listed if one["count"] and not one["views"]]
        self.assertEqual(only_defaults, ["WV_3D"])
        self.assertGreater(len(listed), len(used))

    def test_design_options_count_their_elements(self):
        held = Counter(one.facts.get("designOption") for one in self.model.by_id.values())
        expected = []
        for one in self.model.instances["Design Options"]:
            group = self.model.by_id[one.raw("Design Option Set Id")[0]].name
            expected.append([one.id, group, one.name, "<primary>" in one.name, held[one.id]])
        rows = self.client.call("list_catalog", section="design-options").data["rows"]
        self.assertCountEqual(rows, expected)
        self.assertEqual(len(rows), 6)

    def test_an_option_that_is_spelt_in_two_ways_points_to_the_field(self):
        def hint(field, **scope):
            return self.client.call("aggregate_elements", groupBy=[field], **scope).data.get("hint")

        self.assertIn("field designOption", hint("Design Option"))
        self.assertNotIn("designOption", hint("designOption"))
        self.assertIsNone(hint("Design Option", categories=["Walls"]))

    def test_choices_are_words(self):
        outside = [when("Area Type", "equals", "Exterior Area")]
        held = sum("Exterior Area" in one.raw("Area Type") for one in self.model.built("Areas"))
        self.assertEqual(self.query("Areas", parameterFilters=outside).data["total"], held)
        rows = self.total("Doors", groupBy=["Function"]).data["rows"]
        self.assertEqual([row[0] for row in rows], ["Exterior", "Interior"])

    def test_the_drawings_of_links_are_not_counted_unless_asked_for(self):
        for category in ("Sheets", "Views", "Title Blocks", "Revisions"):
            self.assertNotIn("notCounted", self.total(category).data)
        self.assertEqual(self.total("Revisions", links=["*"]).data["matchedElements"], 9)

    def test_revisions_come_with_their_own_fields(self):
        last = self.query("Revisions").records[-1]
        cells = last["Revision Number"], last["Revision Date"], last["Issued"]
        self.assertEqual(cells, ("1", "Date 3", False))

    def test_no_match_says_how_many_were_examined(self):
        data = self.query("Doors", parameterFilters=[when("Mark", "equals", "none")]).data
        self.assertEqual((data["total"], data["examined"]), (0, 142))
        self.assertNotIn("examined", self.query("Doors").data)

    def test_a_width_of_0_is_no_size_in_any_category(self):
        self.assertIn("no size", self.total("Casework", numericField="Width").text)

    def exported(self, category, *fields):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "list.csv")
            self.client.call(
                "export_table", path=str(path), categories=[category], fields=fields, plain=True
            )
            return dict(list(csv.reader(path.read_text("utf-8-sig").splitlines()))[1:])

    def test_a_register_has_the_views_of_each_sheet(self):
        sheets = self.client.call("list_views", viewType="DrawingSheet").records
        listed = {one["sheetNumber"]: "; ".join(one["views"]) for one in sheets}
        self.assertEqual(listed["A101"], "L1 (FloorPlan 1350581)")
        listed = {number: re.sub(r" \(\w+ \d{6,}\)", "", views) for number, views in listed.items()}
        self.assertEqual(self.exported("Sheets", "Sheet Number", "views"), listed)

    def test_a_width_of_0_is_named_by_a_filter_and_blank_in_a_plain_file(self):
        narrow = [when("Width", "less", "34 in")]
        skipped = self.query("Doors", parameterFilters=narrow).json["skipped"]
        self.assertIn("'Width' of 9 elements (1290306, ", str(skipped))
        widths = self.exported("Doors", "id", "Width")
        self.assertEqual(widths["1290306"], "")
        self.assertNotIn("0", widths.values())

    def test_a_space_s_blank_room_points_to_its_own_parameters(self):
        for answer in (
            self.query("Spaces", fields=["room.Number", "room.Name"], limit=2),
            self.query("Spaces", parameterFilters=[when("room.Name", "equals", "Corridor")]),
        ):
            self.assertIn("use Room Number and Room Name", answer.text)
            self.assertNotIn("room-surfaces", answer.text)

    def test_heights_in_doubt_are_one_note(self):
        text = self.total("Railings", groupBy=["type.Height"]).text
        self.assertEqual((text.count("values differ"), text.count("Railing Height")), (1, 1))

    def test_a_plan_shows_the_doors_of_every_level_in_its_range(self):
        views = self.client.call("list_views", viewType="FloorPlan", nameContains="L1").records
        (plan,) = (one["id"] for one in views if one["name"] == "L1")
        doors = {one.id for one in self.model.built("Doors") if one.level().name.startswith("L1")}
        without_box = 1447958  # The dump does not give its height.
        self.assertEqual(doors - set(self.ids(self.query("Doors", view=plan))), {without_box})

    def test_levels_with_other_names_and_those_only_here(self):
        data = self.client.call("compare_link_datums", link="Structural", kinds=["levels"]).data
        self.assertEqual(data["summary"]["alignedButNameDiffers"], 3)
        (roof,) = (item for item in data["items"] if item["name"] == "R3")
        self.assertEqual((roof["status"], roof["before"]), ("host_only", {"elevationMm": 20980.4}))

    def test_the_sheet_list_is_one_page(self):
        data = self.client.call("list_views", viewType="DrawingSheet").data
        self.assertEqual((len(data["rows"]), data["hasMore"]), (55, False))

    def test_grids_without_curves_stop_no_comparison(self):
        items = self.client.call("compare_link_datums", link="Structural").data["items"]
        statuses = {(item["kind"], item["status"]) for item in items}
        self.assertLessEqual({("level", "aligned"), ("grid", "unsupported")}, statuses)
        self.assertNotIn(("grid", "aligned"), statuses)
