using System.Collections.Generic;
using System.IO;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    static class Png
    {
        // The whole view, with its longer side in `pixels`. Revit adds the view's name to the path.
        public static void Export(View view, string folder, int pixels)
        {
            UV size = view.Outline.Max - view.Outline.Min;
            var options = new ImageExportOptions
            {
                FilePath = Path.Combine(folder, "view"),
                ExportRange = ExportRange.SetOfViews,
                ZoomType = ZoomFitType.FitToPage,
                FitDirection = size.V > size.U ? FitDirectionType.Vertical : FitDirectionType.Horizontal,
                HLRandWFViewsFileType = ImageFileType.PNG,
                ShadowViewsFileType = ImageFileType.PNG,
                PixelSize = pixels,
            };
            options.SetViewsAndSheets(new List<ElementId> { view.Id });
            view.Document.ExportImage(options);
        }
    }
}
