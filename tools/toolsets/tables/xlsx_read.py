"""Reading .xlsx as Excel, LibreOffice and libraries save it, one part at a time as a stream."""

from __future__ import annotations

import functools
import math
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, iterparse

from ....protocol.errors import ToolError
from ...revit.slots import MAX_ROWS
from . import cells
from .cells import Cell, Formatted, Row, Sheet, Unreadable

DATE, PERCENTAGE, STYLED = "a date", "a percentage", "a formatted number"

_DATE_FORMAT_IDS = {*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)}
_FORMAT_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general', re.IGNORECASE)
_ROW_ENDS = (b"</v></c></row>", b"/is></c></row>")  # Of one length.
_DAMAGE = (zipfile.BadZipFile, zlib.error, ParseError, LookupError, ValueError, EOFError)


def read(path: Path) -> list[Sheet]:
    try:
        with zipfile.ZipFile(path) as package:
            # zipfile unpacks no more than a part declares, so the declared sizes can be trusted.
            if sum(part.file_size for part in package.infolist()) > cells.MAX_BYTES:
                raise cells.too_many_bytes()
            return _Workbook(package).sheets()
    except (*_DAMAGE, RuntimeError) as error:  # RuntimeError: a password, or an odd compression
        raise ToolError(
            "invalid_arguments",
            f"{path.name} cannot be read as a workbook ({error}). It may be damaged, have a "
            'password, or be another format renamed. Save it again as "Excel Workbook (.xlsx)".',
        ) from error


class _Workbook:
    def __init__(self, package: zipfile.ZipFile) -> None:
        self._package = package
        self._strings: list[str] = []
        self._shown_as: list[str | None] = []

    def sheets(self) -> list[Sheet]:
        workbook = dict(self._links("").values())["officeDocument"]
        links = self._links(workbook)
        lengths = {
            part: self._count_rows(part) for kind, part in links.values() if kind == "worksheet"
        }
        for kind, part in links.values():
            if kind == "sharedStrings":
                self._strings = [_text(item) for item in self._elements(part, "si")]
            elif kind == "styles":
                self._shown_as = self._number_formats(part)
        sheets = []
        for sheet in self._elements(workbook, "sheet"):
            kind, part = links[{_local(key): value for key, value in sheet.items()}["id"]]
            if kind == "worksheet":
                rows = cells.within_limit(self._rows(part), at_least=lengths[part])
                sheets.append(Sheet(sheet.get("name", ""), rows))
        return sheets

    def _elements(self, part: str, name: str) -> Iterator[Element]:
        with self._package.open(part) as stream:
            if b"<!DOCTYPE" in stream.read(4096):  # Entities could unpack past the size limit.
                raise ValueError("it holds a DOCTYPE")
            stream.seek(0)
            for _, element in iterparse(stream):
                if _local(element.tag) == name:
                    yield element
                    element.clear()

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """The kind and the part of each relationship, by its id."""
        folder, name = posixpath.split(part)
        return {
            link.attrib["Id"]: (
                posixpath.basename(link.attrib["Type"]),
                posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
            )
            for link in self._elements(
                posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship"
            )
        }

    def _count_rows(self, part: str) -> int:
        """Counts the rows that end in a value, which is many times quicker than parsing them."""
        count, text = 0, b""
        with self._package.open(part) as stream:
            while chunk := stream.read(2**20):
                text = text[1 - len(_ROW_ENDS[0]) :] + chunk  # An end may straddle two chunks.
                count += sum(map(text.count, _ROW_ENDS))
                if count > MAX_ROWS + cells.MAX_TITLE_ROWS:
                    raise cells.too_many_rows()
        return count

    def _number_formats(self, part: str) -> list[str | None]:
        codes = {
            int(item.attrib["numFmtId"]): item.attrib["formatCode"]
            for formats in self._elements(part, "numFmts")
            for item in formats
        }
        return [
            _shown_as(int(style.get("numFmtId", 0)), codes)
            for styles in self._elements(part, "cellXfs")
            for style in styles
        ]

    def _rows(self, part: str) -> Iterator[Row]:
        number = 0
        for row in self._elements(part, "row"):
            number = int(row.get("r", number + 1))
            found: dict[int, Cell] = {}
            column = -1
            for cell in row:
                letters = cell.get("r", "").rstrip("0123456789")
                column = _column(letters) if letters else column + 1
                value = self._value(cell)
                if value != "":
                    found[column] = value
            if found:
                yield Row(number, found)

    def _value(self, cell: Element) -> Cell:
        if len(cell) == 0:
            return ""
        parts = {_local(child.tag): child for child in cell}
        kind = cell.get("t", "n")
        if "is" in parts:
            return _text(parts["is"])
        stored = parts["v"].text or "" if "v" in parts else None
        if kind == "str" and stored is not None:
            return cells.unescape_controls(stored)
        if not stored:
            if "f" in parts:
                return Unreadable(
                    "is a formula with no saved result. Open the file in Excel and save it again"
                )
            return ""
        if kind == "s":
            return self._strings[int(stored)]
        if kind == "b":
            return stored in ("1", "true")
        if kind == "d":
            return Unreadable(f"holds the date {stored}. Format the cell as Text and type it again")
        if kind == "e" or not math.isfinite(float(stored)):
            return Unreadable(f"holds the error {stored}. Mend its formula or type a value")
        shown_as = self._shown_as[int(cell.get("s", 0))] if self._shown_as else None
        return Formatted(float(stored), shown_as) if shown_as else float(stored)


def _shown_as(format_id: int, codes: dict[int, str]) -> str | None:
    if format_id in codes:
        code = _FORMAT_LITERALS.sub("", codes[format_id]).lower()
        if re.search("[dmyhs]", code):
            return DATE
        return PERCENTAGE if "%" in code else None if code in ("", "@", "0") else STYLED
    if format_id in _DATE_FORMAT_IDS:
        return DATE
    return PERCENTAGE if format_id in (9, 10) else None if format_id in (0, 1, 49) else STYLED


def _text(item: Element) -> str:
    """A plain or rich string, without the reading aids (`rPh`) that Japanese Excel adds."""
    text = ""
    for child in item:
        if _local(child.tag) == "t":
            text += cells.unescape_controls(child.text or "")
        elif _local(child.tag) == "r":
            text += _text(child)
    return text


@functools.lru_cache(maxsize=256)
def _local(name: str) -> str:
    """Strict and transitional workbooks differ only in their namespaces."""
    return name.rpartition("}")[2]


@functools.lru_cache(maxsize=256)
def _column(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError(f"no column is named {letters[:10]}")
    return functools.reduce(lambda total, letter: total * 26 + ord(letter) - 64, letters, 0) - 1
