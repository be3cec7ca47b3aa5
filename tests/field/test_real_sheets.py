"""A room data sheet made in LibreOffice, loaded into Snowdon Towers."""

import tempfile
import unittest
from pathlib import Path

from tests.field import dumps
from tests.hosted.harness import ScriptHost
from tests.support.client import Client
from tests.support.libreoffice import room_data_sheets

ROOMS = {"categories": ["Rooms"]}


class RoomData(unittest.TestCase):
    def test_each_room_gets_its_row_in_one_undo_entry(self):
        model = dumps.model("snowdon-architectural.jsonl.gz")
        *numbers, without_row = (room.field("Number") for room in model.built("Rooms"))
        rooms = [(one, f"Terrazzo {one}", 8.25 + index / 4) for index, one in enumerate(numbers)]
        with tempfile.TemporaryDirectory() as folder, ScriptHost(dump=model.path) as host:
            sheets = room_data_sheets(
                Path(folder), [*rooms, ("999", "Oak", 9.0)], "Floor Finish", "ft"
            )
            with Client("--port", host.port, "--wait", 280) as client:
                arguments = {"key": "Number", "where": ROOMS}
                for path in sheets:
                    answer = client.call("import_table", path=str(path), **arguments)
                    plan = answer.data
                    self.assertLess(len(answer.text), 5000)
                    self.assertEqual(plan["counts"], {"CONFIRMED": 2 * len(rooms)})
                    self.assertEqual([key for _, key in plan["keysWithNoElement"]["rows"]], ["999"])
                    self.assertEqual(
                        [key for _, key in plan["elementsWithNoRow"]["rows"]], [without_row]
                    )
                client.call("apply_plan", contextToken=plan["contextToken"])
                fields = ["Number", "Floor Finish", "Limit Offset"]
                held = client.call("query_elements", fields=fields, units="imperial", **ROOMS)
                self.assertLessEqual(set(rooms), {tuple(row[1:]) for row in held.data["rows"]})
                self.assertEqual(len(host.undo_entries()), 1)
