"""What only Windows does to `setup` and to a server that a client starts."""

import json
import os
import sys

from tests.standins.socket import StandIn
from tests.support.client import SERVER
from tests.support.commands import AtHome


class Desktop(AtHome):
    def test_settings_that_a_client_holds_open_are_left_whole(self):
        path = self.write("config.json", '{"a": 1}')
        with open(path, "rb"):
            printed = self.command("setup", "cursor", "--config", path, expect=1)
        self.assertIn("was left as it is", printed)
        self.assertEqual(self.files(), {path: b'{"a": 1}'})

    def test_a_path_that_powershell_did_not_expand(self):
        self.command("setup", "cursor", "--config", r"%APPDATA%\mcp.json")
        self.assertTrue((self.home / "Roaming/mcp.json").is_file())

    def test_the_windowless_interpreter_is_never_written(self):
        windowless = os.path.join(os.path.dirname(sys.executable), "pythonw.exe")
        printed = self.command("setup", "cursor", "--print", server=[windowless, *SERVER[1:]])
        self.assertIn(json.dumps(sys.executable), printed)

    def test_it_works_without_the_variables_that_some_clients_withhold(self):
        self.environment = {key: value for key, value in os.environ.items() if "WINE" in key}
        with StandIn() as addin:
            status = self.command("call", "revit_status", "--port", addin.port)
        self.assertTrue(json.loads(status)["data"]["documentOpen"])
        usual = os.path.expanduser(r"~\.cursor\mcp.json")
        self.assertIn(usual, self.command("setup", "cursor", "--print"))
