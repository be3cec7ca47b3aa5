using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp.Steps
{
    class Delete : Step
    {
        HashSet<ElementId> existingBeforeBatch;
        List<ElementId> deleted;

        public override void Check() => existingBeforeBatch = IdsInBatch?.Value;

        public override object Apply()
        {
            var requested = RequestedElements().Select(element => element.Id).ToList();
            // Only deleting tells what else goes, and only elements that exist can be described.
            Job.Preview(() => deleted = Document.Delete(requested).ToList());
            var doomed = deleted.OrderBy(Ids.Number).Select(id => Document.GetElement(id)).Where(element => element != null).ToList();
            RequireEditable(doomed);
            var rows = doomed
                .Select(element => new object[] { element.Id, element.Category?.Name, element.Name, element.Pinned, Facts.InGroup(element) })
                .ToList();
            // What earlier steps of this batch created has other ids in each run.
            var plan = rows.Where(row => existingBeforeBatch?.Contains((ElementId)row[0]) ?? true).ToList();
            if (Request.Has("confirmed"))
            {
                RequireUnchanged("confirmed", plan);
            }
            deleted = Document.Delete(requested).OrderBy(Ids.Number).ToList();
            return new { rows, deleted, fingerprint = Facts.Fingerprint(Document, plan) };
        }

        public override object ReadBack()
        {
            return Request["ids"].Items.Select(id => id.Id).Union(deleted).Where(id => Document.GetElement(id) != null).ToList();
        }
    }

    class RemoveLinks : Delete
    {
        public override void Check()
        {
            RequireUnchanged("surveyed", Links.Types(Document));
            base.Check();
        }
    }
}
