"""The parts of reading that the sample model cannot reach."""

import unittest

from revit_mcp_stdio.tools.model.units import tidy
from revit_mcp_stdio.tools.model.views import heading_rows, unique_headings


class Numbers(unittest.TestCase):
    def test_noise_goes_and_small_numbers_stay(self):
        for raw, shown in [
            (2999.9999999999995, "3000"),
            (-3e-13, "0"),
            (0.00000012345678, "1.23457e-07"),
            (5_400_000_123.4, "5400000123.4"),
        ]:
            self.assertEqual(repr(tidy(raw)), shown)


class ScheduleHeadings(unittest.TestCase):
    def test_grouped_headings_take_several_rows(self):
        rows = [["Mark", "Size", ""], ["", "Width", "Height"], ["D-01", "900", "2100"]]
        self.assertEqual(heading_rows(["Mark", "Width", "Height"], rows), 2)

    def test_no_row_is_dropped_where_the_headings_are_not_found(self):
        self.assertEqual(heading_rows(["Mark"], [["D-01"], ["D-02"]]), 0)

    def test_a_repeated_heading_gets_its_column_number(self):
        self.assertEqual(unique_headings(["Name", "Area", "Name"]), ["Name", "Area", "Name (3)"])
