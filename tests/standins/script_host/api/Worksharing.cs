namespace Autodesk.Revit.DB;

public partial class WorksetId(int id)
{
    public static WorksetId InvalidWorksetId => new(-1);
    public int IntegerValue => id;

    public override bool Equals(object obj) => obj is WorksetId other && other.IntegerValue == id;
    public override int GetHashCode() => id;
    public override string ToString() => id.ToString();
    public static bool operator ==(WorksetId first, WorksetId second) => first?.IntegerValue == second?.IntegerValue;
    public static bool operator !=(WorksetId first, WorksetId second) => !(first == second);
}

public partial class Workset
{
    internal Workset(int id, string name, WorksetKind kind) => (Id, Name, Kind) = (new WorksetId(id), name, kind);

    public WorksetId Id { get; }
    public string Name { get; }
    public WorksetKind Kind { get; }
    public string Owner { get; internal init; } = "";
    public bool IsOpen { get; internal set; } = true;
    public bool IsVisibleByDefault { get; internal init; } = true;
    public bool IsEditable => Owner == ApplicationServices.Application.Running.Username;
    public bool IsDefaultWorkset => Id.IntegerValue == 0;
}

public partial class WorksetTable
{
    internal WorksetTable() { }

    internal List<Workset> Worksets { get; } = [new(0, "Workset1", WorksetKind.UserWorkset)];

    public Workset GetWorkset(WorksetId id) => Worksets.Find(workset => workset.Id == id);
    public WorksetId GetActiveWorksetId() => new(0);
}

public partial class FilteredWorksetCollector(Document document) : IEnumerable<Workset>
{
    private IEnumerable<Workset> worksets = document.IsWorkshared ? document.GetWorksetTable().Worksets : [];

    public FilteredWorksetCollector OfKind(WorksetKind worksetKind)
    {
        worksets = worksets.Where(workset => workset.Kind == worksetKind);
        return this;
    }

    public IList<Workset> ToWorksets() => [.. worksets];
    public ICollection<WorksetId> ToWorksetIds() => [.. worksets.Select(workset => workset.Id)];
    public Workset FirstWorkset() => worksets.FirstOrDefault();
    public IEnumerator<Workset> GetEnumerator() => worksets.GetEnumerator();
    System.Collections.IEnumerator System.Collections.IEnumerable.GetEnumerator() => GetEnumerator();
}

public partial class WorksharingTooltipInfo
{
    internal WorksharingTooltipInfo(string owner) => Owner = owner;

    public string Owner { get; }
}

public interface ICentralLockedCallback
{
    bool ShouldWaitForLockAvailability();
}

public partial class TransactWithCentralOptions
{
    private ICentralLockedCallback callback;

    public ICentralLockedCallback GetLockCallback() => callback;
    public void SetLockCallback(ICentralLockedCallback lockCallback) => callback = lockCallback;
}

public static partial class WorksharingUtils
{
    public static CheckoutStatus GetCheckoutStatus(Document document, ElementId elementId) => GetCheckoutStatus(document, elementId, out _);
    public static WorksharingTooltipInfo GetWorksharingTooltipInfo(Document document, ElementId elementId) => new(document.Owners.GetValueOrDefault(elementId.Value, ""));
    public static ModelUpdatesStatus GetModelUpdatesStatus(Document document, ElementId elementId) =>
        document.CachesNoUpdates ? ModelUpdatesStatus.CurrentWithCentral : document.CentralUpdates.GetValueOrDefault(elementId.Value);

    public static ISet<ElementId> CheckoutElements(Document document, ISet<ElementId> elementsToCheckout, TransactWithCentralOptions options)
    {
        Require.Argument(document.IsWorkshared, "document is not a workshared document.");
        if (document.IsCentralLocked)
        {
            Require.State(options?.GetLockCallback()?.ShouldWaitForLockAvailability() == false, "Revit would wait for ever.");
            throw new Exceptions.CentralModelContentionException("The central model is being accessed by another client.");
        }
        foreach (var id in elementsToCheckout)
            document.Owners.TryAdd(id.Value, document.UnseenOwners.GetValueOrDefault(id.Value, document.Application.Username));
        return elementsToCheckout.Where(id => document.Owners[id.Value] == document.Application.Username).ToHashSet();
    }

    public static CheckoutStatus GetCheckoutStatus(Document document, ElementId elementId, out string owner)
    {
        owner = GetWorksharingTooltipInfo(document, elementId).Owner;
        return owner == "" ? CheckoutStatus.NotOwned : owner == document.Application.Username ? CheckoutStatus.OwnedByCurrentUser : CheckoutStatus.OwnedByOtherUser;
    }
}

public partial class Document
{
    private readonly WorksetTable worksetTable = new();

    public bool IsWorkshared => CentralPath != null;
    internal string CentralPath { get; set; }

    /// <summary>Who has borrowed each element, by id. A commit that changed another user's element fails.</summary>
    internal Dictionary<long, string> Owners { get; } = [];

    /// <summary>Owners that only the central model knows of, until a checkout asks it.</summary>
    internal Dictionary<long, string> UnseenOwners { get; } = [];
    internal Dictionary<long, ModelUpdatesStatus> CentralUpdates { get; } = [];
    internal bool IsCentralLocked { get; set; }

    /// <summary>What stops a commit of these changes. The count at which Revit asks is ours: it is not documented.</summary>
    internal IEnumerable<FailureMessage> SharingFailures(List<Change> changes)
    {
        var ids = changes.Select(change => change.Id).Except(changes.Where(change => change.Kind == ChangeKind.Added).Select(change => change.Id)).ToList();
        foreach (var id in ids)
        {
            if (Owners.TryGetValue(id, out var owner) && owner != Application.Username)
                yield return new FailureMessage(FailureSeverity.Error, $"Can't edit the element until '{owner}' resaves the element to central and relinquishes it and you Reload Latest.", id);
            if (CentralUpdates.ContainsKey(id))
                yield return new FailureMessage(FailureSeverity.Error, "You must Reload Latest before editing the element.", id);
        }
        const int cancel = 2;
        if (IsWorkshared && ids.Count(id => !Owners.ContainsKey(id)) > 100
            && Application.ShowDialog("", "You are trying to check out a large number of elements. Check out worksets instead?") == cancel)
            yield return new FailureMessage(FailureSeverity.Error, "The elements were not checked out.");
    }

    public WorksetTable GetWorksetTable() => worksetTable;
    public WorksetId GetWorksetId(ElementId id) => Require.Element<Element>(this, id).WorksetId;

    public ModelPath GetWorksharingCentralModelPath()
    {
        Require.State(IsWorkshared, "This Document is not a workshared document.");
        return new FilePath(CentralPath);
    }
}
