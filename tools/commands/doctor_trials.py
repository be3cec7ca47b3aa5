"""Runs the toolsets' trials for `doctor --self-test`, and judges how each came out."""

from __future__ import annotations

import itertools
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ...protocol.errors import ToolError
from ..core.pipeline import guard, load_tool
from ..core.record import READ
from ..revit.trials import NotTried, Trial
from ..toolsets.actions import trials as actions
from ..toolsets.checks import trials as checks
from ..toolsets.coordination import trials as coordination
from ..toolsets.documents import trials as documents
from ..toolsets.drawings import trials as drawings
from ..toolsets.model import trials as model
from ..toolsets.plans import trials as plans
from ..toolsets.scripts import trials as scripts
from ..toolsets.session import trials as session
from ..toolsets.stock import trials as stock
from ..toolsets.tables import trials as tables
from ..toolsets.upkeep import trials as upkeep
from .doctor_report import FAILED, NOT_TRIED, OK, RAN, REFUSED, Report, difference, technical
from .doctor_scratch import (
    LOST_TOUCH,
    Lacking,
    NeedsScratch,
    OpenModel,
    Revit,
    Scratch,
    Stopped,
    Unprepared,
)
from .doctor_screen import OnScreen

_TOOLSETS = (
    *(session, model, checks, coordination, actions, plans),
    *(tables, drawings, upkeep, documents, scripts, stock),
)
TRIALS = {name: trial for toolset in _TOOLSETS for name, trial in toolset.TRIALS.items()}

_SWITCHED_OFF = ("read_only", "policy_blocked", "command_disabled")
_UNSUITABLE = ("invalid_arguments", "not_editable")  # Of what the user's model offered.


class Result(NamedTuple):
    verdict: str
    detail: str
    code: str | None = None
    is_unprepared: bool = False


class Runner:
    def __init__(self, revit: Revit, report: Report) -> None:
        self.revit = revit
        self.report = report
        self.interrupted = False
        self.may_be_open = False
        self.results: dict[str, Result] = {}
        self._numbers = itertools.count(1)

    def try_tools(self, *, on_screen: bool) -> None:
        kind = OnScreen if on_screen else Scratch
        for name, trial in TRIALS.items():
            if isinstance(trial, Trial) and trial.is_on_screen == on_screen:
                self.results[name] = self.in_scratch(_attempt, name.split()[0], trial, kind=kind)
                self._add(name, self.results[name])
            elif isinstance(trial, NotTried) and not on_screen:
                self._add(name, Result(NOT_TRIED, trial.reason))

    def read_open_model(self) -> None:
        on = OpenModel(self.revit)
        for name in self.revit.session.catalogue:
            tool, trial = load_tool(self.revit.session, name), TRIALS.get(name)
            reads = tool.effect == READ and tool.needs_revit
            if reads and "document" in tool.schema["properties"] and isinstance(trial, Trial):
                with suppress(NeedsScratch):
                    result = self._judge(_read, on, self.revit, name, trial)
                    verdict = REFUSED if result.code in _UNSUITABLE else result.verdict
                    self._add(name, result._replace(verdict=RAN if verdict == OK else verdict))

    def in_scratch(
        self, check: Callable[..., str | None], *more: Any, kind: type[Scratch] = Scratch
    ) -> Result:
        """`check` is given a new scratch project, and says what went wrong there."""
        on = kind(self.revit, next(self._numbers))
        try:
            result = self._judge(check, on, *more)
        finally:
            self.may_be_open |= on.is_open
        if result.code not in LOST_TOUCH:
            self.close()
        return result

    def close(self) -> None:
        if self.may_be_open:
            self.revit.close_scratch_projects()
            self.may_be_open = False

    def _judge(self, check: Callable[..., str | None], *given: Any) -> Result:
        if self.interrupted:
            raise Stopped("you interrupted it")
        started = time.monotonic()
        try:
            fault = check(*given)
        except Lacking as reason:
            return Result(NOT_TRIED, str(reason))
        except Unprepared as error:
            result = _result_of(error.cause)
            where = "in setting it up: " if result.verdict == FAILED else ""
            return result._replace(detail=where + result.detail, is_unprepared=True)
        except ToolError as error:
            return _result_of(error)
        return Result(FAILED, fault) if fault else Result(OK, f"{time.monotonic() - started:.1f} s")

    def _add(self, name: str, result: Result) -> None:
        self.report.add(result.verdict, name, result.detail)
        stop_if_lost(result)


def _result_of(error: ToolError) -> Result:
    facts = technical(error.message)
    # With no line of our C#, it is this Revit that lacks something, such as an exporter.
    excused = error.code in _SWITCHED_OFF or (error.code == "unsupported" and not facts)
    return Result(NOT_TRIED if excused else FAILED, f"{error.code} {facts}".strip(), error.code)


def stop_if_lost(result: Result) -> None:
    if result.code in LOST_TOUCH:
        raise Stopped("Revit did not answer as it should. Close any dialog there")


def _read(on: OpenModel, revit: Revit, tool: str, trial: Trial) -> None:
    revit.call(tool, **trial.arguments(on))


def _attempt(on: Scratch, tool: str, trial: Trial) -> str | None:
    record = load_tool(on.revit.session, tool)
    guard(on.revit.session, record)
    try:
        trial.before(on)
        arguments = trial.arguments(on)
    except ToolError as error:
        raise Unprepared(error) from None
    if trial.error:
        refused = refusal_fault(trial.error, lambda: on.call(tool, **arguments))
        return refused or model_fault(on, trial.model or {})
    if {"dryRun", "document"} <= record.schema["properties"].keys():
        inventory = on.read("Inventory")
        on.call(tool, **arguments, dryRun=True)
        if on.read("Inventory") != inventory:
            return "its dry run was not undone"
    data = trial.then(on, on.call(tool, **arguments))
    faults = [
        None if trial.answer is None else difference(trial.answer, data, "answer"),
        model_fault(on, trial.model) if trial.model else None,
        *(_file_fault(on, name, start) for name, start in (trial.files or {}).items()),
    ]
    return next(filter(None, faults), None)


def refusal_fault(code: str, attempt: Callable[[], Any]) -> str | None:
    try:
        attempt()
    except ToolError as error:
        if error.code != code:
            raise
        return None
    return f"it was not refused with {code}"


def model_fault(on: Scratch, wanted: dict[str, Any]) -> str | None:
    return difference(wanted, on.read("Witness", classes=list(wanted)), "model")


def _file_fault(on: Scratch, name: str, start: bytes) -> str | None:
    path = Path(on.file(name))
    content = path.read_bytes() if path.is_file() else b""
    if not content:
        return f"{name} was not written"
    return None if content.startswith(start) else f"{name} is not that kind of file"
