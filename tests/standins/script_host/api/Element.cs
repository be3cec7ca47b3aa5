using System.Runtime.CompilerServices;

namespace Autodesk.Revit.DB;

/// <summary>What all wrappers of one element share. Values must be immutable, or rollback would miss changes.</summary>
internal sealed class ElementRecord
{
    public Document Document;
    public ElementId Id;
    public bool Exists;
    public readonly Dictionary<string, object> Values = [];

    /// <summary>The parameters of an element that was loaded from a dump; null for any other.</summary>
    public InternalDefinition[] DumpedDefinitions;
}

/// <summary>
/// As in Revit, each look-up gives a new wrapper, so elements are never equal by reference.
/// Keep state in Get and Put, not in fields: that is what rolls back and shows in a snapshot.
/// </summary>
public partial class Element : IDisposable
{
    internal Element() { }

    public ElementId Id => Live.Id;
    public Document Document => Live.Document;
    public bool IsValidObject => Record.Exists && Record.Document.IsValidObject;
    public string UniqueId => $"{Document.CreationGUID}-{Id.Value:x8}";
    public Category Category => Document.Settings.Categories.Find(CategoryId);
    public ElementId LevelId { get => GetId(); internal set => Put(value); }
    public ElementId GroupId { get => GetId(); internal set => Put(value); }
    public ElementId OwnerViewId { get => GetId(); internal set => Put(value); }
    public ElementId CreatedPhaseId { get => GetId(); set => Edit(value); }
    public ElementId DemolishedPhaseId { get => GetId(); set => Edit(value); }
    public ElementId AssemblyInstanceId => ElementId.InvalidElementId;
    public DesignOption DesignOption => Document.Find<DesignOption>(GetId("DesignOptionId"));
    public WorksetId WorksetId { get => new(Get<int>()); internal set => Put(value.IntegerValue); }
    public bool ViewSpecific => OwnerViewId != ElementId.InvalidElementId;

    public bool Pinned
    {
        get => Get<bool>();
        set
        {
            Require.State(this is not DB.ElementType, "Element cannot be pinned or unpinned.");
            Edit(value);
        }
    }

    public virtual string Name
    {
        get => Get<string>() ?? ElementType?.Name ?? "";
        set
        {
            Require.State(Record.Document == null || CanBeRenamed, "This element does not support assignment of a user-specified name.");
            Require.Argument(Require.NotNull(value).Trim() != "", "Name cannot be empty.");
            Require.Argument(NamingUtils.IsValidName(value), "Name cannot contain any of the following characters: \\ : { } [ ] | ; < > ? ` ~ or any of the non-printable characters.");
            Require.Argument(Record.Document == null || !NameRivals.Any(rival => rival.Id != Id && rival.Name == value), "Name must be unique.");
            Edit(value);
        }
    }

    public virtual Location Location => Curve != null ? new LocationCurve(this) : Point != null ? new LocationPoint(this) : null;

    internal ElementRecord Record { get; } = new();
    internal BuiltInCategory CategoryId { get => Get<BuiltInCategory?>() ?? DefaultCategory; set => Put(value); }
    internal ElementId TypeId { get => GetId(); set => Put(value); }
    internal ElementId HostId { get => GetId(); set => Put(value); }
    internal XYZ Point { get => Get<XYZ>(); set => Put(value); }
    internal Curve Curve { get => Get<Curve>(); set => Put(value); }
    internal double Rotation { get => Get<double>(); set => Put(value); }
    internal ElementType ElementType => Document.Find<ElementType>(TypeId);
    internal virtual BuiltInCategory DefaultCategory => BuiltInCategory.INVALID;
    internal virtual BoundingBoxXYZ Bounds => GivenBounds;
    internal bool IsDumped => Record.DumpedDefinitions != null;

    /// <summary>Two opposite corners. A dump holds no geometry from which to work the box out.</summary>
    internal XYZ[] DumpedBox { get => Get<XYZ[]>(); set => Put(value); }
    internal BoundingBoxXYZ CurrentBounds => !IsDumped ? Bounds : DumpedBox is { } box ? new BoundingBoxXYZ { Min = box[0], Max = box[1] } : null;
    internal virtual bool CanBeDeletedDirectly => true;
    internal virtual bool CanBeRenamed => Get<string>(nameof(Name)) != null;

    /// <summary>The elements whose names this one's must differ from.</summary>
    internal virtual IEnumerable<Element> NameRivals => [];

    /// <summary>The elements whose deletion takes this one too.</summary>
    internal virtual IEnumerable<ElementId> Supports => [TypeId, LevelId, HostId, GroupId, OwnerViewId];

    private ElementRecord Live => Record.Document == null || IsValidObject
        ? Record
        : throw new Exceptions.InvalidObjectException("The referenced object is not valid, possibly because it has been deleted from the database, or its creation was undone.");

    public ElementId GetTypeId() => TypeId;
    public bool CanHaveTypeAssigned() => ElementType != null;
    public bool IsValidType(ElementId typeId) => GetValidTypes().Contains(typeId);
    public ICollection<ElementId> GetValidTypes() => ElementType?.GetSimilarTypes() ?? [];
    public bool HasPhases() => CreatedPhaseId != ElementId.InvalidElementId;
    public bool IsHidden(View pView) => pView.HiddenIds.Contains(Id);
    public bool CanBeHidden(View pView) => Category != null && this is not (DB.ElementType or View);
    public ICollection<ElementId> GetMaterialIds(bool returnPaintMaterials) => [];
    public BoundingBoxXYZ get_BoundingBox(View view) => Document.StaleBounds.TryGetValue(Id.Value, out var stale) ? stale : CurrentBounds;
    public void Dispose() { }

    public IList<ElementId> GetDependentElements(ElementFilter filter) =>
        [.. Document.WithDependents([Id]).Where(element => filter?.PassesFilter(element) ?? true).Select(element => element.Id)];

    public ElementId ChangeTypeId(ElementId typeId)
    {
        Require.Argument(IsValidType(typeId), "The type typeId is not valid for this element.");
        Edit(typeId, nameof(TypeId));
        return ElementId.InvalidElementId;
    }

    internal void Attach(Document document, long id)
    {
        Record.Document = document;
        Record.Id = new ElementId(id);
    }

    internal Element NewWrapper() => (Element)MemberwiseClone();
    internal T Get<T>([CallerMemberName] string key = null) => Live.Values.GetValueOrDefault(key) is T value ? value : default;
    internal ElementId GetId([CallerMemberName] string key = null) => Get<ElementId>(key) ?? ElementId.InvalidElementId;

    /// <summary>A whole API call that stores one value.</summary>
    internal void Edit(object value, [CallerMemberName] string key = null)
    {
        Live.Document?.BeginChange();
        Put(value, key);
    }

    /// <summary>Stores and journals a value, within a call that has begun with Document.BeginChange.</summary>
    internal void Put(object value, [CallerMemberName] string key = null)
    {
        var values = Live.Values;
        if (Record.Document is { IsLoading: false } document)
        {
            document.StaleBounds.TryAdd(Id.Value, CurrentBounds);
            var existed = values.TryGetValue(key, out var old);
            document.History.Record(ChangeKind.Modified, Id.Value, existed ? () => values[key] = old : () => values.Remove(key));
        }
        if (value is ElementId || values.GetValueOrDefault(key) is ElementId)
            Record.Document?.Index.ForgetReferences();
        values[key] = value;
    }

    /// <summary>A copy that belongs to no document yet.</summary>
    internal Element Unattached()
    {
        var copy = (Element)Activator.CreateInstance(GetType(), nonPublic: true);
        copy.Record.DumpedDefinitions = Record.DumpedDefinitions;
        foreach (var (key, value) in Live.Values)
            copy.Put(value, key);
        return copy;
    }

    internal void DisplaceWithBox(Transform transform)
    {
        Displace(transform);
        if (DumpedBox is not { } box)
            return;
        var corners = from x in box from y in box from z in box select transform.OfPoint(new XYZ(x.X, y.Y, z.Z));
        var moved = BoundingBoxXYZ.Around([.. corners]);
        DumpedBox = [moved.Min, moved.Max];
    }

    internal virtual void Displace(Transform transform)
    {
        if (Curve != null)
            Curve = Curve.CreateTransformed(transform);
        if (Point == null)
            return;
        Point = transform.OfPoint(Point);
        Rotation = (Rotation + XYZ.BasisX.AngleOnPlaneTo(transform.BasisX, XYZ.BasisZ)) % Math.Tau;
    }

    internal Dictionary<string, object> Snapshot()
    {
        var snapshot = Record.Values.ToDictionary(pair => pair.Key, pair => Plain(pair.Value));
        snapshot["Class"] = GetType().Name;
        return snapshot;
    }

    private static object Plain(object value) => value switch
    {
        null or string or bool or int or long or double => value,
        ElementId id => id.Value,
        XYZ point => new[] { point.X, point.Y, point.Z },
        Curve curve => Plain(curve.Tessellate()),
        Transform transform => Plain(new[] { transform.Origin, transform.BasisX, transform.BasisY, transform.BasisZ }),
        BoundingBoxXYZ box => Plain(new[] { box.Min, box.Max }),
        System.Collections.IEnumerable items => items.Cast<object>().Select(Plain).ToList(),
        _ => value.ToString(),
    };
}

public partial class ElementType : Element
{
    internal ElementType() { }

    public virtual string FamilyName { get => Get<string>() ?? ""; internal set => Put(value); }
    public bool CanBeCopied => true;
    public bool CanBeDeleted => true;
    internal override IEnumerable<Element> NameRivals => Siblings.Where(type => type.FamilyName == FamilyName);
    private IEnumerable<ElementType> Siblings => Document.All<ElementType>().Where(type => type.GetType() == GetType() && type.CategoryId == CategoryId);

    public ICollection<ElementId> GetSimilarTypes() => [.. Siblings.Select(type => type.Id)];

    public ElementType Duplicate(string name)
    {
        Require.Argument(NameRivals.All(rival => rival.Name != name), "The name is already in use for this element type.");
        var copy = (ElementType)Unattached();
        copy.Name = name;
        return Document.Add(copy);
    }
}

public static partial class NamingUtils
{
    public static bool IsValidName(string name) => !name.Any(letter => char.IsControl(letter) || "\\:{}[]|;<>?`~".Contains(letter));
}
