"""Sorts a user's script into the places of its frame.

A script mixes using-directives, types, methods and statements, which C# wants in four different
places. Each place gets its own part of the script, padded with white space so that every character
keeps its line and column.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container, Iterator

from ....protocol.errors import ToolError
from ...addins.script.csharp import Token, bracket_step, tokens
from ...addins.script.programs import SCRIPT_FILE
from .outline import ACCESS_WORDS, FILE_NAMESPACE, STATEMENT_WORDS, TYPE, USING
from .repairs import with_early_exits

Spans = dict[str, list[tuple[int, int]]]

_PLACES = ("usings", "types", "members", "statements")
_MARKER = re.compile(r"^ *// \$(\w+)$", re.MULTILINE)
_CONDITIONAL = re.compile(r"#\s*(if|elif|else|endif|region|endregion|pragma|nullable)\b")
_DEFINITION = re.compile(r"#\s*(define|undef)\b")
_LINE_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")

# These match the first tokens of a top-level item, joined by spaces.
# A static method stays among the statements, where it sees their methods; a static field cannot.
_MEMBER = re.compile(rf"(?:static )?(?:{ACCESS_WORDS}) |const |static [^(]*[=;]")
_NOT_A_VALUE = re.compile(rf"(?:{STATEMENT_WORDS}|static) " r"|[^({]*[^=!<>] = (?!=)|[{}]|/\*")
_HEAD_TOKENS = 40
_MAX_NESTING = 200  # Thousands of brackets keep the compiler, and so Revit, busy for minutes.


def fill(frame: str, parts: dict[str, str]) -> str:
    """The frame, with each part in place of a comment such as `// $types`."""
    return _MARKER.sub(lambda marker: parts.get(marker[1], ""), frame)


def spans_of(code: str, as_members: Container[int] = ()) -> Spans:
    """`as_members` has the starts of the items that are members even with no modifier."""
    spans = defaultdict(list)
    for place, start, end in _items(code):
        spans["members" if start in as_members else place].append((start, end))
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


def _items(code: str) -> Iterator[tuple[str, int, int]]:
    """Each top-level item as (place, start, end), in order."""
    head: list[str] = []
    start = end = -1
    depth = 0
    in_attribute = False
    for token in tokens(code):
        if token.kind == "comment":
            continue
        if start < 0 and token.kind == "directive":
            yield from ((place, token.start, token.end) for place in _directive_places(token))
            continue
        start, end = token.start if start < 0 else start, token.end
        in_attribute = in_attribute or (not head and token.text == "[")
        if not in_attribute and len(head) < _HEAD_TOKENS:
            head.append(token.text)
        depth += bracket_step(token)
        if depth > _MAX_NESTING:
            raise ToolError("too_large", f"The script nests over {_MAX_NESTING} brackets deep.")
        if depth > 0:
            continue
        depth, in_attribute = 0, False
        if token.text == ";" or (token.text == "}" and not _goes_on(code, end, head)):
            yield _place(head), start, end
            head, start = [], -1
    if start >= 0:
        # As in a C# notebook, a last expression with no semicolon is the result.
        is_value = _place(head) == "statements" and not _NOT_A_VALUE.match(" ".join(head))
        yield "value" if is_value else _place(head), start, end


def _place(head: list[str]) -> str:
    text = " ".join(head)
    if USING.match(text):
        return "usings"
    if FILE_NAMESPACE.match(text):
        return "nowhere"  # It would take in the frame too.
    if TYPE.match(text) and not text.startswith(("private ", "protected ")):
        return "types"
    return "members" if _MEMBER.match(text) else "statements"


def _goes_on(code: str, position: int, head: list[str]) -> bool:
    """Whether a closing brace belongs to an initialiser, as in `public int[] A = { 1 };`."""
    following = next((t for t in tokens(code, position) if t.kind != "comment"), None)
    if following is None:
        return head[:1] == ["new"]
    return following.kind == "mark" and following.text not in "[({"


def _directive_places(directive: Token) -> tuple[str, ...]:
    if _CONDITIONAL.match(directive.text):
        return _PLACES
    return ("usings",) if _DEFINITION.match(directive.text) else ("statements",)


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
