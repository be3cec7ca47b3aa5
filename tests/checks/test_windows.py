"""Under Windows Python in Wine: the test suites, and a new user's way from one copied file."""

import json
import shutil
import unittest
from concurrent.futures import ThreadPoolExecutor

from tests import ROOT
from tests.hosted.harness import ScriptHost
from tests.standins.socket import StandIn
from tests.support.client import Client
from tests.support.wine import Wine
from tests.tooling import dist

TEXT = "Étage 日本語 🏠"


class Windows(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.wine = Wine().__enter__()
        cls.addClassCleanup(cls.wine.__exit__)
        # As in the embeddable package: the ._pth file fixes sys.path and ignores the environment.
        folder = cls.wine.prefix / "drive_c/Outils BIM é日"
        shutil.copytree(cls.wine.python, folder, ignore=shutil.ignore_patterns("*.pdb"))
        (folder / "python311._pth").write_text("Lib\nDLLs\n")
        cls.program = [folder / "python.exe", rf"C:\{folder.name}\revit-mcp-stdio.pyz"]
        shutil.copy(dist.for_tests()[0], folder)

    def succeed(self, *command, **options):
        status, output = self.wine.run(*command, **options)
        self.assertEqual(status, 0, output)
        return output

    def as_user(self, *words):
        return self.succeed(*self.program, *words, cwd=self.wine.prefix / "drive_c")

    def set_up_claude(self, port):
        """Runs `setup`, and returns the command that it wrote."""
        roaming = next(self.wine.prefix.glob("drive_c/users/*/AppData/Roaming"))
        config = roaming / "Claude/claude_desktop_config.json"
        config.parent.mkdir(exist_ok=True)
        config.write_bytes(f'\ufeff{{\r\n  "note": "{TEXT}"\r\n}}\r\n'.encode())
        self.assertIn(r"Outils BIM é日", self.as_user("setup", "claude-desktop", "--port", port))
        settings = json.loads(config.read_bytes().decode())
        self.assertEqual(settings["note"], TEXT)
        entry = settings["mcpServers"]["revit-mcp-stdio"]
        return [entry["command"], *entry["args"]]

    def started(self, command):
        client = Client(command=[self.wine.program, *command], env=self.wine.variables)
        self.addCleanup(client.close)
        return client

    def test_the_suites_pass(self):
        self.assertTrue(list(ROOT.glob("tests/windows/test_*.py")))
        output = self.succeed(self.wine.python / "python.exe", "-m", "tests", "quick", "windows")
        self.assertRegex(output, r"\d+ passed, 0 failed")

    def test_the_archive_is_set_up_diagnosed_and_used(self):
        isolated = self.succeed(self.program[0], "-c", "import sys; print(sys.flags.isolated)")
        self.assertEqual(isolated, "1\n", "the ._pth file is not in force")
        with ScriptHost() as host:
            command = self.set_up_claude(host.port)
            diagnosis = self.as_user("doctor", "--port", host.port)
            self.assertRegex(diagnosis, "(?s)ok +Scripts run.*ok +Claude Desktop .* is set up")
            self.assertRegex(
                self.as_user("doctor", "--self-test", "--port", host.port),
                r"\n\d\d+ ok, .*\nNothing failed.\n$",
            )

            def add_levels(client, first):
                for number in range(first, first + 10):
                    code = f"return Level.Create(document, {number}).Name = (string)parameters[0];"
                    name = f"{TEXT} {number}"
                    answer = client.call("send_code_to_revit", code=code, parameters=[name])
                    self.assertIn(f'Result: "{name}"', answer.text)

            clients = [self.started(command), self.started(command)]
            with ThreadPoolExecutor() as pool:
                list(pool.map(add_levels, clients, (100, 110)))
            names = [
                one["name"] for one in clients[0].call("list_catalog", section="levels").records
            ]
            self.assertEqual(names[3:], [f"{TEXT} {number}" for number in range(100, 120)])
            self.assertEqual(len(host.undo_entries()), 20)

    def test_the_unpacked_zip_is_set_up_and_used_as_the_readme_says(self):
        folder = self.wine.prefix / "drive_c/My Tools/revit-mcp-stdio-main"
        for part in ("protocol", "tools"):
            shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("*.pyc"))
        shutil.copy(ROOT / "server.py", folder)
        config = folder / "mcp.json"
        with ScriptHost() as host:
            server = [self.program[0], "server.py", "--port", host.port]
            self.succeed(*server, "setup", "cursor", "--config", config.name, cwd=folder)
            diagnosis = self.succeed(*server, "doctor", "--config", config.name, cwd=folder)
            self.assertIn("No problem found", diagnosis)
            entry = json.loads(config.read_bytes())["mcpServers"]["revit-mcp-stdio"]
            client = self.started([entry["command"], *entry["args"]])
            self.assertEqual(client.call("query_elements", categories=["Doors"]).data["total"], 4)

    def test_two_servers_take_turns_at_a_stock_command(self):
        """The add-in has one result slot for it, so only our lock keeps the answers apart."""

        def ask(client, category):
            return [
                client.call("ai_element_filter", data={"filterCategory": category}).data
                for _ in range(30)
            ]

        with StandIn() as addin:
            command = self.set_up_claude(addin.port)
            clients = [self.started(command), self.started(command)]
            categories = ["OST_Walls", "OST_Doors"]
            alone = [ask(*pair) for pair in zip(clients, categories)]
            self.assertNotEqual(*alone)
            with ThreadPoolExecutor() as pool:
                self.assertEqual(list(pool.map(ask, clients, categories)), alone)
