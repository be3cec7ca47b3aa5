namespace Autodesk.Revit.DB;

public partial class XYZ
{
    private const double Tolerance = 1e-9;

    public XYZ() { }

    public XYZ(double x, double y, double z)
    {
        Require.Argument(double.IsFinite(x) && double.IsFinite(y) && double.IsFinite(z), "A coordinate is not a finite number.");
        (X, Y, Z) = (x, y, z);
    }

    public static XYZ Zero => new();
    public static XYZ BasisX => new(1, 0, 0);
    public static XYZ BasisY => new(0, 1, 0);
    public static XYZ BasisZ => new(0, 0, 1);
    public double X { get; }
    public double Y { get; }
    public double Z { get; }
    public double this[int idx] => new[] { X, Y, Z }[idx];

    public XYZ Add(XYZ source) => new(X + source.X, Y + source.Y, Z + source.Z);
    public XYZ Subtract(XYZ source) => new(X - source.X, Y - source.Y, Z - source.Z);
    public XYZ Multiply(double value) => new(X * value, Y * value, Z * value);
    public XYZ Divide(double value) => new(X / value, Y / value, Z / value);
    public XYZ Negate() => Zero - this;
    public XYZ Normalize() => IsZeroLength() ? Zero : this / GetLength();
    public XYZ CrossProduct(XYZ source) => new(Y * source.Z - Z * source.Y, Z * source.X - X * source.Z, X * source.Y - Y * source.X);
    public double DotProduct(XYZ source) => X * source.X + Y * source.Y + Z * source.Z;
    public double GetLength() => Math.Sqrt(DotProduct(this));
    public double DistanceTo(XYZ source) => (this - source).GetLength();
    public double AngleTo(XYZ source) => Math.Atan2(CrossProduct(source).GetLength(), DotProduct(source));
    public double AngleOnPlaneTo(XYZ right, XYZ normal) => (Math.Atan2(CrossProduct(right).DotProduct(normal), DotProduct(right)) + Math.Tau) % Math.Tau;
    public bool IsZeroLength() => GetLength() < Tolerance;
    public bool IsUnitLength() => Math.Abs(GetLength() - 1) < Tolerance;
    public bool IsAlmostEqualTo(XYZ source) => IsAlmostEqualTo(source, Tolerance);
    public bool IsAlmostEqualTo(XYZ source, double tolerance) => DistanceTo(source) <= tolerance;
    public override string ToString() => FormattableString.Invariant($"({X:F9}, {Y:F9}, {Z:F9})");
    public static XYZ operator +(XYZ left, XYZ right) => left.Add(right);
    public static XYZ operator -(XYZ left, XYZ right) => left.Subtract(right);
    public static XYZ operator -(XYZ source) => source.Negate();
    public static XYZ operator *(XYZ left, double value) => left.Multiply(value);
    public static XYZ operator *(double value, XYZ right) => right.Multiply(value);
    public static XYZ operator /(XYZ left, double value) => left.Divide(value);

    internal XYZ AtHeight(double z) => new(X, Y, z);
}

public partial class UV(double u, double v)
{
    public double U { get; } = u;
    public double V { get; } = v;

    public static UV operator +(UV left, UV right) => new(left.U + right.U, left.V + right.V);
    public static UV operator -(UV left, UV right) => new(left.U - right.U, left.V - right.V);
}

public partial class BoundingBoxUV(double minU, double minV, double maxU, double maxV)
{
    public UV Min { get; set; } = new(minU, minV);
    public UV Max { get; set; } = new(maxU, maxV);
}

public partial class BoundingBoxXYZ
{
    public XYZ Min { get; set; } = new(-100, -100, -100);
    public XYZ Max { get; set; } = new(100, 100, 100);
    public Transform Transform { get; set; } = Transform.Identity;
    public bool Enabled { get; set; } = true;

    internal static BoundingBoxXYZ Around(params XYZ[] points) => new()
    {
        Min = new XYZ(points.Min(point => point.X), points.Min(point => point.Y), points.Min(point => point.Z)),
        Max = new XYZ(points.Max(point => point.X), points.Max(point => point.Y), points.Max(point => point.Z)),
    };
}

public partial class Outline(XYZ minimumPoint, XYZ maximumPoint)
{
    public XYZ MinimumPoint { get; set; } = minimumPoint;
    public XYZ MaximumPoint { get; set; } = maximumPoint;

    public bool Contains(XYZ point, double tolerance) => Intersects(new Outline(point, point), tolerance);

    public bool Intersects(Outline outline, double tolerance) => Enumerable.Range(0, 3).All(axis =>
        MinimumPoint[axis] <= outline.MaximumPoint[axis] + tolerance && outline.MinimumPoint[axis] <= MaximumPoint[axis] + tolerance);
}

/// <summary>Rigid transforms only.</summary>
public partial class Transform
{
    private Transform() { }

    public static Transform Identity => new();
    public XYZ Origin { get; set; } = XYZ.Zero;
    public XYZ BasisX { get; set; } = XYZ.BasisX;
    public XYZ BasisY { get; set; } = XYZ.BasisY;
    public XYZ BasisZ { get; set; } = XYZ.BasisZ;
    public bool IsTranslation => BasisX.IsAlmostEqualTo(XYZ.BasisX) && BasisY.IsAlmostEqualTo(XYZ.BasisY) && BasisZ.IsAlmostEqualTo(XYZ.BasisZ);
    public bool IsIdentity => IsTranslation && Origin.IsZeroLength();
    public double Determinant => BasisX.CrossProduct(BasisY).DotProduct(BasisZ);
    public bool HasReflection => Determinant < 0;

    public Transform Inverse => Mapping(point =>
    {
        var offset = point - Origin;
        return new XYZ(offset.DotProduct(BasisX), offset.DotProduct(BasisY), offset.DotProduct(BasisZ));
    });

    public static Transform CreateTranslation(XYZ vector) => new() { Origin = Require.NotNull(vector) };
    public static Transform CreateRotation(XYZ axis, double angle) => CreateRotationAtPoint(axis, angle, XYZ.Zero);

    public static Transform CreateRotationAtPoint(XYZ axis, double angle, XYZ origin) => Mapping(point =>
    {
        var unit = axis.Normalize();
        var arm = point - origin;
        var along = unit * unit.DotProduct(arm);
        return origin + along + (arm - along) * Math.Cos(angle) + unit.CrossProduct(arm) * Math.Sin(angle);
    });

    public XYZ OfVector(XYZ vec) => BasisX * vec.X + BasisY * vec.Y + BasisZ * vec.Z;
    public XYZ OfPoint(XYZ point) => Origin + OfVector(point);
    public Transform Multiply(Transform right) => Mapping(point => OfPoint(right.OfPoint(point)));
    public bool AlmostEqual(Transform right) => (Inverse * right).IsIdentity;
    public static Transform operator *(Transform left, Transform right) => left.Multiply(right);

    private static Transform Mapping(Func<XYZ, XYZ> map)
    {
        var origin = map(XYZ.Zero);
        return new() { Origin = origin, BasisX = map(XYZ.BasisX) - origin, BasisY = map(XYZ.BasisY) - origin, BasisZ = map(XYZ.BasisZ) - origin };
    }
}

public abstract partial class GeometryObject;

public abstract partial class Curve : GeometryObject
{
    internal const double ShortestLength = 0.00256026455729167;

    public abstract double Length { get; }
    public double ApproximateLength => Length;
    public bool IsBound { get; private protected init; } = true;

    public abstract Curve CreateTransformed(Transform transform);
    public abstract Curve CreateReversed();
    public abstract XYZ Evaluate(double parameter, bool normalized);
    public abstract IList<XYZ> Tessellate();
    public Curve Clone() => (Curve)MemberwiseClone();

    public XYZ GetEndPoint(int index)
    {
        Require.Argument(IsBound, "The input curve is not bound.");
        Require.Argument(index is 0 or 1, "Index must be 0 or 1.");
        return index == 0 ? Tessellate()[0] : Tessellate()[^1];
    }

    private protected static void RequireApart(XYZ first, XYZ second)
    {
        if (Require.NotNull(first).DistanceTo(Require.NotNull(second)) < ShortestLength)
            throw new Exceptions.ArgumentsInconsistentException("Curve length is too small for Revit's tolerance (as identified by Application.ShortCurveTolerance).");
    }
}

public partial class Line : Curve
{
    private readonly XYZ end;

    internal Line(XYZ start, XYZ end) => (Origin, this.end) = (start, end);

    public XYZ Origin { get; }
    public XYZ Direction => (end - Origin).Normalize();
    public override double Length => Origin.DistanceTo(end);

    public static Line CreateBound(XYZ endpoint1, XYZ endpoint2)
    {
        RequireApart(endpoint1, endpoint2);
        return new Line(endpoint1, endpoint2);
    }

    public static Line CreateUnbound(XYZ origin, XYZ direction) => new(origin, origin + direction) { IsBound = false };
    public override Curve CreateTransformed(Transform transform) => new Line(transform.OfPoint(Origin), transform.OfPoint(end)) { IsBound = IsBound };
    public override Curve CreateReversed() => new Line(end, Origin);
    public override XYZ Evaluate(double parameter, bool normalized) => Origin + Direction * (normalized ? parameter * Length : parameter);
    public override IList<XYZ> Tessellate() => [Origin, end];
}

public partial class Arc : Curve
{
    private const int Segments = 16;

    private readonly XYZ start;
    private readonly double sweep;

    private Arc(XYZ center, XYZ normal, XYZ start, double sweep) => (Center, Normal, this.start, this.sweep) = (center, normal, start, sweep);

    public XYZ Center { get; }
    public XYZ Normal { get; }
    public double Radius => Center.DistanceTo(start);
    public override double Length => Radius * sweep;

    public static Arc Create(XYZ center, double radius, double startAngle, double endAngle, XYZ xAxis, XYZ yAxis) =>
        new(center, xAxis.CrossProduct(yAxis), center + (xAxis * Math.Cos(startAngle) + yAxis * Math.Sin(startAngle)) * radius, endAngle - startAngle);

    public static Arc Create(XYZ end0, XYZ end1, XYZ pointOnArc)
    {
        RequireApart(end0, end1);
        var (toMiddle, toEnd) = (pointOnArc - end0, end1 - end0);
        var normal = toMiddle.CrossProduct(toEnd);
        Require.State(!normal.IsZeroLength(), "Cannot create an arc.");
        var offset = (toEnd * toMiddle.DotProduct(toMiddle) - toMiddle * toEnd.DotProduct(toEnd)).CrossProduct(normal);
        var center = end0 + offset / (2 * normal.DotProduct(normal));
        return new Arc(center, normal.Normalize(), end0, (end0 - center).AngleOnPlaneTo(end1 - center, normal.Normalize()));
    }

    public override Curve CreateTransformed(Transform transform) => new Arc(transform.OfPoint(Center), transform.OfVector(Normal), transform.OfPoint(start), sweep);
    public override Curve CreateReversed() => new Arc(Center, -Normal, GetEndPoint(1), sweep);
    public override XYZ Evaluate(double parameter, bool normalized) => Transform.CreateRotationAtPoint(Normal, normalized ? parameter * sweep : parameter, Center).OfPoint(start);
    public override IList<XYZ> Tessellate() => [.. Enumerable.Range(0, Segments + 1).Select(step => Evaluate((double)step / Segments, true))];
}

public partial class CurveLoop : IEnumerable<Curve>
{
    private readonly List<Curve> curves = [];

    public static CurveLoop Create(IList<Curve> curves)
    {
        var loop = new CurveLoop();
        foreach (var curve in curves)
            loop.Append(curve);
        return loop;
    }

    public void Append(Curve curve)
    {
        Require.Argument(curves.Count == 0 || Meets(curves[^1], curve), "This curve will make the loop discontinuous.");
        curves.Add(curve);
    }

    public bool IsOpen() => curves.Count == 0 || !Meets(curves[^1], curves[0]);
    public double GetExactLength() => curves.Sum(curve => curve.Length);
    public IEnumerator<Curve> GetEnumerator() => curves.GetEnumerator();
    System.Collections.IEnumerator System.Collections.IEnumerable.GetEnumerator() => GetEnumerator();

    internal static double PlanArea(IEnumerable<Curve> loop)
    {
        var points = loop.SelectMany(curve => curve.Tessellate()).ToList();
        return Math.Abs(points.Zip(points.Skip(1), (from, to) => from.CrossProduct(to).Z).Sum()) / 2;
    }

    private static bool Meets(Curve first, Curve second) => first.GetEndPoint(1).IsAlmostEqualTo(second.GetEndPoint(0), 1e-6);
}
