"""The stock tools on the add-in's English forks, and in a model whose ids need 64 bits."""

import json
import unittest

from tests.standins.socket.builds import CuttingIds, EnglishFork
from tests.standins.socket.case import at, column, wall
from tests.support.client import Client


class Case(unittest.TestCase):
    def start(self, kind):
        self.addin = kind().__enter__()
        self.addCleanup(self.addin.__exit__)
        client = Client("--port", self.addin.port)
        self.addCleanup(client.close)
        self.call = client.call

    def find(self, **data):
        return self.call("ai_element_filter", data=data)


class English(Case):
    def setUp(self):
        self.start(EnglishFork)

    def test_no_match_is_an_empty_table_in_either_forks_words(self):
        for self.addin.no_match in (EnglishFork.no_match, "No elements matching the criteria"):
            self.assertEqual(self.find(filterCategory="Stairs").data["total"], 0)

    def test_a_plan_lists_its_elements_though_it_shows_no_level(self):
        self.assertGreater(self.call("get_current_view_elements").data["total"], 0)

    def test_the_first_rooms_of_a_model(self):
        building = self.addin.building
        for room in building.instances("OST_Rooms"):
            del building.elements[room.id]
        rooms = [{"name": name, "location": at(x, 2000)} for name, x in (("A", 2000), ("B", 8000))]
        answer = self.call("create_room", data=rooms)
        self.assertEqual((answer.data["total"], list(answer.json)), (2, ["data"]))

    def test_sizes_and_unknown_names(self):
        first = self.find(filterCategory="Walls").records[0]
        self.assertTrue(first["thickness"] > 0 and first["boxHeight"] > 0, first)
        self.assertEqual(self.find(filterElementType="Wal").code, "invalid_arguments")


class Refusals(Case):
    def test_no_model_in_a_forks_wording(self):
        self.start(EnglishFork)
        said = "Command 'x' failed: Value cannot be null. (Parameter 'o'). Check the MCP log."
        reply = {"error": {"code": -32603, "message": said}, "id": None}
        self.addin.fail("nonsense", reply=json.dumps(reply).encode())
        self.assertEqual(self.call("get_current_view_info").code, "no_document")

    def test_a_script_failure_that_never_varies_is_soon_given_up(self):
        self.start(EnglishFork)
        answer = self.call("send_code_to_revit", code="return 1;")
        self.assertIn("The stand-in runs no C#", answer.text)
        self.assertEqual(len(self.addin.requests), 12)
        self.assertEqual(self.call("send_code_to_revit", code="return 1;").text, answer.text)
        self.assertEqual(len(self.addin.requests), 13)


class WideIds(Case):
    def setUp(self):
        self.start(CuttingIds)

    def test_new_and_found_elements_have_their_whole_ids(self):
        older = column(self.find(filterCategory="Walls"), "id")[0]
        # Cut, the first is an older wall's id and the second is negative.
        for y, whole in ((10_000, 2**32 + older), (12_000, 2**32 + 2**31 + 7)):
            self.addin.building.next_id = whole - 1
            made = self.call("create_line_based_element", data=[wall(y)])
            self.assertEqual([record["id"] for record in made.records], [whole])
            found = self.find(filterCategory="Walls")
            self.assertEqual([column(found, "id").count(one) for one in (older, whole)], [1, 1])
            self.assertNotIn("typeId", found.data["columns"])
            self.assertIn("64-bit", found.json["skipped"][0]["reason"])

    def test_an_id_that_synchronising_changed_is_kept_only_if_it_cannot_have_been_cut(self):
        listed = [
            {
                "Id": given,
                "UniqueId": f"5d1f0c3a-7b42-4e19-9a66-0c8e2f41b7d3-{first:08x}",
                "Name": "A",
            }
            for given, first in ((900, 800), (900, 2**32 + 800), (-900, 800))
        ]
        self.addin.answer("ai_element_filter", {"Success": True, "Response": listed})
        found = self.find(filterCategory="Walls")
        self.assertEqual((column(found, "id"), found.json["skippedCount"]), ([900, None, None], 2))
