"""The rows of a worksheet that can be read without an XML parser, which takes twice as long.

Nearly every row holds only shared strings and numbers, and the common programs spell those alike.
From the first stretch of rows that holds anything else, the parser reads the rest.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import IO

_STRETCH_BYTES = 2**14
_ROW_END = b"</row>"
_TAG = re.compile(
    r"""<c\ r="([A-Z]{1,3})\d+" (?:\ s="(\d+)")? (?:\ t="(?:n|(s))")?
            (?: ><v>([-.\d]{1,40}(?:[Ee][-+]?\d\d?)?)</v></c> | /> )
      | <row\ r="(\d+)" [^<>]* >
      | </row>
      | (<)""",
    re.VERBOSE | re.ASCII,
)
_UNPLAIN = ("", "", "", "", "", "<")

# A cell has its column's letters, its style, "s" for a shared string, and what it stores.
# The start of a row has its number, in fifth place. What a tag lacks is empty.
Tag = tuple[str, str, str, str, str, str]


class PlainRows:
    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        head, start, self._unread = stream.read(_STRETCH_BYTES).partition(b"<sheetData>")
        self._head = head + start
        self._has_begun = bool(start) and b"<!" not in head  # It may be within a comment.

    def stretches(self) -> Iterator[list[Tag]]:
        """The tags of some whole rows at a time."""
        while self._has_begun:
            self._unread += self._stream.read(_STRETCH_BYTES)
            rows, end, rest = self._unread.rpartition(_ROW_END)
            tags = _TAG.findall(rows.decode("latin-1"))
            if not end or _UNPLAIN in tags:
                return
            self._unread = rest
            yield tags

    def left_over(self) -> bytes:
        """All that has been taken from the stream, but for the rows of `stretches`."""
        return self._head + self._unread
