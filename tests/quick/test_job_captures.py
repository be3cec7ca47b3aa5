"""Our jobs equal those captured from the add-in's own client."""

import json
import re
from pathlib import Path

from tests.standins import job
from tests.standins.job.served import JobTest

CAPTURES = Path(job.__file__).with_name("captured-jobs.jsonl")
TOOLS = {
    "ping": "revit_status",
    "run_actions": "run_batch",
    **{verb: f"{verb}_elements" for verb in ("select", "show", "isolate", "move", "delete")},
}
# Where that client's argument is not simply the job's field in snake case.
RENAMED = {
    "query_elements": {"type_name": "type"},
    "aggregate_elements": {"sum_field": "numericField"},
    "element_details": {"element_id": "id"},
}
KEPT_AS_THEY_ARE = ("name_map", "relinquish")
SENT_FIRST = {
    "delete_elements": ["list-catalog"],
    "remove_links": ["links-status"],
    "edit_families": ["edit-families"] * 2,
}
FRESH = ("correlationId", "jobId", "clientId")


def camel_case(value):
    if isinstance(value, list):
        return list(map(camel_case, value))
    if not isinstance(value, dict):
        return value
    return {
        re.sub("_(.)", lambda match: match[1].upper(), key): (
            member if key in KEPT_AS_THEY_ARE else camel_case(member)
        )
        for key, member in value.items()
    }


def our_call(capture, process_id):
    """The captured call's own arguments, under our names."""
    name = capture["tool"].removeprefix("revit_")
    renamed = RENAMED.get(name, {})
    arguments = camel_case({renamed.get(k, k): v for k, v in capture["arguments"].items()})
    if "processId" in arguments:
        arguments["processId"] = process_id
    if "sortField" in arguments:
        field, direction = arguments.pop("sortField"), arguments.pop("sortDirection")
        arguments["sort"] = {"field": field, "direction": direction}
    if name == "run_actions":
        arguments["steps"] = [{"command": s["action"], **s["args"]} for s in arguments["steps"]]
    if name == "open_document":
        arguments["worksetsClose"] = arguments.pop("worksets")["close"]
    if name == "sync_document":
        arguments["relinquishFlags"] = arguments.pop("relinquish")
    return TOOLS.get(name, name), arguments


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(member) for key, member in value.items() if member is not None}
    return list(map(without_nulls, value)) if isinstance(value, list) else value


class Captures(JobTest):
    def test_all_forty(self):
        captures = list(map(json.loads, CAPTURES.read_text("utf-8").splitlines()))
        self.assertEqual(len(captures), 40)
        self.call("document_info")  # The first job follows a ping.
        for capture in captures:
            name, arguments = our_call(capture, self.addin.process_id)
            if name == "remove_links":  # We never send its dry run, but ask with the same job.
                arguments["dryRun"] = capture["job"]["dryRun"] = False
            with self.subTest(name, arguments=arguments):
                self.addin.reset()
                if name == "edit_families":  # It purges, so we ask first.
                    token = self.call(name, arguments).data["confirmToken"]
                    answer = self.call(name, arguments, confirmToken=token)
                else:
                    answer = self.call(name, arguments)
                if "confirmToken" in arguments:  # The captured one is made up.
                    self.assert_fails(answer, "invalid_token")
                else:
                    self.assertFalse(answer.is_error, answer.text)
                *earlier, sent = map(dict, self.addin.jobs)
                self.assertEqual([job["command"] for job in earlier], SENT_FIRST.get(name, []))
                for key in FRESH:
                    self.assertRegex(sent[key], "^[0-9a-f]{32}$")
                    sent[key] = f"<{key}>"
                ours = {"targetProcessId": self.addin.process_id, "clientName": "test-client"}
                self.assertEqual(without_nulls(sent), without_nulls({**capture["job"], **ours}))
