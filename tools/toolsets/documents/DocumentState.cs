using System.IO;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // What Python needs to decide whether a document may be saved, synchronised or closed.
    static class DocumentState
    {
        public static object Run(Job job)
        {
            string saveAs = job.Request["saveAs"].Text;
            if (saveAs != null && !Directory.Exists(Path.GetDirectoryName(saveAs)))
            {
                throw ToolFailure.Invalid($"Revit finds no folder for {saveAs}.");
            }
            return new { state = Of(job.Document), target = FileAt(saveAs ?? job.Document.PathName) };
        }

        public static object Of(Document document)
        {
            return new
            {
                title = document.Title,
                path = document.PathName,
                centralPath = Lookup.CentralPath(document),
                isWorkshared = document.IsWorkshared,
                isDetached = document.IsDetached,
                isCentral = Worksharing.IsCentral(document),
                isFamily = document.IsFamilyDocument,
                isModified = document.IsModified,
                isReadOnlyFile = document.IsReadOnlyFile || OpenDocuments.IsKeptAsItIs(document),
                active = OpenDocuments.IsActive(document),
                openedAs = OpenDocuments.Noted(document, "mode"),
                isAsOpened = OpenDocuments.Noted(document, "mark") == (Job.MarkOf(document) ?? ""),
                revit = document.Application.VersionNumber,
                opening = document.GetHashCode(),
                stamp = Stamp(document),
            };
        }

        // The user agreed to a plan for the document as it was then.
        public static void RequireAsPlanned(Job job)
        {
            if (job.Request["stamp"].Text != Stamp(job.Document))
            {
                throw new ToolFailure(
                    "stale_plan",
                    $"'{job.Document.Title}' has changed since the plan, so nothing was done. Plan again.");
            }
        }

        // For OpenDocuments.Noted.
        public static void Note(Document document, string what, string text) =>
            System.AppDomain.CurrentDomain.SetData(OpenDocuments.NoteKey(document, what), text);

        static string Stamp(Document document) => Facts.Fingerprint(
            document, new[] { new object[] { document.GetHashCode(), document.IsModified, Job.MarkOf(document) } });

        static object FileAt(string path)
        {
            if (!File.Exists(path))
            {
                return null;
            }
            var file = RevitFile.Header(path);
            return new { isCentral = file.IsCentral, format = file.Format, written = File.GetLastWriteTimeUtc(path) };
        }
    }
}
