using Autodesk.Revit.DB.Events;

namespace Autodesk.Revit.DB;

internal enum ChangeKind { Added, Modified, Deleted, Bookkeeping }

internal readonly record struct Change(ChangeKind Kind, long Id, Action Revert);

/// <summary>
/// Every change is journalled with its inverse. Scopes nest strictly: groups, then at most one
/// transaction, then sub-transactions. A committed transaction's journal becomes an undo entry.
/// </summary>
internal sealed class History(Document document)
{
    private readonly List<Change> journal = [];
    private readonly List<(string Name, List<Change> Changes)> entries = [];
    private readonly Stack<Scope> scopes = [];
    private List<Change> saved;
    private bool forgotUnsaved;

    private List<Change> Newest => entries.LastOrDefault().Changes;

    public bool InTransaction => scopes.TryPeek(out var scope) && scope.Owner is not TransactionGroup;
    public bool HasOpenScope => scopes.Count > 0;
    public Scope Innermost => scopes.Peek();
    public bool UndoesNothing { get; set; }
    public bool UndoesHalf { get; set; }
    public bool MergesNothing { get; set; }
    public bool RollsBackNothing { get; set; }
    public bool IsSilent { get; set; }
    public bool IsNotifying { get; private set; }
    public bool HasEntries => entries.Count > 0;
    public bool HasUnsavedEntries => forgotUnsaved || Newest != saved;
    public IReadOnlyList<Change> Pending => journal;
    public List<string> UndoNames => [.. entries.Select(entry => entry.Name)];

    public void Record(ChangeKind kind, long id, Action revert)
    {
        if (!document.IsLoading)
            journal.Add(new Change(kind, id, revert));
    }

    public void Open(Scope scope)
    {
        (scope.FirstChange, scope.FirstEntry) = (journal.Count, entries.Count);
        scopes.Push(scope);
    }

    public void Close() => scopes.Pop();

    public void CommitTransaction(string name)
    {
        scopes.Pop();
        List<Change> changes = [.. journal];
        journal.Clear();
        if (changes.Count == 0)
            return;
        entries.Add((name, changes));
        Notify(UndoOperation.TransactionCommitted, [name], changes);
    }

    public void Assimilate(string name)
    {
        var first = scopes.Pop().FirstEntry;
        var inner = MergesNothing ? [] : TakeEntries(first);
        if (inner.Count > 0)
            entries.Add((name, [.. inner.SelectMany(entry => entry.Changes)]));
    }

    public void RollBack()
    {
        var scope = scopes.Pop();
        var changes = journal[scope.FirstChange..];
        journal.RemoveRange(scope.FirstChange, changes.Count);
        Revert(RollsBackNothing ? [] : changes);
        if (scope.Owner is TransactionGroup)
            RevertEntries(scope.FirstEntry, UndoOperation.TransactionGroupRolledBack);
        else if (scope.Owner is Transaction transaction && changes.Count > 0)
            Notify(UndoOperation.TransactionRolledBack, [transaction.GetName()], []);
    }

    public void AbandonAll() => scopes.LastOrDefault()?.Abandon();
    public void Undo() => RevertEntries(entries.Count - 1, UndoOperation.TransactionUndone);
    public void AddEmptyEntry(string name) => entries.Add((name, []));
    public void NoteSaved() => (saved, forgotUnsaved) = (Newest, false);

    public void Forget()
    {
        (forgotUnsaved, saved) = (HasUnsavedEntries, null);
        entries.Clear();
    }

    private List<(string Name, List<Change> Changes)> TakeEntries(int first)
    {
        var taken = entries[first..];
        entries.RemoveRange(first, taken.Count);
        return taken;
    }

    private void RevertEntries(int first, UndoOperation operation)
    {
        var taken = TakeEntries(first);
        List<Change> changes = [.. taken.SelectMany(entry => entry.Changes)];
        Revert(UndoesNothing ? [] : UndoesHalf ? changes[(changes.Count / 2)..] : changes);
        if (taken.Count > 0)
            Notify(operation, taken.Select(entry => entry.Name), changes);
    }

    private void Revert(List<Change> changes)
    {
        for (var index = changes.Count - 1; index >= 0; index--)
            changes[index].Revert();
        if (changes.Count == 0)
            return;
        document.StaleBounds.Clear();
        document.Index.ForgetReferences();
    }

    private void Notify(UndoOperation operation, IEnumerable<string> names, IEnumerable<Change> changes)
    {
        if (IsSilent)
            return;
        IsNotifying = true;
        document.Application.Raise(new DocumentChangedEventArgs(document, operation, names, changes));
        IsNotifying = false;
    }
}

/// <summary>Failures that a test has asked for.</summary>
internal sealed class Faults
{
    private readonly List<(int Commit, FailureSeverity Severity, string Text)> scheduled = [];
    private int failingChange;
    private int commits;

    public int ChangesMade { get; private set; }

    public void FailChange(int number) => failingChange = ChangesMade + number;
    public void PostAtCommit(FailureSeverity severity, string text, int skip) => scheduled.Add((commits + skip + 1, severity, text));
    public void CountChange() => Require.State(++ChangesMade != failingChange, "The script host was told to fail this change.");

    public List<FailureMessage> CountCommit(long changedId)
    {
        commits++;
        return [.. scheduled.Where(fault => fault.Commit == commits).Select(fault => new FailureMessage(fault.Severity, fault.Text, changedId))];
    }
}
