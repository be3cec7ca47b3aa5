"""Our files as openpyxl and LibreOffice read them, and as they come back from both."""

import datetime
import zipfile

import openpyxl

from tests.support import libreoffice
from tests.support.tables import AWKWARD_TEXTS, MemoryModel, TableCase, read_csv, with_marks

CSV_OUT = "csv:Text - txt - csv (StarCalc):{},34,76"


class Openpyxl(TableCase):
    def test_text_is_text_and_numbers_are_numbers(self):
        texts = [text for text in AWKWARD_TEXTS if text.isprintable() and "_x" not in text]
        self.model = with_marks(texts)
        sheet = openpyxl.load_workbook(self.export("marks.xlsx")).active
        held = [(cell.value, cell.data_type, cell.number_format) for cell in sheet["B"][1:]]
        self.assertEqual(held, [(text, "s", "@") for text in texts])
        self.assertEqual([sheet[name].value for name in ("C1", "A2", "C2")], ["Height (mm)", 1, 1])

    def test_an_edited_workbook(self):
        path = self.export("doors.xlsx")
        book = openpyxl.load_workbook(path)
        sheet = book.active
        sheet["B2"], sheet["C4"], sheet["D4"] = "0042", 2100.5, True
        sheet["C2"].number_format = "0"
        sheet.delete_rows(3)
        sheet.insert_rows(1, 2)
        sheet.insert_cols(1)
        sheet["A1"], sheet["H4"] = "Doors", "=1+1"
        book.create_sheet("Notes", 0)["A1"] = "Checked"
        book.save(path)
        expected = {(1, "Mark"): "0042", (3, "Height"): 2100.5, (3, "Fire Door"): 1}
        self.assertEqual(self.writes(path), expected)
        self.assertEqual([what for what, _ in self.found.ignored], ["column H ()", "sheet Notes"])
        sheet["C4"].number_format = "d-mmm"
        sheet["C4"], sheet["D4"] = datetime.date(2026, 1, 2), "=C5*2"
        book.save(path)
        self.assert_refused(path, "Cell C4 holds a date", "Cell D4 is a formula")


class LibreOffice(TableCase):
    def resave(self, path, target):
        return libreoffice.resave(path, target, self.folder / "profile")

    def awkward_model(self):
        heights = [1.234, 1e4 / 3, -0.000125, 1e-7 / 3, 123456789012345.0, 98765432.1, 1234.0, 0.0]
        rows = [
            [2**53 + number if number % 2 else number, text, heights[number % 8], number % 2]
            for number, text in enumerate(AWKWARD_TEXTS, 1)
        ]
        return MemoryModel(rows)

    def assert_untouched(self, path):
        self.assertEqual([(edit.cell, edit.content) for edit in self.edits(path)], [])
        self.assertEqual(self.found.rows, len(AWKWARD_TEXTS))

    def edits(self, path):
        self.proposals(path)
        return self.found.edits

    def test_a_workbook_comes_back_untouched(self):
        self.model = self.awkward_model()
        saved = self.resave(self.export("marks.xlsx"), "xlsx")
        self.assert_untouched(saved)
        self.assert_untouched(self.resave(saved, CSV_OUT.format(ord(";"))))

    def test_a_csv_holds_no_formula_and_comes_back_untouched(self):
        self.model = self.awkward_model()
        path = self.export("marks.csv")
        workbook = self.resave(path, "xlsx")
        self.assertEqual({c.data_type for c in openpyxl.load_workbook(workbook).active["B"]}, {"s"})
        self.assert_untouched(workbook)
        self.assert_untouched(self.resave(path, CSV_OUT.format(ord("\t"))))

    def test_text_that_lost_its_protection_is_not_written(self):
        self.model = with_marks(["007", "=1+1", "1/2", "1.10", "50%", "12:30", "true", "(1)"])
        workbook = self.resave(self.export("marks.xlsx"), "xlsx")
        as_csv = self.resave(workbook, CSV_OUT.format(ord(",")))
        again = self.resave(as_csv, CSV_OUT.format(ord(",")))
        self.assertEqual(read_csv(again)[1][1], "7")
        self.assertEqual(set(self.writes(again).values()), {"REFUSED"})

    def test_a_formula_is_read_by_its_saved_result(self):
        path = self.export("doors.xlsx")
        book = openpyxl.load_workbook(path)
        book.active["B2"], book.active["C2"] = '="D-"&A2*10', "=1000*2.1"
        book.save(path)
        saved = self.resave(path, "xlsx")
        with zipfile.ZipFile(saved) as package:
            self.assertIn(b"</f>", package.read("xl/worksheets/sheet1.xml"))
        self.assertEqual(self.writes(saved), {(1, "Mark"): "D-10", (1, "Height"): 2100})
