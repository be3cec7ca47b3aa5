"""What holds for every action and batch, on both versions of the add-in."""

import json
from pathlib import Path

from tests.hosted.actions import ActionCase, mm
from tests.hosted.scripting import Relay

MOVE = {"elementIds": [2201], "dxMm": 250, "dyMm": 0}
WALL = {"startMm": [0, 0], "endMm": [0, -4000], "level": "Level 1", "wallType": "Generic - 200mm"}
DESK = {"family": "Desk: 1200 x 600mm", "xMm": 0, "yMm": 0, "level": "Level 2", "rotationDeg": 90}
MARK = {"elementId": 1003, "parameter": "Mark", "value": "N-1"}
# Each action that changes the model, and the name of its undo entry.
CHANGES = [
    ("move_elements", MOVE, "Move 1 element"),
    ("create_wall", WALL, "Create a wall"),
    ("place_family", DESK, "Place Desk"),
    ("set_parameter", MARK, "Set Mark on 1003"),
    ("delete_elements", {"elementIds": [1001]}, "Delete 1 element"),
    ("remove_links", {"links": ["*"]}, "Remove 3 links"),
    (
        "set_view_visibility",
        {"view": 4001, "hideCategories": ["Doors"]},
        "Set visibility in Level 1",
    ),
    ("align_link_datums", {"link": "Structure"}, "Align datums to Structure.rvt : 1 : locat"),
]
GUARDED = ("delete_elements", "remove_links")
STEPS = [
    {"command": "select", "elementIds": [1002, 1003]},
    {"command": "move", **MOVE},
    {"command": "set-parameter", **MARK},
    {"command": "create_wall", **WALL},
    {"command": "place-family", **DESK},
    {"command": "isolate", "elementIds": [1002]},
    {"command": "delete", "elementIds": [1001]},
    {"command": "remove-links", "links": ["Survey.dwg"]},
]
UNGUARDED_STEPS = STEPS[:6]


class Safety(ActionCase):
    def ready(self, tool, arguments):
        """The arguments that make the change at once."""
        if tool not in GUARDED and tool != "run_batch":
            return arguments
        return {**arguments, "confirmToken": self.do(tool, **arguments)["confirmToken"]}

    def trips(self, tool, arguments):
        before = self.host.scripts_received()
        self.do(tool, **arguments)
        return self.host.scripts_received() - before

    def test_a_dry_run_reports_and_leaves_everything(self):
        for tool, arguments, _ in [*CHANGES, ("run_batch", {"steps": STEPS}, None)]:
            with self.subTest(tool):
                made = self.host.changes_made()
                data = self.harmless(tool, **arguments, dryRun=True).data
                self.assertEqual((data["dryRun"], data["rolledBack"]), (True, True))
                self.assertFalse(data.keys() & {"undoName", "confirmToken"})
                self.assertEqual(self.host.changes_made() > made, tool != "remove_links")

    def test_a_change_is_one_named_undo_entry(self):
        for tool, arguments, name in [
            *CHANGES,
            ("run_batch", {"steps": STEPS}, "Batch of 8 steps"),
        ]:
            with self.subTest(tool):
                self.open()
                before = self.host.snapshot()
                data = self.do(tool, **self.ready(tool, arguments))
                self.assertEqual(self.host.undo_entries(), [f"MCP (test-client): {name}"])
                self.assertEqual([data["undoName"]], self.host.undo_entries())
                self.assertNotEqual(self.host.snapshot(), before)
                self.host.undo()
                self.assertEqual(self.host.snapshot(), before)

    def test_a_warm_action_takes_one_round_trip_or_two_if_python_plans_it(self):
        planned = ("set_parameter", "remove_links", "set_view_visibility", "align_link_datums")
        shown = [
            (f"{verb}_elements", {"elementIds": [1002]}) for verb in ("select", "show", "isolate")
        ]
        for tool, arguments, *_ in CHANGES + shown:
            with self.subTest(tool):
                self.do(tool, **arguments)
                self.open()
                expected = 2 if tool in planned else 1
                if tool in GUARDED:
                    self.assertEqual(self.trips(tool, arguments), expected)
                self.assertEqual(self.trips(tool, self.ready(tool, arguments)), expected)
        self.do("compare_link_datums", link="Structure")
        self.assertEqual(self.trips("compare_link_datums", {"link": "Structure"}), 1)
        self.assertEqual(self.trips("run_batch", {"steps": [STEPS[1], STEPS[2]] * 25}), 2)

    def test_after_a_restart_the_first_action_takes_seven_round_trips_and_warms_the_rest(self):
        self.host.restart()
        self.assertLessEqual(self.trips("select_elements", {"elementIds": [1002]}), 7)
        for tool, arguments, _ in CHANGES:
            self.assertLessEqual(self.trips(tool, {**arguments, "dryRun": True}), 2, tool)

    def test_a_commit_that_revit_refuses_is_an_error(self):
        for tool, arguments, _ in CHANGES:
            with self.subTest(tool):
                arguments = self.ready(tool, arguments)
                self.host.fail_next_commit("Constraints are not satisfied.")
                self.refused("revit_error", "Constraints are not satisfied", tool, **arguments)

    def test_revits_warning_comes_back_instead_of_a_dialog(self):
        self.host.warn_next_commit("Highlighted walls overlap.")
        self.assertEqual(self.do("create_wall", **WALL)["warnings"], ["Highlighted walls overlap."])

    def test_another_document_is_refused(self):
        for tool, arguments, _ in [*CHANGES, ("run_batch", {"steps": STEPS}, None)]:
            with self.subTest(tool):
                self.refused("wrong_document", "'Sample'", tool, **arguments, document="Tower")

    def test_a_batch_reports_each_step_and_later_steps_see_earlier_ones(self):
        steps = [STEPS[1], {**STEPS[1], "dryRun": True}, STEPS[1], STEPS[0]]
        data = self.do("run_batch", steps=steps)
        self.assertEqual((data["committed"], data["failedStep"]), (True, None))
        moves = [step["data"]["verification"] for step in data["steps"][:3]]
        lefts = [
            [move[when]["elements"][0]["boundingBoxMinMm"][0] for when in ("before", "after")]
            for move in moves
        ]
        self.assertEqual(lefts, [[1200, 1450], [1450, 1700], [1450, 1700]])
        self.assertEqual(
            [step.get("rolledBack") for step in data["steps"]], [None, True, None, None]
        )
        self.assertEqual(mm(self.stored(2201)["Point"]), [2500, 3000, 0])
        self.assertEqual(self.selection(), [1002, 1003])

    def test_a_failing_step_anywhere_leaves_nothing(self):
        self.do("select_elements", elementIds=[2101])
        stuck = {"command": "move", **MOVE, "elementIds": [2202]}
        for index in range(len(UNGUARDED_STEPS) + 1):
            with self.subTest(index):
                steps = [*UNGUARDED_STEPS[:index], stuck, *UNGUARDED_STEPS[index:]]
                data = self.refused(
                    "not_editable", f"Step {index} (move)", "run_batch", steps=steps
                )
                self.assertEqual((data["committed"], data["failedStep"]), (False, index))
                outcomes = [(step["success"], step["rolledBack"]) for step in data["steps"]]
                self.assertEqual(outcomes, [(True, True)] * index + [(False, True)])

    def test_a_step_that_is_refused_while_planning_is_named(self):
        for refused in (
            {**STEPS[2], "elementId": 99},
            {**STEPS[2], "parameter": "Nope"},
            {**STEPS[2], "parameter": "Length", "value": 1},
            {"command": "remove-links", "links": ["Nope"]},
        ):
            steps = [STEPS[1], STEPS[2], STEPS[7], refused, STEPS[2]]
            words = f"Step 3 ({refused['command']})"
            data = self.refused("invalid_arguments", words, "run_batch", steps=steps)
            self.assertEqual((data["committed"], data["failedStep"]), (False, 3))

    def test_the_gate_stops_a_confirmation_and_every_attempt_is_logged(self):
        client = self.server(self.host.port)
        ids = {"elementIds": [1001, 1003]}
        token = client.call("delete_elements", ids).data["confirmToken"]
        gate = Path(client.data_dir, "read-only")
        gate.touch()
        self.assertEqual(client.call("delete_elements", ids, confirmToken=token).code, "read_only")
        self.assertIn("1001", self.host.snapshot())
        gate.unlink()
        client.call("delete_elements", ids, confirmToken=token)
        client.call("delete_elements", ids)
        client.call("align_link_datums", link="Nope")
        client.call("run_batch", steps=[STEPS[1], {**STEPS[2], "elementId": 99}])
        client.close()
        lines = [
            json.loads(line.partition(" write ")[2]) for line in client.log if " write " in line
        ]
        self.assertEqual(lines.pop(1)["outcome"], "read_only")
        self.assertEqual(
            [(line["document"], line["count"], line["outcome"]) for line in lines],
            [
                ("Sample", 2, "preview"),
                ("Sample", 2, "done"),
                ("Sample", 2, "invalid_arguments"),
                ("Sample", 1, "invalid_arguments"),
                ("Sample", 2, "invalid_arguments"),
            ],
        )

    def test_a_fault_in_any_api_call_of_a_batch_leaves_nothing(self):
        arguments = self.ready("run_batch", {"steps": STEPS})
        made = self.host.changes_made()
        self.do("run_batch", **arguments)
        calls = self.host.changes_made() - made
        self.open()
        self.do("select_elements", elementIds=[2101])
        failed = set()
        for number in range(1, calls + 1):
            arguments = self.ready("run_batch", {"steps": STEPS})
            self.host.fail_change(number)
            data = self.refused("revit_error", "rolled back", "run_batch", **arguments)
            failed.add(data["failedStep"])
        self.assertEqual(failed, set(range(1, len(STEPS))))

    def test_a_refused_commit_of_a_batch_leaves_the_selection(self):
        self.host.fail_next_commit()
        data = self.refused("revit_error", "any step", "run_batch", steps=UNGUARDED_STEPS)
        self.assertEqual((data["committed"], data["failedStep"]), (False, 5))

    def test_a_token_works_once(self):
        arguments = self.ready("delete_elements", {"elementIds": [1001]})
        self.do("delete_elements", **arguments)
        self.host.undo()
        self.refused("invalid_token", "already used", "delete_elements", **arguments)

    def test_a_token_is_for_the_same_tool_and_arguments(self):
        for tool, other in (
            ("delete_elements", {"elementIds": [1002]}),
            ("run_batch", {"steps": [{"command": "delete", "elementIds": [1001]}]}),
        ):
            arguments = self.ready("delete_elements", {"elementIds": [1001]})
            token = arguments["confirmToken"]
            self.refused("invalid_token", "other arguments", tool, **other, confirmToken=token)
            self.refused("invalid_token", "already used", "delete_elements", **arguments)

    def test_a_token_is_for_the_same_document(self):
        arguments = self.ready("delete_elements", {"elementIds": [1003]})
        self.open("workshared")
        self.refused("stale_plan", "active document", "delete_elements", **arguments)

    def test_a_token_is_for_the_same_plan(self):
        wall = "document.GetElement(new ElementId(1001L))"
        for tool, arguments in (
            ("delete_elements", {"elementIds": [101]}),
            ("run_batch", {"steps": [STEPS[1], {"command": "delete", "elementIds": [101]}]}),
        ):
            for change in (
                lambda: self.do("create_wall", **WALL),
                lambda: self.host.run(f"{wall}.Pinned = true; return 0;"),
            ):
                self.open()
                self.do("show_elements", elementIds=[1006])  # Level 1's plan must not be active.
                ready = self.ready(tool, arguments)
                change()
                self.refused("stale_plan", "new plan", tool, **ready)

    def test_a_new_link_spoils_a_token_for_all_links(self):
        arguments = self.ready("remove_links", {"links": "*"})
        self.open("sample", "ActionNamesakes")
        self.refused("stale_plan", "new plan", "remove_links", **arguments)

    def test_an_edit_between_planning_and_writing_is_caught(self):
        relay = Relay(self.host)
        self.addCleanup(relay.close)
        client = self.server(relay.port)
        client.call("align_link_datums", link="Structure", dryRun=True)
        for (tool, arguments, _), edit in (
            (CHANGES[7], "((Level)document.GetElement(new ElementId(102L))).Elevation += 1;"),
            (CHANGES[6], "document.ActiveView.ViewTemplateId = new ElementId(4100L);"),
        ):
            edited = []

            def edit_first(request, edit=edit, edited=edited):
                self.host.run(edit + "return 0;")
                edited.append(self.host.snapshot())
                return relay.forward(request)

            relay.at(1, edit_first)
            self.assertEqual(client.call(tool, arguments).code, "stale_plan")
            self.assertEqual([self.host.snapshot()], edited)

    def test_a_dry_run_or_an_unrelated_change_leaves_a_token_good(self):
        arguments = self.ready("delete_elements", {"elementIds": [1001]})
        self.harmless("delete_elements", **arguments, dryRun=True)
        self.do("move_elements", **MOVE)
        self.do("delete_elements", **arguments)
        self.assertNotIn("1001", self.host.snapshot())

    def test_a_batch_that_deletes_asks_first(self):
        data = self.harmless("run_batch", steps=STEPS).data
        self.assertTrue(data["needsConfirmation"])
        self.assertIn(
            "Step 6: Delete 1 element and 2 dependents (2 Doors).", data["confirmationText"]
        )
        self.assertEqual([plan["index"] for plan in data["plans"]], [6, 7])

    def test_a_batch_can_delete_what_it_created_and_selected(self):
        steps = [
            {"command": "place-family", **DESK, "level": "Roof"},
            {"command": "select", "elementIds": [103, 1002]},
            {"command": "delete", "elementIds": [103]},
        ]
        placed, selected, deleted = (
            s["data"] for s in self.confirm("run_batch", steps=steps)["steps"]
        )
        self.assertEqual(deleted["verification"]["changed"], [103, placed["id"]])
        self.assertEqual((selected["count"], selected["notSelected"]), (1, [103]))


class SafetyOnTheFirstRelease(Safety):
    version = "v1.0.0"
