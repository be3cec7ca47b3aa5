"""Which ceilings a room's box finds."""

import unittest

from revit_mcp_stdio.tools.toolsets.model.room_surfaces import by_box


def slab(name, underside, x=0):
    box = [x, 0, underside, x + 4000, 4000, underside + 100]
    return {"id": name, "box": box, "isDemolished": False, "isSecondary": False}


class RoomBoxes(unittest.TestCase):
    def test_a_low_room_has_its_own_ceiling_and_no_neighbours(self):
        ceilings = [slab("below", -500), slab("own", 2700), slab("upstairs", 5700)]
        found = {
            "Ceilings": [*ceilings, slab("next door", 2300, x=4000)],
            "Floors": [slab("floor", -100), slab("next floor", 2900)],
        }
        matches = by_box(found, [0, 0, 0, 4000, 4000, 2400], [2000, 2000, 0])
        self.assertEqual(
            [(one["id"], how) for one, how in matches],
            [("floor", "box"), ("own", "box, above the room's top")],
        )
