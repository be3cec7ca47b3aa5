"""A filter on a Yes/No parameter takes the words that people type."""

from tests.hosted.actions import ActionCase
from tests.hosted.test_annotating import rule


class YesNoWords(ActionCase):
    def test_a_query_and_a_schedule_take_y_and_n(self):
        for word, meaning in (("Y", True), ("n", False)):
            with self.subTest(word):
                typed = [rule("Inspected", "equals", word)]
                rows = self.walls(typed)
                self.assertTrue(rows)
                self.assertEqual(rows, self.walls([rule("Inspected", "equals", meaning)]))
                made = self.do(
                    "create_schedule", name=word, category="Walls", fields=["Mark"], filters=typed
                )
                marks = self.do("schedule_data", schedule=made["schedule"]["id"])["rows"]
                self.assertEqual(marks, [row[-1:] for row in rows])

    def walls(self, filters):
        asked = {"categories": ["Walls"], "fields": ["Mark"], "parameterFilters": filters}
        return self.do("query_elements", **asked)["rows"]
