"""Just enough of C#'s lexical grammar to tell code from comments and strings, in linear time."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

MAX_STRING_NESTING = 20

# Every alternative accepts an unterminated token, so a failed match never rescans the text.
_TOKEN = re.compile(
    r"""(?P<comment>//[^\r\n]*|/\*.*?\*/)
      | (?P<unclosed>/\*.*)
      | (?P<directive>\#[^\r\n]*)
      | (?P<raw>\${0,8}"{3,})
      | (?P<interpolated>(?:\$@?|@\$)")
      | (?P<literal>@"[^"]*(?:""[^"]*)*"?
          | "[^"\\\n]*(?:\\.[^"\\\n]*)*"?
          | '[^'\\\n]*(?:\\.[^'\\\n]*)*'?)
      | (?P<word>@?\w+)
      | (?P<mark>\S)""",
    re.VERBOSE | re.DOTALL,
)
_STRING_STOP = re.compile(r'\\.|\{\{|["{\n]', re.DOTALL)
_VERBATIM_STOP = re.compile(r'""|\{\{|["{]')
_BLOCKS = (";", "{", "}")  # A statement can begin after these.
_FOR_READERS = ("readonly", "sealed")  # A program does the same without them.
_SEPARATORS = frozenset("(){}[],;")


class Token(NamedTuple):
    kind: str  # comment, unclosed (a comment), directive, literal, word or mark
    text: str
    start: int
    end: int


def tokens(source: str, position: int = 0, nesting: int = 0) -> Iterator[Token]:
    while match := _TOKEN.search(source, position):
        kind, position = str(match.lastgroup), match.end()
        if kind == "raw":
            quotes = match.group().lstrip("$")
            close = source.find(quotes, position)
            kind, position = "literal", len(source) if close < 0 else close + len(quotes)
        elif kind == "interpolated":
            stop = _VERBATIM_STOP if "@" in match.group() else _STRING_STOP
            kind, position = "literal", _end_of_interpolated(source, position, stop, nesting)
        yield Token(kind, source[match.start() : position], match.start(), position)


def _end_of_interpolated(source: str, position: int, stop: re.Pattern[str], nesting: int) -> int:
    while nesting < MAX_STRING_NESTING and (match := stop.search(source, position)):
        position = match.end()
        if match.group() in ('"', "\n"):
            return position
        if match.group() == "{":
            position = _end_of_hole(source, position, nesting + 1)
    return len(source)


def _end_of_hole(source: str, position: int, nesting: int) -> int:
    """Where the expression in `{...}` ends. A format after a colon is string text again."""
    depth = 0
    for token in tokens(source, position, nesting):
        if depth == 0 and token.text in (":", "}"):
            return token.end
        depth += bracket_step(token)
    return len(source)


def bracket_step(token: Token) -> int:
    return (token.text in ("(", "[", "{")) - (token.text in (")", "]", "}"))


def minify(source: str, *, keep_lines: bool = True) -> str:
    """The same program without comments and indentation.

    By default each statement still begins on its own line. Joining the lines in one packs better.
    """
    parts: list[str] = []
    breaks = 0
    previous = Token("mark", ";", 0, 0)
    for token in tokens(source):
        if token.kind == "comment" or token.text in _FOR_READERS:
            continue
        breaks += source.count("\n", previous.end, token.start) if keep_lines else 0
        needs_a_line = "directive" in (previous.kind, token.kind)
        if breaks and (needs_a_line or (previous.text in _BLOCKS and token.text not in _BLOCKS)):
            parts.append("\n" * breaks)
            breaks = 0
        elif parts and needs_a_line:
            parts.append("\n")
        elif token.start > previous.end and _would_merge(previous, token):
            parts.append(" ")
        parts.append(token.text)
        previous = token
    return "".join(parts)


def _would_merge(left: Token, right: Token) -> bool:
    if left.text in _SEPARATORS or right.text in _SEPARATORS:
        return False
    return (left.kind == "mark") == (right.kind == "mark")
