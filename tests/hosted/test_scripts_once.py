"""A write happens once and ends with its own outcome, whatever happens on the way."""

import json
import random
import threading
from concurrent.futures import ThreadPoolExecutor

from tests.hosted.scripting import ADD_UNNAMED_LEVEL, Relay, ScriptCase, level_count, result_of

# Long enough to need pieces, so that every kind of message is among the steps.
PADDED_WRITE = f'_ = "{random.Random(1).randbytes(7000).hex()}";{ADD_UNNAMED_LEVEL}'


class Once(ScriptCase):
    def setUp(self):
        super().setUp()
        self.levels = level_count(self.host)
        self.relay = Relay(self.host)
        self.addCleanup(self.relay.close)
        self.relayed = self.server(self.relay.port)

    def assert_levels_added(self, count):
        self.assertEqual(level_count(self.host) - self.levels, count)

    def write(self, label, code=ADD_UNNAMED_LEVEL):
        return self.send(code, label, client=self.relayed)

    def test_two_servers_and_a_careless_client(self):
        trips = self.careless_requests = 0
        for events, start_delay in (("merge", 0), ("merge", 0.01), ("drop", 0), ("queue", 0)):
            with self.subTest(events=events, start_delay=start_delay):
                self.host.reset(events=events, start_delay=start_delay, timeout=2)
                self.host.restart()
                trips += self.round_trips(self.contend)
                self.assertEqual(len(self.host.undo_entries()), 100)
                self.assert_levels_added(100)
        # Undisturbed, a round takes at most 108 messages.
        self.assertGreater(trips - self.careless_requests, 4 * 108, "nothing was crossed")

    def contend(self):
        servers = [self.server(self.host.port) for _ in range(2)]
        done = threading.Event()

        def careless():
            pauses = random.Random(2)
            while not done.wait(pauses.uniform(0, 0.03)):
                code = pauses.choice(['return "theirs";', "throw new Exception();", "oops"])
                self.host.request("send_code_to_revit", code=code, parameters=["theirs"])
                self.careless_requests += 1

        def fifty_writes(number):
            for label in (f"{number}/{index}" for index in range(50)):
                self.assertEqual(
                    self.value(ADD_UNNAMED_LEVEL, label, client=servers[number]), label
                )

        with ThreadPoolExecutor() as pool:
            third = pool.submit(careless)
            try:
                list(pool.map(fifty_writes, range(2)))
            finally:
                done.set()
            third.result()

    def test_a_write_interrupted_at_each_step_ends_with_its_true_outcome(self):
        def twice(request):
            self.relay.forward(request)
            return self.relay.forward(request)

        def half_a_reply(request):
            return self.relay.forward(request)[:40]

        def crossed(request):
            reply = json.loads(self.relay.forward(request))
            reply["result"]["result"] = '"theirs"'
            return json.dumps(reply).encode()

        self.host.restart()
        self.write("count the steps", PADDED_WRITE)
        steps = len(self.relay.requests)
        self.assertGreaterEqual(steps, 5)
        writes = 1
        faults = (lambda request: None, self.relay.lose_reply, twice, half_a_reply, crossed)
        # The wire is the same in both versions, so the older one gets the worst fault only.
        for fault in faults if self.version == "current" else [self.relay.lose_reply]:
            for step in range(steps):
                with self.subTest(fault=fault.__name__, step=step):
                    self.host.restart()
                    self.relayed = self.server(self.relay.port)
                    self.relay.at(step, fault)
                    answer = self.write(f"write {writes}", PADDED_WRITE)
                    self.assertEqual(self.relay.faults, {})
                    self.assertEqual(result_of(answer), f"write {writes}")
                    writes += 1
                    self.assert_levels_added(writes)

    def test_a_lost_failure_is_replayed_too(self):
        self.write("warm")
        self.relay.at(0, self.relay.lose_reply)
        self.host.fail_next_commit()
        self.assert_failed(self.write("refused"), "revit_error")
        self.assert_levels_added(1)

    def test_a_script_that_outlasts_the_addins_timeout_gives_its_result(self):
        self.write("warm")
        for events in ("merge", "drop", "queue"):
            self.host.reset(timeout=0.5, events=events)
            slow = "System.Threading.Thread.Sleep(1200);" + ADD_UNNAMED_LEVEL
            self.assertEqual(result_of(self.write(events, slow)), events)
            self.host.snapshot()
            self.assertEqual(len(self.host.undo_entries()), 1)

    def test_a_write_waits_for_a_blocked_revit(self):
        self.write("warm")
        self.host.reset(timeout=0.5)
        self.host.block_ui(1.5)
        self.assertEqual(result_of(self.write("late")), "late")
        self.host.snapshot()
        self.assertEqual(len(self.host.undo_entries()), 1)

    def test_a_write_never_starts_after_we_have_given_up(self):
        self.write("warm")
        impatient = self.server(self.host.port, "--timeout", 3)
        self.value("return 1;", client=impatient)
        self.host.block_ui()
        self.assert_failed(self.send(ADD_UNNAMED_LEVEL, "x", client=impatient), "outcome_unknown")
        self.host.unblock_ui()
        self.host.snapshot()
        self.assert_levels_added(1)

    def leave_in_doubt(self, code, first_fault):
        """A write that meets `first_fault`, and then a dead line until the server gives up."""
        self.write("warm")
        for step in range(8):
            self.relay.at(step, first_fault if step == 0 else lambda request: None)
        answer = self.write("in doubt", code)
        self.assert_failed(answer, "outcome_unknown")
        return answer

    def verdicts(self):
        return self.relayed.call("revit_status").data.get("earlierWrites", [])

    def test_the_status_gives_the_outcome_of_a_write_that_was_given_up(self):
        answer = self.leave_in_doubt(ADD_UNNAMED_LEVEL, self.relay.lose_reply)
        (verdict,) = self.verdicts()
        self.assertRegex(answer.text, f"revit_status.*{verdict['job']}")
        self.assertEqual((verdict["outcome"], verdict["result"]), ("committed", "in doubt"))
        self.assertEqual(len(verdict["changes"]["added"]), 1)
        self.assertEqual(self.verdicts(), [])

        self.leave_in_doubt('throw new Exception("why");', self.relay.lose_reply)
        (verdict,) = self.verdicts()
        self.assertRegex(f"{verdict['outcome']} {verdict['error']}", "^failed .*why")

        self.leave_in_doubt(ADD_UNNAMED_LEVEL, self.relay.lose_reply)
        self.host.restart()
        self.assertEqual(self.verdicts()[0]["outcome"], "unknown")
        self.assert_levels_added(5)

    def test_a_write_reported_as_never_run_cannot_run_late(self):
        held = []
        self.leave_in_doubt(ADD_UNNAMED_LEVEL, held.append)
        self.assertEqual(self.verdicts()[0]["outcome"], "neverRan")
        self.relay.forward(held[0])
        self.assert_levels_added(1)

    def test_another_client_at_first_contact_is_waited_out(self):
        for step in range(60):
            self.relay.at(step, self.answer_with(f'"theirs {step % 2}"'))
        self.assertEqual(result_of(self.write("ours")), "ours")
        self.assert_levels_added(1)

    def answer_with(self, result):
        def fault(request):
            reply = {"id": json.loads(request)["id"], "result": {"success": True, "result": result}}
            return json.dumps(reply).encode()

        return fault

    def test_an_empty_ledger_after_a_restart_proves_nothing(self):
        def restart(request):
            self.relay.forward(request)
            self.host.restart()

        def restart_and_warm_up(request):
            restart(request)
            self.value("return 1;")

        for fault in (restart, restart_and_warm_up):
            self.write("warm")
            self.relay.at(0, fault)
            self.assert_failed(self.write("saved before the restart"), "outcome_unknown")
        self.assert_levels_added(4)

    def test_a_restart_before_the_write_is_sent_is_harmless(self):
        self.host.restart()

        def restart_first(request):
            self.host.restart()
            return self.relay.forward(request)

        self.relay.at(4, restart_first)
        self.assertEqual(result_of(self.write("once", PADDED_WRITE)), "once")
        self.assert_levels_added(1)

    def test_a_job_that_the_ledger_has_dropped_is_not_run_again(self):
        def lose_reply_and_fill_the_ledger(request):
            self.relay.forward(request)
            for _ in range(2):
                self.value("return new string('x', 9000000);")

        self.write("warm")
        self.relay.at(0, lose_reply_and_fill_the_ledger)
        self.assert_failed(self.write("forgotten"), "outcome_unknown")
        self.assertEqual(result_of(self.write("next")), "next")
        self.assert_levels_added(3)


class OnceOnV1(Once):
    version = "v1.0.0"
