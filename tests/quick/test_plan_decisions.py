"""How each proposed value is converted and decided."""

import unittest

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.revit.slots import Change, Slot, Target
from revit_mcp_stdio.tools.toolsets.plans.decisions import Proposal, decide
from revit_mcp_stdio.tools.toolsets.plans.plan import MAX_VALUES, Plan, Plans, verification

MARK = Slot(1, "ALL_MODEL_MARK", "Mark", "text", "A")
HEIGHT = Slot(1, "HEIGHT", "Height", "number", 2743.2000000000003, "mm")
COUNT = Slot(1, "COUNT", "Count", "integer", 1)
FLAG = Slot(1, "FLAG", "Flag", "yesNo", 0)
RATING = Slot(9, "RATING", "Rating", "text", "30", instances=12)


def proposal(slot, value, element_id=1, **more):
    return Proposal(Target(element_id, slot.name), slot, value, **more)


def decided(*proposals, policy="off"):
    decide(proposals, policy)
    return [one.decision for one in proposals]


class Decisions(unittest.TestCase):
    def test_grades(self):
        grades = {
            1: "CONFIRMED",
            0.95: "CONFIRMED",
            0.949: "REVIEW",
            0.7: "REVIEW",
            0.69: "UNKNOWN",
        }
        for confidence, grade in grades.items():
            self.assertEqual(decided(proposal(MARK, "B", confidence=confidence)), [grade])

    def test_an_equal_value_is_unchanged(self):
        for one in (
            proposal(HEIGHT, 9, unit="ft"),
            proposal(HEIGHT, 2743.2),
            proposal(MARK._replace(value=None), ""),
        ):
            self.assertEqual(decided(one), ["unchanged"])
        self.assertEqual(decided(proposal(COUNT._replace(value=None), 0)), ["CONFIRMED"])

    def test_units_are_converted(self):
        for held, value, given, expected in (
            ("mm", 2.5, "m", 2500),
            ("mm", 2.5, "Metres", 2500),
            ("m2", 100, "ft²", 9.290304),
            ("m3", 250, "L", 0.25),
            ("deg", 1, "rad", 57.29577951),
            ("litersPerSecond", 3, "litersPerSecond", 3),
        ):
            one = proposal(HEIGHT._replace(unit=held), value, unit=given)
            self.assertEqual(decided(one), ["CONFIRMED"])
            self.assertAlmostEqual(one.value, expected)

    def test_refusals_give_the_reason(self):
        for one, reason in (
            (proposal(HEIGHT, 1, unit="m2"), "wrong kind of unit"),
            (proposal(MARK, "B", unit="mm"), "has no unit"),
            (proposal(HEIGHT, "tall"), "not the text"),
            (proposal(MARK, True), "no Yes/No"),
            (proposal(COUNT, 1.5), "whole number"),
            (proposal(COUNT, 2**31), "whole number"),
            (proposal(HEIGHT, 1e308, unit="m"), "too large"),
            (proposal(HEIGHT, 10**400), "too large"),
            (proposal(FLAG, 2), "Yes or No"),
            (proposal(MARK._replace(kind="reference"), 5), "another element"),
            (proposal(MARK._replace(locked="It is read-only."), "B"), "read-only"),
        ):
            self.assertEqual(decided(one), ["REFUSED"])
            self.assertIn(reason, one.notes[0])

    def test_rows_that_share_a_type_parameter_must_agree(self):
        agreeing = proposal(RATING, "60"), proposal(RATING, "60", 2)
        self.assertEqual(decided(*agreeing), ["CONFIRMED"] * 2)
        self.assertIn("12 instance", agreeing[0].notes[0])
        for other in ("90", "30"):
            rows = proposal(RATING, "60"), proposal(RATING, other, 2)
            self.assertEqual(decided(*rows), ["REFUSED"] * 2)

    def test_policy_on_a_value_with_no_source(self):
        for policy, decision, noted in (
            ("off", "CONFIRMED", False),
            ("warn", "CONFIRMED", True),
            ("enforce", "REFUSED", True),
        ):
            one = proposal(MARK, "B")
            self.assertEqual((decided(one, policy=policy), bool(one.notes)), ([decision], noted))
        self.assertEqual(decided(proposal(MARK, "B", source="a"), policy="enforce"), ["CONFIRMED"])

    def test_policy_on_sources_that_disagree(self):
        def rivals(confidence):
            return (
                proposal(MARK, "B", source="survey"),
                proposal(MARK, "C", source="drawing", confidence=confidence),
            )

        warned = rivals(0.8)
        self.assertEqual(decided(*warned, policy="warn"), ["CONFIRMED", "REFUSED"])
        self.assertIn("Sources disagree (survey, drawing)", warned[0].notes[0])
        self.assertEqual(decided(*rivals(0.8), policy="enforce"), ["REFUSED"] * 2)
        self.assertEqual(decided(*rivals(1)), ["REFUSED"] * 2)


class KeptPlans(unittest.TestCase):
    def test_the_oldest_make_room_for_a_large_one(self):
        plans = Plans()
        sizes = MAX_VALUES // 2, 200, MAX_VALUES // 2
        first, *others = (plans.issue(Plan(None, [None] * size)) for size in sizes)
        self.assertEqual([len(plans.peek(token).proposals) for token in others], list(sizes[1:]))
        self.assertRaises(ToolError, plans.peek, first)


class Verification(unittest.TestCase):
    changes = (Change(Target(1, "Mark"), MARK, "B"), Change(Target(1, "Height"), HEIGHT, 3000))

    def test_a_value_that_revit_adjusted_is_counted_and_comes_first(self):
        report = verification(self.changes, ["B", 2950.0])
        self.assertEqual((report["mismatches"], report["total"]), (1, 2))
        self.assertEqual(report["rows"][0][:5], [1, "Height", 2743.2, 2950, "mm"])

    def test_a_failed_re_read_says_that_the_values_stand(self):
        self.assertIn("were written", verification(self.changes, None)["error"])
