"""export_view's active view and `highlight`. The double's PNG lists the overrides that it drew."""

import base64
import re
import unittest

from tests.hosted.harness import ScriptHost
from tests.support.client import Client

DOORS = {"categories": ["Doors"]}


class Highlight(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.host = ScriptHost(extras=["FillPatterns", "LinkWithDucts"]).start()
        cls.addClassCleanup(cls.host.stop)
        cls.client = Client("--port", cls.host.port)
        cls.addClassCleanup(cls.client.close)

    def draw(self, **arguments):
        """The answer, and the elements that are solid red in its picture."""
        before = self.host.snapshot(), self.host.undo_entries()
        answer = self.client.call("export_view", pixelSize=32, **arguments)
        self.assertEqual((self.host.snapshot(), self.host.undo_entries()), before)
        self.assertFalse(answer.is_error, answer.text)
        png = base64.b64decode(answer.content[1]["data"])
        red = rb"Overrides of (\d+): .*CutLineColor=%d.*CutForegroundPatternId=42" % 0xE60000
        return answer, set(map(int, re.findall(red, png)))

    def test_the_active_view_is_the_default(self):
        answer, red = self.draw()
        self.assertEqual((answer.data["viewName"], red), ("Level 1", set()))

    def test_the_picture_has_the_colour_and_the_view_keeps_its_own(self):
        self.addCleanup(self.host.reset)
        self.host.run(
            "document.ActiveView.SetElementOverrides(new ElementId(2001L), "
            "new OverrideGraphicSettings().SetHalftone(true)); return null;"
        )
        for view in ("Level 1", "A101"):
            answer, red = self.draw(view=view, highlight=DOORS)
            self.assertEqual(red, {2001, 2002, 2004})
            self.assertEqual((answer.data["highlighted"], answer.data["notInView"]), (3, 1))

    def test_a_group_or_a_family_is_coloured_through_its_members(self):
        _, red = self.draw(view="{3D}", highlight={"elementIds": [5001, 2201]})
        self.assertEqual(red - {5001}, {2211, 2201, 2203})

    def test_linked_elements_are_said_to_be_left_out(self):
        answer, red = self.draw(highlight={"elementIds": [1002, "7005/1001"]})
        self.assertEqual((red, answer.json["skipped"][0]["what"]), ({1002}, "1 linked element"))
        refused = self.client.call("export_view", highlight={"elementIds": ["7005/1001"]})
        self.assertEqual(refused.code, "invalid_arguments")

    def test_it_is_guarded_as_a_dry_run_is(self):
        sent = self.host.scripts_received()
        forwarded = {"name": "export_view", "arguments": {"highlight": DOORS}}
        self.assertEqual(self.client.call("call_read_tool", forwarded).code, "read_only")
        with Client("--port", self.host.port, "--read-only") as client:
            refused = client.call("export_view", highlight=DOORS)
        self.assertEqual((refused.code, self.host.scripts_received()), ("read_only", sent))
        self.assertIn("highlight", refused.json["error"])
