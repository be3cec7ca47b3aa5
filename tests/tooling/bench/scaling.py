"""Ten times the input should cost at most twelve times the time and memory."""

import csv
import json
import os
import tempfile

from tests.hosted.harness import ScriptHost
from tests.standins.socket import StandIn, large_building
from tests.tooling.bench.measure import Server, heading, milliseconds, row, verdict

SIZES = (9_990, 99_900)  # With the sample's own walls, just inside the limit of a table.
FIELDS = ["type", "level", "Mark", "Length", "Comments"]
WALLS = {"categories": ["Walls"]}


def _measure(command, tool, arguments, requests):
    """The best of two warm calls: seconds, the server's own seconds, peak MiB, round trips."""
    with Server([*command, "--wait", 3600]) as server:
        samples = []
        for _ in range(3):
            work, trips = server.processor_seconds(), requests()
            seconds = server.call(tool, arguments)[0]
            work = server.processor_seconds() - work
            samples.append((seconds, work, server.peak_mib(), requests() - trips))
    return [min(values) for values in zip(*samples[1:])]


def _edit_every_tenth_mark(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    for cells in rows[20::10]:
        cells[rows[0].index("Mark")] = f"Edited {cells[0]}"
    with open(path, "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def _model_jobs(folder):
    filters = [{"parameter": "Mark", "operator": "contains", "value": "7"}]
    sort = {"field": "Mark", "direction": "desc"}
    query = {**WALLS, "fields": FIELDS}
    yield "query_elements", "", query
    yield "query_elements", "filtered, sorted", {**query, "parameterFilters": filters, "sort": sort}
    yield "query_elements", "geometry", {**WALLS, "includeGeometry": True}
    yield (
        "aggregate_elements",
        "",
        {**WALLS, "groupBy": ["level", "type"], "numericField": "Length"},
    )
    yield "aggregate_elements", "a group each", {**WALLS, "groupBy": ["Mark"]}
    yield "parameter_fill_check", "", {**WALLS, "parameters": ["Mark", "Comments"]}
    yield "model_health", "", {}
    yield "list_catalog", "parameters", {"section": "parameters"}
    yield "view_summary", "", {"view": "Level 1"}
    code = "return new FilteredElementCollector(document).OfClass(typeof(Wall)).ToElementIds();"
    yield "send_code_to_revit", "every id", {"code": code}
    for suffix in ("xlsx", "csv"):
        path = os.path.join(folder, f"walls.{suffix}")
        yield "export_table", suffix, {**query, "path": path, "overwrite": True}
        if suffix == "csv":
            _edit_every_tenth_mark(path)
        yield "import_table", suffix + (", a tenth edited" * (suffix == "csv")), {"path": path}


_STOCK_JOBS = [
    ("ai_element_filter", "", {"data": {"filterCategory": "OST_Walls", "maxElements": 0}}),
    ("get_current_view_elements", "", {}),
    ("export_room_data", "", {}),
    ("get_material_quantities", "", {}),
]


def _measure_all(command, size):
    results = {}
    with ScriptHost(model="large", elements=size) as host, tempfile.TemporaryDirectory() as folder:
        served = [*command, "--port", host.port]
        for tool, variant, arguments in _model_jobs(folder):
            results[tool, variant] = _measure(served, tool, arguments, host.scripts_received)
    with StandIn(large_building(size // 4)) as addin:
        served = [*command, "--port", addin.port]
        for tool, variant, arguments in _STOCK_JOBS:
            results[tool, variant] = _measure(served, tool, arguments, lambda: len(addin.requests))
    return results


def _bytes_of_a_page(command):
    with ScriptHost(model="large", elements=200) as host:  # noqa: SIM117
        with Server([*command, "--port", host.port]) as server:
            text = server.call("query_elements", {**WALLS, "fields": FIELDS})[1]
    page = json.loads(text)["data"]

    def in_contract_shape(field, value):
        cell = {
            "hasValue": value is not None,
            "source": "element" if field.islower() else "instance",
        }
        if field in page["units"]:
            cell.update(numericValue=value, unit=page["units"][field])
        return cell if value is None else {**cell, "value": str(value)}

    elements = [
        {"id": cells[0], "values": {f: in_contract_shape(f, v) for f, v in zip(FIELDS, cells[1:])}}
        for cells in page["rows"]
    ]
    contract = len(json.dumps({"fields": FIELDS, "elements": elements}, separators=(",", ":")))
    ratio = len(text.encode()) / contract
    heading(
        f"{len(elements)} rows of 5 fields", "Ours", "The job channel's shape", "Ratio", "Target"
    )
    row(
        f"{len(text.encode()):,} bytes",
        f"{contract:,} bytes",
        f"{ratio:.2f}",
        verdict(ratio, 0.333),
    )


def run(installs):
    small, large = (_measure_all(installs["checkout"], size) for size in SIZES)
    columns = "Round trips", "Time", "Server's own time", "Peak MiB", "Target"
    heading("10,000 and 100,000 elements (stock tools: a quarter as many)", "Job", *columns)
    for (tool, variant), first in small.items():
        second = large[tool, variant]
        ratios = [after / before for before, after in zip(first[:3], second)]
        shown = (milliseconds, milliseconds, round)
        cells = [f"{show(a)}, {show(b)} ({b / a:.1f}x)" for show, a, b in zip(shown, first, second)]
        row(f"`{tool}` {variant}", f"{first[3]}, {second[3]}", *cells, verdict(max(ratios), 12))
    _bytes_of_a_page(installs["checkout"])
