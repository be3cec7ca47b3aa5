"""Arguments as real clients send them."""

import unittest

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.core import schema
from revit_mcp_stdio.tools.core.record import WRITE
from revit_mcp_stdio.tools.core.validation import validate
from revit_mcp_stdio.tools.revit.selector import Selector
from tests.tooling.generate import declared_tools

SCHEMA = schema.fields(
    {
        "point": schema.fields({"x": schema.number()}, ["x"]),
        "ids": schema.array(schema.integer(), minItems=1),
        "categories": schema.array(schema.name()),
        "comments": schema.text(),
        "level": schema.name(),
        "mode": schema.choice(["auto", "none"], default="auto"),
        "limit": schema.integer(minimum=1),
        "dryRun": schema.boolean(),
        "typeId": schema.id_text(),
        "value": schema.either(schema.text(), schema.number()),
    }
)


def cleaned(**arguments):
    clean = validate(SCHEMA, arguments)
    return {key: value for key, value in clean.items() if (key, value) != ("mode", "auto")}


class Validation(unittest.TestCase):
    def test_json_inside_strings_is_unpacked_where_a_string_cannot_be_meant(self):
        self.assertEqual(
            cleaned(point='{"x": 1.5}', ids="[1, 2.0]", dryRun="true", comments="[1]", value="007"),
            {"point": {"x": 1.5}, "ids": [1, 2], "dryRun": True, "comments": "[1]", "value": "007"},
        )

    def test_unset_options_are_dropped_and_defaults_filled(self):
        for unset in (None, "", "null"):
            given = dict.fromkeys(["point", "ids", "level", "mode", "limit", "typeId"], unset)
            self.assertEqual(validate(SCHEMA, given), {"mode": "auto"})
        self.assertEqual(cleaned(categories=["null"], comments=["null"]), {})

    def test_an_emptied_list_of_any_write_is_refused_and_never_unset(self):
        def narrowing_lists(member):
            for name, inner in member.get("properties", {}).items():
                if inner.get("minItems") == 1:
                    yield name, inner
                yield from narrowing_lists(inner.get("items", inner))

        writes = (tool for tool in declared_tools() if tool.effect == WRITE)
        lists = [found for tool in writes for found in narrowing_lists(tool.schema)]
        self.assertLessEqual({"roomIds", "kinds", "families", "worksetsOpen"}, set(dict(lists)))
        for name, member in lists:
            nested = schema.array(schema.fields({name: member}))
            for emptied in ("", " ", [], "[]", [None], [""]):
                with self.subTest(name, emptied=emptied), self.assertRaises(ToolError):
                    validate(nested, [{name: emptied}], writes=True)

    def test_a_lone_null_is_no_category(self):
        self.assertEqual(Selector.parse({"categories": ["null"]}), Selector.parse({}))
        self.assertNotEqual(Selector.parse({"categories": ["Doors"]}), Selector.parse({}))

    def test_blank_and_null_are_values_of_free_text(self):
        self.assertEqual(cleaned(comments="", value="null"), {"comments": "", "value": "null"})

    def test_case_and_numeric_ids_are_corrected(self):
        self.assertEqual(cleaned(mode="NONE", typeId=12), {"mode": "none", "typeId": "12"})

    def test_each_refusal_names_the_field_and_the_fix(self):
        cases = [
            ({"levl": "L1"}, "Unknown argument levl. Did you mean level"),
            ({"point": {"x": 1, "y": 2}}, "Unknown argument point.y. Accepted: x."),
            ({"point": {}}, "point.x is required"),
            ({"point": {"x": None}}, "point.x must be a number, not null"),
            ({"point": {"x": float("inf")}}, "point.x is too large"),
            ({"ids": []}, "ids needs at least 1"),
            ({"ids": "[]"}, "ids needs at least 1"),
            ({"ids": ["null"]}, "ids[0] must be a whole number"),
            ({"ids": [1, 1.5]}, "ids[1] must be a whole number, not 1.5"),
            ({"ids": [2**63]}, "too large"),
            ({"limit": True}, "limit must be a whole number, not true"),
            ({"limit": 0}, "limit must be at least 1"),
            ({"dryRun": "yes"}, "dryRun must be true or false"),
            ({"mode": "manual"}, "mode must be one of auto, none"),
            ({"level": "  "}, "level cannot be blank"),
            ({"comments": 5}, "comments must be a string"),
            ({"comments": "\ud800"}, "surrogate"),
            ({"value": [1]}, "value must be a string or a number"),
        ]
        for arguments, expected in cases:
            with self.subTest(expected), self.assertRaises(ToolError) as raised:
                validate(SCHEMA, arguments)
            self.assertEqual(raised.exception.code, "invalid_arguments")
            self.assertIn(expected, raised.exception.message)
