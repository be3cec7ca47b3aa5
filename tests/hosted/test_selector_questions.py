"""Operators and totals, on the plain sample."""

from tests.hosted.reading import BIG_ID
from tests.hosted.selecting import SelectorTest, when


class Operators(SelectorTest):
    category = "Walls"

    def test_each(self):
        for condition, expected in [
            (when("Zone", "not-equals", "south"), [*range(1002, 1009), BIG_ID]),
            (when("Length", "not-equals", 8000), [1001, 1003, 1006, 1008, BIG_ID]),
            (when("Length", "at-least", 10000), [1001, 1003, 1006, BIG_ID]),
            (when("Length", "at-most", "8 m"), [1002, 1004, 1005, 1007, 1008]),
            (when("Mark", "in", ["w-02", "W-64", "W-99"]), [1002, BIG_ID]),
            (when("Mark", "starts-with", "w-6"), [BIG_ID]),
            (when("Mark", "matches", r"^W-0[2-4]$"), [1002, 1003, 1004]),
        ]:
            with self.subTest(condition):
                self.assertEqual(self.found(condition), expected)

    def test_symbols(self):
        for symbol, count in {">=": 8, "<=": 5, ">": 4, "<": 1, "=": 4, "==": 4, "!=": 5}.items():
            with self.subTest(symbol):
                self.assertEqual(len(self.found(when("Length", symbol, 8000))), count)

    def test_not_equals_needs_the_parameter(self):
        other = when("Clear Width", "not-equals", 850)
        self.assertEqual(self.found(other, categories=["Doors", "Windows"]), [2002, 2003, 2004])

    def test_duplicates_are_among_what_the_other_filters_leave_and_never_blank(self):
        twice = when("Mark", "duplicate")
        self.assertEqual(self.found(twice, categories=["Doors", "Walls"]), [2002, 2003])
        self.assertEqual(self.found(twice, categories=["Doors"], level="Level 1"), [])
        self.assertEqual(self.found(twice, when("Width", "equals", 900), categories=["Doors"]), [])

    def test_any_filters_are_ored_and_then_anded_with_the_rest(self):
        either = [when("Zone", "equals", "North"), when("Length", "less", 5000)]
        self.assertEqual(self.found(anyFilters=either), [1003, 1008])
        self.assertEqual(self.found(when("Mark", "empty"), anyFilters=either), [1008])

    def test_built_in_fields(self):
        for condition, expected in [
            (when("type", "starts-with", "Interior"), [1005]),
            (when("hasWarnings", "equals", True), [1006, 1008]),
            (when("level", "not-equals", "Level 1"), [1006, 1007, 1008, BIG_ID]),
            (when("phase", "equals", "Existing"), [1008]),
            (when("id", "in", [1002, BIG_ID]), [1002, BIG_ID]),
        ]:
            with self.subTest(condition):
                self.assertEqual(self.found(condition), expected)

    def test_conditions_that_make_no_sense_are_refused(self):
        for condition in (when("Mark", "matches", "W-("), when("Mark", "in")):
            with self.subTest(condition):
                self.assert_refused("query_elements", parameterFilters=[condition])

    def test_an_id_that_is_not_in_the_model_is_said(self):
        answer = self.client.call("query_elements", elementIds=[1001, 424242])
        self.assertIn("424242", answer.text)


class Totals(SelectorTest):
    category = "Walls"

    def test_without_groups(self):
        self.assertEqual(self.totals().records, [{"count": 9}])

    def test_several_fields_at_once(self):
        answer = self.totals(level="Level 2", numericFields=["Length", "Area"])
        statistics = ("numericCount", "sum", "average", "min", "max")
        expected = {"count": 4}
        for field, values in [
            ("Length", (4, 32000, 8000, 4000, 10000)),
            ("Area", (4, 96, 24, 12, 30)),
        ]:
            expected.update({f"{field}.{name}": value for name, value in zip(statistics, values)})
        self.assertEqual(answer.records, [expected])
        units = answer.data["units"]
        self.assertEqual((units["Length.max"], units["Area.sum"]), ("mm", "m2"))

    def test_sorting_by_a_column_of_the_answer(self):
        for direction, expected in [("desc", [108, 96, 24]), ("asc", [24, 96, 108])]:
            order = {"field": "sum", "direction": direction}
            groups = self.totals(groupBy=["type"], numericField="Area", sort=order).records
            self.assertEqual([group["sum"] for group in groups], expected)
        self.assert_refused("aggregate_elements", "count", groupBy=["type"], sort={"field": "Area"})

    def test_one_duplicate_mark_among_thousands_is_one_small_answer(self):
        self.open(model="large", elements=5000)
        self.host.run(
            'document.GetElement(new ElementId(1004999L)).LookupParameter("Mark").Set("G-7");'
            "return null;"
        )
        marked = [when("Mark", "not-empty")]
        self.assertEqual(self.groups("Mark", parameterFilters=marked, minCount=2), {"G-7": 2})
        self.assertEqual(self.found(when("Mark", "duplicate")), [1000007, 1004999])


class Heights(SelectorTest):
    def test_top_and_bottom_are_shown_compared_and_totalled(self):
        high = [when("top", "greater", "3.5 m")]
        walls = {"categories": ["Walls"], "parameterFilters": high}
        data = self.client.call("query_elements", **walls, fields=["bottom", "top"]).data
        self.assertEqual({tuple(row[1:]) for row in data["rows"]}, {(3000, 6000)})
        self.assertEqual((data["total"], data["units"]["top"]), (4, "mm"))
        total = self.client.call(
            "aggregate_elements", **walls, numericField="top", units="imperial"
        )
        self.assertAlmostEqual(total.records[0]["max"], 6000 / 304.8, places=4)
