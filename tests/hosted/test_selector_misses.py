"""A slip in a filter's value is not taken for "there are none"."""

from tests.hosted.selecting import SelectorTest, when


class Misses(SelectorTest):
    category = "Walls"

    def hint(self, *conditions, **arguments):
        return self.totals(parameterFilters=list(conditions), **arguments).data.get("hint")

    def test_an_unknown_level_brings_the_known_ones(self):
        self.assertIn("There are: Level 1, Level 2.", self.hint(when("level", "equals", "Ground")))
        for condition in (
            when("level", "equals", "Levl 2"),
            when("level", "not-equals", "Levl 2"),
            when("level", "in", ["Level 1", "Levl 2"]),
            when("Base Constraint", "equals", "Levl 2"),
        ):
            self.assertIn("'Levl 2'. Did you mean Level 2", self.hint(condition))

    def test_a_query_and_a_change_are_told_too(self):
        filters = {"parameterFilters": [when("Comments", "contains", "South facade")]}
        self.assertIn("Did you mean South façade?", self.query(**filters).data["hint"])
        edit = {"where": {"categories": ["Walls"], **filters}}
        refused = self.client.call(
            "plan_parameter_writes", **edit, set=[{"parameter": "Mark", "value": "1"}]
        )
        self.assertIn("Did you mean South façade?", refused.json["error"])

    def test_an_absent_parameter_is_not_empty(self):
        blank = when("Name", "empty"), when("level", "equals", "Level 1")
        self.assertIn("have no 'Zone'", self.hint(when("Zone", "empty"), categories=["Doors"]))
        self.assertIsNone(self.hint(*blank, categories=["Rooms"]))

    def test_a_comparison_that_nothing_meets_gives_the_range(self):
        self.assertRegex(self.hint(when("Length", "greater", "99 m")), r"from \d+ mm to 10000 mm")
        self.assertIn(
            "always 3000 mm", self.hint(when("Unconnected Height", "less", 1), level="Level 1")
        )

    def test_the_range_comes_beside_other_filters_and_in_feet(self):
        marked, long = when("Mark", "not-empty"), when("Length", "greater", "99 m")
        self.assertIn("to 10000 mm (32.808399 ft).", self.hint(marked, long, units="imperial"))
        self.assertIsNone(
            self.hint(when("Length", "greater", "9 m"), when("Length", "less", "9 m"))
        )

    def test_a_group_of_blanks_says_how_many_lack_the_parameter(self):
        both = self.totals(categories=["Walls", "Doors"], groupBy=["Base Constraint", "level"])
        self.assertEqual(both.data["blankForLackOfParameter"], {"Base Constraint": 4})
        self.assertNotIn("blankForLackOfParameter", self.totals(groupBy=["Comments"]).data)

    def test_a_part_of_several_names_points_to_contains(self):
        self.assert_refused("query_elements", "filter with contains", type="mm")
        self.assertNotIn("contains", self.assert_refused("query_elements", type="Marble"))

    def test_a_wall_has_no_room_and_the_hint_says_what_to_call(self):
        for field in ("room", "room.name", "room.Name"):
            self.assertIn("room-surfaces", self.hint(when(field, "contains", "Office")))

    def test_a_room_that_holds_none_is_not_called_unknown(self):
        hint = self.hint(when("room.Number", "equals", "900"), categories=["Furniture"])
        self.assertIn("That room may exist, and hold none of them.", hint)

    def test_a_room_s_number_given_for_its_name_brings_the_name(self):
        hint = self.hint(when("room", "equals", "101"), categories=["Furniture"])
        self.assertIn("Office 101", hint)

    def test_an_id_that_some_have_is_not_called_a_miss(self):
        hint = self.hint(when("type", "in", [301, 302]), when("Mark", "equals", "Nothing"))
        self.assertNotIn("'type'", hint)

    def test_a_blank_among_the_values_is_not_dropped(self):
        either = [when("Mark", "in", ["", "W-01"])]
        self.assert_refused("query_elements", "a blank among", parameterFilters=either)

    def test_an_id_is_no_text(self):
        digits = [when("id", "contains", "1")]
        self.assert_refused("query_elements", "is not text", parameterFilters=digits)

    def test_a_wall_s_level_is_its_base_and_the_hint_names_the_other_field(self):
        self.assertIn("levelsSpanned", self.hint(when("level", "equals", "Level 2")))
        self.assertNotIn("levelsSpanned", self.hint(when("levelsSpanned", "equals", "Level 2")))
        self.assertEqual(self.column("levelsSpanned")[1001], "Level 1")

    def test_walls_that_rise_through_a_level_are_counted_however_it_is_named(self):
        self.open()
        self.host.run(
            "document.GetElement(new ElementId(1001L))"
            ".get_Parameter(BuiltInParameter.WALL_USER_HEIGHT_PARAM).Set(9000 / 304.8); return 0;"
        )
        for level in ("Level 2", "level 2", "102"):
            left_out = self.totals(level=level).data["notCounted"]
            self.assertEqual(left_out.get("inStoreyFromOtherLevels"), 1, level)
        self.totals(level="Foundation", links=["*"]).data  # noqa: B018 (only the link has it)

    def test_values_that_exist_get_no_hint(self):
        self.assertIsNone(
            self.hint(when("Base Constraint", "equals", "Level 2"), when("Mark", "in", ["W-01"]))
        )
        self.assertIsNone(self.hint(when("level", "in", ["101", "level 2"]), categories=["Rooms"]))
        self.assertIsNone(self.hint(when("Length", "equals", "1 m")))
