"""Runs the commands that a person types, with a home folder of their own."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.support.client import SERVER, clean_environment


class AtHome(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.home = Path(os.path.realpath(folder.name), "José Müller")
        self.home.mkdir()
        self.environment = clean_environment(
            HOME=self.home,
            USERPROFILE=self.home,
            APPDATA=self.home / "Roaming",
            LOCALAPPDATA=self.home / "Local",
            PROGRAMDATA=self.home / "ProgramData",
            CODEX_HOME="",
            COPILOT_HOME="",
            CLAUDE_CONFIG_DIR="",
        )

    def command(self, *words, expect=0, server=SERVER):
        """What the command printed, stdout and then stderr."""
        done = subprocess.run(
            [*server, *map(str, words)], input=b"", capture_output=True, env=self.environment
        )
        printed = (done.stdout + done.stderr).decode(errors="replace").replace("\r\n", "\n")
        self.assertEqual(done.returncode, expect, printed)
        self.assertNotIn("Traceback", printed)
        return printed

    def write(self, name, content):
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def files(self):
        return {path: path.read_bytes() for path in self.home.rglob("*") if path.is_file()}
