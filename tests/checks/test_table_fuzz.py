"""Seeded noise through the table readers: a clear refusal or the right plan, never a crash."""

import contextlib
import random

from revit_mcp_stdio.protocol.errors import ToolError
from tests.support.noise import damaged_bytes
from tests.support.tables import AWKWARD_TEXTS, TableCase, edit_package, with_marks


class TableFuzz(TableCase):
    def test_any_text_comes_back_untouched(self):
        noise = random.Random(1)
        pieces = [*(text for text in AWKWARD_TEXTS if len(text) < 30), *"\0\r\n\t\"',;_x1\ufffe"]
        texts = ["".join(noise.choices(pieces, k=noise.randrange(5))) for _ in range(5000)]
        self.model = with_marks(texts)
        for name in ("marks.csv", "marks.xlsx"):
            self.assertEqual(self.proposals(self.export(name)), [])
            self.assertEqual(self.found.rows, len(texts))

    def read_damaged(self, name, damage):
        path = self.export(name)
        whole = path.read_bytes()
        noise = random.Random(2)
        read = 0
        for _ in range(1500):
            path.write_bytes(whole)
            damage(noise, path)
            with contextlib.suppress(ToolError):
                self.assertLessEqual({key[0] for key in self.writes(path)}, {1, 2, 3})
                read += 1
        self.assertTrue(0 < read < 1500, read)

    def test_damaged_bytes(self):
        for name in ("doors.csv", "doors.xlsx"):
            self.read_damaged(
                name, lambda noise, path: path.write_bytes(damaged_bytes(noise, path.read_bytes()))
            )

    def test_damaged_xml(self):
        def damage(noise, path):
            def change(parts):
                name = noise.choice(sorted(parts))
                parts[name] = damaged_bytes(noise, parts[name].encode())

            edit_package(path, change)

        self.read_damaged("doors.xlsx", damage)
