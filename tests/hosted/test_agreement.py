"""Rules that several tools, or both C# and Python, apply. Each must give the same answer."""

from revit_mcp_stdio.tools.addins.script.programs import Program
from revit_mcp_stdio.tools.addins.script.routines import READING
from revit_mcp_stdio.tools.addins.script.running import run_read
from revit_mcp_stdio.tools.revit.fields import is_filled
from tests.hosted.actions import ActionCase

BLANKS = """using System.Linq;
namespace RevitMcp { static class Entry { public static object Run(Job job) =>
    Enumerable.Range(0, 0x10000).Where(code => !Parameters.IsFilled($" {(char)code}")).ToList();
} }"""


class Links(ActionCase):
    def test_a_cad_file_from_a_server_is_a_link_to_every_tool(self):
        self.open("sample", "ServedCad")
        listed = {one["typeId"]: one["isLinked"] for one in self.do("links_status")["cadLinks"]}
        self.assertEqual(listed, {711: True, 712: False, 713: True})
        self.assertEqual(self.do("model_health")["counts"]["linksCad"], 2)
        removed = self.confirm("remove_links", links="*", kinds=["cad"])
        self.assertEqual(removed["verification"]["changed"], [711, 713, 7101, 7103])

    def test_a_read_takes_each_name_that_a_write_takes(self):
        for name in ("Structure.rvt", "STRUCTURE.RVT", " structure ", 701):
            with self.subTest(name):
                self.open()
                self.assertEqual(self.do("compare_link_datums", link=name)["link"]["id"], 7001)
                removed = self.confirm("remove_links", links=[name])
                self.assertEqual(removed["verification"]["changed"], [701, 7001])

    def test_a_cloud_link_has_one_path(self):
        self.open("sample", "LinkInTheCloud")
        listed = {one["typeId"]: one["path"] for one in self.do("links_status")["rvtLinks"]}
        ((*_, planned),) = self.do("reload_links", links=["Site"])["plan"]["rows"]
        self.assertEqual([planned, listed[704]], ["Autodesk Docs://Harbour/Site.rvt"] * 2)


class Levels(ActionCase):
    def test_a_write_finds_the_level_that_a_read_gives(self):
        self.open("sample", "FreeRailing")
        self.do("set_parameter", elementId=6501, parameter="level", value="Level 2")
        read = self.do("query_elements", elementIds=[6501], fields=["level"])
        self.assertEqual(read["rows"], [[6501, "Level 2"]])

    def test_an_element_is_shown_in_a_plan_of_the_level_that_a_read_gives(self):
        self.open("sample", "Beam", "UpperViewRange")
        self.assertEqual(self.do("show_elements", elementIds=[2301])["activeView"], "Level 2")


class Hosts(ActionCase):
    def test_a_stair_holds_its_railing_as_a_wall_holds_its_door(self):
        self.open("sample", "StairWithRailing")
        turned = self.do("rotate_elements", elementIds=[2001, 2201, 6305], angleDeg=90)
        self.assertEqual(turned["skipped"], {"hosted": [2001, 6305]})
        together = self.do("rotate_elements", elementIds=[6301, 6305], angleDeg=90)
        self.assertEqual(together["positionNotChecked"], [6301, 6305])


class Templates(ActionCase):
    def test_each_tool_offers_the_modes_that_it_has(self):
        calls = {
            "color_by_value": ({"categories": ["Walls"], "field": "Mark"}, ""),
            "set_view_visibility": (
                {"hideCategories": ["Doors"]},
                ", duplicate_view (change a copy)",
            ),
        }
        for tool, (arguments, copy) in calls.items():
            advice = (
                "in 'Level 2'. Give templateMode: detach (drop the template from this view)"
                f"{copy} or edit_template (change the template, used by 1 view)."
            )
            self.refused("invalid_arguments", advice, tool, view=4002, **arguments)


class Parameters(ActionCase):
    def test_a_write_takes_each_spelling_of_the_type_prefix_that_a_read_takes(self):
        for width, name in enumerate(("TYPE.Width", "type. Width", "Type . Width"), 950):
            with self.subTest(name):
                self.do("set_parameter", elementId=2001, parameter=name, value=width)
                read = self.do("query_elements", elementIds=[2001], fields=[name])
                self.assertEqual(read["rows"], [[2001, width]])

    def test_a_filter_takes_each_spelling_of_a_dotted_field_alike(self):
        self.do("set_parameter", elementId=1001, parameter="Unconnected Height", value=9000)
        for name in ("host.levelsSpanned", "Host. LevelsSpanned"):
            spans = [{"parameter": name, "operator": "equals", "value": "Level 2"}]
            found = self.do("query_elements", categories=["Doors"], parameterFilters=spans)
            self.assertEqual(found["total"], 3, name)

    def test_marks_that_a_plan_tells_apart_are_no_duplicates(self):
        for door, mark in ((2001, "Maße"), (2002, "Masse"), (2003, "MASSE")):
            self.do("set_parameter", elementId=door, parameter="Mark", value=mark)
        twins = [{"parameter": "Mark", "operator": "duplicate"}]
        found = self.do("query_elements", categories=["Doors"], parameterFilters=twins)
        self.assertEqual([row[0] for row in found["rows"]], [2002, 2003])

    def test_a_plan_knows_each_parameter_that_changes_the_type(self):
        for name in ("Type", "Family and Type"):
            writes = [
                {"elementId": 2001, "parameter": name, "value": "800 x 2100mm"},
                {"elementId": 2001, "parameter": "Width", "value": 950},
            ]
            answer = self.client.call("plan_parameter_writes", writes=writes)
            self.assertIn("type that this plan replaces", answer.text)

    def test_a_batch_knows_them_too(self):
        def steps(kind):
            values = (("Type", kind), ("Width", 950))
            door = {"command": "set-parameter", "elementId": 2001}
            return [{**door, "parameter": name, "value": new} for name, new in values]

        same = self.do("query_elements", elementIds=[2001], fields=["type"])["rows"][0][1]
        retyping = steps("800 x 2100mm")
        self.refused("invalid_arguments", "an earlier step replaces", "run_batch", steps=retyping)
        self.do("run_batch", steps=steps(same))

    def test_dashes_are_in_doubt_only_in_a_sheets_number_and_name(self):
        self.open("sample", "ViewportsWithDashes")
        for part in ("NUMBER", "NAME", "COLLECTION"):
            with self.subTest(name := f"VIEWPORT_SHEET_{part}"):
                read = self.client.call("query_elements", categories=["Viewports"], fields=[name])
                self.assertEqual("It is placed" in read.text, part != "COLLECTION")

    def test_a_legend_gives_a_small_number_as_a_read_does(self):
        self.do("set_parameter", elementId=1001, parameter="Fill Volume", value=0.0123456)
        read = self.do("query_elements", elementIds=[1001], fields=["Fill Volume"])
        done = self.do("color_by_value", view="Level 1", categories=["Walls"], field="Fill Volume")
        self.assertIn(read["rows"][0][1], [row[0] for row in done["legend"]["rows"]])

    def test_the_same_text_is_blank_in_revit_and_here(self):
        program = Program()
        program.sources = {**Program(*READING).sources, "Entry": BLANKS}
        in_revit = run_read(self.new_call(self.host.port), program, {})
        here = [code for code in range(0x10000) if not is_filled(f" {chr(code)}")]
        # Python also strips four control characters that nobody can type.
        self.assertEqual(sorted([*in_revit, 0x1C, 0x1D, 0x1E, 0x1F]), here)
