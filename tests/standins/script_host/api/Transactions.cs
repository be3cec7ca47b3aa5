namespace Autodesk.Revit.DB;

public partial class Transaction(Document document) : IDisposable
{
    private readonly Document document = Require.NotNull(document);
    private readonly Scope scope = new(document);
    private FailureHandlingOptions options = new();
    private string name = "";

    public Transaction(Document document, string name) : this(document) => SetName(name);

    public bool IsValidObject => true;
    public string GetName() => name;
    public TransactionStatus GetStatus() => scope.Status;
    public bool HasStarted() => scope.IsOpen;
    public bool HasEnded() => scope.HasEnded;
    public FailureHandlingOptions GetFailureHandlingOptions() => options.Copy();
    public void SetFailureHandlingOptions(FailureHandlingOptions options) => this.options = Require.NotNull(options).Copy();

    public void SetName(string name)
    {
        Require.Argument(Require.NotNull(name) != "", "The name argument is an empty string.");
        this.name = name;
    }

    public TransactionStatus Start(string name)
    {
        SetName(name);
        return Start();
    }

    public TransactionStatus Start()
    {
        Require.State(!document.History.InTransaction, "Starting a new transaction is not permitted. It could be because another transaction already started and has not been completed yet, or the document is in a state in which it cannot start a new transaction (e.g. during failure handling or a read-only mode, which could be either permanent or temporary).");
        Require.State(name != "", "The transaction does not have a valid name assigned yet.");
        options = new FailureHandlingOptions();
        return scope.Open(this);
    }

    public TransactionStatus Commit(FailureHandlingOptions options)
    {
        SetFailureHandlingOptions(options);
        return Commit();
    }

    public TransactionStatus Commit()
    {
        scope.RequireInnermost();
        document.RunUpdater();
        document.Regenerate();
        if (!FailureProcessing.AllowsCommit(document, this))
            return Discard();
        if (document.History.Pending.Count == 0)
            return scope.RollBack(); // Undocumented, so the less convenient answer.
        scope.Commit(history => history.CommitTransaction(name));
        options.GetTransactionFinalizer()?.OnCommitted(document, name);
        return scope.Status;
    }

    public TransactionStatus RollBack(FailureHandlingOptions options)
    {
        SetFailureHandlingOptions(options);
        return RollBack();
    }

    public TransactionStatus RollBack()
    {
        scope.RequireInnermost();
        FailureProcessing.AnnounceRollBack(document, this);
        return Discard();
    }

    private TransactionStatus Discard()
    {
        scope.RollBack();
        options.GetTransactionFinalizer()?.OnRolledBack(document, name);
        return scope.Status;
    }

    public void Dispose() => scope.Abandon();
}

public partial class SubTransaction(Document document) : IDisposable
{
    private readonly Scope scope = new(document);

    public TransactionStatus Start()
    {
        Require.State(document.History.InTransaction, "A sub-transaction can only be active inside an open Transaction.");
        return scope.Open(this);
    }

    public bool IsValidObject => true;
    public TransactionStatus GetStatus() => scope.Status;
    public bool HasStarted() => scope.IsOpen;
    public bool HasEnded() => scope.HasEnded;
    public TransactionStatus Commit() => scope.Commit(history => history.Close());
    public TransactionStatus RollBack() => scope.RollBack();
    public void Dispose() => scope.Abandon();
}

public partial class TransactionGroup(Document document) : IDisposable
{
    private readonly Scope scope = new(document);
    private string name = "";

    public TransactionGroup(Document document, string transGroupName) : this(document) => SetName(transGroupName);

    public bool IsValidObject => true;
    public bool IsFailureHandlingForcedModal { get; set; }
    public string GetName() => name;
    public void SetName(string name) => this.name = Require.NotNull(name);
    public TransactionStatus GetStatus() => scope.Status;
    public bool HasStarted() => scope.IsOpen;
    public bool HasEnded() => scope.HasEnded;

    public TransactionStatus Start(string transGroupName)
    {
        SetName(transGroupName);
        return Start();
    }

    public TransactionStatus Start()
    {
        Require.State(!document.History.InTransaction, "Transaction group cannot be started during an active transaction.");
        return scope.Open(this);
    }

    public TransactionStatus Commit() => scope.Commit(history => history.Close());
    public TransactionStatus RollBack() => scope.RollBack();

    // Neither the status of an empty group nor disposal around an open transaction is documented.
    public TransactionStatus Assimilate() => document.History.UndoNames.Count == scope.FirstEntry
        ? scope.RollBack()
        : scope.Commit(history => history.Assimilate(name));

    public void Dispose()
    {
        if (scope.IsOpen)
            scope.RollBack();
    }
}

/// <summary>The state of a group, transaction or sub-transaction, and where in the history it began.</summary>
internal sealed class Scope(Document document)
{
    private readonly History history = Require.NotNull(document).History;

    public object Owner { get; private set; }
    public int FirstChange { get; set; }
    public int FirstEntry { get; set; }
    public TransactionStatus Status { get; private set; } = TransactionStatus.Uninitialized;
    public bool IsOpen => Status == TransactionStatus.Started;
    public bool HasEnded => Status is TransactionStatus.Committed or TransactionStatus.RolledBack;

    public TransactionStatus Open(object owner)
    {
        Require.State(!IsOpen, $"The {owner.GetType().Name} started already and has not been completed yet.");
        Require.State(ApplicationServices.Application.IsInApiContext, "Starting a transaction from an external application running outside of API context is not allowed.");
        Require.State(!document.IsReadOnly, "Cannot modify the document: changes to it are temporarily disabled.");
        Require.State(!document.IsLinked, "Document is a linked file. Transactions can only be used in primary documents.");
        Owner = owner;
        history.Open(this);
        return Status = TransactionStatus.Started;
    }

    public void RequireInnermost()
    {
        Require.State(IsOpen, "The current status is not 'Started'. Start must be called before Commit or RollBack.");
        Require.State(!document.IsInFailureMode, "The document is in failure mode. No transaction operations are permitted until failure handling is finished.");
        Require.State(history.Innermost == this, $"The {Owner.GetType().Name} cannot be closed while a {history.Innermost.Owner.GetType().Name} inside it is still open.");
    }

    public TransactionStatus Commit(Action<History> close)
    {
        RequireInnermost();
        Status = TransactionStatus.Committed;
        close(history);
        return Status;
    }

    public TransactionStatus RollBack()
    {
        RequireInnermost();
        Status = TransactionStatus.RolledBack;
        history.RollBack();
        return Status;
    }

    /// <summary>Rolls this scope back if it is open, after any left open inside it.</summary>
    public void Abandon()
    {
        while (IsOpen)
            history.Innermost.RollBack();
    }
}
