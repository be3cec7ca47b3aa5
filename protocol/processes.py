"""Add-ins leave their files behind when Revit crashes, so a file alone proves nothing."""

from __future__ import annotations

import os
import sys


def is_running(process_id: int) -> bool:
    if not 0 < process_id < 2**31:
        return False
    try:
        if sys.platform == "win32":
            import _winapi

            # On Windows, os.kill(pid, 0) is no probe: it sends Ctrl+C or ends the process.
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, process_id)
            try:
                return _winapi.WaitForSingleObject(handle, 0) == _winapi.WAIT_TIMEOUT
            finally:
                _winapi.CloseHandle(handle)
        else:
            os.kill(process_id, 0)
            return True
    except OSError as error:
        return isinstance(error, PermissionError)
