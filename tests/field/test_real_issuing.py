"""Scheduling and exporting Snowdon Towers, checked against the read tools."""

import tempfile
import unittest
from pathlib import Path

from tests.field import DATA
from tests.hosted.harness import ScriptHost
from tests.support.client import Client


class Snowdon(unittest.TestCase):
    def test_every_sheet_gets_its_own_pdf_and_a_schedule_lists_what_a_query_finds(self):
        with (
            ScriptHost(dump=DATA / "models/snowdon-architectural.jsonl.gz") as host,
            Client("--port", host.port) as client,
            tempfile.TemporaryDirectory() as folder,
        ):
            name = "{Project Number}_{Sheet Number}_{Sheet Name}"
            client.call("export_files", format="pdf", sheets=["*"], folder=folder, name=name)
            sheets = client.call("query_elements", categories=["Sheets"], fields=["Sheet Number"])
            numbers = [sheet["Sheet Number"] for sheet in client.all_records(sheets)]
            self.assertGreater(len(numbers), 20)
            self.assertCountEqual(
                [file.name.split("_")[1] for file in Path(folder).iterdir()], numbers
            )

            long = [{"parameter": "Length", "operator": "greater", "value": "30 ft"}]
            made = client.call(
                "create_schedule", name="Long", category="Walls", fields=["Length"], filters=long
            )
            found = client.call(
                "query_elements",
                categories=["Walls"],
                parameterFilters=long,
                include=["demolished", "secondaryOptions"],
            )
            self.assertEqual(made.data["schedule"]["elements"], found.data["total"])
