"""Read-only mode, the gate file, the policy file and the write log."""

import json
import tempfile
import unittest
from pathlib import Path

from tests.standins.socket import StandIn
from tests.support.client import Client
from tests.support.waiting import eventually

LEVEL = {"data": [{"name": "Guarded", "elevation": 50_000}]}


class Guarded(unittest.TestCase):
    def setUp(self):
        self.addin = StandIn().__enter__()
        self.addCleanup(self.addin.__exit__)

    def start(self, *flags, policy=None, policy_file="policy.json", **environment):
        if policy is not None:
            folder = tempfile.TemporaryDirectory()
            self.addCleanup(folder.cleanup)
            path = Path(folder.name, "revit-mcp-stdio", policy_file)
            path.parent.mkdir()
            path.write_bytes(policy if isinstance(policy, bytes) else json.dumps(policy).encode())
            environment["PROGRAMDATA"] = folder.name
        client = Client("--port", self.addin.port, "--toolsets", "all", *flags, env=environment)
        self.addCleanup(client.close)
        return client

    def assert_refused(self, client, code):
        self.assertEqual(client.call("create_level", LEVEL).code, code)
        forwarded = client.call("call_write_tool", name="create_level", arguments=LEVEL)
        self.assertEqual(forwarded.code, code)
        self.assertFalse(client.call("get_current_view_info").is_error)
        self.assertNotIn("create_level", self.addin.methods)

    def names(self, client):
        return {tool["name"] for tool in client.tools()}


class ReadOnly(Guarded):
    def test_writes_are_not_listed_found_or_run(self):
        client = self.start("--read-only")
        self.assert_refused(client, "read_only")
        writes = {"create_level", "send_code_to_revit", "call_write_tool", "operate_element"}
        self.assertEqual(self.names(client) & writes, set())
        self.assertNotIn("create_level", client.call("search_tools", query="create a level").text)

    def test_the_forwarder_that_leads_to_saving_files_is_described(self):
        client = self.start("--read-only", "--toolsets", "core")
        self.assertIn("call_write_tool", self.names(client))
        self.assertIn("inputSchema", client.call("search_tools", name="call_write_tool").data)

    def test_the_gate_file_needs_no_restart_and_stops_a_queued_write(self):
        client = self.start()
        gate = Path(client.data_dir, "read-only")
        self.addin.fail("stall", "get_selected_elements")
        client.begin_call("get_selected_elements")
        queued = client.begin_call("create_level", LEVEL)
        client.request("ping")
        eventually(lambda: "get_selected_elements" in self.addin.methods)
        gate.touch()
        self.addin.release()
        self.assertEqual(client.answer_to(queued).code, "read_only")
        self.assert_refused(client, "read_only")
        gate.unlink()
        self.assertFalse(client.call("create_level", LEVEL).is_error)

    def test_an_unlisted_tool_that_only_saves_a_file_can_still_be_reached(self):
        core = ("--toolsets", "core")
        gated = self.start(*core)
        Path(gated.data_dir, "read-only").touch()
        for client, code in (
            (self.start(*core, "--read-only"), "read_only"),
            (self.start(*core, policy={"readOnly": True}), "policy_blocked"),
            (gated, "read_only"),
        ):
            way = client.call("search_tools", name="store_project_data").data["callWith"]
            self.assertIn(way, self.names(client))
            stored = client.call(way, name="store_project_data", arguments={"project_name": "A"})
            self.assertFalse(stored.is_error, stored.text)
            self.assertTrue(Path(client.data_dir, "revit-data.db").exists())
            self.assert_refused(client, code)

    def test_the_status_says_whether_writes_are_off_by_any_means(self):
        gated = self.start()
        Path(gated.data_dir, "read-only").touch()
        for client, is_off in (
            (self.start("--read-only"), True),
            (self.start(policy={"readOnly": True}), True),
            (gated, True),
            (self.start(policy={"denyTools": ["call_write_tool", "delete_*"]}), False),
        ):
            self.assertIs(client.call("revit_status").data["readOnly"], is_off)

    def test_a_denied_forwarder_is_neither_listed_nor_run(self):
        client = self.start("--toolsets", "core", policy={"denyTools": ["call_write_tool"]})
        self.assertNotIn("call_write_tool", self.names(client))
        refused = client.call("call_write_tool", name="store_project_data")
        self.assertEqual(refused.code, "policy_blocked")

    def test_call_read_tool_never_writes(self):
        client = self.start()
        nested = {"name": "create_level", "arguments": LEVEL}
        for name, arguments in (("create_level", LEVEL), ("call_write_tool", nested)):
            self.assertTrue(client.call("call_read_tool", name=name, arguments=arguments).is_error)
        self.assertEqual(self.addin.methods, [])
        direct = client.call("get_current_view_info").text
        self.assertEqual(client.call("call_read_tool", name="get_current_view_info").text, direct)

    def test_each_write_logs_one_line(self):
        client = self.start()
        client.call("get_current_view_info")
        client.call("call_write_tool", name="create_level", arguments=json.dumps(LEVEL))
        client.close()
        (line,) = client.log
        entry = json.loads(line.partition("write ")[2])
        del entry["document"]
        expected = {"client": "test-client", "tool": "create_level", "count": 1, "outcome": "done"}
        self.assertEqual(entry, expected)


class Policy(Guarded):
    def test_read_only_cannot_be_loosened(self):
        notepad = '{\r\n"readOnly": true\r\n}\r\n'.encode("utf-16")
        client = self.start("--read-only=off", policy=notepad, REVIT_MCP_READ_ONLY="0")
        self.assert_refused(client, "policy_blocked")
        self.assertNotIn("create_level", self.names(client))

    def test_denied_tools_and_forbidden_scripts(self):
        client = self.start(policy={"denyTools": ["create_*"], "forbidScripts": True})
        self.assert_refused(client, "policy_blocked")
        self.assertIn("policy_blocked", client.call("send_code_to_revit", code="return 1;").text)
        self.assertEqual(self.addin.sent("send_code_to_revit"), [])
        self.assertIn("delete_element", self.names(client))

    def test_a_policy_that_cannot_be_understood_forbids_every_tool(self):
        twice = b'{"denyTools": ["get_*"], "denyTools": []}'
        for policy in (b"", b"{oops", twice, {"readonly": False}, {"readOnly": "no"}, {"port": 0}):
            with self.subTest(policy):
                client = self.start(policy=policy)
                self.assertEqual(self.names(client), {"revit_status"})
                self.assertIn("policy file cannot be read", client.call("revit_status").text)
                for name in ("create_level", "get_current_view_info", "store_project_data"):
                    self.assertEqual(client.call(name).code, "policy_blocked")
                    self.assertEqual(
                        client.call("call_write_tool", name=name).code, "policy_blocked"
                    )
        self.assertEqual(self.addin.methods, [])

    def test_a_policy_that_notepad_named_txt_applies(self):
        client = self.start(policy={"readOnly": True}, policy_file="policy.json.txt")
        self.assert_refused(client, "policy_blocked")

    def test_a_denied_name_that_matches_nothing_is_logged(self):
        client = self.start(policy={"denyTools": ["create_*", "delte_*"], "forbidScripts": True})
        client.close()
        (line,) = client.log
        self.assertIn("'delte_*' matches no tool", line)

    def test_the_address_is_pinned_and_paths_are_redacted(self):
        with StandIn() as approved:
            client = self.start(
                "--addin", "job", policy={"port": approved.port, "redactPaths": True}
            )
            client.call("get_current_view_info")
            stored = client.call(
                "store_project_data", project_name="P", project_path=r"C:\me\a.rvt"
            )
        self.assertEqual(self.addin.methods, [])
        self.assertIn("get_current_view_info", approved.methods)
        self.assertIn('"a.rvt"', stored.text)
