"""The job add-in by pipe/1, over a real named pipe."""

import os

from tests.standins.job import JobStandIn
from tests.standins.job.served import JobTest
from tests.standins.job.transport_checks import MARK, TransportChecks
from tests.standins.job.waiting_checks import WaitingChecks, WithdrawalChecks


class Pipe(TransportChecks, WaitingChecks, WithdrawalChecks, JobTest):
    transports = ("file/2", "pipe/1")

    def setUp(self):
        super().setUp()
        self.pipe = self.addin.pipe
        self.pipe.hello = {}

    def test_one_connection_serves_every_call(self):
        self.call("document_info")
        self.pipe.messages.clear()
        self.call("document_info")
        self.call("model_health")
        self.assertEqual([message["type"] for message in self.pipe.messages], ["submit"] * 2)

    def test_large_messages_pass_both_ways(self):
        text = "壁é" * 100_000
        self.assertFalse(self.call("set_parameter", MARK, value=text).is_error)
        self.assertEqual(self.model.value(101, "Mark"), text)

    def test_wherever_the_pipe_breaks_the_job_runs_once(self):
        self.call("document_info")
        for count, moment in enumerate(("submit", "submitted", "job"), 1):
            with self.subTest(moment):
                self.pipe.cut_at = moment
                self.assertEqual(
                    self.call("set_parameter", MARK).data["parameterScope"], "instance"
                )
                self.assertIsNone(self.pipe.cut_at)
                self.assertEqual(len(self.model.undo), count)

    def test_a_pipe_that_greets_as_another_instance_gets_no_job(self):
        self.pipe.hello = {"instanceId": "another"}
        self.pipe.messages.clear()
        with self.server() as client:
            self.assertEqual(client.call("revit_status").data["transport"], "file/2")
        self.assertEqual([message["type"] for message in self.pipe.messages], ["hello"])

    def test_a_pipe_that_another_process_serves_is_not_even_greeted(self):
        claimed = self.client.process.pid
        self.assertNotEqual(claimed, os.getpid())
        with JobStandIn(self.root, transports=self.transports, process_id=claimed) as other:
            self.addCleanup((self.root / f"instance_{claimed}.json").unlink)
            self.assertEqual(
                self.call("revit_status", processId=claimed).data["transport"], "file/2"
            )
            self.assertEqual(other.pipe.messages, [])
