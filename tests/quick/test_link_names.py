"""Which links a name means."""

import unittest

from revit_mcp_stdio.tools.revit.names import links_called

LINKS = [
    {"id": 1, "name": "Structure.rvt : 1", "typeName": "Structure.rvt"},
    {"id": 2, "name": "Structure annex 1.rvt"},
]


class LinkNames(unittest.TestCase):
    def ids(self, name, **how):
        return [link["id"] for link in links_called(name, LINKS, **how)]

    def test_an_id_or_a_whole_name_comes_before_a_part(self):
        for name in ("1", "structure", "STRUCTURE.RVT", "Structure.rvt : 1"):
            self.assertEqual(self.ids(name), [1], name)

    def test_a_part_is_enough_unless_the_whole_name_is_asked_for(self):
        self.assertEqual((self.ids("annex"), self.ids("struct")), ([2], [1, 2]))
        self.assertEqual(self.ids("annex", whole_name=True), [])
