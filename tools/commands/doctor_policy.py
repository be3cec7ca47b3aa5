"""What IT's policy file does, and what it fails to do."""

from __future__ import annotations

import glob
import os
from collections.abc import Iterator

from ..core.policy import policy_folders
from ..core.session import Session
from ..core.suggestions import did_you_mean
from .doctor_findings import NOTE, PROBLEM, Finding


def check(session: Session) -> Iterator[Finding]:
    policy = session.policy
    if policy.fault:
        text = f"No tool may run, because the policy file cannot be read: {policy.fault}."
        yield Finding(PROBLEM, f"{text} Ask IT to correct it.")
    elif policy.paths:
        effects = ["makes this workstation read-only"] * policy.read_only
        effects += [f"denies {', '.join(policy.denied)}"] * bool(policy.denied)
        text = f"IT's policy file {' and '.join(policy.paths)} {' and '.join(effects) or 'applies'}"
        yield Finding(NOTE, f"{text}. Only IT can change that.")
    else:
        for folder in policy_folders():
            for path in sorted(glob.glob(os.path.join(glob.escape(folder), "*[Pp]olic*"))):
                yield Finding(PROBLEM, f"{path} is ignored. Ask IT to name it policy.json.")
    for entry in policy.unmatched(session.catalogue):
        text = f"The policy's denyTools entry {entry!r} matches no tool"
        if session.options.addin == "http":
            yield Finding(NOTE, f"{text} of this server. It may match one of the add-in's own.")
        else:
            near = did_you_mean(entry.strip("*"), session.catalogue)
            yield Finding(PROBLEM, f"{text}, so it denies nothing.{near} Ask IT to correct it.")
