"""What the stock tools keep from the Node server, and what the stand-in keeps from the add-in."""

import contextlib
import io
import json
import socket
import unittest

from revit_mcp_stdio.protocol.socket.messages import english
from revit_mcp_stdio.tools.revit import categories
from tests import ROOT, demo
from tests.standins.socket import CAPTURES
from tests.standins.socket.case import StockCase

NODE_SCHEMAS = json.loads((ROOT / "tests/standins/socket/stock-tool-arguments.json").read_bytes())


class Contract(StockCase):
    def assert_takes(self, ours, theirs, where):
        self.assertEqual(
            ours["type"].replace("integer", "number"),
            theirs["type"].replace("integer", "number"),
            where,
        )
        if not where.endswith(("boundingBoxMin", "boundingBoxMax")):  # These also take a point.
            self.assertEqual(set(ours.get("required", ())), set(theirs.get("required", ())), where)
        self.assertLessEqual(set(theirs.get("enum", ())), set(ours.get("enum", ())), where)
        for name, member in theirs.get("properties", {}).items():
            self.assertIn(name, ours["properties"], where)
            self.assert_takes(ours["properties"][name], member, f"{where}.{name}")
        if "items" in theirs and "anyOf" not in ours["items"]:
            self.assert_takes(ours["items"], theirs["items"], where + "[]")

    def test_schemas_keep_the_stock_names_and_required_arguments(self):
        listed = {tool["name"]: tool["inputSchema"] for tool in self.client.tools()}
        self.assertEqual(set(listed), {*NODE_SCHEMAS, "revit_status", "get_result"})
        for name, theirs in NODE_SCHEMAS.items():
            self.assert_takes(listed[name], theirs, name)

    def test_the_stand_in_gives_the_captured_replies(self):
        # These depend on what the add-in did before, so they are asked for by name.
        stateful = ("transaction_mode_none_on_v1.0.0", "no_open_document_after_earlier_call")
        with socket.create_connection(("127.0.0.1", self.addin.port)) as peer:
            for name, capture in CAPTURES.items():
                self.addin.building = None if name.startswith("no_open") else self.building
                if name in stateful:
                    self.addin.replay(name)
                peer.sendall(capture["sent"].encode())
                self.assertEqual(peer.recv(8192), capture["received"].encode(), name)

    def test_the_demo_reads_builds_and_fails(self):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            demo.main()
        for expected in ('"totalAreaM2":144', "Generic - 200mm", '"errorCode":"invalid_arguments"'):
            self.assertIn(expected, printed.getvalue())


class Names(unittest.TestCase):
    def test_categories(self):
        for name, expected in {
            "Walls": "OST_Walls",
            "ost_walls": "OST_Walls",
            "structural column": "OST_StructuralColumns",
            "Ducts": "OST_DuctCurves",
            "Railings": "OST_StairsRailing",
            "OST_Railings": "OST_Railings",
            "Wände": None,
            "-2000011": None,
        }.items():
            self.assertEqual(categories.find(name), expected, name)
        self.assertEqual(categories.nearest("OST_Dors")[0], "OST_Doors")
        self.assertEqual(categories.display_name("OST_GenericModel"), "Generic Models")

    def test_messages_become_english_and_names_stay(self):
        for chinese, expected in {
            "删除元素操作超时": "Deleting elements timed out",
            "未支持的操作类型：高亮": "Unknown action: 高亮",
            "无法将 '墙' 转换为有效的Revit类别。": "This Revit has no category '墙'",
            "执行失败: 代码编译错误:\nLine 14": "Execution failed: Compile errors:\nLine 14",
        }.items():
            self.assertEqual(english(chinese), expected)
