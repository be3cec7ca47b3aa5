using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp.Steps
{
    class Purge : Deleting
    {
        readonly List<List<ElementId>> passes = new();

        // The survey: with nothing to purge, there is nothing to confirm.
        public static object Run(Job job) => Unused.In(job.Document).Any(Wanted(job.Document, job.Request));

        public override object Apply()
        {
            var wanted = Wanted(Document, Request);
            Job.Preview(() => Request["nothing"].Flag ? 0 : Unused.Purge(Document, wanted, elements =>
            {
                var ids = elements.Select(element => element.Id).ToList();
                passes.Add(ids);
                deleted.AddRange(Document.Delete(ids));
            }));
            var listed = new HashSet<ElementId>(passes.SelectMany(ids => ids));
            Plan(each => new object[]
            {
                each.Id, Unused.KindOf(each), (each as ElementType)?.FamilyName, each.Name, listed.Contains(each.Id),
            });
            foreach (var ids in passes)
            {
                Document.Delete(ids);
                Document.Regenerate();
                ids.ForEach(id => Expect.Gone(Document, id));
            }
            var left = Unused.In(Document).Where(InScope(Document, Request)).ToList();
            int unavailable = left.Count(element => !wanted(element));
            return new
            {
                rows,
                deleted,
                passes = passes.Count,
                unavailable,
                more = left.Count - unavailable,
                coverage = Unused.Coverage,
                fingerprint,
            };
        }

        static Func<Element, bool> Wanted(Document document, Data request)
        {
            var inScope = InScope(document, request);
            return element => inScope(element)
                && Facts.OtherOwner(element) == null && !Worksharing.IsOutOfDate(element);
        }

        static Func<Element, bool> InScope(Document document, Data request)
        {
            var ids = request["categories"].Items.Select(name => Lookup.Category(document, name)).ToList();
            bool onlyTypes = request["onlyTypes"].Flag;
            return element => (!onlyTypes || element is Family or ElementType)
                && (ids.Count == 0 || ids.Contains(Unused.CategoryOf(element)?.Id));
        }
    }
}
