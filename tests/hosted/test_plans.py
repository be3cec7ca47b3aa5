"""set_parameter, plans and tables through the real server, in both versions of the add-in."""

import contextlib
import tempfile
import unittest
from pathlib import Path

from tests.hosted.harness import ScriptHost
from tests.support.client import Client
from tests.support.tables import AWKWARD_TEXTS, inline, read_csv, set_cells, write_csv

FEET = 304.8
WHENS = ("before", "after")


def write(element_id, parameter, value, **more):
    return {"elementId": element_id, "parameter": parameter, "value": value, **more}


class CurrentAddin(unittest.TestCase):
    version = "current"

    @classmethod
    def setUpClass(cls):
        stack = contextlib.ExitStack()
        cls.addClassCleanup(stack.close)
        cls.host = stack.enter_context(ScriptHost(version=cls.version))
        cls.client = stack.enter_context(cls.server())

    @classmethod
    def server(cls, *flags):
        return Client("--port", cls.host.port, "--wait", 280, *flags)

    def setUp(self):
        self.host.reset(model="sample", extras=[])
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def held(self, element_id, name, reader="AsString"):
        """A value read by a plain script, apart from the code under test."""
        element = f"document.GetElement(new ElementId({element_id}L))"
        return self.host.run(f'return {element}.LookupParameter("{name}").{reader}();')

    def change_behind_our_back(self, element_id, name, text):
        element = f"document.GetElement(new ElementId({element_id}L))"
        self.host.run(f'return {element}.LookupParameter("{name}").Set("{text}");')

    @contextlib.contextmanager
    def model_untouched(self):
        before = self.host.snapshot(), self.host.undo_entries()
        yield
        self.assertEqual((self.host.snapshot(), self.host.undo_entries()), before)
        self.assertEqual(self.host.dialogs(), [])

    def set(self, *value, **more):
        return self.client.call("set_parameter", write(*value, **more))

    def plan(self, *writes):
        return self.client.call("plan_parameter_writes", writes=writes)

    def apply(self, plan, **more):
        return self.client.call("apply_plan", contextToken=plan.data["contextToken"], **more)

    def export(self, name, fields, categories=("Walls",), **more):
        path = self.folder / name
        arguments = {"path": str(path), "fields": fields, "categories": categories, **more}
        self.exported = self.client.call("export_table", arguments).data
        return path

    def imported(self, path):
        return self.client.call("import_table", path=str(path))

    def test_set_parameter_converts_and_verifies_in_two_round_trips(self):
        self.set(1001, "Comments", "warm")
        trips = self.host.scripts_received()
        data = self.set(5000000001, "unconnected height", 3.2, unit="m").data
        self.assertEqual(self.host.scripts_received() - trips, 2)
        before, after = data["verification"]["before"], data["verification"]["after"]
        self.assertEqual((before["value"], after["value"], after["unit"]), ("3000", "3200", "mm"))
        self.assertEqual(data["verification"]["changed"], [5000000001])
        self.assertEqual(self.host.undo_entries()[1:], [data["undoName"]])
        self.assertAlmostEqual(self.held(5000000001, "Unconnected Height", "AsDouble"), 3200 / FEET)

    def test_a_plan_takes_part_of_a_title_as_a_query_does_and_a_write_does_not(self):
        mark = write(1001, "Mark", "W-99")
        planned = self.client.call("plan_parameter_writes", writes=[mark], document="Sam")
        self.assertEqual(planned.data["document"], "Sample")
        refused = self.client.call("set_parameter", mark, document="Sam")
        self.assertEqual(refused.code, "wrong_document")

    def test_volumes_are_m3_and_angles_are_degrees(self):
        self.assertFalse(self.set(1001, "Fill Volume", 2).is_error)
        self.assertFalse(self.set(2001, "Swing Angle", 180).is_error)
        self.assertAlmostEqual(self.held(1001, "Fill Volume", "AsDouble"), 2 / 0.3048**3)
        self.assertAlmostEqual(self.held(2001, "Swing Angle", "AsDouble"), 3.14159265)

    def test_a_dry_run_and_an_equal_value_change_nothing(self):
        with self.model_untouched():
            tried = self.set(1001, "Mark", "X", dryRun=True).data
            same = self.set(1001, "Unconnected Height", 3000).data
        self.assertEqual(
            (tried["verification"]["after"]["value"], tried["rolledBack"]), ("X", True)
        )
        self.assertEqual(same["verification"]["changed"], [])

    def test_a_type_parameter_says_how_many_instances_it_touches(self):
        data = self.set(1001, "Acoustic Rating", 55).data
        self.assertEqual((data["parameterScope"], data["affectedInstances"]), ("type", 4))
        self.assertEqual(self.held(302, "Acoustic Rating", "AsDouble"), 55)

    def test_set_parameter_refusals(self):
        refusals = [
            (write(1001, "Length", 5), "read-only"),
            (write(2001, "Leaf Area", 5), "read-only"),
            (write(1001, "Unconnected Height", 5, unit="m2"), "wrong kind of unit"),
            (write(1001, "Unconnected Height", "tall"), "not the text"),
            (write(1001, "Base Constraint", "Level 9"), "Did you mean Level"),
            (write(1001, "Coments", "x"), "Did you mean Comments"),
            (write(1001, "Mark", "x", parameterId="ROOM_NAME"), "ROOM_NAME"),
            (write(2201, "Finish", "x"), "60 (Finish"),
            (write(2211, "Finish", "x", parameterId="59"), "placed 2 times"),
            (write(77777, "Mark", "x"), "no element with id 77777"),
        ]
        with self.model_untouched():
            for arguments, words in refusals:
                answer = self.client.call("set_parameter", arguments)
                self.assertEqual(answer.code, "invalid_arguments")
                self.assertIn(words, answer.text)
            self.assertEqual(self.set(1001, "Mark", "x", document="Other").code, "wrong_document")

    def test_a_batch_can_set_one_parameter_and_set_it_back(self):
        steps = [
            {"command": "set-parameter", **write(1001, "Mark", mark)} for mark in ("X", "W-01")
        ]
        done = self.client.call("run_batch", steps=steps).data["steps"]
        seen = [step["data"]["verification"][when]["value"] for step in done for when in WHENS]
        self.assertEqual(seen, ["W-01", "X", "X", "W-01"])
        self.assertEqual(self.held(1001, "Mark"), "W-01")

    def test_english_names_work_in_a_german_revit(self):
        self.host.reset(model="german")
        path = self.export("walls.xlsx", ["Comments", "Unconnected Height"])
        set_cells(path, {"C2": "><v>2500.5</v>"})
        row = self.apply(self.imported(path)).data["verification"]["rows"][0]
        self.assertEqual([row[0], *row[2:5]], [1001, 3000, 2500.5, "mm"])

    def test_a_plan_writes_what_was_accepted_once(self):
        writes = [
            write(1001, "Comments", "sure"),
            write(1002, "Comments", "likely", confidence=0.8),
            write(1003, "Comments", "guess", confidence=0.5),
            write(1004, "Mark", "W-04"),
            write(1004, "Length", 1),
        ]
        with self.model_untouched():
            first, second = self.plan(*writes), self.plan(*writes[1:])
        decisions = [record["decision"] for record in first.records]
        self.assertEqual(decisions, ["CONFIRMED", "REVIEW", "UNKNOWN", "unchanged", "REFUSED"])
        self.assertEqual(
            (first.records[0]["old"], first.records[0]["new"]), ("South façade", "sure")
        )
        applied = self.apply(first)
        self.assertEqual((applied.data["written"], applied.json["skippedCount"]), (1, 3))
        self.assertEqual(self.host.undo_entries(), ["MCP (test-client): Set 1 parameter value"])
        with self.model_untouched():
            self.assertEqual(self.apply(first).code, "invalid_token")
            self.assertIn("acceptReview", self.apply(second).json["skipped"][0]["reason"])
        self.assertEqual(self.apply(second, acceptReview=True).data["written"], 1)
        comments = [self.held(wall, "Comments") for wall in (1001, 1002, 1003)]
        self.assertEqual(comments, ["sure", "likely", None])

    def test_a_stale_plan_writes_nothing(self):
        door = "document.GetElement(new ElementId(2001L))"
        for name, meanwhile in {
            "value": lambda: self.change_behind_our_back(1002, "Mark", "theirs"),
            "unchanged value": lambda: self.change_behind_our_back(1003, "Mark", "theirs"),
            "deleted": lambda: self.host.run("document.Delete(new ElementId(1002L)); return 1;"),
            "type": lambda: self.host.run(f"{door}.ChangeTypeId(new ElementId(402L)); return 1;"),
            "document": lambda: self.host.reset(model="workshared"),
            "another of the same name and path": self.host.reset,
        }.items():
            with self.subTest(name):
                self.host.reset(model="sample")
                marks = (
                    write(1001, "Mark", "A"),
                    write(1002, "Mark", "B"),
                    write(1003, "Mark", "W-03"),
                )
                plan = self.plan(*marks, write(2001, "Width", 950))
                self.assertEqual(plan.data["counts"], {"CONFIRMED": 3, "unchanged": 1})
                meanwhile()
                with self.model_untouched():
                    self.assertEqual(self.apply(plan).code, "stale_plan")

    def test_a_failure_at_any_write_or_at_the_commit_leaves_nothing(self):
        writes = [write(wall, "Comments", "x") for wall in (1001, 1002, 1003)]
        faults = [lambda n=n: self.host.fail_change(n) for n in (1, 2, 3)]
        for inject in (*faults, self.host.fail_next_commit):
            plan = self.plan(*writes)
            inject()
            with self.model_untouched():
                self.assertEqual(self.apply(plan).code, "revit_error")

    def test_other_users_pinned_and_grouped_elements_are_reported(self):
        self.host.reset(model="workshared")
        plan = self.plan(*(write(element, "Asset ID", "x") for element in (1002, 1004, 2211)))
        for record, decision, words in zip(
            plan.records, ("REFUSED", "CONFIRMED", "CONFIRMED"), ("colleague", "pinned", "group")
        ):
            self.assertEqual(record["decision"], decision)
            self.assertIn(words, record["note"])
        self.assertEqual(self.apply(plan).data["written"], 2)

    def test_a_plan_of_refused_values_is_an_error(self):
        wrong = [write(1001, "Unconnected Height", 5, unit="m2"), *[write(1001, "Length", 5)] * 199]
        answer = self.plan(*wrong)
        self.assertEqual(answer.code, "invalid_arguments")
        self.assertIn("wrong kind of unit", answer.json["error"])
        self.assertEqual(answer.json["data"]["counts"], {"REFUSED": 200})
        self.assertNotIn("contextToken", answer.text)

    def test_the_gate_file_stops_a_plan_and_leaves_its_token_good(self):
        plan = self.plan(write(1001, "Mark", "A"))
        gate = Path(self.client.data_dir, "read-only")
        gate.touch()
        with self.model_untouched():
            stopped = self.apply(plan)
        gate.unlink()
        self.assertEqual((stopped.code, self.apply(plan).data["written"]), ("read_only", 1))

    def test_enforce_and_read_only(self):
        writes = [write(1001, "Mark", "A"), write(1002, "Mark", "B", source="survey")]
        with (
            self.server("--write-policy", "enforce", "--read-only") as client,
            self.model_untouched(),
        ):
            plan = client.call("plan_parameter_writes", writes=writes)
            self.assertEqual([row["decision"] for row in plan.records], ["REFUSED", "CONFIRMED"])
            applied = client.call("apply_plan", contextToken=plan.data["contextToken"])
            self.assertEqual(applied.code, "read_only")
            unsourced = client.call("plan_parameter_writes", writes=writes[:1])
            self.assertEqual(unsourced.code, "policy_blocked")

    def test_a_table_outlives_the_server_and_writes_only_what_was_edited(self):
        fields = ["level", "Mark", "Length", "Asset ID", "Inspected", "Fill Volume", "Comments"]
        path = self.export("walls.csv", fields)
        rows = read_csv(path)
        self.assertEqual(rows[0][3:7], ["Length (mm)", "Asset ID", "Inspected", "Fill Volume (m3)"])
        self.assertEqual(rows[1][:7], ["1001", "Level 1", "W-01", "10000", "'007", "Yes", "1.5"])
        rows[1][5:7] = "No", "2,25"
        rows[2][1:4] = "Level 9", "mine", "1"
        write_csv(self.folder / "edited.csv", rows, delimiter=";")
        self.change_behind_our_back(1002, "Mark", "theirs")
        self.change_behind_our_back(1003, "Mark", "moved on")
        self.host.restart()
        with self.server() as client:
            plan = client.call("import_table", path=str(self.folder / "edited.csv"))
            decisions = {record["source"]: record["decision"] for record in plan.records}
            refused = dict.fromkeys(("B3", "C3", "D3"), "REFUSED")
            self.assertEqual(decisions, {**refused, "F2": "CONFIRMED", "G2": "CONFIRMED"})
            applied = client.call("apply_plan", contextToken=plan.data["contextToken"])
        self.assertEqual(applied.data["written"], 2)
        self.assertEqual(self.held(1001, "Inspected", "AsInteger"), 0)
        self.assertAlmostEqual(self.held(1001, "Fill Volume", "AsDouble"), 2.25 / 0.3048**3)
        self.assertEqual([self.held(wall, "Mark") for wall in (1002, 1003)], ["theirs", "moved on"])
        self.host.reset(model="workshared")
        self.assertEqual(self.imported(path).code, "wrong_document")

    def test_a_type_parameter_in_a_table(self):
        path = self.export("walls.xlsx", ["Acoustic Rating"])
        set_cells(path, {"B2": "><v>55</v>"})
        self.assertIn("all 4 instance", self.imported(path).records[0]["note"])
        set_cells(path, {"B3": "><v>60</v>"})
        refused = self.imported(path)
        self.assertEqual(refused.code, "invalid_arguments")
        self.assertEqual(refused.json["data"]["counts"], {"REFUSED": 2})

    def test_one_name_in_two_units_gets_a_column_for_each(self):
        self.host.reset(extras=["AwkwardNumbers"])
        path = self.export("sizes.csv", ["Size"], ["Walls", "Doors"])
        rows = read_csv(path)
        by_id = {row[0]: row for row in rows}
        held = [by_id[key][1:3] for key in ("id", "1001", "2001")]
        self.assertEqual(held, [["Size (mm)", "Size (m2)"], ["500", ""], ["", "2"]])
        by_id["1001"][1], by_id["2001"][2], by_id["2002"][1] = "500.4", "3", "7"
        write_csv(path, rows)
        applied = self.apply(self.imported(path))
        self.assertIn("not the column's unit", applied.json["skipped"][0]["reason"])
        self.assertEqual(applied.data["written"], 2)
        self.assertAlmostEqual(self.held(1001, "Size", "AsDouble"), 500.4 / FEET)
        self.assertAlmostEqual(self.held(2001, "Size", "AsDouble"), 3 / 0.3048**2)

    def test_a_rooms_name_is_edited_without_its_number(self):
        path = self.export("rooms.csv", ["Number", "Name"], ["Rooms"])
        rows = read_csv(path)
        self.assertEqual(rows[1][:3], ["3001", "'101", "Office"])
        rows[1][1:3] = "110", "Studio"
        write_csv(path, rows)
        self.assertEqual(self.apply(self.imported(path)).data["written"], 2)
        self.assertEqual([self.held(3001, name) for name in ("Number", "Name")], ["110", "Studio"])

    def test_a_file_from_another_model_of_the_same_name_and_path_is_refused(self):
        for extras in ([], ["NeverSaved"]):
            self.host.reset(extras=extras)
            path = self.export("walls.xlsx", ["Mark"], overwrite=True)
            set_cells(path, {"B2": inline("A")})
            self.assertEqual(self.apply(self.imported(path)).data["written"], 1)
            self.host.reset(extras=[*extras, "Lookalike"])
            self.assertEqual(self.imported(path).code, "wrong_document")

    def test_export_refusals_write_no_file(self):
        path = self.export("walls.xlsx", ["Mark"])
        whole = path.read_bytes()
        for arguments, words in (
            ({"path": str(path)}, "overwrite"),
            ({"path": "walls.csv"}, "full path"),
            ({"path": str(self.folder / "walls.xls")}, ".xlsx or .csv"),
            ({"path": str(self.folder / "absent/walls.csv")}, "no folder"),
            ({"path": str(path), "overwrite": True, "fields": ["Marc"]}, "Did you mean Mark"),
        ):
            answer = self.client.call("export_table", {"fields": ["Mark"], **arguments})
            self.assertEqual(answer.code, "invalid_arguments")
            self.assertIn(words, answer.text)
        self.assertEqual(([*self.folder.iterdir()], path.read_bytes()), ([path], whole))

    def test_awkward_text_goes_to_the_model_and_back(self):
        self.host.reset(model="large", elements=len(AWKWARD_TEXTS))
        texts = dict(enumerate(AWKWARD_TEXTS, 1_000_000))
        data = self.apply(
            self.plan(*(write(i, "Comments", text) for i, text in texts.items()))
        ).data
        self.assertEqual((data["written"], data["verification"]["mismatches"]), (len(texts), 0))
        for name in ("walls.csv", "walls.xlsx"):
            self.assertEqual(self.imported(self.export(name, ["Comments"])).data["total"], 0)

    def test_5000_edited_cells_are_one_undo_entry(self):
        self.host.reset(model="large", elements=2500)
        before = self.host.snapshot()
        path = self.export("walls.xlsx", ["Mark", "Unconnected Height", "Length"])
        self.assertEqual(self.exported["rowCount"], 2509)
        rows = range(10, 2510)  # After the header and walls 1001 to 1008.
        marks = {f"B{row}": inline(f"{row:05}") for row in rows}
        set_cells(path, {**marks, **{f"C{row}": f"><v>{row + 4000.5}</v>" for row in rows}})
        plan = self.imported(path)
        self.assertEqual(plan.data["counts"], {"CONFIRMED": 5000})
        data = self.apply(plan).data
        self.assertEqual((data["written"], data["verification"]["mismatches"]), (5000, 0))
        self.assertEqual(self.host.undo_entries(), [data["undoName"]])
        after = self.host.snapshot()
        self.assertEqual(sum(after[key] != before[key] for key in before), 2500)
        self.assertEqual(self.held(1_002_499, "Mark"), "02509")
        self.assertAlmostEqual(
            self.held(1_000_000, "Unconnected Height", "AsDouble"), 4010.5 / FEET
        )
        self.assertEqual(self.imported(path).data["counts"], {"unchanged": 5000})
        self.host.undo()
        self.assertEqual(self.host.snapshot(), before)


class FirstAddin(CurrentAddin):
    version = "v1.0.0"
