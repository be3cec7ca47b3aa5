"""Our English category labels, against those that Revit gave."""

import gzip
import json
import unittest
from collections import Counter

from revit_mcp_stdio.tools.revit import categories
from tests.field import DATA

MODELS = DATA / "models"


def labels_in_use():
    """The label of each category that some element of a real model has."""
    found = {}
    for path in MODELS.glob("*.jsonl.gz"):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            header = json.loads(lines.readline())
        found.update({member: label for label, member in header["categories"].items() if member})
    return found


class Labels(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.in_use = labels_in_use()
        listed = json.loads((MODELS / "category-labels.json").read_text(encoding="utf-8"))
        cls.labels = {**listed, **cls.in_use}
        cls.holders = Counter(cls.labels.values())

    def test_each_label_is_the_one_that_revit_shows(self):
        self.assertGreater(len(self.labels), 300)
        ours = {member: categories.display_name(member) for member in self.labels}
        self.assertEqual(ours, self.labels)

    def test_a_label_in_use_finds_its_category(self):
        own = {member: label for member, label in self.in_use.items() if self.holders[label] == 1}
        # These two are also the names of OST_LegendComponents and OST_ReferenceLines.
        lost = {label for member, label in own.items() if categories.find(label) != member}
        self.assertLessEqual(lost, {"Legend Components", "Reference Lines"})
        self.assertGreater(len(own), 100)

    def test_a_shared_label_is_not_taken_for_one_of_its_holders(self):
        for label in ("Supports", "Color Fill", "Cut Pattern"):
            self.assertGreater(self.holders[label], 1)
            self.assertIsNone(categories.find(label), label)
