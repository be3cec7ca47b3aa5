"""A small model in memory behind the plans seam, and ways to edit the files exported from it."""

import csv
import re
import tempfile
import unittest
import zipfile
from pathlib import Path

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.revit.slots import Document, Slot, Table
from revit_mcp_stdio.tools.toolsets.tables.edits import find_edits
from revit_mcp_stdio.tools.toolsets.tables.export import write_table
from revit_mcp_stdio.tools.toolsets.tables.headings import Headings
from revit_mcp_stdio.tools.toolsets.tables.importing import plan_edits

AWKWARD_TEXTS = [
    *("=1+1", "+1", "-A", "@SUM(1)", "007", "1-2", "1/2", "12:30", "1e5", "50%", "(1)", "$5"),
    *("1.10", "1,5", "12345678901234567890", "TRUE", "false", "MAR-1", "Dec 2", "#N/A"),
    *("'quoted", "''", '"a"', "a,b", "a;=1+1", "a\tb", "\t=1", " leading", "trailing ", " "),
    *("_x000D_", "_x005F_", "_x000D__x000A_", "a\x01b", "\x1f", "a\nb", "a\r\nb", "a\rb"),
    *(
        "<b>&amp;</b>",
        "Tür 日本語 😀",
        "a\u2028b",
        "revitCheck",
        "sep=;",
        "_x41_",
        "_x0041_",
        "a\n",
        "\na",
        "a  b",
        "a\n\rb",
        "a\tb\nc",
        "x" * 300,
    ),
]
COLUMNS = {"Mark": ("text", None), "Height": ("number", "mm"), "Fire Door": ("yesNo", None)}
HEADINGS = Headings((name, unit) for name, (_, unit) in COLUMNS.items())


class MemoryModel:
    def __init__(self, rows):
        self.document = Document("Tower", "C:\\Tower.rvt")
        self.values = {row[0]: dict(zip(COLUMNS, row[1:])) for row in rows}

    def table(self):
        rows = [
            [element_id, held["Mark"], held["Height"], "Yes" if held["Fire Door"] else "No"]
            for element_id, held in self.values.items()
        ]
        return Table(self.document, list(COLUMNS), [unit for _, unit in COLUMNS.values()], rows)

    def read(self, targets):
        return self.document, [self._slot(*target[:2]) for target in targets]

    def _slot(self, element_id, parameter):
        name = parameter.title()
        kind, unit = COLUMNS[name]
        return Slot(element_id, name, name, kind, self.values[element_id][name], unit)


def doors():
    return MemoryModel(
        [[1, "D-1", 2743.2000000000003, 0], [2, "007", 1.234, 1], [3, None, 1e4 / 3, 0]]
    )


def with_marks(marks):
    return MemoryModel([[number, mark, 1.0, 0] for number, mark in enumerate(marks, 1)])


def read_csv(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def write_csv(path, rows, encoding="utf-8-sig", **dialect):
    with open(path, "w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)


def edit_package(path, change):
    """`change` edits a dict of the workbook's parts, as text."""
    with zipfile.ZipFile(path) as package:
        parts = {name: package.read(name).decode() for name in package.namelist()}
    change(parts)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as package:
        for name, text in parts.items():
            package.writestr(name, text)


def replace_in(path, part, old, new):
    edit_package(path, lambda parts: parts.update({part: parts[part].replace(old, new)}))


SHEET = "xl/worksheets/sheet1.xml"


def set_cells(path, cells):
    """Replace each named cell's XML after its name, such as `><v>5</v>`."""

    def replaced(found):
        return f'<c r="{found[1]}"{cells[found[1]]}</c>' if found[1] in cells else found[0]

    def change(parts):
        parts[SHEET] = re.sub(r'<c r="(\w+)"[^>]*?(?:/>|>.*?</c>)', replaced, parts[SHEET])

    edit_package(path, change)


def inline(text):
    return f' t="inlineStr"><is><t>{text}</t></is>'


class TableCase(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.model = doors()

    def export(self, name, overwrite=True):
        self.written = write_table(self.folder / name, self.model.table(), overwrite)
        return self.folder / name

    def proposals(self, path, decimal_marks=".,", sheet=None):
        self.found = find_edits(path, sheet, decimal_marks)
        return plan_edits(self.found, self.model, decimal_marks, HEADINGS).proposals

    def writes(self, path, **options):
        """What the file would write, with the decision where that is not CONFIRMED."""
        return {
            (one.target.element_id, one.slot.name): (
                one.value if one.decision == "CONFIRMED" else one.decision
            )
            for one in self.proposals(path, **options)
        }

    def assert_refused(self, path, *words, code="invalid_arguments"):
        with self.assertRaises(ToolError) as caught:
            self.proposals(path)
        self.assertEqual(caught.exception.code, code, caught.exception.message)
        for word in words:
            self.assertIn(word, caught.exception.message)
