using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // What making drawings, exporting them and taking pictures of them share.
    static class Drawings
    {
        // A sheet often has the name of the view on it, so each is sought among its own kind.
        public static IEnumerable<View> Views(Document document) =>
            Lookup.All<View>(document).Where(view => !view.IsTemplate && view is not ViewSheet);

        public static ElementId SolidFill(Document document) =>
            Lookup.All<FillPatternElement>(document).FirstOrDefault(fill => fill.GetFillPattern().IsSolidFill)?.Id
            ?? ElementId.InvalidElementId;

        // A colour paints nothing without a pattern, and a plan shows the cut one.
        public static OverrideGraphicSettings Filled(this OverrideGraphicSettings look, Color color, ElementId pattern) => look
            .SetSurfaceForegroundPatternId(pattern).SetSurfaceForegroundPatternColor(color)
            .SetCutForegroundPatternId(pattern).SetCutForegroundPatternColor(color);
    }
}
