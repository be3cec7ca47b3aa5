"""Windows' well-known folders. Some clients start us with the variables that name them removed."""

from __future__ import annotations

import os
import sys

if sys.platform == "win32":
    import winreg

    def _shell_folder(root: int, name: str) -> str | None:
        path = r"Software\Microsoft\Windows\CurrentVersion\Explorer\Shell Folders"
        try:
            with winreg.OpenKey(root, path) as key:
                return str(winreg.QueryValueEx(key, name)[0])
        except OSError:
            return None

    def _usual_local_app_data() -> str:
        known = _shell_folder(winreg.HKEY_CURRENT_USER, "Local AppData")
        return known or os.path.expanduser(r"~\AppData\Local")

    def lock_folder() -> str:
        """The same for every copy of this server, whatever its environment."""
        return os.path.join(_usual_local_app_data(), "Temp", "revit-mcp-stdio-locks")

    def _usual_program_data() -> str:
        return _shell_folder(winreg.HKEY_LOCAL_MACHINE, "Common AppData") or r"C:\ProgramData"

else:

    def _usual_local_app_data() -> str:
        return os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")

    def lock_folder() -> str:
        """The same for every copy of this server, whatever its environment."""
        return f"/tmp/revit-mcp-stdio-locks-{os.getuid()}"

    def _usual_program_data() -> str:
        return "/etc"


def local_app_data() -> str:
    return os.environ.get("LOCALAPPDATA") or _usual_local_app_data()


def program_data_folders() -> list[str]:
    """The environment's folder, then the system's, which no variable can hide."""
    named = (os.environ.get("PROGRAMDATA"), os.environ.get("ProgramData"), _usual_program_data())  # noqa: SIM112
    return list(dict.fromkeys(folder for folder in named if folder))
