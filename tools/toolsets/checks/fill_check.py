"""parameter_fill_check."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import Any

from ...addins.job.reads import read_as_job
from ...addins.reading.engine import Elements, elements, read_model
from ...addins.reading.selection import categories_with, parameter_names
from ...core import schema
from ...core.call import Call
from ...core.record import READ, tool
from ...core.results import Json
from ...core.suggestions import nearest
from ...revit import names
from ...revit.fields import Field, is_filled
from ...revit.names import folded
from ...revit.selector import FILTERS, scope
from ...revit.trials import WALLS

_NARROWED_BY = ("level", "workset", "view")


def _parameter_fill_check_on_job(call: Call) -> Json:
    lists = {key: names.distinct(call.arguments[key]) for key in ("categories", "parameters")}
    heading, data = read_as_job(call, **lists)
    return {**heading, **data}


@tool(
    effect=READ,
    description="How complete parameters are: elements with each one filled, empty or missing, "
    "by category, with sample ids.",
    keywords="completeness blank required data quality audit",
    required=["categories", "parameters"],
    also_in=["core"],
    arguments={
        "categories": schema.array(schema.name(), minItems=1, maxItems=20),
        "parameters": schema.array(schema.name(), minItems=1, maxItems=30),
        **{key: FILTERS[key] for key in _NARROWED_BY},
        "sampleLimit": schema.integer(default=20, minimum=1, maximum=100),
        "includeTypes": schema.boolean(default=True),
        "document": names.DOCUMENT,
    },
    job=_parameter_fill_check_on_job,
    trial=lambda _: {"categories": WALLS, "parameters": ["Comments"]},
)
def parameter_fill_check(call: Call) -> dict[str, Any]:
    arguments = call.arguments
    question = elements(
        "id",
        "category",
        parameters=names.distinct(arguments["parameters"]),
        instanceOnly=not arguments["includeTypes"],
        **scope(arguments),
    )
    answers = read_model(call, elements=question)
    found: Elements = answers["elements"]
    return {
        "document": answers.title,
        "scope": {
            "categories": names.distinct(arguments["categories"]),
            "elements": found.count,
            **{key: arguments.get(key) for key in _NARROWED_BY},
        },
        "parameters": [
            _report(found, field, arguments["sampleLimit"]) for field in found.parameters.values()
        ],
    }


def _states(field: Field) -> list[str]:
    states = [
        "missing" if not info else "filled" if is_filled(raw) else "empty"
        for info, raw in zip(field.infos, field.raw)
    ]
    for row in field.unreadable:
        states[row] = "unreadable"
    return states


def _counts(states: list[str]) -> dict[str, int]:
    return {"elements": len(states), "filled": 0, "empty": 0, "missing": 0, **Counter(states)}


def _report(found: Elements, field: Field, sample_limit: int) -> dict[str, Any]:
    states = _states(field)
    by_category = defaultdict(list)
    for category, state in zip(found["category"], states):
        by_category[category].append(state)
    infos = [info for info in field.infos if info]

    def sample(wanted: str) -> list[int]:
        ids = (element for element, state in zip(found["id"], states) if state == wanted)
        return sorted(ids)[:sample_limit]

    report = {
        "name": field.name,
        **_counts(states),
        "storageTypes": dict(Counter(info.storage for info in infos)),
        "owner": {"instance": 0, "type": 0, **Counter(info.owner for info in infos)},
        "emptySampleIds": sample("empty"),
        "missingSampleIds": sample("missing"),
        "byCategory": [
            {"category": category, **_counts(by_category[category])}
            for category in sorted(by_category, key=folded)
        ],
    }
    # A required parameter that nobody has added is a finding, and an error would hide the others.
    # It may also be a slip, hence the nearest names.
    if found.absent.get(field.name) is False and not categories_with(found, field.name):
        report["notInModel"] = True
        report["nearestNames"] = nearest(field.name, parameter_names(found))
    return report
