using Autodesk.Revit.DB;
using static Autodesk.Revit.DB.BuiltInCategory;
using static Autodesk.Revit.DB.BuiltInParameter;

namespace ScriptHost;

/// <summary>What makes real models hard to read truthfully.</summary>
internal sealed partial class SampleModel
{
    /// <summary>Size is a length on walls and an area on doors. Gap is close to 2500 mm. Flow is in the project's units.</summary>
    [Extra]
    private void AwkwardNumbers()
    {
        document.Bind(71, "Size", SpecTypeId.Length, [OST_Walls]);
        document.Bind(72, "Size", SpecTypeId.Area, [OST_Doors]);
        Set(1001, 71, Feet(500));
        Set(1002, 71, Feet(250));
        Set(2001, 72, 2 / Math.Pow(0.3048, 2));
        document.Bind(73, "Gap", SpecTypeId.PipeSize, [OST_Walls]);
        foreach (var (wall, gap) in new[] { (1001, 2500.04), (1002, 2500), (1003, 2499.96), (1004, 0) })
            Set(wall, 73, Feet(gap));
        document.Bind(74, "Flow", SpecTypeId.AirFlow, [OST_Rooms]);
        document.Bind(75, "Set Point", SpecTypeId.HvacTemperature, [OST_Rooms]);
        Set(3001, 74, 0.040 / Math.Pow(0.3048, 3));
        Set(3001, 75, 294.15);
        document.Bind(76, "Sliver", SpecTypeId.Length, [OST_Walls]).Read = _ => Feet(1.0000004);
        document.GetUnits().Chosen[SpecTypeId.Length] = UnitTypeId.Feet;
    }

    /// <summary>A shared Mark beside the built-in one on doors, and a ceiling plan with a floor plan's name.</summary>
    [Extra]
    private void ClashingNames()
    {
        document.Bind(77, "Mark", SpecTypeId.String.Text, [OST_Doors], guid: new Guid("a55e71d0-0000-4000-8000-000000000077"));
        Set(2001, 77, "shared");
        AddView(4006, new ViewPlan(), "Level 1", ViewType.CeilingPlan, 602, 101);
    }

    /// <summary>Revit throws on the Fragile of wall 1002, and the other walls have 10 mm.</summary>
    [Extra]
    private void UnreadableParameter() => document.Bind(78, "Fragile", SpecTypeId.Length, [OST_Walls]).Read =
        wall => wall.Id.Value == 1002 ? throw new Autodesk.Revit.Exceptions.InvalidOperationException(@"C:\Secret\Client\Walls.rvt is damaged.") : Feet(10);

    /// <summary>Each look at a wall's Slow takes 100 ms.</summary>
    [Extra]
    private void SlowParameter() => document.Bind(79, "Slow", SpecTypeId.Int.Integer, [OST_Walls]).Read = _ =>
    {
        System.Threading.Thread.Sleep(100);
        return 1;
    };

    /// <summary>An in-place beam, which has no LevelId and two built-in parameters called Level.</summary>
    [Extra]
    private void Beam()
    {
        AddFamily(450, "Lintel", OST_StructuralFraming, FamilyPlacementType.CurveDrivenStructural);
        Find<Family>(450).IsInPlace = true;
        AddSymbol(451, 450, "Lintel", 1000, 100, 200);
        Place(2301, 451, 102, 0, 0).LevelId = ElementId.InvalidElementId;
        Set(2301, INSTANCE_REFERENCE_LEVEL_PARAM, Id(102));
        Set(2301, SCHEDULE_LEVEL_PARAM, Id(102));
    }

    /// <summary>Revit throws on the area of room 3002 and on the path of link 703.</summary>
    [Extra]
    private void DamagedElements()
    {
        Find<SpatialElement>(3002).Edges = [null];
        Add(703, new RevitLinkType { Name = "Lost.rvt" });
    }

    /// <summary>Wall 1003 has a parameter that 1001, of the same type, lacks. Door 2001 lists a blank Type Name. Pitch is on no element.</summary>
    [Extra]
    private void UnevenParameters()
    {
        Set(1003, WALL_STRUCTURAL_USAGE_PARAM, 1);
        Set(2001, SYMBOL_NAME_PARAM, "");
        document.Bind(80, "Pitch", SpecTypeId.Angle, [OST_Roofs]);
        document.Bind(81, "Maße", SpecTypeId.String.Text, [OST_Walls]);
        document.Bind(82, "Masse", SpecTypeId.Number, [OST_Walls]);
    }

    /// <summary>Wall 1006 is in the primary option, and 1008 in the other.</summary>
    [Extra]
    private void DesignOptions()
    {
        Add(801, new DesignOption { Name = "Open plan" }).Put(true, nameof(DesignOption.IsPrimary));
        Add(802, new DesignOption { Name = "Cells" });
        Find<Wall>(1006).Put(Id(801), "DesignOptionId");
        Find<Wall>(1008).Put(Id(802), "DesignOptionId");
    }

    /// <summary>The schedule was closed before the doors were placed.</summary>
    [Extra]
    private void StaleSchedule() => Find<ViewSchedule>(4301).IsStale = true;

    [Extra]
    private void ScheduleThatStaysStale() => Find<ViewSchedule>(4301).Put(true, "CannotRefresh");

    /// <summary>Only Mark is listed, and door 2004 has none.</summary>
    [Extra]
    private void ScheduleOfMarks() => Find<ViewSchedule>(4301).FieldIds = [new(ALL_MODEL_MARK)];

    [Extra]
    private void ProjectBrowser() => Add(4900, new View { Name = "Project View", ViewType = ViewType.ProjectBrowser });

    [Extra]
    private void LinkInTheCloud() => Add(704, new RevitLinkType { Name = "Site.rvt", ServedPath = "Autodesk Docs://Harbour/Site.rvt" });

    /// <summary>The model's path is a file that exists.</summary>
    [Extra]
    private void SavedOnDisk() => document.PathName = typeof(SampleModel).Assembly.Location;

    [Extra]
    private void SecondDocument() =>
        _ = new Document(document.Application, "Sample Annex") { PathName = @"C:\Projects\Harbour Office\Sample Annex.rvt" };
}
