using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    static class Picture
    {
        public static object Run(Job job) => Draw(job, Requested(job));

        public static View Requested(Job job)
        {
            // After a click in the Project Browser, that is the document's ActiveView.
            View view = job.Request["view"].Text is string name
                ? (View)Lookup.Element(job.Document, "view", name)
                : job.UiDocument.ActiveGraphicalView
                    ?? throw new ToolFailure("invalid_arguments", "No drawing is active in Revit. Give a view.");
            if (!view.CanBePrinted)
            {
                throw new ToolFailure(
                    "invalid_arguments",
                    $"Revit cannot draw '{view.Name}', a {view.ViewType} view. "
                    + "For a schedule, use schedule_data.");
            }
            return view;
        }

        // Revit can only export to a file, so it gets a folder of its own that is gone before we answer.
        public static object Draw(Job job, View view)
        {
            Document document = job.Document;
            UV size = view.Outline.Max - view.Outline.Min;
            DirectoryInfo folder = Directory.CreateDirectory(
                Path.Combine(Path.GetTempPath(), "revit-mcp-" + Guid.NewGuid()));
            try
            {
                var options = new ImageExportOptions
                {
                    FilePath = Path.Combine(folder.FullName, "view"),
                    ExportRange = ExportRange.SetOfViews,
                    ZoomType = ZoomFitType.FitToPage,
                    FitDirection = size.V > size.U ? FitDirectionType.Vertical : FitDirectionType.Horizontal,
                    HLRandWFViewsFileType = ImageFileType.PNG,
                    ShadowViewsFileType = ImageFileType.PNG,
                    PixelSize = job.Request["pixelSize"].Int,
                };
                options.SetViewsAndSheets(new List<ElementId> { view.Id });
                while (true)
                {
                    document.ExportImage(options);
                    FileInfo file = folder.GetFiles().SingleOrDefault() ?? throw new ToolFailure(
                        "revit_error", $"Revit drew no picture of '{view.Name}'. The view may be empty.");
                    double room = job.Request["maxBytes"].Number / file.Length;
                    if (room >= 1)
                    {
                        return new
                        {
                            document = document.Title,
                            png = File.ReadAllBytes(file.FullName),
                            pixelSize = options.PixelSize,
                            name = view.Name,
                            type = view.ViewType,
                        };
                    }
                    file.Delete();
                    options.PixelSize = (int)(options.PixelSize * Math.Sqrt(room) * 0.9);
                }
            }
            finally
            {
                folder.Delete(true);
            }
        }
    }
}
