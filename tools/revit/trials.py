"""What `doctor --self-test` gives to each record's `trial`."""

from __future__ import annotations

from typing import NamedTuple

from ..core.results import Json

WALLS = ["OST_Walls"]
COMMENT = {
    "parameter": "Comments",
    "parameterId": "ALL_MODEL_INSTANCE_COMMENTS",
    "value": "self-test",
}
FAR_MM = 500_000  # Clear of most buildings, so that a trial wall joins nothing.


class Subjects(NamedTuple):
    """Each is None if the model has none. A trial with None for an argument is not run."""

    wall: int | None
    level: str | None
    plan: int | None
    schedule: int | None
    family: str | None
    family_type: str | None
    link: str | None
    folder: str  # For the files that reads save. It is deleted after them.

    @property
    def walls(self) -> list[int] | None:
        return [self.wall] if self.wall else None

    @property
    def new_wall(self) -> Json:
        return {"startMm": [FAR_MM, 0], "endMm": [FAR_MM, 3000], "level": self.level}


def no_arguments(_: Subjects) -> Json:
    return {}
