using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp.Steps
{
    // Where in a view a tag or a note goes.
    abstract class AnnotatingStep : DrawingStep
    {
        protected const double BesideOnPaper = 5 / Measure.MmPerFoot;
        const int Samples = 20;

        protected View view;

        // A dependent view's annotation belongs to its primary.
        protected ElementId[] Owners => new[] { view.Id, view.GetPrimaryViewId() }.Where(id => id != ElementId.InvalidElementId).ToArray();

        protected bool IsHidden(Element annotation) => view.AreAnnotationCategoriesHidden || view.GetCategoryHidden(annotation.Category.Id);

        // The middle of what the crop shows, or null: a view's collector also gives what is cropped away.
        protected XYZ Spot(Element element)
        {
            if (element.Location is LocationCurve { Curve: { IsBound: true } curve })
            {
                var inside = Enumerable.Range(0, Samples + 1)
                    .Select(step => (double)step / Samples).Where(at => IsInCrop(curve.Evaluate(at, true))).ToList();
                var along = curve.GetEndPoint(1) - curve.GetEndPoint(0);
                var aside = view.ViewDirection.CrossProduct(along).Normalize() * (BesideOnPaper * view.Scale);
                return inside.Count == 0 ? null : curve.Evaluate(inside[inside.Count / 2], true) + aside;
            }
            var box = element.get_BoundingBox(view);
            XYZ middle = element is SpatialElement ? (element.Location as LocationPoint)?.Point
                : box == null ? null : (box.Min + box.Max) / 2;
            return middle != null && IsInCrop(middle) ? middle : null;
        }

        protected bool IsInCrop(XYZ point)
        {
            if (!view.CropBoxActive)
            {
                return true;
            }
            var crop = view.CropBox;
            XYZ seen = crop.Transform.Inverse.OfPoint(point);
            return seen.X >= crop.Min.X && seen.X <= crop.Max.X && seen.Y >= crop.Min.Y && seen.Y <= crop.Max.Y;
        }
    }
}
