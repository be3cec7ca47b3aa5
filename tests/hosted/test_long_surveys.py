"""The reads that have C# of their own are sliced as the read engine's are."""

import gzip
import json
from pathlib import Path

from tests.hosted.test_long_reads import NO_TIME, WALLS, SlicedTest, deleting

CLASHES = {"a": {"categories": ["Ducts"]}, "b": WALLS}
WRITES = [
    {"elementId": 1001, "parameter": "Mark", "value": "W-02"},
    {"elementId": 2001, "parameter": "Width", "value": 950},
    {"elementId": 2211, "parameter": "Comments", "value": "In a group"},
    {"elementId": 101, "parameter": "Name", "value": "Roof"},
]


def without_tokens(answer):
    return {**answer.json, "data": {**answer.data, "contextToken": None}}


class Surveys(SlicedTest):
    def test_slices_give_the_answer_of_one_piece(self):
        self.open("DuctsAtAWall", "FamilyContents")
        sliced = self.server("--hold", NO_TIME)
        for tool, arguments, least_trips in [
            ("find_clashes", CLASHES, 20),
            ("family_audit", {"families": ["*"]}, 6),
            ("plan_parameter_writes", {"writes": WRITES}, 50),
        ]:
            with self.subTest(tool):
                whole, before = self.client.call(tool, arguments), self.host.scripts_received()
                in_slices = sliced.call(tool, arguments)
                self.assertEqual(without_tokens(in_slices), without_tokens(whole))
                self.assertGreater(self.host.scripts_received() - before, least_trips)

    def test_a_snapshot_in_slices_is_the_same_file(self):
        self.open()
        held = []
        for number, client in enumerate((self.client, self.server("--hold", NO_TIME))):
            path, before = Path(client.data_dir, f"{number}.json.gz"), self.host.scripts_received()
            saved = client.call("save_snapshot", path=str(path)).data
            held.append({**json.loads(gzip.decompress(path.read_bytes())), "takenAt": None})
        self.assertEqual(held[0], held[1])
        self.assertGreater(self.host.scripts_received() - before, saved["elements"])

    def test_an_edit_at_any_stage_starts_a_clash_search_again(self):
        for stage in (2, 3, 4):  # The second side, the context and the solids.
            self.open("DuctsAtAWall")
            hit = self.client.call("find_clashes", CLASHES).records[0]["a"]
            begun = []

            def edit_once(call, wanted, send, stage=stage, hit=hit, begun=begun):
                if wanted["number"] == 0:
                    begun.append(wanted["of"])
                    if len(begun) == stage:
                        self.host.run(deleting(hit))
                return send()

            with self.subTest(stage=stage):
                data = self.sliced(edit_once, "find_clashes", CLASHES)["data"]
                afterwards = self.client.call("find_clashes", CLASHES).data
                self.assertEqual(data["compared"], afterwards["compared"])
                self.assertEqual(list(data["rows"]), afterwards["rows"])
                self.assertNotIn(hit, [row[1] for row in data["rows"]])

    def test_another_model_becoming_active_ends_a_clash_search(self):
        self.open("DuctsAtAWall")
        begun = []

        def switch(call, wanted, send):
            begun.extend([1] * (wanted["number"] == 0))
            if len(begun) == 2 and wanted["number"] == 0:
                self.host.reset(model="workshared")
            return send()

        answer = self.sliced(switch, "find_clashes", CLASHES)
        self.assertEqual(answer["errorCode"], "wrong_document")

    def test_an_audit_tells_its_progress_and_a_cancel_stops_it(self):
        self.open("ManyFamilies")
        answer, told = self.cancelled_at_third_trip("family_audit", {"families": ["*"]})
        self.assertEqual((answer["errorCode"], told[-1]), ("cancelled", "Read 2 families"))
