using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // What several actions need to know about an element. Lengths are in feet.
    static class Facts
    {
        public static bool InGroup(Element element) => element.GroupId != ElementId.InvalidElementId;

        // The other user who has the element checked out, or null.
        public static string OtherOwner(Element element)
        {
            if (!element.Document.IsWorkshared)
            {
                return null;
            }
            var status = WorksharingUtils.GetCheckoutStatus(element.Document, element.Id, out string owner);
            return status == CheckoutStatus.OwnedByOtherUser ? owner : null;
        }

        // The lowest corner, then the highest; null if Revit has no box for the element.
        public static double[] Bounds(Element element)
        {
            // A datum has a box only in a view, so its own position stands in.
            if (element is Level level)
            {
                return new[] { 0, 0, level.ProjectElevation, 0, 0, level.ProjectElevation };
            }
            if (element is Grid grid)
            {
                var points = grid.Curve.Tessellate();
                return Corners(
                    new XYZ(points.Min(point => point.X), points.Min(point => point.Y), points[0].Z),
                    new XYZ(points.Max(point => point.X), points.Max(point => point.Y), points[0].Z));
            }
            var box = element.get_BoundingBox(element.Document.GetElement(element.OwnerViewId) as View);
            return box == null ? null : Corners(box.Min, box.Max);
        }

        static double[] Corners(XYZ low, XYZ high) => new[] { low.X, low.Y, low.Z, high.X, high.Y, high.Z };

        public static object[][] WithTemplate(View view)
        {
            return new[] { new object[] { view.Id, view.ViewTemplateId } };
        }

        // Tells whether rows read later, in a document, are the ones read now in this one (FNV-1a).
        // It stands in for the rows, which would take many round trips to send back.
        public static string Fingerprint(Document document, IEnumerable<object[]> rows)
        {
            ulong hash = 14695981039346656037;
            foreach (var row in rows.Prepend(new object[] { document.PathName, document.Title }))
            {
                foreach (char character in string.Join("\t", row) + "\n")
                {
                    hash = unchecked((hash ^ character) * 1099511628211);
                }
            }
            return hash.ToString("x16");
        }
    }
}
