"""File names for Windows, and what an older Revit cannot export."""

import unittest
from pathlib import Path

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.addins.exporting.formats import require_support
from revit_mcp_stdio.tools.addins.exporting.naming import Wanted, check_names, file_name, folder_at


class Names(unittest.TestCase):
    def test_windows_takes_every_name(self):
        for text, expected in [
            ('A<1>:"2"/3\\4|5?6*\n', "A-1---2--3-4-5-6--.pdf"),
            ("Plan. ", "Plan.pdf"),
            ("Plan.PDF", "Plan.pdf"),
            ("con", "con_.pdf"),
            ("LPT1 .2", "LPT1_ .2.pdf"),
            ("Concrete 1.50 façade", "Concrete 1.50 façade.pdf"),
        ]:
            self.assertEqual(file_name(text, "pdf"), expected)
        self.assertRaises(ToolError, file_name, " .. ", "pdf")

    def test_names_collide_in_any_letter_case(self):
        files = [Wanted("a1.pdf", [1], "a1"), Wanted("A1.pdf", [2], "A1")]
        self.assertRaisesRegex(ToolError, "'a1' and 'A1'", check_names, Path("out"), files)

    def test_a_folder_is_a_full_path_whose_parent_exists(self):
        for text in ("out", __file__, str(Path(__file__).parent / "no" / "such")):
            self.assertRaises(ToolError, folder_at, text)


class Versions(unittest.TestCase):
    def test_unsupported_names_the_version_that_can(self):
        for kind, settings, first in [("pdf", {}, 2022), ("ifc", {"version": "IFC4x3"}, 2023)]:
            require_support(kind, settings, {"year": first})
            with self.assertRaisesRegex(ToolError, f"needs Revit {first} or later") as raised:
                require_support(kind, settings, {"year": first - 1})
            self.assertEqual(raised.exception.code, "unsupported")

    def test_nwc_needs_the_exporter(self):
        revit = {"year": 2024, "hasNavisworks": False}
        self.assertRaisesRegex(ToolError, "not installed", require_support, "nwc", {}, revit)
