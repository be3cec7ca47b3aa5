"""What list_views adds for sheets: what each holds, and its revisions."""

from __future__ import annotations

from collections import defaultdict

from ...addins.reading import sheet_list
from ...addins.reading.engine import Answers, of_class
from ...core.call import Call
from ...core.results import Json, counted
from ...core.suggestions import first_few
from ...revit.fields import natural_key
from ...revit.names import folded

COLUMNS = ("views", "schedules", "currentRevision", "revisions")
_PLACEMENTS = {"views": "Viewport", "schedules": "ScheduleSheetInstance"}
QUESTIONS = {
    "sheets": of_class("ViewSheet", "id", "revisions"),
    "sheetList": sheet_list.QUESTION,
    **{
        name: {**of_class(name, "placedView", "sheet.id"), "callerReports": True}
        for name in _PLACEMENTS.values()
    },
}


def add_contents(call: Call, answers: Answers, sheets: list[Json]) -> Json:
    """Fills COLUMNS in each sheet, and returns the numbers of those that are empty or unlisted."""
    views = {view["id"]: view for view in answers["views"].records()}
    held = defaultdict(list)
    for column, name in _PLACEMENTS.items():
        for placed in answers[name].records():
            view = views.get(placed["placedView"], {})
            if not view.get("isInternalSchedule"):
                held[placed["sheet.id"], column].append(view.get("name") or "(unknown)")
    revisions = dict(zip(answers["sheets"]["id"], answers["sheets"]["revisions"]))
    for sheet in sheets:
        for column in _PLACEMENTS:
            sheet[column] = sorted(held[sheet["id"], column], key=folded)
        own = revisions[sheet["id"]]
        sheet["revisions"] = own and list(map(_label, own))
        sheet["currentRevision"] = next(
            (_label(one) for one in own or () if one["isCurrent"]), None
        )
    empty = [one["sheetNumber"] for one in sheets if not (one["views"] or one["schedules"])]
    empty.sort(key=natural_key)
    if astray := [name for column in _PLACEMENTS for name in held[None, column]]:
        # Their names help only to judge a sheet that seems empty.
        named = f" of {first_few(sorted(set(astray)), 20)}" if empty else ""
        call.skip(
            counted(len(astray), "placement") + named,
            "Their sheet cannot be told, so a sheet may hold more than its row shows.",
            len(astray),
        )
    return {
        "perhapsWithoutViews" if astray and empty else "withoutViews": empty,
        **sheet_list.left_out(answers["sheetList"], {sheet["id"] for sheet in sheets}),
    }


def _label(revision: Json) -> str:
    title = ": ".join(filter(None, (revision["number"], revision["description"])))
    return f"{title} ({revision['date']})" if revision["date"] else title
