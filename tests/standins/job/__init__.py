"""A stand-in for the RevitModelMcp add-in, written from its channel's description.

    with JobStandIn(root, transports=("file/2", "http/1")) as addin:
        addin.url, addin.token, addin.jobs, addin.model

`python -m tests.standins.job ROOT [--delay SECONDS]` runs one as a process.
"""

from tests.standins.job.addin import JobStandIn, Refused

__all__ = ["JobStandIn", "Refused"]
