"""Opening, saving, synchronising and closing, and work in a background document."""

import json
import tempfile
from pathlib import Path

from tests.hosted.actions import ActionCase

MARK = {"elementId": 1001, "parameter": "Mark", "value": "W-99"}
SYNC = {"document": "Tower_tester", "comment": 'Marks "é"'}
USER_EDITS = """var open = document.Application.Documents.Cast<Document>()
    .First(one => one.Title == (string)parameters[0]);
using (var edit = new Transaction(open, "Level"))
{ edit.Start(); Level.Create(open, 70); edit.Commit(); }
return null;"""


def held(path):
    return json.loads(Path(path).read_text())


class FilesCase(ActionCase):
    def setUp(self):
        self.open("sample", "ModelFiles")
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.plain = self.file("Shed")
        self.central = self.file("Tower", Central=str(self.folder / "Tower.rvt"))
        self.local = self.file("Tower_tester", Central=self.central)

    def file(self, name, **content):
        path = self.folder / f"{name}.rvt"
        path.write_text(json.dumps(content))
        return str(path)

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}

    def state(self):
        return super().state(), self.files()

    def opened(self, path, **arguments):
        return self.do("open_document", path=path, **arguments)["document"]

    def edited(self, path, **arguments):
        title = self.opened(path, **arguments)
        self.do("set_parameter", **MARK, document=title)
        return title

    def edited_local(self):
        """Tower_tester, new in the user's Documents."""
        Path(self.local).unlink()
        self.keep_locals_here()
        return self.edited(self.central, mode="local_copy")

    def keep_locals_here(self):
        code = 'Environment.SetEnvironmentVariable("XDG_DOCUMENTS_DIR", (string)parameters[0]);'
        self.host.run(f"{code} return null;", str(self.folder))

    def titles(self):
        return [one["title"] for one in self.do("documents")["documents"]]


class Documents(FilesCase):
    def test_a_central_model_opens_detached_and_in_the_background(self):
        data = self.harmless("open_document", path=self.central).data
        flags = {"isWorkshared": True, "isDetached": True, "isCentral": False, "active": False}
        self.assertEqual({key: data[key] for key in flags}, flags)
        self.assertEqual((data["document"], len(data["worksetsOpen"])), ("Tower_detached", 4))
        listed = self.do("documents", document="Tower_detached")["documents"]
        states = [(one["title"], one["isActive"], one["openedByMcp"]) for one in listed]
        self.assertEqual(states, [("Sample", True, False), ("Tower_detached", False, True)])
        self.refused("invalid_arguments", "open already", "open_document", path=self.central)

    def test_worksets_are_chosen_by_name_or_discarded(self):
        for arguments, wanted in [
            ({"worksets": "none"}, []),
            ({"worksetsOpen": ["interiors"]}, ["Interiors"]),
            (
                {"worksetsClose": ["Workset1", "Shared Levels and Grids"]},
                ["Interiors", "Landscape"],
            ),
            ({"mode": "detached_discard_worksets"}, []),
        ]:
            data = self.do("open_document", path=self.central, **arguments)
            self.assertEqual(data["worksetsOpen"], wanted)
            self.assertEqual(data["isWorkshared"], "mode" not in arguments)
            self.do("close_document", document=self.central)

    def test_what_cannot_be_opened_safely_is_refused(self):
        for words, arguments in [
            ("central model itself", {"path": self.central, "mode": "read_only_local"}),
            ("needs a central", {"path": self.local, "mode": "local_copy"}),
            ("Revit 2026", {"path": self.file("New", Format="2026")}),
            ("no file", {"path": str(self.folder / "Gone.rvt")}),
            ("Interiors", {"path": self.central, "worksetsOpen": ["Interior"]}),
            ("no worksets", {"path": self.plain, "worksetsOpen": ["Interiors"]}),
            *(
                ("full local or UNC path", {"path": path})
                for path in ("a.rvt", "C:\\a\\..\\b.rvt", "\\\\?\\C:\\a.rvt", "BIM 360://a/b.rvt")
            ),
        ]:
            with self.subTest(arguments):
                self.refused("invalid_arguments", words, "open_document", **arguments)
        theirs = self.file("Tower_anna", Central=self.central, User="anna")
        self.refused(
            "revit_error", "WrongUser", "open_document", path=theirs, mode="read_only_local"
        )
        self.assertEqual(self.client.call("list_changes").records[0]["document"], "Tower_anna.rvt")
        self.assertEqual(self.titles(), ["Sample"])

    def test_a_damaged_file_is_refused_and_not_journalled(self):
        Path(self.plain).write_text("damaged")
        entries = self.do("list_changes")["total"]
        self.refused("invalid_arguments", "nothing was done", "open_document", path=self.plain)
        replacing = {"document": "Sample", "saveAs": self.plain, "overwrite": True}
        self.refused("invalid_arguments", "nothing was done", "save_document", **replacing)
        self.assertEqual(self.do("list_changes")["total"], entries)

    def test_a_new_local_never_replaces_an_earlier_one(self):
        self.keep_locals_here()
        before = Path(self.local).stat().st_mtime_ns
        self.assertEqual(self.opened(self.central, mode="local_copy"), "Tower_tester_2")
        self.assertEqual(Path(self.local).stat().st_mtime_ns, before)

    def test_a_read_only_local_takes_no_change(self):
        title = self.opened(self.local, mode="read_only_local")
        self.refused("not_editable", "read_only_local", "set_parameter", **MARK, document=title)
        self.refused("invalid_arguments", "read-only", "save_document", document=title)
        self.refused("not_editable", "read_only_local", "sync_document", **SYNC)
        self.refused("not_editable", "read_only_local", "reload_links", links=[701], document=title)

    def test_a_read_only_local_keeps_its_families_and_can_be_exported(self):
        title = self.opened(self.local, mode="read_only_local")
        purge = {"families": ["*"], "operations": [{"op": "purge"}], "document": title}
        self.refused("not_editable", "read_only_local", "edit_families", **purge)
        self.do("export_files", format="ifc", folder=str(self.folder / "out"), document=title)
        self.assertEqual([file.suffix for file in (self.folder / "out").iterdir()], [".ifc"])

    def test_an_activated_document_is_not_closed(self):
        self.assertTrue(self.do("open_document", path=self.plain, activate=True)["active"])
        self.assertEqual(self.do("document_info")["document"], "Shed")
        self.refused("invalid_arguments", "active document", "close_document", document="Shed")

    def test_model_tools_read_and_change_a_background_document_alone(self):
        title = self.opened(self.plain)
        self.assertEqual(
            self.harmless("set_parameter", **MARK, document=title).data["document"], title
        )
        writes = [{**MARK, "elementId": 1002, "value": "W-98"}]
        token = self.do("plan_parameter_writes", writes=writes, document=title)["contextToken"]
        self.assertEqual(self.harmless("apply_plan", contextToken=token).data["written"], 1)
        query = {"elementIds": [1001, 1002], "fields": ["Mark"]}
        for name, marks in ((title, ["W-99", "W-98"]), ("Sample", ["W-01", "W-02"])):
            found = self.client.call("query_elements", query, document=name).records
            self.assertEqual([row["Mark"] for row in found], marks)
        self.assertEqual(self.round_trips(lambda: self.do("list_views", document=title)), 1)
        stranger = self.server(self.host.port)
        self.assertEqual(stranger.call("model_health", document="she").data["document"], title)
        for tool in ("select_elements", "show_elements", "isolate_elements"):
            self.refused(
                "wrong_document", "only in the active", tool, elementIds=[1001], document=title
            )
        for tool, more in (("undo_last", {}), ("query_elements", {"selected": True})):
            self.refused("wrong_document", "only in the active", tool, **more, document=title)
        self.do("close_document", **self.do_token("close_document", document=title))
        self.refused("wrong_document", "'Sample'", "set_parameter", **MARK, document=title)

    def test_a_spreadsheet_goes_back_into_a_background_document(self):
        title, path = self.opened(self.plain), self.folder / "walls.csv"
        self.do("export_table", path=str(path), elementIds=[1001], fields=["Mark"], document=title)
        path.write_bytes(path.read_bytes().replace(b"W-01", b"W-99"))
        self.refused("wrong_document", "`document`", "import_table", path=str(path))
        token = self.do("import_table", path=str(path), document=title)["contextToken"]
        data = self.harmless("apply_plan", contextToken=token).data
        self.assertEqual((data["document"], data["written"]), (title, 1))

    def test_a_plan_for_a_document_that_was_closed_says_so(self):
        title = self.opened(self.plain)
        token = self.do("plan_parameter_writes", writes=[MARK], document=title)["contextToken"]
        self.do("close_document", document=title)
        self.refused("stale_plan", "has been closed", "apply_plan", contextToken=token)

    def do_token(self, tool, **arguments):
        return {**arguments, "confirmToken": self.harmless(tool, **arguments).data["confirmToken"]}

    def test_two_documents_of_one_title_are_told_apart_by_path(self):
        path = self.file("Sample")
        self.opened(path)
        for words in ("2 open documents", path):
            self.refused("wrong_document", words, "set_parameter", **MARK, document="Sample")
        self.assertFalse(self.harmless("set_parameter", **MARK, document=path).is_error)
        self.do("export_files", format="ifc", folder=str(self.folder / "out"), document=path)

    def test_saving_asks_first_and_only_once(self):
        arguments = self.do_token("save_document", document=self.edited(self.plain))
        self.assertEqual(self.do("save_document", **arguments)["saved"], self.plain)
        self.assertEqual(held(self.plain)["Marks"]["1001"], "W-99")
        self.refused("invalid_token", "already used", "save_document", **arguments)

    def test_a_token_is_stale_once_the_user_has_worked(self):
        title = self.edited_local()
        for tool, more in (("save_document", {}), ("close_document", {}), ("sync_document", SYNC)):
            arguments = self.do_token(tool, **{"document": title, **more})
            self.host.run(USER_EDITS, title)
            self.refused("stale_plan", "not as in the plan", tool, **arguments)

    def test_the_plan_says_that_an_older_file_is_upgraded_for_good(self):
        data = self.do("open_document", path=self.file("Old", Format="2022"))
        self.assertIn("Revit 2022", data["warnings"][0])
        self.assertIn("for good", self.do("save_document", document="Old")["confirmationText"])

    def test_a_detached_model_is_saved_as_a_new_central_and_never_over_one(self):
        title, copy = self.edited(self.central), str(self.folder / "Copy.rvt")
        for words, more in [
            ("saveAs", {}),
            ("central model", {"saveAs": self.central, "overwrite": True}),
            ("exists", {"saveAs": self.plain}),
            ("no folder", {"saveAs": str(self.folder / "Gone" / "Copy.rvt")}),
            ("a project as .rvt", {"saveAs": str(self.folder / "Copy.rfa")}),
        ]:
            self.refused("invalid_arguments", words, "save_document", document=title, **more)
        replacing = self.do("save_document", document=title, saveAs=self.plain, overwrite=True)
        self.assertIn("replaces", replacing["confirmationText"])
        self.assertEqual(self.confirm("save_document", document=title, saveAs=copy)["saved"], copy)
        self.assertEqual(held(copy)["Central"], copy)
        self.refused("invalid_arguments", "central model", "save_document", document="Copy")

    def test_after_save_as_the_first_path_no_longer_means_the_copy(self):
        copy = str(self.folder / "Copy.rvt")
        self.confirm("save_document", document=self.opened(self.plain), saveAs=copy)
        self.refused("wrong_document", "0 open", "set_parameter", **MARK, document=self.plain)
        self.assertEqual(self.opened(self.plain), "Shed")

    def test_a_save_that_left_the_file_alone_is_an_error_and_closes_nothing(self):
        self.open("sample", "FilesThatSaveNothing")
        arguments = self.do_token("close_document", document=self.edited(self.plain), save=True)
        self.refused("revit_error", "not in the file", "close_document", **arguments)
        self.assertIn("Shed", self.titles())

    def test_closing_saves_only_when_told(self):
        before = self.files()
        self.confirm("close_document", document=self.edited(self.plain))
        self.confirm("close_document", document=self.edited(self.central))
        previewed = self.opened(self.central)
        self.do("set_parameter", **MARK, document=previewed, dryRun=True)
        for title in (self.opened(self.plain), previewed):
            self.assertIn("without saving", self.do("close_document", document=title)["summary"])
        self.assertEqual((self.files(), self.titles()), (before, ["Sample"]))
        self.confirm("close_document", document=self.edited(self.plain), save=True)
        self.assertEqual(held(self.plain)["Marks"]["1001"], "W-99")

    def test_a_close_that_revit_declines_is_an_error(self):
        self.open("sample", "FilesThatStayOpen")
        self.refused("revit_error", "kept", "close_document", document=self.opened(self.plain))

    def test_only_a_confirmed_sync_reaches_the_central_model(self):
        title = self.edited_local()
        self.confirm("save_document", document=title)
        self.assertNotIn("Marks", held(self.central))
        self.assertNotIn(
            "warnings", self.do("sync_document", **self.do_token("sync_document", **SYNC))
        )
        central = held(self.central)
        self.assertEqual((central["Marks"]["1001"], central["Comment"]), ("W-99", SYNC["comment"]))
        for name in ("Sample", self.opened(self.file("Annex", Central=self.central))):
            self.refused(
                "invalid_arguments", "no central", "sync_document", document=name, comment="a"
            )

    def test_what_is_relinquished_is_what_was_asked(self):
        self.edited_local()
        owner = """return WorksharingUtils.GetWorksharingTooltipInfo(document.Application.Documents
            .Cast<Document>().First(one => one.IsWorkshared), new ElementId(1001L)).Owner;"""
        for more, wanted in [
            ({"relinquish": "none"}, "tester"),
            ({"relinquishFlags": {"user_worksets": True}}, "tester"),
            ({"relinquishFlags": {"borrowed": True}}, ""),
        ]:
            self.confirm("sync_document", **SYNC, **more)
            self.assertEqual(self.host.run(owner), wanted)

    def test_a_locked_central_model_is_an_error_and_no_wait(self):
        self.open("sample", "FilesOfALockedCentral")
        self.edited_local()
        answer = self.client.call("sync_document", self.do_token("sync_document", **SYNC))
        self.assertEqual(answer.code, "busy")
        self.assertNotIn("Marks", held(self.central))

    def test_a_sync_says_what_it_left(self):
        self.open("sample", "FilesThatSyncInPart")
        self.edited_local()
        behind, owned = self.confirm("sync_document", **SYNC)["warnings"]
        self.assertIn("lacks", behind)
        self.assertEqual(owned, "You still own 1 element.")

    def test_reloading_says_that_it_erases_undo_and_does(self):
        self.do("set_parameter", **MARK)
        asked = self.harmless("reload_links", links=["structure.rvt"]).data
        self.assertIn("erases the undo history", asked["confirmationText"])
        data = self.do("reload_links", links=["structure.rvt"], confirmToken=asked["confirmToken"])
        self.assertEqual(data["rows"][0][:3], [701, "Structure.rvt", "Loaded"])
        self.assertEqual(self.host.undo_entries(), [])
        self.refused("not_editable", "Nothing was undone", "undo_last")
        self.assertEqual(self.client.call("list_changes").records[0]["ids"], {"reloaded": [701]})

    def test_a_link_is_reloaded_from_another_path(self):
        data = self.confirm("reload_links", links=[702], path=self.plain)
        self.assertEqual(data["rows"], [[702, "Services.rvt", "Loaded", self.plain]])

    def test_links_that_do_not_load_are_an_error_that_names_each(self):
        self.open("sample", "LinksThatResistReloading")
        answer = self.client.call("reload_links", self.do_token("reload_links", links=["*"]))
        self.assertEqual(answer.code, "revit_error")
        results = {row[0]: row[-1] for row in answer.json["data"]["rows"]}
        self.assertEqual(list(results), [701, 702, 734])
        self.assertEqual((results[701], results[702]), ("LinkLoaded", "LinkNotFound"))
        self.assertIn("multiple documents", results[734])
        self.assertEqual(
            [one["what"] for one in answer.json["skipped"]], ["Closed.rvt", "Unloaded.rvt"]
        )
        for code, words, more in [
            ("invalid_arguments", "nested", {"links": ["Nested.rvt"]}),
            ("not_editable", "closed workset", {"links": [732]}),
            ("invalid_arguments", "Structure.rvt", {"links": ["Structur.rvt"]}),
            ("invalid_arguments", "one link", {"links": ["*"], "path": self.plain}),
        ]:
            self.refused(code, words, "reload_links", **more)


class DocumentsOnTheFirstRelease(Documents):
    version = "v1.0.0"
