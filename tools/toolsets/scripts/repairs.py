"""What people and models write that a method's body cannot hold. Lines and columns stay true."""

from __future__ import annotations

import re

from ...addins.script.csharp import bracket_step, tokens

_OPENING_FENCE = re.compile(r"(\s*)```[\w#]*")
_BARE_RETURN = re.compile(r"return\s*;")
_BEFORE_A_CONDITION = {"if", "for", "foreach", "while", "switch", "using", "lock", "catch", "when"}
_BEFORE_A_BLOCK = {"else", "do", "try", "catch", "finally", "checked", "unchecked", *";:{}"}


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
