"""Text built from fields and a count."""

import unittest

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.revit.templates import Template


class Templates(unittest.TestCase):
    def test_counters(self):
        template = Template.parse("{#} {###} {#A} {#a}")
        texts = [template.render({}, count) for count in (1, 26, 27, 1000)]
        self.assertEqual(texts, ["1 001 A a", "26 026 Z z", "27 027 AA aa", "1000 1000 ALL all"])
        self.assertRaises(ToolError, template.render, {}, 0)

    def test_a_fields_value_stays_text(self):
        template = Template.parse("{{{ Mark }}} {Fire} {Seats}")
        values = {"Mark": r"{#}\1", "Fire": False, "Seats": 0}
        self.assertEqual(template.render(values), r"{{#}\1} No 0")
        self.assertEqual(template.blanks({**values, "Mark": " "}), ["Mark"])

    def test_letter_case_follows_the_last_colon(self):
        template = Template.parse("{Name:upper} {To Room: Name : lower} {To Room: Name}")
        self.assertEqual(template.fields, ["Name", "To Room: Name"])
        self.assertEqual(template.render({"Name": "Café", "To Room: Name": "WC"}), "CAFÉ wc WC")
        self.assertRaises(ToolError, Template.parse, "{:upper}")

    def test_a_stray_brace_is_refused(self):
        for text in ("{", "a}", "{}", "{a{b}"):
            self.assertRaises(ToolError, Template.parse, text)
