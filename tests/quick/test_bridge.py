"""The bridge to the RevitAiTools add-in. Every server here is told the stand-in's own port."""

import contextlib
import itertools
import json
import os
import socket
import tempfile
import time
import unittest
from pathlib import Path
from unittest import mock

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.protocol.http import addin
from revit_mcp_stdio.protocol.patience import Patience
from tests.standins.http_addin import HttpStandIn
from tests.support.client import Client, clean_environment
from tests.support.loopback_http import LoopbackHttp


class Bridge(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        stack = contextlib.ExitStack()
        cls.addClassCleanup(stack.close)
        cls.home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cls.addin = stack.enter_context(HttpStandIn())
        cls.client = stack.enter_context(cls.server())

    @classmethod
    def server(cls, *flags, **env):
        env = {"LOCALAPPDATA": cls.home, "REVIBE_MCP_HTTP_TOKEN": cls.addin.token, **env}
        return Client("--addin", "http", "--url", cls.addin.url, *flags, env=env)

    def setUp(self):
        self.addin.reset()
        self.call = self.client.call

    def write(self, client=None):
        return (client or self.client).call("call_write_tool", name="create_level")

    def on_call(self, change):
        self.addin.tamper = lambda request, answer: (
            change(*answer) if b"create_level" in request.body else answer
        )

    def test_only_the_way_in_is_listed(self):
        names = {tool["name"] for tool in self.client.tools()}
        ways_in = {"search_tools", "call_read_tool", "call_write_tool"}
        self.assertEqual(names, {"revit_status", "get_result", *ways_in})
        for answer in (self.call("model_health"), self.call("call_read_tool", name="model_health")):
            self.assertEqual(answer.code, "unsupported")
            self.assertIn("--addin job", answer.text)
        self.assertEqual(self.call("revit_status").data["addinVersion"], "9.9")

    def test_browsing_goes_from_categories_to_one_schema(self):
        counts = dict(self.call("search_tools").data["rows"])
        self.assertEqual((len(counts), sum(counts.values())), (47, 1400))
        walls = self.call("search_tools", toolset="wall").data["rows"]
        self.assertEqual(walls, [["get_walls", "call_read_tool", "The walls of a level"]])
        for name, argument in (("get_walls", "levelId"), ("delete_elements", "elementIds")):
            schema = self.call("search_tools", name=name).data["inputSchema"]
            self.assertIn(argument, schema["properties"])
        found = self.call("search_tools", query="add a storey").records[0]
        self.assertEqual((found["name"], found["callWith"]), ("create_level", "call_write_tool"))
        self.assertIn("get_walls", self.call("search_tools", name="get_wall").json["error"])
        self.assertIn("Wall", self.call("search_tools", toolset="Walls").json["error"])

    def test_a_short_list_is_filled_in_by_the_add_ins_own_search(self):
        self.addin.lists_everything = False
        with self.server() as client:
            self.assertEqual(client.call("search_tools").json["skippedCount"], 1)
            self.assertEqual(
                client.call("search_tools", query="walls").records[0]["name"], "get_walls"
            )
            self.assertEqual(
                client.call("search_tools", name="create_level").data["toolset"], "Level"
            )
            self.assertEqual(
                client.call("call_read_tool", name="count_doors").data["ran"], "count_doors"
            )

    def test_a_tool_that_is_not_known_to_be_a_read_is_a_write(self):
        writes = ("get_or_create_sheet", "delete_elements", "no_such_tool")
        with self.server("--read-only") as client:
            for name in writes:
                self.assertEqual(self.call("call_read_tool", name=name).code, "read_only")
                self.assertEqual(client.call("call_write_tool", name=name).code, "read_only")
            self.assertEqual(client.call("search_tools", query="storey").data["total"], 0)
            self.assertFalse(client.call("call_read_tool", name="get_walls").is_error)
        self.assertFalse({name for name, _ in self.addin.calls} & set(writes))

    def test_arguments_pass_unchanged_even_where_we_have_a_tool_of_that_name(self):
        arguments = {"elementIds": [2**40], "dryRun": None}
        asked = self.call("call_write_tool", name="delete_elements", arguments=arguments).data
        confirmed = {**arguments, "confirmToken": asked["confirmToken"]}
        answer = self.call("call_write_tool", name="delete_elements", arguments=confirmed)
        self.assertEqual(self.addin.calls[-1], ("delete_elements", arguments))
        self.assertIn("feet", answer.json["units"])

    def test_both_spellings_of_the_envelope_wherever_it_sits(self):
        for variant in itertools.product((False, True), ("text", "structuredContent", "bare")):
            with self.subTest(variant):
                self.addin.pascal_case, self.addin.placement = variant
                for data in ({"error": "just data"}, [], None):
                    self.addin.envelopes["create_level"] = {"data": data}
                    self.assertEqual(self.write().data, data)
                self.addin.envelopes["create_level"] = {"error": "Too high", "errorCode": "RANGE"}
                answer = self.write()
                self.assertEqual(answer.code, "revit_error")
                self.assertRegex(answer.text, "Too high.*RANGE")

    def test_a_write_without_a_clear_answer_is_outcome_unknown_and_not_repeated(self):
        unclear = [
            lambda *_: None,
            lambda *_: (200, b'{"jsonrpc', {"Content-Length": 99, "Connection": "close"}),
            lambda *_: (500, b"", {}),
            lambda status, body, headers: (status, {**body, "id": "another"}, headers),
            lambda s, body, h: (s, {**body, "error": {"code": -32000, "message": "Timed out"}}, h),
        ]
        for count, change in enumerate(unclear, 1):
            self.on_call(change)
            self.assertEqual(self.write().code, "outcome_unknown")
            self.assertEqual(self.addin.calls.count(("create_level", {})), count)

    def test_a_call_needs_neither_the_notification_nor_the_list_to_be_answered(self):
        def bare(request, answer):
            if b"tools/list" in request.body:
                return 200, {"jsonrpc": "2.0", "error": {"code": -32603, "message": "No"}}, {}
            return None if b"notifications/" in request.body else answer

        self.addin.tamper = bare
        with self.server() as client:
            for name in ("create_level", "get_or_create_sheet"):
                self.assertEqual(client.call("call_write_tool", name=name).data, {"ran": name})

    def test_a_session_that_ended_is_begun_again(self):
        for session in ("first", "second"):
            self.addin.session = session
            self.assertEqual(self.write().data, {"ran": "create_level"})
        self.assertEqual(self.addin.calls.count(("create_level", {})), 2)

    def test_the_token_stays_out_of_results_logs_proxies_and_redirects(self):
        elsewhere = LoopbackHttp(lambda request: (200, {}, {}))
        self.addCleanup(elsewhere.close)
        token, token_file = self.addin.token, self.home / "token.txt"
        token_file.write_text("an-old-token")
        proxies = {"http_proxy": elsewhere.url, "HTTP_PROXY": elsewhere.url, "no_proxy": ""}
        with self.server("--token-file", token_file, **proxies) as client:
            answers = [self.write(client)]
            token_file.write_text(token)
            self.addin.envelopes["create_level"] = {"data": {"echo": f"Bearer {token}"}}
            answers += [self.write(client), client.call("revit_status")]
            self.on_call(lambda *_: (307, b"", {"Location": elsewhere.url}))
            answers.append(self.write(client))
        self.assertEqual([answer.is_error for answer in answers], [True, False, False, True])
        self.assertEqual(elsewhere.requests, [])
        said = "".join([*client.log, *(answer.text for answer in answers)])
        self.assertNotIn(token, said)
        self.assertNotIn("an-old-token", said)


class Locating(unittest.TestCase):
    """A port is probed only where several files compete, and those ports are our own."""

    def setUp(self):
        home = tempfile.TemporaryDirectory()
        self.addCleanup(home.cleanup)
        self.folder = Path(home.name, "RevitAiTools", "mcp")
        self.folder.mkdir(parents=True)
        environment = {**clean_environment(LOCALAPPDATA=home.name), "REVIBE_MCP_HTTP_TOKEN": ""}
        patch = mock.patch.dict(os.environ, environment, clear=True)
        patch.start()
        self.addCleanup(patch.stop)

    def port_file(self, process_id, age=0, **facts):
        path = self.folder / f"revit-mcp-{process_id}.json"
        path.write_text(json.dumps(facts))
        os.utime(path, (time.time() - age,) * 2)

    def own_port(self, *, listening):
        bound = socket.socket()
        self.addCleanup(bound.close)
        bound.bind(("127.0.0.1", 0))
        if listening:
            bound.listen()
        return bound.getsockname()[1]

    def test_a_port_files_token_is_for_its_own_port_and_a_live_process(self):
        self.port_file(2**31 - 8, port=self.own_port(listening=False), token="of a dead process")
        self.assertEqual(addin.locate(None, None), ("http://127.0.0.1:18765/mcp", None))
        port = self.own_port(listening=False)
        self.port_file(os.getpid(), Port=port, Token="ours")
        self.assertEqual(addin.locate(None, None), (f"http://127.0.0.1:{port}/mcp", "ours"))
        self.assertEqual(addin.locate(f"http://localhost:{port}/mcp", None).token, "ours")
        for url in (f"http://127.0.0.1:{port - 1}/mcp", f"http://revit.invalid:{port}/mcp"):
            self.assertIsNone(addin.locate(url, None).token)

    @mock.patch.object(addin, "is_running", lambda process_id: True)
    def test_old_files_whose_process_ids_were_reused_are_passed_over(self):
        port = self.own_port(listening=True)
        self.port_file(1, age=60, port=self.own_port(listening=False), token="closed")
        for process_id, age in ((2, 60), (3, 0), (4, 60)):
            self.port_file(process_id, age, port=port, token="old" if age else "ours")
        self.assertEqual(addin.locate(None, None), (f"http://127.0.0.1:{port}/mcp", "ours"))
        self.port_file(5, port=self.own_port(listening=True), token="a second Revit's")
        with self.assertRaisesRegex(ToolError, f"Several Revits.*:{port}/mcp"):
            addin.locate(None, None)

    def test_no_more_than_600_requests_in_any_minute(self):
        now = [0.0]
        limit = addin.RateLimit(lambda: now[0])
        for _ in range(600):
            now[0] += 0.01
            limit.wait_for_turn(Patience(60))
        now[0] = addin.WINDOW_SECONDS + 0.015
        limit.wait_for_turn(Patience(5))
        with self.assertRaisesRegex(ToolError, "600 requests"):
            limit.wait_for_turn(Patience(0.01))
