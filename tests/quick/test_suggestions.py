"""The nearest names to one that was not found."""

import unittest

from revit_mcp_stdio.tools.core.suggestions import nearest

LEVELS = ["Parking", "L1 - Block 35", "L1 - Block 37", "M1", "L2", "L20", "R2"]


class Nearest(unittest.TestCase):
    def test_a_level_that_is_spelt_out_finds_its_short_name(self):
        self.assertEqual(nearest("Level 02", LEVELS), ["L2"])
        self.assertEqual(nearest("level 1", LEVELS), ["L1 - Block 35", "L1 - Block 37"])
        self.assertEqual(nearest("Level 7", LEVELS), [])
