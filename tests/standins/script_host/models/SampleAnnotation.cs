using Autodesk.Revit.DB;
using static Autodesk.Revit.DB.BuiltInCategory;

namespace ScriptHost;

internal sealed partial class SampleModel
{
    private void AddAnnotation()
    {
        AddFamily(640, "Door Tag", OST_DoorTags, FamilyPlacementType.ViewBased);
        AddSymbol(641, 640, "Door Mark", 10, 5, 0);
        Add(631, new FillPatternElement { Name = "Solid fill" }).Put(true, "IsSolid");
    }

    /// <summary>A second door tag, 642, and tags for walls, 651, and for rooms, 661.</summary>
    [Extra]
    private void MoreTags()
    {
        AddSymbol(642, 640, "Boxed", 10, 5, 0);
        AddFamily(650, "Wall Tag", OST_WallTags, FamilyPlacementType.ViewBased);
        AddSymbol(651, 650, "Diamond", 10, 10, 0);
        AddFamily(660, "Room Tag", OST_RoomTags, FamilyPlacementType.ViewBased);
        AddSymbol(661, 660, "Name and Number", 20, 10, 0);
    }

    /// <summary>Space 3201 and tags for spaces, 671, and for areas, 681. The area plan Lettings shows the scheme Rentable.</summary>
    [Extra]
    private void SpaceAndAreaTags()
    {
        RoomsAndSpaces();
        document.Settings.Categories.Define(OST_MEPSpaceTags, "Space Tags", CategoryType.Annotation);
        document.Settings.Categories.Define(OST_AreaTags, "Area Tags", CategoryType.Annotation);
        AddFamily(670, "Space Tag", OST_MEPSpaceTags, FamilyPlacementType.ViewBased);
        AddSymbol(671, 670, "Space Name", 20, 10, 0);
        AddFamily(680, "Area Tag", OST_AreaTags, FamilyPlacementType.ViewBased);
        AddSymbol(681, 680, "Area Name", 20, 10, 0);
        AddView(4030, new ViewPlan(), "Lettings", ViewType.AreaPlan, 601, 101).Put(Id(3101), "SchemeId");
    }

    /// <summary>Rooms get the parameters Finish Code, Clear Height and Accessible.</summary>
    [Extra]
    private void RoomBrief()
    {
        document.Bind(690, "Finish Code", SpecTypeId.String.Text, [OST_Rooms]);
        document.Bind(691, "Clear Height", SpecTypeId.Length, [OST_Rooms]);
        document.Bind(692, "Accessible", SpecTypeId.Boolean.YesNo, [OST_Rooms]);
    }

    /// <summary>The DWG setup Office, and sheets whose PDF fails (X1), is left out (X2) or is cut short (X3).</summary>
    [Extra]
    private void ExportTroubles()
    {
        document.DwgSetups.Add("Office");
        foreach (var (number, fault) in new[] { (1, "fails"), (2, "missing"), (3, "cut") })
            document.ExportFaults[AddView(4290 + number, new ViewSheet { SheetNumber = $"X{number}" }, fault, ViewType.DrawingSheet).Id] = fault;
    }
}
