namespace Autodesk.Revit.DB
{
    public partial class Plane
    {
        private Plane(XYZ normal, XYZ origin) => (Normal, Origin) = (normal, origin);

        public XYZ Normal { get; }
        public XYZ Origin { get; }

        public static Plane CreateByNormalAndOrigin(XYZ normal, XYZ origin)
        {
            Require.Argument(!Require.NotNull(normal).IsZeroLength(), "normal has zero length.");
            return new Plane(normal.Normalize(), Require.NotNull(origin));
        }

        internal bool Holds(Curve curve) => curve.Tessellate().All(point => Math.Abs(Normal.DotProduct(point - Origin)) < 1e-6);
    }

    public partial class SketchPlane : Element
    {
        internal SketchPlane() { }

        private XYZ Normal { get => Get<XYZ>(); set => Put(value); }
        private XYZ Origin { get => Get<XYZ>(); set => Put(value); }

        public static SketchPlane Create(Document document, Plane plane) => document.Add(new SketchPlane { Normal = Require.NotNull(plane).Normal, Origin = plane.Origin });

        public static SketchPlane Create(Document document, ElementId datumId) =>
            Create(document, Plane.CreateByNormalAndOrigin(XYZ.BasisZ, XYZ.Zero.AtHeight(Require.Element<Level>(document, datumId).Elevation)));

        public Plane GetPlane() => Plane.CreateByNormalAndOrigin(Normal, Origin);
    }

    public partial class ModelCurve : CurveElement
    {
        internal ModelCurve() { }
    }

    public partial class ModelLine : ModelCurve
    {
        internal ModelLine() { }
    }

    public partial class DetailLine : DetailCurve
    {
        internal DetailLine() { }
    }

    public partial class CurveArray() : ApiCollection<Curve>([])
    {
        public void Append(Curve item) => Items.Add(Require.NotNull(item));
        public Curve get_Item(int index) => Items[index];
    }
}

namespace Autodesk.Revit.Creation
{
    public partial class Document
    {
        public DB.ModelCurve NewModelCurve(DB.Curve geometryCurve, DB.SketchPlane sketchPlane)
        {
            DB.Require.Argument(DB.Require.NotNull(sketchPlane).GetPlane().Holds(DB.Require.NotNull(geometryCurve)), "Curve must be in the plane.");
            var element = geometryCurve is DB.Line ? new DB.ModelLine() : new DB.ModelCurve();
            element.Curve = geometryCurve;
            return document.Add(element);
        }
    }
}
