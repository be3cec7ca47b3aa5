"""The journal's file: one line of JSON for each write, shared by the servers of a data folder.

A full file becomes the old one, so the two together are bounded. A line that was cut short, or
is of a later version, is passed over.
"""

from __future__ import annotations

import json
import os
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ...protocol.jsontext import to_bytes
from ...protocol.socket.turn import Turn
from .results import Json

VERSION = 1
TIME_FORMAT = "%Y-%m-%dT%H:%M:%SZ"  # Such times compare as text.
MAX_BYTES = 4_000_000
_OLD, _CURRENT = "journal.old.jsonl", "journal.jsonl"
_PATIENCE_SECONDS = 5
_one_thread = threading.Lock()  # A file's lock keeps out only other processes.


class Journal(NamedTuple):
    entries: list[Json]  # Oldest first.
    unreadable: int  # Lines.


def append(data_dir: str, entry: Json) -> None:
    line = to_bytes({"version": VERSION, **entry}) + b"\n"
    path = Path(data_dir, _CURRENT)
    with _locked(data_dir):
        if path.exists() and path.stat().st_size + len(line) > MAX_BYTES:
            path.replace(path.with_name(_OLD))
        with path.open("a+b") as file:
            if file.tell():
                file.seek(-1, os.SEEK_END)
                line = line if file.read() == b"\n" else b"\n" + line
            file.write(line)


def read(data_dir: str) -> Journal:
    lines: list[bytes] = []
    if os.path.isdir(data_dir):
        with _locked(data_dir):
            for name in (_OLD, _CURRENT):
                with suppress(FileNotFoundError):
                    lines += Path(data_dir, name).read_bytes().splitlines()
    entries = [entry for entry in map(_entry_in, lines) if entry]
    return Journal(entries, len(lines) - len(entries))


def _entry_in(line: bytes) -> Json | None:
    try:
        entry = json.loads(line)
    except ValueError:
        return None
    return entry if isinstance(entry, dict) and entry.get("version") == VERSION else None


@contextmanager
def _locked(data_dir: str) -> Iterator[None]:
    deadline = time.monotonic() + _PATIENCE_SECONDS

    def give_up_in_time() -> None:
        if time.monotonic() > deadline:
            raise TimeoutError("another server keeps the journal locked")

    # Windows cannot move or delete a folder that holds an open file.
    with _one_thread, closing(Turn(os.path.join(data_dir, "journal.lock"))) as turn:
        turn.take(give_up_in_time)
        try:
            yield
        finally:
            turn.end()
