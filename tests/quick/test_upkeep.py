"""What the upkeep tools decide without the script host."""

import unittest

from revit_mcp_stdio.tools.toolsets.upkeep.purge import _plan
from tests.support.client import Client


class Upkeep(unittest.TestCase):
    def test_a_purge_before_revit_2024_says_what_it_cannot_find(self):
        rows = [[7, "Doors", "Pivot", "900", True], [8, "Door Tags", None, "", False]]
        applied = {"rows": rows, "coverage": "families-and-types", "unavailable": 0, "more": 3}
        sentence, plan = _plan(applied)
        self.assertIn("1 unused element (1 Doors) and 1 dependent (1 Door Tags)", sentence)
        self.assertIn("not materials", sentence)
        self.assertIn("frees 3 more", plan["note"])

    def test_the_family_tools_are_in_the_documents_list_too(self):
        with Client("--toolsets", "documents") as client:
            names = {tool["name"] for tool in client.tools()}
        self.assertLessEqual({"family_audit", "edit_families"}, names)
