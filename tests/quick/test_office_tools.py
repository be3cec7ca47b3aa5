"""The scripts in --scripts-dir as tools, as far as that needs no Revit."""

import json
import subprocess
import sys

from tests import ROOT
from tests.standins.socket import StandIn
from tests.support.client import Client
from tests.support.commands import AtHome

NUMBER_DOORS = (ROOT / "docs/office-tools.md").read_text("utf-8").split("```csharp\n")[1]
NUMBER_DOORS = NUMBER_DOORS.split("```")[0]


def script(*lines, effect="read", code="return 1;"):
    header = ["revit-mcp-tool 1", "description: Count façades.", f"effect: {effect}", *lines]
    return "".join(f"// {line}\n" for line in header) + f"\n{code}\n"


BAD_FILES = {
    "plain.cs": ("return 1;", "first line must be"),
    "empty.cs": ("", "first line must be"),
    "newer.cs": (script().replace("tool 1", "tool 2"), "version 2"),
    "unicode.cs": (script().encode("utf-16"), "Save As and pick UTF-8"),
    "ansi.cs": (script().encode("cp1252"), "Save As and pick UTF-8"),
    "hidden.cs.txt": (script(), "ends in .txt"),
    "türen.cs": (script(), "name it with"),
    "query_elements.cs": (script(), "another tool is named query_elements"),
    "a-b.cs": (script(), "another tool is named a_b"),
    "a b.cs": (script(), "another tool is named a_b"),
    "huge.cs": (script(code=" " * 2**20), "at most 1 MiB"),
    "no_effect.cs": (script(effect=""), "effect: read"),
    "no_text.cs": (script().replace("Count façades.", ""), "description:"),
    "two_effects.cs": (script("effect: write"), "line 4: effect appears twice"),
    "misspelt.cs": (script("argumnet: int a"), "line 4: argumnet is none of"),
    "no_colon.cs": (script("argument int a"), "line 4: write"),
    "below.cs": (script(code="// argument: int a"), "line 5 is below the header"),
    "type.cs": (script("argument: Wall a"), "the type Wall"),
    "taken.cs": (script("argument: bool dryRun"), "dryRun is taken"),
    "twice.cs": (script("argument: int a", "argument: bool a"), "line 5: the argument a appears"),
    "default.cs": (script("argument: int a = 1.5"), "must be a whole number"),
    "comma.cs": (script("argument: double a = 1,5"), "',5' is not understood"),
    "bare.cs": (script("argument: string a = D-"), "as JSON"),
    "writes.cs": (script(code='var t = new Transaction(document, "x");'), "uses Transaction"),
    "switches.cs": (script(code="uidoc.ActiveView = plan;"), "uses ActiveView"),
    "alias.cs": (script(code="using T = Autodesk.Revit.DB.Transaction;"), "uses Transaction"),
    "saves.cs": (script(code="book.Save(); uidoc.Document.SaveAs(path);"), "uses SaveAs"),
    "syncs.cs": (script(code="model.SynchronizeWithCentral(a, b);"), "uses SynchronizeWith"),
    "relinks.cs": (script(code="((RevitLinkType)e).LoadFrom(path, null);"), "uses LoadFrom"),
    "beside_xml.cs": (script(code="var xml = new XmlDocument(); doc.Save();"), "uses Save"),
    "command.cs": (script(code="var doc = a.ActiveUIDocument.Document; doc.Save();"), "uses Save"),
    "if_open.cs": (script(code="uidoc?.Document?.Save();"), "uses Save"),
    "group.cs": (script(code='new TransactionGroup(doc, "x").Start();'), "uses Transaction"),
    "closes.cs": (script(code="uidoc.SaveAndClose();"), "uses SaveAndClose"),
    "saves_ui.cs": (script(code="uidoc.SaveAs(null);"), "uses SaveAs"),
    "cloud.cs": (script(code="model.SaveCloudModel();"), "uses SaveCloudModel"),
    "opens.cs": (script(code="uiapp.OpenAndActivateDocument(path);"), "uses OpenAndActivate"),
    "selects.cs": (script(code="uidoc.Selection.SetElementIds(ids);"), "uses SetElementIds"),
}


class Office(AtHome):
    def setUp(self):
        super().setUp()
        self.addin = StandIn().__enter__()
        self.addCleanup(self.addin.__exit__)
        self.folder = self.write("office/number_doors.cs", NUMBER_DOORS).parent
        self.write("office/Count Facades.CS", script("argument: ElementId[]? walls"))
        self.flags = ["--port", self.addin.port, "--scripts-dir", self.folder]

    def start(self, *flags):
        client = Client(*self.flags, *flags, env=self.environment)
        self.addCleanup(client.close)
        return client

    def offered(self, *flags):
        tools = self.start("--toolsets", "office", *flags).tools()
        return {tool["name"]: tool for tool in tools if tool["name"] != "get_result"}

    def policy(self, **rules):
        self.write("ProgramData/revit-mcp-stdio/policy.json", json.dumps(rules))

    def test_the_header_becomes_the_definition(self):
        tools = self.offered()
        self.assertEqual(tools.keys(), {"number_doors", "count_facades"})
        self.assertTrue(tools["count_facades"]["annotations"]["readOnlyHint"])
        self.assertEqual(list(tools["count_facades"]["inputSchema"]["properties"]), ["walls"])
        doors = tools["number_doors"]
        self.assertIn("office's pattern, such as D-001", doors["description"])
        self.assertEqual(doors["inputSchema"]["required"], ["level"])
        arguments = doors["inputSchema"]["properties"]
        self.assertEqual(arguments["prefix"], {"type": "string", "default": "D-"})
        self.assertEqual(arguments["start"]["description"], "The first number")
        self.assertIn("dryRun", arguments)

    def test_they_are_announced_and_found_and_leave_the_default_list_alone(self):
        client = self.start()
        self.assertIn('{"toolset":"office"}', client.initialized["instructions"])
        self.assertNotIn("number_doors", [tool["name"] for tool in client.tools()])
        best = client.call("search_tools", query="renumber doors").records[0]
        self.assertEqual((best["name"], best["callWith"]), ("number_doors", "call_write_tool"))
        self.assertIn(["office", 2], [row[:2] for row in client.call("search_tools").data["rows"]])

    def test_they_are_validated_and_guarded_before_revit_is_asked(self):
        client = self.start()
        for name, arguments in [
            ("number_doors", {}),
            ("number_doors", {"level": "L1", "start": 2**31}),
            ("number_doors", {"level": "L1", "code": "return 1;"}),
            ("count_facades", {"walls": []}),
        ]:
            self.assertEqual(client.call(name, arguments).code, "invalid_arguments")
        self.assertEqual(client.call("call_read_tool", name="number_doors").code, "read_only")
        self.assertEqual(self.start("--read-only").call("number_doors").code, "read_only")
        self.assertEqual(self.offered("--read-only").keys(), {"count_facades"})
        self.policy(denyTools=["count_*"])
        self.assertEqual(self.start().call("count_facades").code, "policy_blocked")
        self.assertEqual(self.addin.methods, [])

    def test_files_as_windows_editors_save_them(self):
        expected = self.offered()
        saved = "\n" + NUMBER_DOORS.replace("// effect: write", "//Effect : Write ")
        self.write("office/number_doors.cs", saved.replace("\n", "\r\n").encode("utf-8-sig"))
        self.assertEqual(self.offered(), expected)

    def test_an_indented_line_goes_on_unless_it_has_a_key(self):
        self.write("office/a.cs", script("argument: int b: One", "  Unit: mm", "  argument: int c"))
        arguments = self.offered()["a"]["inputSchema"]["properties"]
        self.assertEqual(arguments["b"]["description"], "One Unit: mm")
        self.assertIn("c", arguments)

    def test_a_read_may_speak_of_transactions(self):
        code = '[Transaction(TransactionMode.ReadOnly)] class A {} // Transaction\n"Transaction"'
        self.write("office/command.cs", script(code=code))
        self.assertIn("command", self.offered())

    def test_a_read_may_call_the_namesakes_of_revit_s_writes(self):
        innocent = [
            "RevitLinkType link; Assembly.LoadFrom(a); XDocument.Load(b); file.Close();",
            "book.Save(); book.SaveAs(c);",
            "Settings.Default.Reload(); context.Unload(); standards.LoadFrom(path);",
            "void Write() { var doc = new System.Xml.XmlDocument(); doc.Save(path); }",
            "void Write() { var doc = XDocument.Load(path); doc.Save(path); }",
            "void Write(PdfDocument document) => document.Save(path);",
            "WordprocessingDocument.Create(path, kind).AddMainDocumentPart().Document.Save();",
            "command.Transaction = connection.BeginTransaction();",
        ]
        for number, code in enumerate(innocent):
            self.write(f"office/read{number}.cs", script(code=code))
        offered = self.offered()
        self.assertEqual([code for n, code in enumerate(innocent) if f"read{n}" not in offered], [])

    def test_doctor_names_each_bad_file_and_the_others_work(self):
        for name, (content, _) in BAD_FILES.items():
            self.write(f"office/{name}", content)
        printed = self.command("doctor", *self.flags, expect=1)
        for name, (_, reason) in BAD_FILES.items():
            self.assertRegex(printed, f"PROBLEM .*{name} is not a tool: .*{reason}")
        self.assertIn("count_facades, number_doors. Once scripts run", printed)
        self.assertEqual(self.offered().keys(), {"number_doors", "count_facades"})

    def test_a_missing_folder_stops_nothing_else(self):
        missing = ["--scripts-dir", self.home / "gone"]
        self.assertFalse(self.start(*missing).call("get_current_view_info").is_error)
        printed = self.command("doctor", *self.flags, *missing, expect=1)
        self.assertRegex(printed, "PROBLEM +The scripts folder .*gone cannot be read")

    def test_doctor_points_to_the_folder_of_a_clients_entry(self):
        self.command("setup", "cursor", *self.flags)
        printed = self.command("doctor", "--port", self.addin.port, expect=1)
        self.assertRegex(printed, "scripts in its folder:\n.*doctor .*--scripts-dir")

    def test_where_scripts_are_denied_only_the_pinned_folder_is_used(self):
        reviewed = self.write("reviewed/approved.cs", script()).parent
        for rules in ({"forbidScripts": True}, {"denyTools": ["send_code_*"]}):
            self.policy(**rules)
            self.assertEqual(self.offered(), {})
            self.assertIn("are not used", self.command("doctor", *self.flags, expect=1))
            self.policy(**rules, scriptsDir=str(reviewed))
            self.assertEqual(self.offered().keys(), {"approved"})

    def test_a_pin_in_a_weaker_policy_file_does_not_lift_the_ban(self):
        self.policy(forbidScripts=True)
        pin = json.dumps({"scriptsDir": str(self.folder)})
        self.write("ProgramData/revit-mcp-stdio/policy.json.txt", pin)
        self.assertEqual(self.offered(), {})

    def test_a_pinned_folder_must_be_a_full_path(self):
        self.policy(scriptsDir="office")
        self.assertIn("scriptsDir must be a full path", self.start().call("revit_status").text)

    def test_no_tool_writes_to_the_folder(self):
        before = self.files()
        socket, job = self.start("--data-dir", self.folder), self.start("--addin", "job")
        for folder in (self.folder, self.folder / "new", self.home / "other/../office"):
            for client, name, key, file, others in [
                (socket, "export_table", "path", "a.csv", {"fields": ["Mark"], "overwrite": True}),
                (socket, "export_view", "path", "a.png", {"view": "L1"}),
                (job, "export_nwc", "path", "a.nwc", {}),
                (job, "save_document", "saveAs", "a.rvt", {"document": "A"}),
            ]:
                answer = client.call(name, {key: str(folder / file), **others})
                self.assertIn("where no tool may write", answer.text)
        self.assertEqual(socket.call("store_project_data", project_name="P").code, "policy_blocked")
        self.assertEqual((self.files(), self.addin.methods), (before, []))
        beside = socket.call("export_view", view="L1", path=f"{self.folder}-pictures.png")
        self.assertNotIn("where no tool may write", beside.text)

    def test_without_the_option_start_up_loads_none_of_it(self):
        command = [sys.executable, "-X", "importtime", ROOT / "server.py"]
        done = subprocess.run(command, input=b"", capture_output=True, env=self.environment)
        self.assertIn(b"core.session", done.stderr)
        self.assertNotRegex(done.stderr, rb"toolsets|core\.(record|indexing|destinations)")
