"""send_code_to_revit through the real server and the script host, on both add-in versions."""

import json
import random
from pathlib import Path
from unittest import mock

from revit_mcp_stdio.tools.addins.script import delivery, stubs
from revit_mcp_stdio.tools.addins.script.programs import Parcel
from revit_mcp_stdio.tools.core import pipeline
from revit_mcp_stdio.tools.core.options import parse_options
from revit_mcp_stdio.tools.core.session import Session
from tests.hosted.scripting import ADD_LEVEL, SUCCESS, ScriptCase, extras_of, result_of

OWN_TRANSACTION = """using (var change = new Transaction(document, "Mine")) {
    change.Start();
    Level.Create(document, 500);
    change.Commit();
}
"""


def comment(element_id):
    element = f"document.GetElement(new ElementId({element_id}L))"
    return f'{element}.LookupParameter("Comments").Set("Tried");'


def delete(element_id):
    return f"document.Delete(new ElementId({element_id}L));"


def committed(code):
    return OWN_TRANSACTION.replace("Level.Create(document, 500);", code)


def tried(code, ending):
    body = f"trial.Start(); {committed(code)} {OWN_TRANSACTION} {ending}"
    return f'using (var trial = new TransactionGroup(document, "Trial")) {{ {body} }}'


MIXED_CHANGES = "Level.Create(document, 2);" + comment(1002) + delete(1001)


class Language(ScriptCase):
    def test_a_plain_result_has_the_established_text_and_nothing_more(self):
        self.assertEqual(self.send("return new { n = 3 };").text, SUCCESS + '{"n":3}')

    def test_return_may_be_left_out(self):
        self.assertIsNone(self.value("var unused = 1; // no line break follows"))

    def test_usings_types_and_methods_may_stand_anywhere(self):
        code = """using System.Text;
            using static System.Math;
            using Names = System.Collections.Generic.List<string>;
            [Serializable] public class Job { public string Text = "} class Fake {"; }
            var names = new Names { new Job().Text.Shout(), Twice(Max(1, 2)).ToString() };
            static class Entry { public static string Shout(this string s) => s.ToUpper(); }
            public static int Twice(int n) { return n * 2; }
            enum Side { Left };
            #if REVIT2020_OR_GREATER
            names.Add(new StringBuilder($"{Side.Left}{"}"}").ToString());
            #else
            class Job { }
            #endif
            using (var reader = new System.IO.StringReader("x")) { names.Add(reader.ReadLine()); }
            return names;"""
        self.assertEqual(self.value(code), ["} CLASS FAKE {", "4", "Left}", "x"])

    def test_habits_of_models(self):
        for code, expected in (
            ('\ufeffusing System.Text;\r\nreturn new StringBuilder("a");', "a"),
            ("```csharp\nusing System.Text;\nreturn 1;\n```\n", 1),
            ("var n = 2;\nn * 3 // the answer", 6),
            ("var n = 2; new { n, same = n == 2 }", {"n": 2, "same": True}),
            ('using var r = new System.IO.StringReader("x"); r.ReadLine() == "x"', True),
            ('if (true) { return; } using var r = new System.IO.StringReader(""); return 1;', None),
            ("int n = 0; void Up() { n++; if (n > 0) { return; } n++; } Up(); return n;", 1),
            ("namespace Mine;\nrecord Pair(int A);\nreturn new Pair(1) with { A = 2 };", {"A": 2}),
            ("private int Twice(int n) => n * 2; return Twice(2);", 4),
            ("static readonly int[] All = { 1 }; const int Two = 2; static int F() => Two; F()", 2),
            ("class A { public string T => document.Title; } return new A().T;", "Sample"),
            (
                'var n = 1; return $$"""{ "a": {{n}} }""" + @"\\""}" + $@"{n:0.0}";',
                '{ "a": 1 }\\"}1.0',
            ),
        ):
            with self.subTest(code):
                self.assertEqual(self.value(code), expected)

    def test_habits_leave_positions_true(self):
        for code, line, column, error in (
            ('```cs\nif (false) return; int n = "x";\n```', 2, 28, "CS0029"),
            ("\ufeffvar a = dok;", 1, 9, "CS0103"),
            ("var a = 1;\r\n  a + b", 2, 7, "CS0103"),
            ("var a = 1;\nvar b = 2", 2, 10, "CS1002"),
            ("int F() { return; }\nreturn F();", 1, 11, "CS0126"),
        ):
            with self.subTest(code):
                errors = extras_of(self.failure("compile_error", code))["data"]["errors"]
                self.assertEqual(errors, [{"line": line, "column": column, "code": error}])

    def test_uidoc_is_in_scope_and_may_be_declared_again(self):
        self.assertIs(self.value("return uidoc.Document.Equals(document);"), True)
        self.assertIs(
            self.value("var uidoc = new UIDocument(document); return uidoc != null;"), True
        )

    def test_static_fields_start_afresh_in_each_run(self):
        code = "static class Tally { public static int Runs; } return ++Tally.Runs;"
        self.assertEqual([self.value(code, dryRun=True), self.value(code)], [1, 1])

    def test_parameters_arrive_as_typed(self):
        typed = [
            "2024-05-01T10:00:00+02:00",
            "/Date(0)/",
            "007",
            "",
            "null",
            '墙 é😀"\\`\n\0\u2028',
        ]
        typed.append('"); document.Delete(null); //')
        self.assertEqual(self.value("return parameters;", *typed), typed)

    def test_a_compile_error_has_the_scripts_line_column_and_code(self):
        answer = self.failure("compile_error", 'using System.Text;\nclass A { }  int c = "x";')
        self.assertIn("Line 2, column 22: CS0029 Cannot implicitly convert", answer.text)
        answer = self.failure("compile_error", 'var a = 1;\nclass A {\n  int b = "x"; }')
        self.assertEqual(
            extras_of(answer)["data"]["errors"], [{"line": 3, "column": 11, "code": "CS0029"}]
        )

    def test_unbalanced_braces_are_a_compile_error(self):
        for code in ("if (true) {", "}", "class A {", 'return "open;', "/* open"):
            self.assertNotIn("Mcp", self.failure("compile_error", code).text)

    def test_a_missing_member_points_to_the_lookup(self):
        answer = self.failure("compile_error", "return Level.Creat(document, 1);")
        self.assertIn('lookup_revit_api {"name":"Level.Creat"}', answer.text)

    def test_an_exception_has_type_message_cause_and_line(self):
        code = (
            '\nvar cause = new FormatException("why");\nthrow new ArgumentException("what", cause);'
        )
        self.assertEqual(
            extras_of(self.failure("script_error", code))["data"],
            {
                "type": "System.ArgumentException",
                "message": "what",
                "inner": [{"type": "System.FormatException", "message": "why"}],
                "line": 3,
            },
        )

    def test_revit_values_are_readable(self):
        code = "return new object[] { level, level.Id, new XYZ(1, 2.5, 0), ViewType.FloorPlan };"
        level, number, point, kind = self.value(ADD_LEVEL + code, "Attic")
        self.assertEqual(
            level, {"id": number, "name": "Attic", "category": "Levels", "class": "Level"}
        )
        self.assertEqual(point, {"x": 1, "y": 2.5, "z": 0, "unit": "ft"})
        self.assertEqual(kind, "FloorPlan")

    def test_dotnet_values_are_readable_in_any_culture(self):
        code = """using System.Globalization;
            CultureInfo.CurrentCulture = new CultureInfo("") {
                NumberFormat = { NumberDecimalSeparator = ",", NegativeSign = "~" } };
            return new object[] { -1.5, 1e300, double.NaN, long.MaxValue, 0.5m, 'c',
                (1, "a"), typeof(Wall),
                new Dictionary<ElementId, bool> { [ElementId.InvalidElementId] = true },
                new DateTime(2024, 5, 1), Newtonsoft.Json.Linq.JObject.Parse("{a: ['`', 1]}") };"""
        self.addCleanup(
            self.host.run, 'System.Globalization.CultureInfo.CurrentCulture = new(""); return 0;'
        )
        self.assertEqual(
            self.value(code),
            [
                *(-1.5, 1e300, "NaN", 2**63 - 1, 0.5, "c", {"Item1": 1, "Item2": "a"}),
                *("Autodesk.Revit.DB.Wall", {"-1": True}, "2024-05-01T00:00:00.0000000"),
                {"a": ["`", 1]},
            ],
        )

    def test_no_key_or_value_is_lost(self):
        for code, expected in (
            (
                "class K { public int N; }"
                "new Dictionary<K, int> { [new() { N = 1 }] = 5, [new()] = 6 }",
                [{"key": {"N": 1}, "value": 5}, {"key": {"N": 0}, "value": 6}],
            ),
            (
                "new[] { 1, 2, 3 }.GroupBy(n => n % 2)",
                [{"key": 1, "items": [1, 3]}, {"key": 0, "items": [2]}],
            ),
            ("new object[] { new DateOnly(2024, 5, 1), new Version(1, 2) }", ["2024-05-01", "1.2"]),
            (
                'class A { public int B => throw new Exception("no"); } new A()',
                {"B": "[unreadable: no]"},
            ),
            (
                """var type = Type.GetType("System.Text.Json.JsonSerializer, System.Text.Json");
                var method = type.GetMethods().First(m => m.Name == "SerializeToElement"
                    && m.GetParameters()[1].ParameterType == typeof(Type));
                return method.Invoke(null, new object[] { new[] { 7 }, typeof(int[]), null });""",
                [7],
            ),
        ):
            with self.subTest(code):
                self.assertEqual(self.value(code), expected)

    def test_cycles_and_endless_nesting_are_cut_and_say_so(self):
        answer = self.send("var list = new List<object> { 1 }; list.Add(list); return list;")
        self.assertEqual(result_of(answer), [1, "[cycle]"])
        self.assertIn("left out: cycle", extras_of(answer)["warnings"][0])
        answer = self.send("class Deep { public Deep Next => new Deep(); } return new Deep();")
        self.assertIn('{"Next":"[nested too deep]"}', answer.text)

    def test_an_endless_result_is_refused_before_the_commit(self):
        endless = "IEnumerable<int> All() { while (true) yield return 1; } return All();"
        self.failure("too_large", ADD_LEVEL + endless, "Attic")

    def test_a_lazy_result_runs_inside_the_transaction(self):
        lazy = "return Enumerable.Range(0, 2).Select(n => Level.Create(document, 9 / (n - %d)));"
        self.assertEqual(len(self.value(lazy % 5)), 2)
        self.assertIn("DivideByZero", self.failure("script_error", lazy % 1).text)

    def test_a_long_result_is_paged(self):
        first = self.value("return Enumerable.Range(0, 5000);")
        self.assertEqual((first["total"], first["hasMore"]), (5000, True))
        rest = self.client.pages(self.client.call("get_result", handle=first["handle"]))
        self.assertEqual([n for page in [first, *rest] for n in page["items"]], list(range(5000)))


class MissingObservers(ScriptCase):
    def setUp(self):
        super().setUp()
        sources = stubs.runtime_sources()
        broken = {
            path: text.replace("DocumentChanged+=", "Gone+=") for path, text in sources.items()
        }
        self.assertNotEqual(broken, sources)
        self.host.restart()
        self.value("return 1;")
        self.host.restart()
        with mock.patch.object(
            delivery, "runtime_parcel", lambda: Parcel("\0".join(broken.values()))
        ):
            flags = ["--port", str(self.host.port), "--data-dir", self.client.data_dir]
            session = Session(parse_options(flags, {})[0])
            pipeline.run_now(session, "lookup_revit_api", {"name": "Level"}, "test")

    def test_a_detached_model_that_may_have_been_edited_is_not_closed_unasked(self):
        self.host.reset(model="sample", extras=["ModelFiles"])
        path = Path(self.client.data_dir, "Tower.rvt")
        path.write_text(json.dumps({"Central": str(path)}))
        title = self.client.call("open_document", path=str(path)).data["document"]
        mark = {"elementId": 1001, "parameter": "Mark", "value": "W-99"}
        self.assertFalse(self.client.call("set_parameter", mark, document=title).is_error)
        self.assertIn("confirmToken", self.client.call("close_document", document=title).data)

    def test_a_script_runs_and_says_what_it_cannot_report(self):
        self.host.warn_next_commit("Walls overlap.")
        self.assertEqual(
            extras_of(self.send(ADD_LEVEL, "Attic")),
            {"warnings": ["This Revit does not report its changed elements.", "Walls overlap."]},
        )
        self.assertEqual(len(self.host.undo_entries()), 1)

        # An edit between slices would go unseen, so a read is not sliced.
        hasty = self.server(self.host.port, "--hold", 0.001)
        self.assertTrue(hasty.call("query_elements", categories=["Walls"]).records)
        before = self.host.scripts_received()
        self.assertEqual(hasty.call("query_elements", categories=["Walls"]).data["total"], 9)
        self.assertEqual(self.host.scripts_received() - before, 1)


class Sizes(ScriptCase):
    def test_a_300_kb_script_is_uploaded_once_and_again_after_a_restart(self):
        numbers = random.Random(3).sample(range(10**9), 17_000)
        code = "long sum = 0;\n" + "".join(f"sum += {n};\n" for n in numbers) + "return sum;"
        self.assertGreater(len(code), 300_000)

        def run():
            self.assertEqual(self.value(code), sum(numbers))

        self.assertGreater(self.round_trips(run), 5)
        self.assertEqual(self.round_trips(run), 1)
        self.host.restart()
        self.assertGreater(self.round_trips(run), 5)

    def test_a_small_script_is_one_round_trip_when_warm(self):
        self.value("return 1;")
        self.assertEqual(self.round_trips(lambda: self.value(ADD_LEVEL, "Attic")), 1)

    def test_a_script_after_a_restart_is_four_round_trips(self):
        self.host.restart()
        self.assertEqual(self.round_trips(lambda: self.value("return 1;")), 4)

    def test_a_model_tool_after_a_restart_is_at_most_six_round_trips_and_then_one(self):
        def read():
            self.assertTrue(self.client.call("query_elements", categories=["Walls"]).records)

        self.host.restart()
        self.assertLessEqual(self.round_trips(read), 6)
        self.assertEqual(self.round_trips(read), 1)

    def test_the_server_that_loaded_the_runtime_need_not_be_asked_for_a_program(self):
        def first_action(client):
            return self.round_trips(lambda: client.call("select_elements", elementIds=[1001]).data)

        self.host.restart()
        self.value("return 1;")
        unasked = first_action(self.client)
        self.assertEqual(first_action(self.client), 1)
        self.host.restart()
        self.value("return 1;")
        other = self.server(self.host.port)
        self.value("return 1;", client=other)
        self.assertEqual(first_action(other), unasked + 1)

    def test_large_parameters_go_up_in_pieces(self):
        text = random.Random(4).randbytes(60_000).hex()
        self.assertEqual(
            self.value("return ((string)parameters[0]).Substring(119990);", text), text[-10:]
        )

    def test_kept_programs_are_bounded_and_come_back_by_themselves(self):
        code = f'return "{random.Random(5).randbytes(9000).hex()}".Length;'
        self.value(code)
        for number in range(64):
            self.value(f"return {number};")
        self.assertGreater(self.round_trips(lambda: self.assertEqual(self.value(code), 18000)), 1)


class Changes(ScriptCase):
    def test_a_write_is_one_named_undo_entry_and_lists_its_ids(self):
        doomed, renamed = self.value(
            "return new[] { Level.Create(document, 7).Id, Level.Create(document, 8).Id };"
        )
        answer = self.send(
            f"document.Delete(new ElementId({doomed}L));"
            f'document.GetElement(new ElementId({renamed}L)).Name = "Other";'
            "return Level.Create(document, 9).Id;"
        )
        self.assertEqual(
            extras_of(answer)["changes"],
            {"added": [result_of(answer)], "changed": [renamed], "deleted": [doomed]},
        )
        self.assertEqual(self.host.undo_entries(), ["MCP (test-client): Run script"] * 2)

    def test_a_scripts_own_transactions_become_one_undo_entry(self):
        answer = self.send(OWN_TRANSACTION * 2, transactionMode="none")
        self.assertEqual(len(extras_of(answer)["changes"]["added"]), 2)
        self.assertEqual(len(self.host.undo_entries()), 1)

    def test_an_exception_rolls_back_in_both_modes(self):
        throw = 'throw new Exception("late");'
        self.failure("script_error", ADD_LEVEL + throw, "Attic")
        self.failure("script_error", OWN_TRANSACTION + throw, transactionMode="none")
        self.assertEqual(self.host.undo_entries(), [])

    def test_a_transaction_left_open_keeps_nothing(self):
        code = 'new Transaction(document, "Open").Start(); Level.Create(document, 1);'
        answer = self.failure("revit_error", OWN_TRANSACTION + code, transactionMode="none")
        self.assertIn("left a transaction open", answer.text)
        thrown = 'new SubTransaction(document).Start(); throw new Exception("mine");'
        answer = self.failure("script_error", code + thrown, transactionMode="none")
        self.assertIn("mine. The model was not changed.", answer.text)
        self.assertEqual(self.value("return 1;"), 1)

    def test_own_transactions_need_no_mode(self):
        before = self.host.snapshot()
        for code in (
            OWN_TRANSACTION * 2,
            "Level.Create(document, 400);" + OWN_TRANSACTION,
            OWN_TRANSACTION.replace("new ", "new Autodesk.Revit.DB.") * 2,
            OWN_TRANSACTION.replace("var", "Transaction").replace("new Transaction", "new") * 2,
            "var all = new TransactionGroup(document); all.Start();"
            f"{OWN_TRANSACTION * 2} all.Assimilate();",
        ):
            with self.subTest(code):
                self.failure("script_error", code + 'throw new Exception("late");')
                for dry_run in (True, False):
                    self.assertEqual(self.host.snapshot(), before)
                    changes = extras_of(self.send(code, dryRun=dry_run))["changes"]
                    self.assertEqual(len(changes["added"]), 2)
                self.assertEqual(self.host.undo_entries(), ["MCP (test-client): Run script"])
                self.host.undo()

    def test_what_a_scripts_own_group_rolled_back_is_not_a_change(self):
        for ending in ("trial.RollBack();", ""):  # Disposing of it rolls it back too.
            answer = self.send(tried(MIXED_CHANGES, ending) + "return 1;")
            self.assertEqual((answer.text, self.host.undo_entries()), (SUCCESS + "1", []))

    def test_what_was_done_around_a_rolled_back_group_is_a_change(self):
        before = "var level = Level.Create(document, 1);" + comment(1001) + delete(201)
        after = comment(1003)
        wanted = extras_of(self.send(before + after, dryRun=True))["changes"]
        trial = tried(MIXED_CHANGES + "document.Delete(level.Id);", "trial.RollBack();")
        code = f"{before} {trial * 2} {committed(after)} return level.Id;"
        for dry_run in (True, False):
            answer = self.send(code, dryRun=dry_run)
            self.assertEqual(extras_of(answer)["changes"], {**wanted, "added": [result_of(answer)]})

    def test_a_dry_run_reports_and_rolls_back_in_both_modes(self):
        before = self.host.snapshot()
        for code, mode in ((ADD_LEVEL, "auto"), (OWN_TRANSACTION, "none")):
            extras = extras_of(self.send(code, "Attic", transactionMode=mode, dryRun=True))
            self.assertEqual((extras["rolledBack"], len(extras["changes"]["added"])), (True, 1))
            self.assertIn("Files", extras["note"])
        self.assertEqual((self.host.snapshot(), self.host.undo_entries()), (before, []))

    def test_a_commit_that_revit_refuses_is_an_error_without_a_dialog(self):
        cases = [(ADD_LEVEL, {}), (ADD_LEVEL, {"dryRun": True})]
        for code, options in [*cases, (OWN_TRANSACTION * 2, {"transactionMode": "none"})]:
            self.host.fail_next_commit("Cannot cut the wall.")
            answer = self.failure("revit_error", code, "Attic", **options)
            self.assertIn("Cannot cut the wall.", answer.text)
        self.assertEqual(self.host.dialogs(), [])

    def test_warnings_and_dialogs_are_reported_and_not_shown(self):
        self.host.warn_next_commit("Walls overlap.")
        answer = self.send(ADD_LEVEL + 'TaskDialog.Show("Title", "Hello");', "Attic")
        self.assertEqual(
            extras_of(answer)["warnings"], ["A dialog was cancelled: Hello", "Walls overlap."]
        )
        self.assertEqual((len(self.host.undo_entries()), self.host.dialogs()), (1, []))

    def test_the_users_own_warnings_are_left_alone_afterwards(self):
        self.value(ADD_LEVEL, "Attic")
        self.host.warn_next_commit("Walls overlap.")
        self.host.run("Level.Create(document, 1); return 0;")
        self.assertEqual(self.host.dialogs(), ["Walls overlap."])

    def test_after_commit_runs_outside_the_transaction_and_only_for_a_kept_change(self):
        code = (
            ADD_LEVEL + 'AfterCommit(() => throw new Exception("open: " + document.IsModifiable));'
        )
        self.value(code, "Attic", dryRun=True)
        answer = self.send(code, "Attic")
        self.assert_failed(answer, "script_error")
        self.assertRegex(answer.text, "changes were kept.*open: False")
        self.assertEqual(len(self.host.undo_entries()), 1)

    def test_a_refused_transaction_after_the_commit_is_reported(self):
        self.host.fail_next_commit("Cannot cut the wall.")
        answer = self.send(f"AfterCommit(() => {{ {OWN_TRANSACTION} }});")
        self.assert_failed(answer, "script_error")
        self.assertIn("Cannot cut the wall.", answer.text)

    def test_no_document(self):
        self.value("return 1;")
        self.host.close_document()
        self.assert_failed(self.send("return 1;"), "no_document")


class ChangesOnV1(Changes):
    version = "v1.0.0"


class ApiLookup(ScriptCase):
    def look_up(self, name):
        return self.client.call("lookup_revit_api", name=name)

    def test_a_member_in_any_spelling(self):
        for name in ("Level.Create", "autodesk.revit.db.level.create", "Level.Create(doc, 0.5)"):
            (level,) = self.look_up(name).data["types"]
            self.assertEqual(level["name"], "Autodesk.Revit.DB.Level")
            self.assertEqual(
                level["members"], ["static Level Create(Document document, Double elevation)"]
            )

    def test_a_type_lists_its_own_members_and_names_the_inherited(self):
        (level,) = self.look_up("Level").data["types"]
        self.assertIn("Double Elevation { get; set; }", level["members"])
        self.assertIn("Id", level["inherited"])

    def test_mistakes_get_near_matches(self):
        for name, near in (
            ("Level.Elevaton", "Elevation"),
            ("Levle", "Level"),
            ("Wal.Create", "Wall"),
        ):
            answer = self.look_up(name)
            self.assertEqual(answer.code, "invalid_arguments")
            self.assertRegex(answer.json["error"], rf"Did you mean (\w+, )*{near}\b")

    def test_part_of_an_enum_member(self):
        members = self.look_up("BuiltInParameter.room_n").data["types"][0]["members"]
        self.assertLessEqual({"ROOM_NAME", "ROOM_NUMBER"}, set(members))

    def test_a_member_alone_names_its_types(self):
        self.assertIn("Autodesk.Revit.DB.Level", self.look_up("Elevation").data["declaredBy"])

    def test_it_is_one_round_trip_for_any_server_even_read_only(self):
        self.look_up("Level")
        other = self.server(self.host.port, "--read-only")
        self.assertEqual(
            self.round_trips(lambda: other.call("lookup_revit_api", name="XYZ").data), 1
        )
