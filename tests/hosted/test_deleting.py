"""What Revit deletes by itself is planned and reported, and a deletion takes only its plan."""

import json

from tests.hosted.actions import ActionCase
from tests.support.commands import AtHome

SPOT, WALL, SPOT_ON_LINK = 8801, 1003, 8802
TALLER = {"elementId": WALL, "parameter": "Unconnected Height", "value": 4100}
MOVE = {"elementIds": [WALL], "dxMm": 0, "dyMm": 500}
ROUTES = [
    ("delete_elements", {"elementIds": [WALL]}),
    ("run_batch", {"steps": [{"command": "delete", "elementIds": [WALL]}]}),
    ("delete_element", {"elementIds": [str(WALL)]}),
    ("operate_element", {"data": {"action": "Delete", "elementIds": [WALL]}}),
]


class Deleting(ActionCase, AtHome):
    def setUp(self):
        AtHome.setUp(self)
        self.open("sample", "SpotElevations")

    def there(self, *ids):
        snapshot = self.host.snapshot()
        return [each for each in ids if str(each) in snapshot]

    def test_the_double_deletes_at_regeneration_what_delete_does_not_return(self):
        returned, before, after = self.host.run(
            f"""var spot = new ElementId({SPOT}L);
            bool returned = document.Delete(new ElementId({WALL}L)).Contains(spot);
            bool before = document.GetElement(spot) != null;
            document.Regenerate();
            return new[] {{ returned, before, document.GetElement(spot) != null }};"""
        )
        self.assertEqual((returned, before, after), (False, True, False))

    def test_the_question_about_many_elements_says_what_they_are(self):
        where = {"categories": ["Walls", "Doors"]}
        walls = self.do("query_elements", categories=["Walls"])["total"]
        asked = self.harmless("delete_elements", where=where).data["confirmationText"]
        self.assertIn(f"Delete {walls + 4} elements ({walls} Walls, 4 Doors) and", asked)

    def test_each_route_plans_it_and_reports_it(self):
        for tool, arguments in ROUTES:
            with self.subTest(tool):
                self.open("sample", "SpotElevations")
                asked = self.harmless(tool, **arguments).data
                self.assertEqual(
                    [row[::2] for row in asked["alsoDeleted"]["rows"]], [[SPOT, "Crosshair"]]
                )
                self.assertIn("Revit also deletes 1 element", asked["confirmationText"])
                done = self.do(tool, **arguments, confirmToken=asked["confirmToken"])
                self.assertEqual((done["alsoDeleted"], self.there(WALL, SPOT)), ([SPOT], []))

    def test_one_that_takes_more_than_its_plan_is_rolled_back_and_planned_again(self):
        for tool, arguments in ROUTES:
            with self.subTest(tool):
                self.open()
                token = self.do(tool, **arguments)["confirmToken"]
                self.open("sample", "SpotElevations")
                again = self.refused(
                    "stale_plan", "rolled back", tool, **arguments, confirmToken=token
                )
                self.assertEqual(again["alsoDeleted"]["rows"][0][0], SPOT)
                self.do(tool, **arguments, confirmToken=again["confirmToken"])
                self.assertEqual(self.there(WALL, SPOT), [])

    def test_a_stock_deletion_lists_dependents_and_keeps_its_answer(self):
        ids = {"elementIds": ["1001", "999"]}
        asked = self.harmless("delete_element", **ids).data
        self.assertEqual(
            (asked["plan"]["dependentsByCategory"], asked["notFound"]), ({"Doors": 2}, [999])
        )
        done = self.do("delete_element", **ids, confirmToken=asked["confirmToken"])
        self.assertEqual((done["deletedWithDependents"], done["notFound"]), (3, [999]))
        self.assertEqual([row[::2] for row in done["rows"]], [[1001, "Walls"]])
        self.refused("invalid_arguments", "None of these", "delete_element", elementIds=["1001"])

    def test_every_other_write_reports_it(self):
        def applied():
            token = self.do("plan_parameter_writes", writes=[TALLER])["contextToken"]
            return self.do("apply_plan", contextToken=token)

        for write in (
            lambda: self.do("move_elements", **MOVE),
            lambda: self.do("set_parameter", **TALLER),
            lambda: self.do("run_batch", steps=[{"command": "move", **MOVE}]),
            applied,
        ):
            self.open("sample", "SpotElevations")
            self.assertEqual((write()["alsoDeleted"], self.there(SPOT)), ([SPOT], []))
        self.assertNotIn("alsoDeleted", self.do("move_elements", **MOVE))

    def test_a_dry_run_and_a_script_report_it(self):
        dry = self.harmless("move_elements", **MOVE, dryRun=True)
        self.assertEqual(dry.data["alsoDeleted"], [SPOT])
        code = f"ElementTransformUtils.MoveElement(document, new ElementId({WALL}L), XYZ.BasisY);"
        last_line = self.client.call("send_code_to_revit", code=code).text.splitlines()[-1]
        self.assertEqual(json.loads(last_line)["changes"]["deleted"], [SPOT])

    def test_links_are_planned_without_any_change(self):
        made, links = self.host.changes_made(), {"links": "Structure.rvt"}
        step = {"command": "remove-links", **links}
        plan = self.do("remove_links", **links)["plan"]
        self.assertEqual(self.do("remove_links", **links, dryRun=True)["plan"], plan)
        self.do("run_batch", steps=[step])
        self.do("run_batch", steps=[{**step, "dryRun": True}])
        self.assertEqual((plan["dependents"]["total"], self.host.changes_made()), (1, made))

    def test_the_gross_building_scheme_is_refused_untried(self):
        made = self.host.changes_made()
        for tool in ("delete_elements", "delete_element"):
            self.refused("invalid_arguments", "Gross Building", tool, elementIds=[3100])
        self.assertEqual(self.host.changes_made(), made)
        self.confirm("delete_elements", elementIds=[3101])
        self.assertEqual(self.there(3100, 3101), [3100])

    def test_call_yes_applies_a_plan_and_confirms_a_second_plan(self):
        def call(tool, **arguments):
            words = "--port", self.host.port, "call", "--yes", tool, json.dumps(arguments)
            return json.loads(self.command(*words).splitlines()[0])["data"]

        self.assertEqual(call("plan_parameter_writes", writes=[TALLER])["written"], 1)
        self.assertEqual(call("remove_links", links="Structure.rvt")["alsoDeleted"], [SPOT_ON_LINK])
        self.assertEqual(self.there(701), [])
