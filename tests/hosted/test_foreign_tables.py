"""Sheets that we did not export, and exports for people, through the real server."""

import tempfile
import unittest
from pathlib import Path

from tests.hosted.harness import ScriptHost
from tests.support.client import Client
from tests.support.libreoffice import room_data_sheets
from tests.support.tables import inline, read_csv, replace_in, set_cells, write_csv

ROOMS = {"key": "Number", "where": {"categories": ["Rooms"]}}
WALLS = {"key": "Mark", "where": {"categories": ["Walls"]}}
OFFICE, MEETING = 3001, 3002


class Tables(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.host = ScriptHost().start()
        cls.addClassCleanup(cls.host.stop)
        cls.client = Client("--port", cls.host.port, "--wait", 280, "--toolsets", "all")
        cls.addClassCleanup(cls.client.close)

    def setUp(self):
        self.host.reset(model="sample", extras=[])
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def saved(self, text, encoding="utf-8"):
        (self.folder / "sheet.csv").write_bytes(text.encode(encoding))
        return self.folder / "sheet.csv"

    def load(self, path, **arguments):
        path = self.saved(path) if isinstance(path, str) else path
        self.plan = self.client.call("import_table", path=str(path), **arguments)
        return self.plan

    def writes(self, path, **arguments):
        """The new values, with the decision where that is not CONFIRMED."""
        return {
            (row["id"], row["parameter"]): (
                row["new"] if row["decision"] == "CONFIRMED" else row["decision"]
            )
            for row in self.load(path, **arguments).records
            if row["decision"] != "unchanged"
        }

    def skipped(self):
        return {one["what"]: one["reason"] for one in self.plan.json.get("skipped", ())}

    def apply(self):
        return self.client.call("apply_plan", contextToken=self.plan.data["contextToken"]).data

    def held(self, element_id, *fields):
        answer = self.client.call("query_elements", elementIds=[element_id], fields=fields)
        return answer.data["rows"][0][1:]

    def export(self, name, **arguments):
        self.exported = self.client.call("export_table", path=str(self.folder / name), **arguments)
        return self.folder / name

    def test_our_apostrophe_stays_out_of_the_model_under_another_header(self):
        self.client.call("set_parameter", elementId=2001, parameter="Mark", value="101B")
        path = self.export("doors.csv", elementIds=[2001], fields=["Mark"])
        path.write_bytes(path.read_bytes().replace(b"id,Mark", b"id,Comments"))
        self.assertEqual([row["new"] for row in self.load(path).records], ["101B"])

    def test_a_header_that_lost_a_unit_of_the_project_stops_the_import(self):
        self.host.reset(model="sample", extras=["AwkwardNumbers"])
        filled = [{"parameter": "Flow", "operator": "not-empty"}]
        for index, header in enumerate(("Flow", "Flow (m3/h)")):
            path = self.export(f"{index}.csv", parameterFilters=filled, fields=["Flow"])
            path.write_bytes(path.read_bytes().replace(b"Flow (litersPerSecond)", header.encode()))
            self.assertIn("exported as 'Flow (litersPerSecond)'", self.load(path).json["error"])

    def test_a_bar_in_a_value_is_not_read_back_as_a_delimiter(self):
        for door in (2001, 2002):
            self.client.call("set_parameter", elementId=door, parameter="Comments", value="FD|oak")
        path = self.export("bars.csv", elementIds=[2001, 2002], fields=["Comments"], plain=True)
        rows = self.client.call("read_table", path=str(path)).records
        self.assertEqual([row["Comments"] for row in rows], ["FD|oak"] * 2)

    def test_one_doors_cell_does_not_rate_its_whole_type_unasked(self):
        doors = {"key": "id", "where": {"categories": ["Doors"]}}
        kinds = self.client.call("query_elements", categories=["Doors"], fields=["type"]).records
        alike = [door["id"] for door in kinds if door["type"] == kinds[0]["type"]]
        for ids, outcome in ((alike[:1], "REVIEW"), (alike, "45")):
            sheet = "id,Fire Rating\n" + "".join(f"{door},45\n" for door in ids)
            self.assertEqual({*self.writes(sheet, **doors).values()}, {outcome})
        undecided = "id,Width (mm)\n2001,1000\n2003,TBC\n2004,TBC\n"
        self.assertEqual(self.writes(undecided, **doors)[2001, "Width"], "REVIEW")
        self.assertEqual([*self.writes("id,type.Fire Rating\n2001,45\n", **doors).values()], ["45"])

    def test_a_room_data_sheet_is_one_undo_entry_and_names_what_it_left(self):
        sheet = (
            "Room data, issue 2\n\n"
            "Room No.;NAME;department;Area (m²);limit_offset [m];Checked by;Name (old)\n"
            "101;Lobby;;12,5;2,700;AB;x\n102;Meeting;Public;30;TBC;;y\n999;Plant\n;;Total\n"
        )
        expected = {
            (OFFICE, "Name"): "Lobby",
            (OFFICE, "Limit Offset"): 2700,
            (MEETING, "Department"): "Public",
            (MEETING, "Limit Offset"): "REFUSED",
        }
        self.assertEqual(self.writes(sheet, columns={"room no.": "Number"}, **ROOMS), expected)
        self.assertEqual(self.plan.data["keysWithNoElement"]["rows"], [[6, "999"]])
        self.assertEqual(
            self.plan.data["elementsWithNoRow"]["rows"], [[3003, "201"], [3004, "900"]]
        )
        left = {"column D (Area (m²))", "column F (Checked by)", "column G (Name (old))", "row 7"}
        self.assertEqual(set(self.skipped()), left)
        self.assertEqual(self.apply()["written"], 3)
        self.assertEqual(len(self.host.undo_entries()), 1)
        held = self.held(OFFICE, "Name", "Department", "Limit Offset")
        self.assertEqual(held, ["Lobby", "Design", 2700])

    def test_a_room_data_sheet_made_in_libreoffice(self):
        rooms = [("101", "Oak & cork", 2.7), ("102", "", 3.15)]
        for path in room_data_sheets(self.folder, rooms, "Department", "m"):
            expected = {(OFFICE, "Limit Offset"): 2700, (MEETING, "Limit Offset"): 3150}
            found = self.writes(path, columns={"Room No.": "Number"}, **ROOMS)
            self.assertEqual(found, {(OFFICE, "Department"): "Oak & cork", **expected})

    def test_the_key_is_found_under_the_headers_that_people_give_it(self):
        for header in ("Room Number", "ROOM NO.", "Room #"):
            found = self.writes(f"Rooms,Issue 2\n{header},Room Name\n101,Lobby\n", **ROOMS)
            self.assertEqual(found, {(OFFICE, "Name"): "Lobby"})
        both = self.load("Room No.,Room #,Name\n101,102,Lobby\n", **ROOMS)
        self.assertIn("give its header as key", both.json["error"])

    def test_a_list_of_old_and_new_numbers_renumbers(self):
        sheets = {"where": {"categories": ["Sheets"]}}
        expected = {(4201, "Sheet Number"): "A102", (4202, "Sheet Number"): "A103"}
        for key, columns in (("Sheet Number", ["New"]), ("Old", ["New", "Old"])):
            columns = dict.fromkeys(columns, "Sheet Number")
            sheet = f"New,{key}\nA102,A101\nA103,A102\n"
            self.assertEqual(self.writes(sheet, key=key, columns=columns, **sheets), expected)
        self.assertEqual(self.apply()["written"], 2)

    def test_a_level_and_a_workset_are_imported_by_name(self):
        self.host.reset(model="workshared")
        self.load("Mark,Level,Workset\nW-01,level 2,Interiors\n", **WALLS)
        self.assertEqual(self.apply()["written"], 2)
        self.assertEqual(self.held(1001, "level", "workset"), ["Level 2", "Interiors"])

    def test_a_key_that_fits_several_elements_or_rows_writes_to_none(self):
        sheet = "Mark,Comments\nd-01,a\nD-02,b\n"
        doors = {"key": "Mark", "where": {"categories": ["Doors"]}}
        self.assertEqual(self.writes(sheet, **doors), {(2001, "Comments"): "a"})
        several = self.plan.data["keysWithSeveralElements"]["rows"]
        self.assertEqual(several, [[3, "D-02", 2, [2002, 2003]]])
        sheet = "Number,Name,Department\n101,a,c\n101,b,c\n"
        expected = {(OFFICE, "Name"): "REFUSED", (OFFICE, "Department"): "c"}
        self.assertEqual(self.writes(sheet, **ROOMS), expected)

    def test_a_first_row_without_a_key_is_no_header_and_a_script_may_add_a_point(self):
        sheet = "Number,Name,Department\n,Corridor,Public\n101.0,Lobby,\n"
        self.assertEqual(self.writes(sheet, **ROOMS), {(OFFICE, "Name"): "Lobby"})
        self.assertEqual(list(self.skipped()), ["row 2"])

    def test_a_unit_counts_wherever_people_put_it(self):
        for header, cell in (
            *((f"Limit Offset{unit}", "2.5") for unit in (" (m)", " [M]", " in m", ", m", "_m")),
            ("Limit Offset\n,(m)", "2.5"),
            ("Limit Offset\n-,m", "2.5"),
            ("Limit Offset (ft)", "250 cm"),
            ("LimitOffset", "2500"),
        ):
            with self.subTest(header):
                header = f'"{header}"' if ", " in header else header
                found = self.writes(f"Number,{header}\n101,{cell}\n", **ROOMS)
                self.assertEqual(found, {(OFFICE, "Limit Offset"): 2500})
        columns = {"Höhe": "Limit Offset"}
        found = self.writes("Number,Höhe (cm)\n101,250\n", columns=columns, **ROOMS)
        self.assertEqual(found, {(OFFICE, "Limit Offset"): 2500})

    def test_what_no_one_may_have_meant_is_not_confirmed(self):
        for header, row, decision in (
            ("Limit Offset", "101,2.5", "REVIEW"),
            ("Limit Offset (ft)", "101,9.84", "REVIEW"),
            ("Limit Offset", '101,"9\' - 10"""', "REVIEW"),
            ("Limit Offset (m2)", "101,25", "REFUSED"),
            ("Name", "0101,Lobby", "REVIEW"),
            ("Name", "101,Lobby, east,Sales", "REVIEW"),
            ("Name", "101,East\xa0lobby", "REVIEW"),
            ("Name", "101,#REF!", "REFUSED"),
            ("Name", "101,BÃ¼ro", "REVIEW"),
        ):
            with self.subTest(row):
                found = self.writes(f"Number,{header},Department\n{row}\n102,,Public\n", **ROOMS)
                self.assertEqual({found[key] for key in found if key[0] == OFFICE}, {decision})

    def test_a_number_that_reads_two_ways_needs_the_decimal_mark(self):
        sheet = "Number;Limit Offset (mm)\n101;2.500\n"
        self.assertIn("decimalMark", self.load(sheet, **ROOMS).json["error"])
        found = self.writes(sheet, decimalMark=",", **ROOMS)
        self.assertEqual(found, {(OFFICE, "Limit Offset"): 2500})
        found = self.writes(sheet.replace(" (mm)", ""), decimalMark=".", **ROOMS)
        self.assertEqual(found, {(OFFICE, "Limit Offset"): "REVIEW"})

    def test_revits_own_schedule_export_with_grouped_headers(self):
        rows = [
            ["Room Schedule", "", ""],
            ["Number", "Use", ""],
            ["", "Name", "Department"],
            ["", "", ""],
            ["101", "Büro", "Design"],
        ]
        text = "".join("\t".join(f'"{cell}"' for cell in row) + "\r\n" for row in rows)
        found = self.writes(self.saved(text, "utf-16"), **ROOMS)
        self.assertEqual(found, {(OFFICE, "Name"): "Büro"})
        self.assertIn("`encoding`", self.load(self.saved(text, "cp1252"), **ROOMS).json["error"])
        self.assertEqual(self.writes(self.saved(text, "cp1252"), encoding="cp1252", **ROOMS), found)

    def test_mistaken_arguments_say_what_the_file_and_the_model_have(self):
        sheet = "No.,Name\nA1,x\n"
        self.assertIn("key and where", self.load(sheet).json["error"])
        self.assertIn("key and where", self.load(sheet, key="Number").json["error"])
        self.assertIn("'No.', 'Name'", self.load(sheet, **ROOMS).json["error"])
        self.assertRegex(
            self.load(sheet, columns={"No.": "Number"}, **ROOMS).json["error"], "A1.*101"
        )
        self.assertIn("Column B (Nom)", self.load("Number,Nom\n101,x\n", **ROOMS).json["error"])
        misspelt = self.load("Number,Nom\n101,x\n", columns={"Nome": "Name"}, **ROOMS)
        self.assertIn("Did you mean Nom", misspelt.json["error"])

    def test_choices_go_by_name_in_any_sheet(self):
        sheet = "Mark,Type,Room Bounding,Phase\nW-01,generic - 200mm,FALSE,Existing\n"
        self.load(sheet, **WALLS)
        self.assertEqual(self.apply()["written"], 3)
        held = self.held(1001, "type", "Room Bounding", "phase")
        self.assertEqual(held, ["Generic - 200mm", False, "Existing"])

    def test_choices_go_by_name_in_an_export_and_a_sorted_column_is_held_back(self):
        fields = ["type", "level", "phase", "Function"]
        path = self.export("walls.csv", fields=fields, elementIds=[1001, 1006])
        header, first, second = read_csv(path)
        edited = [first[0], "Interior - Partition 100mm", first[2], "Existing", *first[4:]]
        write_csv(path, [header, edited, [*second[:4], "retaining", second[-1]]])
        self.assertEqual(self.load(path).data["counts"], {"CONFIRMED": 2, "REVIEW": 1})
        self.assertIn("It also changes", self.plan.text)  # Function is the type's.
        first[1], second[1] = second[1], first[1]
        write_csv(path, [header, first, second])
        self.assertEqual(set(self.writes(path).values()), {"REVIEW"})

    def test_a_column_added_to_an_export(self):
        path = self.export("rooms.csv", fields=["Name"], elementIds=[OFFICE, MEETING])
        header, first, second = read_csv(path)
        added = [[*header, "department", "Notes"], [*first, "", "x"], [*second, "Public", ""]]
        write_csv(path, added)
        self.assertEqual(self.writes(path), {(MEETING, "Department"): "Public"})
        self.assertEqual(list(self.skipped()), ["column E (Notes)"])
        write_csv(path, [["id", "Department", "revitCheck"], first])
        self.assertEqual(self.writes(path), {(OFFICE, "Department"): "REVIEW"})

    def test_an_export_that_is_matched_by_key_loses_its_apostrophes(self):
        self.client.call("set_parameter", elementId=OFFICE, parameter="Name", value="1st aid")
        path = self.export("rooms.csv", fields=["Number", "Name"], elementIds=[OFFICE])
        self.assertEqual(self.writes(path, **ROOMS), {})
        renamed = path.read_text("utf-8-sig").replace("Name", "Comments", 1)
        self.assertEqual(self.writes(renamed, **ROOMS), {(OFFICE, "Comments"): "1st aid"})

    def test_a_column_added_to_an_export_keeps_its_apostrophes_under_a_key(self):
        path = self.export("rooms.csv", fields=["Number"], **ROOMS["where"])
        header, *rows = path.read_text("utf-8-sig").splitlines()
        typed = ["'t Hof", "file_x0020_name"]
        lines = [f"{header},Comments", *(f"{row},{text}" for row, text in zip(rows, typed))]
        path = self.saved("\n".join(lines))
        self.assertEqual(list(self.writes(path, **ROOMS).values()), typed)
        shown = self.client.call("read_table", path=str(path)).records
        self.assertEqual([row["Comments"] for row in shown], typed)

    def test_rows_that_may_be_shifted_into_empty_cells_are_held_back(self):
        for shifted in (
            "Number,Name,Comments\n101,Store, cold,\n102,Store, dry,\n",
            "Number,Name,Department,Comments\n101,Store,cold,,\n",
        ):
            self.assertEqual(set(self.writes(shifted, **ROOMS).values()), {"REVIEW"})

    def test_an_export_in_inches_has_true_digits_and_takes_an_edit(self):
        wall = {"elementId": 1001, "parameter": "Fill Volume"}
        self.client.call("set_parameter", **wall, value=10, unit="ft3").data  # noqa: B018
        path = self.export("wall.csv", fields=["Fill Volume"], elementIds=[1001], units="in")
        text = path.read_text("utf-8-sig")
        self.assertIn("1001,10,", text)
        edited = self.writes(text.replace("1001,10,", "1001,20,"))
        self.assertEqual(edited, {(1001, "Fill Volume"): 0.566337})

    def test_an_exported_column_can_be_left_out(self):
        path = self.export("rooms.csv", fields=["Name", "Limit Offset"], elementIds=[OFFICE])
        header, row = read_csv(path)
        write_csv(path, [header, [row[0], "Lobby", "TBC", row[3]]])
        for name in ("limit offset", "Limit Offset (mm)"):
            self.assertEqual(self.writes(path, columns={name: ""}), {(OFFICE, "Name"): "Lobby"})
            self.assertEqual(list(self.skipped()), ["column C (Limit Offset (mm))"])
        for columns, words in [
            ({"Nmae": ""}, "Did you mean Name"),
            ({"Limit": ""}, "header in columns"),
            ({"Name": "Comments"}, "can only leave it out"),
        ]:
            self.assertIn(words, self.load(path, columns=columns).json["error"])

    def test_a_value_shifted_from_a_column_that_is_left_out_needs_review(self):
        path = self.export("rooms.csv", fields=["Comments", "Name"], elementIds=[OFFICE])
        header, row = read_csv(path)
        write_csv(path, [header, [row[0], row[2], "", row[3]]])
        self.assertEqual(self.writes(path, columns={"Name": ""}), {(OFFICE, "Comments"): "REVIEW"})

    def test_an_export_in_feet_comes_back_in_feet(self):
        path = self.export(
            "rooms.xlsx", fields=["Limit Offset"], units="imperial", **ROOMS["where"]
        )
        self.assertEqual(self.writes(path), {})
        set_cells(path, {"B2": "><v>10</v>", "B3": inline("8' 6\"")})
        expected = {(OFFICE, "Limit Offset"): 3048, (MEETING, "Limit Offset"): 2590.8}
        self.assertEqual(self.writes(path), expected)

    def test_a_plain_export_reads_as_it_is_and_comes_back_unchanged(self):
        sort = {"field": "Name"}
        asked = {
            "fields": ["Number", "Limit Offset"],
            "elementIds": [OFFICE, MEETING],
            "sort": sort,
        }
        for name in ("rooms.csv", "rooms.xlsx"):
            path = self.export(name, plain=True, units="m", **asked)
            self.assertEqual(self.exported.data["headers"], ["Number", "Limit Offset (m)"])
            self.assertEqual(self.load(path, **ROOMS).data["counts"], {"unchanged": 2})
        shown = self.client.call("read_table", path=str(path)).data
        self.assertEqual(shown["columns"], ["row", "Number", "Limit Offset (m)"])
        self.assertEqual(shown["rows"], [[2, "102", "3.000"], [3, "101", "3.000"]])

    def test_a_plain_export_shows_rounded_sizes_and_none_is_written_back(self):
        height = {"elementId": OFFICE, "parameter": "Limit Offset", "value": 2451.37}
        self.client.call("set_parameter", height)
        asked = {"fields": ["Number", "level", "Limit Offset"], "elementIds": [OFFICE]}
        for name, units, header, cell, decision in (
            ("a.csv", "metric", "Limit Offset (mm)", 2451, "REVIEW"),
            ("b.xlsx", "metric", "Limit Offset (mm)", 2451.37, "unchanged"),
            ("c.xlsx", "m", "Limit Offset (m)", 2.45137, "unchanged"),
            ("d.csv", "ft-in", "Limit Offset", "8' - 0 1/2\"", "REVIEW"),
            ("f.xlsx", "imperial", "Limit Offset (ft)", 8.042552, "unchanged"),
            ("g.csv", "imperial", "Limit Offset (ft)", 8.04, "REVIEW"),
            ("e.xlsx", "ft-in", "Limit Offset", "8' - 0 1/2\"", "REVIEW"),
        ):
            with self.subTest(name):
                path = self.export(name, plain=True, units=units, **asked)
                shown = self.client.call("read_table", path=str(path)).data
                self.assertEqual(shown["columns"][1:], ["Number", "Level", header])
                self.assertEqual(str(shown["rows"][0][3]), str(cell))
                self.assertEqual(self.load(path, **ROOMS).data["counts"], {decision: 1})

    def test_an_export_counts_the_blank_cells_of_each_column(self):
        asked = {"fields": ["Number", "Comments"], "elementIds": [OFFICE, MEETING]}
        for name, plain in (("plain.xlsx", True), ("stamped.csv", False)):
            self.export(name, plain=plain, **asked)
            self.assertEqual(self.exported.data["blankCells"], {"Comments": 2})
        self.client.call("set_parameter", elementId=MEETING, parameter="Comments", value="Quiet")
        self.export("filled.xlsx", plain=True, **asked)
        self.assertEqual(self.exported.data["blankCells"], {"Comments": 1})

    def test_a_workbooks_cells_are_read_as_they_are_shown(self):
        fields = ["Number", "Name", "Department", "Limit Offset"]
        path = self.export("rooms.xlsx", plain=True, fields=fields, elementIds=[OFFICE])
        codes = ("000", "d-mmm", "0.0&quot; m&quot;")
        formats = "".join(
            f'<numFmt numFmtId="{n}" formatCode="{c}"/>' for n, c in enumerate(codes, 164)
        )
        styles = "".join(f'<xf numFmtId="{number}"/>' for number in (164, 165, 166))
        replace_in(path, "xl/styles.xml", "</numFmts>", f"{formats}</numFmts>")
        replace_in(path, "xl/styles.xml", "</cellXfs>", f"{styles}</cellXfs>")
        numbers = {"A2": (0, 101), "B2": (14, 7), "C2": (15, 46082), "D2": (16, 2.5)}
        set_cells(path, {name: f' s="{s}"><v>{v}</v>' for name, (s, v) in numbers.items()})
        set_cells(path, {"D1": inline("Limit Offset")})
        expected = {"Name": "007", "Department": "REVIEW", "Limit Offset": 2500}
        self.assertEqual(self.writes(path, **ROOMS), {(OFFICE, k): v for k, v in expected.items()})

    def test_a_schedule_goes_out_with_its_own_columns(self):
        path = self.export("doors.xlsx", schedule="Door Schedule")
        shown = self.client.call("read_table", path=str(path)).data
        self.assertEqual(shown["columns"], ["row", "Mark", "Level", "Width (mm)", "Fire Rating"])
        self.assertEqual((shown["total"], shown["rows"][0]), (4, [2, "D-01", "Level 1", 900, "60"]))
        self.export("other.xlsx", schedule="Door Schedule", level="Level 1")
        self.assertIn("Leave out level", self.exported.json["error"])

    def test_read_table_pages_and_hides_no_cell(self):
        text = "Sheet list\nNo,Name,Name\n" + "".join(f"A{n},x,y\n" for n in range(3000)) + ",,,z\n"
        answer = self.client.call("read_table", path=str(self.saved(text)))
        self.assertEqual(answer.data["aboveHeader"], [[1, "Sheet list"]])
        self.assertEqual(answer.data["columns"], ["row", "No", "Name", "Name (C)", "(D)"])
        self.assertTrue(answer.data["hasMore"])
        self.assertEqual(self.client.all_records(answer)[-1]["(D)"], "z")
