"""Names and numbers, as an agent takes them from a user's request."""

from tests.hosted.actions import ActionCase
from tests.hosted.selecting import when


class EverydayNames(ActionCase):
    def rooms(self, *conditions):
        found = self.do("query_elements", categories=["Rooms"], parameterFilters=list(conditions))
        return [row[0] for row in found["rows"]]

    def test_a_letter_after_a_rooms_number_is_no_unit(self):
        self.do("set_parameter", elementId=3002, parameter="Number", value="101A")
        first_floor = when("Number", "at-least", "100"), when("Number", "less", "200")
        self.assertEqual(self.rooms(*first_floor), [3001, 3002])
        self.assertEqual(self.rooms(when("Number", "at-most", "101")), [3001])
        self.assertEqual(self.rooms(when("Number", "greater", "101a")), [3003, 3004])

    def test_a_views_kind_tells_namesakes_apart(self):
        self.do("create_views", views=[{"kind": "ceiling", "name": "Level 1", "level": "Level 1"}])
        doors = {"categories": ["Doors"]}
        self.refused("invalid_arguments", "More than one", "tag_elements", view="Level 1", **doors)
        tags = self.do("tag_elements", view="FloorPlan: Level 1", **doors)["tagIds"]
        self.assertEqual({self.stored(tag)["OwnerViewId"] for tag in tags}, {4001})
