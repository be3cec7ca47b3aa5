"""A model tool answers in the same shape on the job add-in as on the socket add-in.

The two models differ, so members, columns and the types of values are compared, not the values.
"""

from pathlib import Path

from tests.hosted.harness import ScriptHost
from tests.standins.job.served import JobTest
from tests.support.client import Client

WALL = "<a wall's id>"
MARK = {"elementId": WALL, "parameter": "Mark", "value": "X"}
HEIGHT = {"elementId": WALL, "parameter": "Unconnected Height", "value": 2800}
CALLS = [
    *((name, {}) for name in ("document_info", "documents", "list_views", "list_warnings")),
    *((name, {}) for name in ("model_health", "links_status", "shared_coordinates")),
    ("list_catalog", {"section": "family-types"}),
    ("query_elements", {"categories": ["Walls"], "fields": ["Mark", "Length"], "offset": 1}),
    ("aggregate_elements", {"categories": ["Walls"], "groupBy": ["level"], "numericField": "Area"}),
    ("element_details", {"id": WALL}),
    ("view_summary", {"view": "Level 1"}),
    ("view_info", {"view": "{3D}"}),
    ("list_relations", {"relation": "level-rooms", "sourceName": "Level 1"}),
    ("schedule_data", {"schedule": "Door Schedule"}),
    ("export_view", {"view": "Level 1"}),
    ("parameter_fill_check", {"categories": ["Walls"], "parameters": ["Mark"]}),
    ("compare_link_datums", {"link": "Structure"}),
    *((f"{verb}_elements", {"elementIds": [WALL]}) for verb in ("select", "show", "isolate")),
    ("set_parameter", {**MARK, "dryRun": True}),
    ("set_parameter", HEIGHT),
    ("move_elements", {"elementIds": [WALL], "dxMm": 10, "dyMm": 0}),
    ("place_family", {"family": "Desk", "xMm": 0, "yMm": 0, "level": "Level 1"}),
    ("create_wall", {"startMm": [0, -900], "endMm": [900, -900], "level": "Level 1"}),
    ("delete_elements", {"elementIds": [WALL]}),
    ("delete_elements", {"elementIds": [WALL], "dryRun": True}),
    ("remove_links", {"links": "Structure.rvt"}),
    ("set_view_visibility", {"view": "Level 1", "hideCategories": ["Doors"]}),
    ("align_link_datums", {"link": "Structure", "dryRun": True}),
    ("run_batch", {"steps": [{"command": "set-parameter", **MARK}]}),
    ("plan_parameter_writes", {"writes": [{**HEIGHT, "value": 2700}]}),
]
# What the job add-in's description does not promise, so that its stand-in does not send it.
SOCKET_ONLY = {
    "aggregate_elements": "grandTotal",
    "aggregate_elements.units": "min max",
    "align_link_datums": "verification",
    "document_info": "projectInformation",
    "isolate_elements": "verification",
    "links_status": "note",
    "list_relations.source": "family type",
    "remove_links.plan": "dependents dependentsByCategory inGroup pinned",
    "set_view_visibility": "verification",
    "set_view_visibility.visibility": "view",
    "schedule_data.units": "Width",
    "view_summary.header": "id",
}
# Members that come and go with the model, and those whose keys are its own names.
OCCASIONAL = {"undoName", "warnings", "hint", "blankRowsOmitted"}
BY_NAME = {"rows", "countsByType", "dependentsByCategory"}


def with_wall(value, wall):
    if isinstance(value, dict):
        return {key: with_wall(member, wall) for key, member in value.items()}
    if isinstance(value, list):
        return [with_wall(member, wall) for member in value]
    return wall if value == WALL else value


def differences(socket, job, path):
    if isinstance(socket, dict) and isinstance(job, dict):
        for key in (socket.keys() ^ job.keys()) - OCCASIONAL:
            yield f"{'-' if key in socket else '+'}{path}.{key}"
        for key in socket.keys() & job.keys() - BY_NAME:
            yield from differences(socket[key], job[key], f"{path}.{key}")
        if path != "schedule_data" and socket.get("columns") != job.get("columns"):
            yield f"~{path}.columns"
    elif isinstance(socket, list) and isinstance(job, list):
        if socket and job:
            yield from differences(socket[0], job[0], path)
    elif None not in (socket, job) and {type(socket), type(job)} not in ({type(job)}, {int, float}):
        yield f"~{path}"


class SameShapes(JobTest):
    maxDiff = None

    def test_the_document_tools(self):
        """Each is called again with its token, if it gives one."""

        def answers(call, name, arguments):
            first = call(name, arguments).data
            token = first.get("confirmToken")
            return [first, call(name, arguments, confirmToken=token).data] if token else [first]

        host = ScriptHost(model="workshared", extras=["ModelFiles"])
        with host, Client("--port", host.port) as socket:
            path = Path(socket.data_dir, "Shed.rvt")
            path.write_text("{}")
            for name, arguments, on_socket in [
                ("set_parameter", {**MARK, "elementId": 101}, {"elementId": 1001}),
                ("undo_last", {}, {}),
                ("save_document", {"document": "Sample"}, {}),
                ("sync_document", {"document": "Sample", "comment": "Marks"}, {}),
                ("open_document", {"path": str(path)}, {}),
                ("close_document", {"document": "Sample"}, {"document": "Shed"}),
            ]:
                ours = answers(socket.call, name, {**arguments, **on_socket})
                theirs = answers(self.call, name, arguments)
                self.assertEqual(len(ours), len(theirs), name)
                for one, other in zip(ours, theirs):
                    self.assertEqual(list(differences(one, other, name)), [])

    def test_every_shared_tool(self):
        found = set()
        with ScriptHost() as host, Client("--port", host.port) as socket:
            for name, arguments in CALLS:
                on_socket = socket.call(name, with_wall(arguments, 1001)).data
                on_job = self.call(name, with_wall(arguments, 101)).data
                found.update(differences(on_socket, on_job, name))
        known = {f"-{path}.{key}" for path, keys in SOCKET_ONLY.items() for key in keys.split()}
        # Its totals say that they cover more, and have no smallest and largest value.
        totals = ("query_elements", "aggregate_elements", "parameter_fill_check")
        known |= {*(f"+{name}.covers" for name in totals), "~aggregate_elements.columns"}
        known.add("~plan_parameter_writes.columns")  # Its plans have no `element`.
        self.assertEqual(sorted(found), sorted(known))
