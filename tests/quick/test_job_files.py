"""The job add-in by file/2, with discovery, choosing and the gates."""

import json
import os
import shutil
import time

from tests.standins.job import JobStandIn
from tests.standins.job.addin import timestamp
from tests.standins.job.served import JobTest
from tests.standins.job.transport_checks import MARK, TransportChecks


class Files(TransportChecks, JobTest):
    def setUp(self):
        super().setUp()
        for left in self.addin.folder.iterdir():
            left.unlink()

    def test_half_written_replies_and_progress_are_waited_out(self):
        def drafts(final):
            progress = {**final, "success": False, "partial": True, "message": "Reading..."}
            accepted = {**final, "partial": True, "message": "Command accepted and running."}
            whole = [json.dumps(draft).encode() for draft in ({**accepted, "data": {}}, progress)]
            return [b"", json.dumps(final).encode()[:40], b"[]", *whole]

        self.addin.files.drafts = drafts
        self.assertEqual(self.call("document_info").data["fileName"], "Sample.rvt")

    def test_a_reply_is_found_by_its_content_where_its_name_has_no_id(self):
        self.addin.files.name = "response_20270101_120000_000_{command}_1.json"
        self.assertEqual(self.call("document_info").data["fileName"], "Sample.rvt")
        self.assertEqual(os.listdir(self.addin.folder), [])

    def test_a_reply_without_our_id_is_believed_only_if_it_is_a_refusal(self):
        self.addin.overrides["set-parameter"] = {"correlationId": None}
        self.assert_fails(self.call("set_parameter", MARK), "outcome_unknown")
        self.assert_fails(self.call("set_parameter", MARK, elementId=9), "invalid_arguments")

    def test_the_response_that_follows_a_stored_result_is_not_left_behind(self):
        stored = self.addin.folder / "jobs"

        def store_first(final):
            (stored / f"{final['jobId']}.json").write_text(json.dumps(final))
            time.sleep(0.02)
            return []

        self.call("document_info")
        stored.mkdir()
        self.addCleanup(shutil.rmtree, stored)
        self.addin.files.drafts = store_first
        self.assertFalse(self.call("set_parameter", MARK).is_error)
        self.addin.files.drafts = lambda final: []
        self.call("document_info")
        self.assertEqual(os.listdir(self.addin.folder), ["jobs"])
        self.assertEqual(len(os.listdir(stored)), 1)

    def test_only_our_own_files_are_deleted(self):
        theirs = {
            "response_20270101_120000_000_export-view_abc.json",
            "mcp_abc.tmp",
            "view_1_1.png",
        }
        for name in theirs:
            (self.addin.folder / name).write_text('{"success":true,"correlationId":"abc"}')
        self.assertEqual(self.call("export_view", view="Level 1").data["viewName"], "Level 1")
        self.assertEqual(set(os.listdir(self.addin.folder)), theirs)

    def test_a_picture_is_taken_from_the_channel_folder_only(self):
        outside = self.root / "instances" / "view_1.png"
        outside.write_bytes(b"kept")
        self.addin.overrides["export-view"] = {"data": {"fileName": "../view_1.png"}}
        self.assert_fails(self.call("export_view", view="Level 1"), "revit_error")
        self.assertEqual(outside.read_bytes(), b"kept")

    def test_a_reply_from_another_process_is_not_believed(self):
        self.addin.overrides["set-parameter"] = {"responder": {"processId": 1}}
        self.assert_fails(self.call("set_parameter", MARK), "outcome_unknown")


class Discovery(JobTest):
    def test_unfit_heartbeats_are_dropped(self):
        unfit = {
            "stale": {"updatedUtc": timestamp(seconds_ago=61)},
            "no zone": {"updatedUtc": timestamp().rstrip("Z")},
            "no date": {"updatedUtc": "x" * 19 + "Z"},
            "another process": {"processId": os.getppid()},
        }
        for why, changes in unfit.items():
            with self.subTest(why):
                self.addin.beat(**changes)
                self.assertEqual(self.call("list_instances").data["total"], 0)
                self.assert_fails(self.call("document_info"), "revit_unreachable")
        (self.root / f"instance_{self.addin.process_id}.json").write_text('{"processId": ')
        self.assert_fails(self.call("document_info"), "revit_unreachable")
        self.assertEqual(self.addin.jobs, [])

    def test_a_heartbeat_may_have_an_offset(self):
        self.addin.beat(updatedUtc=timestamp(seconds_ago=-7200).replace("Z", "+02:00"))
        self.assertEqual(self.call("list_instances").data["total"], 1)
        self.addin.beat(updatedUtc=timestamp().replace("Z", "+02:00"))
        self.assertEqual(self.call("list_instances").data["total"], 0)

    def test_each_gate_refuses_before_anything_is_published(self):
        self.addin.files.watching = False
        gates = [
            ({"addinVersion": "1.9.0", "protocolVersion": 2}, "1.9.0"),
            ({"protocolVersion": 2}, "protocolVersion 2"),
            ({"protocolVersion": True}, "protocolVersion True"),
            ({"protocolVersion": None}, "no protocolVersion"),
            ({"commands": ["ping"]}, "document-info"),
            ({"fileChannelVersion": "2"}, "fileChannelVersion"),
            ({"fileChannelVersion": 3}, "fileChannelVersion 3"),
        ]
        for changes, named in gates:
            with self.subTest(changes):
                self.addin.beat(**changes)
                self.assert_fails(self.call("document_info"), "unsupported", named)
                self.assertEqual(os.listdir(self.addin.folder), [])

    def test_any_release_that_keeps_the_protocol_is_served(self):
        for release in ("2.0.1", "10.0.0", None):
            self.addin.beat(addinVersion=release)
            self.assertEqual(self.call("revit_status").data["addinVersion"], release)

    def test_no_look_up_is_sent_for_an_action_that_would_be_refused(self):
        height = {**MARK, "parameter": "Unconnected Height", "value": 2800}
        self.addin.beat(commands=["ping", "element-details"])
        self.assert_fails(self.call("set_parameter", height), "unsupported", "set-parameter")
        self.addin.beat(commands=["ping", "element-details", "set-parameter"])
        steps = [{"command": "set-parameter", **height}]
        self.assert_fails(self.call("run_batch", steps=steps), "unsupported", "batch")
        self.assertEqual(self.addin.jobs, [])

    def test_the_add_ins_gate_file_stops_actions_wherever_the_channel_is(self):
        gate = self.home / "elsewhere" / "RevitModelMcp" / "read-only"
        gate.parent.mkdir(parents=True)
        gate.touch()
        moved = {"LOCALAPPDATA": gate.parent.parent, "REVIT_MCP_CHANNEL_DIR": self.root}
        with self.server(**moved) as client:
            self.assert_fails(client.call("select_elements", elementIds=[101]), "read_only")
            self.assertEqual(self.addin.jobs, [])
            self.assertTrue(client.call("revit_status").data["readOnly"])
            gate.unlink()
            self.assertEqual(client.call("select_elements", elementIds=[101]).data["count"], 1)

    def test_a_pipe_that_will_not_open_falls_back_to_files(self):
        self.addin.beat(protocols=["pipe/1", "file/2"])
        self.assertEqual(self.call("revit_status").data["transport"], "file/2")

    def test_with_two_revits_nothing_is_guessed(self):
        other_id = self.client.process.pid  # Any running process will do.
        with JobStandIn(self.root, title="Sample Tower", process_id=other_id) as other:
            self.addCleanup((self.root / f"instance_{other_id}.json").unlink)
            listed = {
                row["processId"]: row["document"] for row in self.call("list_instances").records
            }
            self.assertEqual(listed, {self.addin.process_id: "Sample", other_id: "Sample Tower"})
            self.assertEqual(self.call("list_instances", document="tower").data["total"], 1)
            unclear = [{}, {"document": "sample"}, {"document": "Bridge"}, {"processId": 7}]
            for choice in [*unclear, {"document": "Tower", "processId": self.addin.process_id}]:
                answer = self.call("set_parameter", {**MARK, **choice})
                self.assert_fails(answer, "invalid_arguments", f"process {other_id} (Sample Tower)")
            self.assertEqual(self.addin.jobs + other.jobs, [])
            for choice in ({"document": "TOWER.rvt"}, {"processId": other_id}):
                self.assertEqual(
                    self.call("document_info", choice).data["document"], "Sample Tower"
                )
            self.assertEqual(self.addin.jobs, [])
