"""The MCP clients that `setup` and `doctor` know, and where each keeps its settings."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

from ...protocol.folders import local_app_data
from ...protocol.identity import NAME
from ..core.destinations import NOT_UTF8
from ..core.options import value_after
from . import setup_json, setup_toml

CLAUDE_DESKTOP_FILE = "Claude/claude_desktop_config.json"
UNUSABLE = (OSError, ValueError, RecursionError)  # What reading or editing a file can raise.
# Under which key a file lists its servers.
_USUAL, _VSCODE, _CODEX = "mcpServers", "servers", "mcp_servers"
_VSCODE_KEYS = {"mcp.json": _VSCODE, ".mcp.json": _USUAL, "mcp-config.json": _USUAL}
_REVIT = re.compile(r"(?i:(?<![a-z])revit)|Revit")  # Not "brevity", but "AutodeskRevit".
# Both words in one file or package name: a file server may well be given a folder named Revit.
_REVIT_SERVER = re.compile(r"revit[^\\/]*mcp|mcp[^\\/]*revit", re.IGNORECASE)


@dataclass(frozen=True)
class Config:
    """One settings file of one client."""

    path: Path
    servers_key: str = _USUAL

    @property
    def syntax(self) -> ModuleType:
        return setup_toml if self.servers_key == _CODEX else setup_json

    @property
    def table(self) -> tuple[str, str]:
        return self.servers_key, NAME

    def content(self) -> bytes | None:
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            return None

    def other_revit_servers(self) -> list[str]:
        """A sentence about each. It never repeats their arguments, which may hold keys."""
        try:
            servers = self.syntax.servers(decode(self.content()), self.servers_key)
        except UNUSABLE:
            return []  # Reported where our own entry is read.
        return [
            f'"{name}" in {self.path} looks like another Revit server. Read-only mode set here '
            "does not stop it, and it may not wait its turn at the add-in. Remove it unless you "
            "need both."
            for name, words in servers.items()
            if name != NAME and (_REVIT.search(name) or any(map(_REVIT_SERVER.search, words)))
        ]


@dataclass(frozen=True)
class Client:
    title: str
    restart: str
    strict_json: bool = False
    extra_settings: dict[str, Any] = field(default_factory=dict)
    needs_trust: bool = False

    @property
    def trust_advice(self) -> str:
        return (
            f"{self.title} starts no server in a folder that you have not trusted. "
            "Say yes when it asks, then type /mcp there to see this one."
        )


CLIENTS = {
    "claude-desktop": Client(
        "Claude Desktop",
        "Quit Claude Desktop from its icon by the clock (closing the window is not enough), "
        "then start it again.",
        strict_json=True,
    ),
    "claude-code": Client(
        "Claude Code", "Start a new Claude Code session.", True, {"type": "stdio"}, needs_trust=True
    ),
    "cursor": Client("Cursor", "Restart Cursor."),
    "vscode": Client("VS Code", "Restart VS Code.", extra_settings={"type": "stdio"}),
    "codex": Client("Codex", "Start a new Codex session."),
    "gemini": Client("Gemini CLI", "Start a new Gemini CLI session.", needs_trust=True),
}


def decode(content: bytes | None) -> str:
    try:
        return (content or b"").decode("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(NOT_UTF8) from None


def take_config_option(arguments: list[str]) -> tuple[Path | None, list[str]]:
    """The path after --config, and the other words."""
    path, rest = None, []
    words = iter(arguments)
    for word in words:
        if word.partition("=")[0] != "--config":
            rest.append(word)
            continue
        value = value_after(word, words)
        # PowerShell leaves %APPDATA% and ~ as they were typed.
        path = Path(os.path.abspath(os.path.expanduser(os.path.expandvars(value))))
    return path, rest


def config_at(client: str, path: Path) -> Config:
    if client == "codex":
        return Config(path, _CODEX)
    if client == "vscode":
        return Config(path, _VSCODE_KEYS.get(path.name.lower()) or _key_in_use(path))
    return Config(path)


def possible_configs(path: Path) -> list[Config]:
    """For a file of an unknown client."""
    keys = [_CODEX] if path.suffix.lower() == ".toml" else [_USUAL, _VSCODE]
    return [Config(path, key) for key in keys]


def _key_in_use(path: Path) -> str:
    """For a file whose name does not tell which of VS Code's two shapes it has."""
    try:
        settings = setup_json.read(decode(Config(path).content()), ()) or {}
    except UNUSABLE:
        settings = {}  # Reported when the file is edited.
    return _USUAL if _USUAL in settings and _VSCODE not in settings else _VSCODE


def _home() -> Path:
    home = os.path.expanduser("~")
    # Without USERPROFILE, Windows still says where HOME\AppData\Local is.
    return Path(home if home != "~" else os.path.dirname(os.path.dirname(local_app_data())))


def _folder(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or _home() / default)


def roaming_folder() -> Path:
    return _folder("APPDATA", "AppData/Roaming" if os.name == "nt" else ".config")


def user_configs(client: str) -> list[Config]:
    """The files that `client` reads for this user; `setup` writes to the first."""
    home = _home()
    roaming = roaming_folder()
    # The Microsoft Store (MSIX) build of Claude Desktop reads only its own copy of AppData.
    package = Path(local_app_data(), "Packages/Claude_pzs8sxrjxfjjc")
    claude = package / "LocalCache/Roaming" if os.path.isdir(package) else roaming
    # Every VS Code reads the profile's file; only recent ones read Copilot's.
    profile = [roaming / "Code/User/mcp.json"] if os.path.isdir(roaming / "Code/User") else []
    paths = {
        "claude-desktop": [claude / CLAUDE_DESKTOP_FILE],
        "claude-code": [_folder("CLAUDE_CONFIG_DIR", "") / ".claude.json"],
        "cursor": [home / ".cursor/mcp.json"],
        "vscode": [*profile, _folder("COPILOT_HOME", ".copilot") / "mcp-config.json"],
        "codex": [_folder("CODEX_HOME", ".codex") / "config.toml"],
        "gemini": [home / ".gemini/settings.json"],
    }
    return [config_at(client, path) for path in paths[client]]
