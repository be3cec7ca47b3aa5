using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp.Steps
{
    class Delete : Step
    {
        HashSet<ElementId> existingBeforeBatch;
        List<ElementId> requested;
        List<ElementId> deleted;

        protected virtual bool RemovesLinks => false;

        public override void Check() => existingBeforeBatch = IdsInBatch?.Value;

        public override object Apply()
        {
            var elements = RequestedElements();
            requested = elements.Select(element => element.Id).ToList();
            if (!RemovesLinks)
            {
                // This step's plan is committed and then rolled back, which a link may not survive.
                Refuse(elements.OfType<RevitLinkType>(), "a link is removed with remove_links.");
            }
            // Only deleting tells what else goes, and only elements that exist can be described.
            Job.Preview(() => deleted = DeleteRequested());
            var doomed = deleted.Select(id => Document.GetElement(id)).OfType<Element>().ToList();
            RequireEditable(doomed);
            var facts = new Facts(Document);
            var rows = doomed
                .Select(element => facts.Row(element, "id", "category", "name", "pinned", "inGroup"))
                .ToList();
            // What earlier steps of this batch created has other ids in each run.
            var plan = rows.Where(row => existingBeforeBatch?.Contains(Ids.Of((long)row[0])) ?? true).ToList();
            if (Request.Has("confirmed"))
            {
                RequireUnchanged("confirmed", plan);
            }
            deleted = DeleteRequested();
            return new { rows, deleted, fingerprint = Facts.Fingerprint(Document, plan) };
        }

        public override object ReadBack()
        {
            return requested.Union(deleted).Where(id => Document.GetElement(id) != null).ToList();
        }

        List<ElementId> DeleteRequested()
        {
            try
            {
                return Document.Delete(requested).OrderBy(Ids.Number).ToList();
            }
            catch (Autodesk.Revit.Exceptions.ArgumentException)
            {
                var kept = requested.Where(id => !DocumentValidation.CanDeleteElement(Document, id));
                Refuse(
                    kept.Select(id => Document.GetElement(id)).OfType<Element>(),
                    "Revit does not delete the active view, or what every model must have.");
                throw;
            }
        }
    }

    class RemoveLinks : Delete
    {
        protected override bool RemovesLinks => true;

        public override void Check()
        {
            RequireUnchanged("surveyed", Links.Types(Document));
            base.Check();
        }
    }
}
