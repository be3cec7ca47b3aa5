"""Reads beside a hand-written script that gives the same answer in the same host."""

import json
from contextlib import closing
from functools import partial

from tests.hosted.harness import BUSY_REVIT, ScriptHost
from tests.tooling.bench.measure import (
    Server,
    heading,
    medians,
    milliseconds,
    row,
    seconds_of,
    verdict,
)
from tests.tooling.bench.real_sizes import LONGEST_READ_SECONDS, HoldMeter

WALLS = {"categories": ["Walls"]}
PARAMETERS = {
    "Mark": "ALL_MODEL_MARK",
    "Comments": "ALL_MODEL_INSTANCE_COMMENTS",
    "Length": "CURVE_ELEM_LENGTH",
    "Area": "HOST_AREA_COMPUTED",
    "Unconnected Height": "WALL_USER_HEIGHT_PARAM",
    "Base Offset": "WALL_BASE_OFFSET",
}
TEN_FIELDS = ["category", "family", "type", "level", *PARAMETERS]
# Like our tools, the scripts leave out what is demolished or in a secondary design option.
_STANDING = """
var walls = new FilteredElementCollector(document)
    .OfCategory(BuiltInCategory.OST_Walls).WhereElementIsNotElementType()
    .Where(w => w.DemolishedPhaseId == ElementId.InvalidElementId
        && w.DesignOption?.IsPrimary != false);
"""
_CELLS = "".join(
    f", w.get_Parameter(BuiltInParameter.{name})?.AsValueString()" for name in PARAMETERS.values()
)
FIVE_ROWS = f"""{_STANDING}
var rows = new List<object[]>();
int total = 0;
foreach (var w in walls)
{{
    if (total++ >= 5) continue;
    var type = (ElementType)document.GetElement(w.GetTypeId());
    rows.Add(new object[] {{ w.Id.Value, w.Category.Name, type.FamilyName, type.Name,
        document.GetElement(w.LevelId).Name{_CELLS} }});
}}
return new {{ total, rows }};
"""
SUM_BY_TYPE = f"""{_STANDING}
var sums = new Dictionary<ElementId, double>();
foreach (var w in walls)
{{
    var type = w.GetTypeId();
    sums.TryGetValue(type, out double sum);
    sums[type] = sum + w.get_Parameter(BuiltInParameter.CURVE_ELEM_LENGTH).AsDouble();
}}
return sums.ToDictionary(one => document.GetElement(one.Key).Name, one => one.Value * 304.8);
"""


def _same_rows(ours, theirs):
    ids = [[cells[0] for cells in answer["rows"]] for answer in (ours, theirs)]
    return ours["total"] == theirs["total"] and ids[0] == ids[1]


def _same_sums(ours, theirs):
    sums = {cells[0]: cells[ours["columns"].index("sum")] for cells in ours["rows"]}
    return sums.keys() == theirs.keys() and all(abs(sums[name] - theirs[name]) < 1 for name in sums)


_JOBS = [
    (
        "Five rows of ten fields",
        "query_elements",
        {"fields": TEN_FIELDS, "limit": 5},
        FIVE_ROWS,
        _same_rows,
        2,
    ),
    (
        "A sum by type",
        "aggregate_elements",
        {"groupBy": ["type"], "numericField": "Length"},
        SUM_BY_TYPE,
        _same_sums,
        1.5,
    ),
]


_MARKED = {"parameterFilters": [{"parameter": "Mark", "operator": "contains", "value": "7"}]}
_NONE = {"parameterFilters": [{"parameter": "Mark", "operator": "equals", "value": "none"}]}
_EMPTY_TRIPS = 40
_LONG_READS = [
    ("Five rows of ten fields", "query_elements", {**WALLS, "fields": TEN_FIELDS, "limit": 5}),
    ("Filtered and sorted", "query_elements", {**WALLS, **_MARKED, "sort": {"field": "Length"}}),
    ("No match", "query_elements", {**WALLS, **_NONE}),
    (
        "A sum for each Mark",
        "aggregate_elements",
        {**WALLS, "groupBy": ["Mark"], "numericField": "Area"},
    ),
    ("Blank Marks", "parameter_fill_check", {**WALLS, "parameters": ["Mark", "Comments"]}),
    ("Health", "model_health", {}),
    ("Every parameter's name", "list_catalog", {"section": "parameters"}),
]


def _beside_scripts(host, server):
    heading("100,000 walls", "Job", "Script", "Ours", "Round trips", "Ratio", "Target")
    for job, tool, arguments, script, same, target in _JOBS:
        ours = partial(server.call, tool, {**WALLS, **arguments})
        by_hand = partial(host.run, script, transaction=False)
        assert same(json.loads(ours()[1])["data"], by_hand()), job
        contenders = {"ours": partial(seconds_of, ours), "script": partial(seconds_of, by_hand)}
        taken = medians(21, contenders)
        before = host.scripts_received()
        ours()
        trips, ratio = host.scripts_received() - before, taken["ours"] / taken["script"]
        times = milliseconds(taken["script"]), milliseconds(taken["ours"])
        row(job, *times, trips, f"{ratio:.2f}x", verdict(ratio, target))


def _holds(host, command, size):
    columns = "Round trips", "Longest hold", "Time"
    heading(f"Revit's thread, with {size:,} walls", "Read", *columns, "Target, seconds")
    with closing(HoldMeter(host)) as meter, Server([*command, "--port", meter.port]) as server:
        before = meter.resident_megabytes()
        for job, tool, arguments in _LONG_READS:
            meter.holds = []
            seconds = server.call(tool, arguments)[0]
            longest = max(meter.holds)
            row(
                job,
                len(meter.holds),
                milliseconds(longest),
                milliseconds(seconds),
                verdict(longest, LONGEST_READ_SECONDS),
            )
        grown = meter.resident_megabytes() - before
        _empty_script(meter)
    print(f"\nThese reads changed the host's size by {grown:+,.0f} MB.")


def _empty_script(meter):
    """The add-in's own share of a hold, which it spends on compiling."""
    holds = [meter.hold_of("return 1;") for _ in range(_EMPTY_TRIPS)]
    row("An empty script, without us", _EMPTY_TRIPS, milliseconds(max(holds)), "", "")


def run(installs):
    command = [*installs["checkout"], "--wait", 3600]
    settings = {"real_compile": True, "assemblies": BUSY_REVIT}
    with ScriptHost(model="large", elements=100_000, **settings) as host:
        with Server([*command, "--port", host.port]) as server:
            _beside_scripts(host, server)
        _holds(host, command, 100_000)
        host.reset(elements=500_000)
        _holds(host, command, 500_000)
