"""Writing .xlsx: one sheet, a frozen and filtered header, and text columns formatted as Text."""

from __future__ import annotations

import zipfile
from collections.abc import Iterator, Sequence
from html import escape
from itertools import islice
from pathlib import Path
from typing import IO

from ...core.spreadsheets.cells import column_letters, escape_controls
from ...revit.slots import Value
from . import numbers
from .plain import MOST_DECIMALS, Size

_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
_RELATION = f"{_SCHEMAS}/officeDocument/2006/relationships"
_CONTENT = "application/vnd.openxmlformats-officedocument.spreadsheetml"

# Positions in cellXfs below. Number format 49 is Text: what is typed there is never converted.
# From _SIZES on, a plain workbook has one for each number of decimals.
_NUMBER, _TEXT, _HEADER, _CHECK, _SIZES = range(5)
_SIZE_FORMATS = {200 + decimals: f"{0:.{decimals}f}" for decimals in range(MOST_DECIMALS + 1)}
_FORMATS = "".join(f'<numFmt numFmtId="{n}" formatCode="{c}"/>' for n, c in _SIZE_FORMATS.items())
_SIZE_STYLES = "".join(
    f'<xf numFmtId="{n}" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>'
    for n in _SIZE_FORMATS
)
_STYLES = f"""<styleSheet xmlns="{_MAIN}">
{{formats}}<fonts count="3">
<font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font>
<font><sz val="8"/><color rgb="FF999999"/><name val="Calibri"/></font>
</fonts>
<fills count="2">
<fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill>
</fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="{{count}}">
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>
<xf numFmtId="49" fontId="2" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>
{{sizes}}</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>"""


def _styles(plain: bool) -> str:
    if not plain:
        return _STYLES.format(formats="", count=_SIZES, sizes="")
    formats = f'<numFmts count="{len(_SIZE_FORMATS)}">{_FORMATS}</numFmts>'
    return _STYLES.format(formats=formats, count=_SIZES + len(_SIZE_FORMATS), sizes=_SIZE_STYLES)


def _relationships(**targets: str) -> str:
    links = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATION}/{kind}" Target="{target}"/>'
        for number, (kind, target) in enumerate(targets.items(), 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'


_FIXED_PARTS = {
    "[Content_Types].xml": f"""<Types xmlns="{_SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="{_CONTENT}.sheet.main+xml"/>
<Override PartName="/xl/worksheets/sheet1.xml" ContentType="{_CONTENT}.worksheet+xml"/>
<Override PartName="/xl/styles.xml" ContentType="{_CONTENT}.styles+xml"/>
<Override PartName="/xl/sharedStrings.xml" ContentType="{_CONTENT}.sharedStrings+xml"/>
</Types>""",
    "_rels/.rels": _relationships(officeDocument="xl/workbook.xml"),
    "xl/workbook.xml": f"""<workbook xmlns="{_MAIN}" xmlns:r="{_RELATION}">
<bookViews><workbookView/></bookViews>
<sheets><sheet name="Elements" sheetId="1" r:id="rId1"/></sheets>
</workbook>""",
    "xl/_rels/workbook.xml.rels": _relationships(
        worksheet="worksheets/sheet1.xml", styles="styles.xml", sharedStrings="sharedStrings.xml"
    ),
}


_SHEET, _STRINGS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"


def is_as_written(path: Path) -> bool:
    """Whether it is an export for editing that nothing has changed, or even saved again."""
    try:
        with zipfile.ZipFile(path) as package:
            return package.comment == _seal(package)
    except (OSError, zipfile.BadZipFile, ValueError, NotImplementedError):
        return False


def _seal(package: zipfile.ZipFile) -> bytes:
    """The checksum of each part. Kept as the archive's comment, it spares reading the cells."""
    return " ".join(["rv1", *(f"{part.CRC:08x}" for part in package.infolist())]).encode()


def write(
    file: IO[bytes], headers: Sequence[str], rows: Sequence[Sequence[Value]], plain: bool
) -> None:
    """Unless it is `plain`, the last column is the check column, and is greyed."""
    strings: dict[str, int] = {}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as package:
        for name, xml in _FIXED_PARTS.items():
            _add(package, name, iter([xml]))
        _add(package, "xl/styles.xml", iter([_styles(plain)]))
        _add(package, _SHEET, _sheet(headers, rows, strings, plain))
        _add(package, _STRINGS, _shared_strings(strings))
        if not plain:
            package.comment = _seal(package)


def _add(package: zipfile.ZipFile, name: str, pieces: Iterator[str]) -> None:
    with package.open(name, "w") as part:
        part.write(_DECLARATION.encode())
        while some := "".join(islice(pieces, 200)):  # Each write has a cost of its own.
            part.write(some.encode())


def _sheet(
    headers: Sequence[str], rows: Sequence[Sequence[Value]], strings: dict[str, int], plain: bool
) -> Iterator[str]:
    letters = [column_letters(column) for column in range(len(headers))]
    styles = [
        _NUMBER if any(isinstance(row[column], (int, float)) for row in rows) else _TEXT
        for column in range(len(headers))
    ]
    if not plain:
        styles[-1] = _CHECK
    extent = f"A1:{letters[-1]}{len(rows) + 1}"

    def row_xml(number: int, values: Sequence[Value], styles: Sequence[int]) -> str:
        place = str(number)
        row = [
            _cell(letter + place, value, style, strings)
            for letter, value, style in zip(letters, values, styles)
        ]
        return f'<row r="{place}">{"".join(row)}</row>'

    yield (
        f'<worksheet xmlns="{_MAIN}"><dimension ref="{extent}"/>'
        '<sheetViews><sheetView workbookViewId="0">'
        '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
        "</sheetView></sheetViews><cols>"
    )
    for column, (header, style) in enumerate(zip(headers, styles)):
        sample = [header, *(row[column] for row in rows[:200] if style != _CHECK)]
        width = min(max(10, *(len(str(value or "")) for value in sample)) + 4, 50)
        yield (
            f'<col min="{column + 1}" max="{column + 1}" width="{width}" '
            f'style="{style}" customWidth="1"/>'
        )
    yield "</cols><sheetData>" + row_xml(1, headers, [_HEADER] * len(headers))
    for number, values in enumerate(rows, 2):
        yield row_xml(number, values, styles)
    yield (
        f'</sheetData><autoFilter ref="{extent}"/><ignoredErrors>'
        f'<ignoredError sqref="{extent}" numberStoredAsText="1"/></ignoredErrors></worksheet>'
    )


def _cell(name: str, value: Value, style: int, strings: dict[str, int]) -> str:
    if value is None or value == "":
        return f'<c r="{name}" s="{style}"/>'
    if not isinstance(value, str):
        if not numbers.needs_text(value):
            shown = f' s="{_SIZES + value.decimals}"' if isinstance(value, Size) else ""
            return f'<c r="{name}"{shown}><v>{numbers.spelled(value)}</v></c>'
        value = numbers.spelled(value)
    index = strings.setdefault(value, len(strings))
    return f'<c r="{name}" s="{style or _TEXT}" t="s"><v>{index}</v></c>'


def _shared_strings(strings: dict[str, int]) -> Iterator[str]:
    yield f'<sst xmlns="{_MAIN}">'
    for text in strings:
        yield f'<si><t xml:space="preserve">{escape(escape_controls(text), quote=False)}</t></si>'
    yield "</sst>"
