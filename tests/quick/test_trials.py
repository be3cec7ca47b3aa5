"""The self-test's lists are whole, and its comparison tells right from wrong."""

import unittest

from revit_mcp_stdio.tools.commands.doctor_assumptions import ASSUMPTIONS
from revit_mcp_stdio.tools.commands.doctor_report import difference
from revit_mcp_stdio.tools.commands.doctor_trials import TRIALS
from revit_mcp_stdio.tools.revit.trials import NotTried, Trial, something
from tests import ROOT
from tests.tooling import generate

TOOLS = {tool.name: tool for tool in generate.declared_tools()}
TRIED = {name: trial for name, trial in TRIALS.items() if isinstance(trial, Trial)}


class Lists(unittest.TestCase):
    def test_every_tool_has_a_trial_or_a_reason(self):
        self.assertEqual({name.split()[0] for name in TRIALS}, set(TOOLS))
        reasons = [entry.reason for entry in TRIALS.values() if isinstance(entry, NotTried)]
        self.assertTrue(all(reasons))

    def test_every_trial_expects_something(self):
        idle = [n for n, t in TRIED.items() if t.answer is None and not t.model and not t.files]
        self.assertEqual(idle, [])

    def test_off_the_screen_only_these_writes_are_made_without_document_to_pin_them(self):
        made = [name for name, trial in TRIED.items() if not trial.is_on_screen]
        tools = [TOOLS[name.split()[0]] for name in made]
        loose = {
            tool.name
            for tool in tools
            if tool.effect == "write" and "document" not in tool.schema["properties"]
        }
        self.assertEqual(
            loose, {"apply_plan", "call_write_tool", "open_document", "send_code_to_revit"}
        )

    def test_every_assumption_is_settled_or_says_why_not_and_is_in_the_manual(self):
        manual = (ROOT / "docs/self-test.md").read_text("utf-8")
        listed = manual.partition("## What our code assumes")[2].splitlines()
        sentences = [line[2:] for line in listed if line.startswith("- ")]
        self.assertCountEqual(sentences, [one.sentence for one in ASSUMPTIONS])
        for one in ASSUMPTIONS:
            self.assertTrue(one.why_not or callable(one.shown_by) or one.shown_by in TRIED, one)


class Comparison(unittest.TestCase):
    def test_it_names_the_first_difference_and_repeats_no_text(self):
        for wanted, found, said in [
            ({"z": [0, 2500]}, {"z": [0.01, 2500.0], "more": 1}, None),
            ({"z": [0, 2500]}, {"z": [0, 2501.26]}, "it.z[1] is 2501.3, not 2500"),
            ([{}], [{}, {}], "it has 2, not 1"),
            ({"name": "Test"}, {"name": "Tower"}, "it.name is something else, not 'Test'"),
            ({"pinned": False}, {}, "it.pinned is missing, not False"),
            ({"rows": something}, {"rows": []}, "it.rows is empty"),
        ]:
            self.assertEqual(difference(wanted, found, "it"), said)
