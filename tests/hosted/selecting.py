"""The base of the selector's tests. Expected values are worked by hand from OddityExtras.cs."""

from tests.hosted.reading import ReadTest


def when(parameter, operator, *value):
    key = "values" if operator == "in" else "value"
    return {"parameter": parameter, "operator": operator, **dict(zip([key], value))}


class SelectorTest(ReadTest):
    """One model for the whole class, and one category unless a call names others."""

    extras = ()
    category = None

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.host.reset(extras=list(cls.extras))

    def query(self, tool="query_elements", **arguments):
        return self.call(tool, **{"categories": [self.category], **arguments})

    def totals(self, **arguments):
        return self.query("aggregate_elements", **arguments)

    def found(self, *conditions, **arguments):
        if conditions:
            arguments["parameterFilters"] = list(conditions)
        return [row[0] for row in self.query(**arguments).data["rows"]]

    def column(self, field, **arguments):
        return dict(self.query(fields=[field], **arguments).data["rows"])

    def groups(self, field, **arguments):
        return dict(self.totals(groupBy=[field], **arguments).data["rows"])

    def assert_refused(self, tool, *phrases, **arguments):
        """Whether it is refused before or after a trip to Revit is not a user's concern."""
        answer = self.client.call(tool, {"categories": [self.category], **arguments})
        self.assertEqual(answer.code, "invalid_arguments", answer.text)
        for phrase in phrases:
            self.assertIn(phrase, answer.json["error"])
        return answer.json["error"]

    def assert_skipped(self, answer, *phrases):
        for phrase in phrases:
            self.assertIn(phrase, str(answer.json.get("skipped")))
