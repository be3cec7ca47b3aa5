namespace Autodesk.Revit.DB;

public partial class ViewFamilyType : ElementType
{
    internal ViewFamilyType() { }

    public ViewFamily ViewFamily { get => Get<ViewFamily>(); internal set => Put(value); }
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
    public BoundingBoxXYZ CropBox => new();
    public BoundingBoxUV Outline => new(0, 0, 0.4, 0.3);
    internal ElementId GenLevelId { get => GetId(); set => Put(value); }
    internal bool IsGraphical => this is not (TableView or ViewSheet);
    internal override BuiltInCategory DefaultCategory => BuiltInCategory.OST_Views;
    internal override bool CanBeDeletedDirectly => Id != Document.ActiveViewId;
    internal override IEnumerable<ElementId> Supports => [TypeId, GenLevelId];
    internal override IEnumerable<Element> NameRivals => Document.All<View>().Where(view => view.ViewType == ViewType && view.IsTemplate == IsTemplate);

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

public partial class ViewSheet : View
{
    internal ViewSheet() { }

    public bool IsPlaceholder => false;

    public string SheetNumber
    {
        get => Get<string>();
        set
        {
            Require.Argument(Record.Document?.All<ViewSheet>().Any(sheet => sheet.Id != Id && sheet.SheetNumber == value) != true, "Sheet number is already in use.");
            Edit(value);
        }
    }

    internal override BuiltInCategory DefaultCategory => BuiltInCategory.OST_Sheets;
    internal override IEnumerable<Element> NameRivals => [];
    private IEnumerable<Viewport> Viewports => Document.Index.Referring<Viewport>(nameof(OwnerViewId), Id);

    public static ViewSheet Create(Document document, ElementId titleBlockTypeId)
    {
        var titleBlock = document.Find<FamilySymbol>(titleBlockTypeId);
        Require.Argument(titleBlockTypeId == ElementId.InvalidElementId || titleBlock?.CategoryId == BuiltInCategory.OST_TitleBlocks, "The ElementId titleBlockTypeId does not correspond to a TitleBlock type.");
        var number = Enumerable.Range(101, 10_000).Select(count => $"A{count}").First(candidate => document.All<ViewSheet>().All(sheet => sheet.SheetNumber != candidate));
        var created = document.Add(new ViewSheet { Name = "Unnamed", SheetNumber = number, ViewType = ViewType.DrawingSheet });
        if (titleBlock != null)
            document.Add(new FamilyInstance { TypeId = titleBlockTypeId, CategoryId = titleBlock.CategoryId, Point = XYZ.Zero, OwnerViewId = created.Id });
        return created;
    }

    public ISet<ElementId> GetAllPlacedViews() => Viewports.Select(viewport => viewport.ViewId).ToHashSet();
    public ICollection<ElementId> GetAllViewports() => [.. Viewports.Select(viewport => viewport.Id)];
}

public partial class Viewport : Element
{
    internal Viewport() { }

    public ElementId SheetId => OwnerViewId;
    public ElementId ViewId { get => GetId(); internal set => Put(value); }
    internal override BuiltInCategory DefaultCategory => BuiltInCategory.OST_Viewports;
    internal override IEnumerable<ElementId> Supports => [SheetId, ViewId];

    public static bool CanAddViewToSheet(Document document, ElementId viewSheetId, ElementId viewId) =>
        document.Find<ViewSheet>(viewSheetId) != null
        && document.Find<View>(viewId) is { IsGraphical: true, IsTemplate: false }
        && document.All<Viewport>().All(viewport => viewport.ViewId != viewId);

    public static Viewport Create(Document document, ElementId viewSheetId, ElementId viewId, XYZ point)
    {
        Require.Argument(CanAddViewToSheet(document, viewSheetId, viewId), "viewId cannot be added to the ViewSheet.");
        return document.Add(new Viewport { OwnerViewId = viewSheetId, ViewId = viewId, Point = point });
    }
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
