"""A write ends as it was asked for or not at all, also where Revit is at its most awkward."""

from tests.hosted.actions import ActionCase

AT = {"xMm": 1000, "yMm": 2000}
MARK = {"elementId": 1003, "parameter": "Mark", "value": "n-1"}
MOVE = {"elementIds": [2201], "dxMm": 250, "dyMm": 0}
WALL = {"startMm": [0, 0], "endMm": [0, -4000], "level": "Level 1"}
DOORS = {"view": 4001, "hideCategories": ["Doors"]}
MANY = list(range(1_000_000, 1_000_150))


class OutcomeCase(ActionCase):
    def planned(self, *writes):
        token = self.do("plan_parameter_writes", writes=list(writes))["contextToken"]
        return {"contextToken": token}


class Placing(OutcomeCase):
    def placed(self, family, level, **more):
        self.open("sample", "PlacementKinds")
        data = self.do("place_family", family=family, level=level, **AT, **more)
        after = data["verification"]["after"]
        self.assertEqual(after["level"], level)
        return data, after["boundingBoxMinMm"], after["boundingBoxMaxMm"]

    def test_a_column_runs_from_its_level_to_the_next(self):
        data, *box = self.placed("Column", "Level 2")
        self.assertEqual(box, [[800, 1800, 3000], [1200, 2200, 6000]])
        self.assertEqual(self.stored(data["id"])["FAMILY_TOP_LEVEL_PARAM"], 103)
        self.assertNotIn("warnings", data)

    def test_a_column_runs_past_a_parapet(self):
        self.open("sample", "PlacementKinds")
        self.host.run(
            "Level.Create(document, 3660 / 304.8)"
            ".get_Parameter(BuiltInParameter.LEVEL_IS_BUILDING_STORY).Set(1); return null;"
        )
        data = self.do("place_family", family="Column", level="Level 2", **AT)
        self.assertEqual(self.stored(data["id"])["FAMILY_TOP_LEVEL_PARAM"], 103)

    def test_a_column_on_the_top_level_gets_a_height_and_says_so(self):
        data, low, high = self.placed("Column", "Roof")
        self.assertEqual((low[2], high[2]), (6000, 9000))
        self.assertIn("3000 mm above", data["warnings"][0])

    def test_a_work_plane_family_is_hosted_by_its_level(self):
        data, *box = self.placed("Floor Box", "Level 2", rotationDeg=90)
        self.assertEqual(box, [[900, 1800, 3000], [1100, 2200, 3100]])
        self.assertEqual(self.stored(data["id"])["HostId"], 102)


class Differences(OutcomeCase):
    def test_every_action_fails_and_rolls_back_when_the_commit_alters_it(self):
        self.open("sample", "PlacementKinds", "Updater")
        place = {**AT, "level": "Level 2"}
        for tool, arguments, words in (
            ("set_parameter", MARK, "1003 has Mark 'N-1' instead of 'n-1'"),
            ("apply_plan", self.planned(MARK), "1003 has Mark 'N-1' instead of 'n-1'"),
            ("move_elements", MOVE, "moved by [300, 50, 50] instead of [250, 0, 0]"),
            ("create_wall", WALL, "Base Offset (mm) 50 instead of 0"),
            ("place_family", {"family": "Chair", **place}, "Level (mm) 50 instead of 0"),
            ("place_family", {"family": "Column", **place}, "[1050, 2050] instead of [1000, 2000]"),
            ("place_family", {"family": "Floor Box", **place}, "z (mm) 3050 instead of 3000"),
            ("set_view_visibility", DOORS, "does not hide category:Doors"),
            ("isolate_elements", {"elementIds": [1001]}, "isolation False instead of True"),
            ("align_link_datums", {"link": "Structure"}, "is held or dragged out of place"),
            ("set_parameter", {**MARK, "dryRun": True}, "instead of 'n-1'"),
            ("run_batch", {"steps": [{"command": "set-parameter", **MARK}]}, "instead of 'n-1'"),
        ):
            with self.subTest(tool, words=words):
                self.refused("revit_error", words, tool, **arguments)

    def test_a_batch_names_the_step_that_differs(self):
        door = {"command": "move", "elementIds": [2001], "dxMm": 300, "dyMm": 400}
        steps = [{"command": "move", **MOVE}, door, {"command": "set-parameter", **MARK}]
        data = self.refused("revit_error", "2001 has moved by", "run_batch", steps=steps)
        self.assertEqual(data["failedStep"], 1)

    def test_a_later_step_may_change_what_an_earlier_one_set(self):
        steps = [{"command": "set-parameter", **MARK, "value": value} for value in "AB"]
        self.do("run_batch", steps=steps)
        self.assertEqual(self.stored(1003)["ALL_MODEL_MARK"], "B")

    def test_a_room_moves_although_its_box_stays(self):
        data = self.do("move_elements", **MOVE | {"elementIds": [3001]})
        self.assertEqual(data["summary"], "Move 1 element: done.")


class Values(OutcomeCase):
    def setUp(self):
        self.open("sample", "GuardedParameters")

    def test_a_shared_parameter_that_users_cannot_modify_is_refused(self):
        write = {**MARK, "parameter": "Asset ID"}
        self.refused("invalid_arguments", "locked against", "set_parameter", **write)
        self.refused("invalid_arguments", "locked against", "plan_parameter_writes", writes=[write])

    def test_an_integer_must_be_one_of_the_choices(self):
        for name, second, code, words in (
            ("Function", "Foundation", "invalid_arguments", "no choice 99. Give 0 for Interior, 1"),
            ("Wrapping at Inserts", "2", "revit_error", "no choice 99 for Wrapping at"),
        ):
            write = {"elementId": 302, "parameter": name}
            self.refused(code, words, "set_parameter", **write, value=99)
            done = self.do("set_parameter", **write, value=2)
            self.assertEqual(done["verification"]["after"]["value"], second)


class Worksharing(OutcomeCase):
    def many(self, *extras):
        self.open("large", "BehindCentral", *extras, elements=len(MANY))
        return self.planned(*({**MARK, "elementId": each, "value": str(each)} for each in MANY))

    def test_what_has_changed_in_central_is_refused_before_any_change(self):
        self.open("sample", "BehindCentral")
        for code, tool, arguments in (
            ("not_editable", "set_parameter", MARK),
            ("invalid_arguments", "plan_parameter_writes", {"writes": [MARK]}),
            ("not_editable", "move_elements", MOVE | {"elementIds": [2201, 1003]}),
            ("not_editable", "set_view_visibility", DOORS),
            ("not_editable", "align_link_datums", {"link": "Structure"}),
        ):
            with self.subTest(tool):
                self.refused(code, "Reload Latest", tool, **arguments)
        self.assertEqual(self.host.changes_made(), 0)
        data = self.refused("not_editable", "Reload Latest", "delete_elements", elementIds=[1001])
        self.assertEqual(data["outOfDate"], [2004])

    def test_a_parameter_of_another_users_element_is_not_editable(self):
        self.open("workshared")
        answer = self.harmless("set_parameter", **{**MARK, "elementId": 1002})
        self.assertEqual(answer.code, "not_editable")
        self.assertRegex(answer.json["error"], "^Element 1002 is checked out by colleague")

    def test_a_large_write_checks_out_first_so_that_no_prompt_cancels_it(self):
        data = self.do("apply_plan", **self.many())
        self.assertEqual(data["written"], 150)
        self.assertIn("150 elements are now checked out", data["warnings"][0])
        self.many()
        data = self.do("move_elements", **MOVE | {"elementIds": MANY})
        self.assertEqual(data["summary"], "Move 150 elements: done.")
        self.many()
        steps = [{"command": "move", **MOVE, "elementIds": MANY[n::15]} for n in range(15)]
        self.assertTrue(self.do("run_batch", steps=steps)["committed"])

    def test_a_checkout_that_falls_short_stops_the_write_and_tells_what_it_took(self):
        answer = self.harmless("apply_plan", **self.many("JustBorrowed"))
        self.assertEqual(answer.code, "not_editable")
        self.assertRegex(answer.text, "checked out by colleague.*149 elements are now checked out")

    def test_a_locked_central_is_not_waited_for(self):
        self.refused("revit_error", "another client", "apply_plan", **self.many("CentralLocked"))

    def test_a_preview_says_that_it_may_have_borrowed(self):
        self.assertNotIn("warnings", self.do("move_elements", **MOVE, dryRun=True))
        self.open("workshared")
        for tool, arguments in (
            ("move_elements", {**MOVE, "dryRun": True}),
            ("delete_elements", {"elementIds": [1003]}),
            ("run_batch", {"steps": [{"command": "move", **MOVE, "dryRun": True}]}),
        ):
            self.assertIn("may have borrowed", self.do(tool, **arguments)["warnings"][0])
        self.assertNotIn("warnings", self.do("move_elements", **MOVE))

    def test_a_failure_carries_revits_warnings_and_dialogs(self):
        for tool, arguments in (
            ("move_elements", MOVE),
            ("apply_plan", self.planned(MARK)),
            ("run_batch", {"steps": [{"command": "move", **MOVE}]}),
        ):
            self.host.warn_next_commit("Slightly off axis.")
            self.host.fail_next_commit()
            self.refused("revit_error", "Slightly off axis", tool, **arguments)
        self.open("large", "BehindCentral", elements=300)
        level = {"elementId": 101, "parameter": "Elevation", "value": 100}  # Its walls follow.
        self.refused("revit_error", "a large number of elements", "set_parameter", **level)


class BrowserHasFocus(OutcomeCase):
    def test_the_view_on_screen_is_used(self):
        self.open("sample", "BrowserHasFocus")
        self.assertEqual(self.do("isolate_elements", elementIds=[1001])["activeView"], "Level 1")
        data = self.do("show_elements", elementIds=[1001])
        self.assertEqual((data["activeView"], data["viewOpened"]), ("Level 1", False))
