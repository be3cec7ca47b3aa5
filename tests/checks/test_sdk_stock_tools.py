"""The official Python SDK's client calls all 26 stock tools through the real server."""

import asyncio
import json
import subprocess
import tempfile
import unittest

from mcp import ClientSession, StdioServerParameters, stdio_client

from tests import ROOT
from tests.hosted.harness import ScriptHost
from tests.standins.socket import StandIn
from tests.standins.socket.case import records
from tests.support.client import SERVER, clean_environment
from tests.support.examples import STOCK_CALLS


async def through_sdk(port, calls):
    """(is an error, text) for each call."""
    answers = []
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--port", str(port), "--toolsets", "stock", "--data-dir", folder, "--wait", "300"]
        server = StdioServerParameters(
            command=SERVER[0], args=[*SERVER[1:], *flags], env=clean_environment()
        )
        async with (
            stdio_client(server, errlog=subprocess.DEVNULL) as streams,
            ClientSession(*streams) as session,
        ):
            await session.initialize()
            for name, arguments in calls:
                result = (await session.call_tool(name, arguments)).model_dump(by_alias=True)
                answers.append((result["isError"], result["content"][0]["text"]))
    return answers


class OfficialClient(unittest.TestCase):
    def test_these_are_all_the_stock_tools(self):
        stock = json.loads((ROOT / "tests/standins/socket/stock-tool-arguments.json").read_bytes())
        self.assertEqual({"send_code_to_revit", *(name for name, _, _ in STOCK_CALLS)}, set(stock))

    def test_the_commands_against_the_stand_in(self):
        with StandIn() as addin:
            answers = asyncio.run(through_sdk(addin.port, [call[:2] for call in STOCK_CALLS]))
            self.assertEqual(addin.dialogs, ["Hi"])
        for (name, _, expected), (failed, text) in zip(STOCK_CALLS, answers):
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
