"""Values that an agent carries from one tool's answer into the next, or to the user."""

import csv
import tempfile
from pathlib import Path

from tests.hosted.actions import ActionCase
from tests.hosted.selecting import when

DOORS = {"categories": ["Doors"]}


class OfficeValues(ActionCase):
    def path(self, name):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        return Path(folder.name, name)

    def value(self, element_id, field):
        return self.do("query_elements", elementIds=[element_id], fields=[field])["rows"][0][1]

    def test_a_write_takes_the_types_parameter_as_a_read_names_it(self):
        done = self.do("set_parameter", elementId=2001, parameter="type.Width", value=950)
        self.assertEqual((done["parameterScope"], self.value(2001, "type.Width")), ("type", 950))
        rule = {"parameter": "Type.Width", "value": 960}
        plan = self.do("plan_parameter_writes", where={"elementIds": [2001]}, set=[rule])
        self.do("apply_plan", contextToken=plan["contextToken"])
        path = self.path("doors.csv")
        self.do("export_table", path=str(path), elementIds=[2001], fields=["type.Width"])
        path.write_bytes(path.read_bytes().replace(b",960,", b",970,"))
        self.do("apply_plan", contextToken=self.do("import_table", path=str(path))["contextToken"])
        self.assertEqual(self.value(2001, "type.Width"), 970)
        mark = {"elementId": 2001, "parameter": "type.Comments", "value": "x"}
        self.refused("invalid_arguments", "Unknown parameter", "set_parameter", **mark)

    def test_a_plain_csv_marks_only_what_a_spreadsheet_would_change(self):
        bare, marked = ["101", "3' - 6\""], ["007", "1-2", "=1+1", "123456789012"]
        texts, ids = bare + marked, [1001, 1002, 1003, 2001, 2002, 2003]
        writes = [{"elementId": i, "parameter": "Comments", "value": t} for i, t in zip(ids, texts)]
        plan = self.do("plan_parameter_writes", writes=writes)
        self.do("apply_plan", contextToken=plan["contextToken"])
        asked = {"elementIds": ids, "fields": ["id", "Comments"]}
        plain, stamped = self.path("plain.csv"), self.path("stamped.csv")
        answer = self.do("export_table", path=str(plain), plain=True, **asked)
        self.assertIn("before 4 cells", answer["note"])
        rows = list(csv.reader(plain.read_text("utf-8-sig").splitlines()))[1:]
        self.assertEqual([row[1] for row in rows], [*bare, *(f"'{text}" for text in marked)])
        self.assertNotIn("note", self.do("export_table", path=str(stamped), **asked))
        self.assertIn(b",'101,", stamped.read_bytes())
        for path in (plain, stamped):
            shown = self.do("read_table", path=str(path))["rows"]
            self.assertEqual([row[2] for row in shown], texts)

    def test_a_width_of_zero_is_neither_narrow_nor_wide(self):
        def doors(*condition):
            filters = [when("Width", *condition)]
            return self.client.call("query_elements", **DOORS, parameterFilters=filters)

        narrow = doors("less", 850).data["total"]
        self.do("set_parameter", elementId=402, parameter="Width", value=0)
        self.assertEqual(doors("equals", 0).data["total"], narrow)
        self.assertEqual(doors("at-most", 0).data["total"], narrow)
        self.assertEqual(doors("less", 850).data["total"], 0)
        for how in ("less", "greater"):
            answer = doors(how, 850).json
            self.assertEqual(answer["skippedCount"], narrow)
            self.assertIn("Rough Width", answer["skipped"][0]["reason"])
        path = str(self.path("zeros.csv"))
        exported = self.client.call("export_table", **DOORS, fields=["Width"], path=path).json
        self.assertEqual(exported["skippedCount"], narrow)
        self.assertIn("Rough Width", exported["skipped"][0]["reason"])

    def test_a_value_in_doubt_is_given_under_each_id(self):
        self.open("sample", "ParametersHeldTwice")
        answer = self.client.call("query_elements", elementIds=[2002], fields=["Keying"])
        self.assertRegex(answer.json["skipped"][0]["reason"], r"ids: \d+ = \w.*, \d+ = \w.*\.$")

    def test_groups_come_with_their_grand_total(self):
        walls = {"categories": ["Walls"], "numericFields": ["Length"]}
        whole = self.client.call("aggregate_elements", **walls)
        grouped = self.do("aggregate_elements", **walls, groupBy=["type"])
        self.assertGreater(grouped["total"], 1)
        self.assertEqual(grouped["grandTotal"], {"Length.sum": whole.records[0]["Length.sum"]})
        self.assertNotIn("grandTotal", whole.data)

    def test_a_move_of_many_shows_a_few_boxes_and_every_id(self):
        ids = [1001, 1002, 1003, 2201]
        checked = self.do("move_elements", elementIds=ids, dxMm=100)["verification"]
        self.assertEqual(checked["changed"], ids)
        for state in (checked["before"], checked["after"]):
            self.assertEqual([one["id"] for one in state["elements"]], ids[:3])
            self.assertEqual(state["notShown"], 1)
