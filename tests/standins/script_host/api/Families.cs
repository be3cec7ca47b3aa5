using static Autodesk.Revit.DB.BuiltInParameter;

namespace Autodesk.Revit.DB;

public partial class Family : Element
{
    internal Family() { }

    public Category FamilyCategory => Category.GetCategory(Document, FamilyCategoryId);
    public ElementId FamilyCategoryId { get => GetId(); internal set => Put(value); }
    public FamilyPlacementType FamilyPlacementType { get => Get<FamilyPlacementType>(); internal set => Put(value); }
    public bool IsInPlace { get => Get<bool>(); internal set => Put(value); }
    public bool IsEditable => !IsInPlace && !Content.Locked;
    internal override IEnumerable<Element> NameRivals => Document.All<Family>();

    public ISet<ElementId> GetFamilySymbolIds() => Document.Index.Referring<FamilySymbol>(nameof(FamilySymbol.FamilyId), Id).Select(symbol => symbol.Id).ToHashSet();
}

public partial class FamilySymbol : ElementType
{
    internal FamilySymbol() { }

    public Family Family => (Family)Document.GetElement(FamilyId);
    public override string FamilyName => Family.Name;
    public bool IsActive { get => Get<bool>(); internal set => Put(value); }
    internal ElementId FamilyId { get => GetId(); set => Put(value); }

    /// <summary>Width, depth and height of the box that stands for the geometry.</summary>
    internal XYZ Size { get => Get<XYZ>() ?? XYZ.Zero; set => Put(value); }
    internal override IEnumerable<ElementId> Supports => [FamilyId];

    public void Activate() => Edit(true, nameof(IsActive));
}

public abstract partial class Instance : Element
{
    public virtual Transform GetTransform() => Transform.CreateTranslation(Point ?? Curve?.GetEndPoint(0) ?? XYZ.Zero) * Transform.CreateRotation(XYZ.BasisZ, Rotation);
    public Transform GetTotalTransform() => GetTransform();
}

public partial class FamilyInstance : Instance
{
    internal FamilyInstance() { }

    public FamilySymbol Symbol { get => (FamilySymbol)Document.GetElement(TypeId); set => ChangeTypeId(value.Id); }
    public Element Host => Document.GetElement(HostId);
    public Element SuperComponent => Document.GetElement(ParentId);
    public XYZ HandOrientation => GetTransform().BasisX;
    public XYZ FacingOrientation => GetTransform().BasisY;
    public bool HandFlipped => false;
    public bool FacingFlipped => false;
    public bool Mirrored { get => Get<bool>(); private set => Put(value); }
    public Structure.StructuralType StructuralType => Structure.StructuralType.NonStructural;
    internal ElementId ParentId { get => GetId(); set => Put(value); }
    internal double LevelElevation => Document.Find<Level>(LevelId)?.Elevation ?? 0;
    internal override IEnumerable<ElementId> Supports => [.. base.Supports, ParentId];

    internal override BoundingBoxXYZ Bounds
    {
        get
        {
            if (CategoryId == BuiltInCategory.OST_TitleBlocks && Symbol.DumpedBox is { } paper)
                return BoundingBoxXYZ.Around(paper);
            var size = Symbol.Size;
            var halfWidth = (Symbol.Stored(FAMILY_WIDTH_PARAM) as double? ?? size.X) / 2;
            var height = Symbol.Stored(FAMILY_HEIGHT_PARAM) as double? ?? size.Z;
            var sill = StoredNumber(INSTANCE_SILL_HEIGHT_PARAM);
            if (IsColumn)
                (sill, height) = (ColumnBase, ColumnTop - ColumnBase);
            XYZ[] corners = [new(-halfWidth, -size.Y / 2, sill), new(halfWidth, -size.Y / 2, sill), new(halfWidth, size.Y / 2, sill), new(-halfWidth, size.Y / 2, sill + height)];
            return BoundingBoxXYZ.Around([.. corners.Select(GetTransform().OfPoint)]);
        }
    }

    public ICollection<ElementId> GetSubComponentIds() => [.. Document.Index.Referring<FamilyInstance>(nameof(ParentId), Id).Select(instance => instance.Id)];

    internal static FamilyInstance Draft(FamilySymbol symbol, XYZ point, Level level, Element host)
    {
        var instance = new FamilyInstance { TypeId = symbol.Id, CategoryId = symbol.CategoryId, Point = point, LevelId = level?.Id ?? host?.LevelId };
        if (host is not Wall wall)
            return instance;
        instance.HostId = wall.Id;
        instance.Rotation = XYZ.BasisX.AngleOnPlaneTo(wall.Curve.GetEndPoint(1) - wall.Curve.GetEndPoint(0), XYZ.BasisZ);
        instance.Store(INSTANCE_SILL_HEIGHT_PARAM, 0.0);
        return instance;
    }
}

public partial class GroupType : ElementType
{
    internal GroupType() { }

    public GroupSet Groups => new(Document.Index.Referring<Group>(nameof(TypeId), Id));
}

public partial class GroupSet : ApiCollection<Group>
{
    internal GroupSet(IEnumerable<Group> items) : base(items) { }
}

public partial class Group : Element
{
    internal Group() { }

    public GroupType GroupType => (GroupType)Document.GetElement(TypeId);
    internal override BoundingBoxXYZ Bounds => Members.Any() ? BoundingBoxXYZ.Around([.. Members.SelectMany(member => new[] { member.Bounds.Min, member.Bounds.Max })]) : null;
    private IEnumerable<Element> Members => Document.Index.Referring<Element>(nameof(GroupId), Id);

    public IList<ElementId> GetMemberIds() => [.. Members.Select(member => member.Id)];

    /// <summary>Revit lets a member change outside group edit mode only if its group is the only one of its type.</summary>
    internal static void NoteEditOf(Element element)
    {
        if (element.Document.Find<Group>(element.GroupId) is not { } group || element.Document.IsLoading)
            return;
        element.Document.PostFailure(group.GroupType.Groups.Size > 1
            ? new FailureMessage(FailureSeverity.Error, "Changes to groups are allowed only in group edit mode. Use the Edit Group command to change to all instances of a group type. You may use the \"Ungroup\" option to proceed with this change by ungrouping the changed group instances.", group.Id.Value)
            : new FailureMessage(FailureSeverity.Warning, "A group has been changed outside group edit mode. The change is being allowed because there is only one instance of the type.", group.Id.Value));
    }
}
