"""Chooses the command that the words on the command line ask for."""

from __future__ import annotations

import io
import sys
from importlib import import_module

from ...protocol import log
from ...protocol.identity import NAME, VERSION
from ..core.options import OPTIONS, Options, UsageError, attribute_of, variable_of

_COMMANDS = {
    "setup": ("setup CLIENT", "Add this server to an agent's config"),
    "doctor": ("doctor", "Say what works and what to do next"),
    "call": (
        "call TOOL [JSON]",
        "Run one tool; - reads the JSON from standard input; --yes confirms",
    ),
}


def run_words(words: list[str], options: Options) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    command, *arguments = words
    if command in ("-h", "--help", "help"):
        print(_usage())
        return 0
    if command == "--version":
        print(NAME, VERSION)
        return 0
    if command not in _COMMANDS:
        raise UsageError(f"unknown option or command {command}\n\n{_usage()}")
    try:
        return int(import_module(f".{command}", __spec__.parent).run(arguments, options))
    finally:
        log.flush()


def default_of(flag: str) -> str:
    """An option's default in words, or nothing."""
    default = getattr(Options, attribute_of(flag), None)
    if isinstance(default, bool):
        return "off"
    if isinstance(default, tuple):
        return ",".join(default)
    return "" if default is None else str(default).removesuffix(".0")


def _usage() -> str:
    lines = [f"usage: {NAME} [options] [command]", "", "With no command, serves MCP on stdio.", ""]
    lines += [f"  {form:<18}{meaning}" for form, meaning in _COMMANDS.values()]
    lines.append("")
    for flag, (_, meaning) in OPTIONS.items():
        default = f" (default {default_of(flag)})" if default_of(flag) else ""
        lines += [f"  {flag:<18}{meaning}{default}", f"  {'':<18}or {variable_of(flag)}"]
    return "\n".join(lines)
