"""Where the self-test's calls go: to a scratch project in Revit's memory, or to the open model."""

from __future__ import annotations

import os
from functools import cached_property, partial
from typing import Any, Callable, NoReturn

from ...protocol import jsontext
from ...protocol.errors import ToolError, outcome_unknown
from ..addins.script import running
from ..addins.script.routines import PARAMETERS, REVIT_FILE, program_with, request_to
from ..addins.script.slices import SLICES
from ..core import pipeline
from ..core.gate import closed_gate
from ..core.record import WRITE
from ..core.results import Json, is_table, records
from ..core.session import Session
from ..core.shaping import NextPage, Outcome, shape
from ..revit.trials import WALLS

_FILES = (
    *("Projects", "Contents", "Rooms", "Witness", "Probes", "Screen", "Events"),
    *("Namesakes", "Towers"),
)
_SHARED = (
    *PARAMETERS,
    REVIT_FILE,
    SLICES,
    "addins/reading/Storeys.cs",
    "addins/shared/Worksharing.cs",
    "toolsets/documents/DocumentState.cs",
)
PROGRAM = program_with(*_SHARED, *(f"commands/scratch/{name}.cs" for name in _FILES))
LOST_TOUCH = ("outcome_unknown", "timeout", "busy", "revit_unreachable", "connection_lost")
_CLIENT = "doctor"
_Way = Callable[..., Any]  # One of the ways of running.py.
_write = partial(running.run_write, undo_name="Self-test")
_WHOLE_ANSWER_BYTES = 10**9
# Each kind's FamilyPlacementType, and its categories.
_FAMILIES = {
    "furniture": ("OneLevelBased", "OST_Furniture", "OST_Casework", "OST_SpecialityEquipment"),
    "door": ("OneLevelBasedHosted", "OST_Doors"),
    "column": ("TwoLevelsBased", "OST_Columns", "OST_StructuralColumns"),
    "work-plane": (
        "WorkPlaneBased",
        "OST_GenericModel",
        "OST_LightingFixtures",
        "OST_ElectricalFixtures",
    ),
    "title block": ("ViewBased", "OST_TitleBlocks"),
    "door tag": ("ViewBased", "OST_DoorTags"),
    "wall tag": ("ViewBased", "OST_WallTags"),
    "room tag": ("ViewBased", "OST_RoomTags"),
    "beam": ("CurveDrivenStructural", "OST_StructuralFraming"),
}


class Lacking(Exception):
    """Why a trial has nothing to work on."""


class Unprepared(Exception):
    """What a trial works on could not be made, which says nothing of its tool."""

    def __init__(self, cause: ToolError) -> None:
        self.cause = cause


class Stopped(Exception):
    """Why nothing more is tried."""


class NeedsScratch(Exception):
    """The trial cannot be made on the open model."""


class Revit:
    """Calls with a data folder of their own, which keeps them out of the user's journal."""

    def __init__(self, session: Session, folder: str) -> None:
        self.session = session
        self.folder = folder
        self.users_model: int | None = None  # Its opening.
        self.may_have_left = False  # The screen, for a scratch project.
        self.command_may_wait = False  # As an Undo does. It would run in the model active by then.
        self._users_data, session.options.data_dir = session.options.data_dir, folder

    def require_writes(self) -> None:
        pipeline.guard(self.session, pipeline.load_tool(self.session, "call_write_tool"))
        if refusal := closed_gate(self._users_data, ""):
            raise refusal

    def call(self, tool: str, /, **arguments: Any) -> Any:
        """The tool's data, with the rows of each table as objects."""
        if self.session.catalogue[tool].effect == WRITE:
            self.require_writes()
        answer = pipeline.run_now(self.session, tool, arguments, _CLIENT).answer
        page = answer.get("data")  # What get_result gives.
        outcome = page if isinstance(page, NextPage) else Outcome(answer)
        text = shape(self.session, outcome, _WHOLE_ANSWER_BYTES)["content"][0]["text"]
        answer = jsontext.parse(text)
        if "error" in answer:
            raise ToolError(answer["errorCode"], answer["error"])
        return _with_records(answer["data"])

    def run(self, way: _Way, routine: str, document: str | None, **given: Any) -> Any:
        """A routine of scratch/."""
        call = pipeline.new_call(self.session, "call_write_tool", {"document": document}, _CLIENT)
        given.update(folder=self.folder, usersModel=self.users_model)
        try:
            return way(call, PROGRAM, request_to(f"Scratch.{routine}", call, **given))
        finally:
            call.close()

    def condition(self) -> Json:
        """Of the user's model, which is the one that was active when this was first asked."""
        found: Json = self.run(running.run_read, "Condition", None, opening=self.users_model)
        if self.users_model is None:
            self.users_model = found["opening"]
        return {**found, "active": found["active"] and found["opening"] == self.users_model}

    def note_opening(self, name: str, opening: int) -> None:
        running.note_opening(pipeline.new_call(self.session, "documents", {}, ""), name, opening)

    def close_scratch_projects(self) -> None:
        if self.command_may_wait:
            raise outcome_unknown("A call was not answered")
        if self.may_have_left:
            self.run(running.run_irreversible, "GoBack", None)
        self.run(running.run_irreversible, "CloseAll", None)
        self.may_have_left = False


def _with_records(data: Any) -> Any:
    if isinstance(data, list):
        return [_with_records(member) for member in data]
    if not isinstance(data, dict):
        return data
    if is_table(data):
        return {**data, "rows": records(data)}
    return {key: _with_records(member) for key, member in data.items()}


class Scratch:
    """The subjects of one trial, in a project of its own, so that no failure spoils the next."""

    def __init__(self, revit: Revit, number: int) -> None:
        self.revit = revit
        self.is_open = False
        self._folder = os.path.join(revit.folder, str(number))
        self._name = os.path.join(self._folder, "Test.rvt")
        self._families: dict[str, int] = {}
        os.mkdir(self._folder)

    @cached_property
    def _building(self) -> Json:
        return self._build()

    def _build(self) -> Json:
        opened = self._open(self._name)
        return {**opened, **self._prepare(_write, "Building", self._name), "document": self._name}

    def _open(self, name: str) -> Json:
        self.revit.require_writes()
        self.is_open = True  # Even if the answer is lost.
        opened: Json = self._prepare(running.run_irreversible, "Open", None, path=name)
        self.revit.note_opening(name, opened["opening"])
        return opened

    def _prepare(self, way: _Way, routine: str, document: str | None, **given: Any) -> Any:
        try:
            outcome = self.revit.run(way, routine, document, **given)
        except ToolError as error:
            raise Unprepared(error) from None
        if outcome.after_errors:
            raise Unprepared(ToolError("revit_error", outcome.after_errors[0]))
        return outcome.value

    def perform(self, routine: str, **given: Any) -> Any:
        return self._prepare(running.run_irreversible, routine, self.document, **given)

    def read(self, routine: str, **given: Any) -> Any:
        return self.revit.run(running.run_read, routine, self.document, **given)

    def probe(self, name: str, dry_run: bool = False) -> Any:
        """The outcome of one of Probes.cs."""
        way = partial(_write, dry_run=dry_run)
        return self.revit.run(
            way, "Probe", self.document, probe=name, wall=self.wall, plan=self.plan
        )

    def _pinned(self, tool: str, arguments: Json) -> Json:
        """With `document`, so that a call is refused rather than reach another model."""
        takes = pipeline.load_tool(self.revit.session, tool).schema["properties"]
        return {"document": self.document, **arguments} if "document" in takes else arguments

    def call(self, tool: str, /, **arguments: Any) -> Any:
        arguments = self._pinned(tool, arguments)
        data = self._send(tool, arguments)
        if isinstance(data, dict) and data.get("needsConfirmation"):
            return self._send(tool, {**arguments, "confirmToken": data["confirmToken"]})
        return data

    def _send(self, tool: str, arguments: Json) -> Any:
        return self.revit.call(tool, **arguments)

    @property
    def document(self) -> str:
        return str(self._building["document"])

    @property
    def wall(self) -> int:
        return int(self._building["wall"])

    @property
    def level(self) -> str:
        return str(self._building["level"])

    @property
    def plan(self) -> int:
        return int(self._building["plan"])

    @cached_property
    def schedule(self) -> str:
        self.call("create_schedule", name="Test schedule", category="OST_Walls", fields=["Mark"])
        return "Test schedule"

    @cached_property
    def link(self) -> str:
        self._prepare(_write, "AddLink", self.document, path=self.neighbour())
        return "Test neighbour.rvt"

    def family(self, kind: str) -> str:
        name = f"Test {kind}"
        if kind not in self._families:
            placement, *categories = _FAMILIES[kind]
            wanted = {"name": name, "placement": placement, "categories": categories}
            copied = self._prepare(_write, "Borrow", self.document, **wanted)
            if copied is None:
                raise Lacking(f"your model has no {kind} family to copy")
            self._families[kind] = copied
        return name

    def add(self, what: str) -> None:
        if self._prepare(_write, "Add", self.document, what=what) is None:
            raise Lacking(f"a new project has no {what}")

    def add_room(self, *, to_color: bool = False) -> None:
        has_scheme = self._prepare(_write, "AddRoom", self.document, plan=self.plan)
        if to_color and not has_scheme:
            raise Lacking("a new project has no colour scheme to copy, or Revit is before 2022")

    def scope_grid(self) -> None:
        if not self._prepare(_write, "ScopeGrid", self.document):
            raise Lacking("your model has no scope box to copy")

    def add_warning(self) -> None:
        self.call("set_parameter", elementId=self.wall, parameter="Mark", value="Test B")
        if not self.read("CountWarnings"):
            raise Lacking("Revit did not keep the warning that was made for it")

    def family_file(self) -> str:
        self.family("furniture")
        path = self.file("Test loaded.rfa")
        self.perform("PutAway", family=self._families["furniture"], path=path)
        return path

    def neighbour(self) -> str:
        path = self.file("Test neighbour.rvt")
        self._open(path)
        self._prepare(_write, "Neighbour", path)
        self._prepare(running.run_irreversible, "PutAway", path, path=path)
        return path

    def file(self, name: str = "") -> str:
        if not self._building["seesFolder"]:
            raise Lacking("Revit cannot see this computer's temporary folder")
        return os.path.join(self._folder, name)

    def share(self) -> None:
        self.perform("SaveAsCentral", central=self.file("Test central.rvt"))
        self._change_to_local(self._name)

    def fall_behind(self, mark: str) -> None:
        """Make the project a local file, and give its wall this Mark from another."""
        self.share()
        other = self.file("Test other.rvt")
        self._change_to_local(other)
        try:
            self.call(
                "set_parameter", document=other, elementId=self.wall, parameter="Mark", value=mark
            )
        except ToolError as error:
            raise Unprepared(error) from None
        self._prepare(running.run_irreversible, "Synchronise", other)
        self._change_to_local(self._name)

    def _change_to_local(self, path: str) -> None:
        central = self.file("Test central.rvt")
        self.revit.close_scratch_projects()
        opening = self._prepare(
            running.run_irreversible, "OpenLocal", None, central=central, path=path
        )
        self.revit.note_opening(path, opening)


class OpenModel:
    """The subjects that the user's own model offers, for reads."""

    def __init__(self, revit: Revit) -> None:
        self._revit = revit

    def _catalog(self, section: str) -> list[Json]:
        rows: list[Json] = self._revit.call("list_catalog", section=section)["rows"]
        return rows

    @cached_property
    def wall(self) -> int:
        return int(
            _first("wall", self._revit.call("query_elements", **WALLS, limit=1)["rows"])["id"]
        )

    @cached_property
    def level(self) -> str:
        return str(_first("level", self._catalog("levels"))["name"])

    @cached_property
    def plan(self) -> int:
        return int(_first("plan", self._catalog("views"), type="FloorPlan", isTemplate=False)["id"])

    @cached_property
    def schedule(self) -> int:
        views = self._catalog("views")
        return int(_first("schedule", views, type="Schedule", isTemplate=False)["id"])

    @cached_property
    def link(self) -> str:
        links = self._revit.call("links_status")["rvtLinks"]
        return str(_first("link", links, status="Loaded", instances=1)["name"])

    def family(self, kind: str) -> str:
        category = _first(kind, self._catalog("categories"), builtIn=_FAMILIES[kind][1])["name"]
        return str(_first(kind, self._catalog("family-types"), category=category)["family"])

    def _refuse(self, /, *_: Any, **__: Any) -> NoReturn:
        raise NeedsScratch

    document = property(_refuse)
    add = add_room = add_warning = call = family_file = file = neighbour = read = share = _refuse


def _first(what: str, rows: list[Json], **wanted: Any) -> Json:
    for row in rows:
        if wanted.items() <= row.items():
            return row
    raise Lacking(f"your model offers no {what}")
