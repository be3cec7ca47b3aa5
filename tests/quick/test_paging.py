"""Large answers: within the budget, true about what is cut, and nothing lost."""

import json
import unittest
from unittest import mock

from revit_mcp_stdio.protocol import log
from revit_mcp_stdio.protocol.errors import ToolError
from revit_mcp_stdio.tools.core.handles import Handles, Queued
from revit_mcp_stdio.tools.core.pipeline import new_call
from revit_mcp_stdio.tools.core.redaction import redact
from revit_mcp_stdio.tools.core.results import Rows, table
from revit_mcp_stdio.tools.core.shaping import Outcome, failure
from revit_mcp_stdio.tools.core.sizes import estimate
from revit_mcp_stdio.tools.core.store import Store
from tests.support.pages import Reader


class Paging(unittest.TestCase):
    def setUp(self):
        self.reader = Reader()

    def test_a_table_is_cut_between_rows_with_the_true_total(self):
        rows = [[index, f"Wänd 墙 {index}"] for index in range(3000)]
        pages = self.reader.pages(Outcome({"data": table(["id", "name"], rows)}))
        self.assertEqual([row for page in pages for row in page["rows"]], rows)
        self.assertEqual({page["total"] for page in pages}, {3000})
        self.assertEqual([page["hasMore"] for page in pages[-2:]], [True, False])
        self.assertEqual(pages[1]["offset"], len(pages[0]["rows"]))
        self.assertTrue(7700 < self.reader.largest <= 8000)

    def test_a_limit_stays_visible_on_the_last_page(self):
        rows = [[index] for index in range(9000)]
        last = self.reader.pages(Outcome({"data": table(["id"], rows, limit=5000)}))[-1]
        self.assertEqual((last["total"], last["hasMore"], last["rows"][-1]), (9000, True, [4999]))

    def test_a_page_size_continues_by_handle(self):
        pages = self.reader.pages(Outcome({"data": table(["id"], [[1], [2], [3]])}, page_rows=2))
        self.assertEqual([page["rows"] for page in pages], [[[1], [2]], [[3]]])

    def test_only_the_rows_near_a_page_are_converted(self):
        converted = []
        rows = Rows(range(500_000), lambda index: converted.append(index) or [index, "name"])
        self.reader.answer(Outcome({"data": table(["id", "name"], rows)}))
        self.assertLess(len(converted), 2000)

    def test_asking_for_a_page_twice_gives_the_same_page(self):
        handle = self.reader.answer(Outcome({"data": list(range(9000))}))["data"]["handle"]
        self.assertEqual(self.reader.fetch(handle), self.reader.fetch(handle))

    def test_awkward_shapes_come_back_whole(self):
        long = list(range(5000))
        shapes = [
            '墙"\n' * 9000,
            {"a": long, "b": long, "c": "é" * 9000},
            [{"id": 1, "ids": long}, {"id": 2, "ids": []}],
            [[1, "x" * 20_000, long]],
            {f"key {index}": index for index in range(3000)},
            {f"key {index}": "x" * 290 for index in range(40)},
            {"handle": "mine", "values": long},
            {"columns": long[:1500], "beams": long, "offset": "north"},
            {"columns": [1], "beams": long, "offset": 25},
            {"outer": {"hasMore": "perhaps", "values": long}},
            {"outer": {"inner": {"values": long}}, "name": "n"},
        ]
        for data in shapes:
            with self.subTest(str(data)[:40]):
                self.assertEqual(self.reader.whole(Outcome({"data": data})), data)
                self.assertLessEqual(self.reader.largest, 8000)

    def test_a_tables_limit_stays_visible_when_another_member_is_paged(self):
        data = {**table(["id"], [[1], [2]], limit=1), "extra": {"ids": list(range(5000))}}
        self.assertTrue(self.reader.pages(Outcome({"data": data}))[-1]["hasMore"])

    def test_a_small_page_drops_what_the_first_page_said_rather_than_overflow(self):
        wordy = {**{f"note {index}": "x" * 300 for index in range(10)}, "rows": [1] * 9000}
        wide = table([f"Parameter name {index}" for index in range(60)], [[1] * 60] * 200)
        for data in (wordy, wide):
            reader = Reader()
            page = reader.answer(Outcome({"data": data}))["data"]
            rows, reader.budget, reader.largest = page["rows"], 1000, 0
            while "handle" in page:
                page = reader.fetch(page["handle"])
                rows += page["rows"]
            self.assertEqual(rows, data["rows"])
            self.assertTrue(700 < reader.largest <= 1000)

    def test_a_long_error_and_a_long_skipped_list_are_cut_and_say_so(self):
        outcome = failure(ToolError("revit_error", "x" * 50_000, {"done": list(range(5000))}))
        skipped = [{"what": "w" * 100, "reason": "r"}] * 100
        outcome.answer.update(skipped=skipped, skippedCount=250)
        answer = self.reader.answer(outcome)
        self.assertIn("cut: get_result", answer["error"])
        self.assertEqual((answer["skippedCount"], answer["data"]["total"]), (250, 5000))
        self.assertLessEqual(self.reader.largest, 8000)


class Memory(unittest.TestCase):
    def test_the_least_recently_used_is_forgotten_but_never_the_newest(self):
        store = Store("k", max_entries=2, max_bytes=100)
        store.put("a", 1, 10)
        store.put("b", 2, 10)
        store.get("a")
        store.put("c", 3, 10)
        self.assertEqual([store.get(key) for key in "abc"], [1, None, 3])
        store.put("d", 4, 1000)
        self.assertEqual([store.get(key) for key in "acd"], [None, None, 4])

    def test_a_large_map_is_weighed_from_a_sample(self):
        weighed = []
        member = Rows([0], lambda _: weighed.append(1) or "x" * 90)
        self.assertAlmostEqual(estimate(dict.fromkeys(range(10_000), member)), 10**6, delta=10**5)
        self.assertLess(len(weighed), 20)

    def keep(self, handles, tool, outcome):
        job = Queued(new_call(Reader().session, tool, {}, "test"))
        job.outcome = outcome
        handle = handles.handle_for(job)
        handles.finished(job)
        return handle

    def test_a_large_read_does_not_evict_a_writes_outcome(self):
        handles, done = Handles(), Outcome({"data": "done"})
        handle = self.keep(handles, "create_level", done)
        self.keep(handles, "export_room_data", Outcome({"data": ["x" * 1000] * 60_000}))
        self.assertIs(handles.find(handle), done)

    def test_a_slow_calls_nonsense_rows_are_an_error_when_fetched(self):
        handles = Handles()
        nonsense = Outcome({"data": Rows([None], len)})
        handle = self.keep(handles, "export_room_data", nonsense)
        with mock.patch.object(log, "crash"):
            self.assertEqual(Reader().answer(handles.find(handle))["errorCode"], "internal_error")


class Redaction(unittest.TestCase):
    def test_paths_in_prose_become_file_names(self):
        cases = {
            r"Cannot open C:\Users\Zoë K\My Jobs\Tower.rvt now": "Cannot open Tower.rvt now",
            r"\\srv\BIM share\a.rvt and D:/x/y/b.dwg": "a.rvt and b.dwg",
            r'{"p":"C:\\Users\\jo\\a.rvt"}': '{"p":"a.rvt"}',
            r"\\?\C:\Users\jo\a.rvt": "a.rvt",
            r"see ..\Links\Structure.rvt": "see Structure.rvt",
            r"C:\a b\x.rvt holds 1/2 of it": "x.rvt holds 1/2 of it",
            r"\\srv\a\x.rvt and \\srv\b\y.rvt": "x.rvt and y.rvt",
            r"in %USERPROFILE%\My Jobs\a.rvt or Links\Client X\b c.dwg": "in a.rvt or b c.dwg",
            "//srv/BIM share/a.rvt, ../Links/b.rvt": "a.rvt, b.rvt",
            r"Acme\list.xlsm, Acme\b.TSV or Acme\audit.html": "list.xlsm, b.TSV or audit.html",
            "RSN://server/Client/a.rvt": "a.rvt",
            "Autodesk Docs://Secret Project/a.rvt": "a.rvt",
            "Walls / Doors / 1/2/3, 1:100, and/or": "Walls / Doors / 1/2/3, 1:100, and/or",
        }
        self.assertEqual({text: redact(text) for text in cases}, cases)

    def test_a_parameter_that_is_only_called_path_keeps_its_value(self):
        held = {"Egress Path": "Stair 1/Stair 2", "File Path": r"C:\Jobs\a.rvt"}
        self.assertEqual(redact(held), {**held, "File Path": "a.rvt"})

    def test_path_fields_and_columns_are_reduced_even_when_relative(self):
        links = table(["id", "path"], [[1, r"Links\a.rvt"]])
        redacted = redact({"centralPath": r"Jobs\b.rvt", "links": links})
        self.assertEqual(redacted["centralPath"], "b.rvt")
        self.assertEqual(json.dumps(list(redacted["links"]["rows"])), '[[1, "a.rvt"]]')
