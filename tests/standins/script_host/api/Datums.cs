namespace Autodesk.Revit.DB;

public abstract partial class DatumPlane : Element
{
    internal override IEnumerable<Element> NameRivals => Document.All<DatumPlane>().Where(datum => datum.GetType() == GetType());

    private protected static string FreeName<T>(Document document, string prefix) where T : DatumPlane
    {
        var taken = document.All<T>().Select(datum => datum.Name).ToHashSet();
        return Enumerable.Range(taken.Count + 1, taken.Count + 1).Select(number => prefix + number).First(name => !taken.Contains(name));
    }
}

public partial class LevelType : ElementType
{
    internal LevelType() { }

    internal override BuiltInCategory DefaultCategory => BuiltInCategory.OST_Levels;
}

public partial class Level : DatumPlane
{
    internal Level() { }

    public double ProjectElevation => Elevation;

    public double Elevation
    {
        get => Get<double>();
        set
        {
            Record.Document?.BeginChange();
            Displace(Transform.CreateTranslation(new XYZ(0, 0, value - Elevation)));
            Put(value);
        }
    }

    internal override BuiltInCategory DefaultCategory => BuiltInCategory.OST_Levels;

    public static Level Create(Document document, double elevation) => Require.NotNull(document).Add(new Level
    {
        Name = FreeName<Level>(document, document.Application.Localised("Level ", "Ebene ")),
        Elevation = elevation,
        TypeId = document.GetDefaultElementTypeId(ElementTypeGroup.LevelType),
    });

    public ElementId FindAssociatedPlanViewId() => Document.All<ViewPlan>().FirstOrDefault(view => view.GenLevel?.Id == Id)?.Id ?? ElementId.InvalidElementId;

    internal override void Displace(Transform transform)
    {
        var rise = Transform.CreateTranslation(XYZ.Zero.AtHeight(transform.Origin.Z));
        Put(Elevation + rise.Origin.Z, nameof(Elevation));
        foreach (var element in Record.Document?.Elements.Values.Where(element => element.LevelId == Id) ?? [])
        {
            element.Point = element.Point == null ? null : rise.OfPoint(element.Point);
            element.Curve = element.Curve?.CreateTransformed(rise);
        }
    }
}

public partial class GridType : ElementType
{
    internal GridType() { }

    internal override BuiltInCategory DefaultCategory => BuiltInCategory.OST_Grids;
}

public partial class Grid : DatumPlane
{
    internal Grid() { }

    public new Curve Curve => base.Curve;
    public bool IsCurved => Curve is Arc;
    public override Location Location => new(this);
    internal override BuiltInCategory DefaultCategory => BuiltInCategory.OST_Grids;

    public static Grid Create(Document document, Line line) => Along(document, line);
    public static Grid Create(Document document, Arc arc) => Along(document, arc);

    internal static Grid Along(Document document, Curve curve, long? id = null)
    {
        Require.Argument(Require.NotNull(curve).Tessellate().All(point => Math.Abs(point.Z - curve.GetEndPoint(0).Z) < 1e-9), "The input curve is not on horizontal plane.");
        var grid = new Grid { Name = FreeName<Grid>(document, ""), TypeId = document.GetDefaultElementTypeId(ElementTypeGroup.GridType) };
        grid.Put(curve, nameof(Curve));
        return document.Add(grid, id);
    }
}

public partial class MultiSegmentGrid : Element
{
    internal MultiSegmentGrid() { }

    internal override BuiltInCategory DefaultCategory => BuiltInCategory.OST_GridChains;

    public static ElementId GetMultiSegementGridId(Grid grid) => grid.HostId;
    public ICollection<ElementId> GetGridIds() => [.. Document.All<Grid>().Where(grid => grid.HostId == Id).Select(grid => grid.Id)];
}
