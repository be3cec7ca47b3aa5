"""`setup` writes a working entry, and loses nothing of the user's."""

import json
import os
import sys

from tests.support.client import Client
from tests.support.commands import AtHome

NAME = "revit-mcp-stdio"
OTHERS = {"theme": "sombre é 日本", "mcpServers": {"files": {"command": "C:\\x.exe", "args": []}}}
DESKTOP = "Claude/claude_desktop_config.json"


def entry_in(path, key="mcpServers"):
    return json.loads(path.read_bytes())[key][NAME]


def pasted_from(printed):
    return json.JSONDecoder().raw_decode(printed, printed.index("{\n"))[0]["mcpServers"][NAME]


class Setup(AtHome):
    def test_each_client_gets_its_own_file(self):
        for client, name in [
            ("claude-desktop", f"Roaming/{DESKTOP}"),
            ("claude-code", ".claude.json"),
            ("cursor", ".cursor/mcp.json"),
            ("vscode", ".copilot/mcp-config.json"),
            ("gemini", ".gemini/settings.json"),
        ]:
            self.command("setup", client)
            self.assertEqual(entry_in(self.home / name)["command"], sys.executable)
        self.command("setup", "codex")
        self.assertIn(
            f"[mcp_servers.{NAME}]", (self.home / ".codex/config.toml").read_text("utf-8")
        )

    def test_the_store_build_and_the_vscode_profile_are_found(self):
        package = self.home / "Local/Packages/Claude_pzs8sxrjxfjjc"
        for folder in (package, self.home / "Roaming/Code/User"):
            folder.mkdir(parents=True)
        self.command("setup", "claude-desktop")
        self.command("setup", "vscode")
        self.assertIn("args", entry_in(package / "LocalCache/Roaming" / DESKTOP))
        self.assertEqual(
            entry_in(self.home / "Roaming/Code/User/mcp.json", "servers")["type"], "stdio"
        )
        self.assertEqual(len(self.files()), 2)

    def test_the_entry_starts_the_server_with_its_options_and_repeating_keeps_them(self):
        original = b"\xef\xbb\xbf" + json.dumps(OTHERS, ensure_ascii=False).encode()
        path = self.write("config.json", original)
        self.command("setup", "cursor", "--read-only", "--config", path, "--toolsets", "all")
        written = self.files()
        self.assertEqual([data for file, data in written.items() if file != path], [original])
        settings = json.loads(written[path].decode())  # Fails on a byte order mark.
        entry = settings["mcpServers"].pop(NAME)
        self.assertEqual(settings, OTHERS)
        with Client(command=[entry["command"], *entry["args"]]) as client:
            self.assertNotIn("delete_elements", [tool["name"] for tool in client.tools()])
        self.assertIn("Nothing was changed", self.command("setup", "cursor", f"--config={path}"))
        self.assertEqual(self.files(), written)
        self.assertIn("They were", self.command("setup", "cursor", "--config", path, "--wait=9"))
        self.assertEqual(entry_in(path)["args"][3:], ["--read-only", "--wait=9"])
        self.command("setup", "cursor", "--config", path, "--read-only=off")
        self.assertEqual(entry_in(path)["args"][3:], ["--read-only=off"])
        self.assertEqual(len(self.files()), 4)

    def test_the_options_of_another_launcher_are_not_taken_for_ours(self):
        for launch in (["run", "--directory", "x", "server.py"], ["--from", "x", NAME]):
            entry = {"command": "uv", "args": [*launch, "--read-only", "--data-dir", NAME]}
            path = self.write("config.json", json.dumps({"mcpServers": {NAME: entry}}))
            self.command("setup", "cursor", "--config", path)
            self.assertEqual(entry_in(path)["args"][3:], entry["args"][len(launch) :])

    def test_a_safeguard_in_the_environment_is_written_and_other_variables_are_named(self):
        self.environment.update(REVIT_MCP_READ_ONLY="1", REVIT_MCP_WAIT="9")
        self.assertIn("may not see REVIT_MCP_WAIT", self.command("setup", "cursor"))
        self.assertEqual(entry_in(self.home / ".cursor/mcp.json")["args"][3:], ["--read-only"])

    def test_a_vscode_file_of_another_name_keeps_its_shape(self):
        for text, key in [("{}", "servers"), (json.dumps(OTHERS), "mcpServers")]:
            path = self.write("copy.json", text)
            self.command("setup", "vscode", "--config", path)
            self.assertIn("args", entry_in(path, key))

    def test_a_file_that_only_the_stores_python_would_see_is_not_written(self):
        private = "PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Roaming"
        self.environment["APPDATA"] = str(self.home / private)
        self.assertIn("private copy", self.command("setup", "claude-desktop", expect=1))
        self.assertEqual(self.files(), {})

    def test_a_file_that_cannot_be_edited_is_left_with_a_snippet(self):
        for content, reason in [
            (json.dumps(OTHERS).encode("utf-16"), "UTF-8"),
            (b'{\n"a": 1\n"b": 2}', "line 3"),
        ]:
            path = self.write("config.json", content)
            printed = self.command("setup", "gemini", "--config", path, expect=1)
            self.assertIn(reason, printed)
            self.assertIn("command", pasted_from(printed))
            self.assertIn("keep that entry's options", printed)
            self.assertEqual(self.files(), {path: content})

    def test_a_read_only_file_is_left(self):
        path = self.write("config.json", "{}")
        os.chmod(path, 0o444)
        self.assertIn("read-only", self.command("setup", "cursor", "--config", path, expect=1))
        self.assertEqual(self.files(), {path: b"{}"})

    def test_the_text_to_paste_keeps_the_entrys_options(self):
        self.command("setup", "cursor", "--read-only", "--addin", "job")
        printed = self.command("setup", "cursor", "--print")
        self.assertEqual(pasted_from(printed)["args"][3:], ["--read-only", "--addin", "job"])
        os.chmod(self.home / ".cursor/mcp.json", 0o444)
        printed = self.command("setup", "cursor", "--wait=9", expect=1)
        self.assertEqual(pasted_from(printed)["args"][3:], ["--read-only", "--wait=9"])

    def test_print_and_mistakes_write_nothing(self):
        self.assertIn('"--port",', self.command("setup", "cursor", "--print", "--port", "9"))
        self.assertIn("claude-desktop", self.command("setup", "claude", expect=2))
        self.assertIn("--prnt", self.command("setup", "cursor", "--prnt", expect=2))
        self.assertIn("--config needs", self.command("setup", "cursor", "--config", expect=2))
        self.assertEqual(self.files(), {})
