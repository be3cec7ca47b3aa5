using System.IO;

namespace Autodesk.Revit.DB;

public partial class SaveOptions
{
    public bool Compact { get; set; }
}

public partial class WorksharingSaveAsOptions
{
    public bool SaveAsCentral { get; set; }
}

public partial class SaveAsOptions
{
    public bool Compact { get; set; }
    public bool OverwriteExistingFile { get; set; }
    internal WorksharingSaveAsOptions Worksharing { get; private set; }

    public void SetWorksharingOptions(WorksharingSaveAsOptions worksharingOptions) => Worksharing = worksharingOptions;
}

public partial class RelinquishOptions(bool relinquishEverything)
{
    public bool CheckedOutElements { get; set; } = relinquishEverything;
    public bool UserWorksets { get; set; } = relinquishEverything;
    public bool FamilyWorksets { get; set; } = relinquishEverything;
    public bool ViewWorksets { get; set; } = relinquishEverything;
    public bool StandardWorksets { get; set; } = relinquishEverything;
}

public partial class SynchronizeWithCentralOptions
{
    public string Comment { get; set; }
    public bool Compact { get; set; }
    public bool SaveLocalBefore { get; set; } = true;
    public bool SaveLocalAfter { get; set; } = true;
    internal RelinquishOptions Relinquish { get; private set; } = new(true);

    public void SetRelinquishOptions(RelinquishOptions relinquishOptions) => Relinquish = relinquishOptions;
}

public partial class Document
{
    internal bool SavesNothing { get; set; }
    internal bool StaysOpen { get; set; }
    internal bool StaysBehindCentral { get; set; }
    internal bool KeepsBorrowed { get; set; }

    public void Save(SaveOptions options)
    {
        RequireIdle();
        Require.State(PathName != "", "File path must be already set to be able to save the document.");
        Require.State(!IsReadOnlyFile, "The file is read-only, can not be saved.");
        WriteFile();
    }

    public void SaveAs(string filepath, SaveAsOptions options)
    {
        RequireIdle();
        Require.Argument(IsWorkshared || options.Worksharing == null, "The document is not workshared, so no WorksharingSaveAsOptions are allowed.");
        var asCentral = options.Worksharing?.SaveAsCentral == true;
        Require.Argument(asCentral || !(IsWorkshared && IsDetached), "The document was opened detached, so SaveAsCentral must be set to true.");
        Require.State(options.OverwriteExistingFile || !File.Exists(filepath), "There is an existing file at filepath.");
        (PathName, Title, IsDetached, IsReadOnlyFile) = (filepath, Path.GetFileNameWithoutExtension(filepath), false, false);
        CentralPath = asCentral ? filepath : CentralPath;
        WriteFile();
    }

    public bool Close() => Close(true);

    public bool Close(bool saveModified)
    {
        RequireIdle();
        Require.State(this != Application.ActiveDocument, "The active document may not be closed from the API.");
        if (StaysOpen)
            return false;
        if (saveModified && IsModified)
            Save(new SaveOptions());
        Application.OpenDocuments.RemoveAll(LinksMade.Contains);
        IsValidObject = false;
        return Application.OpenDocuments.Remove(this);
    }

    public void SynchronizeWithCentral(TransactWithCentralOptions transactOptions, SynchronizeWithCentralOptions syncOptions)
    {
        RequireIdle();
        Require.State(IsWorkshared && !IsDetached, "This Document does not have a central location.");
        if (syncOptions.SaveLocalBefore)
            WriteFile();
        if (IsCentralLocked)
        {
            Require.State(transactOptions.GetLockCallback()?.ShouldWaitForLockAvailability() == false, "Revit would wait for ever.");
            throw new Exceptions.CentralModelContentionException("The central model is locked by another client.");
        }
        Syncs++;
        (Content() with { Comment = syncOptions.Comment }).Write(CentralPath);
        CentralUpdates.Clear();
        if (syncOptions.Relinquish.CheckedOutElements && !KeepsBorrowed)
            Owners.Where(pair => pair.Value == Application.Username).ToList().ForEach(pair => Owners.Remove(pair.Key));
        History.Forget();
        if (syncOptions.SaveLocalAfter)
            WriteFile();
    }

    public bool HasAllChangesFromCentral() => !StaysBehindCentral && CentralUpdates.Count == 0;

    private void RequireIdle()
    {
        Require.State(!IsLinked, "This Document is not a primary document, it is a linked document.");
        Require.State(!History.HasOpenScope, "Operation is not permitted when there is any open sub-transaction, transaction, or transaction group.");
    }

    private ModelFile Content() =>
        new(Central: CentralPath, Syncs: Syncs, Project: IsNew ? CreationGUID : null, Marks: All<Wall>().ToDictionary(wall => wall.Id.Value, wall => wall.Stored(BuiltInParameter.ALL_MODEL_MARK) as string));

    private void WriteFile()
    {
        if (IsNew)
            Application.SavedProjects[CreationGUID] = this;
        if (IsFamilyDocument && OwnerFamily != null)
            File.WriteAllText(PathName, System.Text.Json.JsonSerializer.Serialize(OwnerFamily.Content));
        else if (!SavesNothing)
            Content().Write(PathName);
        History.NoteSaved();
    }
}
