using Autodesk.Revit.DB;

namespace ScriptHost;

internal sealed partial class SampleModel
{
    private const long FirstGeneratedId = 1_000_000;

    private void Share()
    {
        document.Title = "Sample_tester";
        document.PathName = @"C:\Users\tester\Documents\Sample_tester.rvt";
        document.CentralPath = @"\\server\share\Sample.rvt";
        document.GetWorksetTable().Worksets.AddRange(
        [
            new Workset(1, "Shared Levels and Grids", WorksetKind.UserWorkset),
            new Workset(2, "Interiors", WorksetKind.UserWorkset),
            new Workset(3, "Landscape", WorksetKind.UserWorkset) { IsOpen = false },
            new Workset(10, "Project Standards", WorksetKind.StandardWorkset),
            new Workset(11, "Views", WorksetKind.ViewWorkset),
        ]);
        foreach (var element in document.Elements.Values)
        {
            element.WorksetId = new WorksetId(element switch
            {
                DatumPlane => 1,
                FamilyInstance { CategoryId: BuiltInCategory.OST_Furniture } or Group { ViewSpecific: false } => 2,
                View or { ViewSpecific: true } => 11,
                HostObject or Instance and not ProjectLocation or SpatialElement => 0,
                _ => 10,
            });
        }
        document.Owners[1001] = document.Application.Username;
        foreach (var id in new[] { 202, 1002, 2002 })
            document.Owners[id] = "colleague";
    }

    private void AddManyWalls(int count)
    {
        for (var index = 0; index < count; index++)
        {
            var (x, y) = (20_000 + index % 100 * 6000, index / 100 * 500);
            var line = Between(x, y, x + 1000 * (1 + index % 5), y);
            AddWall(FirstGeneratedId + index, 301 + index % 3, 101 + index % 2, line, index % 10 == 0 ? null : $"G-{index}");
        }
        document.NextId = FirstGeneratedId + count;
    }
}
