"""A coordinator's week on Snowdon, against values taken straight from the dump."""

import json
import re

from tests import ROOT
from tests.field import dumps
from tests.hosted.harness import ScriptHost
from tests.support.client import Client
from tests.support.commands import AtHome
from tests.support.reports import Report

STANDARD = str(ROOT / "docs/example-standard.csv")
PLAN_OF_L2 = 1350631
DUCTS = {
    "name": "Ducts against beams",
    "a": {"categories": ["Ducts"], "links": ["HVAC"]},
    "b": {"categories": ["Structural Framing"], "links": ["Structural"]},
}
A_WEEKS_WORK = """
ElementId Id(int index) => new ElementId(Convert.ToInt64(parameters[index]));
document.GetElement(Id(0)).LookupParameter("Mark").Set((string)parameters[3]);
ElementTransformUtils.MoveElement(document, Id(1), new XYZ(2, 0, 0));
document.Delete(Id(2));
return null;
"""
ONE_OF_EACH = {"added": 0, "deleted": 1, "moved": 1, "retyped": 0, "changed": 1}


class WeeklyAudit(AtHome):
    @classmethod
    def setUpClass(cls):
        cls.model = dumps.model("snowdon-architectural.jsonl.gz")
        cls.host = ScriptHost(dump=cls.model.path, timeout=300).start()
        cls.addClassCleanup(cls.host.stop)
        cls.doors = cls.model.built("Doors")
        cls.unrated = {
            door.id for door in cls.doors if door.parameter("Fire Rating") in (None, dumps.ABSENT)
        }

    def work_a_week(self, week):
        """One door takes another's mark, one tree moves and one is felled."""
        trees = [one for one in self.model.built("Planting") if not one.to("group")]
        door, other = [one for one in self.doors if not one.to("group")][2 * week :][:2]
        moved, felled = trees[2 * week :][:2]
        self.host.run(A_WEEKS_WORK, door.id, moved.id, felled.id, other.parameter("Mark"))
        return door, other

    def test_four_calls_lead_from_the_rules_file_to_the_report(self):
        snapshot, path = str(self.home / "last week.json.gz"), str(self.home / "audit.html")
        with Client("--port", self.host.port) as client:

            def finished(tool, **arguments):
                answer = client.call(tool, arguments)
                while "data" in answer.json and answer.data.get("status") == "running":
                    answer = client.call("get_result", handle=answer.data["handle"])
                return answer

            finished("save_snapshot", path=snapshot)
            itself = finished("compare_snapshot", path=snapshot)
            self.assertEqual(itself.data["changes"]["total"], 0)
            self.assertGreater(itself.data["compared"], 10_000)
            self.assertNotIn("skipped", itself.json)
            door, other = self.work_a_week(0)
            rules = {row["rule"]: row for row in finished("check_rules", path=STANDARD).records}
            parts = {
                "rules": STANDARD,
                "snapshot": snapshot,
                "clashes": [DUCTS],
                "views": [PLAN_OF_L2],
            }
            data = finished("save_report", path=path, **parts).data

        rated = rules["Doors have a fire rating"]
        self.assertEqual((rated["checked"], rated["failed"]), (len(self.doors), len(self.unrated)))
        self.assertLessEqual(
            {door.id, other.id}, set(rules["Doors have their own mark"]["samples"])
        )
        numbers = [sheet.parameter("Sheet Number") for sheet in self.model.built("Sheets")]
        odd = [number for number in numbers if not re.fullmatch(r"[A-Z]{1,2}\d{3}", number)]
        sheets = rules["Sheet numbers follow the pattern"]
        self.assertEqual((sheets["checked"], sheets["failed"]), (len(numbers), len(odd)))
        self.assertEqual(data["changes"], ONE_OF_EACH)
        self.assertRegex(data["clashes"][0], rf"^{DUCTS['name']}: \d+ clashes\.")
        page = Report(path)
        self.assertIn(", ".join(map(str, sorted(self.unrated))), page.ids)
        marks = ["Mark", door.parameter("Mark"), other.parameter("Mark")]
        self.assertIn(marks, [row[2:] for row in page.rows])
        self.assertIn("by 609.6 mm", page.text)
        self.assertIn("img", page.tags)

    def test_a_scheduled_task_is_one_command(self):
        def audit(week):
            path = str(self.home / f"week {week}.html")
            arguments = {"path": path, "rules": STANDARD, "snapshot": str(self.home)}
            words = "call", "save_report", json.dumps({**arguments, "clashes": [DUCTS]})
            return json.loads(self.command(*words, "--port", self.host.port))["data"]

        self.assertNotIn("changes", audit(1))
        self.work_a_week(1)
        data = audit(2)
        self.assertEqual(data["changes"], ONE_OF_EACH)
        row = ["Doors have a fire rating", "failed", str(len(self.doors)), str(len(self.unrated))]
        self.assertIn([*row, ""], Report(data["path"]).rows)
