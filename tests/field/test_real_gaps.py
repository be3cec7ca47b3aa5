"""What Snowdon has that an answer must point out, or get past."""

from tests.field import test_true_answers as base
from tests.hosted.selecting import when


class SnowdonGaps(base.RealModelTest):
    dump = base.SNOWDON

    def test_panels_without_area_are_pointed_out(self):
        panels = self.model.built("Curtain Panels")
        empty = sum(not panel.field("Area") for panel in panels)
        for answer in (
            self.total("Curtain Panels"),
            self.total("Curtain Panels", groupBy=["type"], numericField="Area"),
            self.query("Curtain Panels"),
        ):
            self.assertIn(f"includes {empty} curtain panels with no area", answer.data["hint"])
        rest = self.total("Curtain Panels", parameterFilters=[when("Area", "greater", 0)]).data
        self.assertEqual((rest["matchedElements"], rest.get("hint")), (len(panels) - empty, None))

    def test_sizes_in_doubt_are_in_feet_too_in_an_imperial_answer(self):
        for units, has_feet in (("imperial", True), ("metric", False)):
            answer = self.query("Doors", fields=["Width"], units=units)
            self.assertEqual("1828.8 mm (6 ft)" in str(answer.json["skipped"]), has_feet)

    def test_the_sheet_list_is_one_page(self):
        data = self.client.call("list_views", viewType="DrawingSheet").data
        self.assertEqual((len(data["rows"]), data["hasMore"]), (55, False))

    def test_grids_without_curves_stop_no_comparison(self):
        items = self.client.call("compare_link_datums", link="Structural").data["items"]
        statuses = {(item["kind"], item["status"]) for item in items}
        self.assertLessEqual({("level", "aligned"), ("grid", "unsupported")}, statuses)
        self.assertNotIn(("grid", "aligned"), statuses)
