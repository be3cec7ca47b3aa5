using Autodesk.Revit.DB;

namespace ScriptHost;

internal sealed partial class SampleModel
{
    /// <summary>Two notes and a cloud in the first view that is on a sheet, and a cloud on that sheet.</summary>
    [Extra]
    private void NotesAndClouds()
    {
        var placed = document.All<Viewport>().First();
        Add(8801, new TextNote { OwnerViewId = placed.ViewId, TypeId = Id(620) }).Put("Verify on site", nameof(TextNote.Text));
        Add(8802, new TextNote { OwnerViewId = placed.ViewId, TypeId = Id(620) }).Put("See RFI 30", nameof(TextNote.Text));
        Add(8811, new RevisionCloud { OwnerViewId = placed.ViewId });
        Add(8812, new RevisionCloud { OwnerViewId = placed.SheetId });
    }
}
