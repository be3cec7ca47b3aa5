"""How `doctor --self-test` tries these tools."""

from ...revit.trials import WALLS, Subjects, Trial, Trials, something

_UPPER = {"name": "Test upper", "elevationMm": 13000}


def _place_on_a_plane(on: Subjects) -> None:
    on.call("place_family", family=on.family("work-plane"), level="Test upper", xMm=0, yMm=2000)


TRIALS: Trials = {
    "document_info": Trial(answer={"isWorkshared": False, "levels": something}),
    "documents": Trial(
        answer={False, True}, then=lambda _, data: {one["isActive"] for one in data["documents"]}
    ),
    "list_catalog": Trial(
        lambda _: {"section": "levels"}, _UPPER, then=lambda _, data: data["rows"][-1]
    ),
    "query_elements": Trial(
        lambda _: {**WALLS, "fields": ["Mark", "level", "Length", "Area"], "limit": 5},
        {
            "rows": [
                {"Mark": "Test A", "level": "Test ground", "Length": 6000, "Area": 15},
                {"Mark": "Test B", "Length": 4000, "Area": 10},
            ]
        },
    ),
    "query_elements work-plane": Trial(
        lambda _: {"family": "Test work-plane", "fields": ["level"]},
        {"rows": [{"level": "Test upper"}]},
        before=_place_on_a_plane,
    ),
    "aggregate_elements": Trial(
        lambda _: {**WALLS, "groupBy": ["level"], "numericField": "Length"},
        {"rows": [{"level": "Test ground", "count": 2, "sum": 10000}]},
    ),
    "element_details": Trial(
        lambda on: {"id": on.wall}, {"element": {"type": "Test wall", "lengthMm": 6000}}
    ),
    "list_relations": Trial(
        lambda on: {"relation": "level-rooms", "sourceName": on.level},
        {"rows": [{"name": lambda name: "Test room" in str(name)}]},
        before=lambda on: on.add_room(),
    ),
    "list_views": Trial(lambda _: {"nameContains": "Test plan"}, {"rows": [{"name": "Test plan"}]}),
    "view_summary": Trial(lambda on: {"view": on.plan}, {"header": {"level": "Test ground"}}),
    "view_info": Trial(lambda on: {"view": on.plan}, {"name": "Test plan"}),
    "schedule_data": Trial(
        lambda on: {"schedule": on.schedule},
        [["Test A"], ["Test B"]],
        then=lambda _, data: sorted([*row.values()] for row in data["rows"]),
    ),
    "export_view": Trial(
        lambda on: {"view": on.plan, "pixelSize": 400},
        400,
        then=lambda _, data: round(max(data["width"], data["height"]), -1),
    ),
    "list_warnings": Trial(
        lambda _: {"includeElements": True},
        {"totalWarnings": 1, "groups": [{"elements": [{"name": "Test wall"}] * 2}]},
        before=lambda on: on.add_warning(),
    ),
}
