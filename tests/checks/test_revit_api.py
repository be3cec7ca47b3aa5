"""All our C# compiles against the API of each Revit version, and mistakes do not."""

import unittest

from tests.tooling.api_check import compiler, units

YEARS = list(compiler.YEARS)


def rejecting_years(statement, expected):
    """The years that refuse `statement`, each with an error that mentions `expected`."""
    jobs = [units.stub(year, "Mistake.cs", f"{statement} return null;") for year in YEARS]
    errors = dict(zip(YEARS, compiler.compile_errors(jobs)))
    return [year for year in YEARS if any(expected in error for error in errors[year])]


class RevitApi(unittest.TestCase):
    def test_all_our_csharp_compiles_for_every_version(self):
        jobs = list(units.everything(YEARS))
        results = compiler.compile_errors(jobs)
        errors = {f"{job[0]}: {error}" for job, found in zip(jobs, results) for error in found}
        self.assertFalse(errors, "\n".join(sorted(errors)))

    def test_no_csharp_file_is_left_out(self):
        root = compiler.HERE.parents[2]
        # Templates are compiled as the stubs and scripts that are made from them.
        files = [path for path in root.glob("tools/**/*.cs") if path.parent.name != "templates"]
        shipped = {path.relative_to(root / "tools").as_posix() for path in files}
        compiled = {name for _, sources, _ in units.everything([YEARS[0]]) for name in sources}
        self.assertTrue(shipped)
        self.assertEqual(shipped - compiled, set())

    def test_right_code_is_accepted(self):
        statement = "document.Create.NewRoom(Level.Create(document, 0), new UV());"
        self.assertEqual(rejecting_years(statement, "error"), [])

    def test_an_invented_member_is_rejected(self):
        self.assertEqual(rejecting_years("document.GetAllWalls();", "GetAllWalls"), YEARS)

    def test_a_member_of_a_later_version_is_rejected(self):
        statement = "long id = document.ActiveView.Id.Value;"
        self.assertEqual(rejecting_years(statement, "'Value'"), [2020, 2021, 2022, 2023])

    def test_a_removed_member_is_rejected(self):
        statement = "int id = document.ActiveView.Id.IntegerValue;"
        self.assertEqual(rejecting_years(statement, "'IntegerValue'"), [2026])

    def test_a_call_that_needs_net8_is_rejected_before_2025(self):
        years = rejecting_years("Math.Clamp(1, 2, 3);", "'Clamp'")
        self.assertEqual(years, [2020, 2021, 2022, 2023, 2024])

    def test_a_wrong_type_argument_is_rejected(self):
        statement = "document.Delete(new List<Element>());"
        self.assertEqual(rejecting_years(statement, "CS1503"), YEARS)

    def test_a_type_argument_is_never_guessed(self):
        statement = "ICollection<ElementId> ids = ((CurtainGrid)null).GetUnlockedMullionIds();"
        self.assertEqual(rejecting_years(statement, "UncheckedTypeArgument"), YEARS)
