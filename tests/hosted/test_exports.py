"""export_files, and export_nwc on the socket add-in."""

import json
import re
import tempfile
from pathlib import Path
from unittest import mock

from revit_mcp_stdio.tools.addins.exporting.exporter import Exporter
from revit_mcp_stdio.tools.core import pipeline
from revit_mcp_stdio.tools.core.unheard import earlier_write
from tests.hosted.actions import ActionCase
from tests.hosted.test_drawings import plan, records, sheet

GROUND, UPPER = "A101 Ground floor.pdf", "A102 Upper floor.pdf"
BOTH = {"format": "pdf", "sheets": ["A101", "A102"]}


class Exports(ActionCase):
    def setUp(self):
        self.open("sample", "ExportTroubles", version="current")
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name) / "Issue 1"

    def export(self, **arguments):
        return self.harmless("export_files", folder=str(self.folder), **arguments)

    def files(self):
        return sorted(path.name for path in self.folder.glob("*"))

    def pages(self, name):
        return re.findall(r"% page (\S+)", (self.folder / name).read_text())

    def keep(self, name):
        self.folder.mkdir(exist_ok=True)
        (self.folder / name).write_text("issued last week")

    def test_all_sheets_says_that_a_placeholder_is_left_out(self):
        self.do("create_sheets", sheets=[sheet("S1", placeholder=True)])
        answer = self.export(format="pdf", sheets=["*"])
        self.assertEqual((self.files(), answer.json["skippedCount"]), ([GROUND, UPPER], 1))

    def test_one_sheets_name_does_not_win_over_anothers_number(self):
        self.do("create_sheets", sheets=[sheet("Z1", name="A101")])
        self.assertIn("More than one sheet", self.export(format="pdf", sheets=["A101"]).text)

    def test_where_takes_a_views_id(self):
        self.export(format="pdf", where={"elementIds": [4001]})
        self.assertEqual(self.files(), ["Level 1.pdf"])

    def test_three_calls_go_from_levels_to_two_named_pdfs(self):
        self.do("create_views", views=[plan("GA 1"), plan("GA 2", "Level 2")])
        for name, level in [("GA 1", "Level 1"), ("GA 2", "Level 2")]:
            self.assertEqual(self.do("view_summary", view=name)["header"]["level"], level)
        self.do("create_sheets", sheets=[sheet("A201", "GA 1"), sheet("A202", "GA 2")])
        placed = self.client.call("query_elements", categories=["Views"], fields=["name", "sheet"])
        on_sheet = {view["name"]: view["sheet"] for view in placed.records}
        self.assertEqual((on_sheet["GA 1"], on_sheet["GA 2"]), ("A201", "A202"))
        template = "{Project Number}-{Sheet Number} {Sheet Name}"
        made = self.export(format="pdf", sheets=["A201", "A202"], name=template).data
        fields = ["Sheet Number", "Sheet Name"]
        listed = self.client.call("query_elements", categories=["Sheets"], fields=fields).records
        expected = {
            f"2025-014-{each['Sheet Number']} {each['Sheet Name']}.pdf": [each["Sheet Number"]]
            for each in listed
            if each["Sheet Number"].startswith("A2")
        }
        self.assertEqual({name: self.pages(name) for name in self.files()}, expected)
        self.assertEqual(made["rows"], [[n, (self.folder / n).stat().st_size] for n in expected])
        self.assertEqual(made["total"], 2)

    def test_a_folder_can_be_named_for_today(self):
        self.folder = self.folder.with_name("Issue {date}")
        self.export(**BOTH)
        (self.folder,) = self.folder.parent.iterdir()
        self.assertRegex(self.folder.name, r"^Issue \d{4}-\d\d-\d\d$")
        self.assertEqual(self.files(), [GROUND, UPPER])

    def test_the_double_ignores_a_pdf_name_unless_it_combines(self):
        self.folder.mkdir()
        code = """return document.Export((string)parameters[0], new[] { new ElementId(4201L) },
            new PDFExportOptions { FileName = "Mine" });"""
        self.host.run(code, str(self.folder), transaction=False)
        self.assertEqual(self.files(), ["DrawingSheet-Ground floor.pdf"])

    def test_a_combined_pdf_keeps_the_order_given_and_a_star_sorts(self):
        self.export(format="pdf", sheets=["A102", 4201, "A102"], combine=True, name="{Client Name}")
        self.assertEqual(self.pages("Sample Client.pdf"), ["A102", "A101"])
        self.do("create_sheets", sheets=[sheet("A9"), sheet("A1", placeholder=True)])
        listed = records(self.export(format="pdf", sheets=["*"], dryRun=True).data)
        self.assertEqual([each["of"] for each in listed], ["A9", "A101", "A102", "X1", "X2", "X3"])
        starts = [{"parameter": "Sheet Number", "operator": "starts-with", "value": "A"}]
        answer = self.export(format="pdf", where={"parameterFilters": starts}, combine=True)
        self.assertEqual(answer.data["combined"], ["A9", "A101", "A102"])
        self.assertEqual(self.pages("Sample.pdf"), ["A9", "A101", "A102"])
        self.assertEqual(self.files(), ["Sample Client.pdf", "Sample.pdf"])

    def test_sheet_numbers_are_no_decimals(self):
        numbers = ["1.2", "1.10", "2-01", "3"]
        self.do("create_sheets", sheets=[sheet(number) for number in reversed(numbers)])
        exported = records(self.export(format="pdf", sheets=["*"], dryRun=True).data)
        self.assertEqual([each["of"] for each in exported][:4], numbers)
        listed = self.client.call("list_views", viewType="DrawingSheet").records
        self.assertEqual([each["sheetNumber"] for each in listed][:4], numbers)

    def test_names_are_cleaned_and_stay_in_the_folder(self):
        self.export(**BOTH, name="../{##} {Sheet Number}: 1/2.pdf")
        self.assertEqual(self.files(), ["..-01 A101- 1-2.pdf", "..-02 A102- 1-2.pdf"])

    def test_what_is_wrong_is_refused_before_anything_is_written(self):
        self.do("create_sheets", sheets=[sheet("S1", placeholder=True)])
        for words, arguments in [
            ("would both be called 'Harbour Office.pdf'", {**BOTH, "name": "{Project Name}"}),
            ("'A101' has no Drawn By", {**BOTH, "name": "{Sheet Number} {Drawn By}"}),
            ("Unknown parameter", {**BOTH, "name": "{Sheet Numbr}"}),
            ("over 248", {**BOTH, "name": "{#}" + "x" * 250}),
            ("Unknown sheet", {"format": "pdf", "sheets": ["A101", "A999"]}),
            ("cannot export 'S1'", {"format": "pdf", "sheets": ["A101", "S1"]}),
            ("cannot export 'Door Schedule'", {"format": "dwg", "views": ["Door Schedule"]}),
            ("sheets, views or where is required", {"format": "pdf"}),
            ("only for the format pdf", {**BOTH, "format": "dwg", "combine": True}),
            ("There are: Office", {**BOTH, "format": "dwg", "setup": "Other"}),
            ("not a 3D view", {"format": "ifc", "views": ["Level 1"]}),
        ]:
            with self.subTest(words):
                folder = str(self.folder)
                self.refused("invalid_arguments", words, "export_files", folder=folder, **arguments)
                self.assertFalse(self.folder.exists())

    def test_replacing_asks_first_and_only_for_the_file_that_was_shown(self):
        self.keep(UPPER)
        asked = self.export(**BOTH).data
        self.assertEqual((asked["plan"], self.files()), ({"replaces": [UPPER]}, [UPPER]))
        (self.folder / UPPER).write_text("marked up since")
        self.assertEqual(self.export(**BOTH, confirmToken=asked["confirmToken"]).code, "stale_plan")
        self.assertEqual((self.folder / UPPER).read_text(), "marked up since")
        done = self.export(**BOTH, confirmToken=self.export(**BOTH).data["confirmToken"]).data
        self.assertEqual((done["replaced"], self.pages(UPPER)), ([UPPER], ["A102"]))

    def test_a_failure_says_what_was_made_and_keeps_the_old_file(self):
        for number, words in [("X1", "failed to export"), ("X2", "wrote 0"), ("X3", "cut short")]:
            with self.subTest(number):
                self.setUp()
                self.keep(f"{number}.pdf")
                wanted = {**BOTH, "sheets": ["A101", number, "A102"], "name": "{Sheet Number}"}
                token = self.export(**wanted).data["confirmToken"]
                failure = self.export(**wanted, confirmToken=token).json
                self.assertRegex(failure["error"], f"Made 1 of 3 files.*{number}.pdf.*{words}")
                self.assertEqual(records(failure["data"])[0]["file"], "A101.pdf")
                self.assertEqual(failure["data"]["notMade"], [number, "A102"])
                self.assertEqual(self.files(), ["A101.pdf", f"{number}.pdf"])
                self.assertEqual((self.folder / f"{number}.pdf").read_text(), "issued last week")

    def test_a_combined_pdf_that_lacks_a_page_is_not_kept(self):
        answer = self.export(format="pdf", sheets=["A101", "X2"], combine=True)
        self.assertIn("1 page instead of 2", answer.json["error"])
        self.assertFalse(self.folder.exists())

    def interrupted(self, interruption):
        """The call and its answer, when something happens just after the first file."""
        session = self.new_call(self.host.port).session
        call = pipeline.new_call(session, "export_files", {**BOTH, "folder": str(self.folder)}, "t")
        self.addCleanup(call.close)
        pipeline.admit(call)
        move = Exporter._move

        def move_and_interrupt(*arguments):
            move(*arguments)
            interruption(call)

        with (
            mock.patch.object(Exporter, "_move", move_and_interrupt),
            mock.patch("revit_mcp_stdio.protocol.log.line"),
        ):
            return call, pipeline.run(call).answer

    def test_a_cancel_stops_between_two_sheets(self):
        call, answer = self.interrupted(lambda call: setattr(call, "cancelled", True))
        self.assertEqual((answer["errorCode"], self.files()), ("cancelled", [GROUND]))
        self.assertEqual(call.progress, "Exporting 2 of 2")
        self.assertEqual(earlier_write(call, answer)["result"]["notMade"], ["A102"])

    def test_a_file_that_appears_meanwhile_is_kept(self):
        _, answer = self.interrupted(lambda _: self.keep(UPPER))
        self.assertEqual((answer["errorCode"], self.files()), ("stale_plan", [GROUND, UPPER]))
        self.assertEqual((self.folder / UPPER).read_text(), "issued last week")

    def test_each_file_has_the_whole_timeout(self):
        self.interrupted(lambda call: setattr(call, "deadline", 0))
        self.assertEqual(self.files(), [GROUND, UPPER])

    def test_a_dwg_is_one_file_and_brings_its_pictures(self):
        wanted = {"format": "dwg", "sheets": ["A101"], "name": "A1.1", "setup": "office"}
        self.assertEqual(self.export(**wanted).data["companions"], ["A1.1-7201.png"])
        self.assertEqual((self.folder / "A1.1.dwg").read_text(), "AC1032 4201 setup=Office")
        self.assertEqual(self.files(), ["A1.1-7201.png", "A1.1.dwg"])
        (self.folder / "A1.1.dwg").unlink()
        self.keep("A1.1-7201.png")
        self.assertIn("is kept", self.export(**wanted).json["skipped"][0]["reason"])
        self.assertEqual((self.folder / "A1.1-7201.png").read_text(), "issued last week")

    def test_ifc_png_and_nwc_leave_the_model_unchanged_on_both_add_in_versions(self):
        for version in ("current", "v1.0.0"):
            self.open(version=version)
            self.export(format="ifc", ifcVersion="ifc4", views=["{3D}"], name=version)
            self.assertRegex((self.folder / f"{version}.ifc").read_text(), "(?s)View 4004.*'IFC4'")
        self.export(format="ifc")
        self.export(format="nwc")
        self.export(format="png", views=["Level 1"], pixelSize=64)
        self.assertEqual(self.files()[:3], ["Level 1.png", "Sample.ifc", "Sample.nwc"])
        self.assertEqual(
            int.from_bytes((self.folder / "Level 1.png").read_bytes()[16:20], "big"), 64
        )

    def test_export_nwc_passes_its_options_and_asks_before_replacing(self):
        path = self.folder / "Clash.nwc"
        wanted = {"path": str(path), "view": "{3D}", "coordinates": "internal", "exportUrls": False}
        self.assertFalse(self.do("export_nwc", **wanted, dryRun=True)["pathChecks"]["targetExists"])
        self.assertEqual(self.harmless("export_nwc", **wanted).data["bytes"], path.stat().st_size)
        expected = {"ExportScope": "View", "ViewId": "4004", "Coordinates": "Internal"}
        expected |= {"ExportUrls": "False", "ExportElementIds": "True", "Parameters": "All"}
        self.assertLessEqual(expected.items(), json.loads(path.read_text()).items())
        self.refused("invalid_arguments", "overwrite: true", "export_nwc", **wanted)
        self.refused("unsupported", "job add-in", "export_nwc", **wanted, settingsXml="C:\\a.xml")
        again = {"path": str(path), "overwrite": True}
        self.refused("invalid_arguments", "no element", "export_nwc", **again, elementIds=[99])
        self.assertTrue(self.confirm("export_nwc", **again, elementIds=[1001])["overwritten"])
        self.assertEqual(json.loads(path.read_text())["Selected"], [1001])
