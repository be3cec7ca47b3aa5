"""Scripts on the add-in's forks and older builds, beside other add-ins, and on .NET 10."""

import os
import tempfile
import unittest
from pathlib import Path

from revit_mcp_stdio.tools.addins.script.running import compile_in_revit
from tests.hosted.harness import ScriptHost
from tests.hosted.scripting import ADD_UNNAMED_LEVEL, ScriptCase, result_of
from tests.support.client import Client
from tests.tooling.programs import programs

USUAL = {"version": "current", "build": "Upstream", "indented": False, "extras": []}


class Builds(ScriptCase):
    def setUp(self):
        self.host.configure(**USUAL)
        super().setUp()

    def assert_one_write(self, trips):
        self.value("return 1;")
        before = len(self.host.undo_entries())
        taken = self.round_trips(lambda: self.assertEqual(self.value(ADD_UNNAMED_LEVEL, "a"), "a"))
        self.assertEqual((taken, len(self.host.undo_entries()) - before), (trips, 1))

    def test_our_answer_is_known_indented_and_as_a_value(self):
        for settings in ({"indented": True}, {"build": "ValueResult"}, {"build": "English"}):
            with self.subTest(**settings):
                self.host.configure(**{**USUAL, **settings})
                self.assert_one_write(trips=1)

    def test_a_write_whose_wake_up_is_lost_happens_once(self):
        self.value("return 1;")
        self.host.configure(timeout=1, lostWakeUps=1)
        trips = self.round_trips(lambda: self.assertEqual(self.value(ADD_UNNAMED_LEVEL, "a"), "a"))
        self.assertGreater(trips, 1)
        self.assertEqual(len(self.host.undo_entries()), 1)

    def test_a_build_that_cannot_run_our_code_is_named_at_its_first_refusal(self):
        for build, words, most in (
            ("OldOnCore", "old command set.*Revit 2025.*Update", 1),
            ("OldOnFramework", "old command set.*C# 5.*Update", 2),
            ("BansFiles", "forbids System.IO.MemoryStream", 4),
        ):
            with self.subTest(build):
                self.host.restart()
                self.host.configure(build=build)
                before = self.host.scripts_received()
                answer = self.send("return 1;", client=self.server(self.host.port))
                self.assert_failed(answer, "unsupported")
                self.assertRegex(answer.text, words)
                self.assertLessEqual(self.host.scripts_received() - before, most)

    def test_a_read_only_document_is_named_at_once(self):
        self.value("return 1;")
        for version, most in (("current", 1), ("v1.0.0", 2)):
            self.host.reset(version=version, extras=["ReadOnlyDocument"])
            before = self.host.scripts_received()
            answer = self.failure("revit_error", ADD_UNNAMED_LEVEL, "a")
            self.assertIn("document is read-only", answer.text)
            self.assertLessEqual(self.host.scripts_received() - before, most)

    def test_a_tool_that_fails_in_a_family_says_that_it_is_one(self):
        self.host.reset(extras=["FamilyDocument"])
        answer = self.client.call(
            "place_family", family="Desk", typeName="1600 x 800mm", xMm=0, yMm=0, level="Level 1"
        )
        self.assertRegex(answer.text, "document is a family, not a project")
        self.assertEqual(answer.code, "revit_error")
        self.assertEqual(self.value("return document.IsFamilyDocument;"), True)


class Twins(ScriptCase):
    def test_two_assemblies_of_one_name_loaded_after_or_before_our_runtime(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.host.configure(build="English")
        self.assertEqual(self.value("return 1;"), 1)
        self.host.load_twins(folder.name)
        self.assertEqual(self.value("return 2;"), 2)
        self.host.restart()
        self.assertEqual(self.value("return 3;"), 3)
        self.host.configure(build="Upstream")  # Its own compiler takes both, and refuses.
        self.assertRegex(self.failure("unsupported", "return 4;").text, "other add-ins.*Twin")


class OtherAddInsCase(ScriptCase):
    def load(self, name, source):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        path = str(Path(folder.name, f"{name}.dll"))
        self.host.load_addin(path, source)
        return path


class OtherAddIns(OtherAddInsCase):
    def times_held(self, path):
        process = Path(f"/proc/{self.host.process.pid}")
        opened = [os.path.realpath(link) for link in (process / "fd").iterdir()]
        return opened.count(path), (process / "maps").read_text().count(path)

    def test_a_script_uses_another_add_in_and_leaves_its_file_alone(self):
        self.value("return 1;")
        source = 'namespace Acme { public class Tools { public static string Of(int n) => "a"; } }'
        path = self.load("Acme", source)
        before = self.times_held(path)
        self.assertEqual(self.value("return Acme.Tools.Of(1);"), "a")
        wrong = self.failure("compile_error", "return Acme.Tools.Of();")
        self.assertRegex(wrong.text, r"Line 1, column 19: CS7036 .*'Tools.Of\(int\)'")
        self.assertEqual(self.times_held(path), before)


class RivalTypes(OtherAddInsCase):
    def test_our_programs_and_plain_scripts_compile_without_reading_other_add_ins(self):
        self.value("return 1;")
        # A compiler that read this would find two of that name.
        self.load("Rival", "namespace RevitMcp { public class Job { } }")
        self.assertEqual(self.value('Console.WriteLine(1); return Path.GetFileName("a/b");'), "b")
        for program, name in programs().items():
            with self.subTest(name):
                compile_in_revit(self.new_call(self.host.port), program)


class NewestDotnet(unittest.TestCase):
    def test_the_runtime_loads_writes_and_places_an_exception(self):
        with ScriptHost(newest_dotnet=True) as host, Client("--port", host.port) as client:
            code = "Level.Create(document, 500); return Environment.Version.Major;"
            self.assertEqual(result_of(client.call("send_code_to_revit", code=code)), 10)
            failed = client.call("send_code_to_revit", code=';\nthrow new Exception("why");')
            self.assertRegex(failed.text, "Line 2: System.Exception: why")
            self.assertEqual(client.call("query_elements", categories=["Levels"]).data["total"], 4)
            self.assertEqual(len(host.undo_entries()), 1)
