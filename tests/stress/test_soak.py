"""Many mixed calls leave memory, threads, descriptors and the stores flat."""

import random
import tempfile
import unittest

from tests.hosted.harness import ScriptHost
from tests.standins.socket import StandIn, large_building
from tests.stress import SEED, footprint, office_work, scaled
from tests.stress.office_work import carry_out, take_files
from tests.support.client import Client


def idle_footprint(client):
    """A call's connection is closed after its answer is sent, by the worker that ran it.

    So that worker is given one more call, which opens nothing: its answer follows the closing.
    """
    assert client.call("isolate_elements").code == "invalid_arguments"
    return footprint(client.process)


class Soak(unittest.TestCase):
    def assert_flat(self, client, calls, count, filling):
        """`filling` calls fill every store; `count` more must add nothing."""
        choices = random.Random(SEED).choices(calls, k=filling + count)
        for call in choices[:filling]:
            call()
        memory, threads, descriptors = idle_footprint(client)
        for call in choices[filling:]:
            call()
        after = idle_footprint(client)
        print(f"\n{count} calls: {memory:.1f} to {after[0]:.1f} MiB, {after[1]} threads")
        self.assertLess(after[0], memory * 1.1 + 2)
        self.assertEqual(after[1:], (threads, descriptors))

    def test_reads_pages_writes_and_mistakes(self):
        with StandIn(large_building(120)) as addin, Client("--port", addin.port) as client:
            call = client.call

            def select():
                call("operate_element", data={"elementIds": [320], "action": "Select"}).data  # noqa: B018
                addin.requests.clear()

            first = call("export_room_data").data["handle"]
            calls = [
                lambda: call("export_room_data").data["handle"],
                lambda: client.pages(call("export_room_data")),
                lambda: call("get_current_view_info").data,
                lambda: call("get_selected_elements").data,
                lambda: call("search_tools", query="rooms").data,
                lambda: call("query_stored_data", query_type="stats").data,
                lambda: call("create_level", data="nonsense").code,
                lambda: client.request("no/such")["error"],
                select,
            ]
            self.assert_flat(client, calls, scaled(100_000), filling=1500)
            self.assertEqual(call("get_result", handle=first).code, "invalid_arguments")

    def test_plans_and_tokens(self):
        write = {"elementId": 1001, "parameter": "Comments", "value": "x" * 2000}
        with ScriptHost() as host, Client("--port", host.port) as client:

            def plan():
                return client.call("plan_parameter_writes", writes=[write]).data["contextToken"]

            def token():
                return client.call("delete_elements", elementIds=[1001]).data["confirmToken"]

            first_plan, first_token = plan(), token()
            self.assert_flat(client, [plan, token], scaled(2000), filling=200)
            self.assertEqual(
                client.call("apply_plan", contextToken=first_plan).code, "invalid_token"
            )
            late = client.call("delete_elements", elementIds=[1001], confirmToken=first_token)
            self.assertEqual(late.code, "invalid_token")

    def test_office_work(self):
        with (
            tempfile.TemporaryDirectory() as folder,
            ScriptHost(extras=office_work.EXTRAS) as host,
            Client("--port", host.port, "--wait", 280) as client,
        ):
            office_work.lay_out(folder)
            first_outcomes = {}

            def work(tool, arguments):
                host.reset()
                answer = carry_out(client, tool, arguments)
                self.assertFalse(answer.is_error, answer.text)
                outcome = host.changes_made(), host.undo_entries(), take_files(folder)
                self.assertEqual(first_outcomes.setdefault(repr(arguments), outcome), outcome)

            jobs = [*office_work.changes(folder), *office_work.reads()]
            calls = [lambda job=job: work(*job) for job in jobs]
            for call in calls:  # Each loads its modules.
                call()
            self.assert_flat(client, calls, scaled(6000), filling=100)
            self.assertEqual(client.unclaimed, [])
