"""Rules and snapshots. Expected values are worked by hand from the script host's README."""

import gzip
import json
import tempfile
import time
import unittest
from pathlib import Path

from revit_mcp_stdio.tools.revit.conditions import OPERATORS
from revit_mcp_stdio.tools.toolsets.coordination.rules import _WORDING
from revit_mcp_stdio.tools.toolsets.tables import xlsx_write
from tests import ROOT
from tests.hosted.harness import ScriptHost
from tests.hosted.selecting import when
from tests.support.client import Client
from tests.support.tables import replace_in

STANDARD = str(ROOT / "docs/example-standard.csv")
KINDS = ("added", "deleted", "moved", "retyped", "changed")
EDITS = """
Element Get(long id) => document.GetElement(new ElementId(id));
Get(1001).LookupParameter("Comments").Set("<b>North</b>");
Get(2001).LookupParameter("Clear Width").Set(900 / 304.8);
Get(1002).LookupParameter("Inspected").Set(1);
Get(302).LookupParameter("Acoustic Rating").Set(55.0);
Get(2004).ChangeTypeId(new ElementId(402L));
ElementTransformUtils.MoveElement(document, Get(1007).Id, new XYZ(300, 400, 0) / 304.8);
document.Delete(Get(2101).Id);
return Level.Create(document, 30).Id.Value;
"""


def rule(category, *require, name="Rule", **more):
    where = {"categories": [category], **more.pop("where", {})}
    return {"name": name, "where": where, "require": list(require), **more}


def setUpModule():
    AuditTest.host = ScriptHost().start()
    unittest.addModuleCleanup(AuditTest.host.stop)
    AuditTest.client = Client("--port", AuditTest.host.port)
    unittest.addModuleCleanup(AuditTest.client.close)


class AuditTest(unittest.TestCase):
    def setUp(self):
        self.host.reset(model="sample", extras=[])
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def behind(self, listing):
        rows = self.client.all_records(self.client.call("get_result", handle=listing["handle"]))
        self.assertEqual(len(rows), listing["total"])
        return rows

    def save(self, name="before.json.gz"):
        return self.client.call("save_snapshot", path=str(self.folder / name)).data["path"]

    def assert_refused(self, tool, phrase, **arguments):
        """Before any trip to Revit."""
        before = self.host.scripts_received()
        answer = self.client.call(tool, arguments)
        self.assertEqual(answer.code, "invalid_arguments", answer.text)
        self.assertIn(phrase, answer.json["error"])
        self.assertEqual(self.host.scripts_received(), before)


class Rules(AuditTest):
    def verdict(self, one):
        return self.client.call("check_rules", rules=[one]).records[0]

    def reasons(self, one):
        data = self.client.call("check_rules", rules=[one]).data
        return {row["id"]: row["reason"] for row in self.behind(data["failures"])}

    def sheet(self, *lines):
        path = self.folder / "rules.csv"
        path.write_text("\n".join(lines), "utf-8")
        return str(path)

    def test_the_example_standard(self):
        answer = self.client.call("check_rules", path=STANDARD)
        found = {row["rule"]: (row["checked"], row["samples"]) for row in answer.records}
        self.assertEqual(found["Doors have their own mark"], (4, [2002, 2003, 2004]))
        self.assertEqual(found["Doors are wide enough"], (4, [2002]))
        self.assertEqual(found["Rooms are named and numbered"], (4, []))
        self.assertEqual(found["Rooms are placed and enclosed"], (4, [3003, 3004]))
        self.assertEqual(found["Sheet numbers follow the pattern"], (2, []))
        self.assertNotIn("not checked", answer.data["results"])

    def test_many_rules_share_a_round_trip_and_keep_their_own_answers(self):
        rules = [rule("Doors", when("Width", ">=", 765 + 5 * n), name=str(n)) for n in range(20)]
        self.client.call("check_rules", rules=rules)  # The program is uploaded once.
        before = self.host.scripts_received()
        records = self.client.call("check_rules", rules=rules).records
        self.assertEqual(self.host.scripts_received() - before, 3)
        self.assertEqual([row["samples"] for row in records], [[]] * 8 + [[2002]] * 12)

    def test_an_element_fails_once_with_every_reason(self):
        doors = rule("Doors", when("Mark", "not-empty"), when("Width", ">=", "0.9 m"))
        self.assertEqual(
            self.reasons({**doors, "unique": ["Mark"]}),
            {
                2002: "Width is 800 mm, and must be at least 0.9 m (900 mm). "
                "Mark 'D-02' is also on 2003.",
                2003: "Mark 'D-02' is also on 2002.",
                2004: "Mark is empty.",
            },
        )

    def test_unique_takes_the_fields_together_and_ignores_blanks(self):
        self.assertEqual(self.verdict(rule("Doors", unique=["Mark", "type"]))["result"], "passed")
        self.assertEqual(self.verdict(rule("Walls", unique=["Mark"]))["result"], "passed")

    def test_a_size_with_no_unit_is_in_mm(self):
        reasons = self.reasons(rule("Doors", when("Width", "at-least", 850)))
        self.assertEqual(reasons, {2002: "Width is 800 mm, and must be at least 850 mm."})
        path = self.sheet("Rule,Categories,Parameter,Operator,Value", "Wide,Doors,Width,>=,850")
        for units in ("metric", "imperial"):  # The office's file means the same to every reader.
            answer = self.client.call("check_rules", path=path, units=units)
            self.assertEqual(answer.records[0]["samples"], [2002])

    def test_a_rule_can_require_pins(self):
        self.host.run(
            "foreach (var level in new FilteredElementCollector(document).OfClass(typeof(Level)))"
            "level.Pinned = level.Id.Value != 101; return null;"
        )
        reasons = self.reasons(rule("Levels", when("Pinned", "equals", "Yes")))
        self.assertEqual([*reasons.items()], [(101, "Pinned is No, and must be Yes.")])

    def test_a_rule_about_demolition_sees_what_is_demolished(self):
        demolish = {"elementId": 1005, "parameter": "Phase Demolished", "value": "New Construction"}
        self.assertFalse(self.client.call("set_parameter", demolish).is_error)
        self.assertEqual([*self.reasons(rule("Walls", when("phaseDemolished", "empty")))], [1005])

    def test_a_level_goes_by_its_id_as_in_a_filter(self):
        failing = self.reasons(rule("Walls", when("level", "not-equals", 101)))
        self.assertEqual(list(failing), [1001, 1002, 1003, 1004, 1005])

    def test_a_required_parameter_that_nobody_has_added_fails(self):
        verdict = self.verdict(rule("Doors", when("Asset IDs", "not-equals", "x")))
        self.assertEqual((verdict["result"], verdict["failed"]), ("failed", 4))
        self.assertIn("Did you mean Asset ID", verdict["note"])

    def test_what_was_not_checked_is_no_pass_and_stops_no_other_rule(self):
        marked = when("Mark", "exists")
        wheres = [
            {"parameterFilters": [when("Mark", "equals", "none")]},
            {"level": "Level 9"},
            {"anyFilters": [marked, when("Mrak", "exists")]},
            {"links": ["*"]},
            {"level": "Level 2"},
        ]
        rules = [rule("Walls", marked, name=str(n), where=one) for n, one in enumerate(wheres)]
        answer = self.client.call("check_rules", rules=rules)
        results = [row["result"] for row in answer.records]
        self.assertEqual(results, [*["not checked"] * 3, "incomplete", "passed"])
        self.assertIn("Unknown level", answer.records[1]["note"])
        self.assertEqual(answer.json["skipped"][0]["what"], "3: the elements of Services.rvt")
        self.host.reset(model="workshared")
        self.assertEqual(self.verdict(rules[-1])["result"], "incomplete")

    def test_a_spreadsheet_and_json_say_the_same(self):
        table = self.sheet(
            "Our standard",
            "Rule,Category,Level,If parameter,If operator,If value,Parameter,Operator,Value",
            "Marks,Walls,Level 1,Length,>,9 m,Mark,in,W-01; W-02",
            ",,,,,,Zone,is not empty,",
        )
        where = {"level": "Level 1", "parameterFilters": [when("Length", "greater", "9 m")]}
        require = when("Mark", "in", ["W-01", "W-02"]), when("Zone", "not-empty")
        listed = self.folder / "rules.json"
        listed.write_text(json.dumps([rule("Walls", *require, name="Marks", where=where)]))
        for path in (table, str(listed)):
            rows = self.client.call("check_rules", path=path).data["rows"]
            self.assertEqual(rows, [["Marks", "failed", 2, 1, [1003], None]])

    def test_a_rule_loses_the_apostrophes_that_kept_its_text(self):
        path = self.sheet("Rule,Category,Parameter,Operator,Value", "'1.10,Rooms,Number,'=,'101")
        (found,) = self.client.call("check_rules", path=path).records
        self.assertEqual((found["rule"], found["samples"]), ("1.10", [3002, 3003, 3004]))

    def test_every_operator_has_words_for_a_failure(self):
        self.assertEqual(set(_WORDING), set(OPERATORS))

    def test_a_workbook_holds_numbers_as_numbers(self):
        path = self.folder / "rules.xlsx"
        with open(path, "wb") as file:
            headers = ["Rule", "Categories", "Parameter", "Operator", "Value"]
            xlsx_write.write(file, headers, [["Large", "Rooms", "Area", ">", 32.125]], plain=True)
        (found,) = self.client.call("check_rules", path=str(path)).records
        self.assertEqual(found["samples"], [3002, 3003, 3004])

    def test_a_second_sheet_of_rules_is_said_to_be_unread(self):
        path = self.folder / "rules.xlsx"
        with open(path, "wb") as file:
            headers = ["Rule", "Categories", "Parameter", "Operator"]
            xlsx_write.write(file, headers, [["Marks", "Doors", "Mark", "exists"]], plain=True)
        more = '<sheet name="More" sheetId="2" r:id="rId1"/></sheets>'
        replace_in(path, "xl/workbook.xml", "</sheets>", more)
        text = self.client.call("check_rules", path=str(path)).text
        self.assertRegex(text, "sheet More of the rules.*Only '.+' was read")

    def test_a_faulty_file_is_refused_with_its_row(self):
        header = "Rule,Categories,Parameter,Operator,Value"
        for phrase, lines in {
            "Row 2: operator must be one of": [header, "A,Doors,Mark,resembles,D"],
            "Row 2: Put semicolons": [header, 'A,Doors,Mark,in,"1, 2"'],
            "end it with a semicolon": [header, 'A,Rooms,Name,not-equals,"Room, Office"'],
            "Row 2 has more cells": [header, "A,Doors,Mark,matches,D{1,2}"],
            "Row 3 has more": [f"{header},Notes", "A,Doors,Mark,exists", ",,Mark,in,1,2,"],
            "Row 2: The filter on 'Mark' needs a value": [header, "A,Doors,Mark,equals,"],
            "Row 3: It is for other": [header, "A,Doors,Mark,exists,", "A,Walls,Mark,exists,"],
            "Row 2: 8.000 has two readings": [header, "A,Walls,Length,>,8.000"],
            "no rule below": [header],
            "requires nothing": [header, "A,Doors,,,"],
            "which elements": [header, "A,,Mark,exists,"],
            "Did you mean level": [header + ",Levle", "A,Doors,Mark,exists,,L1"],
            "no column headed Operator": ["Rule,Parameter", "A,Mark"],
        }.items():
            with self.subTest(phrase):
                self.assert_refused("check_rules", phrase, path=self.sheet(*lines))


class Snapshots(AuditTest):
    def compare(self, path, **more):
        return self.client.call("compare_snapshot", path=path, **more)

    def test_each_kind_of_change_has_its_old_and_new_value(self):
        before = self.save()
        self.assertEqual([self.compare(before).data[kind] for kind in KINDS], [0] * 5)
        level = self.host.run(EDITS)
        for more in ({}, {"against": self.save("after.json.gz")}):
            data = self.compare(before, **more).data
            rows = self.behind(data["changes"])
            found = {(row["change"], row["id"], row["what"]): row for row in rows}
            values = {key: (row["old"], row["new"]) for key, row in found.items()}
            self.assertEqual(values["changed", 1001, "Comments"], ("South façade", "<b>North</b>"))
            self.assertEqual(values["changed", 2001, "Clear Width"], ("850 mm", "900 mm"))
            self.assertEqual(values["changed", 1002, "Inspected"], ("No", "Yes"))
            self.assertEqual(values["changed", 302, "Acoustic Rating"], (52, 55))
            self.assertEqual(
                values["retyped", 2004, "type"],
                ("Single-Flush: 900 x 2100mm", "Single-Flush: 800 x 2100mm"),
            )
            self.assertEqual(
                [key for key in found if key[0] in KINDS[:3]],
                [("added", level, None), ("deleted", 2101, None), ("moved", 1007, "by 500 mm")],
            )
            self.assertEqual([data[kind] for kind in KINDS], [1, 1, 1, 1, 4])
            self.assertIn(["Walls", 0, 0, 1, 0, 2], data["byCategory"]["rows"])
            self.assertIn(["Level 1", 0, 1, 0, 1, 3], data["byLevel"]["rows"])

    def test_a_renamed_level_or_type_is_one_change_and_not_one_for_each_wall(self):
        before = self.save()
        self.host.run(
            'document.GetElement(new ElementId(101L)).Name = "Ground";'
            'document.GetElement(new ElementId(302L)).Name = "Brick"; return null;'
        )
        changes = self.behind(self.compare(before).data["changes"])
        self.assertEqual(sorted(row["id"] for row in changes), [101, 302])

    def rewritten(self, path, edit):
        held = json.loads(gzip.decompress(Path(path).read_bytes()))
        edit(held)
        Path(path).write_bytes(gzip.compress(json.dumps(held).encode()))
        return path

    def test_a_flipped_door_has_moved_and_a_renumbered_one_has_not(self):
        def edit(held):
            rows = {row[1]: row for row in held["elements"]}
            rows[2001][11][4] *= -1
            rows[2002][1] = 77

        changes = self.behind(self.compare(self.rewritten(self.save(), edit)).data["changes"])
        self.assertEqual([(c["id"], c["what"]) for c in changes], [(2001, "turned or flipped")])

    def test_a_flipped_wall_has_moved(self):
        before = self.save()
        self.host.run("((Wall)document.GetElement(new ElementId(1007L))).Flip(); return null;")
        changes = self.behind(self.compare(before).data["changes"])
        self.assertEqual([(c["id"], c["what"]) for c in changes], [(1007, "turned or flipped")])

    def test_a_closed_workset_is_not_taken_for_deleted(self):
        def close(held):
            held["closedWorksets"] = ["Interiors"]
            held["elements"] = [row for row in held["elements"] if row[8] != "Interiors"]

        self.host.reset(model="workshared")
        answer = self.compare(self.save(), against=self.rewritten(self.save("b.json.gz"), close))
        self.assertEqual(answer.data["deleted"], 0)
        self.assertIn("Interiors", str(answer.json["skipped"]))

    def test_a_model_is_known_by_its_elements_and_not_by_its_path(self):
        before = self.save()
        self.host.reset(extras=["NeverSaved"])
        self.assertEqual(self.compare(before).data["added"], 0)
        self.host.reset(extras=["Lookalike"])
        self.assertEqual(self.compare(before).code, "wrong_document")

    def test_both_paths_can_be_in_quotes(self):
        copied = f'"{self.save()}"'
        self.assertEqual(self.compare(copied, against=copied).data["changed"], 0)

    def test_no_file_is_replaced_and_no_other_file_is_read(self):
        days = {time.strftime("%Y-%m-%d")}
        path = self.save("{date}.json.gz")
        self.assertIn(Path(path).name[:10], days | {time.strftime("%Y-%m-%d")})
        self.assert_refused("save_snapshot", "is kept", path=path)
        self.rewritten(path, lambda held: held.update(version=2))
        self.assert_refused("compare_snapshot", "version 2", path=path)
        Path(path).write_bytes(Path(path).read_bytes()[:200])
        self.assert_refused("compare_snapshot", "damaged", path=path)
        self.assert_refused("compare_snapshot", "not a file from", path=STANDARD)
