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

    /// <summary>The DWG setup Office, and sheets whose PDF fails (X1), is left out (X2) or is cut short (X3).</summary>
    [Extra]
    private void ExportTroubles()
    {
        document.DwgSetups.Add("Office");
        foreach (var (number, fault) in new[] { (1, "fails"), (2, "missing"), (3, "cut") })
            document.ExportFaults[AddView(4290 + number, new ViewSheet { SheetNumber = $"X{number}" }, fault, ViewType.DrawingSheet).Id] = fault;
    }
}
