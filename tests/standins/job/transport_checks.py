"""What must hold on every transport. Each transport's tests mix this in."""

import base64

from tests.standins.job.model import PNG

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

    def test_a_partial_action_is_an_error_even_if_it_claims_success(self):
        self.addin.overrides["set-parameter"] = {"partial": True, "message": "Stopped early."}
        self.assert_fails(self.call("set_parameter", MARK), "revit_error", "only a part")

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
