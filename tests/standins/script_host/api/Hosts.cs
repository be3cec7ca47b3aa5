using static Autodesk.Revit.DB.BuiltInParameter;

namespace Autodesk.Revit.DB;

public abstract partial class HostObjAttributes : ElementType;

public abstract partial class HostObject : Element
{
    internal virtual double FaceArea => 0;
    internal virtual double Thickness => 0;

    public IList<ElementId> FindInserts(bool addRectOpenings, bool includeShadows, bool includeEmbeddedWalls, bool includeSharedEmbeddedInserts) =>
        [.. Document.Index.Referring<FamilyInstance>(nameof(HostId), Id).Select(instance => instance.Id)];
}

public partial class WallType : HostObjAttributes
{
    internal WallType() { }

    public WallKind Kind { get => Get<WallKind>(); internal set => Put(value); }
    public double Width => StoredNumber(WALL_ATTR_WIDTH_PARAM);
    public WallFunction Function => (WallFunction)(Stored(FUNCTION_PARAM) as int? ?? 0);
    internal override BuiltInCategory DefaultCategory => BuiltInCategory.OST_Walls;
}

/// <summary>Walls do not join, and openings take nothing from their area.</summary>
public partial class Wall : HostObject
{
    private const double LongestFeet = 30_000;

    internal Wall() { }

    public WallType WallType { get => (WallType)Document.GetElement(TypeId); set => ChangeTypeId(value.Id); }
    public double Width => Thickness;
    public bool Flipped { get => Get<bool>(); internal set => Put(value); }
    public XYZ Orientation => XYZ.BasisZ.CrossProduct(Curve.GetEndPoint(1) - Curve.GetEndPoint(0)).Normalize() * (Flipped ? -1 : 1);
    internal override BuiltInCategory DefaultCategory => BuiltInCategory.OST_Walls;
    internal override double FaceArea => Curve.Length * Height;
    internal override double Thickness => ((WallType)ElementType).Width;
    internal Level TopLevel => Stored(WALL_HEIGHT_TYPE) is ElementId id ? Document.Find<Level>(id) : null;
    internal double Height => TopLevel is { } top ? top.Elevation + StoredNumber(WALL_TOP_OFFSET) - Bottom : StoredNumber(WALL_USER_HEIGHT_PARAM);
    private double Bottom => Document.Find<Level>(LevelId).Elevation + StoredNumber(WALL_BASE_OFFSET);

    internal override BoundingBoxXYZ Bounds
    {
        get
        {
            var side = Orientation * (Thickness / 2);
            var (bottom, top) = (Bottom, Bottom + Height);
            return BoundingBoxXYZ.Around([.. Curve.Tessellate().SelectMany(point => new[] { (point - side).AtHeight(bottom), (point + side).AtHeight(top) })]);
        }
    }

    public static Wall Create(Document document, Curve curve, ElementId levelId, bool structural) =>
        Create(document, curve, document.GetDefaultElementTypeId(ElementTypeGroup.WallType), levelId, 4000 / 304.8, 0, false, structural);

    public static Wall Create(Document document, Curve curve, ElementId wallTypeId, ElementId levelId, double height, double offset, bool flip, bool structural)
    {
        if (height is not (> 0 and <= LongestFeet))
            throw new Exceptions.ArgumentOutOfRangeException("The given value for height must be greater than 0 and no more than 30000 feet.");
        Require.Argument(Math.Abs(Require.NotNull(curve).GetEndPoint(0).Z - curve.GetEndPoint(1).Z) < 1e-9, "The curve argument is not valid for wall creation.");
        var wall = Draft(curve, Require.Element<WallType>(document, wallTypeId), Require.Element<Level>(document, levelId), height);
        wall.Flipped = flip;
        wall.Store(WALL_BASE_OFFSET, offset);
        wall.Store(WALL_STRUCTURAL_SIGNIFICANT, structural ? 1 : 0);
        wall.JoinActiveContext(document);
        return document.Add(wall);
    }

    public void Flip() => Edit(!Flipped, nameof(Flipped));

    internal static Wall Draft(Curve curve, WallType type, Level level, double height)
    {
        var ontoLevel = Transform.CreateTranslation(new XYZ(0, 0, level.Elevation - curve.GetEndPoint(0).Z));
        var wall = new Wall { Curve = curve.CreateTransformed(ontoLevel), TypeId = type.Id, LevelId = level.Id };
        wall.Store(WALL_USER_HEIGHT_PARAM, height);
        wall.Store(WALL_HEIGHT_TYPE, ElementId.InvalidElementId);
        wall.Store(WALL_BASE_OFFSET, 0.0);
        wall.Store(WALL_TOP_OFFSET, 0.0);
        wall.Store(WALL_ATTR_ROOM_BOUNDING, 1);
        wall.Store(WALL_STRUCTURAL_SIGNIFICANT, 0);
        return wall;
    }

    internal void SetHeight(double height)
    {
        Edit(height, BuiltInParameters.KeyOf(WALL_USER_HEIGHT_PARAM));
        if (height <= 0)
            Document.PostFailure(new FailureMessage(FailureSeverity.Error, "The top of the Wall is lower than the base of the Wall.", Id.Value));
    }

    internal override void Displace(Transform transform)
    {
        var rise = XYZ.Zero.AtHeight(transform.Origin.Z);
        base.Displace(Transform.CreateTranslation(-rise) * transform);
        Store(WALL_BASE_OFFSET, StoredNumber(WALL_BASE_OFFSET) + rise.Z);
    }
}

public partial class FloorType : HostObjAttributes
{
    internal FloorType() { }

    internal double Thickness { get => Get<double>(); set => Put(value); }
    internal override BuiltInCategory DefaultCategory => BuiltInCategory.OST_Floors;
}

public partial class Floor : HostObject
{
    internal Floor() { }

    public FloorType FloorType => (FloorType)Document.GetElement(TypeId);
    public override Location Location => new(this);
    internal Curve[] Edges { get => Get<Curve[]>() ?? []; set => Put(value); }
    internal override BuiltInCategory DefaultCategory => BuiltInCategory.OST_Floors;
    internal override double FaceArea => CurveLoop.PlanArea(Edges);
    internal override double Thickness => FloorType.Thickness;

    internal override BoundingBoxXYZ Bounds
    {
        get
        {
            var top = Document.Find<Level>(LevelId).Elevation;
            return BoundingBoxXYZ.Around([.. Edges.SelectMany(edge => edge.Tessellate()).SelectMany(point => new[] { point.AtHeight(top), point.AtHeight(top - Thickness) })]);
        }
    }

    public static Floor Create(Document document, IList<CurveLoop> profile, ElementId floorTypeId, ElementId levelId)
    {
        Require.Argument(profile.Count > 0 && !profile.Any(loop => loop.IsOpen()), "The input curve loops cannot compose a valid boundary.");
        var floor = new Floor
        {
            Edges = [.. profile[0]],
            TypeId = Require.Element<FloorType>(document, floorTypeId).Id,
            LevelId = Require.Element<Level>(document, levelId).Id,
        };
        floor.JoinActiveContext(document);
        return document.Add(floor);
    }

    internal override void Displace(Transform transform) => Edges = [.. Edges.Select(edge => edge.CreateTransformed(transform))];
}

public abstract partial class CurveElement : Element
{
    public Curve GeometryCurve => Curve;
    internal override BuiltInCategory DefaultCategory => BuiltInCategory.OST_Lines;
    internal override BoundingBoxXYZ Bounds => BoundingBoxXYZ.Around([.. Curve.Tessellate()]);
}

public partial class DetailCurve : CurveElement
{
    internal DetailCurve() { }
}
