"""Levels, grids, rooms, beam systems and dimensions."""

from tests.standins.socket.case import StockCase, at, column, not_applied

GRID = {"xCount": 3, "xSpacing": 30000, "yCount": 2, "ySpacing": 5000}
BAY = {"levelName": "level 2", "xMin": 0, "xMax": 6000, "yMin": 0, "yMax": 4000, "spacing": 1000}


class LevelsAndGrids(StockCase):
    def test_level_reports_what_is_ignored(self):
        answer = self.call(
            "create_level", data=[{"name": "三层", "elevation": 9000, "viewPlanOffset": 5}]
        )
        self.assertEqual(answer.data["rows"], [[5001, 0, "三层", 9000, False, "三层", "三层"]])
        self.assertEqual(not_applied(answer), ["viewPlanOffset"])

    def test_a_failed_or_reused_level_is_an_error(self):
        names = {"ROOF": 7000, "Bad{": 8000, "level 2": 3000, "Attic": 9000}
        data = [{"name": name, "elevation": height} for name, height in names.items()]
        answer = self.call("create_level", data=data)
        self.assert_fails(answer, "revit_error", "2 of 4", "Roof already exists at 6000 mm")
        self.assertEqual(
            (column(answer, "item"), column(answer, "alreadyExisted")), ([2, 3], [True, False])
        )
        self.assertIn("prohibited", answer.json["data"]["failed"][1]["reason"])

    def test_grid_extents_follow_the_grid(self):
        answer = self.call("create_grid", GRID, xStartLabel="y", yStartLabel="2")
        self.assertEqual(column(answer, "name"), ["Y", "Z", "AA", "2", "3"])
        self.assertEqual(self.building.get(column(answer, "id")[-1]).points[1], (62000, 5000, 0))

    def test_grid_names_are_never_changed(self):
        self.assert_refused(self.call("create_grid", GRID), "already has grids named A; 1")
        self.assert_refused(self.call("create_grid", GRID, xStartLabel="AB"), "one letter")
        self.assert_refused(self.call("create_grid", GRID, xStartLabel="2"), "Both directions")
        self.assert_refused(
            self.call("create_grid", GRID, xExtentMin=5, xExtentMax=5), "xExtentMax"
        )

    def test_a_rename_that_could_not_be_foreseen_is_reported(self):
        self.addin.disabled.add("ai_element_filter")
        answer = self.call("create_grid", GRID, xStartLabel="B")
        self.assertIn(
            "1 was taken, so the grid is called 11", answer.data["notApplied"][0]["reason"]
        )

    def test_a_rolled_back_grid_is_an_error(self):
        self.building.rolls_back = True
        answer = self.call("create_grid", GRID, xStartLabel="B", yStartLabel="2")
        self.assert_fails(answer, "revit_error", "5 grid(s) failed")


class Rooms(StockCase):
    def create(self, *changes):
        items = [{"name": "Office", "location": at(9000, 4000, 3000), **one} for one in changes]
        return self.call("create_room", data=items)

    def test_area_is_metric(self):
        answer = self.create({"number": "202", "limitOffset": -100})
        self.assertEqual(
            answer.data["rows"], [[5001, 0, "Office", "202", "Level 2", True, 48, 28000]]
        )
        self.assertEqual(not_applied(answer), ["limitOffset"])

    def test_the_level_is_the_one_below_the_point(self):
        self.assertEqual(
            column(self.create({"location": at(9000, 4000, 5900)}), "level"), ["Level 2"]
        )

    def test_an_unenclosed_room_says_so(self):
        answer = self.create({"location": at(90000, 0)})
        self.assertEqual(column(answer, "enclosed"), [False])
        self.assertIn("not enclosed", answer.data["warnings"][0])

    def test_refusals(self):
        self.assert_refused(self.create({"number": "101"}), "101 is taken")
        self.assert_refused(self.create({"number": "7"}, {"number": "7"}), "data[1].number")
        self.assert_refused(self.create({"levelId": 201}), "Level 1 (id 30)")
        self.assert_refused(self.create({"upperLimitId": 5}), "upperLimitId")
        self.assert_refused(self.create({}, {"comments": "2024-05-01T10:00:00+02:00"}), "a date")
        self.assert_refused(self.create({"name": "/Date(0)/"}), "a date")

    def test_a_bare_date_is_kept(self):
        room = self.building.get(column(self.create({"comments": "2024-05-01"}), "id")[0])
        self.assertEqual(room.parameters["Comments"], "2024-05-01")

    def test_long_text_is_split_by_bytes(self):
        self.assertEqual(self.create(*[{"comments": "注" * 1000}] * 5).data["total"], 5)
        self.assertEqual([len(sent["data"]) for sent in self.addin.sent("create_room")], [2, 2, 1])

    def test_rooms_made_before_a_failure_are_listed(self):
        self.building.throw_after, self.expected_dialogs = 1, 1
        answer = self.create({"number": "202"}, {}, {})
        self.assert_fails(answer, "revit_error", "1 of 3")
        self.assertEqual(
            answer.json["data"]["rows"], [[5001, 0, "Office", "202", "Level 2", True, 48, 28000]]
        )


class Framing(StockCase):
    def create(self, **changes):
        return self.call("create_structural_framing_system", BAY, **changes)

    def test_level_name_and_offset_work(self):
        data = self.create(beamTypeName="concrete", elevation=-200).data
        self.assertEqual((data["level"], data["beamType"]), ("Level 2", "Concrete: 300 x 600mm"))
        first = self.building.get(data["beamIds"][0])
        self.assertEqual(
            (first.points, data["beamsRunAlong"]), (((0, 1000, 2800), (6000, 1000, 2800)), "x")
        )

    def test_refusals(self):
        self.assert_refused(self.create(), "Several beam types", "W310X38.7")
        self.assert_refused(self.create(beamTypeName="Timber"), "No loaded beam type")
        self.assert_refused(self.create(levelName="Level 9"), "Roof (id 32)")
        self.assert_refused(self.create(elevation=2900), "Roof", "elevation -100")
        self.assert_refused(self.create(xMax=0), "xMax")
        self.assert_refused(self.create(spacing=1.2), "spacing is in mm", code="too_large")
        self.building.add("FamilySymbol", "OST_StructuralFraming", "W310X38", family="W Shapes")
        self.assert_refused(self.create(beamTypeName="W310X38"), "W310X38.7", code="unsupported")

    def test_no_beams_is_an_error(self):
        self.assert_fails(
            self.create(beamTypeName="W310", spacing=9000), "revit_error", "without beams"
        )


class Dimensions(StockCase):
    def create(self, *changes):
        points = {"startPoint": at(300, 6000), "endPoint": at(4800, 6000)}
        return self.call("create_dimensions", dimensions=[{**points, **one} for one in changes])

    def test_the_measured_value_is_reported_beside_the_points(self):
        answer = self.create({"linePoint": at(0, 9000), "dimensionType": "Angular"})
        self.assertEqual(
            (column(answer, "measured"), column(answer, "betweenPoints")), ([5000], [4500])
        )
        self.assertIn("measures 5000 mm", answer.data["warnings"][0])
        self.assertEqual(not_applied(answer), ["dimensionType", "linePoint"])

    def test_line_point_places_the_line_when_there_are_ids(self):
        answer = self.create({"elementIds": [204, 205], "linePoint": at(2000, 9000), "viewId": 41})
        drawn = self.building.get(column(answer, "id")[0])
        self.assertEqual((drawn.points, drawn.view.id), (((300, 9000, 0), (4800, 9000, 0)), 41))

    def test_a_skipped_dimension_is_an_error(self):
        answer = self.create({}, {"endPoint": at(90000, 6000)}, {})
        self.assert_fails(answer, "revit_error", "1 of 3", "Item 1 failed")

    def test_refusals(self):
        self.assert_refused(self.create({"viewId": 201}), "not a view")
        self.assert_refused(self.create({"elementIds": [201]}), "two different")
        self.assert_refused(self.create({"endPoint": at(300, 6000)}), "shorter")
