// The job add-in's transaction cannot make way for a script's, so those become sub-transactions of it.
// The compiler prefers these classes to the API's own.
namespace Autodesk.Revit.DB
{
    public class Transaction : System.IDisposable
    {
        readonly Document document;
        readonly SubTransaction inner;
        string name;

        public Transaction(Document document, string name = "")
        {
            this.document = document;
            this.name = name;
            inner = new SubTransaction(document);
        }

        public string GetName() => name;
        public void SetName(string name) => this.name = name;
        public TransactionStatus GetStatus() => inner.GetStatus();
        public bool HasStarted() => inner.HasStarted();
        public bool HasEnded() => inner.HasEnded();
        public TransactionStatus Start(string name = "") => inner.Start();
        public TransactionStatus RollBack() => inner.RollBack();
        public void Dispose() => inner.Dispose();

        public TransactionStatus Commit()
        {
            document.Regenerate();
            return inner.Commit();
        }
    }

    public class TransactionGroup : Transaction
    {
        public TransactionGroup(Document document, string transGroupName = "") : base(document, transGroupName) { }

        public TransactionStatus Assimilate() => Commit();
    }
}
