"""Noticing text that was saved, or opened, in the wrong encoding on its way back."""

from __future__ import annotations

import re

_WESTERN = ("cp1252", "latin-1")
_CODE_PAGES = (
    *(f"cp{number}" for number in (*range(1250, 1259), 437, 850, 874, 932, 936, 949, 950)),
    *("latin-1", "mac-roman"),
)
_QUESTION = re.compile(r"(?<=[^\W\d]{2})\?(?!\S)")
_LOSABLE = re.compile(r"[^\x00-\x7f]|\?")


def is_garbled(exported: str, found: str) -> bool:
    """Whether letters of `exported` became question marks, or their bytes other letters."""
    lost = {letter for letter in set(exported) - set(found) if not letter.isascii()}
    if not lost:
        return False
    if _blanks(found) > _blanks(exported) and _plain(found) == _plain(exported):
        return True
    return any(lost.intersection(_undone(found, page)) for page in _CODE_PAGES)


def may_be_misread(exported: str, found: str) -> bool:
    """For newly typed text, where only its looks can tell."""
    return "\ufffd" in found or (_looks_misread(found) and not _looks_misread(exported))


def may_be_lost(exported: str, found: str, is_unicode: bool) -> bool:
    """Whether saving in a code page may have replaced letters, which a CSV cannot show."""
    if is_unicode:  # Only an earlier save can have, so a plain question is taken as one.
        exported, found = (_QUESTION.sub("", text) for text in (exported, found))
    return _blanks(found) > _blanks(exported) or _is_simplified(exported, found)


def _blanks(text: str) -> int:
    """How many signs it has that stand in for a letter which an encoding lacks."""
    return text.count("?") + text.count("\ufffd")


def _plain(text: str) -> str:
    return _LOSABLE.sub("", text)


def _undone(text: str, page: str) -> str:
    return text.encode(page, "ignore").decode("utf-8", "ignore")


def _looks_misread(text: str) -> bool:
    """Western text is next to never valid UTF-8 from end to end, unless it was that before."""
    return not text.isascii() and any(
        len(_undone(text, page).encode()) == len(text) == len(text.encode(page, "ignore"))
        for page in _WESTERN
    )


def _is_simplified(exported: str, found: str) -> bool:
    """Windows saves the nearest letter that a code page has, such as `L` for `Ł`."""
    return (
        exported != found
        and len(exported) == len(found)
        and all(
            old == new or (new.isascii() and not old.isascii()) for old, new in zip(exported, found)
        )
    )
