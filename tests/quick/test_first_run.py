"""What spoils a first run: another Revit server, an emptied cache, an untrusted folder."""

import json
import re
import shutil
import socket
import sys

from tests import ROOT
from tests.support.commands import AtHome

NAME = "revit-mcp-stdio"
SERVERS = {
    "bim": {"command": "cmd", "args": ["/c", "npx", "-y", "mcp-server-for-revit", "--key=secret"]},
    "Revit": {"url": "http://localhost:1/mcp"},
    "AutodeskRevit": {"command": "server.exe"},
    "revit-old": {"command": "node", "disabled": True},
    "files": {"command": "npx", "args": ["mcp-files", "C:\\mcp\\Revit Projects"]},
    "brevity": {"command": "x", "args": 1},
    "broken": None,
}
CODEX = """[mcp_servers]
inline = { command = "uvx", args = ["revit-model-mcp"] }
[mcp_servers.bim]
command = "node"
args = ['C:\\revit-mcp\\build\\index.js']
[mcp_servers.revit-old]
command = "node"
enabled = false
[mcp_servers.files]
command = "npx"
"""


def named(printed):
    return set(re.findall(r'"(\S+)" in .* looks like another Revit server', printed))


class FirstRun(AtHome):
    def doctor(self, *words):
        with socket.socket() as closed:  # Bound and not listening: ours, and refuses at once.
            closed.bind(("127.0.0.1", 0))
            return self.command("doctor", "--port", closed.getsockname()[1], *words, expect=1)

    def copy_in(self, folder):
        for name in ("protocol", "tools"):
            shutil.copytree(ROOT / name, self.home / folder / name)
        return [sys.executable, "-I", "-S", shutil.copy(ROOT / "server.py", self.home / folder)]

    def test_other_revit_servers_are_named_and_kept(self):
        projects = {"C:/work": {"mcpServers": {"local": {"command": "C:\\RevitMCP.exe"}}}}
        path = self.write(".claude.json", json.dumps({"mcpServers": SERVERS, "projects": projects}))
        printed = [self.doctor(), self.command("setup", "claude-code")]
        for text in [*printed, self.doctor("--config", path)]:
            self.assertEqual(named(text), {"bim", "Revit", "AutodeskRevit", "local"})
            self.assertNotIn("secret", text)
        self.assertEqual(json.loads(path.read_bytes())["mcpServers"].keys(), {*SERVERS, NAME})

    def test_other_revit_servers_in_toml(self):
        self.write(".codex/config.toml", CODEX)
        for text in (self.command("setup", "codex"), self.doctor()):
            self.assertEqual(named(text), {"inline", "bim"})

    def test_a_copy_in_a_cache_is_not_set_up_and_an_installed_one_is(self):
        server = self.copy_in("uv/env/lib")
        self.write("uv/env/CACHEDIR.TAG", "")
        self.write("uv/env/pyvenv.cfg", "")
        self.command("setup", "cursor", server=server)
        self.write("uv/CACHEDIR.TAG", "")
        self.assertRegex(self.doctor(), "PROBLEM +Cursor .* starts from the cache")
        for words in (["gemini", "--read-only"], ["gemini", "--print"]):
            printed = self.command("setup", *words, server=server, expect=1)
            self.assertRegex(printed, f"uv tool install.*\n +{NAME} setup {' '.join(words)}\n$")
        self.assertFalse((self.home / ".gemini").exists())

    def test_clients_that_need_a_trusted_folder_say_so(self):
        self.assertNotIn("trusted", self.command("setup", "cursor") + self.doctor())
        for client, title in (("claude-code", "Claude Code"), ("gemini", "Gemini CLI")):
            for text in (self.command("setup", client), self.doctor()):
                self.assertIn(f"{title} starts no server in a folder that you have not", text)
