"""Scripts in the shapes that people and models write: methods, macros and whole commands."""

from revit_mcp_stdio.tools.addins.script.running import run_write
from revit_mcp_stdio.tools.toolsets.scripts.user_script import Script
from tests.hosted.scripting import ScriptCase, extras_of

IN_TRANSACTION = """using (Transaction t = new Transaction(model, "Add")) {
    t.Start(); Level.Create(model, 500); t.Commit(); }"""
COMMAND = """using System;
namespace Office.Tools
{
    using Autodesk.Revit.UI;

    [Autodesk.Revit.Attributes.Transaction(TransactionMode.Manual)]
    internal class AddLevel : Autodesk.Revit.UI.IExternalCommand
    {
        public Result Execute(ExternalCommandData data, ref string message, ElementSet elements)
        {
            Document model = data.Application.ActiveUIDocument.Document;
            using (Transaction t = new Transaction(model, "Add")) {
                t.Start(); Level.Create(model, 500); t.Commit(); }
            %s
        }

        public void Unused() => throw new Exception("not the command");
    }
}"""
MACRO = """namespace Module1 {
    [Transaction(TransactionMode.Manual)]
    [Autodesk.Revit.DB.Macros.AddInId("00000000-0000-4000-8000-000000000001")]
    public partial class %s {
        private void Module_Startup(object sender, EventArgs e) { }
        #region Generated
        private void InternalStartup() { this.Startup += new EventHandler(Module_Startup); }
        #endregion
        public void AddLevel() { Add(%s); }
        public void Add(Document model) { %s }
    } }"""


class EntryPoints(ScriptCase):
    def test_the_one_evident_entry_point_runs(self):
        add = "Level.Create(doc, 500);"
        for name, code in (
            ("Execute", f"static object Execute(Document doc, object[] p) {{ {add} return 1; }}"),
            ("Run", f"void Run() {{ {add} return; }}"),
            ("Go", f"const int N = 1; var all = new List<int>(); void Go(int n = N) {{ {add} }}"),
            ("Run", f"var n = Math.Abs(1); void Run() {{ {add} }} void Other() {{ }}"),
            ("Go", f"var all = doc.GetWarnings(); void Go() {{ all.Clear(); {add} }}"),
            ("Go", f"private static int N = Math.Abs(1); public void Go() {{ {add} }}"),
            ("Go", "const double H = (1000 / 2); public void Go() { Level.Create(doc, H); }"),
            ("Execute", f"static void Execute(Document doc) {{ {add} }} return null;"),
            ("Run", f'var n = 1; void Run() {{ {add} }} \n#region\nreturn "Done";\n#endregion'),
            ("Go", f"var all = new FilteredElementCollector(doc); void Go() {{ {add} }}"),
            ("Go", f"void Go() {{ {add} }} return null;"),
            ("Run", f"void Run() {{ {add} }};"),
            ("A.Go", f"class A {{ public void Go() {{ {add} }}; }};"),
            ("Go", "var height = 500; public void Go() { Level.Create(doc, height); }"),
            ("Go", f"#if DEBUG\nvoid Go() {{ }}\n#else\nvoid Go() {{ {add} }}\n#endif"),
            ("T.Go", "class T(Document model) { public void Go() => Level.Create(model, 500); }"),
            (
                "B.Execute",
                "abstract class B { public void Execute() => Go(); protected abstract void Go(); }"
                f"class C : B {{ protected override void Go() {{ {add} }} }}",
            ),
            ("P.Main", f"class P {{ static void Main(string[] args) {{ {add} }} }}"),
            ("A.B.Go", f"namespace N; class A {{ public class B {{ void Go() {{ {add} }} }} }}"),
            ("Go", f"public void Go() {{ Help(); }} void Help() {{ {add} }} void Spare() {{ }}"),
            ("Go", f"void Go() {{ var model = this.ActiveUIDocument.Document; {IN_TRANSACTION} }}"),
            ("Office.Tools.AddLevel.Execute", COMMAND % "return Result.Succeeded;"),
            (
                "Module1.ThisApplication.AddLevel",
                MACRO % ("ThisApplication", "this.ActiveUIDocument.Document", IN_TRANSACTION),
            ),
            (
                "Module1.ThisDocument.AddLevel",
                MACRO % ("ThisDocument", "Application.ActiveUIDocument.Document", IN_TRANSACTION),
            ),
        ):
            with self.subTest(code):
                extras = extras_of(self.send(code))
                self.assertEqual((extras.get("ran"), "changes" in extras), (name, True), extras)
                self.assertEqual(len(extras["changes"]["added"]), 1)
                self.assertEqual(len(self.host.undo_entries()), 1)
                self.host.undo()

    def test_an_entry_points_value_is_the_result(self):
        code = "class C { public static object Execute(Document d, object[] p) => d.Title + p[0]; }"
        self.assertEqual(self.value(code, "!"), "Sample!")

    def test_statements_run_and_an_unused_method_does_not(self):
        unused = 'void Spare() { throw new Exception("ran"); }'
        self.assertEqual(self.value(unused + "return 1;"), 1)
        extras = extras_of(
            self.send(unused + 'var level = Level.Create(doc, 500); level.Name = "A";')
        )
        self.assertEqual(list(extras), ["document", "changes"])

    def test_a_script_that_is_switched_off_is_an_error(self):
        for code in (
            "\n#if DEBUG\nLevel.Create(doc, 500);\n#endif",
            "var N = 1;\n#if false // later\nreturn N;\n#endif\nreturn null;",
            "\n#if DEBUG\n" + COMMAND % "return Result.Succeeded;" + "\n#endif",
            "void Run() {\n#if REVIT2999_OR_GREATER\nLevel.Create(doc, 500);\n#endif\n}",
        ):
            with self.subTest(code):
                text = self.failure("script_error", code).text
                self.assertRegex(text, "Line 2: .*Nothing ran: #if")
        self.assertEqual(self.value("#define DEBUG\n#if DEBUG\nreturn 2;\n#endif"), 2)

    def test_a_script_that_did_nothing_names_the_method_that_it_never_called(self):
        extras = extras_of(self.send('Console.Write("a"); void Go() { Level.Create(doc, 500); }'))
        self.assertEqual(extras["warnings"], ["Go was never called. To run it, add: Go();"])

    def test_a_class_that_we_cannot_make_is_named(self):
        code = "class Tool { public Tool(int size) { } public void Go() { } }"
        self.assertIn("by making a Tool", self.failure("script_error", code).text)

    def test_of_several_the_suggested_call_runs_one(self):
        code = COMMAND % "return Result.Succeeded;"
        code += code.replace("using System;", "").replace("AddLevel", "Second")
        text = self.failure("invalid_arguments", code).text
        call = text.partition("such as: ")[2].partition("\n")[0]
        self.assertEqual(self.value(code + call), "Succeeded")

    def test_a_command_that_fails_or_throws_is_rolled_back(self):
        failed = COMMAND % 'message = "No walls"; return Result.Failed;'
        self.assertIn("returned Failed. No walls", self.failure("script_error", failed).text)
        self.failure("script_error", COMMAND % "return Result.Cancelled;")
        thrown = self.failure("script_error", COMMAND % 'throw new FormatException("mine");')
        self.assertIn("Line 14: System.FormatException: mine.", thrown.text)


class Scope(ScriptCase):
    def test_the_usual_names(self):
        code = """new[] { doc.Title, Document.Title, uiapp.ActiveUIDocument.Document.Title,
            commandData.Application.ActiveUIDocument.Document.Title,
            ActiveUIDocument.Document.Title, this.ActiveUIDocument.Document.Title,
            app.Username, this.Application.Username }"""
        self.assertEqual(self.value(code), ["Sample"] * 6 + ["tester"] * 2)

    def test_the_usual_namespaces(self):
        names = ["StringBuilder", "File", "Room", "Pipe", "Space", "StructuralType", "ObjectType"]
        names += ["Asset", "EnergyAnalysisSpace"]
        types = ", ".join(f"typeof({name}).Name" for name in names)
        self.assertEqual(self.value(f"new[] {{ {types} }}"), names)

    def test_a_scripts_own_names_win(self):
        code = """internal static string doc = "a"; private string Document = "b"; var app = "c";
            class Result { public string Text = doc; public int ActiveView; }
            class Transaction { } class View { }
            var own = new Result(); own.ActiveView = 1;
            return own.Text + Document + app + own.ActiveView + new Transaction();"""
        self.assertEqual(self.value(code), "abc1Transaction")

    def test_methods_call_each_other_and_see_variables_whatever_their_modifiers(self):
        for code in (
            "public int A() => B(); int B() { return C(); }; int C() => 2; return A();",
            "var n = 1; public static int A(int n) => B(n); static int B(int n) => n * 2; A(n)",
            "var n = 1; public int A() => B() + 1; int B() => n; return A();",
            'var n = 2; public int A() => int.Parse(B()); string B() => $"{n}"; return A();',
        ):
            with self.subTest(code):
                self.assertEqual(self.value(code), 2)

    def test_any_method_sees_a_constant(self):
        self.assertEqual(self.value("const int N = 2; private static int F() => N; F() + N"), 4)

    def test_a_documents_view_is_said_to_be_read_only(self):
        text = self.failure("compile_error", "doc.ActiveView = null;").text
        self.assertRegex(text, "read only.*\nTo switch views, write: uidoc.ActiveView = view;")

    def test_given_members_read_the_request(self):
        call = self.new_call(self.host.port)
        members = 'internal static string message => McpJob.Request["message"].Text;'
        script = Script("class A { static string Run() => message; }", members)
        self.assertEqual(run_write(call, script, {"message": "é"}, undo_name="Test").value, "é")

    def test_a_missing_type_gets_its_namespace(self):
        text = self.failure("compile_error", "CultureInfo a; Stopwatch.StartNew(); Nope b;").text
        self.assertIn("For CultureInfo, add: using System.Globalization;", text)
        self.assertIn("For Stopwatch, add: using System.Diagnostics;", text)
        self.assertNotIn("For Nope", text)

    def test_advice_never_names_the_frame(self):
        for code in (
            "return this.Nothing;",
            "public static string F() => Document.Title; return F();",
            "public int F() { } return F();",
            "return new Transaction();",
            "document.ActiveView = null;",
            "doc = null;",
        ):
            with self.subTest(code):
                self.assertNotRegex(self.failure("compile_error", code).text, "Mcp|_T[xgs]")


class Behaviour(ScriptCase):
    SWITCH = """var view = (View)doc.GetElement(doc.ActiveView.Duplicate(default));
        uidoc.ActiveView = view;
        doc.ActiveView.Name = "Shown";"""

    def active_view(self):
        return self.host.run("return document.ActiveView.Name;")

    def test_a_script_switches_the_view_between_its_changes(self):
        self.value(self.SWITCH)
        self.assertEqual((self.active_view(), len(self.host.undo_entries())), ("Shown", 1))

    def test_a_macro_switches_the_view_as_its_own_member(self):
        for code in (
            "partial class ThisDocument { public void Go() { ActiveView = %s; } }",
            "partial class ThisDocument { public void Go() { RequestViewChange(%s); } }",
            "void Go() { ActiveView = %s; }",
            "void Go() { this.ActiveView = %s; }",
        ):
            with self.subTest(code):
                self.setUp()
                self.value(code % "(View)Document.GetElement(new ElementId(4002L))")
                self.assertEqual(self.active_view(), "Level 2")

    def test_a_transaction_is_known_however_it_is_made(self):
        for code in (
            'Transaction t; t = new(doc, "a");',
            'Transaction other, t; t = new(doc, "a");',
            'using RT = Autodesk.Revit.DB.Transaction; var t = new RT(doc, "a");',
            'using RT = Autodesk.Revit.DB.Transaction; RT t = null; t ??= new(doc, "a");',
            'Transaction Make() => new(doc, "a"); var t = Make(); XYZ p; p = new(1, 2, 3);',
        ):
            with self.subTest(code):
                answer = self.send(code + "t.Start(); Level.Create(doc, 500); t.Commit();")
                self.assertIn("changes", extras_of(answer), answer.text)
                self.assertEqual(len(self.host.undo_entries()), 1)
                self.host.undo()

    def test_a_rollback_returns_to_the_earlier_view(self):
        self.failure("script_error", self.SWITCH + 'throw new Exception("late");')
        self.assertEqual(self.active_view(), "Level 1")
        self.value(self.SWITCH, dryRun=True)
        self.assertEqual((self.active_view(), self.host.undo_entries()), ("Level 1", []))

    def test_a_requested_view_opens_once_the_change_is_kept(self):
        code = "uidoc.RequestViewChange((View)doc.GetElement(new ElementId(4002L)));"
        self.value(code, dryRun=True)
        self.assertEqual(self.active_view(), "Level 1")
        self.value(code)
        self.assertEqual(self.active_view(), "Level 2")

    def test_a_call_that_no_group_allows_gets_the_way_that_works(self):
        reload = "((RevitLinkType)doc.GetElement(new ElementId(701L))).Reload()"
        self.assertIn("AfterCommit(() =>", self.failure("script_error", reload + ";").text)
        self.assertIsNone(self.value(f"AfterCommit(() => {{ {reload}; }});"))

    def test_what_is_printed_comes_back(self):
        code = 'Console.WriteLine("é"); Console.Error.WriteLine(2);'
        self.assertEqual(extras_of(self.send(code)), {"printed": "é\n2"})
        failed = self.failure("script_error", code + 'throw new Exception("late");')
        self.assertEqual(extras_of(failed)["data"]["printed"], "é\n2")
        self.assertEqual(self.send("return 1;").text.count("\n"), 1)

    def test_long_printing_is_paged(self):
        printed = extras_of(self.send("Console.Write(new string('x', 20000));"))["printed"]
        rest = self.client.pages(self.client.call("get_result", handle=printed["handle"]))
        self.assertEqual("".join(page["text"] for page in [printed, *rest]), "x" * 20000)
