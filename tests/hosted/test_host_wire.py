"""The script host against what was captured from the add-in's own socket and script code."""

import json
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.hosted.harness import ScriptHost, read_reply
from tests.support.waiting import eventually

ROOT = Path(__file__).parents[2]
LINES = (ROOT / "tests/standins/socket/captures.jsonl").read_text(encoding="utf-8").splitlines()
CAPTURES = {capture["name"]: capture for capture in map(json.loads, LINES)}
NEED_SET_UP = {
    "transaction_mode_none_on_v1.0.0",
    "no_open_document_first_call",
    "no_open_document_after_earlier_call",
    "timeout_after_60_s",
    "next_call_after_timeout",
}
# Holds the UI thread in the middle of a script for as long as a file exists.
HELD = """
var gate = (string)parameters[0];
System.IO.File.WriteAllText(gate, "");
while (System.IO.File.Exists(gate)) System.Threading.Thread.Sleep(5);
"""


class WireTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.host = ScriptHost().start()
        cls.addClassCleanup(cls.host.stop)

    def setUp(self):
        self.host.reset(version="current", timeout=60, events="merge")
        self.pool = ThreadPoolExecutor()
        self.addCleanup(self.pool.shutdown)

    def exchange(self, text):
        with self.host.connect() as connection:
            connection.sendall(text.encode())
            return read_reply(connection).decode()

    def replay(self, name):
        self.assertEqual(self.exchange(CAPTURES[name]["sent"]), CAPTURES[name]["received"])

    def send(self, code, *parameters):
        return self.host.request("send_code_to_revit", code=code, parameters=parameters)

    def send_without_waiting(self, code):
        """Returns once the add-in has given up on the script, which it keeps all the same."""
        self.assertEqual(self.send(code)["error"]["message"], "执行代码失败: 代码执行超时")

    def hold(self, ending):
        """Start a script that times out and stays running until the returned file is deleted."""
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        gate = Path(folder.name, "gate")
        self.host.configure(timeout=0)
        self.assertIn("error", self.send(HELD + ending, str(gate)))
        eventually(gate.exists)
        return gate

    def level_names(self):
        model = self.host.snapshot()
        return [model[key]["Name"] for key in model if key.startswith("9000")]

    def test_every_capture_that_needs_no_set_up_on_one_connection(self):
        self.assertEqual(len(CAPTURES), 24)
        with self.host.connect() as connection:
            for name in sorted(CAPTURES.keys() - NEED_SET_UP):
                with self.subTest(name):
                    connection.sendall(CAPTURES[name]["sent"].encode())
                    self.assertEqual(read_reply(connection).decode(), CAPTURES[name]["received"])

    def test_the_first_release_always_opens_a_transaction(self):
        self.host.reset(version="v1.0.0")
        self.replay("transaction_mode_none_on_v1.0.0")

    def test_no_open_document(self):
        self.host.restart()
        self.host.close_document()
        self.replay("no_open_document_first_call")
        self.host.reset()
        self.host.run('return "earlier";')
        self.host.close_document()
        self.replay("no_open_document_after_earlier_call")

    def test_the_time_out_reply(self):
        self.host.reset(timeout=0)
        self.host.block_ui()
        self.replay("timeout_after_60_s")
        self.send_without_waiting("return 0;")  # Displaces the capture's 64 s sleep.

    def test_the_call_after_a_time_out_gets_the_earlier_result(self):
        self.host.reset(events="drop")
        gate = self.hold('return "A";')
        self.host.configure(timeout=60)
        reply = self.pool.submit(self.replay, "next_call_after_timeout")
        eventually(lambda: self.host.scripts_waiting() == 1)
        gate.unlink()
        reply.result()

    def test_a_timed_out_script_runs_later_unless_another_replaces_it(self):
        for events, runs in [("merge", 1), ("drop", 1), ("queue", 2)]:
            with self.subTest(events):
                self.host.reset(timeout=0, events=events)
                self.host.block_ui()
                self.send_without_waiting('Level.Create(document, 1).Name = "First"; return 1;')
                self.send_without_waiting("Level.Create(document, 2); return 2;")
                self.host.unblock_ui()
                self.assertEqual(self.level_names(), ["Level 4", "Level 5"][:runs])

    def test_an_event_raised_during_a_script(self):
        for events, created in [("merge", ["Level 4"]), ("drop", [])]:
            with self.subTest(events):
                self.host.reset(events=events)
                gate = self.hold("return 1;")
                self.send_without_waiting("Level.Create(document, 2); return 2;")
                gate.unlink()
                self.assertEqual(self.level_names(), created)

    def test_one_read_is_8192_bytes(self):
        request = CAPTURES["numeric_id"]
        self.assertEqual(self.exchange(request["sent"].rjust(8192)), request["received"])
        expected = CAPTURES["first_part_of_split_request"]["received"].encode() * 2
        with self.host.connect() as connection, connection.makefile("rb") as replies:
            connection.sendall(request["sent"].rjust(8193).encode())
            self.assertEqual(replies.read(len(expected)), expected)

    def test_what_cannot_be_parsed(self):
        request = CAPTURES["numeric_id"]["sent"]
        nested = request.replace('{"code"', '{"x":' + "[" * 70 + "]" * 70 + ',"code"')
        for text in ["\ufeff" + request, f"[{request}]", nested]:
            self.assertEqual(json.loads(self.exchange(text))["error"]["code"], -32700)

    def test_the_value_is_serialised_after_the_commit(self):
        lazy = "return new[] { 1 }.Select(_ => document.IsModifiable);"
        self.assertEqual(self.host.run(lazy), [False])
        loop = "Level.Create(document, 9); var l = new List<object>(); l.Add(l); return l;"
        self.assertFalse(self.send(loop)["result"]["success"])
        self.assertEqual(self.level_names(), ["Level 4"])

    def test_only_loaded_assemblies_are_referenced(self):
        result = self.send("return System.Text.Json.JsonSerializer.Serialize(1);")["result"]
        self.assertIn("'Json' does not exist", result["errorMessage"])

    def test_a_restart_loses_stored_data_and_connections_but_not_the_model(self):
        self.host.run(
            'AppDomain.CurrentDomain.SetData("k", 1); return Level.Create(document, 9).Name;'
        )
        with self.host.connect() as connection:
            connection.sendall(b"\n")
            read_reply(connection)
            self.host.restart()
            with self.assertRaises(ConnectionError):
                read_reply(connection)
        self.assertIsNone(self.host.run('return AppDomain.CurrentDomain.GetData("k");'))
        self.assertEqual((self.level_names(), self.host.undo_entries()), (["Level 4"], []))

    def test_the_element_filter_shares_the_ui_thread(self):
        levels = {"filterCategory": "OST_Levels", "maxElements": 1}
        found = self.host.request("ai_element_filter", data=levels)["result"]["Response"]
        self.assertEqual([level["Name"] for level in found], ["Level 1"])
        self.host.configure(timeout=0)
        self.host.block_ui()
        error = self.host.request("ai_element_filter", data=levels)["error"]
        self.assertEqual(error["message"], "获取元素信息失败: 获取元素信息操作超时")

    def test_the_command_line_says_ready(self):
        command = [sys.executable, "-m", "tests.standins.script_host", "--port", "0"]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
            lines = [process.stdout.readline(), process.stdout.readline()]
            process.kill()
        self.assertRegex("".join(lines), r"^listening on 127\.0\.0\.1:\d+\nready\n$")
