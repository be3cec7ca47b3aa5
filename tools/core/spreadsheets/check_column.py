"""The check cell that ends each row of our own exports, as far as any reader needs it."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Iterator

from .apostrophes import Origin, unguarded
from .cells import Cell, folded

CHECK_HEADER = "revitCheck"
CHECK_START = re.compile("rv1([xc])-")  # The format, and whether it was written as a CSV.
HASH_WIDTH = 8
_LINE_END = re.compile("\r\n?|\n\r")


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:HASH_WIDTH]


def column_hash(field: str, unit: str | None) -> str:
    return short_hash(f"{folded(field)}\n{folded(unit or '')}")


def text_hash(text: str) -> str:
    """Equal for texts that look alike in a file: saving can change line ends and accents' form."""
    text = unicodedata.normalize("NFC", text)
    return short_hash("t" + (_LINE_END.sub("\n", text) if "\r" in text else text))


def origin_of(cell: Cell, check: Cell, is_csv: bool, column_hashes: Iterable[str] = ()) -> Origin:
    """A workbook that was saved from our CSV still has its apostrophes."""
    hashes = str(check).strip().lower()
    if (start := CHECK_START.match(hashes)) and (
        any(one in hashes for one in column_hashes)
        # Under a header that was renamed, only the value shows that we wrote it.
        or text_hash(unguarded(str(cell))) in hashes
    ):
        return Origin(is_csv or start[1] == "c", is_ours=True)
    return Origin(is_csv, is_ours=False)


def fields_meant(header: str) -> Iterator[tuple[str, str | None]]:
    """`Width (mm)` is the field Width in mm, or a field with just that name."""
    for text in (header.strip(), unguarded(header).strip()):
        yield text, None
        for bracket in re.finditer("[(（]", text if text.endswith((")", "）")) else ""):
            yield text[: bracket.start()].rstrip(), text[bracket.end() : -1]
