"""The lists of choices, against the values that Autodesk's sample projects hold."""

import gzip
import json
import unittest

from revit_mcp_stdio.tools.revit.enumerations import CHOICES
from tests.field import DATA

LABELS = {
    "Function": "FUNCTION_PARAM",
    "Location Line": "WALL_KEY_REF_PARAM",
    "Column Style": "SLANTED_COLUMN_TYPE_PARAM",
    "y Justification": "Y_JUSTIFICATION",
    "z Justification": "Z_JUSTIFICATION",
    "yz Justification": "YZ_JUSTIFICATION",
    "Detail Level": "VIEW_DETAIL_LEVEL",
    "Discipline": "VIEW_DISCIPLINE",
}


class RealChoices(unittest.TestCase):
    def test_every_value_in_use_is_a_choice(self):
        used = {label: set() for label in LABELS}
        for model in ("house", "snowdon-structural"):
            with gzip.open(DATA / "models" / f"{model}.jsonl.gz", "rt", encoding="utf-8") as dump:
                for line in dump:
                    for label, storage, value, *_ in json.loads(line).get("parameters", ()):
                        if storage == "Integer" and label in used:
                            used[label].add(value)
        for label, values in used.items():
            with self.subTest(label):
                self.assertTrue(values)
                self.assertLessEqual(values, CHOICES[LABELS[label]].keys())
