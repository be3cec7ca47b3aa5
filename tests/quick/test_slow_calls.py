"""While Revit works: ping, progress, cancellation, handles, the queue and other servers."""

import re
import unittest

from tests.standins.socket import StandIn
from tests.support.client import Client
from tests.support.waiting import eventually

VIEW = "get_current_view_info"


class SlowCalls(unittest.TestCase):
    def start(self, *flags):
        client = Client("--port", self.addin.port, *flags)
        self.addCleanup(client.close)
        return client

    def setUp(self):
        self.addin = StandIn().__enter__()
        self.addCleanup(self.addin.__exit__)

    def stall(self, client, tool=VIEW, meta=None, **arguments):
        self.addin.fail("stall", tool)
        params = {"name": tool, "arguments": arguments, "_meta": meta or {}}
        request_id = client.begin("tools/call", params)
        eventually(lambda: tool in self.addin.methods)
        return request_id

    def test_ping_search_and_progress_go_on(self):
        client = self.start()
        slow = self.stall(client, meta={"progressToken": "t"})
        self.assertEqual(client.request("ping")["result"], {})
        self.assertGreater(client.call("search_tools").data["total"], 3)
        self.assertEqual(client.call(VIEW, colour=1).code, "invalid_arguments")
        progress = client.unclaimed[0] if client.unclaimed else client.receive()
        self.assertEqual(progress["params"]["progressToken"], "t")
        self.addin.release()
        self.assertFalse(client.answer_to(slow).is_error)

    def test_a_cancelled_call_gets_no_reply_and_a_queued_one_never_runs(self):
        client = self.start()
        running = self.stall(client)
        queued = client.begin_call("create_level", data=[{"name": "Never", "elevation": 1}])
        for request_id in (running, queued):
            client.notify("notifications/cancelled", {"requestId": request_id})
        client.request("ping")
        self.addin.release()
        self.assertFalse(client.call(VIEW).is_error)
        self.assertEqual(client.unclaimed, [])
        self.assertNotIn("create_level", self.addin.methods)

    def test_a_slow_call_hands_back_a_handle_for_its_outcome(self):
        client = self.start("--wait", "0.1")
        running = client.answer_to(self.stall(client)).data
        self.assertEqual(running["status"], "running")
        self.assertEqual(client.call("get_result", handle=running["handle"]).data, running)
        self.addin.release()
        eventually(lambda: client.call("get_result", handle=running["handle"]).data != running)
        outcome = client.call("get_result", handle=running["handle"]).data
        self.assertEqual(outcome["viewType"], "FloorPlan")
        self.assertEqual(self.addin.methods.count(VIEW), 1)

    def test_the_65th_waiting_call_is_refused_at_once(self):
        client = self.start()
        first = self.stall(client)
        waiting = [client.begin_call(VIEW) for _ in range(64)]
        self.assertEqual(client.call(VIEW).code, "busy")
        client.notify("notifications/cancelled", {"requestId": waiting.pop()})
        waiting.append(client.begin_call(VIEW))  # It takes the place that was freed.
        client.request("ping")
        self.addin.release()
        self.assertFalse(any(client.answer_to(each).is_error for each in [first, *waiting]))

    def test_servers_take_turns_and_a_killed_one_holds_nothing(self):
        first, second = self.start(), self.start("--wait", "0.2")
        self.stall(first)
        handle = second.call("get_selected_elements").data["handle"]
        self.assertNotIn("get_selected_elements", self.addin.methods)
        first.process.kill()
        eventually(lambda: "status" not in second.call("get_result", handle=handle).data)
        self.assertIn("get_selected_elements", self.addin.methods)

    def test_the_log_of_a_nonsense_reply_holds_no_folder_when_paths_are_redacted(self):
        client = self.start("--redact-paths")
        self.addin.answer("export_room_data", {"success": True, "rooms": [7]})
        self.assertEqual(client.call("export_room_data").code, "internal_error")
        client.close()
        files = re.findall(r'File "(.*?)"', "\n".join(client.log))
        self.assertTrue(files)
        self.assertEqual([name for name in files if "/" in name or "\\" in name], [])

    def test_eof_during_a_write_says_what_is_known(self):
        client = self.start()
        running = self.stall(client, "create_level", data=[{"name": "A", "elevation": 50_000}])
        queued = client.begin_call("create_level", data=[{"name": "B", "elevation": 60_000}])
        client.close()
        self.assertEqual(client.process.returncode, 0)
        self.assertEqual(client.answer_to(running).code, "outcome_unknown")
        self.assertEqual(client.answer_to(queued).code, "cancelled")
