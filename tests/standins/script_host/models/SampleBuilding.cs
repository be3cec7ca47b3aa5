using Autodesk.Revit.DB;
using Autodesk.Revit.DB.Architecture;
using static Autodesk.Revit.DB.BuiltInCategory;
using static Autodesk.Revit.DB.BuiltInParameter;

namespace ScriptHost;

internal sealed partial class SampleModel
{
    private const long AssetId = 51, Zone = 52, Inspected = 53, Seats = 54, ClearWidth = 55, FillVolume = 56, AcousticRating = 57, SwingAngle = 58;
    private const long InstanceFinish = 59, TypeFinish = 60, LeafArea = 61;

    private void AddProject()
    {
        Add(1, new ProjectInfo { Name = "Harbour Office", Number = "2025-014", ClientName = "Sample Client", Address = "1 Quay Street", BuildingName = "Block A", Status = "Design" })
            .Put("Project Information", nameof(Element.Name));
        Add(11, new Phase { Name = Text("Existing", "Bestand") });
        Add(NewConstruction, new Phase { Name = Text("New Construction", "Neubau") });
        Add(13, new PhaseFilter { Name = Text("Show All", "Alle anzeigen") });
        Add(21, new SiteLocation { Name = "Site", PlaceName = "Harbour" });
        Add(22, new ProjectLocation { Name = "Internal", TypeId = Id(21), Point = At(100_000, 200_000, 5000), Rotation = Math.PI / 6 });
        Add(23, new BasePoint { CategoryId = OST_ProjectBasePoint, Point = XYZ.Zero });
        Add(24, new BasePoint { CategoryId = OST_SharedBasePoint, Point = document.ActiveProjectLocation.GetTransform().Origin }).Put(true, "Clipped");
        Add(31, new Material { Name = "Concrete", MaterialClass = "Concrete" });
        Add(32, new Material { Name = "Brick", MaterialClass = "Masonry" });
        document.GetUnits().DecimalSymbol = document.Application.Language == Autodesk.Revit.ApplicationServices.LanguageType.German ? DecimalSymbol.Comma : DecimalSymbol.Dot;
    }

    private void AddDatumTypes()
    {
        Add(100, new LevelType { Name = "8mm Head", FamilyName = Text("Level", "Ebene") });
        Add(200, new GridType { Name = "6.5mm Bubble", FamilyName = Text("Grid", "Raster") });
    }

    private void AddLevel(long id, string name, double elevation) =>
        Add(id, new Level { Name = name, Elevation = Feet(elevation), TypeId = Id(100) }).Store(LEVEL_IS_BUILDING_STORY, 1);

    private void AddGrid(long id, string name, Curve curve) => Grid.Along(document, curve, id).Name = name;

    private void AddDatums()
    {
        AddDatumTypes();
        AddLevel(101, Text("Level 1", "Ebene 1"), 0);
        AddLevel(102, Text("Level 2", "Ebene 2"), 3000);
        AddLevel(103, Text("Roof", "Dach"), 6000);
        AddGrid(201, "A", Between(0, -1000, 0, 9000));
        AddGrid(202, "B", Between(6000, -1000, 6000, 9000));
        AddGrid(203, "C", Between(10_000, -1000, 10_000, 9000));
        AddGrid(204, "1", Between(-1000, 0, 11_000, 0));
        AddGrid(205, "2", Between(-1000, 8000, 11_000, 8000));
        Find<Grid>(203).Pinned = true;
    }

    private void AddParameters()
    {
        document.Bind(AssetId, "Asset ID", SpecTypeId.String.Text, [OST_Walls, OST_Doors, OST_Furniture], guid: new Guid("a55e71d0-0000-4000-8000-000000000051")).VariesAcrossGroups = true;
        document.Bind(Zone, "Zone", SpecTypeId.String.Text, [OST_Walls, OST_Rooms]);
        document.Bind(Inspected, "Inspected", SpecTypeId.Boolean.YesNo, [OST_Walls, OST_Doors]);
        document.Bind(Seats, "Seats", SpecTypeId.Int.Integer, [OST_Rooms]);
        document.Bind(ClearWidth, "Clear Width", SpecTypeId.Length, [OST_Doors]);
        document.Bind(FillVolume, "Fill Volume", SpecTypeId.Volume, [OST_Walls]);
        document.Bind(AcousticRating, "Acoustic Rating", SpecTypeId.Number, [OST_Walls], toTypes: true, guid: new Guid("a55e71d0-0000-4000-8000-000000000057"));
        document.Bind(SwingAngle, "Swing Angle", SpecTypeId.Angle, [OST_Doors]);
        document.Bind(InstanceFinish, "Finish", SpecTypeId.String.Text, [OST_Furniture]);
        document.Define(TypeFinish, "Finish", SpecTypeId.String.Text, element => element is FamilySymbol { CategoryId: OST_Furniture });
        var formula = document.Define(LeafArea, "Leaf Area", SpecTypeId.Area, element => element is FamilySymbol { CategoryId: OST_Doors });
        formula.Read = symbol => symbol.StoredNumber(FAMILY_WIDTH_PARAM) * symbol.StoredNumber(FAMILY_HEIGHT_PARAM);
        formula.IsReadOnlyOn = _ => true;
    }

    private void AddWallType(long id, string name, double width, WallKind kind = WallKind.Basic)
    {
        var family = kind == WallKind.Basic ? Text("Basic Wall", "Basiswand") : Text("Curtain Wall", "Fassade");
        Add(id, new WallType { Name = name, FamilyName = family, Kind = kind }).Store(WALL_ATTR_WIDTH_PARAM, Feet(width));
        Set(id, FUNCTION_PARAM, (int)(name.StartsWith("Interior") ? WallFunction.Interior : WallFunction.Exterior));
    }

    private Wall AddWall(long id, long type, long level, Curve curve, string mark)
    {
        var wall = Add(id, Wall.Draft(curve, Find<WallType>(type), Find<Level>(level), Feet(3000)));
        wall.CreatedPhaseId = Id(NewConstruction);
        wall.Store(ALL_MODEL_MARK, mark);
        return wall;
    }

    private void AddWalls()
    {
        AddWallType(301, "Generic - 200mm", 200);
        AddWallType(302, "Exterior - Brick 300mm", 300);
        AddWallType(303, "Interior - Partition 100mm", 100);
        AddWallType(304, "Storefront", 25, WallKind.Curtain);
        Set(302, FIRE_RATING, "120");
        Set(302, ALL_MODEL_TYPE_MARK, "EW");
        Set(302, AcousticRating, 52.0);
        Set(303, FIRE_RATING, "30");
        var outline = Rectangle(0, 0, 10_000, 8000);
        AddWall(1001, 302, 101, outline[0], "W-01");
        AddWall(1002, 302, 101, outline[1], "W-02");
        AddWall(1003, 302, 101, outline[2], "W-03");
        AddWall(1004, 302, 101, outline[3], "W-04").Pinned = true;
        AddWall(1005, 303, 101, Between(6000, 0, 6000, 8000), null);
        AddWall(1006, 301, 102, outline[0], "W-06");
        AddWall(1007, 301, 102, outline[1], "");
        AddWall(1008, 301, 102, Between(0, 0, 4000, 0), null).CreatedPhaseId = Id(11);
        AddWall(5_000_000_001, 301, 102, outline[2], "W-64");
        Set(1001, ALL_MODEL_INSTANCE_COMMENTS, "South façade");
        Set(1001, AssetId, "007");
        Set(1001, Zone, "South");
        Set(1001, Inspected, 1);
        Set(1001, FillVolume, 1.5 / Math.Pow(0.3048, 3));
        Set(1002, Inspected, 0);
        Set(1003, Zone, "North");
        Add(311, new FloorType { Name = "Concrete 250mm", FamilyName = Text("Floor", "Geschossdecke"), Thickness = Feet(250) });
        Add(1101, new Floor { TypeId = Id(311), LevelId = Id(101), Edges = outline, CreatedPhaseId = Id(NewConstruction) });
    }

    private void AddFamily(long id, string name, BuiltInCategory category, FamilyPlacementType placement) =>
        Add(id, new Family { Name = name, FamilyCategoryId = new ElementId(category), FamilyPlacementType = placement });

    private void AddSymbol(long id, long family, string name, double width, double depth, double height)
    {
        var category = (BuiltInCategory)Find<Family>(family).FamilyCategoryId.Value;
        Add(id, new FamilySymbol { Name = name, FamilyId = Id(family), CategoryId = category, Size = At(width, depth, height) });
        if (category is not (OST_Doors or OST_Windows))
            return;
        Set(id, FAMILY_WIDTH_PARAM, Feet(width));
        Set(id, FAMILY_HEIGHT_PARAM, Feet(height));
    }

    private FamilyInstance Place(long id, long symbol, long level, double x, double y, string mark = null, long host = -1)
    {
        Find<FamilySymbol>(symbol).IsActive = true;
        var point = At(x, y).AtHeight(Find<Level>(level).Elevation);
        var instance = Add(id, FamilyInstance.Draft(Find<FamilySymbol>(symbol), point, Find<Level>(level), Find<Wall>(host)));
        instance.CreatedPhaseId = Id(NewConstruction);
        instance.Store(ALL_MODEL_MARK, mark);
        return instance;
    }

    private void AddFamilies()
    {
        AddFamily(400, "Single-Flush", OST_Doors, FamilyPlacementType.OneLevelBasedHosted);
        AddSymbol(401, 400, "900 x 2100mm", 900, 100, 2100);
        AddSymbol(402, 400, "800 x 2100mm", 800, 100, 2100);
        AddFamily(410, "Fixed", OST_Windows, FamilyPlacementType.OneLevelBasedHosted);
        AddSymbol(411, 410, "1200 x 1500mm", 1200, 100, 1500);
        AddFamily(420, "Desk", OST_Furniture, FamilyPlacementType.OneLevelBased);
        AddSymbol(421, 420, "1600 x 800mm", 1600, 800, 750);
        AddSymbol(422, 420, "1200 x 600mm", 1200, 600, 750);
        AddFamily(430, "Chair", OST_Furniture, FamilyPlacementType.OneLevelBased);
        AddSymbol(431, 430, "Standard", 500, 500, 900);
        AddFamily(440, "A1 metric", OST_TitleBlocks, FamilyPlacementType.ViewBased);
        AddSymbol(441, 440, "A1", 841, 594, 0);
        Set(401, FIRE_RATING, "60");
        Set(421, TypeFinish, "Oak");
        Place(2001, 401, 101, 2000, 0, "D-01", host: 1001);
        Place(2002, 402, 101, 6000, 4000, "D-02", host: 1005);
        Place(2003, 401, 102, 7000, 0, "D-02", host: 1006);
        Place(2004, 401, 101, 8000, 0, host: 1001);
        Set(2001, ClearWidth, Feet(850));
        Set(2001, SwingAngle, Math.PI / 2);
        Place(2101, 411, 101, 3000, 8000, "WN-01", host: 1003).Store(INSTANCE_SILL_HEIGHT_PARAM, Feet(900));
        Place(2201, 421, 101, 2000, 3000, "F-01");
        Place(2202, 421, 101, 4000, 6000, "F-02").Pinned = true;
        Place(2203, 431, 101, 2000, 2200).ParentId = Id(2201);
    }

    private T AddSpace<T>(long id, T space, string number, string name, long level, XYZ point, Curve[] edges = null) where T : SpatialElement
    {
        space.Number = number;
        space.Name = name;
        space.LevelId = Id(level);
        space.Point = point;
        space.Edges = edges;
        if (space is Room)
        {
            space.Store(ROOM_PHASE, Id(NewConstruction));
            space.Store(ROOM_UPPER_OFFSET, Feet(3000));
        }
        return Add(id, space);
    }

    private void AddRooms()
    {
        AddSpace(3001, new Room(), "101", "Office", 101, At(3000, 4000), Rectangle(0, 0, 6000, 8000)).EdgeOwners = [Id(1001), Id(1005), Id(1003), Id(1004)];
        AddSpace(3002, new Room(), "102", "Meeting", 101, At(8000, 4000), Rectangle(6000, 0, 10_000, 8000)).EdgeOwners = [Id(1001), Id(1002), Id(1003), Id(1005)];
        AddSpace(3003, new Room(), "201", "Terrace", 102, At(5000, 4000, 3000));
        AddSpace(3004, new Room(), "900", "Store", -1, null);
        Set(3001, ROOM_DEPARTMENT, "Design");
        Set(3001, Seats, 6);
        Set(3002, Seats, 12);
        Add(3100, new AreaScheme { Name = Text("Gross Building", "Bruttogebäude"), IsGrossBuildingArea = true });
        Add(3101, new AreaScheme { Name = Text("Rentable", "Vermietbar") });
        AddSpace(3111, new Area { SchemeId = Id(3100) }, "1", "Ground floor", 101, At(5000, 4000), Rectangle(0, 0, 10_000, 8000));
        AddSpace(3112, new Area { SchemeId = Id(3101) }, "2", "Tenant A", 101, At(3000, 4000), Rectangle(0, 0, 6000, 8000));
    }

    private void AddGroups()
    {
        Add(500, new GroupType { Name = "Seat", FamilyName = Text("Model Group", "Modellgruppe"), CategoryId = OST_IOSModelGroups });
        foreach (var (group, member, x) in new[] { (5001, 2211, 2000), (5002, 2212, 4000) })
        {
            Add(group, new Group { TypeId = Id(500), CategoryId = OST_IOSModelGroups, LevelId = Id(102), Point = At(x, 5000, 3000) });
            Place(member, 431, 102, x, 5000).GroupId = Id(group);
        }
        Add(510, new GroupType { Name = "North arrow", FamilyName = Text("Detail Group", "Detailgruppe"), CategoryId = OST_IOSDetailGroups });
        Add(5101, new Group { TypeId = Id(510), CategoryId = OST_IOSDetailGroups, OwnerViewId = Id(4001), Point = At(12_000, 0) });
        Add(5102, new DetailCurve { OwnerViewId = Id(4001), GroupId = Id(5101), Curve = Between(12_000, 0, 12_000, 1000) });
    }

    private void AddWarnings()
    {
        document.KeepWarning(new FailureMessage(BuiltInFailures.OverlapFailures.WallsOverlap, 1006, 1008));
        document.KeepWarning(new FailureMessage(BuiltInFailures.GeneralFailures.DuplicateValue, 2002, 2003));
        document.KeepWarning(new FailureMessage(BuiltInFailures.RoomFailures.RoomNotEnclosed, 3003));
    }
}
