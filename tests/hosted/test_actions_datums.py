"""compare_link_datums and align_link_datums. The script host's README has the coordinates."""

import math

from tests.hosted.actions import ActionCase, mm


def by_name(data, key="status"):
    return {item["name"]: item[key] for item in data["items"] if key in item}


class Datums(ActionCase):
    def test_compare_works_on_a_read_only_server(self):
        client = self.server(self.host.port, "--read-only")
        data = client.call("compare_link_datums", link="struct").data
        self.assertEqual((data["document"], data["link"]["id"]), ("Sample", 7001))
        counts = {"aligned": 3, "differs": 3, "missingInHost": 2, "hostOnly": 2, "unsupported": 0}
        self.assertEqual(data["summary"], {**counts, "alignedButNameDiffers": 1})
        self.assertEqual((data["complete"], data.get("warning")), (True, None))
        self.assertEqual(by_name(data, "dzMm"), {"Level 1": 0, "Level 2": 50})
        sides = [by_name(data, f"{side}ElevationMm")["Level 2"] for side in ("host", "link")]
        self.assertEqual(sides, [3000, 3050])
        offsets = {"A": [0, 0], "B": [100, 0], "C": [200, 0], "S1": [0, 0]}
        self.assertEqual(by_name(data, "offsetMm"), offsets)
        self.assertEqual(by_name(data, "hostName"), {"S1": "1"})
        self.assertEqual(client.call("align_link_datums", link="struct").code, "read_only")

    def test_what_needs_attention_comes_first_and_sides_only_where_they_differ(self):
        items = self.do("compare_link_datums", link=7001)["items"]
        names = [item["name"] for item in items]
        self.assertEqual(names[:6], ["Level 2", "B", "C", "Foundation", "D", "Roof"])
        self.assertEqual(names[-3:], ["S1", "Level 1", "A"])
        self.assertEqual([key for key in items[-2] if "Elevation" in key], [])
        self.assertEqual((items[-2]["before"], items[-2]["after"]), ({"elevationMm": 0},) * 2)

    def test_a_datum_that_only_this_model_has_may_not_be_dragged_along(self):
        self.open("sample", "RoofLockedToLevel2")
        self.refused("revit_error", "(Roof) is held", "align_link_datums", link="Structure")

    def test_compare_with_an_offset_and_a_map(self):
        data = self.do(
            "compare_link_datums",
            link=7001,
            kinds=["levels"],
            levelOffsetMm=-50,
            nameMap={"Foundation": "Roof"},
        )
        self.assertEqual(by_name(data, "dzMm"), {"Level 1": -50, "Level 2": 0, "Roof": -7250})

    def test_a_map_entry_that_the_link_lacks_is_reported(self):
        renames = {"Foundaton": "Footings", "D": "E"}
        answer = self.client.call("compare_link_datums", link=7001, nameMap=renames)
        self.assertEqual(by_name(answer.data, "linkName")["E"], "D")
        (skipped,) = answer.json["skipped"]
        self.assertIn("Did you mean Foundation", skipped["reason"])

    def test_part_of_the_documents_name_serves_a_read_but_not_a_write(self):
        self.assertEqual(
            self.do("compare_link_datums", link=7001, document="samp")["document"], "Sample"
        )
        self.refused("wrong_document", "'Sample'", "align_link_datums", link=7001, document="samp")

    def test_null_as_text_is_no_prefix(self):
        data = self.do("compare_link_datums", link=7001, prefix="null", suffix=" (S)")
        self.assertEqual(by_name(data, "linkName")["D (S)"], "D")

    def test_a_part_of_a_name_must_single_out_one_placement(self):
        self.open("sample", "TurnedLink")
        self.assertEqual(self.do("compare_link_datums", link="rvt : 3")["link"]["id"], 7003)
        self.refused("invalid_arguments", "7003", "compare_link_datums", link="struct")
        self.refused("invalid_arguments", "Services.rvt", "compare_link_datums", link="rvt")

    def test_a_link_that_is_unknown_or_unloaded(self):
        self.refused(
            "invalid_arguments", "Structure.rvt", "compare_link_datums", link="Structur.rvt"
        )
        self.refused("invalid_arguments", "not loaded", "compare_link_datums", link="Services")

    def test_align_moves_creates_and_skips(self):
        data = self.do("align_link_datums", link="Structure", createPlanViews=True)
        counts = {"aligned": 3, "moved": 2, "created": 2, "hostOnly": 2, "unsupported": 0}
        self.assertEqual(data["summary"], {**counts, "skipped": 1})
        self.assertIn("pinned", by_name(data, "reason")["C"])
        self.assertEqual(data["verification"]["before"], {"aligned": 3})
        self.assertEqual(data["verification"]["after"], {"aligned": 7})
        self.assertGreater(by_name(data, "dependentCount")["Level 2"], 3)
        ids, model = by_name(data, "hostId"), self.host.snapshot()
        self.assertEqual(mm(model["102"]["Elevation"]), 3050)
        foundation = model[str(ids["Foundation"])]
        self.assertEqual((foundation["Name"], mm(foundation["Elevation"])), ("Foundation", -1200))
        plan = model[str(by_name(data, "planViewId")["Foundation"])]
        self.assertEqual(plan["GenLevelId"], ids["Foundation"])
        for name, x in (("B", 6100), ("C", 10000), ("D", 14000)):
            self.assertEqual(mm(model[str(ids[name])]["Curve"]), [[x, -1000, 0], [x, 9000, 0]])
        self.assertEqual(model["204"]["Name"], "1")

    def test_aligning_again_changes_nothing(self):
        self.do("align_link_datums", link="Structure", includePinned=True)
        self.assertTrue(self.stored(203)["Pinned"])
        data = self.harmless("align_link_datums", link="Structure").data
        self.assertEqual(data["summary"]["aligned"], 8)
        self.assertNotIn("undoName", data)

    def test_another_users_datum_is_skipped(self):
        self.open("workshared")
        data = self.do("align_link_datums", link="Structure", createMissing=False)
        self.assertIn("colleague", by_name(data, "reason")["B"])
        self.assertEqual((data["summary"]["skipped"], data["summary"]["created"]), (4, 0))
        self.assertEqual(by_name(data, "workset"), {"Level 2": "Shared Levels and Grids"})

    def test_a_pinned_datum_in_a_group_stays_even_with_include_pinned(self):
        self.open("sample", "GroupedGrid")
        data = self.do("align_link_datums", link="Structure", includePinned=True)
        self.assertEqual(by_name(data, "reason")["C"], "It is in a group.")

    def test_a_turned_link_turns_grids_and_keeps_their_length(self):
        self.open("sample", "TurnedLink")
        data = self.do("align_link_datums", link=7003, kinds=["grids"])
        self.assertEqual(by_name(data, "angleDeg")["B"], 10)
        start, end = mm(self.stored(202)["Curve"])
        self.assertAlmostEqual(math.dist(start, end), 10000, delta=1)
        for x, y, _ in (start, end):  # In the link, B is the line x = 5100.
            across = x * math.cos(math.radians(10)) + y * math.sin(math.radians(10))
            self.assertAlmostEqual(across, 5100, delta=1)

    def test_arcs_and_multi_segment_grids(self):
        self.open("sample", "CurvedGrids")
        data = self.do("align_link_datums", link="Structure", kinds=["grids"])
        statuses = by_name(data)
        self.assertEqual(
            [statuses[name] for name in ("R1", "R2", "M")], ["moved", "created", "unsupported"]
        )
        self.assertNotIn("M segment", statuses)
        self.assertEqual(mm(self.stored(206)["Curve"][0]), [25300, 400, 0])
        for point in mm(self.stored(by_name(data, "hostId")["R2"])["Curve"]):
            self.assertAlmostEqual(math.dist(point, [30000, 0, 0]), 2000, delta=1)

    def test_a_wrong_type_or_a_name_that_revit_refuses_leaves_nothing(self):
        self.refused(
            "invalid_arguments", "8mm Head", "align_link_datums", link=7001, levelType="9mm"
        )
        self.refused(
            "revit_error", "not changed", "align_link_datums", link=7001, nameMap={"D": "{D}"}
        )
