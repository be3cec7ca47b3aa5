"""Reads beside a hand-written script that gives the same answer in the same host."""

import json

from tests.hosted.harness import ScriptHost
from tests.tooling.bench.measure import (
    Server,
    heading,
    medians,
    milliseconds,
    row,
    seconds_of,
    verdict,
)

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


def beside_scripts(command, real_compile=True):
    heading("100,000 walls", "Job", "Script", "Ours", "Round trips", "Ratio", "Target")
    host = ScriptHost(model="large", elements=100_000, real_compile=real_compile)
    with host, Server([*command, "--port", host.port]) as server:
        for job, tool, arguments, script, same, target in _JOBS:

            def ours(tool=tool, arguments=arguments):
                return server.call(tool, {**WALLS, **arguments})

            def by_hand(script=script):
                return host.run(script, transaction=False)

            assert same(json.loads(ours()[1])["data"], by_hand()), job
            taken = medians(9, {"ours": lambda: ours()[0], "script": lambda: seconds_of(by_hand)})
            before = host.scripts_received()
            ours()
            ratio = taken["ours"] / taken["script"]
            times = milliseconds(taken["script"]), milliseconds(taken["ours"])
            row(
                job,
                *times,
                host.scripts_received() - before,
                f"{ratio:.2f}x",
                verdict(ratio, target),
            )
