"""Waiting by file/2 on Windows, where files and processes behave differently."""

from tests.standins.job.served import JobTest
from tests.standins.job.waiting_checks import FileWithdrawalChecks, WaitingChecks


class Files(WaitingChecks, FileWithdrawalChecks, JobTest):
    transports = ("file/2",)
