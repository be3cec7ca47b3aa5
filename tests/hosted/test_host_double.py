"""The API double keeps the rules in Autodesk's reference, so that other tests can lean on it."""

import unittest

from tests.hosted.harness import ScriptHost

HELPERS = """
Element E(long id) => document.GetElement(new ElementId(id));
void Mark(long id, string text) => E(id).LookupParameter("Mark").Set(text);
double Mm(double feet) =>
    Math.Round(UnitUtils.ConvertFromInternalUnits(feet, UnitTypeId.Millimeters));
FilteredElementCollector All() => new FilteredElementCollector(document);
Transaction Begin(string name) { var t = new Transaction(document, name); t.Start(); return t; }
SubTransaction BeginSub() { var s = new SubTransaction(document); s.Start(); return s; }
TransactionGroup BeginGroup() { var g = new TransactionGroup(document, "G"); g.Start(); return g; }
void Try(Action change) { using (Begin("T")) change(); }
string Thrown(Action action)
{
    try { action(); return null; }
    catch (Exception error) { return error.GetType().FullName; }
}
"""
HANDLED = """
void Handle(object sender, Autodesk.Revit.DB.Events.FailuresProcessingEventArgs failures)
{
    var accessor = failures.GetFailuresAccessor();
    accessor.DeleteAllWarnings();
    var options = accessor.GetFailureHandlingOptions();
    accessor.SetFailureHandlingOptions(options.SetClearAfterRollback(%s));
    if (accessor.GetSeverity() == FailureSeverity.Error)
        failures.SetProcessingResult(FailureProcessingResult.ProceedWithRollBack);
}
document.Application.FailuresProcessing += Handle;
var change = Begin("Change");
Mark(1005, "W-01");
var status = change.Commit();
document.Application.FailuresProcessing -= Handle;
return status.ToString();
"""
MANY_CHANGES = """
Level.Create(document, 30);
Mark(1005, "new");
ElementTransformUtils.MoveElement(document, new ElementId(1003L), XYZ.BasisY);
document.Delete(new ElementId(102L));
"""


class DoubleCase(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.host = ScriptHost().start()
        cls.addClassCleanup(cls.host.stop)

    def setUp(self):
        self.host.reset(model="sample")
        self.before = self.host.snapshot()

    def script(self, code):
        return self.host.run(HELPERS + code, transaction=False)

    def commit(self, code):
        return self.script(f'var t = Begin("Change"); {code} return t.Commit().ToString();')

    def assert_untouched(self):
        self.assertEqual(self.host.snapshot(), self.before)
        self.assertEqual(self.host.undo_entries(), [])

    def assert_throws(self, expected, in_transaction=False):
        actions = [f"() => {{ {code} }}" for code in expected]
        if in_transaction:
            actions = [f"() => Try({action})" for action in actions]
        calls = ", ".join(f"Thrown({action})" for action in actions)
        thrown = self.script(f"return new[] {{ {calls} }};")
        names = [f"Autodesk.Revit.Exceptions.{name}Exception" for name in expected.values()]
        self.assertEqual(dict(zip(expected, thrown)), dict(zip(expected, names)))


class TransactionTest(DoubleCase):
    def test_a_commit_is_one_undo_entry_that_undoes_everything(self):
        self.assertEqual(self.commit(MANY_CHANGES), "Committed")
        self.assertNotEqual(self.host.snapshot(), self.before)
        self.assertEqual(self.host.undo_entries(), ["Change"])
        self.host.undo()
        self.assert_untouched()

    def test_every_way_to_roll_back_leaves_nothing(self):
        for code in [
            'var t = Begin("T"); %s t.RollBack();',
            'using (Begin("T")) { %s }',
            'Begin("Left open"); %s',
            'var t = Begin("T"); var s = BeginSub(); %s s.RollBack(); t.Commit();',
            'var t = Begin("T"); var s = BeginSub(); %s s.Commit(); t.RollBack();',
            'var g = BeginGroup(); var t = Begin("T"); %s t.Commit(); g.RollBack();',
        ]:
            with self.subTest(code):
                self.script(code % MANY_CHANGES + "return null;")
                self.assert_untouched()

    def test_a_group_merges_its_entries_only_when_assimilated(self):
        for ending, entries in [("Commit", ["A", "B"]), ("Assimilate", ["G"])]:
            self.host.reset()
            self.script(f"""
                var g = BeginGroup();
                foreach (var name in new[] {{ "A", "B" }})
                    {{ var t = Begin(name); Mark(1005, name); t.Commit(); }}
                return g.{ending}();""")
            self.assertEqual(self.host.undo_entries(), entries)

    def test_scopes_nest_strictly(self):
        self.assert_throws(
            {
                "Level.Create(document, 1);": "ModificationOutsideTransaction",
                'Mark(1001, "x");': "ModificationOutsideTransaction",
                "document.Regenerate();": "InvalidOperation",
                "new SubTransaction(document).Start();": "InvalidOperation",
                "new Transaction(document).Start();": "InvalidOperation",
                'new Transaction(document, "T").Commit();': "InvalidOperation",
                'using (Begin("A")) Begin("B");': "InvalidOperation",
                'using (Begin("A")) BeginGroup();': "InvalidOperation",
                'using var t = Begin("A"); BeginSub(); t.Commit();': "InvalidOperation",
            }
        )

    def test_an_error_rolls_back_at_commit_and_shows_a_dialog(self):
        self.host.fail_next_commit("Broken.")
        self.assertEqual(self.commit(MANY_CHANGES), "RolledBack")
        self.assert_untouched()
        self.assertEqual(self.host.dialogs(), ["Broken."])

    def test_the_add_in_reports_success_for_a_commit_that_failed(self):
        self.host.fail_next_commit()
        self.assertEqual(self.host.run("return Level.Create(document, 30).Name;"), "Level 4")
        self.assert_untouched()

    def test_a_warning_commits_and_stays_in_the_model(self):
        self.assertEqual(self.commit('Mark(1005, "W-01");'), "Committed")
        text = 'Elements have duplicate "Mark" values.'
        self.assertEqual(self.host.dialogs(), [text])
        self.assertEqual(self.host.snapshot()["warnings"], [*self.before["warnings"], text])

    def test_a_handler_can_prevent_the_dialog(self):
        self.host.fail_next_commit("Shown.")
        self.assertEqual(self.script(HANDLED % "false"), "RolledBack")
        self.host.fail_next_commit("Cleared.")
        self.assertEqual(self.script(HANDLED % "true"), "RolledBack")
        self.assertEqual(self.script(HANDLED % "true"), "Committed")
        self.assertEqual(self.host.dialogs(), ["Shown."])

    def test_document_changed_gives_the_net_change(self):
        seen = self.script("""
            object seen = null;
            void Note(object sender, Autodesk.Revit.DB.Events.DocumentChangedEventArgs e) =>
                seen = new[]
                {
                    e.GetAddedElementIds(), e.GetModifiedElementIds(), e.GetDeletedElementIds(),
                }.Select(ids => ids.Select(id => id.Value));
            document.Application.DocumentChanged += Note;
            var t = Begin("T");
            Level.Create(document, 30).Name = "Kept";
            document.Delete(Level.Create(document, 40).Id);
            Mark(1007, "changed");
            Mark(1005, "then deleted");
            document.Delete(new ElementId(1005L));
            t.Commit();
            document.Application.DocumentChanged -= Note;
            return seen;""")
        self.assertEqual(seen, [[900000], [1007], [1005, 2002]])

    def test_the_nth_change_can_be_made_to_fail(self):
        self.host.fail_change(2)
        thrown = self.script("""
            Begin("T");
            return new[] { "a", "b", "c" }
                .Select(text => Thrown(() => Mark(1005, text)) != null).ToList();""")
        self.assertEqual((thrown, self.host.changes_made()), ([False, True, False], 3))

    def test_a_grouped_or_borrowed_element_fails_at_commit(self):
        self.host.reset(model="workshared")
        self.assertEqual(self.commit('Mark(1002, "theirs");'), "RolledBack")
        self.assertEqual(self.commit('E(2211).LookupParameter("Finish").Set("x");'), "RolledBack")
        self.assertEqual(self.commit('Mark(1001, "mine"); Mark(2211, "may vary");'), "Committed")


class ModelTest(DoubleCase):
    def test_it_throws_where_revit_throws(self):
        self.assert_throws(
            {
                "All().OfClass(typeof(Autodesk.Revit.DB.Architecture.Room));": "Argument",
                "All().ToElements();": "InvalidOperation",
                "_ = E(5000000001).Id.IntegerValue;": "InvalidOperation",
                "Line.CreateBound(XYZ.Zero, XYZ.Zero);": "ArgumentsInconsistent",
            }
        )

    def test_it_refuses_the_changes_that_revit_refuses(self):
        self.assert_throws(
            {
                'E(101).Name = "Roof";': "Argument",
                'E(1001).LookupParameter("Length").Set(1.0);': "InvalidOperation",
                "document.Delete(document.ActiveView.Id);": "Argument",
                "ElementTransformUtils.MoveElement(document, E(203).Id, XYZ.BasisX);": (
                    "InvalidOperation"
                ),
                "foreach (var g in All().OfClass(typeof(Grid))) document.Delete(g.Id);": (
                    "InvalidOperation"
                ),
                "var door = E(2002); document.Delete(E(1005).Id); _ = door.Name;": "InvalidObject",
                "new UIDocument(document).ActiveView = (View)E(4002);": "InvalidOperation",
            },
            in_transaction=True,
        )

    def test_everyday_creation_and_filtering(self):
        found = self.script("""
            Begin("T");
            var line = Line.CreateBound(XYZ.Zero, new XYZ(10, 0, 0));
            var level = Level.Create(document, 40);
            var longer = new FilterDoubleRule(
                new ParameterValueProvider(new ElementId(BuiltInParameter.CURVE_ELEM_LENGTH)),
                new FilterNumericGreater(), 30, 1e-6);
            return new object[] {
                Grid.Create(document, line).Curve.Length,
                ViewPlan.Create(document, E(601).Id, level.Id).Name,
                ViewSheet.Create(document, E(441).Id).SheetNumber,
                ((WallType)E(301)).Duplicate("Copy").FamilyName,
                document.Create.NewModelCurve(line, SketchPlane.Create(document, E(101).Id))
                    .Category.Name,
                All().WherePasses(new ElementParameterFilter(longer)).Select(e => e.Id.Value),
            };""")
        long_walls = [1001, 1003, 1006, 5000000001]
        self.assertEqual(found, [10, "Level 4", "A103", "Basic Wall", "Lines", long_walls])

    def test_a_new_wall_has_bounds_only_after_regeneration(self):
        self.assertEqual(
            self.script("""
                Begin("T");
                var line = Line.CreateBound(XYZ.Zero, new XYZ(10, 0, 0));
                var wall = Wall.Create(document, line, E(301).Id, E(102).Id, 5, 0, false, false);
                var early = wall.get_BoundingBox(null);
                document.Regenerate();
                var box = wall.get_BoundingBox(null);
                return new object[] { early, Mm(box.Max.X), Mm(box.Min.Y),
                    Mm(box.Min.Z), Mm(box.Max.Z) };"""),
            [None, 3048, -100, 3000, 4524],
        )

    def test_a_door_moves_with_its_wall_and_never_out_of_it(self):
        self.commit("""
            ElementTransformUtils.MoveElement(document, E(1001).Id, new XYZ(0, 1, 0));
            ElementTransformUtils.MoveElement(document, E(2001).Id, new XYZ(2, 5, 0));""")
        point = "((LocationPoint)E(2001).Location).Point"
        self.assertEqual(
            self.script(f"return new[] {{ Mm({point}.X), Mm({point}.Y) }};"), [2610, 305]
        )

    def test_a_value_of_the_wrong_kind_is_not_stored(self):
        status = self.commit('if (E(1001).LookupParameter("Mark").Set(1)) return null;')
        self.assertEqual(status, "RolledBack")  # As for any transaction that changed nothing.
        self.assert_untouched()

    def test_the_german_model_has_only_german_names(self):
        self.host.reset(model="german")
        self.assertEqual(
            self.script("""return new object[] {
                E(1001).Category.Name,
                E(1001).LookupParameter("Mark"),
                E(1001).LookupParameter("Kennzeichen").AsString(),
                E(3001).LookupParameter("Fläche").AsValueString() };"""),
            ["Wände", None, "W-01", "48,00 m²"],
        )

    def test_the_large_model_adds_walls_to_the_sample(self):
        self.host.reset(model="large", elements=500)
        self.assertEqual(self.script("return All().OfClass(typeof(Wall)).GetElementCount();"), 509)

    def test_every_parameter_of_every_element_can_be_read(self):
        for model in ["sample", "german", "workshared"]:
            self.host.reset(model=model)
            read = self.script("""
                var everything = All().WhereElementIsElementType()
                    .UnionWith(All().WhereElementIsNotElementType());
                return everything.ToDictionary(e => e.Id.Value,
                    e => new object[] { e.Name, e.get_BoundingBox(null)?.Min.X }
                        .Concat(e.GetOrderedParameters().Select(p => p.AsValueString())));""")
            self.assertEqual(read.keys(), self.before.keys() - {"warnings"})
