namespace Autodesk.Revit.DB;

public partial class SpotDimension
{
    /// <summary>The element that it measures, and the corner that it is on. It is lost when that corner is gone.</summary>
    internal ElementId MeasuredId { get => GetId(nameof(MeasuredId)); set => Put(value); }
    internal XYZ MeasuredAt { get => Get<XYZ>(); set => Put(value); }

    internal bool HasLostReference => MeasuredId != ElementId.InvalidElementId && (
        Document.Find<Element>(MeasuredId) is not { } measured
        || measured.CurrentBounds?.Max.IsAlmostEqualTo(MeasuredAt) == false);
}

public partial class Document
{
    /// <summary>Delete's return value and GetDependentElements do not hold these. DocumentChanged does.</summary>
    private void DeleteWhatLostItsReference() => Erase([.. All<SpotDimension>().Where(spot => spot.HasLostReference)]);
}
