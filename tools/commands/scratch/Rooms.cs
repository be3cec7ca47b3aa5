using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp.Scratch
{
    // Away from the first two walls. It says whether there is a colour scheme that could show the room.
    static class AddRoom
    {
        public static object Run(Job job)
        {
            var project = job.Document;
            var plan = (View)project.GetElement(job.Request["plan"].Id);
            Building.AddWall(plan.GenLevel, Building.Between(9000, 0, 12000, 0), "Test D");
            Building.AddWall(plan.GenLevel, Building.Between(12000, 0, 12000, 3000), "Test E");
            Building.AddWall(plan.GenLevel, Building.Between(12000, 3000, 9000, 3000), "Test F");
            Building.AddWall(plan.GenLevel, Building.Between(9000, 3000, 9000, 0), "Test G");
            project.Regenerate();
            project.Create.NewRoom(plan.GenLevel, new UV(Building.Feet(10500), Building.Feet(1500))).Name = "Test room";
#if REVIT2022_OR_GREATER
            return Lookup.All<ColorFillScheme>(project).Any(scheme => scheme.CategoryId == new ElementId(BuiltInCategory.OST_Rooms));
#else
            return false;
#endif
        }
    }

    // Red, green and blue, as the plan's colour scheme has them for that room.
    static class RoomColor
    {
        public static object Run(Job job)
        {
#if REVIT2022_OR_GREATER
            var plan = (View)job.Document.GetElement(job.Request["plan"].Id);
            var scheme = job.Document.GetElement(plan.GetColorFillSchemeId(new ElementId(BuiltInCategory.OST_Rooms))) as ColorFillScheme;
            var color = scheme?.GetEntries()
                .FirstOrDefault(entry => entry.StorageType == StorageType.String && entry.GetStringValue() == "Test room")?.Color;
            return color == null ? null : new int[] { color.Red, color.Green, color.Blue };
#else
            return null;
#endif
        }
    }
}
