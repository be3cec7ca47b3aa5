"""What must hold on every transport. Each transport's tests mix this in."""

import base64
import tempfile
from pathlib import Path

from tests.job_standin.model import PNG
from tests.job_standin.served import revit_process, server_for
from tests.support.waiting import eventually

MARK = {"elementId": 101, "parameter": "Mark", "value": "Новый 壁"}


class TransportChecks:
    def test_status_names_the_transport(self):
        status = self.call("revit_status").data
        self.assertEqual(status["transport"], self.transports[-1])
        self.assertEqual(
            (status["processId"], status["document"]), (self.addin.process_id, "Sample")
        )

    def test_a_write_is_one_job_and_text_survives(self):
        self.call("document_info")
        self.addin.jobs.clear()
        verification = self.call("set_parameter", MARK).data["verification"]
        self.assertEqual(verification["after"]["value"], MARK["value"])
        self.assertEqual(self.model.value(101, "Mark"), MARK["value"])
        self.assertEqual([job["command"] for job in self.addin.jobs], ["set-parameter"])

    def test_a_picture_arrives(self):
        answer = self.call("export_view", view="Ebene 1/Süd", document="Sample")
        self.assertEqual(answer.data["width"], 1)
        self.assertEqual(base64.b64decode(answer.content[1]["data"]), PNG)

    def test_a_failed_job_is_an_error(self):
        self.assert_fails(
            self.call("element_details", id=9), "invalid_arguments", "9 was not found"
        )
        self.assert_fails(self.call("document_info", document="Other"), "wrong_document")

    def test_a_read_that_ran_out_of_time_is_an_error_with_its_part(self):
        cut = {"success": False, "partial": True, "message": "The 60-second limit was reached."}
        self.addin.overrides["list-warnings"] = cut
        answer = self.call("list_warnings")
        self.assert_fails(answer, "revit_error", "only a part")
        self.assertEqual(answer.json["data"]["totalWarnings"], 1)

    def test_an_answer_to_another_command_is_not_believed(self):
        self.addin.overrides["set-parameter"] = {"command": "move"}
        self.assert_fails(self.call("set_parameter", MARK), "outcome_unknown")

    def test_refusals_at_the_door(self):
        self.call("document_info")
        self.addin.read_only = True
        self.assert_fails(self.call("set_parameter", MARK), "read_only")
        self.assertFalse(self.call("document_info").is_error)
        self.addin.queue_full = True
        self.assert_fails(self.call("document_info"), "busy")

    def test_an_oversized_job_is_not_sent(self):
        self.assert_fails(self.call("set_parameter", MARK, value="x" * 2**20), "too_large")
        self.assertEqual(self.addin.sent("set-parameter"), [])

    def test_a_long_job_gets_a_handle_and_a_timeout_is_outcome_unknown(self):
        with self.server("--wait", 0.05) as client:
            client.pages(client.call("document_info"))
            self.addin.may_finish.clear()
            running = client.call("set_parameter", MARK)
            self.assertEqual(running.data["status"], "running")
            self.addin.may_finish.set()
            self.assertEqual(client.pages(running)[-1]["verification"]["changed"], [101])
        with self.server("--timeout", 0.5) as client:
            eventually(lambda: not client.call("document_info").is_error)
            self.addin.may_finish.clear()
            self.assert_fails(client.call("set_parameter", MARK), "outcome_unknown")
        self.addin.may_finish.set()
        eventually(lambda: len(self.model.undo) == 2)
        self.assertEqual(len(self.addin.sent("set-parameter")), 2)

    def test_a_death_in_mid_job(self):
        flags = ("--stall", "set-parameter", "--transports", *self.transports)
        with tempfile.TemporaryDirectory() as root, revit_process(root, *flags) as revit:
            address = {key: revit.facts[key] for key in ("url", "token")}
            with server_for(self.home, "--channel-dir", root, **address) as client:
                request = client.begin_call("set_parameter", MARK)
                eventually(Path(root, "stalled").exists)
                revit.kill()
                revit.wait()
                self.assert_fails(client.answer_to(request), "outcome_unknown")
                self.assert_fails(client.call("document_info"), "revit_unreachable")


class WithdrawalChecks:
    """For the transports that can cancel a job in the add-in's queue."""

    def test_a_cancelled_call_is_taken_out_of_the_queue(self):
        self.addin.idle.clear()
        request = self.client.begin_call("set_parameter", MARK)
        eventually(lambda: self.addin.jobs)
        self.client.notify("notifications/cancelled", {"requestId": request})
        (ticket,) = self.addin.tickets.values()
        eventually(lambda: ticket.state == "cancelled")
        self.addin.idle.set()
        self.call("document_info")
        self.assertEqual([job["command"] for job in self.addin.ran], ["document-info"])

    def test_a_job_that_waited_too_long_is_withdrawn(self):
        with self.server("--timeout", 0.3) as client:
            eventually(lambda: not client.call("document_info").is_error)
            self.addin.idle.clear()
            self.assert_fails(client.call("set_parameter", MARK), "busy", "will not run")
        self.addin.idle.set()
        self.call("document_info")
        self.assertEqual(self.model.undo, [])
