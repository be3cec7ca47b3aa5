"""tag_elements."""

from __future__ import annotations

from ....protocol.errors import ToolError, invalid
from ...addins.steps.action import action
from ...addins.steps.step import Step, is_dry_run
from ...core import schema
from ...core.call import Call
from ...core.results import Json, counted, present, table_of
from ...revit import names
from ...revit.arguments import CHANGE_OPTIONS
from .targets import DRAWING_STEP

_UNCLEAR = (
    "Revit does not give their view or their element. So it cannot be told which {} are tagged "
    "already, and a new tag may be a second one."
)


@action(
    description="Tag what a view shows of these categories and has not tagged yet, so a second "
    "call adds nothing. dryRun finds the untagged ones, as elementIds and marks. "
    "Linked elements are left out.",
    arguments={
        "view": names.NAME_OR_ID,
        "categories": schema.array(schema.name(), minItems=1),
        "tagType": {**names.NAME_OR_ID, "description": "Default: that of Tag by Category"},
        "ignoreUnclearTags": schema.boolean("Tag even if existing tags cannot be read"),
        **CHANGE_OPTIONS,
    },
    required=["view", "categories"],
    keywords="annotate label all untagged doors windows rooms",
    csharp=[*DRAWING_STEP, "Annotating.cs", "TagElements.cs"],
    destructive=False,
    idempotent=True,
    main_arguments="view,categories",
)
def tag_elements(call: Call, arguments: Json) -> Step:
    categories = names.listed(arguments, "categories")
    if not categories or ("tagType" in arguments and len(categories) > 1):
        raise invalid("Name at least one category, and with tagType one.")
    is_tried = is_dry_run(call, arguments)
    request = {
        "needsCertainty": not (is_tried or arguments.get("ignoreUnclearTags")),
        "view": str(arguments["view"]),
        "categories": [names.category(name) for name in categories],
        **present(tagType=arguments.get("tagType")),
    }

    def shape(counts: list[Json], tags: Json) -> Json:
        for refusal in (each for count in counts for each in count["refused"]):
            call.skip(f"element {refusal['id']}", refusal["reason"])
        for count in counts:
            count["wouldTag"] = count["tagged"]
            if unclear := count["unclearTags"]:
                reason = _UNCLEAR.format(count["category"])
                call.skip(counted(unclear, "existing tag"), reason, unclear)
                count["alreadyTagged"] = None
        outside = [element for count in counts for element in count["outsideCropIds"]]
        outside_marks = [mark for count in counts for mark in count["outsideCropMarks"]]
        new_tags = (
            present(blankTags=len(tags["blankTagIds"]) or None)
            if is_tried
            else present(tagIds=tags["tagIds"], blankTagIds=tags["blankTagIds"] or None)
        )
        notes = []
        if is_tried and tags["elementIds"]:
            notes.append("Nothing was tagged: elementIds and marks are what it would tag.")
        if hidden := tags["hidden"]:
            notes.append(f"The view hides {counted(hidden, 'new tag')}: see set_view_visibility.")
        made = "wouldTag" if is_tried else "tagged"
        return {
            "headline": f"Add {counted(len(tags['tagIds']), 'tag')}",
            **table_of(("category", made, "alreadyTagged", "outsideCrop"), counts),
            "elementIds": tags["elementIds"],
            **present(
                marks=tags["marks"] if any(tags["marks"]) else None,
                **new_tags,
                outsideCropIds=outside or None,
                outsideCropMarks=outside_marks if any(outside_marks) else None,
                note=" ".join(notes) or None,
            ),
        }

    return Step("TagElements", request, f"Tag {', '.join(categories)}", shape, explain=_explain)


def _explain(error: ToolError) -> ToolError:
    if not (unclear := error.details.get("unclearTags")):
        return error
    return invalid(
        f"Nothing was tagged, because of {counted(unclear, 'existing tag')}. "
        f"{_UNCLEAR.format(error.details['category'])} If the user accepts that, "
        "give ignoreUnclearTags."
    )
