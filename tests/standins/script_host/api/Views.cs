namespace Autodesk.Revit.DB;

public partial class ViewFamilyType : ElementType
{
    internal ViewFamilyType() { }

    public ViewFamily ViewFamily { get => Get<ViewFamily>(); internal set => Put(value); }
    public ElementId DefaultTemplateId { get => GetId(); set => Edit(value); }
}

public partial class View : Element
{
    internal View() { }

    public ViewType ViewType { get => Get<ViewType>(); internal set => Put(value); }
    public bool IsTemplate { get => Get<bool>(); internal set => Put(value); }
    public bool CanBePrinted => !IsTemplate && this is not TableView;
    public string Title => $"{ElementType?.FamilyName}: {Name}";
    public Level GenLevel => (Level)Document.GetElement(GenLevelId);
    public bool CropBoxActive { get => Get<bool>(); set => Edit(value); }
    public bool CropBoxVisible { get => Get<bool>(); set => Edit(value); }
    internal ElementId GenLevelId { get => GetId(); set => Put(value); }
    internal bool IsGraphical => this is not (TableView or ViewSheet);
    internal override BuiltInCategory DefaultCategory => BuiltInCategory.OST_Views;
    internal override bool CanBeDeletedDirectly => Id != Document.ActiveViewId;
    internal override IEnumerable<ElementId> Supports => [TypeId, GenLevelId];
    // In Snowdon Towers, the Rentable and the Gross Building area plans have the same names.
    internal override IEnumerable<Element> NameRivals => Document.All<View>().Where(view => view.ViewType == ViewType && view.IsTemplate == IsTemplate
        && (ViewType != ViewType.AreaPlan || IsTemplate || view.GetTypeId() == GetTypeId()));

    public ElementId GetPrimaryViewId() => GetId("PrimaryViewId");
    public ICollection<ElementId> GetDependentViewIds() => [.. Document.Index.Referring<View>("PrimaryViewId", Id).Select(view => view.Id)];
    public bool CanViewBeDuplicated(ViewDuplicateOption duplicateOption) => !IsTemplate && this is not ViewSheet;

    public ElementId Duplicate(ViewDuplicateOption duplicateOption)
    {
        Require.State(CanViewBeDuplicated(duplicateOption), "View cannot be duplicated.");
        var copy = Unattached();
        copy.Name = FreeName(Document, ViewType, number => $"{Name} Copy {number}");
        if (duplicateOption == ViewDuplicateOption.AsDependent)
            copy.Put(Id, "PrimaryViewId");
        return Document.Add(copy).Id;
    }

    public void ConvertToIndependent()
    {
        Require.State(GetPrimaryViewId() != ElementId.InvalidElementId, "This view is not dependent.");
        Edit(ElementId.InvalidElementId, "PrimaryViewId");
    }

    private protected static string FreeName(Document document, ViewType type, Func<int, string> candidate) =>
        Enumerable.Range(1, int.MaxValue - 1).Select(candidate).First(name => !document.All<View>().Any(view => view.ViewType == type && view.Name == name));

    private protected static T AddNew<T>(Document document, T view) where T : View
    {
        view.Store(BuiltInParameter.VIEW_PHASE, document.LastPhase.Id);
        if (document.Find<ViewFamilyType>(view.TypeId)?.DefaultTemplateId is { Value: > 0 } template)
            view.Put(template, nameof(ViewTemplateId));
        return document.Add(view);
    }
}

public partial class ViewPlan : View
{
    internal ViewPlan() { }

    public AreaScheme AreaScheme => (AreaScheme)Document.GetElement(GetId("SchemeId"));

    public static ViewPlan Create(Document document, ElementId viewFamilyTypeId, ElementId levelId)
    {
        var level = Require.Element<Level>(document, levelId);
        var type = Require.Element<ViewFamilyType>(document, viewFamilyTypeId).ViewFamily switch
        {
            ViewFamily.FloorPlan => ViewType.FloorPlan,
            ViewFamily.CeilingPlan => ViewType.CeilingPlan,
            ViewFamily.StructuralPlan => ViewType.EngineeringPlan,
            _ => throw new Exceptions.ArgumentException("This view family type is not a plan view type."),
        };
        var name = FreeName(document, type, number => number == 1 ? level.Name : $"{level.Name}({number - 1})");
        return AddNew(document, new ViewPlan { Name = name, ViewType = type, TypeId = viewFamilyTypeId, GenLevelId = levelId });
    }
}

public partial class View3D : View
{
    internal View3D() { }

    public bool IsPerspective => false;
    public bool IsSectionBoxActive { get => Get<bool>(); set => Edit(value); }

    public static View3D CreateIsometric(Document document, ElementId viewFamilyTypeId)
    {
        Require.Argument(Require.Element<ViewFamilyType>(document, viewFamilyTypeId).ViewFamily == ViewFamily.ThreeDimensional, "This ViewFamilyType is not a 3D view type.");
        return AddNew(document, new View3D { Name = FreeName(document, ViewType.ThreeD, number => $"3D View {number}"), ViewType = ViewType.ThreeD, TypeId = viewFamilyTypeId });
    }

    public BoundingBoxXYZ GetSectionBox() => Get<XYZ[]>("SectionBox") is { } corners ? BoundingBoxXYZ.Around(corners) : new BoundingBoxXYZ();

    public void SetSectionBox(BoundingBoxXYZ boundingBoxXYZ)
    {
        IsSectionBoxActive = true;
        Put(new[] { boundingBoxXYZ.Min, boundingBoxXYZ.Max }, "SectionBox");
    }
}

public partial class ViewSection : View
{
    internal ViewSection() { }
}

public partial class ViewDrafting : View
{
    internal ViewDrafting() { }
}

public partial class TextNoteType : ElementType
{
    internal TextNoteType() { }
}

public partial class TextNote : Element
{
    internal TextNote() { }

    public string Text { get => Get<string>() + "\r"; set => Edit(value); }
    public XYZ Coord => Point;
    internal override BuiltInCategory DefaultCategory => BuiltInCategory.OST_TextNotes;

    public static TextNote Create(Document document, ElementId viewId, XYZ position, string text, ElementId typeId) => document.Add(new TextNote
    {
        OwnerViewId = Require.Element<View>(document, viewId).Id,
        TypeId = Require.Element<TextNoteType>(document, typeId).Id,
        Point = position,
        Text = text,
    });
}
