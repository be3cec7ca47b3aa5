"""Names and numbers, as an agent takes them from a user's request."""

from tests.hosted.actions import ActionCase
from tests.hosted.selecting import when

SCHEME = """
var view = (View)document.GetElement(new ElementId(Convert.ToInt64(parameters[0])));
var id = view.GetColorFillSchemeId(new ElementId(BuiltInCategory.OST_Rooms));
return ((ColorFillScheme)document.GetElement(id)).GetEntries().ToDictionary(
    each => each.GetStringValue(),
    each => $"#{each.Color.Red:X2}{each.Color.Green:X2}{each.Color.Blue:X2}");
"""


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

    def test_level_colours_walls_as_it_does_doors(self):
        for category, count in (("Walls", 5), ("Doors", 3)):
            done = self.do("color_by_value", view="Level 1", categories=[category], field="level")
            self.assertEqual([row[::2] for row in done["legend"]["rows"]], [["Level 1", count]])

    def test_rooms_are_coloured_by_a_scheme_that_no_other_view_shows(self):
        self.open("sample", "RoomColorScheme")
        office = self.stored(690)
        rooms = {"view": "Level 1", "categories": ["Rooms"], "field": "Name"}
        for color in ("#0000D0", "#D00000"):
            done = self.do("color_by_value", **rooms, colors={"office": color})
            self.assertEqual(done["colorScheme"], "Colour - Name")
        shown = {value: color for value, color, _ in done["legend"]["rows"]}
        self.assertEqual((list(shown), shown["Office"]), (["Meeting", "Office"], "#D00000"))

        upper = {**rooms, "view": "Level 2"}
        self.refused("invalid_arguments", "controls the colour scheme", "color_by_value", **upper)
        done = self.do("color_by_value", **upper, templateMode="edit_template")
        self.assertEqual(done["colorScheme"], "Colour - Name (2)")
        self.assertEqual(list(self.host.run(SCHEME, 4002)), ["Terrace"])
        self.assertEqual((self.host.run(SCHEME, 4001), self.stored(690)), (shown, office))

        seats = self.do("color_by_value", **{**rooms, "field": "Seats"})["legend"]["rows"]
        self.assertEqual([row[0] for row in seats], [6, 12])
        mixed = {**rooms, "categories": ["Rooms", "Walls"]}
        self.refused("invalid_arguments", "a call of their own", "color_by_value", **mixed)
