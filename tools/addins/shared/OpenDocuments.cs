using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;
using Autodesk.Revit.UI;

namespace RevitMcp
{
    // Which of the documents that are open a call is about.
    static class OpenDocuments
    {
        public static List<Document> Beside(Document document) =>
            document.Application.Documents.Cast<Document>().Where(open => !open.IsLinked).ToList();

        public static bool IsActive(Document document) =>
            document.Equals(new UIApplication(document.Application).ActiveUIDocument?.Document);

        public static void RequireActive(Document document)
        {
            if (!IsActive(document))
            {
                throw new ToolFailure("notActive", ""); // document_states.py has the words for these codes.
            }
        }

        // What open_document noted, if it opened this one: its "path", "mode" and "mark".
        public static string Noted(Document document, string what) =>
            AppDomain.CurrentDomain.GetData(NoteKey(document, what)) as string;

        public static string NoteKey(Document document, string what) => "RevitMcp" + document.GetHashCode() + what;

        public static bool IsKeptAsItIs(Document document) => Noted(document, "mode") == "read_only_local";

        // A job runs in one document from its start, so running.py sends it again if another is meant.
        public static void RequireMeant(Job job)
        {
            string wanted = job.Request["document"].Text?.Trim();
            var meant = string.IsNullOrEmpty(wanted) ? job.Document : Named(job, wanted);
            if (!meant.Equals(job.Document))
            {
                var details = new { opening = meant.GetHashCode() };
                throw new ToolFailure("wrong_document", $"'{meant.Title}' was reopened. Try again.", details);
            }
            if (job.Request.Has("begunIn") && meant.GetHashCode() != job.Request["begunIn"].Int)
            {
                throw new ToolFailure("closed", "");
            }
            // A routine says whether it edits only where its transaction does not tell.
            if ((job.Request.Has("edits") ? job.Request["edits"].Flag : meant.IsModifiable) && IsKeptAsItIs(meant))
            {
                throw new ToolFailure("keptAsItIs", "");
            }
        }

        // A write needs the whole title, file name or path: "Tower" must not pass for "Tower Annex".
        // Any other call names its document in the answer, and may give a part that no other one has.
        static Document Named(Job job, string wanted)
        {
            var all = Beside(job.Document);
            var found = all.Where(open => IsCalled(wanted, open.Title, open.Title + ".rfa", open.PathName)).ToList();
            if (found.Count == 0)
            {
                found = all.Where(open => IsCalled(wanted, Noted(open, "path"))
                    || !job.Request["wholeName"].Flag
                    && open.Title.IndexOf(wanted, StringComparison.OrdinalIgnoreCase) >= 0).ToList();
            }
            string titles = string.Join(", ", found.Count > 1
                ? found.Select(open => $"'{open.Title}' ({Noted(open, "path") ?? open.PathName})")
                : all.Select(open => $"'{open.Title}'"));
            return found.Count == 1 ? found[0] : throw new ToolFailure(
                "wrong_document",
                $"{found.Count} open documents are called '{wanted}'. Give the title or path of one of {titles}. A link is not open.");
        }

        static bool IsCalled(string wanted, params string[] names) => names
            .Concat(names.Select(name => name + ".rvt"))
            .Intersect(new[] { wanted, wanted + ".rvt" }, StringComparer.OrdinalIgnoreCase)
            .Any();
    }
}
