"""Values by name, and plans by filter, pattern and template, through the real server."""

import contextlib
import unittest

from tests.hosted.harness import ScriptHost
from tests.support.client import Client

WALLS, DOORS, SHEETS = ({"categories": [name]} for name in ("Walls", "Doors", "Sheets"))


def write(element_id, parameter, value, **more):
    return {"elementId": element_id, "parameter": parameter, "value": value, **more}


class BulkEdits(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        stack = contextlib.ExitStack()
        cls.addClassCleanup(stack.close)
        cls.host = stack.enter_context(ScriptHost())
        cls.client = stack.enter_context(Client("--port", cls.host.port, "--wait", 280))

    def setUp(self):
        self.host.reset(model="sample", extras=[])

    def held(self, member, *ids):
        """Read by a plain script, apart from the code under test."""
        listed = ", ".join(f"{one}L" for one in ids)
        elements = f"new[] {{ {listed} }}.Select(id => document.GetElement(new ElementId(id)))"
        return self.host.run(f"return {elements}.Select(e => {member}).ToList();")

    def texts(self, parameter, *ids):
        return self.held(f'e.LookupParameter("{parameter}").AsValueString()', *ids)

    def plan(self, *writes, **arguments):
        return self.client.call("plan_parameter_writes", arguments or {"writes": writes})

    def apply(self, plan, **more):
        return self.client.call("apply_plan", contextToken=plan.data["contextToken"], **more)

    def test_a_type_change_that_is_never_made_blocks_nothing(self):
        retype, rate = write(2001, "Type", "800 x 2100mm"), write(2001, "Fire Rating", "45")
        plan = self.plan({**retype, "confidence": 0.2}, rate)
        decisions = {row["parameter"]: row["decision"] for row in plan.records}
        self.assertEqual(decisions, {"Type": "UNKNOWN", "Fire Rating": "CONFIRMED"})
        steps = [{"command": "set_parameter", **one} for one in ({**retype, "dryRun": True}, rate)]
        self.assertTrue(self.client.call("run_batch", steps=steps).data["committed"])

    def test_add_changes_each_number_by_as_much(self):
        self.apply(self.plan(write(1001, "Base Offset", 100)))
        offset, two = {"parameter": "Base Offset"}, {"elementIds": [1001, 1002]}
        for step in ({"add": "4 in"}, {"add": -0.05, "unit": "m"}):
            self.apply(self.plan(where=two, set=[{**offset, **step}]))
        held = self.held('e.LookupParameter("Base Offset").AsDouble() * 304.8', 1001, 1002)
        self.assertEqual([round(one, 6) for one in held], [151.6, 51.6])
        for item, words in (
            ({**offset, "value": "+4 in"}, "give add"),
            ({**offset, "add": "tall"}, "tall"),
            ({"parameter": "Mark", "add": 1}, "no number to add to"),
        ):
            self.assertIn(words, self.plan(where=two, set=[item]).json["error"])

    def test_an_items_where_narrows_the_one_beside_set(self):
        item = {"parameter": "Comments", "value": "Up", "where": {"level": "Level 2"}}
        upstairs = self.client.call("query_elements", WALLS, level="Level 2").records
        planned = self.plan(where=WALLS, set=[item]).records
        self.assertEqual([row["id"] for row in planned], [row["id"] for row in upstairs])

    def test_a_count_in_a_type_parameter_counts_the_types(self):
        plan = self.plan(where=DOORS, set=[{"parameter": "Type Mark", "template": "DT-{#}"}])
        self.assertEqual([row["new"] for row in plan.records], ["DT-1", "DT-2"])

    def test_a_value_that_is_written_through_its_type_is_not_called_skipped(self):
        doubtful = write(2003, "Fire Rating", "90", confidence=0.3)
        done = self.apply(self.plan(write(2001, "Fire Rating", "90"), doubtful))
        self.assertEqual((done.data["written"], done.json.get("skipped")), (1, None))

    def test_what_can_be_read_can_be_written(self):
        self.host.reset(model="workshared", extras=["LeafMaterial"])
        for element, parameter, value, shown in (
            (1003, "Inspected", True, "Yes"),
            (1001, "Inspected", "no", "No"),
            (3001, "Number", 105, "105"),
            (1001, "Workset", "interiors", "Interiors"),
            (1001, "Type", "Generic - 200mm", "Generic - 200mm"),
            (2001, "Family and Type", "Single-Flush: 800 x 2100mm", "Single-Flush: 800 x 2100mm"),
            (2001, "Type", "single-flush:900 x 2100mm", "900 x 2100mm"),
            (1003, "Base Constraint", "Level 2", "Level 2"),
            (1005, "Top Constraint", "Roof", "Up to level: Roof"),
            (1005, "Top Constraint", "", "Unconnected"),
            (1008, "Phase Demolished", "New Construction", "New Construction"),
            (1008, "Phase Demolished", "None", "None"),
            (2001, "Leaf Material", "Brick", "Brick"),
            (4001, "View Template", "Architectural Plan", "Architectural Plan"),
            (4002, "View Template", "", "None"),
            (301, "Function", "Retaining", "Retaining"),
            (303, "Type Name", "Stud 100", "Stud 100"),
        ):
            with self.subTest(parameter=parameter, value=value):
                answer = self.client.call("set_parameter", write(element, parameter, value))
                self.assertEqual(answer.data["verification"]["changed"], [element])
                self.assertEqual(self.texts(parameter, element), [shown])

    def test_a_plan_shows_names_and_takes_the_fields_of_a_query(self):
        plan = self.plan(
            write(1001, "level", "Level 2"),
            write(1001, "type", 301),
            write(1001, "phase", "Existing"),
            write(4001, "name", "Ground"),
            write(1001, "Unconnected Height", "3200"),
        )
        changes = [
            ["Level 1", "Level 2"],
            ["Exterior - Brick 300mm", "Generic - 200mm"],
            ["New Construction", "Existing"],
            ["Level 1", "Ground"],
            [3000, 3200],
        ]
        self.assertEqual([[row["old"], row["new"]] for row in plan.records], changes)
        rows = self.apply(plan).data["verification"]["rows"]
        self.assertEqual([row[2:4] for row in rows], changes)
        self.assertEqual(self.held("e.LevelId.Value + e.Name", 1001), ["102Generic - 200mm"])

    def test_a_plan_says_what_each_element_is(self):
        plan = self.plan(*(write(each, "Comments", "x") for each in (3001, 2001, 2004)))
        self.assertEqual([row["element"] for row in plan.records], ["101 Office", "D-01", None])
        self.assertNotIn("element", self.plan(write(2001, "Mark", "x")).data["columns"])

    def test_a_type_parameter_is_planned_once_for_each_type(self):
        doors = {"categories": ["Doors"]}
        found = self.client.call("query_elements", **doors, fields=["family", "type"]).records
        types = {f"{row['family']}: {row['type']}" for row in found}
        self.assertLess(len(types), len(found))
        change = [{"parameter": "Type Comments", "value": "x"}]
        plan = self.client.call("plan_parameter_writes", where=doors, set=change)
        self.assertCountEqual([row["element"] for row in plan.records], types)
        self.assertEqual(self.apply(plan).data["written"], len(types))

    def test_a_routine_result_is_brief_and_leaves_its_rows_to_the_journal(self):
        change = [{"parameter": name, "template": "New {##}"} for name in ("Comments", "Mark")]
        plan = self.client.call(
            "plan_parameter_writes", where={"categories": ["Walls"]}, set=change
        )
        done = self.apply(plan)
        self.assertLessEqual(len(done.text), 700)
        self.assertEqual(done.data["verification"]["total"], plan.data["total"])
        self.assertNotIn("hasMore", done.text)
        self.assertIn("New 01", self.client.call("list_changes").text)

    def test_names_and_numbers_are_swapped(self):
        for parameter, ids in (
            ("Sheet Number", (4201, 4202)),
            ("View Name", (4001, 4002)),
            ("Name", (101, 102, 103)),
            ("Name", (201, 202)),
            ("Type Name", (301, 302, 303)),
        ):
            with self.subTest(ids):
                first, *rest = self.texts(parameter, *ids)
                plan = self.plan(*map(write, ids, [parameter] * 3, [*rest, first]))
                self.assertEqual(self.apply(plan).data["written"], len(ids))
                self.assertEqual(self.texts(parameter, *ids), [*rest, first])

    def test_doors_are_renumbered_by_room(self):
        item = {"parameter": "Mark", "template": "{toRoom.Number}{#A}", "countBy": "toRoom"}
        plan = self.plan(where=DOORS, sort={"field": "x", "direction": "desc"}, set=[item])
        self.assertEqual(self.apply(plan).data["written"], 4)
        self.assertEqual(
            self.texts("Mark", 2001, 2002, 2003, 2004), ["101B", "101A", "102B", "102A"]
        )
        self.assertEqual(len(self.host.undo_entries()), 1)

    def test_sheet_numbers_shift_by_one_in_either_order(self):
        item = {"parameter": "Sheet Number", "template": "A{###}"}
        for start, numbers in ((102, ["A102", "A103"]), (101, ["A101", "A102"])):
            shift = [{**item, "start": start}]
            self.apply(self.plan(where=SHEETS, sort={"field": "Sheet Number"}, set=shift))
            self.assertEqual(self.held("((ViewSheet)e).SheetNumber", 4201, 4202), numbers)

    def test_counting_by_position(self):
        for sort, walls in (
            ({"field": "position"}, [1003, 1004, 1005, 1002, 1001]),
            ([{"field": "y"}, {"field": "x", "direction": "desc"}], [1001, 1002, 1005, 1004, 1003]),
        ):
            item = {"parameter": "Comments", "template": "{#}"}
            plan = self.plan(where={**WALLS, "level": "Level 1"}, sort=sort, set=[item])
            counted = [(row["new"], row["id"]) for row in plan.records]
            self.assertEqual(counted, list(zip("12345", walls)))

    def test_a_position_costs_no_read_of_its_own_and_must_exist(self):
        counted = {"set": [{"parameter": "Comments", "template": "{#}"}], "where": WALLS}
        self.plan(**counted, sort={"field": "x"})  # Compiles what both need.
        reads = []
        for field in ("id", "x"):
            before = self.host.scripts_received()
            self.plan(**counted, sort={"field": field})
            reads.append(self.host.scripts_received() - before)
        self.assertEqual(reads[0], reads[1])
        numbered = [{"parameter": "Sheet Number", "template": "{#}"}]
        nowhere = self.plan(where=SHEETS, sort={"field": "x"}, set=numbered)
        self.assertIn("none of these elements a position", nowhere.json["error"])

    def test_a_height_is_refused_where_the_plan_constrains_the_top(self):
        top = write(1003, "Top Constraint", "Roof")
        plan = self.plan(top, *(write(wall, "Unconnected Height", 2000) for wall in (1003, 1001)))
        decisions = [row["decision"] for row in plan.records]
        self.assertEqual(decisions, ["CONFIRMED", "REFUSED", "CONFIRMED"])
        self.assertEqual(self.apply(plan).data["written"], 2)

    def test_the_dashes_of_no_sheet_are_a_blank_in_a_template(self):
        self.host.reset(extras=["UnplacedViewWithDashes"])
        item = {"parameter": "View Name", "template": "{Sheet Number} {View Name}"}
        refused = self.plan(where={"elementIds": [4002]}, set=[item])
        self.assertIn("has no Sheet Number for the template", refused.json["error"])

    def test_find_and_replace(self):
        for item, marks in (
            ({"find": "W-0", "replace": "\\1"}, ["\\11", None]),
            ({"find": ".", "replace": "x"}, ["W-01", None]),
            ({"find": r"(\w)-(\d+)", "replace": r"$2\1", "regex": True}, ["01W", None]),
            ({"find": "(.*)", "replace": "A$1", "regex": True}, ["AW-01", "A"]),
        ):
            plan = self.plan(
                where={"elementIds": [1001, 1005]}, set=[{"parameter": "Mark", **item}]
            )
            self.assertEqual([row["new"] for row in plan.records], marks)
        item = {"parameter": "Type Name", "find": "Generic", "replace": "Block"}
        self.assertEqual(self.apply(self.plan(where=WALLS, set=[item])).data["written"], 1)
        self.assertEqual(self.held("e.Name", 301), ["Block - 200mm"])

    def test_a_replacement_that_finds_nothing_does_not_hide_another(self):
        items = [{"parameter": "Mark", "find": old, "replace": "X"} for old in ("D-", "W-", "R-")]
        done = self.apply(self.plan(where={"elementIds": [1001]}, set=items)).data
        self.assertEqual((done["written"], done["unchanged"]), (1, 0))
        self.assertEqual(self.texts("Mark", 1001), ["X01"])

    def test_what_revit_would_refuse_is_refused_in_the_plan(self):
        refused = [
            (write(4201, "Sheet Number", "a102"), "taken: element 4202"),
            (write(101, "Name", "Level 2"), "taken: element 102"),
            (write(102, "Name", "Roof"), "taken: element 103"),
            (write(301, "Type Name", "Exterior - Brick 300mm"), "taken: element 302"),
            (write(201, "Name", "X"), "taken: element 202"),
            (write(202, "Name", "X"), "taken: element 201"),
            (write(4002, "View Name", "Plan: first"), "cannot hold ':'"),
            (write(4202, "Sheet Name", " "), "cannot be blank"),
            (write(2211, "Comments", "x"), "placed 2 times"),
            (write(2001, "Width", 950), "type that this plan replaces"),
        ]
        allowed = [
            write(2001, "Type", "800 x 2100mm"),
            write(2211, "Mark", "F-09"),
            write(4005, "View Name", "Level 1"),
        ]
        plan = self.plan(*(one for one, _ in refused), *allowed)
        for row, (_, words) in zip(plan.records, refused):
            self.assertEqual(row["decision"], "REFUSED")
            self.assertIn(words, row["note"])
        self.assertEqual(self.apply(plan).data["written"], len(allowed))

    def test_a_duplicate_is_held_for_review_with_what_waits_on_it(self):
        plan = self.plan(
            write(1001, "Mark", "W-02"),
            write(1003, "Mark", "W-01"),
            write(3001, "Number", 102),
            write(1004, "Mark", "D-01"),
        )
        self.assertEqual([row["decision"] for row in plan.records], [*["REVIEW"] * 3, "CONFIRMED"])
        self.assertIn("Duplicate Mark: element 1002", plan.records[0]["note"])
        self.assertEqual(self.apply(plan, acceptReview=True).data["written"], 4)

    def test_a_shift_applies_without_the_review_values_that_it_waits_on(self):
        plan = self.plan(
            write(4201, "Sheet Number", "A102"),
            write(4202, "Sheet Number", "A103", confidence=0.8),
            write(1001, "Comments", "x"),
        )
        self.assertEqual(self.apply(plan).data["written"], 1)

    def test_a_name_taken_after_the_plan_fails_with_its_row(self):
        plan = self.plan(write(1001, "Comments", "x"), write(4201, "Sheet Number", "A200"))
        self.client.call("set_parameter", write(4202, "Sheet Number", "A200"))
        before = self.host.snapshot()
        self.assertIn("'A200' for Sheet Number of element 4201", self.apply(plan).json["error"])
        self.assertEqual(self.host.snapshot(), before)

    def test_writes_beside_a_rule_are_one_plan(self):
        rule = {"where": SHEETS, "set": [{"parameter": "Sheet Name", "template": "GA {#}"}]}
        self.apply(self.plan(writes=[write(1001, "Comments", "Issued")], **rule))
        self.assertEqual(self.texts("Sheet Name", 4201, 4202), ["GA 1", "GA 2"])
        self.assertEqual(self.texts("Comments", 1001), ["Issued"])
        rule["set"][0]["template"] = "Plan {#}"
        self.apply(self.plan(writes=[write(4201, "Sheet Name", "Cover")], **rule))
        self.assertEqual(self.texts("Sheet Name", 4201, 4202), ["GA 1", "Plan 2"])

    def test_items_with_their_own_where_are_one_plan_and_one_undo_entry(self):
        issued = {"parameter": "Sheet Name", "template": "GA {#}"}
        checked = {"parameter": "Comments", "value": "Checked", "where": {"elementIds": [1001]}}
        sort = {"field": "Sheet Number", "direction": "desc"}
        for arguments in (
            {"where": SHEETS, "set": [issued, checked]},
            {"set": [checked, {**issued, "where": SHEETS}]},
        ):
            with self.subTest(arguments):
                self.setUp()
                self.assertEqual(self.apply(self.plan(**arguments, sort=sort)).data["written"], 3)
                self.assertEqual(self.texts("Sheet Name", 4201, 4202), ["GA 2", "GA 1"])
                self.assertEqual(self.texts("Comments", 1001), ["Checked"])
                self.assertEqual(len(self.host.undo_entries()), 1)

    def test_the_first_page_of_a_large_plan_shows_every_item(self):
        self.host.reset(model="large", elements=200)
        sheet = {"parameter": "Sheet Name", "value": "Cover", "where": {"elementIds": [4201]}}
        plan = self.plan(where=WALLS, set=[{"parameter": "Comments", "value": "Checked"}, sheet])
        self.assertTrue(plan.data["hasMore"])
        self.assertIn("Cover", [row["new"] for row in plan.records[:3]])

    def test_items_that_give_one_element_two_values_are_refused_for_it(self):
        items = [
            {"parameter": "Comments", "value": value, "where": {"elementIds": ids}}
            for value, ids in (("A", [1001, 1002]), ("B", [1002, 1003]))
        ]
        decided = [(row["id"], row["decision"]) for row in self.plan(set=items).records]
        self.assertEqual(
            decided,
            [(1001, "CONFIRMED"), (1002, "REFUSED"), (1002, "REFUSED"), (1003, "CONFIRMED")],
        )

    def test_a_duplicate_is_seen_across_the_parts_of_a_plan(self):
        first, second = (
            {"parameter": "Mark", "template": "X{#}", "where": {"elementIds": [door]}}
            for door in (2001, 2003)
        )
        for arguments in (
            {"set": [first, second]},
            {"set": [first], "writes": [write(2003, "Mark", "X1")]},
        ):
            self.assertEqual(self.plan(**arguments).data["counts"], {"REVIEW": 2})

    def test_two_items_can_swap_sheet_numbers(self):
        numbers = self.texts("Sheet Number", 4201, 4202)
        items = [
            {"parameter": "Sheet Number", "value": number, "where": {"elementIds": [sheet]}}
            for number, sheet in zip(numbers, (4202, 4201))
        ]
        self.apply(self.plan(set=items))
        self.assertEqual(self.texts("Sheet Number", 4202, 4201), numbers)

    def test_bad_input(self):
        mark = {"parameter": "Mark"}
        same = {**mark, "value": "x"}
        upstairs, nothing = {"level": "Level 2"}, {**WALLS, "level": "Roof"}
        for arguments, words in (
            ({"where": WALLS}, "Either writes"),
            ({"set": [{**mark, "value": "x"}]}, "Either writes"),
            ({"set": [{**same, "where": DOORS}, same]}, "Either writes"),
            ({"where": WALLS, "set": [{**same, "where": DOORS}]}, "no item uses"),
            ({"where": nothing, "set": [{**same, "where": upstairs}]}, "both give level"),
            ({"set": [{**same, "where": {}}]}, "whole model"),
            ({"set": [{**same, "where": nothing}]}, "The item for Mark: where matches no"),
            ({"where": {}, "set": [{**mark, "value": "x"}]}, "where"),
            ({"where": WALLS, "set": [{**mark, "find": "x"}]}, "has find."),
            ({"where": WALLS, "set": [{"parameter": "Marc", "value": 1}]}, "Did you mean Mark"),
            ({"where": WALLS, "set": [{**mark, "template": "{Marc}"}]}, "Did you mean Mark"),
            ({"where": WALLS, "set": [{**mark, "template": "{#"}]}, "brace"),
            ({"where": WALLS, "set": [{**mark, "template": "x", "countBy": "level"}]}, "{#}"),
            (
                {"where": WALLS, "set": [{**mark, "find": "a", "replace": r"\3", "regex": True}]},
                "group",
            ),
        ):
            answer = self.plan(**arguments)
            self.assertEqual(answer.code, "invalid_arguments")
            self.assertIn(words, answer.json["error"])

    def test_a_thousand_walls_are_one_short_plan_and_one_undo_entry(self):
        self.host.reset(model="large", elements=1000)
        zone = {"where": WALLS, "set": [{"parameter": "Zone", "template": "Z {Mark}"}]}
        plan = self.plan(**zone)
        self.assertEqual(plan.data["counts"], {"CONFIRMED": 906, "REFUSED": 103})
        self.assertEqual([row["decision"] for row in plan.records[2:4]], ["CONFIRMED", "REFUSED"])
        self.assertIn("no Mark for the template", plan.records[3]["note"])
        self.assertEqual(len(self.client.all_records(plan)), 1009)
        applied = self.apply(plan)
        self.assertLess(len(plan.text) + len(applied.text), 5000)
        self.assertEqual((applied.data["written"], applied.json["skippedCount"]), (906, 103))
        self.assertEqual(len(self.host.undo_entries()), 1)
        self.assertEqual(self.texts("Zone", 1000999), ["Z G-999"])
        refused = self.plan(where=WALLS, set=[{"parameter": "Area", "value": 1}])
        self.assertEqual(refused.json["data"]["counts"], {"REFUSED": 1009})
        self.assertLess(len(refused.text), 2500)
