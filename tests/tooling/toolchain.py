"""Development tools, each installed on first use into a cache outside the checkout."""

import contextlib
import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

CACHE = Path(os.environ.get("REVIT_MCP_DEV_CACHE") or Path.home() / ".cache/revit-mcp-stdio-dev")


def run(*command, **options):
    """Run a set-up step quietly; show its output only if it fails."""
    done = subprocess.run(
        [str(part) for part in command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        **options,
    )
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed:\n{done.stdout}")
    return done.stdout


@contextlib.contextmanager
def _alone(name):
    CACHE.mkdir(parents=True, exist_ok=True)
    with open(CACHE / f"{name}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def cached(name, recipe, build):
    """The folder that `build(folder)` fills, built once for each distinct `recipe` text."""
    folder = CACHE / f"{name}-{hashlib.sha256(recipe.encode()).hexdigest()[:12]}"
    with _alone(folder.name):
        if not (folder / ".complete").exists():
            shutil.rmtree(folder, ignore_errors=True)
            build(folder)
            (folder / ".complete").touch()
    return folder


def conda(name, *arguments):
    """A conda-forge environment, such as `conda("python39", "python=3.9")`."""

    def build(folder):
        run("micromamba", "create", "-y", "-p", folder, "-c", "conda-forge", *arguments)

    return cached(name, " ".join(arguments), build)


def venv(name, *requirements):
    """The interpreter of a virtual environment that holds `requirements`."""

    def build(folder):
        run(sys.executable, "-m", "venv", folder)
        run(folder / "bin/python", "-m", "pip", "install", *requirements)

    return cached(name, " ".join(requirements), build) / "bin/python"


def apt(*arguments, **options):
    """Run apt-get with fresh package lists."""
    with _alone("apt"):
        run("apt-get", "update")
        run("apt-get", *arguments, **options)


def debian(program, *packages):
    """The path of `program`, after installing Debian's `packages` if it is missing."""
    if not shutil.which(program):
        apt("install", "-y", "--no-install-recommends", *packages)
    return shutil.which(program)


def dotnet():
    """The .NET 8 root: `dotnet`, `sdk/<version>/Roslyn/bincore` and `packs/` are under it."""
    return conda("dotnet", "dotnet-sdk=8") / "lib/dotnet"


def newest_dotnet():
    """The root of the .NET 10 runtime, which Revit 2027 uses."""
    return conda("dotnet10", "dotnet-runtime=10") / "lib/dotnet"


def dev_python():
    """The interpreter that has the development packages of requirements.txt."""
    return venv("dev", *Path(__file__).with_name("requirements.txt").read_text().split())


if __name__ == "__main__":
    os.execv(dev_python(), [str(dev_python()), *sys.argv[1:]])
