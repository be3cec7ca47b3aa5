"""The official Python SDK's client calls all 26 stock tools through the real server."""

import asyncio
import json
import tempfile
import unittest

from mcp import ClientSession, StdioServerParameters, stdio_client

from tests import ROOT
from tests.hosted.harness import ScriptHost
from tests.standin import StandIn
from tests.standin.case import at, door, records, slab, wall
from tests.support.client import SERVER, clean_environment

GRID = {"xCount": 2, "xSpacing": 6000, "xStartLabel": "B", "yCount": 1, "ySpacing": 1}
BAY = {"levelName": "Roof", "xMin": 0, "xMax": 6000, "yMin": 0, "yMax": 4000, "spacing": 1000}
STUDY = {"name": "Study", "location": at(9000, 4000, 3000)}
SPAN = {"startPoint": at(0, 6000), "endPoint": at(5000, 6000)}
# The tool, its arguments, and values expected in its data or in the first row of its table.
CALLS = [
    ("say_hello", {"message": "Hi"}, {"shown": "Hi"}),
    ("get_current_view_info", {}, {"name": "Level 1"}),
    ("get_current_view_elements", {"modelCategoryList": ["OST_Walls"]}, {"length": 12000}),
    ("get_available_family_types", {"categoryList": ["OST_Doors"]}, {"id": 120, "total": 2}),
    ("ai_element_filter", {"data": {"filterCategory": "OST_Floors"}}, {"thickness": 150}),
    ("export_room_data", {}, {"totalAreaM2": 144}),
    ("get_material_quantities", {"categoryFilters": ["OST_Floors"]}, {"totalVolumeM3": 14.4}),
    ("analyze_model_statistics", {}, {"document": "Sample House"}),
    ("operate_element", {"data": {"elementIds": [320], "action": "Select"}}, {"count": 1}),
    ("get_selected_elements", {}, {"id": 320}),
    ("create_dimensions", {"dimensions": [SPAN]}, {"measured": 5000}),
    ("create_line_based_element", {"data": [wall()]}, {"typeId": 101}),
    ("create_point_based_element", {"data": [door()]}, {"typeId": 120}),
    ("create_surface_based_element", {"data": [slab()]}, {"typeId": 111}),
    ("create_level", {"data": [{"name": "Attic", "elevation": 9000}]}, {"elevation": 9000}),
    ("create_grid", {**GRID, "yStartLabel": "2"}, {"name": "B", "total": 3}),
    ("create_room", {"data": [STUDY]}, {"level": "Level 2", "area": 48}),
    ("create_structural_framing_system", {**BAY, "beamTypeName": "W310"}, {"level": "Roof"}),
    ("tag_all_walls", {}, {"total": 6}),
    ("tag_all_rooms", {}, {"total": 2}),
    ("color_elements", {"categoryName": "Walls", "parameterName": "Type"}, {"elements": 6}),
    ("delete_element", {"elementIds": ["205"]}, {"deletedWithDependents": 3}),
    ("store_project_data", {"project_name": "P"}, {"project_id": 1}),
    ("store_room_data", {"project_name": "P", "rooms": [{"room_id": "1"}]}, {"total_rooms": 1}),
    ("query_stored_data", {"query_type": "stats"}, {"total_projects": 1, "total_rooms": 1}),
]


async def through_sdk(port, calls):
    """(is an error, text) for each call."""
    answers = []
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--port", str(port), "--toolsets", "stock", "--data-dir", folder, "--wait", "300"]
        server = StdioServerParameters(
            command=SERVER[0], args=[*SERVER[1:], *flags], env=clean_environment()
        )
        async with stdio_client(server) as streams, ClientSession(*streams) as session:
            await session.initialize()
            for name, arguments in calls:
                result = (await session.call_tool(name, arguments)).model_dump(by_alias=True)
                answers.append((result["isError"], result["content"][0]["text"]))
    return answers


class OfficialClient(unittest.TestCase):
    def test_these_are_all_the_stock_tools(self):
        stock = json.loads((ROOT / "tests/standin/stock-tool-arguments.json").read_bytes())
        self.assertEqual({"send_code_to_revit", *(name for name, _, _ in CALLS)}, set(stock))

    def test_the_commands_against_the_stand_in(self):
        with StandIn() as addin:
            answers = asyncio.run(through_sdk(addin.port, [call[:2] for call in CALLS]))
            self.assertEqual(addin.dialogs, ["Hi"])
        for (name, _, expected), (failed, text) in zip(CALLS, answers):
            with self.subTest(name):
                self.assertFalse(failed, text)
                data = json.loads(text)["data"]
                values = {**data, **records(data)[0]} if "rows" in data else data
                self.assertEqual({key: values[key] for key in expected}, expected)

    def test_a_script_against_the_script_host(self):
        scripts = ["return 6 * 7;", 'var a = 1;\nint b = "x";\nreturn a;']
        with ScriptHost() as host:
            calls = [("send_code_to_revit", {"code": code}) for code in scripts]
            good, bad = asyncio.run(through_sdk(host.port, calls))
        self.assertFalse(good[0], good[1])
        self.assertTrue(good[1].startswith("Code execution successful!\nResult: 42"), good[1])
        self.assertTrue(bad[0], bad[1])
        self.assertRegex(bad[1], r"(?is)^Code execution failed: .*line 2")
