using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp.Steps
{
    // One change to the model. The runner finds a step by its class name and calls it inside the open transaction.
    abstract class Step
    {
        public Job Job;
        public Data Request;

        // Every element's id, collected once for a whole batch by the first Check that asks. Null for a single action.
        public Lazy<HashSet<ElementId>> IdsInBatch;

        protected Document Document => Job.Document;

        // Runs for every step of the call before the first one changes anything.
        public virtual void Check()
        {
        }

        // Makes the change and returns the facts from before it. To refuse, throw ToolFailure.
        public abstract object Apply();

        // Reads the outcome from the model: after the commit for a single action, right after the step in a batch.
        public virtual object ReadBack() => null;

        // Changes what no rollback would restore, such as the selection, once the whole call has been kept.
        // What it returns replaces the result of ReadBack.
        public virtual object AfterCommit() => null;

        protected List<Element> RequestedElements()
        {
            return Request["ids"].Items.Select(id => Lookup.ById(Document, id.Long)).ToList();
        }

        // With no name it is the first by name, and the user is told that there were others.
        protected T TypeAmong<T>(string kind, string name, IEnumerable<T> types) where T : ElementType
        {
            if (name != null)
            {
                return Lookup.Among(kind, name, types);
            }
            var sorted = types.OrderBy(type => type.Name, StringComparer.OrdinalIgnoreCase).ToList();
            if (sorted.Count == 0)
            {
                throw new ToolFailure("invalid_arguments", $"There is no {kind} to use. Load one in Revit first.");
            }
            if (sorted.Count > 1)
            {
                Job.Warn($"No {kind} was named, so '{sorted[0].Name}' was used: the first of {sorted.Count} by name.");
            }
            return sorted[0];
        }

        // Python planned this step from facts that it read earlier, and sent their fingerprint under `key`.
        protected void RequireUnchanged(string key, IEnumerable<object[]> facts)
        {
            if (Request[key].Text != Facts.Fingerprint(Document, facts))
            {
                throw new ToolFailure(
                    "stale_plan",
                    "The active document, or what this would affect, has changed since it was planned. Nothing was changed. Ask again for a new plan.");
            }
        }

        protected static void RequireEditable(IEnumerable<Element> elements)
        {
            var ownedByOthers = elements
                .Select(element => new { id = element.Id, owner = Facts.OtherOwner(element) })
                .Where(element => element.owner != null)
                .ToList();
            if (ownedByOthers.Count > 0)
            {
                string owners = string.Join(", ", ownedByOthers.Select(element => element.owner).Distinct());
                throw new ToolFailure(
                    "not_editable",
                    $"This needs {ownedByOthers.Count} element(s) checked out by {owners}. Nothing was changed. Ask them to relinquish.",
                    new { ownedByOthers });
            }
        }
    }
}
