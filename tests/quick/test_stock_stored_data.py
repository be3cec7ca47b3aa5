"""The stored-data tools, which never ask Revit."""

import sqlite3
from contextlib import closing
from pathlib import Path

from tests.standins.socket.case import StockCase, column


class StoredData(StockCase):
    def setUp(self):
        super().setUp()
        self.file = Path(self.client.data_dir, "revit-data.db")
        self.file.unlink(missing_ok=True)

    def tearDown(self):
        self.assertEqual(self.addin.requests, [])

    def query(self, query_type, **arguments):
        return self.call("query_stored_data", query_type=query_type, **arguments)

    def test_a_read_creates_no_file(self):
        self.assertEqual(self.query("stats").data, {"total_projects": 0, "total_rooms": 0})
        self.assertFalse(self.file.exists())

    def test_an_update_keeps_what_it_omits(self):
        name = "Tür'); DROP TABLE rooms; --"
        first = self.call("store_project_data", project_name=name, author="A", metadata={"k": "值"})
        project = self.call("store_project_data", project_name=name, client_name="").data["project"]
        self.assertEqual((project["author"], project["client_name"]), ("A", ""))
        self.assertEqual((project["id"], project["metadata"]), (1, {"k": "值"}))
        self.assertEqual(project["timestamp"], first.data["project"]["timestamp"])

    def test_rooms_keep_zero_and_omitted_fields(self):
        self.call("store_project_data", project_name="P")
        rooms = [
            {"room_id": "1", "room_number": "9", "area": 0},
            {"room_id": "2", "room_number": "10"},
        ]
        self.call("store_room_data", project_name="P", rooms=rooms)
        update = self.call(
            "store_room_data", project_name="P", rooms=[{"room_id": "1", "level": "L"}]
        )
        self.assertEqual((update.data["rooms_stored"], update.data["total_rooms"]), (1, 2))
        stored = self.query("rooms_by_project_name", project_name="P")
        self.assertEqual(
            (column(stored, "area"), column(stored, "level")), ([None, 0], [None, "L"])
        )

    def test_a_missing_project_is_an_error(self):
        self.call("store_project_data", project_name="P")
        for answer in (
            self.call("store_room_data", project_name="Q", rooms=[{"room_id": "1"}]),
            self.query("project_by_name", project_name="Q"),
            self.query("rooms_by_project_id", project_id=7),
        ):
            self.assert_fails(answer, "invalid_arguments", "P (id 1)")
        self.assert_fails(self.query("project_by_id"), "invalid_arguments", "needs project_id")

    def test_a_database_of_the_node_server_opens_whole(self):
        with closing(sqlite3.connect(self.file)) as database:
            database.executescript(
                """
                CREATE TABLE projects (id INTEGER PRIMARY KEY AUTOINCREMENT, project_name,
                    project_path, project_number, project_address, client_name, project_status,
                    author, timestamp, last_updated, metadata);
                CREATE TABLE rooms (id INTEGER PRIMARY KEY AUTOINCREMENT, project_id, room_id,
                    room_name, room_number, department, level, area, perimeter, occupancy,
                    comments, timestamp, metadata, UNIQUE(project_id, room_id));
                INSERT INTO projects (id, project_name, timestamp, last_updated, metadata) VALUES
                    (4, 'Old', 1700000000123, 1700000000123, '{"storeys":3}'),
                    (5, 'Old', 0, 0, NULL);
                INSERT INTO rooms (project_id, room_id, area, timestamp) VALUES (5, 'r', 12.5, 0);
                """
            )
        old = self.query("project_by_id", project_id=4).data
        self.assertEqual(
            (old["timestamp"], old["metadata"]), ("2023-11-14T22:13:20.123Z", {"storeys": 3})
        )
        self.assertEqual(column(self.query("all_projects"), "id"), [4, 5])
        room = self.query("all_rooms").records[0]
        self.assertEqual((room["project_name"], room["area"]), ("Old", 12.5))

    def test_a_damaged_file_is_left_alone(self):
        self.file.write_bytes(b"not a database" * 20)
        self.assert_fails(
            self.call("store_project_data", project_name="P"), "file_error", "revit-data.db"
        )
        self.assertEqual(self.file.read_bytes(), b"not a database" * 20)
