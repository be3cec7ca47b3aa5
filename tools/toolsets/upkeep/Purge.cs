using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp.Steps
{
    class Purge : Step, IDeletes
    {
        readonly List<List<ElementId>> passes = new();
        readonly List<ElementId> deleted = new();
        HashSet<ElementId> existingBeforeBatch;

        public IEnumerable<ElementId> Doomed => Request.Has("confirmed") ? deleted : new List<ElementId>();

        // The survey: with nothing to purge, there is nothing to confirm.
        public static object Run(Job job) => Unused.In(job.Document).Any(Wanted(job.Document, job.Request));

        public override void Check() => existingBeforeBatch = IdsInBatch?.Value;

        public override object Apply()
        {
            var wanted = Wanted(Document, Request);
            Job.Preview(() => Request["nothing"].Flag ? 0 : Unused.Purge(Document, wanted, elements =>
            {
                var ids = elements.Select(element => element.Id).ToList();
                passes.Add(ids);
                deleted.AddRange(Document.Delete(ids));
            }));
            var doomed = deleted.OrderBy(Ids.Number).Select(id => Document.GetElement(id)).OfType<Element>().ToList();
            RequireEditable(doomed);
            var listed = new HashSet<ElementId>(passes.SelectMany(ids => ids));
            var rows = doomed
                .Select(each => new object[]
                {
                    each.Id, Unused.KindOf(each), (each as ElementType)?.FamilyName,
                    each.Name, listed.Contains(each.Id),
                })
                .ToList();
            var plan = rows.Where(row => existingBeforeBatch?.Contains((ElementId)row[0]) ?? true).ToList();
            if (Request.Has("confirmed"))
            {
                RequireUnchanged("confirmed", plan);
            }
            foreach (var ids in passes)
            {
                Document.Delete(ids);
                Document.Regenerate();
                ids.ForEach(id => Expect.Gone(Document, id));
            }
            var left = Unused.In(Document).Where(InCategories(Document, Request)).ToList();
            int unavailable = left.Count(element => !wanted(element));
            return new
            {
                rows,
                deleted,
                passes = passes.Count,
                unavailable,
                more = left.Count - unavailable,
                coverage = Unused.Coverage,
                fingerprint = Facts.Fingerprint(Document, plan),
            };
        }

        static Func<Element, bool> Wanted(Document document, Data request)
        {
            var inCategories = InCategories(document, request);
            return element => inCategories(element)
                && Facts.OtherOwner(element) == null && !Worksharing.IsOutOfDate(element);
        }

        static Func<Element, bool> InCategories(Document document, Data request)
        {
            var ids = request["categories"].Items.Select(name => Lookup.Category(document, name)).ToList();
            return element => ids.Count == 0 || ids.Contains(Unused.CategoryOf(element)?.Id);
        }
    }
}
