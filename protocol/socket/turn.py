"""Taking turns at one add-in, across every copy of this server on the desktop.

The turn is a lock on one byte of a file named after the add-in's address, so the system
frees it when a server dies. A second byte is a turnstile: a waiter holds it while it waits,
which keeps a busy server from taking every turn.

The file lists the commands that Revit may still be running for a caller that gave up or was
killed. Whoever has the turn next must not mistake their results for its own. The list changes
twice in every request, so the file is mapped into memory.
"""

from __future__ import annotations

import mmap
import os
import sys
import time
from collections.abc import Callable, Iterable
from functools import cache
from urllib.parse import quote

from ..folders import lock_folder

_NOTE_BYTES = 1024
# Windows' locks also block reading, so they lie beyond the note.
_TURN_BYTE = _NOTE_BYTES + 1
_TURNSTILE_BYTE = _NOTE_BYTES + 3
_POLL_SECONDS = 0.003

if sys.platform == "win32":
    import msvcrt

    _OPEN_FLAGS = os.O_RDWR | os.O_CREAT | os.O_BINARY
    _TAKEN = (OSError,)  # The C runtimes differ on the error number.

    def _set_lock(file: int, byte: int, held: bool) -> None:
        os.lseek(file, byte, os.SEEK_SET)
        msvcrt.locking(file, msvcrt.LK_NBLCK if held else msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    _OPEN_FLAGS = os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW
    _TAKEN = (BlockingIOError, PermissionError)

    def _set_lock(file: int, byte: int, held: bool) -> None:
        fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB if held else fcntl.LOCK_UN, 1, byte)


def lock_path(host: str, port: int) -> str:
    return os.path.join(lock_folder(), f"{quote(host, safe='')}-{port}.lock")


class Turn:
    def __init__(self, path: str) -> None:
        os.makedirs(os.path.dirname(path), 0o700, exist_ok=True)
        self._file = os.open(path, _OPEN_FLAGS, 0o600)
        if os.fstat(self._file).st_size < _NOTE_BYTES:
            # Unlike truncating, this is safe while another server has the file mapped.
            os.lseek(self._file, _NOTE_BYTES - 1, os.SEEK_SET)
            os.write(self._file, b"\0")
        self._note = mmap.mmap(self._file, _NOTE_BYTES)
        self.unsettled: frozenset[str] = frozenset()
        self.is_addin = False  # What last answered this process there was the add-in.

    def take(self, while_waiting: Callable[[], None]) -> None:
        """Wait for the turn. `while_waiting` raises to give up."""
        self._lock(_TURNSTILE_BYTE, while_waiting)
        try:
            self._lock(_TURN_BYTE, while_waiting)
        finally:
            _set_lock(self._file, _TURNSTILE_BYTE, held=False)
        self.unsettled = frozenset(
            self._note[: self._note.find(b"\0", 0)].decode("latin-1").split()
        )

    def note_unsettled(self, commands: Iterable[str]) -> None:
        self.unsettled = frozenset(commands)
        note = " ".join(self.unsettled).encode() + b"\0"
        self._note[: len(note)] = note

    def end(self) -> None:
        _set_lock(self._file, _TURN_BYTE, held=False)

    def close(self) -> None:
        self._note.close()
        os.close(self._file)

    def _lock(self, byte: int, while_waiting: Callable[[], None]) -> None:
        while True:
            try:
                _set_lock(self._file, byte, held=True)
                return
            except _TAKEN:
                while_waiting()
                time.sleep(_POLL_SECONDS)


@cache
def turn_at(host: str, port: int) -> Turn:
    """This process's way to take turns at that address. One thread uses it."""
    return Turn(lock_path(host, port))
