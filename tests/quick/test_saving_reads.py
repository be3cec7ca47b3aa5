"""A read that is told to save a file is no longer a read."""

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
