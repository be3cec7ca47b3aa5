"""A lookup that is disabled or thin neither stops a clear request nor makes an answer false."""

from revit_mcp_stdio.tools.toolsets.session import status
from tests.standins.socket import large_building
from tests.standins.socket.case import StockCase, column, door, not_applied, slab, wall
from tests.standins.socket.commands import COMMANDS, ai_result

BAY = {"levelName": "Level 2", "xMin": 0, "xMax": 6000, "yMin": 0, "yMax": 4000, "spacing": 1000}
LINES = "create_line_based_element"


def skipped(answer):
    return [entry["what"] for entry in answer.json.get("skipped", ())]


class Disabled(StockCase):
    def enable_only(self, *methods):
        self.addin.disabled = set(COMMANDS) - set(methods)

    def test_the_status_names_every_command_of_the_add_in(self):
        named = {*status.MALFORMED_READS, *status._NEVER_PROBED, "get_current_view_info"}
        self.assertEqual(named, {*COMMANDS, "send_code_to_revit"})

    def test_a_type_id_needs_no_lookup(self):
        for tool, item in (
            (LINES, wall(typeId=103)),
            ("create_point_based_element", door(typeId=121)),
            ("create_surface_based_element", slab(typeId=111)),
        ):
            self.enable_only(tool)
            answer = self.call(tool, data=[item])
            self.assertEqual(self.building.get(column(answer, "id")[0]).type.id, item["typeId"])
            self.assertIn("checking the type", skipped(answer))

    def test_a_surface_goes_by_its_categorys_plain_name(self):
        answer = self.call("create_surface_based_element", data=[slab(category="Floors")])
        self.assertEqual(answer.data["total"], 1)

    def test_a_wrong_type_id_that_cannot_be_checked_builds_nothing(self):
        self.enable_only(LINES)
        answer = self.call(LINES, data=[wall(typeId=999)])
        self.assert_fails(answer, "revit_error", "0 of 1", "Check typeId")
        self.assertEqual(len(self.building.instances("OST_Walls")), 9)

    def test_an_offset_that_may_have_been_ignored_is_named(self):
        self.enable_only("create_point_based_element")
        desk = door(typeId=123, width=0, height=0, baseOffset=100)
        answer = self.call("create_point_based_element", data=[desk])
        self.assertEqual(not_applied(answer), ["baseOffset"])

    def test_rooms_are_still_tagged_on_their_own_levels(self):
        self.enable_only("tag_rooms")
        self.assertEqual(self.call("tag_all_rooms", roomIds=[401, 402]).data["total"], 2)
        tags = self.building.instances("OST_RoomTags")
        self.assertEqual({tag.host.id: tag.view.id for tag in tags}, {401: 41, 402: 40})
        self.assertEqual(self.call("tag_all_rooms").code, "command_disabled")

    def test_a_room_is_not_left_to_the_add_ins_choice_of_level(self):
        self.enable_only("create_room")
        room = {"name": "Loft", "location": {"x": 1000, "y": 1000, "z": 2000}}
        for one in (room, {**room, "levelId": 0}):
            self.assertEqual(self.call("create_room", data=[one]).code, "command_disabled")
        self.assertNotIn("create_room", self.addin.methods)

    def test_the_open_plan_is_tagged_without_the_filter(self):
        self.addin.disabled.add("ai_element_filter")
        self.assertEqual(column(self.call("tag_all_rooms"), "roomId"), [402, 403])

    def test_an_unchecked_tag_type_is_not_vouched_for(self):
        self.enable_only("tag_walls")
        data = self.call("tag_all_walls", tagTypeId="130").data
        self.assertEqual((data["total"], data["tagType"]), (5, None))

    def test_framing_finds_its_level_in_the_statistics(self):
        self.enable_only("create_structural_framing_system", "analyze_model_statistics")
        answer = self.call("create_structural_framing_system", BAY, beamTypeName="Timber")
        self.assertEqual((answer.data["level"], answer.data["elevationMm"]), ("Level 2", 3000))
        self.assertEqual(not_applied(answer), ["beamTypeName"])

    def test_a_rollback_is_an_error_without_the_selection_too(self):
        self.building.rolls_back = True
        self.addin.disabled.add("operate_element")
        self.assert_fails(self.call(LINES, data=[wall()]), "revit_error", "rolled")


class Thin(StockCase):
    def list_only(self, *elements):
        self.addin.answer("ai_element_filter", ai_result(elements, ""))

    def test_a_thickness_that_the_type_itself_reports_chooses_it(self):
        sizes = [{"Name": "厚度", "Value": "175"}]
        self.list_only({"Id": 102, "TypeId": -1, "Parameters": sizes})
        answer = self.call(LINES, data=[wall(thickness=175)])
        self.assertEqual((column(answer, "typeId"), not_applied(answer)), ([102], []))

    def test_an_element_that_the_list_drops_is_not_called_rolled_back(self):
        self.list_only()
        answer = self.call(LINES, data=[wall(typeId=101)])
        self.assertEqual((answer.data["total"], self.building.selection), (1, []))
        self.assertIn("reading 5001 back", skipped(answer))

    def test_a_failing_filter_is_not_a_closed_model(self):
        self.addin.answer("ai_element_filter", {"Success": False, "Message": "Out of memory"})
        self.assertIs(self.call("revit_status").data["documentOpen"], True)
        self.assertEqual(self.call(LINES, data=[wall(typeId=101)]).data["total"], 1)


class Selection(StockCase):
    def delete(self, *ids):
        return self.confirmed("delete_element", elementIds=ids)

    def test_one_that_does_not_follow_proves_nothing(self):
        self.addin.answer("get_selected_elements", [])
        self.assertEqual(self.delete(320).data["deletedIfPresent"], [320])
        self.assertIsNone(self.building.get(320))
        answer = self.call("operate_element", data={"action": "Select", "elementIds": [201]})
        self.assertEqual((answer.data["count"], self.building.selection), (None, [201]))

    def test_one_that_is_stuck_is_no_rollback(self):
        self.addin.answer("get_selected_elements", [{"Id": 320, "Name": "", "Category": None}])
        answer = self.delete(320)
        self.assertEqual((answer.data["total"], skipped(answer)), (1, ["confirming the deletion"]))

    def test_an_empty_one_is_empty_again_after_a_failure(self):
        self.addin.answer("delete_element", {"deleted": True, "count": 1})
        answer = self.delete(320)
        self.assert_fails(answer, "revit_error", "rolled")
        self.assertEqual(answer.json["data"]["deletedWithDependents"], 0)
        self.assertEqual(self.building.selection, [])

    def test_deleting_what_is_selected_never_moves_it(self):
        self.building.selection = [320, 310]
        self.assertEqual(column(self.delete(320), "id"), [320])
        self.assertEqual((self.building.selection, self.addin.sent("operate_element")), ([310], []))

    def test_one_too_large_to_put_back_is_left_alone(self):
        self.addin.reset(large_building(1000))
        self.addin.building.selection = list(range(5001, 7001))
        self.assertEqual(self.delete(320).data["deletedIfPresent"], [320])
        self.assertEqual(len(self.addin.building.selection), 2000)
