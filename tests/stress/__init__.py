"""Bounded, seeded stress on loopback. `make check` runs a twentieth of what `make stress` does."""

import os
import re
from pathlib import Path

SEED = int(os.environ.get("STRESS_SEED", "20270102"))


def scaled(full_count):
    return full_count if os.environ.get("STRESS") == "full" else full_count // 20


def footprint(process):
    """Resident MiB, threads and open descriptors."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    resident, threads = (
        int(re.search(rf"{key}:\s*(\d+)", status)[1]) for key in ("VmRSS", "Threads")
    )
    return resident / 1024, threads, len(os.listdir(f"/proc/{process.pid}/fd"))
