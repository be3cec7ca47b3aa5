"""The journal's file, and list_changes on every add-in."""

import json
import shutil
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from revit_mcp_stdio.tools.core import journal, pipeline
from revit_mcp_stdio.tools.core.options import parse_options
from revit_mcp_stdio.tools.core.record import WRITE, tool
from revit_mcp_stdio.tools.core.session import Session
from tests.standins.job.served import JobTest
from tests.standins.socket import StandIn
from tests.support.client import Client
from tests.support.commands import AtHome

SELECT = {"data": {"elementIds": [320], "action": "Select"}}


class OnTheSocketAddin(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.file = self.folder / "journal.jsonl"
        self.addin = StandIn().__enter__()
        self.addCleanup(self.addin.__exit__, None, None, None)

    def server(self, *flags):
        client = Client("--port", self.addin.port, "--data-dir", self.folder, *flags)
        self.addCleanup(client.close)
        return client

    def test_two_servers_share_it_and_a_third_reads_it(self):
        servers = [self.server(), self.server()]
        begun = [(s, s.begin_call("operate_element", SELECT)) for _ in range(15) for s in servers]
        for server, request in begun:
            self.assertFalse(server.answer_to(request).is_error)
        answer = self.server("--read-only").call("list_changes", limit=1)
        self.assertEqual((answer.data["total"], answer.data["hasMore"]), (30, True))
        wanted = {"tool": "operate_element", "client": "test-client", "ids": {"named": [320]}}
        self.assertLessEqual(wanted.items(), answer.records[0].items())
        self.assertNotIn("skipped", answer.json)

    def test_a_torn_line_and_a_later_version_cost_only_themselves(self):
        self.file.write_bytes(b'{"version":2}\n{"version":1,"tool":"\xc3')
        client = self.server()
        client.call("operate_element", SELECT)
        answer = client.call("list_changes")
        self.assertEqual((answer.data["total"], answer.json["skippedCount"]), (1, 2))

    def test_its_folder_can_be_deleted_while_a_server_runs(self):
        client = self.server()
        client.call("operate_element", SELECT)
        shutil.rmtree(self.folder)
        self.assertNotIn("journalError", client.call("operate_element", SELECT).json)
        self.assertEqual(client.call("list_changes").data["total"], 1)

    def test_filters(self):
        client = self.server()
        for day, document, ids in ((1, "Tower", [7, 8]), (3, "Annex_detached", [9])):
            entry = {"time": f"2026-03-0{day}T12:00:00Z", "tool": f"t{day}", "document": document}
            journal.append(str(self.folder), {**entry, "ids": {"changed": ids}})
        for filters, tools in [
            ({}, ["t3", "t1"]),
            ({"document": "tow"}, ["t1"]),
            ({"document": "C:\\Models\\Tower.RVT"}, ["t1"]),
            ({"document": "C:\\Models\\Tow.rvt"}, []),
            ({"document": "Annex.rvt"}, ["t3"]),
            ({"tool": "set_parameter"}, []),
            ({"tool": "t3"}, ["t3"]),
            ({"elementId": 8}, ["t1"]),
            ({"since": "2026-03-01T13:30+02:00"}, ["t3", "t1"]),
            ({"since": "2026-03-01T13:30Z"}, ["t3"]),
        ]:
            found = client.call("list_changes", filters).records
            self.assertEqual([row["tool"] for row in found], tools, filters)
        self.assertEqual(client.call("list_changes", since="today").code, "invalid_arguments")
        self.assertIn("set_parameter", client.call("list_changes", tool="set-parameter").text)

    def test_the_files_are_bounded_and_keep_the_newest(self):
        with mock.patch.object(journal, "MAX_BYTES", 200):
            for number in range(100):
                journal.append(str(self.folder), {"number": number})
        self.assertLessEqual(sum(f.stat().st_size for f in self.folder.glob("*.jsonl")), 400)
        numbers = [entry["number"] for entry in journal.read(str(self.folder)).entries]
        self.assertEqual(numbers, list(range(numbers[0], 100)))
        self.assertGreater(len(numbers), 7)

    def test_a_new_tool_is_in_it_with_paths_redacted_and_cuts_counted(self):
        @tool(effect=WRITE, description="Says what it did.")
        def novel(call):
            rows = [[n, "Source", None, "C:\\Secret\\b.rvt"] for n in range(2500)]
            rows[0][3] = f"{'x' * 290} C:\\Secret\\{'y' * 50}.rvt"  # The cut falls in the path.
            columns = ["id", "parameter", "before", "after"]
            said = {"summary": "Used C:\\Secret\\a.rvt.", "saved": "C:\\Secret\\a.rvt"}
            return {**said, "columns": columns, "rows": rows}

        flags = ["--data-dir", str(self.folder), "--redact-paths"]
        with (
            mock.patch.object(pipeline, "log"),
            mock.patch("revit_mcp_stdio.protocol.log.filter_with"),
        ):
            pipeline.run(pipeline.Call(Session(parse_options(flags, {})[0]), novel, {}, "test"))
        self.assertNotIn("Secret", self.file.read_text())
        entry = json.loads(self.file.read_text())
        self.assertEqual(entry["path"], "a.rvt")
        self.assertEqual(entry["values"][0][3], f"{'x' * 290} {'y' * 9}...")
        self.assertEqual(entry["values"][1], [1, "Source", None, "b.rvt", None])
        self.assertEqual(entry["leftOut"], {"named": 500, "values": 1500})


class OnTheJobAddin(JobTest):
    def test_only_what_was_written_is_listed(self):
        mark = {"elementId": 101, "parameter": "Mark", "value": "X"}
        self.call("set_parameter", mark, dryRun=True)
        self.call("set_parameter", mark, elementId=999)
        self.call("save_document", document="Sample")
        self.call("set_parameter", mark)
        (entry,) = self.call("list_changes").records
        self.assertEqual(entry["values"], [[101, "Mark", "W1", "X", None]])


class FailedScripts(JobTest):
    def test_one_is_listed_unless_it_was_rolled_back(self):
        for rolled_back, listed in ((True, 0), (False, 1)):
            data = {"exceptionType": "X", "rolledBack": rolled_back}
            self.addin.overrides["execute-code"] = {"success": False, "error": "No", "data": data}
            self.assert_fails(self.call("send_code_to_revit", code="x"), "script_error")
            self.assertEqual(self.call("list_changes").data["total"], listed)


class AScriptsValue(JobTest, AtHome):
    def test_it_is_never_taken_for_a_plan(self):
        AtHome.setUp(self)
        self.environment["LOCALAPPDATA"] = str(type(self).home)
        value = {"needsConfirmation": True, "contextToken": "theirs"}
        self.addin.overrides["execute-code"] = {"data": {"returnValue": value}}
        call = "--addin", "job", "call", "--yes"
        printed = self.command(*call, "send_code_to_revit", '{"code": "return 1;"}')
        self.assertIn('"outcome":"done"', printed)
        self.assertIn("send_code_to_revit", self.command(*call, "list_changes"))
