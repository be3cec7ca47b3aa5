"""A test base: the real server in front of the stand-in, fresh for each test."""

import unittest

from tests.standins.socket import StandIn
from tests.support.client import Client


def at(x, y, z=0):
    return {"x": x, "y": y, "z": z}


def line(start, end):
    return {"p0": at(*start), "p1": at(*end)}


def wall(y=10000, **changes):
    """An item for create_line_based_element."""
    sizes = {"thickness": 200, "height": 2800, "baseLevel": 0, "baseOffset": 0}
    return {"category": "OST_Walls", "locationLine": line((0, y), (4000, y)), **sizes, **changes}


def door(x=8000, y=0, **changes):
    """An item for create_point_based_element."""
    sizes = {"width": 915, "height": 2134, "baseLevel": 0, "baseOffset": 0}
    return {"name": "door", "locationPoint": at(x, y), **sizes, **changes}


def slab(corners=((0, 0), (6000, 0), (6000, 4000), (0, 4000)), **changes):
    """An item for create_surface_based_element."""
    loop = [line(start, end) for start, end in zip(corners, corners[1:] + corners[:1])]
    sizes = {"thickness": 250, "baseLevel": 3000, "baseOffset": 0}
    return {"name": "floor", "boundary": {"outerLoop": loop}, **sizes, **changes}


def records(table):
    return [dict(zip(table["columns"], row)) for row in table["rows"]]


def column(answer, name):
    """One column of the table in an answer, whether or not it is an error."""
    return [record[name] for record in records(answer.json["data"])]


def not_applied(answer):
    return [entry["argument"] for entry in answer.data.get("notApplied", ())]


class StockCase(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.addin = StandIn().__enter__()
        cls.addClassCleanup(cls.addin.__exit__)
        cls.client = Client("--port", cls.addin.port, "--toolsets", "stock")
        cls.addClassCleanup(cls.client.close)

    def setUp(self):
        self.addin.reset()
        self.addin.dialog_seconds = 0
        self.building = self.addin.building
        self.call = self.client.call
        self.expected_dialogs = 0

    def tearDown(self):
        self.addin.release()
        self.assertEqual(len(self.addin.dialogs), self.expected_dialogs, self.addin.dialogs)
        self.assertLessEqual(max(self.addin.request_sizes, default=0), 8192)

    def confirmed(self, tool, **arguments):
        token = self.call(tool, **arguments).data["confirmToken"]
        return self.call(tool, **arguments, confirmToken=token)

    def assert_fails(self, answer, code, *phrases):
        self.assertEqual(answer.code, code, answer.text)
        for phrase in phrases:
            self.assertIn(phrase, answer.json["error"])

    def assert_refused(self, answer, *phrases, code="invalid_arguments"):
        """It failed, and nothing but lookups reached the add-in."""
        self.assert_fails(answer, code, *phrases)
        lookups = ("ai_element_filter", "export_room_data", "get_available_family_types")
        self.assertEqual([name for name in self.addin.methods if name not in lookups], [])
