using Autodesk.Revit.DB;

namespace ScriptHost;

internal sealed partial class SampleModel
{
    /// <summary>A second instance of Structure.rvt, 7003: at the origin, turned 10 degrees anticlockwise.</summary>
    [Extra]
    private void TurnedLink() =>
        Add(7003, new RevitLinkInstance { TypeId = Id(701), Point = XYZ.Zero, Rotation = Math.PI / 18 }).Put(3, "Number");

    /// <summary>
    /// In host coordinates, the link gets arcs R1 (radius 5000 about 20300, 400) and R2 (radius 2000 about 30000, 0)
    /// and a multi-segment grid M. The host gets R1, 206, of the same radius about 20000, 0.
    /// </summary>
    [Extra]
    private void CurvedGrids()
    {
        var linked = new SampleModel(Find<RevitLinkType>(701).Linked);
        linked.AddGrid(216, "R1", HalfCircle(19_300, 400, 5000));
        linked.AddGrid(217, "R2", HalfCircle(29_000, 0, 2000));
        linked.Add(218, new MultiSegmentGrid { Name = "M" });
        linked.AddGrid(219, "M segment", Between(0, 20_000, 5000, 21_000));
        linked.Find<Grid>(219).HostId = Id(218);
        AddGrid(206, "R1", HalfCircle(20_000, 0, 5000));
    }

    /// <summary>Link type 703 is also called Structure.rvt, wall type 305 Storefront, and view 4006 Level 1.</summary>
    [Extra]
    private void ActionNamesakes()
    {
        Add(703, new RevitLinkType { Name = "Structure.rvt", ExternalPath = @"Old\Structure.rvt" });
        Add(305, new WallType { Name = "Storefront", FamilyName = "Stacked Wall" });
        AddView(4006, new ViewPlan(), "Level 1", ViewType.CeilingPlan, 602, 101);
    }

    /// <summary>With the workshared model: the open file is the central itself.</summary>
    [Extra]
    private void OpenedAsCentral() => document.PathName = document.CentralPath;

    private static Arc HalfCircle(double x, double y, double radius) =>
        Arc.Create(At(x + radius, y), At(x - radius, y), At(x, y + radius));
}
