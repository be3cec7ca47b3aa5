"""The official TypeScript SDK as our client."""

import json
import shutil
import unittest
from pathlib import Path

from tests.standins.socket import StandIn
from tests.support.client import SERVER
from tests.tooling import toolchain

SDK = "@modelcontextprotocol/sdk@1.32.3"
SCRIPT = Path(__file__).with_name("sdk_client.mjs")


def install(folder):
    folder.mkdir()
    toolchain.run(toolchain.debian("npm", "npm"), "install", "--prefix", folder, SDK)
    shutil.copy(SCRIPT, folder)  # Node looks for packages beside the script.


class TypeScriptSdk(unittest.TestCase):
    def test_lists_and_calls(self):
        script = toolchain.cached("typescript-sdk", SDK + SCRIPT.read_text(), install) / SCRIPT.name
        with StandIn() as addin:
            output = toolchain.run(
                "node", script, *SERVER, "--port", addin.port, "--toolsets", "stock"
            )
        seen = json.loads(next(line for line in output.splitlines() if line.startswith("{")))
        self.assertEqual((len(seen["tools"]), len(seen["prompts"])), (28, 3))
        self.assertIn("Étage 墙", seen["created"]["content"][0]["text"])
        self.assertEqual(
            [seen[call].get("isError") for call in ("created", "refused")], [None, True]
        )
