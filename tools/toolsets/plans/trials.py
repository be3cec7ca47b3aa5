"""How `doctor --self-test` tries these tools."""

from ...core.results import Json
from ...revit.trials import COMMENT, COMMENTED, Subjects, Trial, Trials


def _comment(on: Subjects) -> Json:
    return {"writes": [{"elementId": on.wall, **COMMENT}]}


TRIALS: Trials = {
    "plan_parameter_writes": Trial(
        _comment, {"rows": [{"new": "Test note", "decision": "CONFIRMED"}]}
    ),
    "apply_plan": Trial(
        lambda on: {
            "contextToken": on.call("plan_parameter_writes", **_comment(on))["contextToken"]
        },
        model=COMMENTED,
    ),
}
