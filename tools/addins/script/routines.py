"""Our own C#: one program for each toolset, in which Entry.cs finds a routine by its name."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Any

from ...core.call import Call
from ...core.catalogue import Entry
from ...core.record import WRITE
from ...core.results import Json
from ...revit import names
from .programs import Program
from .running import Outcome, run_irreversible, run_read, run_write

ENTRY = ("addins/shared/Entry.cs", "addins/shared/OpenDocuments.cs")
_FACTS = ("addins/shared/Lookup.cs", "addins/shared/Measure.cs", "addins/shared/Facts.cs")
PARAMETER_VALUES = "addins/shared/ParameterValues.cs"
READING = (*_FACTS, "addins/shared/Parameters.cs", PARAMETER_VALUES)
ELEMENTS = (*_FACTS, "addins/shared/RoutineFacts.cs", "addins/shared/Fingerprint.cs")
PARAMETERS = (*ELEMENTS, "addins/shared/Parameters.cs")
ID_GAPS = "addins/shared/IdGaps.cs"
EXTRAS = "addins/shared/Extras.cs"
LINK_LOOKUP = "addins/shared/LinkLookup.cs"
LINK_PATH = "addins/shared/LinkPath.cs"
NAME_SCOPE = "addins/shared/NameScope.cs"
NEXT_FLOOR = "addins/shared/NextFloor.cs"
REVIT_FILE = "addins/shared/RevitFile.cs"
SCHEDULE_SPECS = "addins/shared/ScheduleSpecs.cs"
VIEW_RULES = "addins/shared/ViewRules.cs"
DRAWINGS = "addins/shared/Drawings.cs"
PARAMETER_TO_WRITE = (*PARAMETERS, "addins/shared/ParameterToWrite.cs")
PARAMETERS_IN_WORDS = (*PARAMETERS, PARAMETER_VALUES, "addins/shared/ParameterInWords.cs")
WRITING = ("addins/shared/Expectations.cs", "addins/shared/Worksharing.cs")


@cache
def program_with(*paths: str) -> Program:
    return Program(*ENTRY, *paths)


def toolset_program(catalogue: Mapping[str, Entry], *toolsets: str) -> Program:
    """The files that these toolsets' records name. Toolsets with the same files share one."""
    entries = (entry for entry in catalogue.values() if entry.toolset in toolsets)
    return program_with(*sorted({path for entry in entries for path in entry.csharp}))


def program_for(call: Call) -> Program:
    """A batch needs the toolset of each of its steps."""
    toolsets = {call.tool.toolset, *(order.tool.toolset for order in call.orders)}
    return toolset_program(call.session.catalogue, *toolsets)


def request_to(routine: str, call: Call, **request: Any) -> Json:
    document, writes = call.arguments.get("document"), call.tool.effect == WRITE
    return {"routine": routine, "document": document, "wholeName": writes, **request}


def survey(call: Call, routine: str, /, **request: Any) -> Any:
    """What a routine of the call's own program reads."""
    with names.explained():
        return run_read(call, program_for(call), request_to(routine, call, **request))


def change(call: Call, routine: str, request: Json, **how: Any) -> Outcome:
    """Run a routine of the call's own program as a write. `how` is as for `run_write`."""
    with names.explained():
        return run_write(call, program_for(call), request_to(routine, call, **request), **how)


def change_for_good(call: Call, routine: str, request: Json) -> Outcome:
    with names.explained():
        return run_irreversible(call, program_for(call), request_to(routine, call, **request))
