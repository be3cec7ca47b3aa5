"""Real work over a line that breaks, in a Revit that refuses, beside the same work undisturbed."""

import collections
import contextlib
import json
import random
import tempfile
import unittest

from tests.hosted.harness import ScriptHost
from tests.hosted.scripting import Relay
from tests.stress import SEED, office_work, scaled
from tests.stress.office_work import carry_out, take_files
from tests.support.client import Client

TITLES = "return document.Application.Documents.Cast<Document>().Select(one => one.Title);"
TRIES_ON_A_DEAD_LINE = 8


class ChaosInRevit(unittest.TestCase):
    def setUp(self):
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        self.random = random.Random(SEED)
        self.folder = stack.enter_context(tempfile.TemporaryDirectory())
        office_work.lay_out(self.folder)
        self.host = stack.enter_context(ScriptHost(extras=office_work.EXTRAS))
        self.relay = stack.enter_context(contextlib.closing(Relay(self.host)))
        self.client = stack.enter_context(Client("--port", self.relay.port, "--wait", 280))

    def state(self):
        return {
            "model": self.host.snapshot(),
            "undo": self.host.undo_entries(),
            "open": self.host.run(TITLES, transaction=False),
            "files": take_files(self.folder),
        }

    def run_afresh(self, job, disturb=lambda: None):
        """The answer, and the requests that led to it."""
        self.host.reset()
        self.relay.requests.clear()
        disturb()
        answer = carry_out(self.client, *job)
        self.relay.faults.clear()
        return answer, list(self.relay.requests)

    def break_the_line(self, trips):
        relay = self.relay

        def drop(request):
            return None

        def twice(request):
            relay.forward(request)
            return relay.forward(request)

        def half_a_reply(request):
            return relay.forward(request)[:40]

        def crossed(request):
            reply = json.loads(relay.forward(request))
            reply["result"]["result"] = '"theirs"'
            return json.dumps(reply).encode()

        step = self.random.randrange(trips)
        relay.at(step, self.random.choice([drop, relay.lose_reply, twice, half_a_reply, crossed]))
        if self.random.random() < 0.25:
            for later in range(1, TRIES_ON_A_DEAD_LINE + 1):
                relay.at(step + later, drop)

    def disturb(self, trips):
        self.break_the_line(trips)
        if self.random.random() < 0.25:
            self.host.fail_next_commit()

    def ending(self, answer):
        """Done or failed, as the answer says or else as `revit_status` says later."""
        if not answer.is_error:
            return "done"
        self.assertNotEqual(answer.code, "internal_error", answer.text)
        if answer.code != "outcome_unknown":
            return "failed"
        (verdict,) = self.client.call("revit_status").data["earlierWrites"]
        self.assertIn(verdict["outcome"], ("committed", "failed", "neverRan", "rolledBack"))
        return "done later" if verdict["outcome"] == "committed" else "failed later"

    def test_done_is_done_once_and_failed_is_unchanged(self):
        untouched, jobs, calm = self.state(), office_work.changes(self.folder), []
        for job in jobs:
            self.run_afresh(job)  # Revit gets the program.
            take_files(self.folder)
            answer, requests = self.run_afresh(job)
            self.assertFalse(answer.is_error, answer.text)
            calm.append((job, len(requests), self.host.changes_made(), self.state()))
            self.assertNotEqual(calm[-1][-1], untouched, job)

        endings = collections.Counter()
        for job, trips, changes, done in calm * scaled(100):
            answer, requests = self.run_afresh(job, lambda trips=trips: self.disturb(trips))
            ending = self.ending(answer)
            endings[ending] += 1
            with self.subTest(job[0], ending=ending, answer=answer.text[:400]):
                # A copy of a write can reach Revit long after the call has ended.
                for request in requests:
                    if b"verb=write" in request:
                        self.relay.forward(request)
                made, state = self.host.changes_made(), self.state()
                self.assertEqual(state, done if ending.startswith("done") else untouched)
                self.assertLessEqual(made, changes)
        print(f"\n{dict(endings)}")
        self.assertEqual(set(endings), {"done", "failed", "done later", "failed later"})
        self.assertEqual(self.client.request("ping")["result"], {})
        self.assertEqual(self.client.unclaimed, [])

    def test_an_export_whose_answer_is_lost_is_known_to_have_failed(self):
        job = next(job for job in office_work.changes(self.folder) if job[0] == "export_nwc")
        self.run_afresh(job)
        take_files(self.folder)
        last = len(self.run_afresh(job)[1]) - 1
        take_files(self.folder)

        def lose_the_last():
            for later in range(TRIES_ON_A_DEAD_LINE):
                self.relay.at(last + later, self.relay.lose_reply)

        answer, _ = self.run_afresh(job, lose_the_last)
        self.assertEqual((answer.code, take_files(self.folder)), ("revit_error", []))
        self.assertNotIn("earlierWrites", self.client.call("revit_status").data)

    def test_a_read_gives_the_whole_answer_or_an_error(self):
        endings = collections.Counter()
        untouched = self.state()
        for job in office_work.reads():
            self.run_afresh(job)
            calm, requests = self.run_afresh(job)
            for _ in range(scaled(200)):
                trips = len(requests)
                answer, _ = self.run_afresh(job, lambda trips=trips: self.break_the_line(trips))
                endings[answer.code if answer.is_error else "done"] += 1
                if not answer.is_error:
                    self.assertEqual(without_handles(answer), without_handles(calm))
                self.assertEqual(self.state(), untouched)
        self.assertEqual(set(endings), {"done", "connection_lost"})
        self.assertEqual(self.client.unclaimed, [])


def without_handles(answer):
    return json.loads(answer.text, object_hook=lambda found: {**found, "handle": None})
