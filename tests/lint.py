"""ruff on all code and strict mypy on the source: `make lint`."""

import os
import subprocess
import sys

from tests import ROOT, toolchain


def tool(*arguments, **options):
    return subprocess.run(
        [toolchain.dev_python(), "-m", *arguments], cwd=ROOT, **options
    ).returncode


def mypy(platform):
    """mypy needs the source under its installed name, so it sees it through links."""
    package = ROOT / ".mypy_cache/source/revit_mcp_stdio"
    package.mkdir(parents=True, exist_ok=True)
    (package / "__init__.py").touch()
    for name in ("server.py", "protocol", "tools"):
        if not (package / name).is_symlink():
            (package / name).symlink_to(f"../../../{name}")
    return tool(
        *("mypy", "--platform", platform, "--cache-dir", f".mypy_cache/{platform}"),
        *("-p", "revit_mcp_stdio"),
        env={**os.environ, "MYPYPATH": str(package.parent)},
    )


if __name__ == "__main__":
    ruff = [tool("ruff", "check", "."), tool("ruff", "format", "--check", ".")]
    sys.exit(any([*ruff, mypy("linux"), mypy("win32")]))
