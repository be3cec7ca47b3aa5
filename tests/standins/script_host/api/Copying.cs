using static Autodesk.Revit.DB.BuiltInParameter;

namespace Autodesk.Revit.DB;

public partial class CopyPasteOptions;

public partial class Transform
{
    public static Transform CreateReflection(Plane plane) => Mapping(point => point - plane.Normal * (2 * plane.Normal.DotProduct(point - plane.Origin)));
}

public abstract partial class Curve
{
    public double Distance(XYZ point) => Tessellate().Zip(Tessellate().Skip(1), (start, end) =>
    {
        var along = end - start;
        return point.DistanceTo(start + along * Math.Clamp(along.DotProduct(point - start) / along.DotProduct(along), 0, 1));
    }).Min();
}

public partial class Element
{
    public bool ArePhasesModifiable() => HasPhases() && GroupId == ElementId.InvalidElementId;
}

public partial class FamilyInstance
{
    internal override void Displace(Transform transform)
    {
        var facing = transform.OfVector(FacingOrientation);
        base.Displace(transform);
        if (!transform.HasReflection)
            return;
        Rotation = XYZ.BasisY.AngleOnPlaneTo(facing, XYZ.BasisZ);
        Mirrored = !Mirrored;
    }
}

public static partial class ElementTransformUtils
{
    public static bool CanMirrorElement(Document ADoc, ElementId elemId) => ADoc.GetElement(elemId) is not (ElementType or View or Level);

    public static ICollection<ElementId> CopyElements(Document sourceDocument, ICollection<ElementId> elementsToCopy, Document destinationDocument, Transform transform, CopyPasteOptions options)
    {
        if (sourceDocument != destinationDocument)
            return [.. elementsToCopy.Select(id => PasteAbroad(Require.Element<Element>(sourceDocument, id), destinationDocument, transform ?? Transform.Identity).Id)];
        Require.Argument(!Resolve(sourceDocument, elementsToCopy).Any(element => element.ViewSpecific), "Some of the elements cannot be copied, because they are view-specific.");
        return Paste(sourceDocument, elementsToCopy, transform ?? Transform.Identity, null);
    }

    public static ICollection<ElementId> CopyElements(View sourceView, ICollection<ElementId> elementsToCopy, View destinationView, Transform additionalTransform, CopyPasteOptions options)
    {
        var transform = additionalTransform ?? Transform.Identity;
        Require.Argument(transform.Origin.Z == 0, "The transformation is not within the plane of the destination view.");
        if (sourceView.Id == destinationView.Id)
            return Paste(sourceView.Document, elementsToCopy, transform, null);
        var rise = XYZ.BasisZ * (destinationView.GenLevel.Elevation - sourceView.GenLevel.Elevation);
        return Paste(sourceView.Document, elementsToCopy, Transform.CreateTranslation(rise) * transform, destinationView.GenLevel);
    }

    public static IList<ElementId> MirrorElements(Document document, ICollection<ElementId> elementsToMirror, Plane plane, bool mirrorCopies)
    {
        Require.Argument(elementsToMirror.All(id => CanMirrorElement(document, id)), "elementsToMirror cannot be mirrored.");
        if (mirrorCopies)
            return Paste(document, elementsToMirror, Transform.CreateReflection(plane), null);
        Displace(document, elementsToMirror, Transform.CreateReflection(plane));
        return [];
    }

    /// <summary>Rehosts, and brings what the elements carry. The order of the ids is not documented, so it is the least convenient.</summary>
    private static List<ElementId> Paste(Document document, ICollection<ElementId> ids, Transform transform, Level level)
    {
        var originals = Resolve(document, ids);
        originals = [.. originals.UnionBy(CarriedBy(document, originals), element => element.Id)];
        var copies = originals.ToDictionary(original => original.Id, original => document.Add(original.Unattached()));
        ElementId CopyOf(ElementId id) => copies.GetValueOrDefault(id)?.Id;
        foreach (var copy in copies.Values.OrderBy(copy => copy is FamilyInstance))
        {
            copy.Pinned = false;
            copy.GroupId = CopyOf(copy.GroupId);
            copy.Store(ALL_MODEL_MARK, null);
            copy.DisplaceWithBox(transform);
            if (level != null)
            {
                copy.LevelId = level.Id;
                copy.CreatedPhaseId = copy.HasPhases() ? document.LastPhase.Id : null;
                if (copy is Wall)
                    copy.Store(WALL_BASE_OFFSET, originals.First(each => CopyOf(each.Id) == copy.Id).StoredNumber(WALL_BASE_OFFSET));
            }
            if (copy is not FamilyInstance instance)
                continue;
            instance.ParentId = CopyOf(instance.ParentId);
            if (instance.Host is Wall)
                instance.HostId = CopyOf(instance.HostId) ?? WallAround(document, instance).Id;
        }
        return [.. copies.Values.Select(copy => copy.Id).Reverse()];
    }

    private static Wall WallAround(Document document, FamilyInstance instance) =>
        document.All<Wall>().FirstOrDefault(wall => wall.Curve?.Distance(instance.Point) < 1e-6)
        ?? throw new Exceptions.InvalidOperationException("Copying one or more elements failed.");
}
