"""Values that are easy to get wrong: held twice, hidden, never computed, or shown as text."""

from tests.hosted.selecting import SelectorTest, when


class HeldTwice(SelectorTest):
    extras = ("ParametersHeldTwice",)
    category = "Doors"

    def test_they_are_one_value_if_they_agree_or_one_is_blank_or_hidden(self):
        self.assertEqual(
            self.rows(categories=["Doors"], fields=["Leaf Width", "Hardware", "Undercut"])[:2],
            [[2001, 850, "Lever", 10], [2002, 750, "Knob", 20]],
        )
        self.assertEqual(self.found(when("Hardware", "empty")), [2003, 2004])

    def test_doubt_costs_that_element_alone(self):
        answer = self.query(fields=["Keying"])
        self.assertEqual(
            dict(answer.data["rows"]), {2001: "K1", 2002: None, 2003: "K3", 2004: None}
        )
        self.assert_skipped(answer, "Keying", "2002")
        self.assertEqual(answer.json["skippedCount"], 1)

    def test_an_element_in_doubt_meets_no_filter_and_joins_no_group(self):
        for condition, expected in [
            (when("Keying", "equals", "K1"), [2001]),
            (when("Keying", "empty"), [2004]),
        ]:
            with self.subTest(condition):
                answer = self.query(parameterFilters=[condition])
                self.assertEqual([row[0] for row in answer.data["rows"]], expected)
                self.assert_skipped(answer, "2002")
        self.assertEqual(self.groups("Keying"), {"K1": 1, "K3": 1, None: 1})

    def test_sheet_numbers(self):
        rows = self.rows(categories=["Sheets"], fields=["Sheet Number"])
        self.assertEqual(rows, [[4201, "A101"], [4202, "A102"]])


class Numberings(SelectorTest):
    category = "Sheets"

    def test_a_letter_is_no_unit_to_leave_out(self):
        self.server().call("set_parameter", elementId=2001, parameter="Mark", value="101A")
        doors = {"categories": ["Doors"]}
        self.assertEqual(self.found(when("Mark", "equals", "101"), **doors), [])
        self.assertEqual(self.found(when("Mark", "equals", "101a"), **doors), [2001])

    def test_a_dot_is_no_decimal_point(self):
        writer = self.server()
        for sheet, number in ((4201, "1.10"), (4202, "1.2")):
            writer.call("set_parameter", elementId=sheet, parameter="Sheet Number", value=number)
        by_number = {"field": "Sheet Number"}
        self.assertEqual(self.found(sort=by_number), [4202, 4201])
        self.assertEqual(self.found(when("Sheet Number", "greater", "1.9")), [4201])
        self.assertEqual(list(self.groups("Sheet Number")), ["1.2", "1.10"])
        descending = self.groups("Sheet Number", sort={**by_number, "direction": "desc"})
        self.assertEqual(list(descending), ["1.10", "1.2"])


class Places(SelectorTest):
    category = "Furniture"

    def test_what_is_nested_is_pointed_out_and_names_its_parent(self):
        self.assertIn("1 nested in another", self.totals().data["hint"])
        self.assertEqual(self.found(when("parent", "equals", 2201)), [2203])

    def test_a_linked_grid_has_its_place_in_this_model_and_a_level_only_a_height(self):
        rows = self.call("query_elements", elementIds=[102, "7001/211"], fields=["x", "z"]).records
        self.assertEqual((rows[0]["x"], rows[0]["z"], rows[1]["x"]), (None, 3000, 0))

    def test_a_total_by_place_finds_a_copy_on_top_of_its_original(self):
        walls = {"categories": ["Walls"], "groupBy": ["type", "x", "y", "z"], "minCount": 2}
        self.assertEqual(self.totals(**walls).data["rows"], [])
        writer = self.server()
        writer.call("copy_elements", elementIds=[1003], dxMm=10)
        (copy,) = self.found(when("x", "equals", 5010), categories=["Walls"])
        writer.call("move_elements", elementIds=[copy], dxMm=-10)
        self.assertEqual([row[-1] for row in self.totals(**walls).data["rows"]], [2])


class Rooms(SelectorTest):
    extras = ("RoomsAndSpaces",)
    category = "Rooms"

    def test_a_name_has_no_number_in_it(self):
        for field in ("Name", "name"):
            with self.subTest(field):
                expected = {"Office": 2, "Meeting": 1, "Terrace": 1, "Store": 1}
                self.assertEqual(self.groups(field), expected)
                self.assertEqual(self.found(when(field, "equals", "Office")), [3001, 3005])

    def test_rooms_without_an_area_do_not_lower_the_average(self):
        answer = self.totals(numericField="Area")
        self.assertEqual(
            answer.records,
            [
                {
                    **{"count": 5, "numericCount": 3, "sum": 100},
                    **{"average": 33.333333, "min": 20, "max": 48},
                }
            ],
        )
        self.assert_skipped(answer, "placed", "enclosed")
        self.assertEqual(self.found(when("Area", "less", 25)), [3005])

    def test_volumes_that_were_never_computed_are_null(self):
        self.assertEqual(set(self.column("Volume").values()), {None})
        answer = self.totals(numericField="Volume")
        self.assertEqual((answer.records[0]["numericCount"], answer.records[0]["sum"]), (0, None))
        self.assert_skipped(answer, "comput")

    def test_areas_are_summed_within_one_scheme_only(self):
        areas = {"categories": ["Areas"], "numericField": "Area"}
        for grouping in ({}, {"groupBy": ["level"]}):
            self.assert_refused("aggregate_elements", "areaScheme", **areas, **grouping)
        self.assertEqual(self.totals(**areas, areaScheme="Rentable").records[0]["sum"], 48)
        by_scheme = self.totals(**areas, groupBy=["areaScheme"]).records
        self.assertNotIn("grandTotal", self.totals(**areas, groupBy=["areaScheme"]).data)
        self.assertEqual(
            {group["areaScheme"]: group["sum"] for group in by_scheme},
            {"Gross Building": 80, "Rentable": 48},
        )

    def test_a_field_goes_by_its_name_in_words(self):
        groups = self.groups("Area Scheme", categories=["Areas"])
        self.assertEqual(groups, self.groups("areaScheme", categories=["Areas"]))
        self.assertEqual(len(groups), 2)

    def test_room_space_and_group_of_furniture(self):
        fields = ["room", "room.Department", "space", "space.Number", "group"]
        rows = self.query(categories=["Furniture"], fields=fields).data["rows"]
        self.assertEqual(rows[0], [2201, "Office 101", "Design", "Open plan S1", "S1", None])
        self.assertEqual(rows[-1][3:], [None, None, "Seat"])

    def test_rooms_and_spaces_each_have_their_own_last_phase(self):
        self.host.reset(extras=[*self.extras, "SpaceInLaterPhase"])
        self.addCleanup(self.host.reset, extras=list(self.extras))
        rows = self.query(categories=["Furniture"], fields=["room", "space"]).data["rows"]
        self.assertEqual(rows[0], [2201, "Office 101", "Open plan S1"])


class Openings(SelectorTest):
    extras = ("HiddenArea",)
    category = "Windows"

    def test_summing_area_is_refused(self):
        for categories in (["Windows"], ["Doors"], ["Walls", "Doors"]):
            with self.subTest(categories):
                self.assert_refused(
                    "aggregate_elements", "openingArea", categories=categories, numericField="Area"
                )
        self.assert_refused("aggregate_elements", "openingArea", numericFields=["Width", "Area"])

    def test_groups_that_keep_openings_apart_sum_the_rest(self):
        both = {"categories": ["Walls", "Doors"], "numericField": "Area"}
        answer = self.totals(**both, groupBy=["category"])
        (walls,) = self.totals(categories=["Walls"], numericField="Area").records
        sums = {group["category"]: group["sum"] for group in answer.records}
        self.assertEqual(sums, {"Doors": None, "Walls": walls["sum"]})
        self.assertNotIn("grandTotal", answer.data)
        self.assert_skipped(answer, "openingArea")
        self.assert_refused("aggregate_elements", "group by category", **both, groupBy=["level"])

    def test_opening_area_is_width_by_height(self):
        answer = self.query(categories=["Doors", "Windows"], fields=["openingArea"])
        self.assertEqual(
            dict(answer.data["rows"]), {2001: 1.89, 2002: 1.68, 2003: 1.89, 2004: 1.89, 2101: 1.8}
        )
        self.assertEqual(answer.data["units"], {"openingArea": "m2"})

    def test_area_is_not_offered_as_a_size(self):
        self.assertNotEqual(self.call("element_details", id=2101).data["element"].get("areaM2"), 4)
        answer = self.query(fields=["Area"])
        self.assertIn("openingArea", answer.text)


class Ratings(SelectorTest):
    extras = ("RatingsWithSuffixes", "TopConstraints")
    category = "Doors"

    def test_one_suffix_compares_as_numbers(self):
        for operator, value, expected in [
            ("greater", 60, [2001, 2003, 2004, 2005]),
            ("greater", "60 min", [2001, 2003, 2004, 2005]),
            ("at-least", 120, [2005]),
            ("less", "90 MIN", [2006]),
        ]:
            with self.subTest(operator, value=value):
                answer = self.query(parameterFilters=[when("Fire Rating", operator, value)])
                self.assertEqual([row[0] for row in answer.data["rows"]], expected)
                self.assert_skipped(answer, "NR")

    def test_one_suffix_sorts_as_numbers(self):
        order = self.found(sort={"field": "Fire Rating"})
        self.assertEqual([id_ for id_ in order if id_ != 2002], [2006, 2001, 2003, 2004, 2005])

    def test_mixed_suffixes_are_refused_with_the_values(self):
        over = [when("Fire Rating", "greater", 60)]
        self.assert_refused(
            "query_elements", "2 HR", "90 MIN", categories=["Walls"], parameterFilters=over
        )
        self.assertEqual(
            self.found(*over, categories=["Walls"], level="Level 1"), [1001, 1002, 1003, 1004]
        )

    def test_a_bare_number_beside_a_suffix_is_mixed_too(self):
        over = [when("Comments", "greater", 60)]
        self.assert_refused("query_elements", "90 MIN", parameterFilters=over)

    def test_a_value_with_another_suffix_is_refused(self):
        hours = [when("Fire Rating", "greater", "1 HR")]
        self.assert_refused("query_elements", "HR", parameterFilters=hours)

    def test_top_constraint_goes_by_the_level_s_name_or_as_shown(self):
        for value in ("Level 2", "Up to level: Level 2", 102):
            with self.subTest(value):
                condition = when("Top Constraint", "equals", value)
                self.assertEqual(self.found(condition, categories=["Walls"]), [1001, 1002])
        either = when("Top Constraint", "in", ["Level 2", "Roof"])
        self.assertEqual(self.found(either, categories=["Walls"]), [1001, 1002, 1006])

    def test_quantities_as_people_type_them(self):
        for value, expected in [
            ("3'-0\"", [2005]),
            ("36 in", [2005]),
            ("2'-10 1/2\"", [2006]),
            ("0.8 m", [2002]),
            ("800", [2002]),
        ]:
            with self.subTest(value):
                self.assertEqual(self.found(when("Width", "equals", value)), expected)
        self.assertEqual(self.found(when("Width", "in", ["3 ft", 800])), [2002, 2005])
        area = [when("Width", "greater", "2 m2")]
        self.assert_refused("query_elements", "Width", parameterFilters=area)

    def test_imperial_answers_are_labelled(self):
        data = self.query(elementIds=[2005], fields=["Width", "openingArea"], units="imperial").data
        self.assertEqual(data["rows"], [[2005, 3, 20.669291]])
        self.assertEqual(data["units"], {"Width": "ft", "openingArea": "ft2"})
        floor = self.totals(categories=["Floors"], numericField="Volume", units="imperial")
        self.assertEqual((floor.records[0]["sum"], floor.data["units"]["sum"]), (706.293334, "ft3"))

    def test_a_size_in_an_imperial_answer_finds_its_element_again(self):
        for field in ("Width", "host.Width", "openingArea"):
            data = self.query(fields=[field], units="imperial").data
            for id_, size in (row for row in data["rows"] if row[1]):
                for operator in ("equals", "at-least", "at-most"):
                    condition = when(field, operator, f"{size} {data['units'][field]}")
                    self.assertIn(id_, self.found(condition), condition)

    def test_a_bare_length_is_refused_beside_imperial_answers(self):
        bare = [when("Width", "at-least", 3)]
        self.assert_refused("query_elements", "Width", parameterFilters=bare, units="imperial")
        self.assertEqual(self.found(when("Width", "at-least", "3'"), units="imperial"), [2005])


class Dots(SelectorTest):
    extras = ("DottedAndHiddenNames",)
    category = "Doors"

    def test_a_door_schedule_is_one_call(self):
        fields = ["Mark", "fromRoom", "toRoom.Number", "host", "host.type", "host.Fire Rating"]
        self.assertEqual(
            self.rows(categories=["Doors"], level="Level 1", fields=fields),
            [
                [2001, "D-01", None, "101", 1001, "Exterior - Brick 300mm", "120"],
                [2002, "D-02", "Meeting 102", "101", 1005, "Interior - Partition 100mm", "30"],
                [2004, None, None, "102", 1001, "Exterior - Brick 300mm", "120"],
            ],
        )

    def test_rooms_go_by_the_names_in_revit_s_schedules_too(self):
        fields = ["From Room", "To Room: Number", "to room.Name"]
        self.assertEqual(
            self.rows(elementIds=[2002], fields=fields), [[2002, "Meeting 102", "101", "Office"]]
        )

    def test_a_missing_parameter_is_said_to_be_missing_where_it_was_sought(self):
        self.assert_skipped(self.query(fields=["type.No. of Leaves"]), "on its type")

    def test_a_dot_filters_groups_and_keeps_its_unit(self):
        self.assertEqual(self.found(when("host.Width", "at-most", "0.2 m")), [2002, 2003])
        self.assertEqual(self.groups("fromRoom.Name"), {"Meeting": 1, None: 3})
        self.assertEqual(self.found(when("fromRoom.Number", "empty")), [2001, 2003, 2004])
        self.assertEqual(self.query(fields=["toRoom.Area"]).data["units"], {"toRoom.Area": "m2"})

    def test_a_parameter_whose_name_has_a_dot_wins(self):
        rows = self.rows(categories=["Doors"], fields=["No. of Leaves", "type.Code", "Code"])
        self.assertEqual(rows[0], [2001, 2, "own", "of the type"])

    def test_a_hidden_type_parameter_is_said_and_reachable(self):
        answer = self.query(categories=["Furniture"], family="Desk", fields=["Finish"])
        self.assertEqual(answer.data["rows"], [[2201, "Walnut"], [2202, "Oak"]])
        self.assert_skipped(answer, "type.Finish")
        self.assertEqual(
            self.rows(family="Desk", fields=["type.Finish"]), [[2201, "Oak"], [2202, "Oak"]]
        )
        self.assertEqual(self.rows(elementIds=[2202], fields=["Finish"]), [[2202, "Oak"]])

    def test_an_error_never_suggests_the_name_that_it_refused(self):
        for name, nearest in [
            ("toRoom.Numbr", "Number"),
            ("toRom", "toRoom"),
            ("hots.type", "host"),
        ]:
            with self.subTest(name):
                error = self.assert_refused("query_elements", nearest, fields=[name])
                self.assertNotIn(name, error.partition("Did you mean")[2])
