using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;
using Autodesk.Revit.UI;

namespace RevitMcp
{
    // What a program is given, and the one place that opens, commits and rolls back transactions.
    public class Job
    {
        readonly Data order;
        readonly List<Func<object>> readBacks = new();
        readonly List<Func<object>> afterCommits = new();
        readonly List<string> afterErrors = new();
        readonly Dictionary<string, object> outcome = new();
        readonly Stack<Action> cleanUps = new();
        Transaction transaction;

        // For each document's hash code, a GUID that is new after every edit by anyone. While the
        // newest entry of its Undo menu is a job's, that entry's name follows.
        static readonly Dictionary<int, string> marks = new();

        public readonly Document Document;

        public Watch Watch;

        // True on add-in v1.0.0. Its transaction has ended by the time a program runs.
        public readonly bool AddinOpenedTransaction;

        // If set, a write that deletes anything else is rolled back.
        public IEnumerable<long> MayDelete;

        internal Job(Document document, Data order, bool wrapped)
        {
            Document = document.Application.Documents.Cast<Document>()
                .FirstOrDefault(open => open.GetHashCode() == order["opening"].Int) ?? document;
            AddinOpenedTransaction = wrapped;
            this.order = order;
        }

        public UIDocument UiDocument => new UIDocument(Document);

        public Data Request => order["request"];

        public bool DryRun => order["dryRun"].Flag;

        public bool KeepsMarks => !Watch.Unseen.Contains("changed elements");

        public static string MarkOf(Document document) => marks.TryGetValue(document.GetHashCode(), out string mark) ? mark : null;

        // Also for a call that erases the Undo menu, with or without an event.
        public static void MarkAnew(Document document) => marks[document.GetHashCode()] = Guid.NewGuid().ToString();

        // What follows the GUID.
        public static string NewestEntry(Document document) => MarkOf(document)?.Substring(36);

        // For the copy of a family that is now being edited and will be closed unsaved.
        public void Disregard(Document copy) => Watch.Copy = copy.GetHashCode();

        public void Warn(string text) => Watch.Warn(text);

        // Runs once Revit has committed and regenerated, on a dry run too. It must only read.
        // If it throws, the write is rolled back.
        public void ReadBack(Func<object> read) => readBacks.Add(read);

        // Runs with no transaction open, and only if the change was kept.
        public void AfterCommit(Func<object> step) => afterCommits.Add(step);

        public void AfterCommit(Action step)
        {
            afterCommits.Add(() =>
            {
                step();
                return null;
            });
        }

        // Runs before a write is rolled back, the latest first.
        public void BeforeRollBack(Action cleanUp) => cleanUps.Push(cleanUp);

        // Commits our transaction, if it is open. The group around it can still undo everything.
        public void EndTransaction()
        {
            var ending = transaction;
            transaction = null;
            if (ending != null)
            {
                int objections = Watch.Objections;
                RequireKept(ending.Commit(), Watch.Objections == objections);
                ending.Dispose();
            }
        }

        // For what Revit allows in a group but not in a transaction, such as switching views.
        public void BetweenTransactions(Action step)
        {
            bool open = transaction != null;
            EndTransaction();
            try
            {
                step();
            }
            finally
            {
                if (open)
                {
                    Begin();
                }
            }
        }

        // Makes a change, notes its result, and undoes it.
        public object Preview(Func<object> change)
        {
            using (var trial = new SubTransaction(Document))
            {
                trial.Start();
                var result = Snapshot(change());
                trial.RollBack();
                return result;
            }
        }

        object Snapshot(object value) => Json.Snapshot(value, order["maxChars"].Int, Warn);

        internal object Execute(bool writes, Func<Func<Job, object>> load)
        {
            outcome["document"] = Document.Title;
            outcome["opening"] = Document.GetHashCode();
            outcome["afterErrors"] = afterErrors;
            using (Watch = new Watch(Document))
            {
                if (order["afresh"].Flag)
                {
                    outcome["printed"] = Watch.WatchConsole();
                }
                try
                {
                    if (Document.IsModifiable)
                    {
                        throw new ToolFailure("modifiable", ""); // document_states.py has the words.
                    }
                    var program = load();
                    if (order["compileOnly"].Flag)
                    {
                        program = job => null;
                    }
                    if (writes && !order["irreversible"].Flag)
                    {
                        Write(program);
                    }
                    else
                    {
                        outcome["irreversible"] = outcome["kept"] = writes;
                        outcome["value"] = Snapshot(program(this));
                        Require(!writes || Watch.Errors.Count == 0);
                    }
                    outcome["afterCommit"] = RunEach(DryRun ? new List<Func<object>>() : afterCommits);
                    afterErrors.AddRange(Watch.Errors.Keys);
                    outcome["changes"] =
                        new { added = Watch.Added, changed = Watch.Changed, deleted = Watch.Deleted };
                }
                catch (Exception error)
                {
                    outcome.Remove("value");
                    outcome["family"] = Document.IsFamilyDocument;
                    outcome["error"] = Failure.Report(error);
                }
                outcome["warnings"] = Watch.Warnings;
            }
            return outcome;
        }

        // The group makes one undo entry, and lets a dry run commit, so that Revit's own checks take part.
        void Write(Func<Job, object> program)
        {
            if (Document.IsReadOnly)
            {
                throw new ToolFailure("readOnly", "");
            }
            var group = new TransactionGroup(Document, order["undoName"].Text);
            bool kept = false;
            string mark = MarkOf(Document);
            Watch.Unseen.ForEach(what => Warn("This Revit does not report its " + what + "."));
            group.Start();
            try
            {
                Watch.AwaitFailuresOf(group);
                if (!order["ownTransactions"].Flag)
                {
                    Begin();
                }
                outcome["value"] = Snapshot(program(this));
                EndTransaction();
                Require(!Document.IsModifiable, "The script left a transaction open. Commit it.");
                Require(Watch.Errors.Count == 0);
                if (MayDelete != null && !Watch.Deleted.IsSubsetOf(MayDelete))
                {
                    throw new ToolFailure("stale_plan", "", new { results = outcome["value"], deleted = Watch.Deleted });
                }
                outcome["readBack"] = readBacks.Select(read => Snapshot(read())).ToList();
                outcome["workshared"] = Document.IsWorkshared;
                if (!DryRun)
                {
                    bool empty = Watch.Added.Count + Watch.Changed.Count + Watch.Deleted.Count == 0;
                    RequireKept(group.Assimilate(), empty);
                    kept = true;
                    if (!empty)
                    {
                        marks[Document.GetHashCode()] += order["undoName"].Text;
                    }
                }
            }
            finally
            {
                outcome["kept"] = kept;
                outcome["settled"] = kept || RollBack(group);
                if (!kept)
                {
                    marks[Document.GetHashCode()] = mark;
                }
                // Revit can crash on disposing an open group. It discards one when the add-in returns.
                if (group.HasEnded())
                {
                    group.Dispose();
                }
            }
        }

        void Begin()
        {
            transaction = new Transaction(Document, order["undoName"].Text);
            BeforeRollBack(transaction.Dispose);
            Require(transaction.Start() == TransactionStatus.Started, "Revit would not start a transaction.");
        }

        // What Revit returns when there was nothing to keep is not documented.
        void RequireKept(TransactionStatus status, bool empty) => Require(
            status == TransactionStatus.Committed
                || status == TransactionStatus.RolledBack && empty && Watch.Unseen.Count == 0);

        bool RollBack(TransactionGroup group)
        {
            foreach (var cleanUp in cleanUps)
            {
                Watch.Attempt(cleanUp, "Cleaning up failed");
            }
            if (!Document.IsModifiable && !group.HasEnded())
            {
                Watch.Attempt(() => group.RollBack(), "The rollback failed");
            }
            return group.GetStatus() == TransactionStatus.RolledBack;
        }

        void Require(bool condition, string message = "Revit refused the change.")
        {
            if (!condition)
            {
                string reasons = string.Concat(Watch.Errors.Keys.Take(5).Select(text => " " + text));
                var failures = Watch.Errors
                    .Select(pair => new { text = pair.Key, elementIds = pair.Value.Take(100) });
                throw new ToolFailure("revit_error", message + reasons, new { failures });
            }
        }

        // The change stands whatever happens here, so a failure is noted and not thrown.
        List<object> RunEach(List<Func<object>> steps)
        {
            var results = new List<object>();
            foreach (var step in steps.ToList())
            {
                try
                {
                    results.Add(Snapshot(step()));
                }
                catch (Exception error)
                {
                    results.Add(null);
                    afterErrors.Add(Failure.Describe(error));
                }
            }
            return results;
        }
    }
}
