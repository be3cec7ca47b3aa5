"""How `doctor --self-test` tries these tools."""

from ...revit.trials import WALLS, Trial, Trials

TRIALS: Trials = {
    "model_health": Trial(answer={"counts": {"grids": 1, "sheets": 0, "rooms": 0}}),
    "links_status": Trial(
        answer={"rvtLinks": [{"status": "Loaded", "instances": 1}]}, before=lambda on: on.link
    ),
    "shared_coordinates": Trial(answer={"internalOriginToBasePointMm": {"x": 0, "y": 0, "z": 0}}),
    "parameter_fill_check": Trial(
        lambda _: {**WALLS, "parameters": ["Mark", "Comments"]},
        {"parameters": [{"filled": 2}, {"empty": 2}]},
    ),
    "compare_link_datums": Trial(
        lambda on: {"link": on.link}, {"summary": {"differs": 2, "hostOnly": 1}}
    ),
}
