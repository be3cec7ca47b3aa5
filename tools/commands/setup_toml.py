"""Reads and edits one table of Codex's TOML settings in place; all other text stays as it was.

Python 3.9 has no TOML reader and no Python has a writer, so this finds where each statement
begins and ends. Every function raises ValueError, with the reason, for text that it cannot be
sure about.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

_OFF = (("enabled",), "false")
_ONE_LINE_STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*')"""
_STRING = r'(?:"""(?:[^\\]|\\[\s\S])*?"{3,5}' + r"|'''[\s\S]*?'{3,5}" + f"|{_ONE_LINE_STRING})"
_NAME = rf"(?:[A-Za-z0-9_-]+|{_ONE_LINE_STRING})"
_KEY = rf"[ \t]*({_NAME}(?:[ \t]*\.[ \t]*{_NAME})*)[ \t]*"
_GAP = re.compile(r"(?:[ \t]|\r?\n|#[^\r\n]*)*")
_HEADER = re.compile(rf"\[{_KEY}\]|\[\[{_KEY}\]\]")
_ASSIGNMENT = re.compile(rf"{_KEY}=[ \t]*")
_SCALAR = re.compile(rf"{_STRING}|true|false|[+-]?(?:inf|nan|\d(?:[\w.:+-]| (?=\d\d:))*)")
_INLINE = re.compile(rf"#[^\n]*|{_ASSIGNMENT.pattern}({_SCALAR.pattern})")
_VALID_ESCAPES = re.compile(
    r'(?:[^\\]|\\(?:[btnfre"\\\s]|(?:x|u[\dA-Fa-f]{2}|U[\dA-Fa-f]{6})[\dA-Fa-f]{2}))*\Z'
)
_LINE_END = re.compile(r"[ \t]*(?:#[^\r\n]*)?(?=\r?\n|\Z)")


class _Statement(NamedTuple):
    table: tuple[str, ...]
    key: tuple[str, ...]  # empty for a table's header
    value_start: int
    value_end: int
    line_end: int


def read(text: str, table: Sequence[str]) -> dict[str, Any] | None:
    """The settings in `table` that say how a server starts, if that table is there."""
    statements = _table(text, tuple(table))
    values = {s.key: text[s.value_start : s.value_end] for s in statements}
    found: dict[str, Any] = {"disabled": _OFF in values.items()}
    if command := _strings(values.get(("command",), "")):
        found["command"] = command[0]
    found["args"] = _strings(values.get(("args",), ""))
    found["env"] = _members(text, (*table, "env"))
    return found if statements else None


def _members(text: str, table: tuple[str, ...]) -> dict[str, str]:
    """The plain values in `table`, be it inline, under a header or written with dotted keys."""
    written = {}
    for statement in _statements(text):
        path = statement.table + statement.key
        value = text[statement.value_start : statement.value_end]
        if path == table:
            written.update({_names(key)[0]: one for key, one in _INLINE.findall(value) if key})
        elif path[:-1] == table:
            written[path[-1]] = value
    return {name: (_strings(value) or [value])[0] for name, value in written.items()}


def servers(text: str, key: str) -> dict[str, list[str]]:
    """The words that start each server that is not switched off, by its name."""
    found: dict[str, list[str]] = {}
    off = set()
    for statement in _statements(text):
        path = statement.table + statement.key
        value = text[statement.value_start : statement.value_end]
        if len(path) > 1 and path[0] == key:
            if path[2:] in ((), ("command",), ("args",), ("url",)):
                found.setdefault(path[1], []).extend(_strings(value))
            elif (path[2:], value) == _OFF:
                off.add(path[1])
    return {name: words for name, words in found.items() if name not in off}


def update(text: str, table: Sequence[str], settings: dict[str, Any]) -> str:
    """`text` with `settings`, which are strings and lists of strings, set in `table`."""
    newline = "\r\n" if "\r\n" in text else "\n"
    present = read(text, table)
    if present is None:
        if text.strip():
            text += newline * (1 if text.endswith("\n") else 2)
        text += f"[{'.'.join(table)}]{newline}"
    for key, value in settings.items():
        if present and present.get(key) == value:
            continue
        # JSON's strings are TOML's too, as long as nothing is escaped as a surrogate pair.
        written = json.dumps(value, ensure_ascii=False)
        statements = _table(text, tuple(table))
        old = next((s for s in statements if s.key == (key,)), None)
        if old:
            text = text[: old.value_start] + written + text[old.value_end :]
        else:
            end = statements[-1].line_end
            text = f"{text[:end]}{newline}{key} = {written}{text[end:]}"
    return text


def _strings(text: str) -> list[str]:
    found = [word for word in re.findall(rf"#[^\n]*|({_STRING})", text) if word]
    return [word.strip("'") if word[0] == "'" else _unescape(word) for word in found]


def _unescape(quoted: str) -> str:
    def wide(escape: re.Match[str]) -> str:
        return chr(int(escape[1], 16)) if escape[1] else escape[0]

    if quoted.startswith('"""'):
        quoted = quoted[2:-2]
    try:
        return str(json.loads(re.sub(r"\\U([0-9A-Fa-f]{8})|\\.", wide, quoted), strict=False))
    except ValueError:
        raise ValueError(f"{quoted} uses an escape that setup cannot read") from None


def _table(text: str, table: tuple[str, ...]) -> list[_Statement]:
    """The header and the assignments of `table`."""
    found = []
    for statement in _statements(text):
        path = statement.table + statement.key
        from_above = statement.key and len(statement.table) < len(table)
        if statement.table == table:
            found.append(statement)
        elif from_above and path[: len(table)] == table[: len(path)]:
            # An inline table cannot be extended, and a dotted key forbids a later header.
            raise ValueError(f"{'.'.join(path)} is not written as a [table] of its own")
    if len({statement.key for statement in found}) < len(found):
        raise ValueError(f"[{'.'.join(table)}] or one of its settings appears twice")
    return found


def _expect(pattern: re.Pattern[str], text: str, position: int, end: int = 0) -> re.Match[str]:
    found = pattern.match(text, position, end or len(text))
    if not found:
        line = text.count("\n", 0, position) + 1
        raise ValueError(f"line {line} is not valid TOML")
    return found


def _names(key: str) -> tuple[str, ...]:
    return tuple((_strings(name) or [name])[0] for name in re.findall(_NAME, key))


def _statements(text: str) -> Iterator[_Statement]:
    table: tuple[str, ...] = ()
    position = 0
    while (position := _expect(_GAP, text, position).end()) < len(text):
        if header := _HEADER.match(text, position):
            # [[name]] makes a list, which no table can be added to: treat it like a value.
            names = _names(header[1] or header[2])
            table, key = names, _names("")
            if header[2]:
                yield _Statement((), names, position, position, position)
            start = end = header.end()
        else:
            assignment = _expect(_ASSIGNMENT, text, position)
            key, start = _names(assignment[1]), assignment.end()
            end = _value_end(text, start)
        position = _expect(_LINE_END, text, end).end()
        yield _Statement(table, key, start, end, position)


def _value_end(text: str, position: int) -> int:
    closing = {"[": "]", "{": "}"}.get(text[position : position + 1])
    if not closing:
        scalar = _expect(_SCALAR, text, position)
        if scalar[0].startswith('"'):
            _expect(_VALID_ESCAPES, text, position, scalar.end())
        return scalar.end()
    position = _expect(_GAP, text, position + 1).end()
    while not text.startswith(closing, position):
        if closing == "}":
            position = _expect(_ASSIGNMENT, text, position).end()
        position = _expect(_GAP, text, _value_end(text, position)).end()
        position = _expect(re.compile(rf",|(?=\{closing})"), text, position).end()
        position = _expect(_GAP, text, position).end()
    return position + 1
