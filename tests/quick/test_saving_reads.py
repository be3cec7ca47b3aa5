"""A read that is told to save a file is no longer a read."""

import os
import time
from unittest import mock

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.core.destinations import write_new
from tests.standins.job.served import JobTest

PICTURE = {"view": "Level 1"}


class SavingAPicture(JobTest):
    def test_only_the_write_forwarder_saves_it(self):
        path = self.home / "forwarded.png"
        saving = {"name": "export_view", "arguments": {**PICTURE, "path": str(path)}}
        self.assert_fails(self.call("call_read_tool", saving), "read_only", "path writes a file")
        self.assertEqual((path.exists(), self.addin.sent("export-view")), (False, []))
        self.assertEqual(self.call("call_write_tool", saving).data["localPath"], str(path))
        self.assertTrue(path.exists())

    def test_its_name_may_hold_the_date(self):
        days = {time.strftime("%Y-%m-%d.png")}
        saved = self.call("export_view", {**PICTURE, "path": str(self.home / "{date}.png")})
        days.add(time.strftime("%Y-%m-%d.png"))
        self.assertIn(os.path.basename(saved.data["localPath"]), days)
        self.assertTrue(os.path.isfile(saved.data["localPath"]))

    def test_a_full_disk_leaves_no_part_of_it(self):
        folder = self.home / "full"
        folder.mkdir()
        full = mock.patch("os.fsync", side_effect=OSError(28, "No space left on device"))
        with full, self.assertRaisesRegex(ToolError, "No space left"):
            write_new(folder / "plan.png", b"picture")
        self.assertEqual(list(folder.iterdir()), [])

    def test_clients_are_not_told_that_it_only_reads(self):
        hints = {tool["name"]: tool["annotations"] for tool in self.client.tools()}["export_view"]
        self.assertEqual((hints["readOnlyHint"], hints["destructiveHint"]), (False, False))

    def test_the_job_add_in_needs_a_view_and_cannot_highlight(self):
        for arguments in ({}, {**PICTURE, "highlight": {"categories": ["Doors"]}}):
            self.assert_fails(self.call("export_view", arguments), "unsupported", "needs a view")

    def test_without_a_path_it_is_a_read(self):
        with self.server("--read-only") as client:
            for tool, arguments in (
                ("export_view", PICTURE),
                ("call_read_tool", {"name": "export_view", "arguments": PICTURE}),
            ):
                self.assertEqual(client.call(tool, arguments).data["viewName"], "Level 1")
