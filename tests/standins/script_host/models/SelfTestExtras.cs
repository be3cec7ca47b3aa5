using Autodesk.Revit.DB;

namespace ScriptHost;

/// <summary>For `doctor --self-test`. All but the first make each new project misbehave.</summary>
internal sealed partial class SampleModel
{
    [Extra]
    private void SomethingForEveryTrial()
    {
        document.Application.OnNewProject = project =>
        {
            project.KeepsDismissedWarnings = project.IsLoading = true;
            project.Add(new ColorFillScheme { Name = "Scheme 1" });
            project.IsLoading = false;
        };
        PlacementKinds();
        AddFamily(480, "Floor Marker", BuiltInCategory.OST_GenericModel, FamilyPlacementType.WorkPlaneBased);
        AddSymbol(481, 480, "Round", 200, 200, 10);
    }

    /// <summary>A wall on it has the right parameters, so the tool's own read-back passes.</summary>
    [Extra]
    private void UpperLevelIsTooHigh() => Spoil(project => project.Updater = element =>
    {
        if (element is Level { Name: "Test upper" } level)
            level.Elevation = Feet(13_300);
    });

    [Extra]
    private void UndoingKeepsTheChange() => Spoil(project => project.History.UndoesNothing = true);

    [Extra]
    private void RollingBackKeepsTheChange() => Spoil(project => project.History.RollsBackNothing = true);

    [Extra]
    private void ChangesGoUnannounced() => Spoil(project => project.History.IsSilent = true);

    [Extra]
    private void ReloadedLinksLookTheSame() => Spoil(project => project.KeepsLinksOpen = true);

    [Extra]
    private void CollectorsExcludeNothing() => Spoil(project => project.ExcludesNothing = true);

    [Extra]
    private void PdfsAreNotWritten() => Spoil(project => project.Updater = element => project.ExportFaults[element.Id] = "missing");

    [Extra]
    private void ProjectsSaveNothing() => Spoil(project => project.SavesNothing = true);

    [Extra]
    private void ProjectsStayOpen() => Spoil(project => project.StaysOpen = true);

    /// <summary>The commit that would build each new project is refused, in words that name the user's model.</summary>
    [Extra]
    private void ProjectsCannotBeBuilt() =>
        Spoil(project => project.Faults.PostAtCommit(FailureSeverity.Error, "Wall 1001 on Level 1 of Sample cannot be kept.", 0));

    private void Spoil(Action<Document> spoil) => document.Application.OnNewProject = spoil;
}
