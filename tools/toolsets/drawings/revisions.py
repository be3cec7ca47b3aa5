"""add_revision."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from ....protocol.errors import invalid
from ...addins.steps.action import action
from ...addins.steps.step import Step
from ...core import schema
from ...core.call import Call
from ...core.results import Json, present
from ...revit.arguments import CHANGE_OPTIONS
from ...revit.fields import natural_key
from ...revit.names import NAME_OR_ID
from ...revit.selector import WHERE
from .targets import DRAWING_STEP, name_list, named_or_matched

_REVISION = {
    "revision": {**NAME_OR_ID, "description": "An existing one: number, description or id"},
    "description": schema.name("Without revision, a new one is created"),
    "date": schema.name("As the sheets should show it"),
    "issuedBy": schema.name(),
    "issuedTo": schema.name(),
    "issued": schema.boolean("true locks it"),
}


@action(
    description="Create a revision, or take or edit an existing one, and add it to sheets. "
    "They keep the revisions that they have.",
    arguments={
        **_REVISION,
        "sheets": name_list('Numbers, names or ids, or ["*"]'),
        "where": WHERE,
        **CHANGE_OPTIONS,
    },
    keywords="issue revise drawings rev amendment transmittal revisions on sheet",
    csharp=[*DRAWING_STEP, "AddRevision.cs"],
    main_arguments="description,date,sheets|where",
)
def add_revision(call: Call, arguments: Json) -> Step:
    is_new = "revision" not in arguments
    if is_new and "description" not in arguments:
        raise invalid("Give a description for a new revision, or revision.")
    targets, count = named_or_matched(call, arguments, "sheets")
    request = {key: arguments[key] for key in _REVISION if key in arguments}

    def shape(done: Json, _: Any) -> Json:
        by_number = defaultdict(list)
        numbers = sorted(done["numbers"], key=lambda pair: natural_key(pair[0]))
        for sheet, number in numbers:
            by_number[number].append(sheet)
        per_sheet = done["revision"]["number"] is None and by_number
        return present(
            revision=done["revision"],
            addedToSheets=done["added"],
            alreadyOnSheets=len(done["numbers"]) - done["added"] or None,
            sheets=[sheet for sheet, _ in numbers] if numbers and not per_sheet else None,
            sheetsByNumber=per_sheet or None,
        )

    summary = "Add a revision" if is_new or count else "Edit a revision"
    return Step("AddRevision", {**request, **targets}, summary, shape, count or 1)
