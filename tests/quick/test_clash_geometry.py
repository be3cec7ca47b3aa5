"""The parts of a clash search that need no Revit."""

import cmath
import math
import unittest
from unittest import mock

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.addins.script.slices import OutOfTime, Work
from revit_mcp_stdio.tools.revit import near_pairs as narrowing
from revit_mcp_stdio.tools.toolsets.coordination import clash_solids, clashes
from revit_mcp_stdio.tools.toolsets.coordination.clash_sides import Item
from revit_mcp_stdio.tools.toolsets.coordination.clashes import _too_far
from revit_mcp_stdio.tools.toolsets.coordination.whereabouts import Whereabouts


def cubes(side, shift):
    places = [(x * 1000 + shift, y * 1000) for x in range(side) for y in range(side)]
    return [(x, y, 0, x + 500, y + 500, 500) for x, y in places]


class Narrowing(unittest.TestCase):
    def test_boxes_that_only_touch_are_near_only_with_a_clearance(self):
        a, b = cubes(1, 0), cubes(1, 500)
        self.assertEqual(list(narrowing.near_pairs(a, b, 0)), [])
        self.assertEqual(list(narrowing.near_pairs(a, b, 1)), [(0, 0)])

    def test_sixteen_times_the_elements_is_not_256_times_the_work(self):
        work = []
        for side in (8, 32):
            with mock.patch.object(narrowing, "_meet", wraps=narrowing._meet) as meet:
                pairs = list(narrowing.near_pairs(cubes(side, 0), cubes(side, 100), 0))
            self.assertEqual(pairs, [(index, index) for index in range(side**2)])
            work.append(meet.call_count)
        self.assertLess(work[1], work[0] * 32)


class Limits(unittest.TestCase):
    items = tuple(Item(number, "Ducts", None, None, None, cubes(1, 0)[0]) for number in range(1, 6))

    def test_pairs_that_time_does_not_reach_are_not_checked(self):
        pairs = [(self.items[0], other) for other in self.items[1:]]
        parts = [{"results": ["undecided"], "notSolid": []} for _ in range(3)]
        with (
            mock.patch.object(clash_solids, "survey_further") as survey,
            mock.patch.object(clash_solids, "time") as clock,
        ):
            survey.side_effect = OutOfTime(Work(), 3, parts)
            clock.monotonic = lambda: 100 * survey.call_count
            found = clash_solids.confirm(mock.Mock(), None, 80, pairs, 1, 0)
        self.assertEqual((found.undecided, found.not_reached), (pairs[:3], pairs[3:]))
        self.assertIn("Time ran out", next(clashes._not_checked({}, {}, found))["reason"])

    def test_too_many_near_pairs_are_refused(self):
        with mock.patch.object(clashes, "MOST_NEAR_PAIRS", 10):
            self.assertEqual(len(clashes._near(self.items, self.items, 0)), 10)
            with self.assertRaisesRegex(ToolError, "Narrow"):
                clashes._near(self.items, [*self.items, self.items[0]._replace(id=9)], 0)


class Naming(unittest.TestCase):
    def test_a_host_without_grids_uses_a_links_and_curved_grids_cross(self):
        ring = [cmath.rect(5000, math.pi / 8 * step) for step in range(9)]
        grids = [
            {"name": "1", "points": [[0, 0, 0], [9000, 900, 0]]},
            {"name": "2", "points": [[0, 0, 0], [-900, 9000, 0]]},
            {"name": "R", "points": [[point.real, point.imag, 0] for point in ring]},
        ]
        host = {"levels": [[3000, "Upper"], [0, "Ground"]], "grids": [], "onALevelMm": 1}
        here = Whereabouts([host, {"grids": grids}])
        points = ([4000, 0, -500], [0, 4000, 2999.5], [100, 100, 2990])
        self.assertEqual(
            [(here.grid(point), here.level(point)) for point in points],
            [("R/1", "Ground"), ("R/2", "Upper"), ("1/2", "Ground")],
        )
        self.assertIsNone(Whereabouts([host]).grid([0, 0, 0]))


def building(*levels):
    return Whereabouts([{"levels": levels, "grids": [], "onALevelMm": 1}])


class Clearance(unittest.TestCase):
    def test_boxes_are_as_far_apart_as_their_corners(self):
        here, there = [0, 0, 0, 10, 10, 10], [310, 410, 0, 320, 420, 10]
        self.assertEqual([_too_far(here, there, limit) for limit in (499, 500)], [True, False])


class Storeys(unittest.TestCase):
    WEST, EAST = [0, 0, 0, 1000, 1000, 0], [2000, 0, 0, 3000, 1000, 0]

    def test_a_point_in_a_split_level_is_on_the_floor_under_it(self):
        here = building(
            [-5000, "Parking", True, 200, "West", "East", [self.WEST, self.EAST]],
            [-1500, "West", True, 110, "Upper", "Upper", [self.WEST]],
            [0, "East", True, 90, "Upper", "Upper", [self.EAST]],
            [3000, "Upper", True, 200, None, None, [self.WEST, self.EAST]],
        )
        points = ([5, 5, 500], [2500, 5, 500], [2500, 5, -400], [9900, 5, 500])
        self.assertEqual(list(map(here.level, points)), ["West", "East", "Parking", "West"])
        self.assertTrue(here.is_on("Parking", [2500, 5, -400]))
        self.assertTrue(here.is_on("East", [9900, 5, 500]))
        self.assertFalse(here.is_on("Parking", [5, 5, -400]))

    def test_a_floor_further_down_does_not_claim_a_shaft_or_a_wall(self):
        whole = [0, 0, 0, 3000, 1000, 0]
        here = building(
            [-5000, "Parking", True, 300, "West", "East", [whole]],
            [-1500, "West", True, 110, "Upper", "Upper", [self.WEST]],
            [0, "East", True, 90, "Upper", "Upper", [self.EAST]],
            [3000, "Upper", True, 200, "Roof", "Roof", [self.WEST]],
            [6000, "Roof", True, 300, None, None, [whole]],
        )
        shaft = [here.level([1500, 5, z]) for z in (-2000, 500, 4000)]
        self.assertEqual(shaft, ["Parking", "West", "Upper"])
        self.assertEqual(here.level([2500, 5, 4000]), "Upper")  # High in a hall on East.
        walls = [here.level(point) for point in ([1100, 5, -400], [1900, 5, 500])]
        self.assertEqual(walls, ["West", "East"])

    def test_without_slabs_a_storey_reaches_the_highest_level_that_may_end_it(self):
        here = building([0, "L5", True, 0, "R1", "R2"], [2200, "R1"], [4000, "R2"])
        self.assertEqual([here.is_on("L5", [0, 0, z]) for z in (3900, 4000)], [True, False])
        self.assertEqual(here.heights("R2"), {"level": "R2", "fromMm": 4000, "toMm": None})
