"""What the tests of actions share."""

from tests.hosted.scripting import ScriptCase

SELECTION = "new UIDocument(document).Selection"


def mm(feet):
    """Lengths from the host's snapshot, in whole millimetres."""
    return [mm(each) for each in feet] if isinstance(feet, list) else round(feet * 304.8)


class ActionCase(ScriptCase):
    def setUp(self):
        self.open()

    def tearDown(self):
        self.assertEqual(self.host.dialogs(), [])

    def open(self, model="sample", *extras, **settings):
        self.host.reset(model=model, extras=extras, **settings)

    def do(self, tool, **arguments):
        return self.client.call(tool, arguments).data

    def confirm(self, tool, **arguments):
        token = self.do(tool, **arguments)["confirmToken"]
        return self.do(tool, **arguments, confirmToken=token)

    def stored(self, element_id):
        return self.host.snapshot()[str(element_id)]

    def selection(self):
        return self.host.run(f"return {SELECTION}.GetElementIds().Select(id => id.Value).ToList();")

    def state(self):
        return self.host.snapshot(), self.host.undo_entries(), self.selection()

    def harmless(self, tool, **arguments):
        """The answer of a call, after checking that it left everything as it was."""
        before = self.state()
        answer = self.client.call(tool, arguments)
        self.assertEqual(self.state(), before, answer.text)
        return answer

    def refused(self, code, words, tool, **arguments):
        answer = self.harmless(tool, **arguments)
        self.assertEqual(answer.code, code, answer.text)
        self.assertIn(words, answer.json["error"])
        return answer.json.get("data")
