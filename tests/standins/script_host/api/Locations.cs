namespace Autodesk.Revit.DB;

public partial class Location
{
    internal Location(Element owner) => Owner = owner;

    private protected Element Owner { get; }

    public bool Move(XYZ translation) => TryDisplace(Transform.CreateTranslation(translation));
    public bool Rotate(Line axis, double angle) => TryDisplace(Transform.CreateRotationAtPoint(axis.Direction, angle, axis.Origin));

    private bool TryDisplace(Transform transform)
    {
        if (Owner.Pinned)
            return false;
        ElementTransformUtils.Displace(Owner.Document, [Owner.Id], transform);
        return true;
    }
}

public partial class LocationPoint : Location
{
    internal LocationPoint(Element owner) : base(owner) { }

    public XYZ Point { get => Owner.Point; set => ElementTransformUtils.MoveElement(Owner.Document, Owner.Id, value - Point); }

    public double Rotation
    {
        get
        {
            Require.State(Owner is not (SpatialElement or Group), "The rotation property is not supported for the Element related to this LocationPoint.");
            return Owner.Rotation;
        }
    }
}

public partial class LocationCurve : Location
{
    internal LocationCurve(Element owner) : base(owner) { }

    public Curve Curve { get => Owner.Curve; set => Owner.Edit(Require.NotNull(value)); }
}

public static partial class ElementTransformUtils
{
    public static void MoveElement(Document document, ElementId elementToMove, XYZ translation) => MoveElements(document, [elementToMove], translation);
    public static void MoveElements(Document document, ICollection<ElementId> elementsToMove, XYZ translation) => Displace(document, elementsToMove, Transform.CreateTranslation(translation));
    public static void RotateElement(Document document, ElementId elementToRotate, Line axis, double angle) => RotateElements(document, [elementToRotate], axis, angle);
    public static ICollection<ElementId> CopyElement(Document document, ElementId elementToCopy, XYZ translation) => CopyElements(document, [elementToCopy], translation);

    public static void RotateElements(Document document, ICollection<ElementId> elementsToRotate, Line axis, double angle) =>
        Displace(document, elementsToRotate, Transform.CreateRotationAtPoint(axis.Direction, angle, axis.Origin));

    public static ICollection<ElementId> CopyElements(Document document, ICollection<ElementId> elementsToCopy, XYZ translation)
    {
        var originals = Resolve(document, elementsToCopy);
        Require.Argument(originals.All(element => element is HostObject or FamilyInstance or CurveElement), "The script host copies only walls, floors, family instances and lines.");
        List<ElementId> copies = [];
        foreach (var copy in originals.Select(element => element.Unattached()))
        {
            copy.Pinned = false;
            copy.GroupId = null;
            copy.Store(BuiltInParameter.ALL_MODEL_MARK, null);
            copy.DisplaceWithBox(Transform.CreateTranslation(translation));
            copies.Add(document.Add(copy).Id);
        }
        return copies;
    }

    internal static void Displace(Document document, ICollection<ElementId> ids, Transform transform)
    {
        var chosen = Resolve(document, ids);
        Require.State(!chosen.Any(element => element.Pinned), "Cannot move or rotate all the elements: one or more of them is pinned.");
        Require.State(!chosen.Any(element => element is ElementType or View), "Move operation failed.");
        document.BeginChange();
        var carried = CarriedBy(document, chosen);
        foreach (var element in carried)
            element.DisplaceWithBox(transform);
        foreach (var element in chosen.ExceptBy(carried.Select(element => element.Id), element => element.Id))
        {
            element.DisplaceWithBox(!transform.HasReflection && document.Find<Wall>(element.HostId) is { Curve: not null } wall ? AlongWall(wall, transform) : (element as FamilyInstance)?.Allowed(transform) ?? transform);
            Group.NoteEditOf(element);
        }
    }

    /// <summary>What these elements host, hold in a group or nest, at any depth.</summary>
    private static List<Element> CarriedBy(Document document, List<Element> carriers)
    {
        string[] keys = [nameof(Element.HostId), nameof(Element.GroupId), nameof(FamilyInstance.ParentId)];
        List<Element> found = [.. carriers];
        HashSet<Element> seen = [];
        for (var index = 0; index < found.Count; index++)
        {
            var carried = keys.SelectMany(key => document.Index.Referring<Element>(key, found[index].Id));
            found.AddRange([.. carried.OrderBy(element => element.Id.Value).Where(seen.Add)]);
        }
        return found[carriers.Count..];
    }

    // A door or window stays in its wall, whatever was asked.
    private static Transform AlongWall(Wall wall, Transform transform) =>
        Transform.CreateTranslation(transform.IsTranslation ? transform.Origin - wall.Orientation * wall.Orientation.DotProduct(transform.Origin) : XYZ.Zero);

    private static List<Element> Resolve(Document document, ICollection<ElementId> ids)
    {
        Require.Argument(Require.NotNull(ids).Count > 0, "The given element id set is empty.");
        return [.. ids.Distinct().Select(id => Require.Element<Element>(document, id))];
    }
}
