"""Clashes among Snowdon's real boxes, against trying every pair. A dump's solid is its box."""

import math
import re
import unittest

from revit_mcp_stdio.tools.revit.near_pairs import near_pairs
from tests.field import dumps
from tests.hosted.harness import ScriptHost
from tests.support.client import Client

SNOWDON = "snowdon-architectural.jsonl.gz"


def boxes(*categories):
    """In mm, by the id that the tool gives."""
    host = dumps.model(SNOWDON)
    return {
        f"{link}/{one.id}" if link else one.id: [
            feet * 304.8 for feet in (*one.facts["min"], *one.facts["max"])
        ]
        for link, model in {None: host, **host.links}.items()
        for category in categories
        for one in model.built(category)
        if "min" in one.facts
    }


def brute_force(a, b, reach=0):
    """The lengths that each near pair shares along the three axes."""
    margin = reach - 0.01
    return {
        (i, j): [min(one[k + 3], other[k + 3]) - max(one[k], other[k]) for k in range(3)]
        for i, one in a.items()
        for j, other in b.items()
        if other[0] - one[3] < margin > one[0] - other[3]
        and other[1] - one[4] < margin > one[1] - other[4]
        and other[2] - one[5] < margin > one[2] - other[5]
    }


def levels_at(z):
    """The names that an architect would accept for a height in mm, by Snowdon's main floors."""
    heights = {one.name: one.elevation * 304.8 for one in dumps.model(SNOWDON).levels}
    ends = {"Parking": "L1 - Block 43", "M1": "L3", "L2": "L3", "L3": "L4", "L4": "L5", "L5": "R2"}
    ends |= {f"L1 - Block {number}": "L2" for number in (35, 37, 43)}
    ends |= {"R2": "R3", "Green Roof Hardscape": "R3", "R3": None}
    heights["Parking"] = -math.inf  # Footings are under it.
    return {on for on, end in ends.items() if heights[on] - 2 <= z < heights.get(end, math.inf)}


class RealClashes(unittest.TestCase):
    def test_narrowing_finds_exactly_the_pairs_that_brute_force_does(self):
        a, b = boxes("Ducts", "Pipes"), boxes("Walls", "Floors", "Structural Framing")
        a_ids, b_ids = list(a), list(b)
        for reach in (0, 300):
            found = near_pairs(list(a.values()), list(b.values()), reach)
            pairs = [(a_ids[one], b_ids[other]) for one, other in found]
            expected = brute_force(a, b, reach)
            self.assertGreater(len(expected), 3000)
            self.assertEqual((set(pairs), len(pairs)), (set(expected), len(expected)))

    def test_a_storey_runs_past_parapets_and_mezzanines_to_the_next_floor(self):
        a = {"categories": ["Ducts", "Duct Fittings", "Flex Ducts"], "links": ["HVAC"]}
        b = {"categories": ["Structural Framing"], "links": ["*"]}
        with (
            ScriptHost(dump=dumps.model(SNOWDON).path) as host,
            Client("--port", host.port, "--read-only") as client,
        ):
            top = client.call("find_clashes", a=a, b=b, levels=["L5"]).data
            blocks = [f"L1 - Block {number}" for number in (35, 37, 43)]
            ground = client.call("find_clashes", a=a, b=b, levels=blocks).data
        self.assertTrue(top["summary"].startswith("34 clashes on L5 (up to R2)."))
        self.assertEqual(
            top["heightsCovered"], [{"level": "L5", "fromMm": 13868.4, "toMm": 17932.4}]
        )
        self.assertEqual(list(top["byLevel"]), [*blocks[:2], "L2", "L3", "L4", "L5"])
        self.assertRegex(str(top["commonestTypes"]["b"]), r"^\{'[^']*Joist[^']*: 16K2': 18,")
        self.assertEqual([one["toMm"] for one in ground["heightsCovered"]], [2463.8] * 3)
        self.assertEqual(ground["total"], sum(map(ground["byLevel"].get, blocks[:2])))

    def test_clashes_under_a_higher_step_of_the_next_floor_are_counted(self):
        pipes = {"categories": ["Pipes"], "links": ["Plumbing"]}
        beams = {"categories": ["Structural Framing", "Floors"], "links": ["Structural"]}
        with (
            ScriptHost(dump=dumps.model(SNOWDON).path) as host,
            Client("--port", host.port, "--read-only") as client,
        ):
            answer = client.call("find_clashes", a=pipes, b=beams, levels=["Parking"])
            heights = [row["at"][2] + 1 for row in client.all_records(answer)]
        (covered,) = answer.data["heightsCovered"]
        outside = sum(not covered["fromMm"] <= height < covered["toMm"] for height in heights)
        said = re.search(r"heightsCovered leaves out (\d+) of them", answer.data["summary"])
        # A clash whose centre is outside can still reach into those heights.
        self.assertIn(int(said[1]), range(100, outside + 1))

    def test_two_counts_for_a_storey_are_explained_and_a_tall_lobby_makes_none(self):
        ducts = {"categories": ["Ducts"], "links": ["*"]}
        beams = {"categories": ["Structural Framing"], "links": ["*"]}
        columns = {"categories": ["Structural Columns"], "links": ["*"]}
        with (
            ScriptHost(dump=dumps.model(SNOWDON).path) as host,
            Client("--port", host.port, "--read-only") as client,
        ):
            third = client.call("find_clashes", a=ducts, b=beams, levels=["L3"]).data
            walls = {"categories": ["Walls"]}
            second = client.call("find_clashes", a=columns, b=walls, levels=["L2"]).data
            corridor = client.call("find_clashes", a=ducts, b={"elementIds": [829648]}).data
        self.assertEqual((third["total"], third["byLevel"]["L3"]), (33, 33))
        beside = second["total"] - second["byLevel"]["L2"]
        self.assertEqual(sum(map(int, re.findall(r"(\d+) under", second["summary"]))), beside)
        self.assertIn("under M1", second["summary"])
        # A dump has no room's outline.
        self.assertIn("nothing was compared", corridor["summary"])
        self.assertEqual([gap["ids"] for gap in corridor["notChecked"]], [[829648]])

    def test_linked_services_against_linked_beams_and_the_hosts_walls(self):
        structure = ["Structural Framing", "Walls"]
        expected = brute_force(boxes("Ducts", "Pipes"), boxes(*structure))
        with (
            ScriptHost(dump=dumps.model(SNOWDON).path) as host,
            Client("--port", host.port, "--read-only") as client,
        ):
            answer = client.call(
                "find_clashes",
                a={"categories": ["Ducts", "Pipes"], "links": ["*"]},
                b={"categories": structure, "links": ["*"]},
                toleranceMm=0,
            )
            rows = {(row["a"], row["b"]): row for row in client.all_records(answer)}
        self.assertGreater(len(expected), 1000)  # So Revit is asked in more than one slice.
        self.assertEqual(rows.keys(), expected.keys())
        self.assertEqual(sum(total["clashes"] for total in answer.data["totals"]), len(expected))
        for pair, shared in expected.items():
            self.assertAlmostEqual(rows[pair]["overlap"], min(shared), delta=0.06)
            self.assertAlmostEqual(rows[pair]["volume"], math.prod(shared) / 1e9, places=5)
        misplaced = [row for row in rows.values() if row["level"] not in levels_at(row["at"][2])]
        self.assertEqual(misplaced, [])
