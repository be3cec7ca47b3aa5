using static Autodesk.Revit.DB.BuiltInParameter;

namespace Autodesk.Revit.DB;

/// <summary>Where a view looks, and its crop. One with no crop of ours takes 0.4 by 0.3 feet of paper.</summary>
public partial class View
{
    public XYZ ViewDirection => Frame.BasisZ;
    public XYZ RightDirection => Frame.BasisX;
    public XYZ UpDirection => Frame.BasisY;

    public BoundingBoxXYZ CropBox
    {
        get => Crop is { } crop ? new() { Min = crop[0], Max = crop[1], Transform = Frame } : new() { Transform = Frame };
        set
        {
            Require.State(this is ViewPlan or ViewSection or View3D, "Cannot set the CropBox of the specified view.");
            Edit(new[] { value.Min, value.Max }, nameof(Crop));
        }
    }

    public BoundingBoxUV Outline => IsBlank ? new(0, 0, 0, 0)
        : CropBoxActive && Crop is { } crop ? new(crop[0].X / Scale, crop[0].Y / Scale, crop[1].X / Scale, crop[1].Y / Scale)
        : new(0, 0, 0.4, 0.3);

    /// <summary>X is right, Y is up and Z points at the viewer.</summary>
    internal virtual Transform Frame { get => (Get<Transform>() ?? Transform.Identity) * Transform.Identity; set => Put(value); }
    internal XYZ[] Crop { get => Get<XYZ[]>(); set => Put(value); }
    internal bool IsBlank => this is ViewDrafting && !IsDumped && !Document.Index.Referring<Element>(nameof(OwnerViewId), Id).Any();

    public IList<TransformWithBoundary> GetModelToProjectionTransforms()
    {
        var shrink = Transform.Identity;
        (shrink.BasisX, shrink.BasisY, shrink.BasisZ) = (XYZ.BasisX / Scale, XYZ.BasisY / Scale, XYZ.BasisZ / Scale);
        return [new TransformWithBoundary(shrink * Frame.Inverse)];
    }

    internal static Transform Upright(XYZ origin, XYZ up, XYZ toViewer)
    {
        var frame = Transform.CreateTranslation(origin);
        (frame.BasisX, frame.BasisY, frame.BasisZ) = (up.CrossProduct(toViewer), up, toViewer);
        return frame;
    }
}

public partial class TransformWithBoundary
{
    private readonly Transform transform;

    internal TransformWithBoundary(Transform transform) => this.transform = transform;

    public Transform GetModelToProjectionTransform() => transform;
}

public partial class ViewSection
{
    internal override Transform Frame => Document.Find<ElevationMarker>(GetId("MarkerId")) is { } marker
        ? Transform.CreateTranslation(marker.Point) * Transform.CreateRotation(XYZ.BasisZ, marker.Rotation) * base.Frame
        : base.Frame;

    internal override IEnumerable<ElementId> Supports => [.. base.Supports, GetId("MarkerId")];

    public static ViewSection CreateSection(Document document, ElementId viewFamilyTypeId, BoundingBoxXYZ sectionBox)
    {
        Require.Argument(Require.Element<ViewFamilyType>(document, viewFamilyTypeId).ViewFamily == ViewFamily.Section, "The ViewFamilyType must be a Section ViewFamily.");
        var (given, min, max) = (sectionBox.Transform, sectionBox.Min, sectionBox.Max);
        var orthonormal = given.BasisX.IsUnitLength() && given.BasisY.IsUnitLength() && given.BasisX.CrossProduct(given.BasisY).IsAlmostEqualTo(given.BasisZ);
        Require.Argument(orthonormal && max.Z - min.Z > Curve.ShortestLength, "The BoundingBoxXYZ is not appropriate for detail views.");
        var section = Add(document, viewFamilyTypeId, ViewType.Section, Upright(given.Origin + given.BasisZ * min.Z, given.BasisY, -given.BasisZ));
        section.Crop = [new(-max.X, min.Y, min.Z - max.Z), new(-min.X, max.Y, 0)];
        section.Put(true, nameof(CropBoxActive));
        return section;
    }

    internal static ViewSection Add(Document document, ElementId typeId, ViewType kind, Transform frame) =>
        AddNew(document, new ViewSection { Name = FreeName(document, kind, number => $"{kind} {number}"), ViewType = kind, TypeId = typeId, Frame = frame });
}

public partial class ElevationMarker : Element
{
    internal ElevationMarker() { }

    public static ElevationMarker CreateElevationMarker(Document document, ElementId viewFamilyTypeId, XYZ origin, int initialViewScale)
    {
        Require.Argument(Require.Element<ViewFamilyType>(document, viewFamilyTypeId).ViewFamily == ViewFamily.Elevation, "This view family type is not appropriate for ElevationMarkers.");
        Require.Argument(initialViewScale is >= 1 and <= 24_000, "The denominator X of the view scale 1/X must be in the range 1 to 24,000.");
        return document.Add(new ElevationMarker { TypeId = viewFamilyTypeId, Point = origin });
    }

    public bool IsAvailableIndex(int index) => index is >= 0 and < 4 && !Get<bool>($"Index {index}");

    public ViewSection CreateElevation(Document document, ElementId viewPlanId, int index)
    {
        Require.Element<ViewPlan>(document, viewPlanId);
        Require.Argument(IsAvailableIndex(index), "index is occupied or out of range.");
        var toViewer = Transform.CreateRotation(XYZ.BasisZ, -index * Math.PI / 2).BasisX;
        var view = ViewSection.Add(document, TypeId, ViewType.Elevation, View.Upright(XYZ.Zero, XYZ.BasisZ, toViewer));
        view.Put(Id, "MarkerId");
        view.Crop = [new(-10, 0, -10), new(10, 10, 0)];
        Put(true, $"Index {index}");
        return view;
    }
}

internal static partial class BuiltInParameters
{
    private static void DeclareDrawings()
    {
        On<View>(VIEWER_VOLUME_OF_INTEREST_CROP, "Scope Box", "Bildausschnitt", Link).OnlyOnceStored();
        On<ViewSheet>(SHEET_SCHEDULED, "Appears In Sheet List", "In Planliste anzeigen", YesNo);
    }
}
