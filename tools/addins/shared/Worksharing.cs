using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // Whether the elements of a write are ours to change. The steps of a batch share one.
    sealed class Worksharing
    {
        // Revit borrows a few elements by itself. For many it first asks the user, at an undocumented count.
        const int Many = 20;

        readonly Job job;
        readonly HashSet<ElementId> unowned = new HashSet<ElementId>();

        public Worksharing(Job job)
        {
            this.job = job;
        }

        // Changed or deleted in the central model since the last reload. One such element fails a commit.
        public static bool IsOutOfDate(Element element)
        {
            return element.Document.IsWorkshared
                && WorksharingUtils.GetModelUpdatesStatus(element.Document, element.Id)
                    is ModelUpdatesStatus.UpdatedInCentral or ModelUpdatesStatus.DeletedInCentral;
        }

        // A cloud model is always worked on in a cached local copy, under the central's path.
        public static bool IsCentral(Document document) => Lookup.CentralPath(document) is string central
            && !document.IsModelInCloud && Lookup.Same(central, document.PathName);

        public void RequireEditable(IEnumerable<Element> needed)
        {
            var document = job.Document;
            if (!document.IsWorkshared)
            {
                return;
            }
            var elements = needed.ToList();
            RefuseUnavailable(elements);
            unowned.UnionWith(elements
                .Select(element => element.Id)
                .Where(id => WorksharingUtils.GetCheckoutStatus(document, id) == CheckoutStatus.NotOwned));
            unowned.RemoveWhere(id => document.GetElement(id) == null);
            if (unowned.Count < Many)
            {
                return;
            }
            var owned = WorksharingUtils.CheckoutElements(document, unowned, WithoutWaiting());
            job.Warn($"{owned.Count} elements are now checked out to you, until you synchronise or relinquish.");
            // The first look was at a cache, and only now has the central model been asked.
            RefuseUnavailable(unowned.Select(id => document.GetElement(id)).ToList());
            unowned.Clear();
        }

        static void RefuseUnavailable(List<Element> elements)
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
                    $"This needs {ownedByOthers.Count} element(s) checked out by {owners}. "
                    + "Nothing was changed. Ask them to relinquish.",
                    new { ownedByOthers });
            }
            var outOfDate = elements.Where(IsOutOfDate).Select(element => element.Id).ToList();
            if (outOfDate.Count > 0)
            {
                throw new ToolFailure(
                    "not_editable",
                    $"This needs {outOfDate.Count} element(s) that have changed in the central model. "
                    + "Nothing was changed. Reload Latest in Revit first.",
                    new { outOfDate });
            }
        }

        // Otherwise Revit waits for ever while someone else is synchronising.
        public static TransactWithCentralOptions WithoutWaiting()
        {
            var options = new TransactWithCentralOptions();
            options.SetLockCallback(new NeverWait());
            return options;
        }

        sealed class NeverWait : ICentralLockedCallback
        {
            public bool ShouldWaitForLockAvailability() => false;
        }
    }
}
