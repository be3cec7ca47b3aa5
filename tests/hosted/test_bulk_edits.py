"""Values by name, and plans by filter, pattern and template, through the real server."""

import contextlib
import unittest

from tests.hosted.harness import ScriptHost
from tests.support.client import Client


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

    def test_what_can_be_read_can_be_written(self):
        self.host.reset(model="workshared", extras=["LeafMaterial"])
        for element, parameter, value, shown in (
            (1003, "Inspected", True, "Yes"),
            (1001, "Inspected", "no", "No"),
            (3001, "Number", 105, "105"),
            (1001, "Workset", "interiors", "Interiors"),
            (1001, "Type", "Generic - 200mm", "Generic - 200mm"),
            (2001, "Family and Type", "Single-Flush: 800 x 2100mm", "Single-Flush: 800 x 2100mm"),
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
