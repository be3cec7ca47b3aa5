"""The in-place editors of JSON and TOML settings."""

import json
import unittest

from revit_mcp_stdio.tools.commands import setup_json, setup_toml

SETTINGS = {"command": "C:\\José 🏠\\python.exe", "args": ["D:\\O'Neil\\u", 'a "b" # c']}


class EditingTest(unittest.TestCase):
    def assert_only_adds(self, syntax, table, text):
        """Returns the edited text, after checking that it still holds all of `text`, in order."""
        edited = syntax.update(text, table, SETTINGS)
        characters = iter(edited)
        self.assertTrue(all(character in characters for character in text), edited)
        self.assertLessEqual(SETTINGS.items(), syntax.read(edited, table).items())
        self.assertEqual(syntax.update(edited, table, SETTINGS), edited)
        if "\r\n" in text:
            self.assertNotIn("\n", edited.replace("\r\n", ""))
        return edited


class Json(EditingTest):
    TABLE = ("servers", "ours")

    def test_plain_json_stays_plain_and_keeps_its_numbers(self):
        for text in [
            "",
            " \n",
            "{}",
            '{"n":1.10,"big":1e400,"servers":{}}',
            '{\n\t"a": "//,}"\n}\n',
        ]:
            edited = json.loads(self.assert_only_adds(setup_json, self.TABLE, text))
            self.assertEqual(
                edited, {**json.loads(text.strip() or "{}"), "servers": {"ours": SETTINGS}}
            )

    def test_comments_and_trailing_commas_stay(self):
        for text in [
            "// nothing yet",
            '{ // "servers": {\r\n}',
            '/* { */ {\r\n  "servers": {\r\n    "a": {"args": [1,],} // one, two\r\n  },\r\n}\r\n',
            '{"servers": {"a": {}, /* , */ }}',
            '{"projects": {"servers": {"ours": 1}}, "url": "http://x/*"}',
        ]:
            self.assert_only_adds(setup_json, self.TABLE, text)

    def test_an_entry_keeps_its_other_settings(self):
        text = '{"servers": {"ours": {"env": {"A": "1"}, /* why */ "command": "old"}}}'
        edited = setup_json.update(text, self.TABLE, SETTINGS)
        self.assertEqual(setup_json.read(edited, self.TABLE), {"env": {"A": "1"}, **SETTINGS})
        self.assertIn("/* why */", edited)

    def test_null_is_no_setting(self):
        edited = setup_json.update('{"servers": null}', self.TABLE, SETTINGS)
        self.assertEqual(json.loads(edited), {"servers": {"ours": SETTINGS}})

    def test_doubtful_text_is_refused(self):
        twice = '{"servers": {"a": 1}, "servers": {}}'
        for text in ["[]", "null", "{,}", '{"a": 1', "{} {}", "{} /*", '{"servers": []}', twice]:
            with self.subTest(text), self.assertRaises(ValueError):
                setup_json.update(text, self.TABLE, SETTINGS)


TOML_SAMPLES = [
    "",
    'model = "x" # no newline at the end',
    "when = 1979-05-27 07:32:00Z\r\n[mcp_servers.other]\r\ncommand = 'C:\\x'\r\n",
    'notes = """\n[mcp_servers.ours]\n\\""""\nmore = \'\'\'\nargs = 1\'\'\'\n',
    "[projects.'C:\\a.b']\nlist = [\n  [1], # ]\n  {a.b = \"}\"},\n]\n[[hooks]]\n[[hooks]]\n",
    "[mcp_servers]\nother = { command = 'x' }\n",
    "[mcp_servers.ours.env]\nA = '1'\n",
    '[ mcp_servers . "ours" ] # mine\nstartup_timeout_sec = 20\n\n# next\n[tui]\n',
]


class Toml(EditingTest):
    TABLE = ("mcp_servers", "ours")

    def test_other_text_stays(self):
        for text in TOML_SAMPLES:
            self.assert_only_adds(setup_toml, self.TABLE, text)

    def test_an_entry_is_changed_where_it_stands(self):
        text = "[mcp_servers.ours]\ncommand = 'old' # why\nargs = [\n 'a',\n]\n[b]\nargs = 1\n"
        self.assertEqual(
            setup_toml.update(text, self.TABLE, {"command": "new", "args": []}),
            '[mcp_servers.ours]\ncommand = "new" # why\nargs = []\n[b]\nargs = 1\n',
        )

    def test_doubtful_text_is_refused(self):
        for text in [
            "mcp_servers = {}",
            "mcp_servers.ours.command = 'x'",
            "[mcp_servers]\nours = {}",
            "[[mcp_servers]]",
            "[mcp_servers.ours]\n[mcp_servers.ours]",
            'a = "open',
            "a = [1,",
            "a = word",
            "# old Mac line ends\ra = 1\r",
            'a = "C:\\Users"',
            '{"a": 1}',
        ]:
            with self.subTest(text), self.assertRaises(ValueError):
                setup_toml.update(text, self.TABLE, SETTINGS)
