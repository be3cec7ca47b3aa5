namespace Autodesk.Revit.DB;

public partial class Transaction(Document document) : IDisposable
{
    private readonly Document document = Require.NotNull(document);
    private TransactionStatus status = TransactionStatus.Uninitialized;
    private FailureHandlingOptions options = new();
    private string name = "";

    public Transaction(Document document, string name) : this(document) => SetName(name);

    public bool IsValidObject => true;
    public string GetName() => name;
    public TransactionStatus GetStatus() => status;
    public bool HasStarted() => status == TransactionStatus.Started;
    public bool HasEnded() => status is TransactionStatus.Committed or TransactionStatus.RolledBack;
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
        Require.State(!HasStarted(), "The transaction started already and has not been completed yet.");
        Require.State(!document.History.InTransaction, "Starting a new transaction is not permitted. It could be because another transaction already started and has not been completed yet, or the document is in a state in which it cannot start a new transaction (e.g. during failure handling or a read-only mode, which could be either permanent or temporary).");
        Require.State(name != "", "The transaction does not have a valid name assigned yet.");
        document.History.Open(this, () => status = TransactionStatus.RolledBack);
        options = new FailureHandlingOptions();
        return status = TransactionStatus.Started;
    }

    public TransactionStatus Commit(FailureHandlingOptions options)
    {
        SetFailureHandlingOptions(options);
        return Commit();
    }

    public TransactionStatus Commit()
    {
        document.History.RequireInnermost(this, status);
        document.Regenerate();
        if (!FailureProcessing.AllowsCommit(document, this))
            return RollBack();
        status = TransactionStatus.Committed;
        document.History.CommitTransaction(name);
        options.GetTransactionFinalizer()?.OnCommitted(document, name);
        return status;
    }

    public TransactionStatus RollBack(FailureHandlingOptions options)
    {
        SetFailureHandlingOptions(options);
        return RollBack();
    }

    public TransactionStatus RollBack()
    {
        document.History.RequireInnermost(this, status);
        status = TransactionStatus.RolledBack;
        document.History.RollBack();
        options.GetTransactionFinalizer()?.OnRolledBack(document, name);
        return status;
    }

    public void Dispose() => document.History.Abandon(this);
}

public partial class SubTransaction(Document document) : IDisposable
{
    private readonly History history = Require.NotNull(document).History;
    private TransactionStatus status = TransactionStatus.Uninitialized;

    public bool IsValidObject => true;
    public TransactionStatus GetStatus() => status;
    public bool HasStarted() => status == TransactionStatus.Started;
    public bool HasEnded() => status is TransactionStatus.Committed or TransactionStatus.RolledBack;

    public TransactionStatus Start()
    {
        Require.State(history.InTransaction, "A sub-transaction can only be active inside an open Transaction.");
        Require.State(!HasStarted(), "The sub-transaction was already started and has not finished yet.");
        history.Open(this, () => status = TransactionStatus.RolledBack);
        return status = TransactionStatus.Started;
    }

    public TransactionStatus Commit()
    {
        history.RequireInnermost(this, status);
        history.Close();
        return status = TransactionStatus.Committed;
    }

    public TransactionStatus RollBack()
    {
        history.RequireInnermost(this, status);
        history.RollBack();
        return status = TransactionStatus.RolledBack;
    }

    public void Dispose() => history.Abandon(this);
}

public partial class TransactionGroup(Document document) : IDisposable
{
    private readonly History history = Require.NotNull(document).History;
    private TransactionStatus status = TransactionStatus.Uninitialized;
    private string name = "";

    public TransactionGroup(Document document, string transGroupName) : this(document) => SetName(transGroupName);

    public bool IsValidObject => true;
    public bool IsFailureHandlingForcedModal { get; set; }
    public string GetName() => name;
    public void SetName(string name) => this.name = Require.NotNull(name);
    public TransactionStatus GetStatus() => status;
    public bool HasStarted() => status == TransactionStatus.Started;
    public bool HasEnded() => status is TransactionStatus.Committed or TransactionStatus.RolledBack;

    public TransactionStatus Start(string transGroupName)
    {
        SetName(transGroupName);
        return Start();
    }

    public TransactionStatus Start()
    {
        Require.State(!history.InTransaction, "Transaction group cannot be started during an active transaction.");
        Require.State(!HasStarted(), "The Transaction group has already been started.");
        history.Open(this, () => status = TransactionStatus.RolledBack);
        return status = TransactionStatus.Started;
    }

    public TransactionStatus Commit()
    {
        history.RequireInnermost(this, status);
        history.Close();
        return status = TransactionStatus.Committed;
    }

    public TransactionStatus Assimilate()
    {
        history.RequireInnermost(this, status);
        history.Assimilate(name);
        return status = TransactionStatus.Committed;
    }

    public TransactionStatus RollBack()
    {
        history.RequireInnermost(this, status);
        history.RollBack();
        return status = TransactionStatus.RolledBack;
    }

    public void Dispose() => history.Abandon(this);
}
