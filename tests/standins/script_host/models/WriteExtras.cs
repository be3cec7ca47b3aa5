using Autodesk.Revit.DB;
using static Autodesk.Revit.DB.BuiltInCategory;
using static Autodesk.Revit.DB.BuiltInParameter;

namespace ScriptHost;

internal sealed partial class SampleModel
{
    /// <summary>The two-level family Column, and the work-plane family Floor Box.</summary>
    [Extra]
    private void PlacementKinds()
    {
        AddFamily(460, "Column", OST_StructuralColumns, FamilyPlacementType.TwoLevelsBased);
        AddSymbol(461, 460, "400 x 400mm", 400, 400, 0);
        AddFamily(470, "Floor Box", OST_ElectricalFixtures, FamilyPlacementType.WorkPlaneBased);
        AddSymbol(471, 470, "Double", 400, 200, 100);
    }

    /// <summary>Users cannot modify Asset ID, and wall type 302 has the choice Wrapping at Inserts.</summary>
    [Extra]
    private void GuardedParameters()
    {
        Find<ParameterElement>(51).Definition.IsLocked = true;
        Set(302, WRAPPING_AT_INSERTS_PARAM, 0);
    }

    /// <summary>The user has clicked in the Project Browser, 4900.</summary>
    [Extra]
    private void BrowserHasFocus()
    {
        ProjectBrowser();
        document.EarlierViewIds.Add(document.ActiveViewId);
        document.ActiveViewId = Id(4900);
    }

    /// <summary>Shares the model. In the central, 1003, 102 and 4001 have changed, and 2004 is deleted.</summary>
    [Extra]
    private void BehindCentral()
    {
        Share();
        foreach (var id in new[] { 1003, 102, 4001 })
            document.CentralUpdates[id] = ModelUpdatesStatus.UpdatedInCentral;
        document.CentralUpdates[2004] = ModelUpdatesStatus.DeletedInCentral;
    }

    /// <summary>With the large model: a colleague has just borrowed its first wall.</summary>
    [Extra]
    private void JustBorrowed() => document.UnseenOwners[FirstGeneratedId] = "colleague";

    [Extra]
    private void CentralLocked() => document.IsCentralLocked = true;

    /// <summary>
    /// Another add-in's updater, which acts on every element that a commit adds or changes: it writes Marks in
    /// capitals, pushes what has a position 50 mm north-east and up, and ends a view's isolation and hiding of doors.
    /// </summary>
    [Extra]
    private void Updater() => document.Updater = element =>
    {
        if (element.Stored(ALL_MODEL_MARK) is string mark)
            element.Store(ALL_MODEL_MARK, mark.ToUpperInvariant());
        if (element is View view)
        {
            view.DisableTemporaryViewMode(TemporaryViewMode.TemporaryHideIsolate);
            view.SetCategoryHidden(new ElementId(OST_Doors), false);
        }
        else
            element.Displace(Transform.CreateTranslation(At(50, 50, 50)));
    };
}
