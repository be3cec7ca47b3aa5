"""What the tools do on the job add-in beyond sending a job."""

import math
import re
import unittest

from revit_mcp_stdio.tools.addins.job import measures
from tests.standins.job import JobStandIn
from tests.standins.job.served import JobTest

CUBIC_FOOT = 0.3048**3


class Catalogue(unittest.TestCase):
    def test_what_a_displayed_value_proves(self):
        cases = [
            ("30.00°", math.radians(30), measures.DEGREES),
            ("30,00°", math.tan(math.radians(30)), None),
            ("1.00°", math.radians(1), None),  # A slope would look the same.
            ("0.00°", 0, None),
            ("1,25", 1.25, measures.PLAIN),
            ("1", 0.9, None),
            ("0", 0, None),
            ("5 kN", 5, None),
        ]
        for displayed, internal, measure in cases:
            self.assertEqual(measures.evident(displayed, internal), measure, displayed)


class Tools(JobTest):
    def set(self, parameter, value, **more):
        return self.call("set_parameter", elementId=101, parameter=parameter, value=value, **more)

    def test_each_add_in_lists_only_what_it_serves(self):
        names = {tool["name"] for tool in self.client.tools()}
        self.assertLessEqual({"query_elements", "list_instances", "send_code_to_revit"}, names)
        self.assertNotIn("get_selected_elements", names)
        self.assert_fails(self.call("get_selected_elements"), "unsupported", "--addin socket")

    def test_a_query_is_a_table_with_units_and_a_true_total(self):
        fields = ["id", "Mark", "Length", "Grout", "Lean", "Fall", "Factor", "Structural"]
        data = self.call("query_elements", fields=fields, limit=1).data
        self.assertEqual(data["columns"], fields)
        self.assertEqual(data["rows"], [[101, "W1", 5000, 0.283168, 30, 0.0174551, 1.25, True]])
        units = {"Length": "mm", "Grout": "m3", "Lean": "deg", "Fall": "internal"}
        self.assertEqual(data["units"], units)
        self.assertEqual((data["total"], data["hasMore"]), (4, True))
        self.assertFalse(self.call("query_elements", offset=3).data["hasMore"])

    def test_what_the_add_in_left_out_is_told(self):
        skipped = [{"what": "counts.rooms", "reason": "Unreadable"}]
        self.addin.overrides["model-health"] = {"skipped": skipped, "skippedCount": 130}
        answer = self.call("model_health").json
        self.assertEqual((answer["skipped"], answer["skippedCount"]), (skipped, 130))
        links = {"rvtLinks": [{}] * 100, "cadLinks": [], "images": []}
        summary = {"rvt": 104, "cad": 0, "images": 0}
        self.addin.overrides["links-status"] = {"data": {**links, "summary": summary}}
        self.assertEqual(self.call("links_status").json["skippedCount"], 4)

    def test_a_schedule_is_read_to_its_end(self):
        data = self.call("schedule_data", schedule="Doors").data
        self.assertEqual((data["total"], data["rows"]), (2, [["D1", "900"], ["D2", "800"]]))

    def test_a_schedules_blank_rows_are_counted(self):
        printed = {"columns": ["Mark"], "rows": [[""], ["D1"]]}
        self.addin.overrides["schedule-data"] = {"data": printed}
        data = self.call("schedule_data", schedule="Doors").data
        self.assertEqual((data["rows"], data["blankRowsOmitted"]), ([["D1"]], 1))

    def test_numbers_are_written_in_the_unit_that_the_add_in_expects(self):
        cases = [
            ("Grout", 2, None, 2 / CUBIC_FOOT, "2", "m3"),
            ("Fill", 500, "l", 0.5 / CUBIC_FOOT, "0.5", "m3"),
            ("Unconnected Height", 3.2, "m", 3200 / 304.8, "3200", "mm"),
            ("WALL_USER_HEIGHT_PARAM", 2500, None, None, "2500", "mm"),
            ("Lean", 45, None, math.pi / 4, "45", "deg"),
            ("Factor", 2.5, None, 2.5, "2.5", None),
            ("Fall", 0.02, "internal", 0.02, "0.02", "internal"),
        ]
        for name, value, unit, internal, shown, shown_unit in cases:
            with self.subTest(name):
                after = self.set(name, value, unit=unit).data["verification"]["after"]
                self.assertEqual((after["value"], after.get("unit")), (shown, shown_unit))
                if internal:
                    self.assertAlmostEqual(self.model.value(101, name), internal)

    def test_a_whole_number_needs_no_look_up_but_a_quantity_does(self):
        self.addin.beat(commands=["ping", "set-parameter"])
        self.assertEqual(self.set("Structural", 0).data["parameterScope"], "instance")
        self.assertEqual(self.model.value(101, "Structural"), 0)
        self.assert_fails(self.set("Grout", 2), "unsupported", "element-details")
        self.assertEqual(self.model.value(101, "Grout"), 10)

    def test_a_deletion_that_the_add_in_does_not_describe_is_not_offered(self):
        self.addin.overrides["delete"] = {"data": {"dryRun": True}}
        self.assert_fails(self.call("delete_elements", elementIds=[101]), "revit_error")
        self.assertTrue(self.call("delete_elements", elementIds=[101], dryRun=True).data["dryRun"])

    def test_a_batch_that_was_rolled_back_is_an_error_even_if_no_step_failed(self):
        self.addin.overrides["batch"] = {"data": {"committed": False, "rolledBack": True}}
        steps = [{"command": "move", "elementIds": [101], "dxMm": 1, "dyMm": 0}]
        self.assert_fails(self.call("run_batch", steps=steps), "revit_error", "rolled")

    def test_a_number_whose_unit_is_unknown_or_wrong_is_refused(self):
        self.assert_fails(self.set("Fall", 2), "invalid_arguments", "internal")
        self.assert_fails(self.set("Grout", 2, unit="mm"), "invalid_arguments", "m3")
        self.assertEqual(self.addin.sent("set-parameter"), [])

    def test_a_type_parameter_says_its_reach(self):
        self.assertEqual(self.set("Fire Rating", "90").data["affectedInstances"], 3)

    def test_a_types_parameter_is_taken_as_a_read_names_it(self):
        self.assertEqual(self.set("type.Fire Rating", "90").data["parameterScope"], "type")
        self.assert_fails(self.set("type.Mark", "A"), "invalid_arguments", "type.Mark")

    def test_deleting_shows_its_plan_first_and_the_token_works_once(self):
        asked = self.call("delete_elements", elementIds=[101]).data
        self.assertEqual(asked["plan"]["dependents"]["rows"], [[201, "Doors", "200"]])
        self.assertIn(101, self.model.elements)
        confirmed = {"elementIds": [101], "confirmToken": asked["confirmToken"]}
        done = self.call("delete_elements", confirmed).data
        self.assertEqual(done["verification"]["changed"], [101, 201])
        self.assertEqual(sorted(self.model.elements), [102, 316001])
        self.assert_fails(self.call("delete_elements", confirmed), "invalid_token")

    def test_a_token_is_for_the_same_arguments_dependents_and_document(self):
        changes = [
            (lambda: None, [102], "invalid_token"),
            (lambda: self.model.dependents[101].append(102), [101], "stale_plan"),
            (lambda: setattr(self.model, "title", "Other"), [101], "stale_plan"),
        ]
        for change, ids, code in changes:
            token = self.call("delete_elements", elementIds=[101]).data["confirmToken"]
            change()
            self.assert_fails(
                self.call("delete_elements", elementIds=ids, confirmToken=token), code
            )
        self.assertEqual(self.model.undo, [])

    def test_a_large_deletion_is_not_asked_about_twice(self):
        self.model.add_walls(501)
        self.model.dependents[101] = list(range(1000, 1501))
        token = self.call("delete_elements", elementIds=[101]).data["confirmToken"]
        done = self.call("delete_elements", elementIds=[101], confirmToken=token).data
        self.assertNotIn("needsConfirmation", done)
        self.assertEqual(sorted(self.model.elements), [102, 201, 316001])

    def test_the_add_ins_own_token_is_passed_through(self):
        calls = [("save_document", {"document": "Sample"}), ("remove_links", {"links": "*"})]
        for count, (name, arguments) in enumerate(calls):
            token = self.call(name, arguments).data["confirmToken"]
            self.assertEqual(len(self.model.undo), count)
            self.assertNotIn("confirmToken", self.call(name, arguments, confirmToken=token).data)
            self.assertEqual(len(self.model.undo), count + 1)
            self.assert_fails(self.call(name, arguments, confirmToken=token), "invalid_token")

    def test_a_link_removal_is_planned_by_whole_names_and_ids(self):
        names = {1: "Maße.rvt", 2: "Masse.rvt"}
        links = [{"typeId": key, "name": name, "instances": 1} for key, name in names.items()]
        status = {"rvtLinks": links, "cadLinks": [], "images": []}
        self.addin.overrides["links-status"] = {"data": status}
        for more in ({}, {"kinds": ["revit"]}):
            for name in ("masse.rvt", 2):
                answer = self.call("remove_links", more, links=[name], dryRun=True)
                self.assertEqual([link["id"] for link in answer.data["plan"]["links"]], [2])
                self.assertNotIn("skipped", answer.json)
        # It may be a point cloud, which the add-in does not list.
        self.assertIn("skipped", self.call("remove_links", links=["Scan"], dryRun=True).json)
        for dry_run in (True, False):
            answer = self.call("remove_links", links=["Masse"], kinds=["revit"], dryRun=dry_run)
            self.assert_fails(answer, "invalid_arguments", "Did you mean Masse.rvt")

    def test_a_batch_converts_asks_and_is_one_undo_entry(self):
        steps = [
            {"command": "set_parameter", "elementId": 102, "parameter": "Grout", "value": 1},
            {"command": "delete", "elementIds": [101]},
        ]
        asked = self.call("run_batch", steps=steps).data
        self.assertEqual((asked["plans"][0]["index"], self.model.undo), (1, []))
        done = self.call("run_batch", steps=steps, confirmToken=asked["confirmToken"]).data
        self.assertEqual((done["committed"], [done["undoName"]]), (True, self.model.undo))
        self.assertEqual(done["steps"][0]["data"]["verification"]["after"]["value"], "1")
        self.assertAlmostEqual(self.model.value(102, "Grout"), 1 / CUBIC_FOOT)
        self.assertNotIn(101, self.model.elements)

    def test_a_failed_batch_is_an_error_that_names_its_step(self):
        mark = {"command": "set-parameter", "parameter": "Mark", "value": "X"}
        answer = self.call("run_batch", steps=[{**mark, "elementId": n} for n in (101, 9)])
        self.assert_fails(answer, "invalid_arguments", "Step 1 (set-parameter) failed")
        self.assertEqual(self.model.value(101, "Mark"), "W1")
        links = [{"command": "remove_links", "links": "*"}]
        self.assert_fails(self.call("run_batch", steps=links), "unsupported", "steps[0]")

    def test_a_family_that_failed_is_an_error(self):
        data = {"committed": True, "families": [{"name": "Door", "status": "failed"}]}
        self.addin.overrides["edit-families"] = {"data": data}
        share = {"op": "set_shared", "shared": True}
        answer = self.call("edit_families", operations=[share], stopOnError=False)
        self.assert_fails(answer, "revit_error", "Door", "were kept")

    def test_sections_that_the_add_in_lacks_send_nothing(self):
        for section in ("view-templates", "design-options"):
            self.assert_fails(self.call("list_catalog", section=section), "unsupported", section)
        self.assertEqual(self.addin.jobs, [])

    def test_a_field_that_reaches_through_a_dot_is_not_taken_for_a_parameter(self):
        for field in ("toRoom.Number", "type.Finish"):
            self.assert_fails(self.call("query_elements", fields=[field]), "unsupported", field)
        self.assertEqual(self.addin.jobs, [])

    def test_the_script_tool_promises_only_what_this_add_in_does(self):
        (tool,) = (one for one in self.client.tools() if one["name"] == "send_code_to_revit")
        self.assertNotRegex(tool["description"], "ids changed|lookup_revit_api")
        self.assertIn("confirmToken", tool["inputSchema"]["properties"])

    def test_a_host_or_many_places_are_not_dropped_in_silence(self):
        door = {"family": "Door", "xMm": 0, "yMm": 0, "level": "Level 1"}
        for more in ({"hostId": 101}, {"sillMm": 0}, {"places": [{"xMm": 5}]}):
            self.assert_fails(self.call("place_family", door, **more), "unsupported")
        self.assertEqual(self.addin.jobs, [])

    def test_arguments_that_do_not_go_together_send_nothing(self):
        calls = [
            ("edit_families", {"operations": [{"op": "set_shared"}]}),
            ("edit_families", {"operations": [{"op": "purge", "names": ["Old"]}]}),
            ("export_nwc", {"path": "C:\\a.nwc", "scope": "view"}),
            ("export_nwc", {"path": "C:\\a.nwc", "scope": "model", "elementIds": [1]}),
            ("open_document", {"path": "C:\\a.rvt", "worksetsOpen": ["A"], "worksetsClose": ["B"]}),
            ("move_elements", {"elementIds": [101], "dxMm": 0, "dyMm": 0}),
        ]
        for name, arguments in calls:
            self.assert_fails(self.call(name, arguments), "invalid_arguments")
        self.assertEqual(self.addin.jobs, [])

    def test_a_script_runs_only_once_confirmed(self):
        script = {"code": "return document.Title;", "parameters": ['"; x\n']}
        asked = self.call("send_code_to_revit", script)
        self.assert_fails(asked, "needs_confirmation", "Nothing has run")
        (token,) = self.model._tokens
        self.assertIn(token, asked.text)
        done = self.call("send_code_to_revit", script, confirmToken=token)
        self.assertTrue(done.text.startswith("Code execution successful!\nResult: 42"), done.text)
        self.assertIn(r'parameters = { "\"; x\n" }', self.addin.jobs[-1]["code"])

    def test_a_script_that_is_too_long_with_its_frame_is_told_by_how_much(self):
        def run(length):
            return self.call("send_code_to_revit", code=f'return "{"x" * length}";', dryRun=True)

        answer = run(199_000)
        self.assert_fails(answer, "too_large", "with our frame")
        excess = int(re.search(r"by ([\d,]+)", answer.text)[1].replace(",", ""))
        self.assertTrue(run(199_001 - excess).is_error)
        self.assertFalse(run(199_000 - excess).is_error)

    def test_a_call_that_no_transaction_allows_gets_the_way_out(self):
        failed = {"success": False, "error": "Boom", "data": {"exceptionType": "X"}}
        self.addin.overrides["execute-code"] = failed
        for code, told in [("doc.Save();", True), ("link.Unload(a);", True), ("f.Close();", False)]:
            text = self.call("send_code_to_revit", code=code, dryRun=True).text
            self.assertEqual("use transactionMode" in text, told, code)

    def test_a_scripts_failures_and_cut_value_are_told(self):
        def run(**envelope):
            self.addin.overrides["execute-code"] = envelope
            return self.call("send_code_to_revit", code="x", dryRun=True)

        errors = [{"line": 1, "column": 2, "id": "CS1002", "message": "; expected"}]
        answer = run(success=False, error="compilation failed", data={"diagnostics": errors})
        self.assert_fails(answer, "compile_error", "Line 1, column 2: CS1002")
        answer = run(success=False, error="Boom", data={"exceptionType": "X", "rolledBack": True})
        self.assert_fails(answer, "script_error", "Boom. The model was not changed.")
        self.assertIn("5000 items at most", run(data={"returnValue": [0] * 5000}).text)


class Plans(JobTest):
    def plan(self, *writes):
        keys = ("elementId", "parameter", "value")
        return self.call("plan_parameter_writes", writes=[dict(zip(keys, one)) for one in writes])

    def apply(self, plan):
        return self.call("apply_plan", contextToken=plan.data["contextToken"])

    def test_a_plan_is_one_batch(self):
        writes = [(101, "Mark", "A"), (101, "Grout", 2), (102, "Lean", 30), (102, "Fall", 2)]
        plan = self.plan(*writes, (9, "Mark", "B"))
        decisions = [row["decision"] for row in plan.records]
        self.assertEqual(decisions, ["CONFIRMED", "CONFIRMED", "unchanged", "REFUSED", "REFUSED"])
        done = self.apply(plan).data
        self.assertEqual((done["written"], done["verification"]["mismatches"]), (2, 0))
        self.assertNotIn("warnings", done)
        self.assertEqual([done["undoName"]], self.model.undo)
        self.assertAlmostEqual(self.model.value(101, "Grout"), 2 / CUBIC_FOOT)

    def test_a_stale_plan_writes_nothing(self):
        plan = self.plan((101, "Mark", "A"), (102, "Grout", 2))
        self.model.elements[102]["Grout"][1] += 1e-9
        self.assert_fails(self.apply(plan), "stale_plan", "Grout of element 102")
        plan = self.plan((101, "Mark", "A"))
        self.model.title = "Other"
        self.assert_fails(self.apply(plan), "stale_plan")
        self.assertEqual(self.addin.sent("batch"), [])

    def test_a_value_that_changes_between_check_and_write_is_told(self):
        plan, batch = self.plan((101, "Mark", "A")), self.model.batch

        def overtaken(job):
            self.model.elements[101]["Mark"][1] = "Theirs"
            return batch(job)

        self.model.batch = overtaken
        self.assertIn("Theirs", self.apply(plan).data["warnings"][0])

    def test_a_value_that_revit_alters_is_an_error_that_says_it_stands(self):
        write = self.model.set_parameter
        self.model.set_parameter = lambda job: write({**job, "value": job["value"] * 2})
        answer = self.apply(self.plan((101, "Mark", "A")))
        self.assert_fails(answer, "revit_error", "1 value not as planned", "undo_last")
        for name, value, held in (("Mark", "B", "'BB' instead of 'B'"), ("Grout", 2, "4 instead")):
            answer = self.call("set_parameter", elementId=101, parameter=name, value=value)
            self.assert_fails(answer, "revit_error", held, "undo_last")

    def test_a_plan_is_all_or_nothing(self):
        self.assert_fails(
            self.apply(self.plan((101, "Mark", "A"), (101, "Length", 1))), "revit_error"
        )
        self.assertEqual((self.model.value(101, "Mark"), self.model.undo), ("W1", []))

    def test_more_than_one_batch_is_refused_as_soon_as_that_is_known(self):
        self.model.elements[101].update({f"P{n}": ["text", ""] for n in range(51)})
        writes = [{"elementId": 101, "parameter": f"P{n}", "value": "A"} for n in range(51)]
        self.assert_fails(self.call("plan_parameter_writes", writes=writes), "too_large", "50")
        writes[0]["confidence"] = 0.8
        token = self.call("plan_parameter_writes", writes=writes).data["contextToken"]
        answer = self.call("apply_plan", contextToken=token, acceptReview=True)
        self.assert_fails(answer, "too_large", "50")
        self.assertEqual(self.model.undo, [])

    def test_a_plan_is_applied_in_the_revit_where_it_was_made(self):
        other_id = self.client.process.pid  # Any running process will do.
        with JobStandIn(self.root, process_id=other_id) as other:
            self.addCleanup((self.root / f"instance_{other_id}.json").unlink)
            writes = [{"elementId": 101, "parameter": "Mark", "value": "A"}]
            plan = self.call("plan_parameter_writes", writes=writes, processId=other_id)
            self.assertEqual(self.apply(plan).data["written"], 1)
            plan = self.call("plan_parameter_writes", writes=writes, processId=other_id)
            elsewhere = {
                "contextToken": plan.data["contextToken"],
                "processId": self.addin.process_id,
            }
            self.assert_fails(self.call("apply_plan", elsewhere), "stale_plan", "document")
            self.assertEqual((other.model.value(101, "Mark"), self.model.undo), ("A", []))
            forwarded = {"name": "set_parameter", "arguments": {**writes[0], "value": "B"}}
            self.call("call_write_tool", {**forwarded, "processId": other_id})
            self.assertEqual((other.model.value(101, "Mark"), self.model.undo), ("B", []))
            needs_no_revit = self.call("call_read_tool", name="list_changes", processId=other_id)
            self.assertFalse(needs_no_revit.is_error, needs_no_revit.text)

    def test_anyones_sheet_is_matched_on_a_key(self):
        path = self.home / "walls.csv"
        path.write_text("mark;Unconnected Height (m);Notes\nW1;3,2;x\nW7;3;\n")
        where = {"categories": ["Walls"]}
        plan = self.call("import_table", path=str(path), key="Mark", where=where)
        self.assertEqual([(row["id"], row["new"]) for row in plan.records], [(101, 3200)])
        self.assertEqual(plan.data["keysWithNoElement"]["rows"], [[3, "W7"]])
        self.assertEqual([one["what"] for one in plan.json["skipped"]], ["column C (Notes)"])

    def test_a_saved_answer_has_the_rows_beyond_the_add_ins_page(self):
        self.model.add_walls(5100)
        path = self.home / "all walls.csv"
        source = {"name": "query_elements", "arguments": {"categories": ["Walls"]}}
        saved = self.call("export_table", path=str(path), **{"from": source})
        self.assertNotIn("skipped", saved.json)
        self.assertEqual(len(set(path.read_bytes().splitlines()[1:])), 5103)

    def test_a_table_goes_out_and_only_its_edits_come_back(self):
        path = self.home / "walls.csv"
        fields = ["Mark", "Unconnected Height", "Grout", "Lean", "Structural"]
        exported = self.call("export_table", path=str(path), fields=fields, categories=["Walls"])
        self.assertEqual(exported.data["rowCount"], 3)
        text = path.read_bytes().replace(b"W1", b"W9").replace(b"0.283168", b"1.5", 1)
        path.write_bytes(text)
        plan = self.call("import_table", path=str(path))
        self.assertEqual(plan.data["counts"], {"CONFIRMED": 2})
        self.assertEqual(self.apply(plan).data["written"], 2)
        self.assertEqual(self.model.value(101, "Mark"), "W9")
        self.assertAlmostEqual(self.model.value(101, "Grout"), 1.5 / CUBIC_FOOT)
