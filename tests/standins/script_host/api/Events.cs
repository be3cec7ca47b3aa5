namespace Autodesk.Revit.DB.Events;

public partial class DocumentChangedEventArgs : EventArgs
{
    private readonly Document document;
    private readonly List<string> names;
    private readonly HashSet<long> added = [];
    private readonly HashSet<long> modified = [];
    private readonly HashSet<long> deleted = [];

    internal DocumentChangedEventArgs(Document document, UndoOperation operation, IEnumerable<string> names, IEnumerable<Change> changes)
    {
        this.document = document;
        this.names = [.. names];
        Operation = operation;
        foreach (var change in changes)
        {
            if (change.Kind == ChangeKind.Added)
                added.Add(change.Id);
            else if (change.Kind == ChangeKind.Deleted && !added.Remove(change.Id))
                deleted.Add(change.Id);
            else if (change.Kind == ChangeKind.Modified)
                modified.Add(change.Id);
        }
        if (operation != UndoOperation.TransactionCommitted)
            (added, deleted) = (deleted, added);
        modified.RemoveWhere(id => added.Contains(id) || !document.Elements.ContainsKey(id));
    }

    public UndoOperation Operation { get; }
    public Document GetDocument() => document;
    public IList<string> GetTransactionNames() => [.. names];
    public ICollection<ElementId> GetAddedElementIds() => Ids(added);
    public ICollection<ElementId> GetModifiedElementIds() => Ids(modified);
    public ICollection<ElementId> GetDeletedElementIds() => Ids(deleted);

    private static List<ElementId> Ids(HashSet<long> ids) => [.. ids.Order().Select(id => new ElementId(id))];
}

public partial class FailuresProcessingEventArgs : EventArgs
{
    private readonly FailuresAccessor accessor;
    private FailureProcessingResult result = FailureProcessingResult.Continue;

    internal FailuresProcessingEventArgs(FailuresAccessor accessor) => this.accessor = accessor;

    public FailuresAccessor GetFailuresAccessor() => accessor;
    public FailureProcessingResult GetProcessingResult() => result;
    public void SetProcessingResult(FailureProcessingResult result) => this.result = result;
}
