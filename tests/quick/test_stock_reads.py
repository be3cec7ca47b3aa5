"""The stock read tools close the add-in's traps."""

from tests.standins.socket import large_building
from tests.standins.socket.case import StockCase, at, column, not_applied


class Status(StockCase):
    def test_names_the_active_view(self):
        status = self.call("revit_status").data
        self.assertIs(status["documentOpen"], True)
        self.assertEqual(status["activeView"], {"id": 40, "name": "Level 1", "type": "FloorPlan"})

    def test_no_document_is_an_answer_without_a_dialog(self):
        self.addin.building = None
        self.assertIs(self.call("revit_status").data["documentOpen"], False)
        self.addin.disabled.add("ai_element_filter")
        self.assertIs(self.call("revit_status").data["documentOpen"], False)

    def test_says_when_it_cannot_tell(self):
        self.addin.disabled |= {"ai_element_filter", "export_room_data"}
        answer = self.call("revit_status")
        self.assertIsNone(answer.data["documentOpen"])
        self.assertEqual(answer.json["skipped"][0]["what"], "documentOpen")

    def test_lists_commands_without_running_them(self):
        self.addin.disabled |= {"create_grid", "get_selected_elements"}
        before = set(self.building.elements)
        commands = self.call("revit_status", checkCommands=True).data["commands"]
        self.assertEqual(commands["disabled"], ["get_selected_elements"])
        self.assertEqual((len(commands["enabled"]), len(commands["unknown"])), (7, 15))
        self.assertIn("create_grid", commands["unknown"])
        self.assertEqual(set(self.addin.methods) & set(commands["unknown"]), set())
        self.assertEqual(set(self.building.elements), before)

    def test_say_hello_shows_its_dialog(self):
        self.expected_dialogs = 1
        self.assertEqual(self.call("say_hello", message="Grüße").data, {"shown": "Grüße"})

    def test_every_read_fails_without_a_document_and_opens_no_dialog(self):
        self.call("get_current_view_elements")  # Leaves an answer that the add-in would repeat.
        self.addin.building = None
        for tool in (
            "get_current_view_elements",
            "get_available_family_types",
            "get_selected_elements",
            "export_room_data",
            "get_material_quantities",
            "analyze_model_statistics",
        ):
            self.assertEqual(self.call(tool).code, "no_document", tool)
        found = self.call("ai_element_filter", data={"filterCategory": "Walls"})
        self.assertEqual(found.code, "no_document")


class View(StockCase):
    def test_view_info_asks_straight_away(self):
        self.call("revit_status")
        self.addin.requests.clear()
        view = self.call("get_current_view_info").data
        self.assertEqual((view["id"], view["viewType"], view["scale"]), (40, "FloorPlan", 100))
        self.assertEqual(self.addin.methods[0], "get_current_view_info")

    def test_a_stale_view_is_not_passed_on(self):
        self.call("get_current_view_info")
        self.addin.building, self.addin.dialog_seconds, self.expected_dialogs = None, 0.3, 1
        for _ in range(2):  # The second call knows better than to open the dialog again.
            self.assertEqual(self.call("get_current_view_info").code, "no_document")

    def test_a_view_that_cannot_be_listed_is_an_error_and_not_the_last_answer(self):
        self.call("get_current_view_elements")
        self.building.active_view.facts["viewType"] = "ProjectBrowser"
        self.assert_fails(self.call("get_current_view_elements"), "revit_error", "viewId")

    def test_a_cut_list_has_its_true_total(self):
        data = self.call("get_current_view_elements", modelCategoryList=["walls"], limit=2).data
        self.assertEqual((data["total"], data["hasMore"], len(data["rows"])), (5, True, 2))

    def test_feet_with_decimal_commas_become_mm(self):
        self.building.decimal_separator = ","
        answer = self.call("get_current_view_elements", modelCategoryList=["Walls", "Furniture"])
        first, desk = answer.records[0], answer.records[-1]
        self.assertEqual((first["end"], first["length"]), ([12000, 0, 0], 12000))
        self.assertEqual((first["mark"], first["typeId"]), ("W201", 102))
        self.assertEqual(desk["location"], [9001, 2999, 0])
        self.assertEqual(answer.data["units"]["length"], "mm")

    def test_hidden_elements_are_not_promised(self):
        answer = self.call("get_current_view_elements", includeHidden=True)
        self.assertEqual(not_applied(answer), ["includeHidden"])

    def test_a_bad_category_never_removes_the_filter(self):
        for tool, argument in (
            ("get_current_view_elements", "annotationCategoryList"),
            ("get_available_family_types", "categoryList"),
            ("get_material_quantities", "categoryFilters"),
        ):
            self.addin.requests.clear()
            self.assert_fails(
                self.call(tool, {argument: ["OST_Wals"]}), "invalid_arguments", "OST_Walls"
            )
            self.assertEqual(self.addin.requests, [])
            newer = self.call(tool, {argument: ["OST_MedicalEquipment"]})
            self.assert_fails(newer, "invalid_arguments", "This Revit has no category")

    def test_selection_has_its_true_total(self):
        self.building.selection = [201, 301, 403]
        answer = self.call("get_selected_elements", limit=1)
        self.assertEqual(answer.data["rows"], [[201, "Exterior - Brick", "Walls"]])
        self.assertEqual((answer.data["total"], answer.data["hasMore"]), (3, True))

    def test_unique_ids_come_on_request(self):
        self.building.selection = [201]
        for tool, arguments in {
            "get_selected_elements": {},
            "get_current_view_elements": {},
            "get_available_family_types": {},
            "export_room_data": {},
            "ai_element_filter": {"data": {"filterCategory": "Walls"}},
        }.items():
            self.assertNotIn("uniqueId", self.call(tool, arguments).data["columns"])
            first = self.call(tool, arguments, includeUniqueIds=True).records[0]
            self.assertEqual(first["uniqueId"], self.building.get(first["id"]).unique_id)

    def test_a_disabled_check_is_a_stated_skip(self):
        self.addin.disabled |= {"ai_element_filter", "export_room_data"}
        answer = self.call("get_selected_elements")
        self.assertEqual(answer.data["total"], 0)
        self.assertIn("ai_element_filter", answer.json["skipped"][0]["reason"])

    def test_family_types(self):
        cut = self.call("get_available_family_types", limit=3).data
        self.assertEqual((cut["total"], cut["hasMore"]), (18, True))
        named = self.call("get_available_family_types", familyNameFilter="CONCRETE")
        self.assertEqual(column(named, "id"), [124, 126, 111])
        with_ducts = self.call("get_available_family_types", categoryList=["Roofs", "Ducts"])
        self.assertEqual(column(with_ducts, "id"), [112, 114])

    def test_a_long_list_is_paged_whole(self):
        self.addin.reset(large_building(300))
        rooms = self.client.all_records(self.call("export_room_data"))
        self.assertEqual([room["name"] for room in rooms[3:]], [f"Büro {n}" for n in range(300)])
        self.assertEqual(self.addin.methods, ["export_room_data"])


class Filter(StockCase):
    def find(self, **data):
        return self.call("ai_element_filter", data=data)

    def test_total_is_true_and_sizes_are_english_numbers(self):
        self.building.decimal_separator = ","
        answer = self.find(filterCategory="wall", maxElements=1)
        self.assertEqual((answer.data["total"], answer.data["hasMore"]), (9, True))
        self.assertEqual(
            (answer.records[0]["thickness"], answer.records[0]["boxHeight"]), (300, 3000)
        )
        self.assertTrue(answer.text.isascii())

    def test_no_match_is_an_empty_table(self):
        self.assertEqual(self.find(filterCategory="OST_Stairs").data["total"], 0)

    def test_box_in_both_forms_and_alone(self):
        low, high = at(4900, 3000, 100), at(5100, 5000, 200)
        points = self.find(filterCategory="Walls", boundingBoxMin=low, boundingBoxMax=high)
        self.assertEqual(column(points, "id"), [205])
        lines = {
            "boundingBoxMin": {"p0": low, "p1": low},
            "boundingBoxMax": {"p0": high, "p1": high},
        }
        self.assertEqual(column(self.find(**lines), "id"), [205, 302, 402, 403])
        self.assert_fails(self.find(boundingBoxMin=low), "invalid_arguments", "both corners")

    def test_type_id_filters_for_system_types_too(self):
        self.assertEqual(column(self.find(filterFamilySymbolId=120), "id"), [301])
        self.assertEqual(column(self.find(filterFamilySymbolId=101), "id"), [205])
        both = self.find(filterFamilySymbolId=121, includeTypes=True)
        self.assertEqual(column(both, "id"), [121, 302])
        self.assertEqual(self.find(filterFamilySymbolId=201).code, "invalid_arguments")

    def test_rooms_are_in_square_metres(self):
        kitchen = self.find(filterCategory="Rooms").records[1]
        self.assertEqual(
            (kitchen["area"], kitchen["volume"], kitchen["perimeter"]), (40, 108, 26000)
        )

    def test_bad_filters(self):
        self.assert_fails(self.find(), "invalid_arguments", "needs a filter")
        self.assert_fails(
            self.find(filterElementType="Wal"), "invalid_arguments", "no element class"
        )
        self.assertEqual(self.find(filterFamilySymbolId=2**31).code, "invalid_arguments")

    def test_a_total_that_takes_too_long_is_given_as_unknown(self):
        self.addin.fail("timeout", "ai_element_filter", seconds=0)
        answer = self.find(filterCategory="Walls", maxElements=2)
        self.assertEqual((answer.data["total"], column(answer, "id")), (None, [201, 202]))
        self.assertEqual(answer.json["skipped"][0]["what"], "the total")


class Quantities(StockCase):
    def test_rooms_are_metric_and_say_what_is_left_out(self):
        answer = self.call("export_room_data")
        meeting = answer.records[2]
        self.assertEqual((meeting["name"], meeting["department"]), ("会议室", "Sales"))
        self.assertEqual(
            (meeting["area"], meeting["volume"], meeting["perimeter"]), (56, 151.2, 30000)
        )
        self.assertEqual((answer.data["totalAreaM2"], answer.json["skippedCount"]), (144, 2))

    def test_each_room_flag_works_alone(self):
        unplaced = self.call("export_room_data", includeUnplacedRooms=True)
        self.assertEqual(column(unplaced, "id"), [401, 402, 403, 405])
        open_air = self.call("export_room_data", includeNotEnclosedRooms=True)
        self.assertEqual(column(open_air, "status")[3:], ["notEnclosed"])

    def test_a_volume_that_is_not_computed_is_not_zero(self):
        self.building.computes_volumes = False
        self.assertEqual(column(self.call("export_room_data"), "volume"), [None] * 3)

    def test_materials(self):
        floors = self.call(
            "get_material_quantities", categoryFilters=["floors"], includeElementIds=True
        )
        self.assertEqual(floors.data["rows"], [[902, "Concrete", "Concrete", 96, 14.4, 1, [220]]])
        self.building.selection = [205]
        picked = self.call(
            "get_material_quantities", categoryFilters=["Floors"], selectedElementsOnly=True
        )
        self.assertEqual(
            (picked.data["totalVolumeM3"], not_applied(picked)), (4.8, ["categoryFilters"])
        )

    def test_statistics_give_no_false_zero(self):
        self.building.add("ViewSheet", "OST_Sheets", "A101")
        answer = self.call("analyze_model_statistics", includeDetailedTypes=False)
        types = {record["category"]: record["types"] for record in answer.records}
        self.assertEqual((types["Doors"], types["Walls"]), (2, None))
        self.assertEqual([level["elevationMm"] for level in answer.data["levels"]], [0, 3000, 6000])
        self.assertEqual((answer.data["viewsAndSchedules"], answer.data["sheets"]), (3, 1))
        detailed = {one["category"]: one for one in self.call("analyze_model_statistics").records}
        self.assertEqual(detailed["Windows"]["byType"], [["Fixed", "1200 x 1500mm", 1]])
