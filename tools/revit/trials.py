"""How `doctor --self-test` tries a tool. Each toolset lists its trials in its own trials.py.

Every trial begins in a scratch project that holds this and nothing else of ours, in mm:

| Levels    | `Test ground` at 10000, with the plan `Test plan`; `Test upper` at 13000 |
| Walls     | `Test A` from 0, 0 to 6000, 0; `Test B` from 0, 4000 to 4000, 4000       |
| Each wall | Has that Mark and the type `Test wall`, and is 2500 high on the ground   |
| Grid      | `Test 1`, along x = 1000                                                 |
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, Protocol

from ..core.results import Json

WALLS = {"categories": ["OST_Walls"]}
COMMENT = {"parameter": "Comments", "value": "Test note"}
COMMENTED = {"Wall": [{"comments": "Test note"}, {}]}


class Subjects(Protocol):
    """What a trial can ask for. Each is made when it is first asked for."""

    @property
    def document(self) -> str:
        """The project's name, which a trial's tool is given by itself."""

    @property
    def wall(self) -> int:
        """`Test A`."""

    @property
    def level(self) -> str: ...

    @property
    def plan(self) -> int: ...

    @property
    def schedule(self) -> int | str:
        """Of the walls' Marks."""

    @property
    def link(self) -> str:
        """To `neighbour`."""

    def family(self, kind: str) -> str:
        """The name, `Test KIND`, of a family and of its type. doctor_scratch.py has the kinds."""

    def add(self, what: str) -> None:
        """One of the things that scratch/Contents.cs can add."""

    def add_room(self, *, to_color: bool = False) -> None:
        """`Test room`, on the ground, within four walls of its own."""

    def add_warning(self) -> None:
        """That both walls have one Mark."""

    def family_file(self) -> str:
        """Of a family that the project lacks, `Test loaded`."""

    def neighbour(self) -> str:
        """A model's file. Its ground and grid are 50 further, and its wall crosses `Test A`."""

    def file(self, name: str = "") -> str:
        """A path in an empty folder. The project's own name is the path of `Test.rvt`."""

    def share(self) -> None:
        """Make the project a local file of `Test central.rvt`."""

    def read(self, routine: str, **given: Any) -> Any:
        """What a routine of commands/scratch/ finds in the project."""

    def call(self, tool: str, /, **arguments: Any) -> Any:
        """A tool's data, once any plan has been confirmed."""


class Trial(NamedTuple):
    """What is expected need only be part of what is found, but a list must be as long."""

    arguments: Callable[[Subjects], Json] = lambda _: {}
    answer: Any = None  # In the tool's data, where each row of a table is an object.
    model: Json | None = None  # By Revit class, our elements as scratch/Witness.cs describes them.
    files: dict[str, bytes] | None = None  # How each begins.
    before: Callable[[Subjects], Any] = lambda _: None
    # What `answer` is looked for in, where the tool's own data would prove too little.
    then: Callable[[Subjects, Any], Any] = lambda _, data: data
    error: str | None = None  # The code with which the tool must refuse.
    is_on_screen: bool = False  # The project is then the active model, and `Test plan` is open.


on_screen = partial(Trial, is_on_screen=True)


class NotTried(NamedTuple):
    reason: str


def seen(on: Subjects, _: Any) -> Any:
    """A `then` for what is on the screen, as scratch/Screen.cs describes it."""
    return on.read("Seen")


def guarded_script(on: Subjects, code: str) -> Json:
    """The arguments for a script that fails in any model but the scratch project."""
    opening = on.read("Condition")["opening"]
    return {"code": f'if (document.GetHashCode() != {opening}) throw new Exception("");\n{code}'}


def something(value: Any) -> bool:
    """Expects any value but zero, an empty one or none."""
    return bool(value)


# By the tool's name, which a few words may follow to tell its trials apart.
Trials = dict[str, "Trial | NotTried"]
