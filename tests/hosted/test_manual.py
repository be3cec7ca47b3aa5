"""Each answer that the manual shows is the one that the product gives."""

import unittest

from tests.hosted.harness import ScriptHost
from tests.tooling.answers import PAGES, PARTS, with_answers

PAGE = """```json call
{"name": "aggregate_elements", "arguments": {"categories": ["%s"], "groupBy": ["level"]}}
```

```json answer
%s
```"""


class Manual(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.host = ScriptHost().start()
        cls.addClassCleanup(cls.host.stop)

    def test_every_call_has_its_real_answer(self):
        self.assertGreater(len(PAGES), 8)
        for page in PAGES:
            with self.subTest(page.name):
                text = page.read_text("utf-8")
                advice = "If the new answer is right, run `make answers`."
                self.assertEqual(text, with_answers(text, self.host), advice)
                self.assertNotIn('"arguments":', PARTS.sub("", text), "A call is not replayed.")

    def test_only_what_an_ellipsis_stands_for_may_differ(self):
        shown = '{"data": {"document": "Sam…",\n  "rows": [\n   ["Level 1", 3], …], …}}'
        true = PAGE % ("Doors", shown)
        self.assertEqual(with_answers(true, self.host), true)
        for right, wrong in [
            ("3]", "4]"),
            ("Sam…", "Tow…"),
            ("], …]", "]]"),
            (", …}", "}"),
            ('"Sam…",', '"Sam…", "gone": 1,'),
        ]:
            with self.subTest(wrong):
                false = true.replace(right, wrong)
                self.assertNotEqual(with_answers(false, self.host), false)

    def test_a_call_that_fails_is_not_written_as_an_example(self):
        with self.assertRaisesRegex(AssertionError, "invalid_arguments"):
            with_answers(PAGE % ("Dors", "{…}"), self.host)
