using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp.Steps
{
    // A step that deletes once confirmed. If the call takes anything else, it is rolled back.
    abstract class Deleting : Step
    {
        protected readonly List<ElementId> deleted = new();
        protected List<object[]> rows;
        protected string fingerprint;
        HashSet<ElementId> existingBeforeBatch;

        public IEnumerable<ElementId> Doomed => Request.Has("confirmed") ? deleted : new List<ElementId>();

        public override void Check() => existingBeforeBatch = IdsInBatch?.Value;

        // Describes what is in `deleted`, while it still exists, and refuses if another plan was confirmed.
        protected void Plan(Func<Element, object[]> describe)
        {
            var doomed = deleted.OrderBy(Ids.Number).Select(id => Document.GetElement(id)).OfType<Element>().ToList();
            RequireEditable(doomed);
            rows = doomed.Select(describe).ToList();
            // What earlier steps of this batch created has other ids in each run.
            var plan = rows.Where((row, index) => existingBeforeBatch?.Contains(doomed[index].Id) ?? true);
            if (Request.Has("confirmed"))
            {
                RequireUnchanged("confirmed", plan);
            }
            fingerprint = Facts.Fingerprint(Document, plan);
        }
    }
}
