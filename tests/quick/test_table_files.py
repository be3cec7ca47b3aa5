"""Table files out and back, as people and spreadsheets save them."""

import os
import shutil
import tracemalloc
import zipfile
from unittest import mock

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.core.spreadsheets import cells, grid
from revit_mcp_stdio.tools.core.spreadsheets.cells import MAX_ROWS
from revit_mcp_stdio.tools.revit.slots import Document
from revit_mcp_stdio.tools.toolsets.tables import numbers
from tests.support.tables import (
    AWKWARD_TEXTS,
    SHEET,
    MemoryModel,
    TableCase,
    edit_package,
    inline,
    read_csv,
    replace_in,
    set_cells,
    with_marks,
    write_csv,
)

FORMATS = ("doors.csv", "doors.xlsx")
EDITS = {(1, "Mark"): "Tür; 1", (3, "Height"): 2100.5}


class Export(TableCase):
    def test_units_are_in_the_headers_and_no_number_is_ambiguous(self):
        rows = [row[:-1] for row in read_csv(self.export("doors.csv"))]
        self.assertEqual(
            rows,
            [
                ["id", "Mark", "Height (mm)", "Fire Door"],
                ["1", "D-1", "2743.2", "No"],
                ["2", "'007", "1.2340", "Yes"],
                ["3", "", "3333.33333", "No"],
            ],
        )

    def test_untouched_text_plans_nothing_and_copied_text_arrives_exactly(self):
        self.model = with_marks(AWKWARD_TEXTS)
        for name in FORMATS:
            self.assertEqual(self.writes(self.export(name)), {})
        with grid.opened(self.folder / FORMATS[1]) as sheets:
            held = [row.cells[1] for row in sheets[0].rows][1:]
        self.assertEqual(held, AWKWARD_TEXTS)
        awkward = read_csv(self.folder / FORMATS[0])
        self.model = with_marks(["old"] * len(AWKWARD_TEXTS))
        path = self.export("plain.csv")
        write_csv(path, [[a[0], b[1], *a[2:]] for a, b in zip(read_csv(path), awkward)])
        self.assertEqual(list(self.writes(path).values()), AWKWARD_TEXTS)

    def test_64_bit_ids_and_large_numbers_stay_exact(self):
        self.model = MemoryModel([[2**62 + 1, "A", 123456789012345.0, 0]])
        for name in FORMATS:
            self.assertEqual(self.writes(self.export(name)), {})
        set_cells(self.folder / FORMATS[1], {"B2": inline("B")})
        self.assertEqual(self.writes(self.folder / FORMATS[1]), {(2**62 + 1, "Mark"): "B"})

    def test_nothing_is_replaced_unless_asked(self):
        path = self.folder / "doors.csv"
        path.write_text("mine")
        with self.assertRaisesRegex(ToolError, "overwrite"):
            self.export(path.name, overwrite=False)
        with mock.patch("os.replace", side_effect=PermissionError(13, "Access is denied")):
            for name, overwrite in ((path.name, True), ("new.csv", False)):
                with self.assertRaisesRegex(ToolError, "open in Excel"):
                    self.export(name, overwrite)
        self.assertEqual((os.listdir(self.folder), path.read_text()), ([path.name], "mine"))
        self.assertEqual(len(read_csv(self.export(path.name, overwrite=True))), 4)

    def test_text_too_long_for_a_cell_is_refused(self):
        self.model = with_marks(["x" * 32_768])
        with self.assertRaisesRegex(ToolError, "Mark of element 1 is longer"):
            self.export("doors.xlsx")


class Baseline(TableCase):
    def test_untouched_cells_never_write_although_the_model_moved_on(self):
        paths = [shutil.copy(self.export(name), self.folder / f"copy {name}") for name in FORMATS]
        self.model.values[1].update({"Mark": "moved", "Height": 5.0, "Fire Door": 1})
        del self.model.values[2]
        self.assertEqual([self.writes(path) for path in paths], [{}, {}])

    def test_a_cell_edited_in_both_places_is_a_conflict_unless_they_agree(self):
        path = self.export("doors.xlsx")
        set_cells(path, {"B2": inline("file"), "B3": inline("same"), "D4": inline("yes")})
        self.model.values[1]["Mark"] = "model"
        self.model.values[2]["Mark"] = "same"
        self.assertEqual(
            self.writes(path),
            {(1, "Mark"): "REFUSED", (2, "Mark"): "unchanged", (3, "Fire Door"): 1},
        )
        self.assertIn("Conflict", self.proposals(path)[0].notes[0])

    def test_a_table_from_the_first_release_imports(self):
        stamps = (
            "rv1c-174084b0--9ac76cd2-a69ec6b902d9744426b6c5e906db1a8baded8188e686f81a",
            "rv1c-174084b0--d294762a-a69ec6b9c3ad064626b6c5e9ef341e5baded8188b6a11cb3",
        )
        rows = [
            ["id", "Mark", "Height (mm)", "Fire Door", "revitCheck"],
            ["1", "'007", "2100", "No", stamps[0]],
            ["2", "D-1", "1.2340", "Yes", stamps[1]],
        ]
        write_csv(path := self.folder / "old.csv", rows)
        swapped = {(1, "Mark"): "REVIEW", (2, "Mark"): "REVIEW"}
        self.assertEqual(self.writes(path), {**swapped, (1, "Height"): 2100})

    def test_a_file_from_another_document_is_refused(self):
        paths = [self.export(name) for name in FORMATS]
        self.model.document = Document("Tower", "C:\\Copy\\Tower.rvt")
        for path in paths:
            self.assert_refused(path, "another document", code="wrong_document")


class Csv(TableCase):
    def edited(self, change=lambda rows: rows, **dialect):
        path = self.export("doors.csv")
        rows = read_csv(path)
        rows[1][1], rows[3][2] = "Tür; 1", "2100.5"
        write_csv(path, change(rows), **dialect)
        return path

    def with_cell(self, row, column, text):
        path = self.export("doors.csv")
        rows = read_csv(path)
        rows[row - 1][column] = text
        write_csv(path, rows)
        return path

    def test_layouts(self):
        layouts = {
            "title": lambda rows: [["Doors; 2024, draft"], [], *rows],
            "empty rows": lambda rows: [rows[0], [], [""] * 5, *rows[1:], []],
            "reordered": lambda rows: [row[::-1] for row in rows],
            "upper case": lambda rows: [[cell.upper() for cell in rows[0]], *rows[1:]],
            "sorted, one deleted": lambda rows: [rows[0], rows[3], rows[1]],
            "column deleted": lambda rows: [[*row[:3], row[4]] for row in rows],
            "repeated row": lambda rows: [*rows, rows[1]],
            "re-saved number": lambda rows: [
                [c.replace("1.2340", "1.234") for c in r] for r in rows
            ],
            "decimal commas": lambda rows: [[c.replace(".", ",") for c in r] for r in rows],
        }
        for name, change in layouts.items():
            for delimiter in ",;\t":
                with self.subTest(name, delimiter=delimiter):
                    self.assertEqual(self.writes(self.edited(change, delimiter=delimiter)), EDITS)

    def test_sep_line_without_a_byte_order_mark(self):
        path = self.edited(encoding="utf-8", delimiter=";", lineterminator="\n")
        path.write_bytes(b"sep=;\n" + path.read_bytes())
        self.assertEqual(self.writes(path), EDITS)

    def test_a_space_after_each_separator_is_no_part_of_a_value(self):
        path = self.edited()
        path.write_bytes(path.read_bytes().replace(b",", b", "))
        self.assertEqual(self.writes(path), EDITS)

    def test_other_spellings_of_untouched_cells(self):
        self.model = with_marks(["Tür"])
        path = self.export("doors.csv")
        check = read_csv(path)[1][-1]
        header = "id, Mark, Height (mm) , Fire Door, Revit Check"
        path.write_bytes(f'{header}\n1,"Tu\u0308r", 1 mm,No, {check}'.encode())
        self.assertEqual((self.writes(path), self.found.ignored), ({}, []))

    def test_added_spaces_need_review_and_removed_ones_do_not(self):
        self.model = with_marks(["A 1"])
        for text in (" A 1 ", "A\u00a01"):
            self.assertEqual(self.writes(self.with_cell(2, 1, text)), {(1, "Mark"): "REVIEW"})
        self.model = with_marks(["A 1 "])
        self.assertEqual(self.writes(self.with_cell(2, 1, "A 1")), {(1, "Mark"): "A 1"})

    def test_what_is_left_out_is_reported(self):
        def change(rows):
            rows[0][2] = "Clear Height"
            return [*([*row, "Notes"] for row in rows), ["Total", "", "9"]]

        self.assertEqual(self.writes(self.edited(change)), {(1, "Mark"): "Tür; 1"})
        left_out = [what for what, _ in self.found.ignored]
        self.assertEqual(left_out, ["column C (Clear Height)", "column F (Notes)", "row 5"])

    def test_a_changed_unit_is_refused_but_a_column_beside_the_exported_one_is_not(self):
        for header in ("Height (m)", "Height"):
            self.assert_refused(self.with_cell(1, 2, header), "Column C", "'Height (mm)'")
        beside = self.edited(lambda rows: [[*row, "Height (m)"] for row in rows])
        self.assertEqual(self.writes(beside), EDITS)

    def test_broken_structure_names_the_place(self):
        cases = {
            "Rows 2 and 5 both have id 1": lambda r: [*r, [r[1][0], "other", *r[1][2:]]],
            "The id in A2": lambda r: [r[0], ["2", *r[1][1:]]],
            "Cell E5": lambda r: [*r, ["9", "added"]],
            "no revitCheck column": lambda r: [row[:-1] for row in r],
            "one column headed id": lambda r: [row[1:] for row in r],
            "Columns B and F": lambda r: [[*row, row[1]] for row in r],
            "Row 2 has more cells": lambda r: [r[0], [*r[1][:2], "2743", "5", *r[1][3:]]],
        }
        for message, change in cases.items():
            with self.subTest(message):
                self.assert_refused(self.edited(change), message)

    def test_a_stray_quotation_mark_does_not_swallow_rows(self):
        path = self.export("doors.csv")
        path.write_bytes(path.read_bytes().replace(b"D-1", b'"D-1'))
        self.assert_refused(path, "Row 2", "quotation mark")

    def test_ambiguous_numbers_need_the_decimal_mark(self):
        for text, with_dot, with_comma in (("2.100", 2.1, 2100), ("2,100", 2100, 2.1)):
            path = self.with_cell(2, 2, text)
            self.assert_refused(path, "Cell C2", "2.1 or 2100", "decimalMark")
            self.assertEqual(self.writes(path, decimal_marks="."), {(1, "Height"): with_dot})
            self.assertEqual(self.writes(path, decimal_marks=","), {(1, "Height"): with_comma})

    def test_number_spellings(self):
        for text in (
            "1234.5",
            "1,234.5",
            "1.234,5",
            "1 234,5",
            "1'234.50",
            "+1.2345E3",
            "１２３４．５",
        ):
            self.assertEqual(numbers.readings(text), [1234.5], text)
        self.assertEqual(numbers.readings("1.650E+03", unit="mm"), [1650])
        for text in ("", ".", "-", "1,23,4", "1.2.3", "nan", "1e999", "1_0", "2 m", "12 34"):
            self.assertEqual(numbers.readings(text), [], text)
        self.assert_refused(self.with_cell(2, 2, "2 kg"), "Cell C2", "plain number in mm")
        self.assertEqual(self.writes(self.with_cell(2, 2, "5 mm")), {(1, "Height"): 5})

    def test_a_typed_unit_counts(self):
        lengths = {"10'": 3048, "10’": 3048, "3'-0\"": 914.4, "2' 6 1/2\"": 774.7, "3,2 m": 3200}
        for text, mm in {**lengths, "1'200": 1200, "-5cm": -50, "1,000.5 cm": 10005}.items():
            self.assertEqual(self.writes(self.with_cell(2, 2, text)), {(1, "Height"): mm}, text)
        self.assert_refused(self.with_cell(2, 2, "1.200 m"), "1200 or 1200000", "decimalMark")
        self.model = MemoryModel([[1, "", 10.0, 0]])
        self.assertEqual(self.writes(self.with_cell(2, 2, "1 cm")), {})
        set_cells(path := self.export("doors.xlsx"), {"C2": inline("10'")})
        self.assertEqual(self.writes(path), {(1, "Height"): 3048})

    def test_a_rounded_column_or_a_lost_decimal_mark_needs_review(self):
        path = self.export("doors.csv")
        for decimals, rows in ((0, (1, 2, 3)), (2, (2, 3))):
            header, *body = read_csv(path)
            shown = [[*row[:2], f"{float(row[2]):.{decimals}f}", *row[3:]] for row in body]
            write_csv(self.folder / "shown.csv", [header, *shown])
            expected = {(row, "Height"): "REVIEW" for row in rows}
            self.assertEqual(self.writes(self.folder / "shown.csv"), expected)
        self.assertEqual(self.writes(self.with_cell(3, 2, "12340")), {(2, "Height"): "REVIEW"})

    def test_only_a_number_that_rounding_cannot_give_is_surely_an_edit(self):
        self.assertEqual(self.writes(self.with_cell(2, 2, 2743)), {(1, "Height"): "REVIEW"})
        for number in (2744, 2743.3, 2700):
            self.assertEqual(self.writes(self.with_cell(2, 2, number)), {(1, "Height"): number})

    def test_a_header_retyped_on_a_japanese_keyboard_keeps_its_edits(self):
        header, *body = read_csv(self.with_cell(2, 2, 2700))
        header[2] = "Height（mm）"
        write_csv(self.folder / "retyped.csv", [header, *body])
        self.assertEqual(self.writes(self.folder / "retyped.csv"), {(1, "Height"): 2700})

    def test_clearing_needs_review_for_text_and_is_refused_for_a_number(self):
        self.assertEqual(self.writes(self.with_cell(2, 1, "")), {(1, "Mark"): "REVIEW"})
        self.assertEqual(self.writes(self.with_cell(2, 2, "")), {(1, "Height"): "REFUSED"})

    def test_a_code_page_is_refused(self):
        self.assert_refused(self.edited(encoding="cp1252"), "not UTF-8", "CSV UTF-8")

    def test_text_that_a_spreadsheet_converted_is_not_written(self):
        converted = [
            *(("007", "7"), ("1.10", "1.1"), ("=1+1", "2"), ("-A", "#NAME?"), ("true", "TRUE")),
            *(
                ("1-2", "02-Jan"),
                ("1-2", "1/2/2026"),
                ("1.2", "01. Feb"),
            ),
            ("123456789012", "1.23457E+11"),
        ]
        for before, after in converted:
            with self.subTest(before):
                self.model = with_marks([before])
                self.assertEqual(self.writes(self.with_cell(2, 1, after)), {(1, "Mark"): "REFUSED"})
                self.assertEqual(
                    self.writes(self.with_cell(2, 1, f"'{after}")), {(1, "Mark"): after}
                )

    def test_edits_that_only_resemble_a_conversion_are_written(self):
        edits = [("007", "008"), ("1-2", "2-1"), ("1.1", "1.1.1"), ("SET-01", "SET-02"), ("", "7")]
        for before, after in edits:
            self.model = with_marks([before])
            self.assertEqual(self.writes(self.with_cell(2, 1, after)), {(1, "Mark"): after})


class Workbook(TableCase):
    def with_cells(self, **changed):
        path = self.export("doors.xlsx")
        set_cells(path, changed)
        styles = '<xf numFmtId="14"/><xf numFmtId="9"/><xf numFmtId="4"/></cellXfs>'  # 4, 5, 6
        replace_in(path, "xl/styles.xml", "</cellXfs>", styles)
        return path

    def test_strings_formulas_and_truth_values(self):
        rich = "<r><t>A</t></r><r><rPr><b/></rPr><t>_x0031_</t></r><rPh><t>エー</t></rPh>"
        path = self.with_cells(
            B2=f' t="inlineStr"><is>{rich}</is>',
            B3=' t="str"><f>B2&amp;"x"</f><v>A1x</v>',
            B4="><v>101.2345678</v>",
            C2=' s="6"><f>1000*2.1</f><v>2100</v>',
            D2=' t="b"><v>1</v>',
        )
        marks = {(1, "Mark"): "A1", (2, "Mark"): "A1x", (3, "Mark"): "101.2345678"}
        self.assertEqual(self.writes(path), {**marks, (1, "Height"): 2100, (1, "Fire Door"): 1})

    def test_cells_with_no_usable_value_name_the_fix(self):
        cases = [
            ("C2", "><f>1+1</f>", "no saved result"),
            ("C2", ' t="e"><f>1/0</f><v>#DIV/0!</v>', "#DIV/0!"),
            ("B2", ' s="4"><v>46024</v>', "a date"),
            ("C2", ' s="4"><v>46024</v>', "a date"),
            ("C2", ' s="5"><v>0.5</v>', "a percentage"),
            ("C2", inline("1,234"), "decimalMark"),
        ]
        for name, xml, words in cases:
            with self.subTest(xml):
                self.assert_refused(self.with_cells(**{name: xml}), f"Cell {name}", words)

    def test_text_converted_to_a_number_is_not_written(self):
        self.assertEqual(self.writes(self.with_cells(B3="><v>7</v>")), {(2, "Mark"): "REFUSED"})

    def test_two_sheets_with_a_table_need_a_choice(self):
        path = self.with_cells(B2=inline("A"))
        copy = '<sheet name="Backup" sheetId="2" r:id="rId1"/></sheets>'
        replace_in(path, "xl/workbook.xml", "</sheets>", copy)
        self.assert_refused(path, "'Elements', 'Backup'", "`sheet`")
        self.assertEqual(self.writes(path, sheet="elements"), {(1, "Mark"): "A"})

    def test_damaged_files(self):
        path = self.export("doors.xlsx")
        whole = path.read_bytes()
        for content in (b"", b"id,Mark", whole[: len(whole) // 2]):
            path.write_bytes(content)
            self.assert_refused(path, "cannot be read as a workbook")
        path.write_bytes(whole)
        edit_package(path, lambda parts: parts.update({SHEET: "<!DOCTYPE a><a/>"}))
        self.assert_refused(path, "DOCTYPE")
        self.assert_refused(self.folder / "absent.csv", "no file")


class Limits(TableCase):
    def test_too_many_rows(self):
        path = self.export("doors.csv")
        path.write_bytes(path.read_bytes() + b"1\n" * (MAX_ROWS - 2))
        self.assert_refused(path, "100,000 rows", code="too_large")
        path = self.export("doors.xlsx")
        rows = "<row><c><v>1</v></c></row>" * 200_000 + "</sheetData>"
        replace_in(path, SHEET, "</sheetData>", rows)
        self.assert_refused(path, "100,000 rows", code="too_large")

    def test_one_row_too_many_is_refused_unread_and_a_title_does_not_count(self):
        def sheet(count):
            yield from (cells.Row(1, {0: "Doors"}), cells.Row(2, {0: "id", 1: "revitCheck"}))
            yield from [cells.Row(3, {0: "1", 1: "rv1"})] * count

        self.assertEqual(len(list(cells.within_limit(sheet(MAX_ROWS)))), MAX_ROWS + 2)
        rows = sheet(MAX_ROWS + 1)
        with self.assertRaisesRegex(ToolError, "100,000 rows"):
            list(cells.within_limit(rows, at_least=MAX_ROWS + 3))
        self.assertGreater(len(list(rows)), MAX_ROWS - cells.MAX_TITLE_ROWS)

    def test_empty_columns_take_no_memory(self):
        self.model = with_marks(["A"] * 2000)
        path = self.export("doors.csv")

        def peak():
            tracemalloc.start()
            self.addCleanup(tracemalloc.stop)
            self.assertEqual((self.writes(path), self.found.rows), ({}, 2000))
            most = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            return most

        narrow = peak()
        path.write_bytes(path.read_bytes().replace(b"\r\n", b"," * 200 + b"\r\n"))
        self.assertLess(peak() - narrow, 4 * path.stat().st_size)

    def test_too_many_edits(self):
        path = self.export("doors.xlsx")
        set_cells(path, {"B2": inline("A"), "B3": inline("B")})
        with mock.patch("revit_mcp_stdio.tools.toolsets.tables.edits.MAX_VALUES", 1):
            self.assert_refused(path, "edited cells", code="too_large")

    def test_too_large_unpacked_is_refused_on_the_declared_size(self):
        path = self.export("doors.xlsx")
        with zipfile.ZipFile(path, "a") as package:
            package.writestr("big", "")
            package.getinfo("big").file_size = cells.MAX_BYTES
        self.assert_refused(path, "200 MiB", code="too_large")
