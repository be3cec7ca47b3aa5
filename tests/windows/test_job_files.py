"""Waiting by file/2 on Windows, where files and processes behave differently."""

from tests.job_standin.served import JobTest
from tests.job_standin.waiting_checks import FileWithdrawalChecks, WaitingChecks


class Files(WaitingChecks, FileWithdrawalChecks, JobTest):
    transports = ("file/2",)
