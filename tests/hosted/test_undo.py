"""undo_last, and what the journal says of writes in Revit."""

from unittest import mock

from revit_mcp_stdio.tools.core import pipeline
from revit_mcp_stdio.tools.core.options import parse_options
from revit_mcp_stdio.tools.core.session import Session
from tests.hosted.actions import ActionCase

MARK = {"elementId": 1001, "parameter": "Mark", "value": "W-99"}
USER_EDITS = "Level.Create(document, 70); return null;"
OWN_TRANSACTION = """using (var mine = new Transaction(document, "Mine"))
{ mine.Start(); Level.Create(document, 80); mine.Commit(); }"""


class Undo(ActionCase):
    def not_undone(self, words="Nothing was undone"):
        self.refused("not_editable", words, "undo_last")

    def test_our_newest_change_is_undone_and_no_more(self):
        self.do("set_parameter", **MARK)
        before = self.host.snapshot()
        name = self.do("move_elements", elementIds=[1007], dxMm=100, dyMm=0)["undoName"]
        # None of these leaves an entry.
        self.do("select_elements", elementIds=[1007])
        self.do("set_parameter", **{**MARK, "value": "X"}, dryRun=True)
        self.host.fail_next_commit()
        self.assertTrue(self.client.call("set_parameter", MARK, value="Y").is_error)
        self.assertEqual(self.do("undo_last")["summary"], f"Undid '{name}'.")
        self.assertEqual(self.host.snapshot(), before)
        self.assertEqual(self.client.call("list_changes").records[0]["ids"], {"changed": [1007]})
        self.not_undone()

    def test_a_script_is_undone_even_as_the_first_call(self):
        self.host.restart()
        before = self.host.snapshot()
        self.assertFalse(self.client.call("send_code_to_revit", code=OWN_TRANSACTION).is_error)
        self.do("undo_last")
        self.assertEqual(self.host.snapshot(), before)

    def test_it_refuses_once_the_user_has_worked_or_undone(self):
        self.host.run(USER_EDITS)
        self.not_undone()
        self.do("set_parameter", **MARK)
        self.host.undo()
        self.not_undone()
        self.do("set_parameter", **MARK)
        self.host.run(USER_EDITS)
        self.do("set_parameter", **{**MARK, "value": "X"}, dryRun=True)
        self.not_undone()

    def test_it_refuses_another_clients_change(self):
        flags = ["--port", str(self.host.port), "--data-dir", self.client.data_dir]
        session = Session(parse_options(flags, {})[0])
        with mock.patch.object(pipeline, "log"):
            pipeline.run_now(session, "set_parameter", dict(MARK), "other")
        self.not_undone("MCP (other): Set Mark")

    def test_it_waits_until_revit_has_run_the_command(self):
        self.open("sample", "SlowPostedCommand")
        self.do("set_parameter", **MARK)
        self.do("undo_last")
        self.assertEqual(self.host.undo_entries(), [])

    def test_a_command_that_is_waiting_already(self):
        self.open("sample", "CommandWaiting")
        self.do("set_parameter", **MARK)
        self.refused("busy", "Another command", "undo_last")

    def test_an_undo_that_is_not_seen_is_never_called_done(self):
        for extra, words in [
            ("StuckPostedCommand", "not run it yet"),
            ("UserEditsBeforePostedCommand", "Redo menu"),
        ]:
            self.open("sample", extra)
            self.do("set_parameter", **MARK)
            answer = self.client.call("undo_last")
            self.assertEqual(answer.code, "outcome_unknown")
            self.assertIn(words, answer.text)
            self.not_undone()

    def test_the_journal_has_ids_and_values_of_what_was_kept(self):
        client = self.server(self.host.port)
        height = {"elementId": 1007, "parameter": "Unconnected Height", "value": 2800}
        plan = client.call("plan_parameter_writes", writes=[height]).data
        client.call("apply_plan", contextToken=plan["contextToken"])
        client.call("set_parameter", MARK, dryRun=True)
        self.host.fail_next_commit()
        client.call("set_parameter", MARK)
        tried = {"command": "set-parameter", **MARK, "elementId": 1002, "dryRun": True}
        client.call("run_batch", steps=[{"command": "set-parameter", **MARK}, tried])
        token = client.call("delete_elements", elementIds=[2101]).data["confirmToken"]
        client.call("delete_elements", elementIds=[2101], confirmToken=token)
        client.call("send_code_to_revit", code=USER_EDITS)
        client.call("set_view_visibility", view="Level 1", hideCategories=["Doors"])
        hiding, script, deletion, batch, applied = client.call("list_changes").records
        self.assertEqual(hiding["values"], [[None, "category:Doors", "visible", "hidden", None]])
        self.assertEqual(applied["values"], [[1007, "Unconnected Height", 3000, 2800, "mm"]])
        self.assertEqual(batch["values"], [[1001, "Mark", "W-01", "W-99", None]])
        self.assertEqual((batch["ids"], batch["document"]), ({"changed": [1001]}, "Sample"))
        self.assertEqual((deletion["ids"]["deleted"], list(script["ids"])), ([2101], ["added"]))


class UndoOnTheFirstRelease(Undo):
    version = "v1.0.0"
