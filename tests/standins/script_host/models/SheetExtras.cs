using Autodesk.Revit.DB;

namespace ScriptHost;

internal sealed partial class SampleModel
{
    /// <summary>FullSheets, but detail 4006 and schedule 4302 are placed, on no known sheet, as in a dump.</summary>
    [Extra]
    private void PlacementsAstray()
    {
        FullSheets();
        Add(4215, new Viewport { ViewId = Id(4006) });
        Add(4222, new ScheduleSheetInstance { CategoryId = BuiltInCategory.OST_ScheduleGraphics, ScheduleId = Id(4302) });
    }
}
