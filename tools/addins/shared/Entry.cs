using System;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // Where every program of ours begins. A routine is a class with a static method Run(Job).
    static class Entry
    {
        public static object Run(Job job)
        {
            string wanted = job.Request["document"].Text?.Trim();
            if (!string.IsNullOrEmpty(wanted) && !IsMeant(job.Document, wanted, job.Request["wholeName"].Flag))
            {
                throw new ToolFailure(
                    "wrong_document",
                    $"The active document is '{job.Document.Title}', not '{wanted}'. "
                    + "Activate that one in Revit, or correct `document`.");
            }
            var routine = typeof(Entry).Assembly.GetType("RevitMcp." + job.Request["routine"].Text, true);
            return ((Func<Job, object>)routine.GetMethod("Run").CreateDelegate(typeof(Func<Job, object>)))(job);
        }

        // A write needs the whole title, file name or path: "Tower" must not pass for "Tower Annex".
        // Any other call names its document in the answer, and may give a part that no other one has.
        static bool IsMeant(Document document, string wanted, bool wholeName)
        {
            string title = document.Title;
            string[] names = { title, title + ".rvt", title + ".rfa", document.PathName };
            bool HasPart(Document open) =>
                !open.IsLinked && open.Title.IndexOf(wanted, StringComparison.OrdinalIgnoreCase) >= 0;
            return names.Intersect(new[] { wanted, wanted + ".rvt" }, StringComparer.OrdinalIgnoreCase).Any()
                || (!wholeName && HasPart(document)
                    && document.Application.Documents.Cast<Document>().Count(HasPart) == 1);
        }
    }
}
