"""Sorts a user's script into the places of its frame.

A script mixes using-directives, types, methods and statements, which C# wants in four different
places. Each place gets its own part of the script, padded with white space so that every character
keeps its line and column.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container

from ...addins.script.programs import SCRIPT_FILE
from .outline import (
    ACCESS_WORDS,
    ASSIGNMENT,
    FILE_NAMESPACE,
    STATEMENT_WORDS,
    USING,
    Item,
    items_of,
)
from .repairs import with_early_exits

Spans = dict[str, list[tuple[int, int]]]

_PLACES = ("usings", "types", "members", "statements")
_MARKER = re.compile(r"^ *// \$(\w+)$", re.MULTILINE)
_CONDITIONAL = re.compile(r"#\s*(if|elif|else|endif|region|endregion|pragma|nullable)\b")
_DEFINITION = re.compile(r"#\s*(define|undef)\b")
_LINE_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")

# These match the first tokens of a top-level item, joined by spaces.
# A static method stays among the statements, where it sees their methods; a static field cannot.
_MEMBER = re.compile(rf"(?:static )?(?:{ACCESS_WORDS}) |const |static [^(]*[=;{{]")
_NOT_A_VALUE = re.compile(rf"(?:{STATEMENT_WORDS}|static) |{ASSIGNMENT.pattern}|[{{}}]|/\*")


def fill(frame: str, parts: dict[str, str]) -> str:
    """The frame, with each part in place of a comment such as `// $types`."""
    return _MARKER.sub(lambda marker: parts.get(marker[1], ""), frame)


def spans_of(code: str, as_members: Container[int] = ()) -> Spans:
    """`as_members` has the starts of the items that are members even with no modifier."""
    spans: Spans = defaultdict(list)
    latest: list[tuple[int, int]] = []
    for item in items_of(code):
        if latest and (item.owners or item.head == ";"):
            latest[-1] = latest[-1][0], item.end
        elif item.head == "#":
            latest = []
            for place in _directive_places(item.tokens[0]):
                spans[place].append((item.start, item.end))
        else:
            latest = spans["members" if item.start in as_members else _place(item)]
            latest.append((item.start, item.end))
    return spans


def parts_of(code: str, spans: Spans) -> dict[str, str]:
    code = with_early_exits(code)
    parts = {
        place: f'#line 1 "{SCRIPT_FILE}"\n{keep_only(code, spans[place])}\n#line default'
        for place in spans
    }
    if "value" in parts:
        parts["value"] = f"return\n{parts['value']}\n;"
    return parts


def _place(item: Item) -> str:
    if USING.match(item.head):
        return "usings"
    if FILE_NAMESPACE.match(item.head):
        return "nowhere"  # It would take in the frame too.
    if item.type and not item.head.startswith(("private ", "protected ")):
        return "types"
    if _MEMBER.match(item.head):
        return "members"
    # As in a C# notebook, a last expression with no semicolon is the result.
    return "statements" if item.is_whole or _NOT_A_VALUE.match(item.head) else "value"


def _directive_places(directive: str) -> tuple[str, ...]:
    if _CONDITIONAL.match(directive):
        return _PLACES
    return ("usings",) if _DEFINITION.match(directive) else ("statements",)


def keep_only(code: str, spans: list[tuple[int, int]]) -> str:
    parts = []
    position = 0
    for start, end in spans:
        *lines, last = _LINE_BREAK.split(code[position:start])
        # The compiler counts columns in UTF-16 units.
        width = len(last.encode("utf-16-le", "replace")) // 2
        parts += ["\n" * len(lines), " " * width, code[start:end]]
        position = end
    return "".join(parts)
