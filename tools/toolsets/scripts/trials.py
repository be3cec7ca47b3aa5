"""How `doctor --self-test` tries these tools."""

from ...revit.trials import Trial, Trials, guarded_script, on_screen, seen

# A script runs in the active model, so this one finds the scratch project and changes only that.
_ADD_LEVEL = """
var project = app.Documents.Cast<Document>()
    .Single(open => open.PathName == "" && open.Title == (string)parameters[0]);
using (var transaction = new Transaction(project, "Self-test"))
{
    transaction.Start();
    Level.Create(project, 16000 / 304.8).Name = "Test script";
    transaction.Commit();
}
"""
_CHANGE_VIEW = """
var sheet = ViewSheet.Create(document, ElementId.InvalidElementId);
uidoc.ActiveView = sheet;
sheet.Name = "Test sheet";
"""


def _script(code: str) -> Trial:
    return Trial(
        lambda on: {
            "code": code,
            "parameters": [on.call("document_info")["document"]],
            "transactionMode": "none",
            "dryRun": True,
        },
        model={"Level": [{}, {}, {"name": "Test script", "height": 16000}]},
    )


def _macro(owner: str) -> Trial:
    return _script(f"public partial class {owner} {{ public void AddLevel() {{ {_ADD_LEVEL} }} }}")


TRIALS: Trials = {
    "lookup_revit_api": Trial(
        lambda _: {"name": "Level.Create"}, {"types": [{"name": "Autodesk.Revit.DB.Level"}]}
    ),
    "send_code_to_revit": _script(_ADD_LEVEL),
    "send_code_to_revit ThisApplication": _macro("ThisApplication"),
    "send_code_to_revit ThisDocument": _macro("ThisDocument"),
    "send_code_to_revit ActiveView": on_screen(
        lambda on: guarded_script(on, _CHANGE_VIEW), {"view": "Test sheet"}, then=seen
    ),
}
