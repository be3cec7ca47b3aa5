"""Text notes and revision clouds. Expected values come from AnnotationExtras.cs."""

from tests.hosted.selecting import SelectorTest, when


class Annotations(SelectorTest):
    extras = ("NotesAndClouds",)
    category = "Text Notes"

    def test_a_notes_text_is_read_and_searched(self):
        for name in ("Text", "text"):
            self.assertEqual(self.column(name), {8801: "Verify on site", 8802: "See RFI 30"})
        self.assertEqual(self.found(when("Text", "contains", "rfi")), [8802])
        self.assertEqual(self.found(when("Text", "matches", "site$")), [8801])

    def test_the_details_of_a_note_have_its_text(self):
        rows = self.read("element_details", id=8802)["parameters"]["rows"]
        self.assertEqual([row[2].strip() for row in rows if row[1] == "Text"], ["See RFI 30"])

    def test_an_annotation_names_its_view(self):
        self.assertEqual(set(self.column("ownerView").values()), {"Level 1"})
        self.assertEqual(set(self.column("ownerView.sheet").values()), {"A101"})
        self.assertEqual(set(self.column("ownerView", categories=["Doors"]).values()), {None})

    def test_a_cloud_in_a_view_is_on_that_views_sheet(self):
        sheets = self.column("sheet", categories=["Revision Clouds"])
        self.assertEqual(sheets, {8811: "A101", 8812: "A101"})
