"""All that plans and tables ask of Revit, so that any add-in can serve them.

Numbers cross in the units that users see (mm, m2, m3, degrees), unrounded where possible.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, Union

from ...protocol.errors import ToolError
from ..core.spreadsheets.cells import check_rows
from .names import split_family
from .units import tidy

Value = Union[str, int, float, None]

TEXT, INTEGER, YES_NO, NUMBER, REFERENCE = "text", "integer", "yesNo", "number", "reference"
NO_AND_YES = ("No", "Yes")
_KINDS = {"String": TEXT, "Integer": INTEGER, "Double": NUMBER}


def yes_or_no(value: Any) -> Any:
    """True or False as a table shows it. Anything else passes through."""
    return NO_AND_YES[value] if isinstance(value, bool) else value


class Document(NamedTuple):
    title: str
    key: str  # The same after Revit restarts; different for any other file, a copy included.
    opening: int | None = None  # Differs each time that it is opened, where the add-in can tell.


class Target(NamedTuple):
    """A parameter as the user names it."""

    element_id: int
    parameter: str
    parameter_id: str | None = None
    as_read: bool = False  # Of several with that name, the one that a read shows is meant.


class Choice(NamedTuple):
    """What a reference, a workset or a choice from a list can be set to."""

    value: int | None
    name: str
    family: str | None = None  # Of a type.

    @property
    def full_name(self) -> str:
        return f"{self.family}: {self.name}" if self.family else self.name

    def is_called(self, text: str, fold: Callable[[str], str] = str) -> bool:
        """By its name, or as "Family: Type"."""
        family, name = map(fold, split_family(text))
        own = fold(self.name.strip())
        if self.family and (family, name) == (fold(self.family.strip()), own):
            return True
        return fold(text) == own


class Slot(NamedTuple):
    """A parameter as Revit holds it now."""

    owner_id: int  # The element, or its type for a type parameter.
    parameter_id: str
    name: str
    kind: str  # TEXT, INTEGER, YES_NO (0 or 1), NUMBER or REFERENCE
    value: Value
    unit: str | None = None
    instances: int | None = None  # Set for a type parameter only.
    locked: str | None = None  # Why it cannot be written, as a sentence.
    note: str | None = None  # What else the user should know before it is written.
    raw: Any = None  # For the add-in's own use when it checks and writes.
    label: str | None = None  # What Revit shows for a reference or a choice from a list.
    unique_id: str | None = None  # Of the target's element, where the add-in gives it.
    choices: Sequence[Choice] = ()
    # Where the text should be unique: each rival's, by element id. Rivals share one mapping.
    namesakes: Mapping[int, str] | None = None
    doubt: str | None = None  # Why a plan cannot tell whether Revit will take a new value.
    known_as: str | None = None  # What people call its owner, such as "101 Office" or a Mark.
    is_others: bool = False  # `locked` by worksharing, so no other argument would help.
    changes_type: bool = False  # Writing it gives its element another type.

    @property
    def key(self) -> tuple[int, str]:
        """Equal for two targets that reach one parameter, as through their type."""
        return self.owner_id, self.parameter_id

    def holds(self, value: Value) -> bool:
        """Whether writing `value` would change nothing. Numbers count as they are shown."""
        if self.kind == NUMBER and self.value is not None and value is not None:
            return bool(tidy(self.value) == tidy(value))
        return (self.value or "") == (value or "") if self.kind == TEXT else self.value == value


class Change(NamedTuple):
    target: Target
    slot: Slot
    new: Value  # Already of the slot's kind and in its unit.


class Table(NamedTuple):
    document: Document
    fields: list[str]  # Without the id. Each can be used as a Target's parameter.
    units: list[str | None]
    rows: list[list[Value]]  # The id, then each field's value, or its label where it has one.
    unique_ids: Sequence[str | None] = ()  # For each row, where the add-in gives them.
    coverage: Mapping[str, Any] = {}  # What the answer says of the elements that were left out.


class Written(NamedTuple):
    after: list[Value] | None  # Read again after the commit; None if that failed.
    warnings: list[str]
    undo_name: str | None = None  # Where the add-in names the undo entry itself.
    deleted: Sequence[int] = ()  # What Revit deleted by itself, where the add-in tells.


class Model(Protocol):
    def check_size(self, writes: int) -> None:
        """Refuse at once a plan that `write` could never make all or nothing."""

    def query(self, arguments: Mapping[str, Any]) -> Table:
        """Every element that export_table's filters match, with its `fields`."""

    def read(self, targets: Sequence[Target]) -> tuple[Document, list[Slot | str]]:
        """For each target its slot, or a sentence on why there is none."""

    def write(self, document: Document, changes: Sequence[Change], undo_name: str) -> Written:
        """All or nothing. `stale_plan` unless the document and each slot's value are as given.

        A change whose slot already holds the new value is checked and not written.
        """


def kind_of(storage_type: str) -> str:
    return _KINDS.get(storage_type, REFERENCE)


def storage_of(kind: str) -> str:
    stored_as = INTEGER if kind == YES_NO else kind
    return next((name for name, own in _KINDS.items() if own == stored_as), "ElementId")


def check_table_size(matches: int) -> None:
    check_rows(matches, "elements match", "Narrow the filters, for example to one level.")


def require_same_rows(first: tuple[object, int], later: tuple[object, int]) -> None:
    """Pages make one table only if each has the same document and the same total."""
    if first != later:
        raise ToolError("revit_error", "The model changed while it was read. Try again.")
