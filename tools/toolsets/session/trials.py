"""How `doctor --self-test` tries these tools."""

from ...revit.trials import COMMENT, COMMENTED, WALLS, Subjects, Trial, Trials


def _handle(on: Subjects) -> str:
    rule = {
        "name": "Test",
        "where": WALLS,
        "require": [{"parameter": "Comments", "operator": "not-empty"}],
    }
    return str(on.call("check_rules", rules=[rule])["failures"]["handle"])


TRIALS: Trials = {
    "revit_status": Trial(answer={"connected": True}),
    "search_tools": Trial(lambda _: {"name": "create_wall"}, {"name": "create_wall"}),
    "call_read_tool": Trial(
        lambda on: {"name": "query_elements", "arguments": {**WALLS, "document": on.document}},
        {"total": 2},
    ),
    "call_write_tool": Trial(
        lambda on: {
            "name": "set_parameter",
            "arguments": {"elementId": on.wall, **COMMENT, "document": on.document},
        },
        model=COMMENTED,
    ),
    "get_result": Trial(lambda on: {"handle": _handle(on)}, {"rows": [{}, {}]}),
}
