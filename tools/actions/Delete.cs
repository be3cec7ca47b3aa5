using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp.Steps
{
    class Delete : Step
    {
        long newestBeforeCall = long.MaxValue;
        List<ElementId> deleted;

        public override void Check(bool inBatch)
        {
            if (inBatch)
            {
                newestBeforeCall = new FilteredElementCollector(Document).WhereElementIsNotElementType().ToElementIds()
                    .Concat(new FilteredElementCollector(Document).WhereElementIsElementType().ToElementIds())
                    .Max(id => Ids.Number(id));
            }
        }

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
            var plan = rows.Where(row => Ids.Number((ElementId)row[0]) <= newestBeforeCall).ToList();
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
        public override void Check(bool inBatch)
        {
            RequireUnchanged("surveyed", Links.Types(Document));
            base.Check(inBatch);
        }
    }
}
