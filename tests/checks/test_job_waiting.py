"""Waiting for the job add-in by file/2 and http/1. tests/windows has pipe/1."""

from tests.standins.job.served import JobTest
from tests.standins.job.waiting_checks import FileWithdrawalChecks, WaitingChecks, WithdrawalChecks


class Files(WaitingChecks, FileWithdrawalChecks, JobTest):
    transports = ("file/2",)


class Http(WaitingChecks, WithdrawalChecks, JobTest):
    transports = ("http/1",)

    def setUp(self):
        super().setUp()
        self.addin.http.longest_hold = 0.05
