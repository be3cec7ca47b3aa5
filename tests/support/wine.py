"""Windows Python under Wine. `python -m tests.support.wine ARGUMENTS` runs it in the checkout."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests import ROOT
from tests.support.client import clean_environment
from tests.tooling import toolchain


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    """A fresh Windows, with its own user profile, for the length of a `with`."""

    def __enter__(self):
        self.program = toolchain.debian("wine", "wine", "wine64")
        self.python = toolchain.conda("windows-python", "--platform", "win-64", "python=3.11")
        self._folder = tempfile.TemporaryDirectory()
        self.prefix = Path(self._folder.name)
        self.variables = {
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            "LANG": "C.UTF-8",
            "LC_ALL": "C.UTF-8",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
        }
        # Wine's services would hold our pipes open, so they are started first, with none.
        self._quietly("wineserver", "--persistent")
        self._quietly(self.program, "wineboot", "--init")
        self._quietly(self.program, "winecfg", "-v", "win10")
        return self

    def __exit__(self, *_):
        self._quietly("wineserver", "--kill")  # Only this prefix's processes.
        self._quietly("wineserver", "--wait")
        self._folder.cleanup()

    def _quietly(self, *command):
        nothing = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(command, env={**os.environ, **self.variables}, check=True, **nothing)

    def run(self, *command, cwd=ROOT):
        """The exit status and the output. Windows Python needs pipes for all three streams."""
        done = subprocess.run(
            [self.program, *map(str, command)],
            input=b"",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=clean_environment(**self.variables),
            cwd=cwd,
            timeout=900,
        )
        return done.returncode, done.stdout.decode(errors="replace").replace("\r\n", "\n")


if __name__ == "__main__":
    with Wine() as wine:
        status, output = wine.run(wine.python / "python.exe", *sys.argv[1:])
    print(output, end="")
    sys.exit(status)
