"""The runner as a tool's author meets it: reads, writes, hooks and failures of a Program."""

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.addins.script.probe import probe
from revit_mcp_stdio.tools.addins.script.programs import Program
from revit_mcp_stdio.tools.addins.script.running import run_irreversible, run_read, run_write
from tests.hosted.scripting import Relay, ScriptCase


def program(body):
    made = Program()
    made.sources = {
        "Test.cs": f"""#line 1 "Test.cs"
        using System; using System.Linq; using Autodesk.Revit.DB; namespace RevitMcp {{
        static class Entry {{ static int runs; public static object Run(Job job) {{
        {body} }} }} }}"""
    }
    return made


class Runner(ScriptCase):
    addin = "later than v1.0.0"

    def setUp(self):
        super().setUp()
        self.call = self.new_call(self.host.port)

    def refusal(self, run, body, **options):
        before = self.host.snapshot()
        with self.assertRaises(ToolError) as raised:
            run(self.call, program(body), {}, **options)
        self.assertEqual(self.host.snapshot(), before)
        return raised.exception

    def test_the_probe_names_the_addin(self):
        facts = probe(self.call)
        version = self.host.run("return document.Application.VersionNumber;")
        self.assertEqual((facts["addin"], facts["revitVersion"]), (self.addin, version))

    def test_a_request_keeps_its_types(self):
        request = {"a": [2**62, -1.5e-7, True, "é\t\\", {}, [], None]}
        body = """var a = job.Request["a"];
            return new object[] { a[0].Long, a[1].Number, a[2].Flag, a[3].Text,
                a[4].Keys, a[5].Items, a[6].IsNull, a[7]["absent"].Text, a[0].Id };"""
        self.assertEqual(
            run_read(self.call, program(body), request),
            [2**62, -1.5e-7, True, "é\t\\", [], [], True, None, 2**62],
        )

    def test_a_large_reply_arrives_whole(self):
        body = 'return Enumerable.Range(0, 400000).Select(n => new object[] { n, "墙 \\"`" + n });'
        rows = run_read(self.call, program(body), {})
        self.assertTrue(rows == [[n, f'墙 "`{n}'] for n in range(400_000)])

    def test_a_read_cannot_change_the_model(self):
        error = self.refusal(run_read, "return Level.Create(job.Document, 1);")
        self.assertEqual(error.code, "revit_error")
        self.assertIn("Test.cs line 3", error.message)

    def test_a_tool_failure_rolls_back_and_keeps_its_code_and_data(self):
        body = """var level = Level.Create(job.Document, 7);
            throw new ToolFailure("stale_plan", "Moved.", level.Elevation);"""
        error = self.refusal(run_write, body, undo_name="Test")
        self.assertEqual((error.code, error.message, error.data), ("stale_plan", "Moved.", 7))

    def test_a_write_that_changes_nothing_succeeds(self):
        self.assertEqual(run_write(self.call, program("return 1;"), {}, undo_name="Test").value, 1)

    def test_a_commit_that_another_addin_rolls_back_in_silence_fails(self):
        body = """var application = job.Document.Application;
            void Veto(object sender, Autodesk.Revit.DB.Events.FailuresProcessingEventArgs e) {
                application.FailuresProcessing -= Veto;
                e.SetProcessingResult(FailureProcessingResult.ProceedWithRollBack); }
            application.FailuresProcessing += Veto;
            return Level.Create(job.Document, 7).Id;"""
        self.assertEqual(self.refusal(run_write, body, undo_name="Test").code, "revit_error")

    def test_a_failed_clean_up_keeps_the_exception_and_claims_no_rollback(self):
        body = """new Transaction(job.Document, "Open").Start();
            job.BeforeRollBack(() => throw new Exception("second"));
            throw new Exception("first");"""
        error = self.refusal(run_write, body, undo_name="Test", own_transactions=True)
        self.assertEqual((error.code, error.data["message"]), ("outcome_unknown", "first"))
        self.assertIn("Cleaning up failed: Exception: second.", error.message)

    def test_errors_of_another_document_or_an_abandoned_transaction_are_not_ours(self):
        self.host.reset(extras=["SecondDocument"])
        self.addCleanup(self.host.reset, extras=[])
        body = """var error = BuiltInFailures.GeneralFailures.GenericNonFatalError;
            foreach (Document each in job.Document.Application.Documents) {
                if (each.IsLinked) continue;
                var own = new Transaction(each, "Own"); own.Start();
                each.PostFailure(new FailureMessage(error));
                if (each.Equals(job.Document)) own.RollBack(); else own.Commit(); }
            return 1;"""
        outcome = run_write(self.call, program(body), {}, undo_name="Test", own_transactions=True)
        self.assertEqual(
            sorted(outcome.warnings),
            ["An error has occurred.", "In Sample Annex: An error has occurred."],
        )
        self.assertEqual(self.host.dialogs(), [])

    def test_a_failure_carries_warnings_and_dialog_texts(self):
        self.host.warn_next_commit("Walls overlap.")
        self.host.fail_next_commit("Cannot cut.")
        body = """Autodesk.Revit.UI.TaskDialog.Show("Title", "Check out worksets?");
            return Level.Create(job.Document, 7).Id;"""
        message = self.refusal(run_write, body, undo_name="Test").message
        self.assertRegex(message, r"Cannot cut\..*Check out worksets\?.*Walls overlap\.")

    def test_a_program_that_does_not_compile_is_unsupported(self):
        self.assertEqual(self.refusal(run_read, "return Level.Invented;").code, "unsupported")

    def test_previews_and_hooks(self):
        hooks = program("""var level = Level.Create(job.Document, 7);
            job.ReadBack(() => level.Elevation);
            job.AfterCommit(() => (object)job.Document.IsModifiable);
            return job.Preview(() => level.Elevation = 8);""")
        for dry_run, after_commit, undo in ((True, [], []), (False, [False], ["Test"])):
            outcome = run_write(self.call, hooks, {}, undo_name="Test", dry_run=dry_run)
            self.assertEqual(outcome[:4], (8, [7], after_commit, []))
            self.assertEqual(self.host.undo_entries(), undo)

    def test_a_write_that_cannot_be_read_back_is_rolled_back(self):
        unreadable = program("""Level.Create(job.Document, 7);
            job.ReadBack(() => throw new FormatException("unreadable"));
            return null;""")
        with self.assertRaisesRegex(ToolError, "unreadable"):
            run_write(self.call, unreadable, {}, undo_name="Test")
        self.assertEqual(self.host.undo_entries(), [])

    def test_an_irreversible_run_is_inside_no_transaction_and_no_group(self):
        body = """bool modifiable = job.Document.IsModifiable;
            using (var own = new Transaction(job.Document, "Own")) {
                own.Start(); Level.Create(job.Document, 7); own.Commit(); }
            return modifiable;"""
        outcome = run_irreversible(self.call, program(body), {})
        self.assertEqual((outcome.value, len(outcome.changes["added"])), (False, 1))
        self.assertEqual(self.host.undo_entries(), ["Own"])  # A group would have renamed it.

    def test_an_irreversible_run_that_fails_claims_no_rollback(self):
        error = self.refusal(run_irreversible, 'throw new System.IO.IOException("Disk full");')
        self.assertEqual(error.code, "revit_error")
        self.assertRegex(error.message, "Disk full.*part of it may have been done")

    def test_an_irreversible_run_whose_answer_is_lost_happens_once(self):
        relay = Relay(self.host)
        self.addCleanup(relay.close)
        call = self.new_call(relay.port)
        probe(call)
        relay.at(0, relay.lose_reply)
        self.assertEqual(run_irreversible(call, program("return ++runs;"), {}).value, 1)

    def test_a_slow_read_is_replayed_when_its_answer_is_lost(self):
        relay = Relay(self.host)
        self.addCleanup(relay.close)
        call = self.new_call(relay.port)
        probe(call)
        relay.at(0, relay.lose_reply)
        slow = program("System.Threading.Thread.Sleep(1100); return ++runs;")
        self.assertEqual(run_read(call, slow, {}), 1)


class RunnerOnV1(Runner):
    version = addin = "v1.0.0"
