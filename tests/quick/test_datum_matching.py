"""Pairing and measuring levels and grids, against geometry worked out by hand."""

import cmath
import math
import unittest

from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.toolsets.checks.matching import Datum, match, measure

DEFAULTS = {
    "kinds": ["grids", "levels"],
    "nameMap": {},
    "prefix": "",
    "suffix": "",
    "reuseMatching": True,
    "toleranceMm": 0.5,
}


def level(name, elevation, **facts):
    return Datum(1, name, "level", (0j,), elevation, **facts)


def line(name, start, end):
    return Datum(1, name, "line", (complex(start), complex(end)))


def arc(name, centre, radius):
    return Datum(1, name, "arc", (centre + radius, centre - radius, centre + radius * 1j, centre))


def statuses(linked, hosted, **options):
    items = [pair.item() for pair in match(linked, hosted, {**DEFAULTS, **options})]
    return [(item["name"], item["status"], item.get("matchedBy")) for item in items]


class Measuring(unittest.TestCase):
    def test_a_level_is_aligned_up_to_and_including_the_tolerance(self):
        for elevation, status in ((3000.5, "aligned"), (2999.5, "aligned"), (3000.6, "differs")):
            gap = measure(level("L", elevation), level("L", 3000), 0.5)
            self.assertEqual(gap.status, status, elevation)
        self.assertEqual(gap.measures["dzMm"], 0.6)

    def test_a_line_ignores_its_length_and_direction(self):
        gap = measure(line("A", 9000j, 2000j), line("A", 0, 5000j), 0.5)
        self.assertEqual(gap.status, "aligned")
        expected = {"offsetMm": [0, 0], "angleDeg": 0, "reversed": True, "endpointsDeltaMm": 4000}
        self.assertEqual(gap.measures, expected)

    def test_the_offset_is_square_to_the_links_line(self):
        gap = measure(line("A", 100j, 1000 + 1100j), line("A", 0, 1000 + 1000j), 0.5)
        self.assertEqual((gap.status, gap.measures["offsetMm"]), ("differs", [-50, 50]))

    def test_a_turn_about_a_shared_start_differs_past_a_hundredth_of_a_degree(self):
        for degrees, status in ((0.009, "aligned"), (0.011, "differs"), (-30, "differs")):
            turned = line("A", 0, cmath.rect(8000, math.radians(degrees)))
            gap = measure(turned, line("A", 0, 5000), 0.5)
            self.assertEqual((gap.status, gap.measures["angleDeg"]), (status, degrees))

    def test_the_turn_and_shift_put_the_host_on_the_link_from_any_direction(self):
        host = line("A", 300 + 700j, 4300 + 1700j)
        for degrees in range(0, 360, 15):
            link = line("A", -2000 + 50j, -2000 + 50j + cmath.rect(9000, math.radians(degrees)))
            gap = measure(link, host, 0.5)
            start = host.points[0] + complex(*gap.shift[:2])
            end = start + (host.points[1] - host.points[0]) * cmath.rect(1, gap.turn)
            self.assertEqual(measure(link, line("A", start, end), 0.001).status, "aligned")
            self.assertLessEqual(abs(gap.turn), math.pi / 2 + 1e-9)

    def test_arcs_compare_by_centre(self):
        gap = measure(arc("R", 30 + 40j, 5000), arc("R", 0j, 5000), 0.5)
        self.assertEqual((gap.status, gap.shift), ("differs", (30, 40, 0)))

    def test_what_no_move_could_align_is_unsupported(self):
        chain = Datum(1, "M", "segments")
        for link, host in (
            (arc("R", 0j, 5000), arc("R", 0j, 5001)),
            (arc("R", 0j, 5000), line("R", 0, 1000)),
            (chain, None),
            (line("M", 0, 1000), chain),
            (level("L", 0, tilted=True), level("L", 0)),
        ):
            self.assertEqual(measure(link, host, 0.5).status, "unsupported", link)


class Pairing(unittest.TestCase):
    def test_every_name_is_paired_before_any_position(self):
        found = statuses([level("S1", 0), level("L1", 50)], [level("L1", 0)])
        self.assertEqual(found, [("S1", "missing_in_host", None), ("L1", "differs", "name")])

    def test_a_host_datum_is_reused_once_and_only_if_asked(self):
        linked, hosted = [level("S1", 0), level("S2", 0)], [level("L1", 0)]
        self.assertEqual(
            statuses(linked, hosted),
            [("S1", "aligned", "geometry"), ("S2", "missing_in_host", None)],
        )
        self.assertEqual(
            statuses(linked, hosted, reuseMatching=False)[2], ("L1", "host_only", None)
        )

    def test_names_are_case_sensitive_and_kept_apart_by_kind(self):
        found = statuses([level("a", 0), line("A", 0, 1000)], [level("A", 900)])
        self.assertEqual(
            [status for _, status, _ in found], ["missing_in_host"] * 2 + ["host_only"]
        )

    def test_the_map_wins_over_prefix_and_suffix(self):
        linked = [level("1", 0), level("2", 3000), line("A", 0, 1000)]
        options = {"nameMap": {"1": "Ground"}, "prefix": "L", "suffix": "x", "kinds": ["levels"]}
        found = statuses(linked, [line("B", 0, 1000)], **options)
        self.assertEqual([name for name, _, _ in found], ["Ground", "L2x"])

    def test_a_colliding_map_is_refused(self):
        linked = [level("Roof", 0), level("Deck", 3000)]
        with self.assertRaisesRegex(ToolError, "2 of the link's levels would be named 'Deck'"):
            statuses(linked, [], nameMap={"Roof": "Deck"})
