"""The tools' schemas are JSON Schema."""

import unittest

import jsonschema

from tests.support.client import Client


class InputSchemas(unittest.TestCase):
    def test_every_input_schema_is_valid_in_both_dialects(self):
        for addin in ("socket", "job"):
            with Client("--toolsets", "all", "--addin", addin) as client:
                for tool in client.tools():
                    jsonschema.Draft7Validator.check_schema(tool["inputSchema"])
                    jsonschema.Draft202012Validator.check_schema(tool["inputSchema"])
