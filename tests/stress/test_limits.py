"""Each stated limit refuses within a cap on the server's memory and processor time."""

import resource
import tempfile
import unittest
import zipfile
from pathlib import Path

from tests.hosted.harness import ScriptHost
from tests.standins.socket import StandIn
from tests.support.client import Client
from tests.support.tables import SHEET

MIB = 1024 * 1024


class Limits(unittest.TestCase):
    def capped(self, port, memory_mib):
        client = Client("--port", port)
        self.addCleanup(client.close)
        resource.prlimit(client.process.pid, resource.RLIMIT_DATA, (memory_mib * MIB,) * 2)
        resource.prlimit(client.process.pid, resource.RLIMIT_CPU, (10, 10))
        return client

    def test_frames(self):
        with StandIn() as addin:
            client = self.capped(addin.port, 100)
            for _ in range(300):
                client.write(b"x" * MIB)
            client.write(b"\n" + b"[" * (15 * MIB) + b"\n")
            for _ in range(2):
                self.assertEqual(client.receive()["error"]["data"], {"errorCode": "too_large"})
            self.assertEqual(client.request("ping")["result"], {})

    def test_a_reply(self):
        with StandIn() as addin:
            client = self.capped(addin.port, 900)  # Bytes, text and value of a reply just under it.
            addin.fail("nonsense", reply=b'{"result":"' + b"}" * (300 * MIB))
            self.assertEqual(client.call("get_current_view_info").code, "too_large")

    def test_a_script(self):
        with StandIn() as addin:
            answer = self.capped(addin.port, 120).call("send_code_to_revit", code="墙" * 400_000)
            self.assertIn("too_large", answer.text)
            self.assertEqual(addin.methods, [])

    def test_tables(self):
        with tempfile.TemporaryDirectory() as folder, ScriptHost() as host:
            client = self.capped(host.port, 250)
            long, packed, bomb = (Path(folder, name) for name in ("a.csv", "b.xlsx", "c.xlsx"))
            for path in (long, packed):
                client.call("export_table", path=str(path), categories=["Doors"], fields=["Mark"])
            with long.open("ab") as file:
                file.write(long.read_bytes().splitlines(keepends=True)[-1] * 1_000_000)
            with (
                zipfile.ZipFile(packed) as old,
                zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as new,
            ):
                for name in old.namelist():
                    new.writestr(name, old.read(name) + b" " * (201 * MIB * (name == SHEET)))
            for path in (long, bomb):
                self.assertEqual(client.call("import_table", path=str(path)).code, "too_large")
