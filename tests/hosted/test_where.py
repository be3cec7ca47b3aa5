"""Actions that take `where` in place of elementIds."""

from tests.hosted.actions import ActionCase, mm

UPSTAIRS = {"categories": ["Walls"], "level": "Level 2"}
MARKED_TWICE = {
    "categories": ["Doors"],
    "parameterFilters": [{"parameter": "Mark", "operator": "duplicate"}],
}


class Where(ActionCase):
    def test_select_show_and_isolate(self):
        self.do("select_elements", where=MARKED_TWICE)
        self.assertEqual(sorted(self.selection()), [2002, 2003])
        self.assertEqual(self.do("show_elements", where={"family": "Desk"})["count"], 2)
        self.assertEqual(self.do("isolate_elements", where={"selected": True})["count"], 2)

    def test_move_alone_and_in_a_batch(self):
        where = {"elementIds": [2201, 1007], "categories": ["Furniture"]}
        move = {"where": where, "dxMm": "1'", "dyMm": 0}
        self.do("move_elements", **move)
        self.do("run_batch", steps=[{"command": "move", **move}])
        self.assertEqual(mm(self.stored(2201)["Point"]), [2610, 3000, 0])
        self.assertEqual(len(self.host.undo_entries()), 2)

    def test_a_deletion_leaves_what_is_not_built_and_says_so(self):
        self.open("sample", "DesignOptions")
        plan = self.harmless("delete_elements", where=UPSTAIRS)
        self.assertIn("secondaryOptions", plan.json["skipped"][0]["reason"])
        self.do("delete_elements", where=UPSTAIRS, confirmToken=plan.data["confirmToken"])
        left = self.host.snapshot().keys() & {"1006", "1007", "1008", "5000000001"}
        self.assertEqual(left, {"1008"})

    def test_an_element_that_comes_to_match_after_the_plan_is_not_deleted(self):
        token = self.do("delete_elements", where=UPSTAIRS)["confirmToken"]
        self.do("create_wall", startMm=[0, -900], endMm=[900, -900], level="Level 2")
        self.refused("stale_plan", "changed", "delete_elements", where=UPSTAIRS, confirmToken=token)

    def test_nothing_widens_it(self):
        for where, words in [
            ({}, "where is empty"),
            ({"include": ["demolished"], "selected": False}, "where is empty"),
            ({**UPSTAIRS, "level": ""}, "where.level is empty"),
            ({**UPSTAIRS, "categories": []}, "where.categories is empty"),
            ({**UPSTAIRS, "categories": [" "]}, "where.categories is empty"),
            ({**UPSTAIRS, "categories": ["null"]}, "where.categories is empty"),
            ({**UPSTAIRS, "parameterFilters": "[]"}, "where.parameterFilters is empty"),
            ({**UPSTAIRS, "levle": "Roof"}, "Did you mean level"),
            ({"categories": ["Roofs"]}, "matches no element"),
        ]:
            with self.subTest(where):
                self.refused("invalid_arguments", words, "delete_elements", where=where)
        self.refused("invalid_arguments", "elementIds or where", "select_elements")
        both = {"where": UPSTAIRS, "elementIds": [1001]}
        self.refused("invalid_arguments", "not both", "delete_elements", **both)

    def test_no_write_takes_a_linked_element(self):
        for tool, arguments in [
            ("delete_elements", {"where": {"categories": ["Grids"], "links": ["*"]}}),
            ("delete_elements", {"where": {"elementIds": ["7001/211"]}}),
            ("select_elements", {"elementIds": ["7001/211"]}),
            ("set_parameter", {"elementId": "7001/211", "parameter": "Name", "value": "X"}),
        ]:
            with self.subTest(arguments):
                self.refused("invalid_arguments", "Linked elements", tool, **arguments)
