"""Rules for every tool, and for what start-up loads."""

import json
import re
import subprocess
import unittest

from revit_mcp_stdio.protocol.jsontext import to_bytes
from revit_mcp_stdio.tools.core.schema import published
from tests import ROOT
from tests.support.client import SERVER, Client, clean_environment
from tests.tooling import generate

STOCK = json.loads((ROOT / "tests/standins/socket/stock-tool-arguments.json").read_bytes())


def schemas_in(schema):
    yield schema
    members = [*schema.get("properties", {}).values(), *schema.get("anyOf", ())]
    for member in (*members, schema.get("items"), schema.get("additionalProperties")):
        if isinstance(member, dict):
            yield from schemas_in(member)


def listed(*flags):
    with Client(*flags) as client:
        return client.tools()


class Catalogue(unittest.TestCase):
    def test_generated_files_match_the_records(self):
        for path, text in generate.generated_files().items():
            self.assertEqual(path.read_text("utf-8"), text, f"{path.name}: run make generate")

    def test_every_definition_suits_every_client(self):
        tools = generate.declared_tools()
        self.assertEqual(len({tool.name for tool in tools}), len(tools))
        for tool in tools:
            with self.subTest(tool.name):
                self.assertRegex(tool.name, r"^[a-z_]{1,40}$")
                self.assertTrue(10 < len(tool.description) <= 2048)
                self.assertEqual(tool.schema.keys() & {"anyOf", "oneOf", "allOf", "if"}, set())
                for schema in schemas_in(published(tool.schema)):
                    banned = {"$ref", "$defs", "oneOf", "allOf", "exclusiveMinimum"}
                    self.assertEqual(schema.keys() & banned, set())
                    self.assertNotIn("anyOf", json.dumps(schema.get("items")))
                    kinds = {alternative["type"] for alternative in schema.get("anyOf", ())}
                    self.assertEqual(kinds & {"array", "object"}, set())
                    self.assertTrue("anyOf" in schema or isinstance(schema["type"], str))
                    self.assertEqual("items" in schema, schema.get("type") == "array")
                    self.assertLessEqual(
                        set(schema.get("required", ())), set(schema.get("properties", ()))
                    )

    def test_the_default_list_is_cheap_and_covers_the_most_wanted_jobs(self):
        for addin in ("socket", "job"):
            tools = listed("--addin", addin)
            self.assertLessEqual(len(tools), 30)
            self.assertLessEqual(len(to_bytes({"tools": tools})), 17_900, addin)
            wanted = """query_elements aggregate_elements model_health parameter_fill_check
                export_view plan_parameter_writes apply_plan export_table import_table
                select_elements delete_elements run_batch send_code_to_revit search_tools"""
            self.assertLessEqual(set(wanted.split()), {tool["name"] for tool in tools})

    def test_the_stock_list_is_the_node_servers(self):
        names = {tool["name"] for tool in listed("--toolsets", "stock")}
        self.assertEqual(names, {*STOCK, "revit_status", "get_result"})

    def test_the_instructions_name_only_listed_tools(self):
        for flags in ([], ["--toolsets", "stock"], ["--read-only"]):
            with self.subTest(flags), Client(*flags) as client:
                named = set(re.findall(r"\w+_\w+", client.initialized["instructions"]))
                tools = {tool["name"] for tool in client.tools()}
                self.assertEqual(named - tools, {"outcome_unknown"})
                self.assertIn("revit_status", named)

    def test_start_up_loads_no_tool_and_no_slow_module(self):
        meta = {"io.modelcontextprotocol/protocolVersion": "2026-07-28",
                "io.modelcontextprotocol/clientCapabilities": {}}  # fmt: skip
        frame = to_bytes(
            {"jsonrpc": "2.0", "id": 1, "method": "tools/list", "params": {"_meta": meta}}
        )
        command = [SERVER[0], "-X", "importtime", *SERVER[1:]]
        done = subprocess.run(command, input=frame, capture_output=True, env=clean_environment())
        loaded = set(re.findall(r"\| +(\S+)\s*$", done.stderr.decode(), re.MULTILINE))
        self.assertIn(b"get_result", done.stdout)
        self.assertIn("json", loaded)
        slow = {
            "typing",
            "socket",
            "sqlite3",
            "argparse",
            "logging",
            "revit_mcp_stdio.tools.core.call",
        }
        self.assertEqual(loaded & slow, set())


class Search(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.client = Client()
        cls.addClassCleanup(cls.client.close)

    def test_browsing_reaches_a_schema_in_three_steps(self):
        toolsets = self.client.call("search_tools").records
        self.assertIn("stock", [row["toolset"] for row in toolsets])
        tools = self.client.all_records(self.client.call("search_tools", toolset="stock"))
        self.assertIn("create_grid", [row["name"] for row in tools])
        grid = self.client.call("search_tools", name="create_grid").data
        self.assertEqual(grid["callWith"], "call_write_tool")
        self.assertIn("xSpacing", grid["inputSchema"]["properties"])

    def test_everyday_words_rank_the_right_tool_among_the_first_three(self):
        questions = {
            "how many doors are on each level": "aggregate_elements",
            "add revision": "add_revision",
            "duplicate view": "create_views",
            "ducts hitting beams": "find_clashes",
            "count doors": "aggregate_elements",
            "list all pipes": "query_elements",
            "which families exist": "list_catalog",
            "property of this wall": "element_details",
            "insert windows": "create_point_based_element",
            "tagging rooms": "tag_all_rooms",
            "run some C#": "send_code_to_revit",
            "send a schedule to excel": "export_table",
            "screenshot of a floor plan": "export_view",
            "broken links": "links_status",
            "is the fire rating filled in everywhere": "parameter_fill_check",
            "hide furniture in a view": "set_view_visibility",
            "draw a wall": "create_wall",
            "material takeoff": "get_material_quantities",
            "colour rooms by department": "color_elements",
            "bulk edit parameters": "plan_parameter_writes",
        }
        for question, expected in questions.items():
            with self.subTest(question):
                found = self.client.call("search_tools", query=question).records
                self.assertIn(expected, [row["name"] for row in found[:3]])

    def test_a_search_admits_a_miss(self):
        note = self.client.call("search_tools", query="make the coffee").data["note"]
        self.assertRegex(note, "No tool mentions coffee.* send_code_to_revit")
        self.assertNotIn("note", self.client.call("search_tools", query="How many doors?").data)

    def test_mistakes_name_what_exists(self):
        self.assertIn("checks", self.client.call("search_tools", toolset="check").json["error"])
        unknown = self.client.call("call_read_tool", name="query_element")
        self.assertIn("Did you mean query_elements", unknown.json["error"])
        self.assertEqual(self.client.call("list_instances").code, "unsupported")
