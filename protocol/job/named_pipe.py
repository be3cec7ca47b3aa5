"""The client end of a Windows named pipe, with reads that can time out."""

from __future__ import annotations

import _winapi
import ctypes
import sys
import time
from ctypes import wintypes

assert sys.platform == "win32"  # Also tells the type checker to look no further elsewhere.

# The server may learn who we are, but may not act as us.
IDENTIFY_ONLY = 0x00100000 | 0x00010000
BUSY_ATTEMPTS = 20
BUSY_PAUSE_SECONDS = 0.05
CHUNK_BYTES = 1024 * 1024


class NamedPipe:
    """Every failure, a closed pipe included, is an OSError."""

    def __init__(self, address: str, server_process_id: int) -> None:
        self._handle = _open(address)
        actual = wintypes.ULONG()
        ctypes.windll.kernel32.GetNamedPipeServerProcessId(
            wintypes.HANDLE(self._handle), ctypes.byref(actual)
        )
        if actual.value != server_process_id:
            self.close()
            raise OSError(f"{address} is not served by process {server_process_id}")

    def write(self, data: bytes, seconds: float) -> None:
        operation, _ = _winapi.WriteFile(self._handle, data, overlapped=True)
        if _finish(operation, seconds) != len(data):
            raise OSError("the pipe did not take the whole message")

    def read(self, seconds: float) -> bytes:
        """What has arrived, or nothing if `seconds` pass first."""
        operation, _ = _winapi.ReadFile(self._handle, CHUNK_BYTES, overlapped=True)
        return bytes(operation.getbuffer() or b"") if _finish(operation, seconds) else b""

    def close(self) -> None:
        _winapi.CloseHandle(self._handle)


def _open(address: str) -> int:
    attempts = 1
    while True:
        try:
            return _winapi.CreateFile(
                address,
                _winapi.GENERIC_READ | _winapi.GENERIC_WRITE,
                0,
                _winapi.NULL,
                _winapi.OPEN_EXISTING,
                _winapi.FILE_FLAG_OVERLAPPED | IDENTIFY_ONLY,
                _winapi.NULL,
            )
        except OSError as error:
            if error.winerror != _winapi.ERROR_PIPE_BUSY or attempts == BUSY_ATTEMPTS:
                raise
        attempts += 1
        time.sleep(BUSY_PAUSE_SECONDS)


def _finish(operation: _winapi.Overlapped, seconds: float) -> int:
    """The bytes moved. An operation that ends while being cancelled still reports its bytes."""
    if _winapi.WaitForSingleObject(operation.event, int(seconds * 1000)) == _winapi.WAIT_TIMEOUT:
        operation.cancel()
    return operation.GetOverlappedResult(True)[0]
