"""Options, from flags and their environment twins. `argparse` alone would double start-up."""

from __future__ import annotations

import os

from ...protocol.folders import local_app_data
from ...protocol.hosts import may_hold_secret
from ...protocol.identity import NAME
from .catalogue import ADDINS, LISTS, TOOLSETS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Mapping, Sequence


_MOST_SECONDS = 3600


class UsageError(Exception):
    """The command line or the environment is wrong."""


class Options:
    host = "localhost"
    port = 8080
    addin = "socket"
    url: str | None = None
    token_file: str | None = None
    channel_dir: str | None = None
    scripts_dir: str | None = None
    toolsets: tuple[str, ...] = ("core",)
    read_only = False
    wait = 50.0
    timeout = 600.0
    hold = 0.5
    redact_paths = False
    write_policy = "off"

    def __init__(self) -> None:
        self.data_dir = os.path.join(local_app_data(), NAME)
        self.flags: list[str] = []
        """The options given on the command line, for `setup` to carry into a config."""


def _one_of(*choices: str) -> Callable[[str], str]:
    def convert(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(f"choose from {', '.join(choices)}")
        return text.lower()

    return convert


def _switch(text: str) -> bool:
    on, off = ("1", "true", "yes", "on"), ("0", "false", "no", "off")
    return _one_of(*on, *off)(text) in on


def _host(text: str) -> str:
    if set(text) & set(":/\\ "):
        raise ValueError(
            "give only a computer's name or IPv4 address, with no http:// and no port, as in "
            "--host 127.0.0.1 --port 8080. The job and http add-ins take --url"
        )
    return text


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 65536):
        raise ValueError("give a port from 1 to 65535")
    return int(text)


def _seconds(text: str) -> float:
    if not (text.replace(".", "", 1).isdecimal() and 0 < float(text) <= _MOST_SECONDS):
        raise ValueError(f"give seconds, over 0 and at most {_MOST_SECONDS}")
    return float(text)


def _toolsets(text: str) -> tuple[str, ...]:
    return tuple(_one_of(*{**LISTS, **TOOLSETS})(name.strip()) for name in text.split(","))


def _path(text: str) -> str:
    return os.path.abspath(os.path.expanduser(text))


OPTIONS: dict[str, tuple[Callable[[str], object], str]] = {
    "--host": (_host, "Where the socket add-in listens"),
    "--port": (_port, "Its port"),
    "--addin": (_one_of(*ADDINS), "The add-in in Revit: socket, job or http"),
    "--url": (str, "The HTTP address of the job or http add-in"),
    "--token-file": (_path, "A file with that add-in's token; or set REVIT_MCP_TOKEN"),
    "--channel-dir": (_path, "The job add-in's folder, if it was moved"),
    "--toolsets": (_toolsets, "What tools/list shows: core, stock, all, or a comma list"),
    "--read-only": (_switch, "Hide and refuse every tool that can change the model"),
    "--wait": (_seconds, "Seconds before a slow call hands back a handle"),
    "--timeout": (_seconds, f"Seconds before we stop waiting for Revit, at most {_MOST_SECONDS}"),
    "--hold": (_seconds, "Seconds that a long read may hold Revit at a time"),
    "--data-dir": (_path, "For the journal, stored data and the read-only file"),
    "--scripts-dir": (_path, "A folder of C# scripts, each of which becomes a tool"),
    "--redact-paths": (_switch, "Reduce paths in results to file names"),
    "--write-policy": (
        _one_of("off", "warn", "enforce"),
        "Provenance rules for planned writes: off, warn or enforce",
    ),
}


def attribute_of(flag: str) -> str:
    return flag[2:].replace("-", "_")


def variable_of(flag: str) -> str:
    # Another Revit server gives REVIT_MCP_HOST a different meaning.
    name = "addin_host" if flag == "--host" else attribute_of(flag)
    return f"REVIT_MCP_{name.upper()}"


def set_option(options: Options, flag: str, text: str, source: str) -> None:
    if flag == "--url" and may_hold_secret(text):  # So it is not shown.
        raise UsageError(f"{source} cannot hold a user name, password or query: see --token-file")
    try:
        if not text.strip():
            raise ValueError("it needs a value")
        setattr(options, attribute_of(flag), OPTIONS[flag][0](text.strip()))
    except ValueError as error:
        raise UsageError(f"{source} cannot be {text!r}: {error}") from None


def value_after(argument: str, remaining: Iterator[str]) -> str:
    """Of `--flag=value`, or else the next word."""
    flag, has_value, text = argument.partition("=")
    text = text if has_value else next(remaining, "")
    if not text or (not has_value and text.startswith("--")):
        raise UsageError(f"{flag} needs a value")
    return text


def parse_options(
    arguments: Sequence[str], environment: Mapping[str, str]
) -> tuple[Options, list[str]]:
    """The options, and the words that are left for a command."""
    options = Options()
    for flag in OPTIONS:
        if text := environment.get(variable_of(flag), "").strip():
            set_option(options, flag, text, variable_of(flag))
    words = []
    remaining = iter(arguments)
    for argument in remaining:
        flag, has_value, _ = argument.partition("=")
        if flag not in OPTIONS:
            words.append(argument)
            continue
        is_bare_switch = not has_value and OPTIONS[flag][0] is _switch
        text = "on" if is_bare_switch else value_after(argument, remaining)
        given = [argument] if has_value or is_bare_switch else [argument, text]
        set_option(options, flag, text, flag)
        if OPTIONS[flag][0] is _path:  # A client starts us in another folder.
            given = [flag, getattr(options, attribute_of(flag))]
        options.flags += given
    return options, words
