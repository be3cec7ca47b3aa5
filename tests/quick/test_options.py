"""Flags, their environment twins, and the command line's errors."""

import json
import subprocess
import unittest

from revit_mcp_stdio.tools.core.options import UsageError, parse_options
from tests.standins.socket import StandIn
from tests.support.client import SERVER, clean_environment


class Options(unittest.TestCase):
    def test_defaults(self):
        options, words = parse_options(
            [], {"REVIT_MCP_HOST": "another server's", "REVIT_MCP_PORT": ""}
        )
        found = (options.host, options.port, options.wait, options.timeout, options.toolsets, words)
        self.assertEqual(found, ("localhost", 8080, 50, 600, ("core",), []))

    def test_a_flag_beats_its_twin_and_other_words_are_left_for_a_command(self):
        environment = {
            "REVIT_MCP_PORT": "1",
            "REVIT_MCP_READ_ONLY": "1",
            "REVIT_MCP_ADDIN_HOST": "pc",
        }
        options, words = parse_options(["setup", "--port=2", "codex", "--print"], environment)
        self.assertEqual((options.port, options.read_only, options.host), (2, True, "pc"))
        self.assertEqual(words, ["setup", "codex", "--print"])

    def test_a_wrong_value_is_refused_rather_than_defaulted(self):
        for arguments in (["--port", "0"], ["--timeout", "3601"], ["--wait", "nan"], ["--port"],
                          ["--toolsets", "core,nope"], ["--data-dir", "--read-only"]):  # fmt: skip
            with self.subTest(arguments), self.assertRaises(UsageError):
                parse_options(arguments, {})
        with self.assertRaisesRegex(UsageError, "REVIT_MCP_READ_ONLY"):
            parse_options([], {"REVIT_MCP_READ_ONLY": "ture"})

    def test_an_address_with_a_secret_is_refused_without_showing_it(self):
        for url in ("http://jo:hunter2@127.0.0.1:1", "http://127.0.0.1:1/?token=hunter2"):
            with self.subTest(url), self.assertRaises(UsageError) as raised:
                parse_options(["--url", url], {})
            self.assertNotIn("hunter2", str(raised.exception))


class CommandLine(unittest.TestCase):
    def command(self, *words, stdin=b""):
        return subprocess.run(
            [*SERVER, *map(str, words)], input=stdin, capture_output=True, env=clean_environment()
        )

    def test_a_refused_write_is_logged_with_its_document(self):
        done = self.command("--read-only", "call", "move_elements", '{"document": "Tower"}')
        self.assertIn(b'"document":"Tower","count":0,"outcome":"read_only"', done.stderr)

    def test_a_misspelt_flag_never_starts_a_server(self):
        done = self.command("--readonly")
        self.assertEqual((done.returncode, done.stdout), (2, b""))
        self.assertIn(b"--read-only", done.stderr)

    def test_call_prints_the_answer_and_its_exit_code_says_what_happened(self):
        level = '{"data":[{"name":"Étage 墙","elevation":50000}]}'
        with StandIn() as addin:
            call = ["--port", addin.port, "call"]
            done = self.command(*call, "create_level", "-", stdin=level.encode("utf-8-sig"))
            self.assertEqual(done.returncode, 0, done.stdout)
            self.assertIn("Étage 墙", done.stdout.decode())
            self.assertEqual(self.command(*call, "create_level", "{data:1}").returncode, 2)
            self.assertEqual(self.command(*call, "no_such_tool").returncode, 2)
            addin.disabled.add("get_current_view_info")
            done = self.command(*call, "get_current_view_info")
            self.assertEqual(done.returncode, 1)
            self.assertEqual(json.loads(done.stdout)["errorCode"], "command_disabled")
            addin.fail("reset_after", "create_level")
            other = level.replace("Étage", "Other")
            self.assertEqual(self.command(*call, "create_level", other).returncode, 4)
