"""A write that Revit has not begun is taken back; one that it has begun is told."""

import json
import signal
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from tests.hosted.scripting import (
    ADD_UNNAMED_LEVEL,
    Relay,
    ScriptCase,
    extras_of,
    level_count,
    result_of,
)
from tests.hosted.test_host_wire import HELD
from tests.hosted.test_scripts_once import PADDED_WRITE
from tests.support.client import SERVER, clean_environment
from tests.support.waiting import eventually

MOVE = {"elementIds": [201], "dxMm": 100, "dyMm": 0}
GRID_X = "return ((Grid)document.GetElement(new ElementId(201L))).Curve.GetEndPoint(0).X * 304.8;"


class Stopping(ScriptCase):
    def setUp(self):
        super().setUp()
        self.gate = Path(self.client.data_dir, "read-only")
        self.addCleanup(self.gate.unlink, missing_ok=True)
        self.client.call("move_elements", MOVE, dryRun=True).data  # noqa: B018

    def arrives(self, action):
        """Do something, and wait until it has put a message in the add-in's slot."""
        before = self.host.scripts_waiting()
        result = action()
        eventually(lambda: self.host.scripts_waiting() > before)
        return result

    def move_while_blocked(self):
        self.host.block_ui()
        return self.arrives(lambda: self.client.begin_call("move_elements", MOVE))

    def assert_moved(self, millimetres):
        self.host.snapshot()
        self.assertAlmostEqual(self.value(GRID_X, client=self.server(self.host.port)), millimetres)

    def test_a_cancelled_move_and_its_retry_move_once(self):
        first = self.move_while_blocked()
        self.arrives(lambda: self.client.cancel(first))
        retry = self.client.begin_call("move_elements", MOVE)
        self.host.unblock_ui()
        self.assertEqual(list(self.client.answer_to(retry).json), ["data"])
        self.assert_moved(100)

    def test_the_gate_takes_back_a_write_that_waits_in_a_blocked_revit(self):
        request = self.move_while_blocked()
        self.arrives(self.gate.touch)
        self.host.unblock_ui()
        self.assertEqual(self.client.answer_to(request).code, "read_only")
        self.assert_moved(0)

    def test_a_server_that_is_told_to_stop_takes_back_its_waiting_write(self):
        for stop in (signal.SIGINT, signal.SIGTERM):
            client = self.server(self.host.port)
            client.call("move_elements", MOVE, dryRun=True).data  # noqa: B018
            self.host.block_ui()
            self.arrives(partial(client.begin_call, "move_elements", MOVE))
            self.arrives(partial(client.process.send_signal, stop))
            client.process.wait()
            self.host.unblock_ui()
            self.assert_moved(0)

    def test_ctrl_c_takes_back_the_waiting_write_of_the_call_command(self):
        relay = Relay(self.host)
        self.addCleanup(relay.close)
        held = self.host.connect()
        self.addCleanup(held.close)

        def block_and_interrupt(request):
            self.host.block_ui()
            self.arrives(partial(held.sendall, request))
            shell.send_signal(signal.SIGINT)

        relay.at(1, block_and_interrupt)
        words = ["call", "move_elements", json.dumps(MOVE), "--port", str(relay.port)]
        environment = clean_environment(REVIT_MCP_DATA_DIR=self.client.data_dir)
        with subprocess.Popen([*SERVER, *words], stdout=subprocess.PIPE, env=environment) as shell:
            eventually(lambda: self.host.scripts_waiting() == 2)  # The write, and its recall.
            self.host.unblock_ui()
            self.assertEqual(json.load(shell.stdout)["errorCode"], "cancelled")
        self.assert_moved(0)

    def test_the_gate_stops_an_upload_and_a_second_copy(self):
        relay = Relay(self.host)
        self.addCleanup(relay.close)
        client = self.server(relay.port)
        gate, levels = Path(client.data_dir, "read-only"), level_count(self.host)

        def close_and_forward(request):
            gate.touch()
            return relay.forward(request)

        self.value("return 1;", client=client)
        for code, step, fault in (
            (PADDED_WRITE, 1, close_and_forward),
            (ADD_UNNAMED_LEVEL, 0, lambda request: gate.touch()),
        ):
            relay.at(step, fault)
            self.assert_failed(self.send(code, "x", client=client), "read_only")
            gate.unlink()
        self.assertEqual(level_count(self.host), levels)

    def while_it_runs(self, stop):
        with tempfile.TemporaryDirectory() as folder:
            held = Path(folder, "held")
            code = HELD + 'Level.Create(document, 500); return "ran";'
            request = self.client.begin_call(
                "send_code_to_revit", code=code, parameters=[str(held)]
            )
            eventually(held.exists)
            self.arrives(lambda: stop(request))
        return request

    def test_a_write_that_had_begun_when_the_gate_closed_gives_its_result(self):
        request = self.while_it_runs(lambda request: self.gate.touch())
        self.assertEqual(result_of(self.client.answer_to(request)), "ran")

    def test_a_write_cancelled_too_late_is_told_by_the_next_answer(self):
        self.while_it_runs(self.client.cancel)
        (told,) = extras_of(self.send("return 1;"))["earlierWrites"]
        self.assertEqual((told["outcome"], told["result"]), ("committed", "ran"))
        self.assertEqual(len(told["changes"]["added"]), 1)
