using Autodesk.Revit.DB;

namespace ScriptHost;

internal sealed partial class SampleModel
{
    /// <summary>Spot elevations: 8801 on wall 1003, and 8802 on the instance of Structure.rvt.</summary>
    [Extra]
    private void SpotElevations()
    {
        AddSpot(8801, Find<Wall>(1003));
        AddSpot(8802, document.All<RevitLinkInstance>().First(link => link.TypeId == Id(701)));
    }

    private void AddSpot(long id, Element on) =>
        Add(id, new SpotDimension { Name = "Crosshair", MeasuredId = on.Id, MeasuredAt = on.CurrentBounds?.Max });
}
