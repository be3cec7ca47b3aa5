"""Being killed, and clients that stop reading."""

import contextlib
import json
import os
import random
import sqlite3
import subprocess
import tempfile
import time
import unittest
import zipfile
from pathlib import Path

from tests.hosted.harness import ScriptHost
from tests.standins.socket import StandIn
from tests.stress import SEED, scaled
from tests.support.client import SERVER, Client, clean_environment
from tests.support.waiting import eventually


class Killed(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.random = random.Random(SEED)

    def kill_during(self, flags, tool, arguments, has_begun):
        with Client(*flags) as client:
            client.begin_call(tool, arguments)
            eventually(has_begun)
            time.sleep(self.random.random() * 0.02)
            client.process.kill()

    def test_a_store_is_whole_or_absent(self):
        flags = ("--data-dir", self.folder)
        with Client(*flags) as client:
            client.call("store_project_data", project_name="P", author="Zoë")
        interrupted = 0
        for round_number in range(scaled(60)):
            rooms = [
                {"room_id": f"{round_number}-{n}", "comments": "x" * 200} for n in range(20_000)
            ]
            journal = self.folder / "revit-data.db-journal"
            self.kill_during(
                flags, "store_room_data", {"project_name": "P", "rooms": rooms}, journal.exists
            )
            interrupted += journal.exists()
            with Client(*flags) as client:
                stats = client.call("query_stored_data", query_type="stats").data
                self.assertEqual((stats["total_projects"], stats["total_rooms"] % 20_000), (1, 0))
                self.assertIn(
                    "Zoë", client.call("query_stored_data", query_type="all_projects").text
                )
            with contextlib.closing(sqlite3.connect(self.folder / "revit-data.db")) as database:
                self.assertEqual(database.execute("pragma integrity_check").fetchall(), [("ok",)])
                database.execute("pragma user_version = 0")  # A write clears a leftover journal.
        self.assertGreater(interrupted, 0)

    def test_an_export_never_damages_the_file_that_it_replaces(self):
        target = self.folder / "walls.xlsx"
        arguments = {
            "path": str(target),
            "categories": ["Walls"],
            "fields": ["Mark"],
            "overwrite": True,
        }
        kept = 0
        with ScriptHost(model="large", elements=30_000) as host:
            for _ in range(scaled(60)):
                target.write_bytes(b"last week's work")
                there = set(os.listdir(self.folder))
                self.kill_during(
                    ("--port", host.port),
                    "export_table",
                    arguments,
                    lambda there=there: (
                        set(os.listdir(self.folder)) - there or target.stat().st_size > 99
                    ),
                )
                if target.read_bytes() == b"last week's work":
                    kept += 1
                else:
                    with zipfile.ZipFile(target) as workbook:
                        self.assertIsNone(workbook.testzip())
        self.assertGreater(kept, 0)


class DeafClients(unittest.TestCase):
    def frames(self, tool, arguments, count):
        meta = {
            "io.modelcontextprotocol/protocolVersion": "2026-07-28",
            "io.modelcontextprotocol/clientCapabilities": {},
        }
        params = {"name": tool, "arguments": arguments, "_meta": meta}
        request = {"jsonrpc": "2.0", "method": "tools/call", "params": params}
        return [json.dumps({**request, "id": n}).encode() + b"\n" for n in range(count)]

    @contextlib.contextmanager
    def server(self, port):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [*SERVER, "--port", str(port)]
        with subprocess.Popen(command, **pipes, env=clean_environment(), pipesize=4096) as process:
            try:
                yield process
            finally:
                process.kill()

    def test_unread_stdout_leaves_revit_free_for_others(self):
        with StandIn() as addin, self.server(addin.port) as deaf:
            deaf.stdin.write(b"".join(self.frames("export_room_data", {}, 20)))
            deaf.stdin.flush()
            eventually(lambda: addin.methods.count("export_room_data") >= 4)
            with Client("--port", addin.port) as other:
                for number in range(20):
                    level = {"name": f"L{number}", "elevation": 10_000 + 100 * number}
                    self.assertEqual(other.call("create_level", data=[level]).data["total"], 1)
            self.assertLess(addin.methods.count("export_room_data"), 20)  # It really is stuck.
            replies = [json.loads(deaf.stdout.readline()) for _ in range(20)]
            self.assertEqual([reply["id"] for reply in replies], list(range(20)))

    def test_unread_stderr_blocks_no_write(self):
        select = {"data": {"elementIds": [320], "action": "Select"}}
        with StandIn() as addin, self.server(addin.port) as process:
            for frame in self.frames("operate_element", select, 1200):
                process.stdin.write(frame)
                process.stdin.flush()
                self.assertNotIn("isError", json.loads(process.stdout.readline())["result"])
            process.stdin.close()
            self.assertEqual(process.wait(30), 0)
