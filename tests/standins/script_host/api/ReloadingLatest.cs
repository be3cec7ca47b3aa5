using static Autodesk.Revit.DB.BuiltInParameter;

namespace Autodesk.Revit.DB;

public partial class ReloadLatestOptions;

/// <summary>A new project's local file can fall behind its central, in its walls' Marks alone.</summary>
public partial class Document
{
    /// <summary>How many of the central's synchronisations this file holds.</summary>
    internal int Syncs { get; set; }
    internal bool ReloadsInSilence { get; set; }
    internal bool CachesNoUpdates { get; set; }

    public void ReloadLatest(ReloadLatestOptions reloadOptions)
    {
        Require.NotNull(reloadOptions);
        RequireIdle();
        Require.State(IsWorkshared && !IsDetached && PathName != CentralPath, "This Document is not a local model: it is not workshared or is central.");
        var changed = CentralUpdates.Keys.Select(id => new Change(ChangeKind.Modified, id, null)).ToList();
        TakeMarks(ModelFile.Read(CentralPath), CentralUpdates.Keys);
        CentralUpdates.Clear();
        if (changed.Count > 0 && !ReloadsInSilence)
            Application.Raise(new Events.DocumentChangedEventArgs(this, Events.UndoOperation.TransactionCommitted, ["Reload Latest"], changed));
    }

    internal void FallBehind(ModelFile local)
    {
        var central = ModelFile.Read(CentralPath);
        if (local.Syncs == central.Syncs)
            return;
        var changed = local.Marks.Keys.Where(id => central.Marks.GetValueOrDefault(id) != local.Marks[id]).ToList();
        TakeMarks(local, changed);
        changed.ForEach(id => CentralUpdates[id] = ModelUpdatesStatus.UpdatedInCentral);
    }

    private void TakeMarks(ModelFile file, IEnumerable<long> walls)
    {
        (Syncs, IsLoading) = (file.Syncs, true);
        foreach (var id in walls)
            Elements[id].Store(ALL_MODEL_MARK, file.Marks[id]);
        IsLoading = false;
    }
}
