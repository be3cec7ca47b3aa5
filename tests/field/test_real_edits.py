"""Bulk edits of Snowdon, against values worked out from the dump."""

import contextlib
import re
import unittest
from collections import Counter
from pathlib import Path

from tests.field.dumps import model
from tests.hosted.harness import ScriptHost
from tests.support.client import Client

SNOWDON = "snowdon-architectural.jsonl.gz"
HELD = """
return new FilteredElementCollector(document).OfCategory(BuiltInCategory.%s)
    .WhereElementIsNotElementType().ToDictionary(e => e.Id.ToString(), e => %s);
"""


class BulkEdits(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        stack = contextlib.ExitStack()
        cls.addClassCleanup(stack.close)
        cls.dump = model(SNOWDON)
        cls.host = stack.enter_context(ScriptHost(dump=cls.dump.path))
        cls.client = stack.enter_context(Client("--port", cls.host.port, "--wait", 280))

    def planned_and_applied(self, **arguments):
        entries = len(self.host.undo_entries())
        plan = self.client.call("plan_parameter_writes", arguments)
        applied = self.client.call("apply_plan", contextToken=plan.data["contextToken"])
        self.assertEqual(applied.data["written"], plan.data["counts"]["CONFIRMED"])
        self.assertEqual(len(self.host.undo_entries()), entries + 1)
        self.assertLess(len(plan.text) + len(applied.text), 5000)
        return plan.data["counts"]

    def held(self, category, member):
        return {int(key): text for key, text in self.host.run(HELD % (category, member)).items()}

    def test_doors_by_room(self):
        marks = ("OST_Doors", 'e.LookupParameter("Mark").AsString()')
        expected, used, roomless = self.held(*marks), Counter(), 0
        for door in sorted(self.dump.built("Doors"), key=lambda door: door.id):
            if number := door.field("toRoom.Number"):
                used[number] += 1
                expected[door.id] = f"{number}-{used[number]:02}"
            else:
                roomless += 1
        item = {"parameter": "Mark", "template": "{toRoom.Number}-{##}", "countBy": "toRoom.Number"}
        counts = self.planned_and_applied(where={"categories": ["Doors"]}, set=[item])
        self.assertEqual(counts, {"CONFIRMED": sum(used.values()), "REFUSED": roomless})
        self.assertEqual(self.held(*marks), expected)

    def test_sheet_numbers_shifted_by_one(self):
        def following(number):
            return re.sub(r"\d+(?=\D*$)", lambda n: f"{int(n[0]) + 1:0{len(n[0])}}", number)

        old = {one.id: one.parameter("Sheet Number") for one in self.dump.instances["Sheets"]}
        new = {sheet: following(number) for sheet, number in old.items()}
        self.assertGreater(len({*old.values()} & {*new.values()}), 10)
        writes = [{"elementId": i, "parameter": "Sheet Number", "value": new[i]} for i in new]
        self.assertEqual(self.planned_and_applied(writes=writes), {"CONFIRMED": len(old)})
        self.assertEqual(self.held("OST_Sheets", "((ViewSheet)e).SheetNumber"), new)

    def test_the_plans_of_two_area_schemes_may_share_a_name(self):
        rentable, gross = 853402, 853585
        self.assertEqual({self.dump.by_id[view].name for view in (rentable, gross)}, {"L1"})
        item = {"parameter": "View Name", "value": "Ground"}
        counts = self.planned_and_applied(where={"elementIds": [rentable, gross]}, set=[item])
        self.assertEqual(counts, {"CONFIRMED": 2})

    def test_a_schedule_without_columns_is_not_exported(self):
        path = Path(self.client.data_dir, "doors.xlsx")  # A dump holds no schedule's contents.
        answer = self.client.call("export_table", path=str(path), schedule="Door Schedule")
        self.assertEqual((answer.code, path.exists()), ("invalid_arguments", False))

    def test_a_view_template_by_name(self):
        views = [one for one in self.dump.instances["Views"] if one.to("type")]
        used = {one.id: max(one.raw("View Template"), default=-1) for one in views}
        view, template = next(pair for pair in used.items() if pair[1] > 0)
        held = f"return ((View)document.GetElement(new ElementId({view}L))).ViewTemplateId.Value;"
        for name, expected in (("", -1), (self.dump.by_id[template].name, template)):
            write = {"elementId": view, "parameter": "View Template", "value": name}
            self.planned_and_applied(writes=[write])
            self.assertEqual(self.host.run(held), expected)
