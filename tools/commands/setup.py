"""`setup CLIENT [--config PATH] [--print]`: add this server to a client's settings."""

from __future__ import annotations

import itertools
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from ...protocol.identity import NAME
from ..core.destinations import swapped_in
from ..core.options import OPTIONS, Options, UsageError, variable_of
from . import setup_clients, setup_json
from .setup_clients import CLIENTS, UNUSABLE, Config

USAGE = (
    "usage: setup CLIENT [--config PATH] [--print] [server options]\n"
    f"CLIENT is one of: {', '.join(CLIENTS)}"
)
INSTALL_FOR_GOOD = (
    "Install it with `uv tool install` or `pipx install` in place of `uvx` or `pipx run`. Then run:"
)
# Together they ignore PYTHON* variables and site-packages, which is also the fastest start.
_FLAGS = ["-I", "-S"]
_PROGRAM = re.compile(r"(?i)(?!--).*(\.pyz?|revit[-_]mcp[-_]stdio(\.exe)?)$")
# An entry never loses one of these unless it is named, as in --read-only=off.
_SAFEGUARDS = ("--read-only", "--redact-paths", "--write-policy")
# Where Windows diverts the files that the Microsoft Store's Python creates under AppData.
_PRIVATE_COPY = re.compile(r"PythonSoftwareFoundation\.[^\\/]+[\\/]LocalCache")


def program() -> str:
    """What Python runs to start this copy: the archive, or else the package's server.py."""
    package = Path(os.path.abspath(__file__)).parents[2]
    return str(package.parent if package.parent.is_file() else package / "server.py")


def interpreter() -> str:
    python = sys.executable
    if cache_holding(python):  # As under `uv run`. We need nothing from its environment.
        python = os.path.realpath(getattr(sys, "_base_executable", python))
    # pythonw.exe has no standard streams to serve on.
    return os.path.abspath(python).replace("pythonw.exe", "python.exe")


def cache_holding(*paths: str) -> Path | None:
    """A cache that holds one of them. uv and pipx tag theirs, but uv also tags what it installs."""
    for folder in (folder for path in paths for folder in Path(path).parents):
        if os.path.isfile(folder / "CACHEDIR.TAG") and not os.path.isfile(folder / "pyvenv.cfg"):
            return folder
    return None


def command_line(*words: str) -> str:
    """How a person runs this copy from here. PowerShell trips on a path that needs quotes."""
    python, script = interpreter(), program()
    if os.path.dirname(python) == os.getcwd():
        python = os.path.join(os.curdir, os.path.basename(python))
    elif os.path.normcase(shutil.which("python") or "") == os.path.normcase(python):
        python = "python"
    if os.path.dirname(script) == os.getcwd():
        script = os.path.basename(script)
    return subprocess.list2cmdline([python, script, *words])


def options_in(entry: dict[str, Any] | None) -> list[str]:
    """The server options in a client's entry, which follow the launcher's and the program."""
    words = list(map(str, setup_json.arguments_in(entry or {})))
    launch = itertools.takewhile(lambda word: word.partition("=")[0] not in OPTIONS, words)
    start = max((i + 1 for i, word in enumerate(launch) if _PROGRAM.match(word)), default=0)
    return list(itertools.dropwhile(lambda word: not word.startswith("--"), words[start:]))


def run(arguments: list[str], options: Options) -> int:
    if {"-h", "--help"} & set(arguments):
        print(USAGE)
        return 0
    name, path, print_only = _parse(arguments)
    if cache := cache_holding(program(), interpreter()):
        print(f"Nothing was written: this copy runs from the cache {cache}, which gets emptied.")
        print(f"{INSTALL_FOR_GOOD}\n  {subprocess.list2cmdline([NAME, *sys.argv[1:]])}")
        return 1
    config = setup_clients.config_at(name, path) if path else setup_clients.user_configs(name)[0]
    if print_only:
        print(f"This belongs in {config.path}", file=sys.stderr)
        print(_snippet(name, config, options), end="")
        return 0
    try:
        flags = _install(name, config, options)
    except UNUSABLE as error:
        print(f"{config.path} was left as it is: {error}.")
        print("Put that right and run setup again, or merge this into the file yourself:\n")
        print(_snippet(name, config, options), end="")
        return 1
    for flag in OPTIONS:
        if os.environ.get(variable_of(flag)) and flag not in _by_name(flags):
            print(f"The client may not see {variable_of(flag)}. To be sure, give setup {flag}.")
    for warning in config.other_revit_servers():
        print(warning)
    print(CLIENTS[name].restart)
    if CLIENTS[name].needs_trust:
        print(CLIENTS[name].trust_advice)
    print("To check the connection to Revit:")
    named = ["--config", str(path)] if path else []
    print(f"  {command_line('doctor', *flags, *named)}")
    return 0


def _parse(arguments: list[str]) -> tuple[str, Path | None, bool]:
    path, rest = setup_clients.take_config_option(arguments)
    words = [word for word in rest if word != "--print"]
    names = [word.lower() for word in words if word.lower() in CLIENTS]
    if unknown := [word for word in words if word.lower() not in CLIENTS]:
        raise UsageError(f"setup does not know {unknown[0]}\n{USAGE}")
    if len(names) != 1:
        raise UsageError(f"setup needs one client\n{USAGE}")
    return names[0], path, "--print" in rest


def _settings(name: str, flags: list[str]) -> dict[str, Any]:
    arguments = [*_FLAGS, program(), *flags]
    return {**CLIENTS[name].extra_settings, "command": interpreter(), "args": arguments}


def _by_name(flags: list[str]) -> dict[str, list[str]]:
    """Each option's words, by its name."""
    options: dict[str, list[str]] = {}
    words: list[str] = []
    for word in flags:
        if word.startswith("--"):
            words = options[word.partition("=")[0]] = []
        words.append(word)
    return options


def _flags_for(earlier: list[str], options: Options) -> list[str]:
    """The given options replace the earlier ones, except for safeguards that they do not name."""
    given = _by_name(options.flags)
    flags = {n: words for n, words in _by_name(earlier).items() if not given or n in _SAFEGUARDS}
    # These may be on through this terminal's variables, which a client need not pass on.
    switches = {"--read-only": options.read_only, "--redact-paths": options.redact_paths}
    flags.update({name: [name] for name, is_on in switches.items() if is_on and name not in given})
    kept = [word for name, words in flags.items() if name not in given for word in words]
    return kept + options.flags


def _snippet(name: str, config: Config, options: Options) -> str:
    """The entry to paste. It takes the earlier one's place, so it keeps the same options."""
    earlier = []
    try:
        text = setup_clients.decode(config.content())
        earlier = options_in(config.syntax.read(text, config.table))
    except UNUSABLE:
        advice = "If it has this entry already, keep that entry's options, such as --read-only."
        print(f"The file cannot be read. {advice}", file=sys.stderr)
    settings = _settings(name, _flags_for(earlier, options))
    return str(config.syntax.update("", config.table, settings))


def _install(name: str, config: Config, options: Options) -> list[str]:
    """Write the entry, and return the options that it now has."""
    client = CLIENTS[name]
    before = config.content()
    text = setup_clients.decode(before)
    earlier = options_in(config.syntax.read(text, config.table))
    flags = _flags_for(earlier, options)
    settings = _settings(name, flags)
    edited = config.syntax.update(text, config.table, settings)
    entry = config.syntax.read(edited, config.table)
    if not settings.items() <= (entry or {}).items():
        raise ValueError("the edit did not read back as intended")
    if edited.encode() == before:
        print(f"{client.title} already has {NAME} in {config.path}. Nothing was changed.")
    else:
        backup = _replace(config, before, edited.encode())
        print(f"Wrote {NAME} to {config.path}")
        if backup:
            print(f"The earlier file is kept as {backup}")
    if flags:
        were = f" They were {' '.join(earlier)}." if earlier not in ([], flags) else ""
        print(f"Its options are {' '.join(flags)}.{were}")
    if entry.get("disabled") is True:
        print(f"It is switched off there. Switch it on in {client.title}.")
    if client.strict_json and not setup_json.is_strict(edited):
        print(f"Remove the file's comments and trailing commas: {client.title} expects plain JSON.")
    return flags


def _replace(config: Config, before: bytes | None, after: bytes) -> Path | None:
    """Back the file up and swap it in one step. A link to it stays a link."""
    target = Path(os.path.realpath(config.path))
    backup, mode = None, 0o600
    if before is None:
        target.parent.mkdir(parents=True, exist_ok=True)
    else:
        mode = target.stat().st_mode
        if not (mode & 0o200 and os.access(target, os.W_OK)):
            raise ValueError("it is read-only")
        stem = f"{target}.{time.strftime('%Y%m%d-%H%M%S')}"
        names = (Path(f"{stem}{f'-{n}' if n else ''}.bak") for n in itertools.count())
        backup = next(name for name in names if not os.path.lexists(name))
        _write_whole(backup, before, mode, None)
    try:
        _write_whole(target, after, mode, before)
    except (OSError, ValueError):
        if backup:
            backup.unlink()
        raise
    return backup


def _write_whole(path: Path, content: bytes, mode: int, expected: bytes | None) -> None:
    def check(draft: Path) -> None:
        if _PRIVATE_COPY.search(os.path.realpath(draft)):
            raise ValueError(
                "Python from the Microsoft Store can only write a private copy of it, which the "
                "client would never see; use a Python from python.org"
            )
        if Config(path).content() != expected:  # A running client also writes its settings.
            raise ValueError("another program changed it meanwhile; close the client first")

    with swapped_in(path, check) as file:
        os.chmod(file.name, mode)  # Before the content, which may hold other servers' keys.
        file.write(content)
