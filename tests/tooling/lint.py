"""ruff on all code and strict mypy on the source: `make lint`."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests import ROOT
from tests.tooling import toolchain


def tool(*arguments, **options):
    return subprocess.run(
        [toolchain.dev_python(), "-m", *arguments], cwd=ROOT, **options
    ).returncode


def mypy(platform, package):
    """The checkout is the package, under whatever name its folder has."""
    name = package.name
    return tool(
        *("mypy", "--platform", platform, "--cache-dir", f".mypy_cache/{platform}"),
        *("-m", f"{name}.server", "-p", f"{name}.protocol", "-p", f"{name}.tools"),
        env={**os.environ, "MYPYPATH": str(package.parent)},
    )


if __name__ == "__main__":
    ruff = [tool("ruff", "check", "."), tool("ruff", "format", "--check", ".")]
    with tempfile.TemporaryDirectory() as folder:
        package = ROOT
        if "." in ROOT.name:  # No package's name can hold a dot.
            package = Path(folder, "revit_mcp_stdio")
            package.symlink_to(ROOT)
        sys.exit(any([*ruff, mypy("linux", package), mypy("win32", package)]))
