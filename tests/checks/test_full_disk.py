"""The journal on a full disk, for which Linux has a device."""

import tempfile
import unittest
from pathlib import Path

from tests.standins.socket import StandIn
from tests.support.client import Client


class FullDisk(unittest.TestCase):
    def test_it_does_not_fail_the_write(self):
        with tempfile.TemporaryDirectory() as folder, StandIn() as addin:
            Path(folder, "journal.jsonl").symlink_to("/dev/full")
            with Client("--port", addin.port, "--data-dir", folder) as client:
                answer = client.call(
                    "operate_element", data={"elementIds": [320], "action": "Select"}
                )
        self.assertEqual(answer.data["count"], 1)
        self.assertIn("No space", answer.json["journalError"])
