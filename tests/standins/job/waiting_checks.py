"""Timeouts, deaths and withdrawals. They take real time, so they are not among the quick tests."""

import os
import re
import tempfile
import time
from pathlib import Path

from tests.standins.job.served import revit_process, server_for
from tests.standins.job.transport_checks import MARK
from tests.support.waiting import eventually


class WaitingChecks:
    """For every transport."""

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

    def test_a_write_cancelled_too_late_is_seen_through_and_told(self):
        self.call("document_info")
        self.addin.may_finish.clear()
        request = self.client.begin_call("set_parameter", MARK)
        eventually(lambda: self.addin.ran[-1]["command"] == "set-parameter")
        self.client.cancel(request)
        following = self.client.begin_call("document_info")
        time.sleep(1.5)  # Longer than any transport takes to try a withdrawal.
        self.addin.may_finish.set()
        (told,) = self.client.answer_to(following).json["earlierWrites"]
        self.assertEqual(told["outcome"], "committed")
        self.assertEqual(told["result"]["verification"]["changed"], [101])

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

    def test_the_gate_takes_a_write_out_of_the_queue(self):
        with self.server() as client:
            self.addin.idle.clear()
            request = client.begin_call("set_parameter", MARK)
            eventually(lambda: self.addin.sent("set-parameter"))
            Path(client.data_dir, "read-only").touch()
            self.assert_fails(client.answer_to(request), "read_only")
        self.addin.idle.set()
        self.call("document_info")
        self.assertEqual(self.model.undo, [])

    def test_a_job_that_waited_too_long_is_withdrawn(self):
        with self.server("--timeout", 0.3) as client:
            eventually(lambda: not client.call("document_info").is_error)
            self.addin.idle.clear()
            self.assert_fails(client.call("set_parameter", MARK), "busy", "will not run")
        self.addin.idle.set()
        self.call("document_info")
        self.assertEqual(self.model.undo, [])


class FileWithdrawalChecks:
    """file/2 can take back only a job that has not been picked up."""

    def published(self):
        return list(self.addin.folder.glob("job_*.json"))

    def test_a_job_that_nobody_picks_up_is_withdrawn(self):
        with self.server("--timeout", 0.3) as client:
            eventually(lambda: not client.call("document_info").is_error)
            self.addin.files.watching = False
            self.assert_fails(client.call("set_parameter", MARK), "busy", "will not run")
        # On a slow machine a first read gives up too, and its answer comes after that.
        late_read = re.compile("response_.*_(ping|document-info)_")
        left = [name for name in os.listdir(self.addin.folder) if not late_read.match(name)]
        self.assertEqual(left, [])

    def test_a_job_is_withdrawn_on_cancel_and_when_the_server_stops(self):
        with self.server() as client:
            client.call("document_info")
            self.addin.files.watching = False
            request = client.begin_call("set_parameter", MARK)
            eventually(self.published)
            client.notify("notifications/cancelled", {"requestId": request})
            eventually(lambda: not self.published())
            client.begin_call("set_parameter", MARK)
            eventually(self.published)
        self.assertEqual(self.published(), [])

    def test_the_gate_stops_a_write_that_waits_behind_the_first_ping(self):
        with self.server() as client:
            self.addin.idle.clear()
            request = client.begin_call("set_parameter", MARK)
            eventually(lambda: self.addin.jobs)
            Path(client.data_dir, "read-only").touch()
            self.addin.idle.set()
            self.assert_fails(client.answer_to(request), "read_only")
        self.assertEqual(self.model.undo, [])

    def test_a_job_that_a_dead_revit_never_took_is_removed(self):
        with (
            tempfile.TemporaryDirectory() as root,
            revit_process(root, "--transports", "none") as revit,
        ):
            folder = Path(root, "instances", str(revit.facts["processId"]))
            with server_for(self.home, "--channel-dir", root) as client:
                request = client.begin_call("set_parameter", MARK)
                eventually(lambda: list(folder.glob("job_*.json")))
                revit.kill()
                revit.wait()
                self.assert_fails(client.answer_to(request), "revit_unreachable", "will not run")
            self.assertEqual(os.listdir(folder), [])
