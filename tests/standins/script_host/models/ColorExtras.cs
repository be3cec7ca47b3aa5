using Autodesk.Revit.DB;

namespace ScriptHost;

internal sealed partial class SampleModel
{
    /// <summary>The office's colour scheme for rooms, 690.</summary>
    [Extra]
    private void RoomColorScheme() => Add(690, new ColorFillScheme { Name = "Departments" });
}
