"""`doctor` and its self-test against the script host."""

import contextlib
import io
import re
from unittest import mock

from revit_mcp_stdio.tools.addins.script import running
from revit_mcp_stdio.tools.commands import doctor_self_test, doctor_trials
from revit_mcp_stdio.tools.core.options import parse_options
from tests.hosted.harness import ScriptHost
from tests.support.commands import AtHome
from tests.tooling import programs


class Doctor(AtHome):
    @classmethod
    def setUpClass(cls):
        cls.host = ScriptHost().start()
        cls.addClassCleanup(cls.host.stop)

    def doctor(self, *words, expect=0):
        """Its output, after checking that the model and the user saw nothing of it."""
        before = self.host.snapshot()
        printed = self.command("doctor", "--port", self.host.port, *words, expect=expect)
        self.assertEqual(self.host.snapshot(), before)
        self.assertEqual((self.host.undo_entries(), self.host.dialogs()), ([], []))
        return printed

    def assert_no_model_data(self, report):
        for word in ("Sample", "Harbour", "Level 1", "Generic", "Structure", "tester", "1001"):
            self.assertNotIn(word, report)

    def test_it_tells_the_add_in_versions_apart(self):
        for version, expected in [("v1.0.0", "is v1.0.0"), ("current", "is later than v1.0.0")]:
            self.host.reset(version=version, model="sample")
            printed = self.doctor()
            self.assertIn("The open model is Sample.", printed)
            self.assertRegex(printed, f"Scripts run in Revit 20.*{expected}")

    def test_every_trial_passes_and_the_report_holds_no_model_data(self):
        for version, model in [("v1.0.0", "german"), ("current", "sample")]:
            self.host.reset(version=version, model=model)
            report = self.doctor("--self-test")
            self.assertRegex(report, r"\n\d+ ok\n$")
            self.assertRegex(report, "ok +delete_elements dry run")
            self.assertRegex(report, "ok +reload_links plan")
            self.assertRegex(report, "ok +save_snapshot")
            self.assert_no_model_data(report)

    def self_test_in_process(self):
        self.host.reset(model="sample")
        options = parse_options(["--port", str(self.host.port)], {})[0]
        with (
            mock.patch("os.dup2"),
            mock.patch("revit_mcp_stdio.protocol.log.line"),
            contextlib.redirect_stdout(io.StringIO()) as report,
        ):
            doctor_self_test.run(options)
        return report.getvalue()

    def test_a_fault_of_its_own_is_reported_without_its_text(self):
        with mock.patch.object(doctor_trials, "run_all", side_effect=KeyError("Level 1")):
            report = self.self_test_in_process()
        self.assertRegex(report, "FAILED +the self-test itself +KeyError at")
        self.assert_no_model_data(report)

    def test_it_runs_every_program(self):
        with mock.patch.object(running, "deliver", wraps=running.deliver) as deliver:
            self.self_test_in_process()
        ran = {call.args[1].key for call in deliver.call_args_list}
        missed = [name for one, name in programs.programs().items() if one.key not in ran]
        self.assertEqual(missed, [])

    def test_a_workshared_model_gets_no_dry_run(self):
        self.host.reset(model="workshared")
        changes = self.host.changes_made()
        self.assertRegex(self.doctor("--self-test"), "not run +dry runs +the model is workshared")
        self.assertEqual(self.host.changes_made(), changes)

    def test_read_only_mode_holds_for_the_self_test(self):
        self.host.reset(model="sample")
        changes = self.host.changes_made()
        report = self.doctor("--self-test", "--read-only")
        self.assertRegex(report, "not run +move_elements dry run .*read_only")
        self.assertEqual(self.host.changes_made(), changes)

    def test_a_failure_is_reported_without_revits_text(self):
        self.host.reset(model="sample")
        self.host.fail_next_commit("Wall 1001 on Level 1, marked CS1001, cannot be kept.")
        self.host.fail_change(2)
        report = self.doctor("--self-test", expect=1)
        self.assertEqual(len(re.findall("FAILED .* dry run .*revit_error", report)), 2, report)
        self.assertRegex(report, r"\w+\.cs line \d+|\w+Exception")
        self.assert_no_model_data(report)
