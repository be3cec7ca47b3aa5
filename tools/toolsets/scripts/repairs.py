"""What people and models write that a method's body cannot hold. Lines and columns stay true."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from ...addins.script.csharp import bracket_step, tokens
from ...addins.script.failures import REPLACEMENTS
from .outline import NO_TYPE_WORDS

_OPENING_FENCE = re.compile(r"(\s*)```[\w#]*")
_BARE_RETURN = re.compile(r"return\s*;")
_BEFORE_A_CONDITION = {"if", "for", "foreach", "while", "switch", "using", "lock", "catch", "when"}
_BEFORE_A_BLOCK = {"else", "do", "try", "catch", "finally", "checked", "unchecked", *";:{}"}

# These match a script's shape: its text with comments and literals blanked.
_QUALIFIER = r"(?:\w+\s*(?:\.|::)\s*){0,4}"
_ALIAS = re.compile(rf"\busing\s+(\w+)\s*=\s*{_QUALIFIER}(\w+)\s*;")
_NEW = re.compile(rf"\b(?P<old>new\s+{_QUALIFIER}(?P<type>\w+))\s*\(")
# A `new(...)` takes its type from the declaration that it stands in, or else from an earlier one.
_TYPED_NEW = re.compile(r"\b(?P<type>\w+)\??\s+\w+\s*(?:\([^()]*\)\s*)?=>?\s*(?P<old>new)\s*\(")
_ASSIGNED_NEW = re.compile(r"\b(?P<name>\w+)\s*(?:\?\?)?=\s*(?P<old>new)\s*\(")
_DECLARATION = re.compile(
    rf"(?P<type>\b(?!(?:{NO_TYPE_WORDS})\b)\w+|(?<!=)>|\])\??\s+(?P<name>\w+)\s*"
    rf"(?=[;,){{]|=\s*new\s+{_QUALIFIER}(?P<made>\w+)|=)"
)
_SEVERAL = re.compile(r"\b(\w+)\s+\w+((?:\s*,\s*\w+)+)\s*;")
_HAS_INITIALISER = re.compile(r"[^();]*\)\s*\{")
SWITCHES_VIEW = r"ActiveView(?=\s*=[^=>])|RequestViewChange(?=\s*\()"
# A Document's ActiveView cannot be set, which the compiler says best. `this` has its own setter.
_VIEW_SWITCH = re.compile(rf"(?<!\bdoc)(?<!\b[Dd]ocument)(?<!\bthis)\.\s*(?P<old>{SWITCHES_VIEW})")


def shape_of(code: str) -> str:
    """The code with spaces for comments and directives, and quotes for literals."""
    letters = list(code)
    for token in tokens(code):
        if token.kind not in ("word", "mark"):
            filler = '"' if token.kind == "literal" else " "
            letters[token.start : token.end] = filler * len(token.text)
    return "".join(letters)


def with_shared_transactions(code: str) -> str:
    """Transactions and view switches go through SocketScript.cs, under names no longer."""
    shape = shape_of(code)
    aliases = dict(_ALIAS.findall(shape))
    edits = [(match, aliases.get(kind, kind)) for match, kind in _constructions(shape)]
    own = set(re.findall(r"\b(?:class|struct|record) +(\w+)", shape))
    edits += [(match, match["old"]) for match in view_switches(shape)]
    letters = list(code)
    for match, meaning in edits:
        if (name := REPLACEMENTS.get(meaning)) and meaning not in own:
            start, end = match.span("old")
            letters[start:end] = name + re.sub(r"\S", " ", code[start + len(name) : end])
    return "".join(letters)


def view_switches(shape: str) -> list[re.Match[str]]:
    """Without the uses of a member of that name that the script declares itself."""
    declared = r"(?<!\belse)(?<!=>)(?<=[\w>?]) +(ActiveView|RequestViewChange) *[({;,=]"
    own = re.findall(declared, shape)
    return [match for match in _VIEW_SWITCH.finditer(shape) if match["old"] not in own]


def _constructions(shape: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each `new` that a call could replace, with the name of its type."""
    types = defaultdict(set)
    for found in _DECLARATION.finditer(shape):
        types[found["name"]].add(found["made"] if found["type"] == "var" else found["type"])
    for kind, names in _SEVERAL.findall(shape):
        for name in re.findall(r"\w+", names):
            types[name].add(kind)
    for pattern in (_NEW, _TYPED_NEW, _ASSIGNED_NEW):
        for match in pattern.finditer(shape):
            kinds = types[match["name"]] if pattern is _ASSIGNED_NEW else {match["type"]}
            if len(kinds) == 1 and not _HAS_INITIALISER.match(shape, match.end()):
                yield match, next(iter(kinds))


def without_wrapping(code: str) -> str:
    """The script without a byte order mark or a Markdown fence around it."""
    code = code.removeprefix("\ufeff")
    if fence := _OPENING_FENCE.match(code):
        return fence[1] + " " * len(fence[0].lstrip()) + code[fence.end() :].rstrip().rstrip("`")
    return code


def with_early_exits(code: str) -> str:
    """The script's own `return;` becomes `goto _;`, which is as long. The frame has the label.

    One in a method or a lambda stays. It is known by a brace that no statement opened.
    """
    if not _BARE_RETURN.search(code):
        return code
    letters = list(code)
    brackets: list[bool] = []  # For each open bracket, whether a statement opened it.
    previous = ";"
    block_may_follow = True
    for token in tokens(code):
        if token.kind in ("comment", "directive"):
            continue
        step = bracket_step(token)
        if step > 0:
            is_block = token.text == "{" and block_may_follow
            brackets.append(is_block or previous in _BEFORE_A_CONDITION)
        closed_a_condition = step < 0 and bool(brackets) and brackets.pop()
        if token.text == "return" and _BARE_RETURN.match(code, token.start) and all(brackets):
            letters[token.start : token.end] = "goto _"
        previous = token.text
        block_may_follow = closed_a_condition or previous in _BEFORE_A_BLOCK
    return "".join(letters)
