"""`doctor` against the script host."""

from tests.hosted.harness import ScriptHost
from tests.support.commands import AtHome


class Doctor(AtHome):
    @classmethod
    def setUpClass(cls):
        cls.host = ScriptHost().start()
        cls.addClassCleanup(cls.host.stop)

    def doctor(self, *words, expect=0):
        """Its output, after checking that the model and the user saw nothing of it."""
        before = self.host.snapshot()
        printed = self.command("doctor", "--port", self.host.port, *words, expect=expect)
        self.assertEqual(self.host.snapshot(), before)
        self.assertEqual((self.host.undo_entries(), self.host.dialogs()), ([], []))
        return printed

    def test_it_tells_the_add_in_versions_apart(self):
        for version, expected in [("v1.0.0", "is v1.0.0"), ("current", "is later than v1.0.0")]:
            self.host.reset(version=version, model="sample")
            printed = self.doctor()
            self.assertIn("The open model is Sample.", printed)
            self.assertRegex(printed, f"Scripts run in Revit 20.*{expected}")
