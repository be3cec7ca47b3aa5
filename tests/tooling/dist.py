"""Builds the wheel and the one-file archive, both reproducibly: `make dist`.

The archive holds the wheel's package, launch/archive.py, and bytecode for each Python version
that this machine has or can install.
"""

import functools
import hashlib
import marshal
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
import zlib
from pathlib import Path

from tests import ROOT
from tests.tooling import toolchain

PYTHONS = ["3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
PACKAGE = "revit_mcp_stdio/"
# Run by each Python. Every version reads marshal's format 2.
COMPILE = """
import importlib.util, marshal, sys
sources = marshal.load(sys.stdin.buffer)
compiled = {path: marshal.dumps(compile(text, path, "exec")) for path, text in sources.items()}
marshal.dump((importlib.util.MAGIC_NUMBER.hex(), compiled), sys.stdout.buffer, 2)
"""


def python(version):
    return toolchain.conda(f"python{version.replace('.', '')}", f"python={version}") / "bin/python"


@functools.cache
def compilers():
    """An interpreter for each version: conda-forge's if possible, so that all builds agree."""
    own = "{}.{}".format(*sys.version_info)
    found = {own: sys.executable}
    for version in PYTHONS:
        try:
            found[version] = python(version)
        except (OSError, RuntimeError):  # No micromamba, or it cannot download.
            installed = shutil.which(f"python{version}")
            # pyenv puts names on PATH that do not run.
            if installed and not subprocess.run([installed, "-V"], capture_output=True).returncode:
                found.setdefault(version, installed)
    return found


def build_wheel(folder, source):
    requirements = (ROOT / "tests/tooling/requirements.txt").read_text().split()
    builder = toolchain.venv("wheel", *(r for r in requirements if r.startswith("hatchling")))
    command = [builder, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    return Path(source, toolchain.run(*command, cwd=source).splitlines()[-1])


def bytecode(interpreter, sources):
    """(name, content) of one archive entry for all modules: each entry costs start-up time."""
    environment = {name: text for name, text in os.environ.items() if not name.startswith("PYTHON")}
    done = subprocess.run(
        [interpreter, "-S", "-c", COMPILE],
        input=marshal.dumps(sources, 2),
        stdout=subprocess.PIPE,
        env={**environment, "PYTHONHASHSEED": "0"},  # It decides the order of a constant set.
        check=True,
    )
    magic, compiled = marshal.loads(done.stdout)
    modules = {}
    for path, code in compiled.items():
        name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        modules[name] = path, zlib.compress(code, 9)
    return f"bytecode/{magic}", marshal.dumps(modules, 2)


def build(folder, source=ROOT):
    """Build `source` into `folder`, and return the archive and the wheel."""
    wheel = build_wheel(folder, source)
    with zipfile.ZipFile(wheel) as built:
        files = {n: built.read(n) for n in sorted(built.namelist()) if n.startswith(PACKAGE)}
    files.setdefault(f"{PACKAGE}__init__.py", b"")
    sources = {name: text for name, text in files.items() if name.endswith(".py")}
    files.update(bytecode(interpreter, sources) for interpreter in compilers().values())
    files["__main__.py"] = (source / "tools/commands/launch/archive.py").read_bytes()
    files["LICENSE"] = (source / "LICENSE").read_bytes()
    path = folder / "revit-mcp-stdio.pyz"
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)  # Dated 1980, whenever it is built.
            entry.external_attr = 0o644 << 16
            packed = name.startswith("bytecode/")
            archive.writestr(entry, content, zipfile.ZIP_STORED if packed else zipfile.ZIP_DEFLATED)
    return path, wheel


@functools.cache
def for_tests():
    """One build for all the checks in this process."""
    for_tests.folder = tempfile.TemporaryDirectory()
    return build(Path(for_tests.folder.name))


if __name__ == "__main__":
    for product in build(Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT / "dist"):
        content = product.read_bytes()
        print(
            f"{product.name}  {len(content):,} bytes  sha256 {hashlib.sha256(content).hexdigest()}"
        )
    covered = sorted(compilers(), key=lambda version: int(version.partition(".")[2]))
    print(f"Bytecode for Python {', '.join(covered)}.")
    if missing := [version for version in PYTHONS if version not in covered]:
        print(f"{', '.join(missing)} will run the source, and start more slowly.")
        print("To cover them, put them or a working micromamba on PATH and build again.")
