using static Autodesk.Revit.DB.BuiltInCategory;

namespace Autodesk.Revit.DB;

public partial class Settings
{
    internal Settings(Document document) => Categories = new Categories(document);

    public Categories Categories { get; }
}

public partial class Category
{
    internal Category(BuiltInCategory builtIn, string name, CategoryType type)
    {
        BuiltInCategory = builtIn < 0 ? builtIn : INVALID;
        Id = new ElementId(builtIn);
        Name = name;
        CategoryType = type;
    }

    public BuiltInCategory BuiltInCategory { get; }
    public ElementId Id { get; }
    public string Name { get; }
    public CategoryType CategoryType { get; }
    public Category Parent => null;
    public CategoryNameMap SubCategories => new([]);
    public bool IsTagCategory => BuiltInCategory.ToString().EndsWith("Tags");
    public bool IsVisibleInUI => CategoryType != CategoryType.Internal;
    public bool AllowsBoundParameters => CategoryType == CategoryType.Model || BuiltInCategory is OST_Levels or OST_Grids or OST_Views or OST_Sheets;
    public bool HasMaterialQuantities => BuiltInCategory is OST_Walls or OST_Floors or OST_Roofs or OST_Ceilings or OST_Doors or OST_Windows;

    public static Category GetCategory(Document document, BuiltInCategory categoryId) => document.Settings.Categories.Find(categoryId);
    public static Category GetCategory(Document document, ElementId categoryId) => GetCategory(document, (BuiltInCategory)categoryId.Value);
    public static bool IsBuiltInCategoryValid(BuiltInCategory builtInCategory) => builtInCategory != INVALID && Enum.IsDefined(builtInCategory);
    public bool get_AllowsVisibilityControl(View view) => view.CanCategoryBeHidden(Id);
    public bool get_Visible(View view) => !view.GetCategoryHidden(Id);
    public void set_Visible(View view, bool visible) => view.SetCategoryHidden(Id, !visible);
}

public partial class CategoryNameMap : ApiCollection<Category>
{
    internal CategoryNameMap(IEnumerable<Category> items) : base(items) { }

    public bool Contains(string key) => Items.Any(category => category.Name == key);
    public Category get_Item(string key) => Items.Find(category => category.Name == key) ?? throw new Exceptions.ArgumentException($"There is no category named {key}.");
}

public partial class Categories : CategoryNameMap
{
    private const CategoryType Model = CategoryType.Model;
    private const CategoryType Annotation = CategoryType.Annotation;
    private const CategoryType Internal = CategoryType.Internal;

    internal static readonly (BuiltInCategory Id, string English, string German, CategoryType Type)[] Known =
    [
        (OST_Walls, "Walls", "Wände", Model),
        (OST_Doors, "Doors", "Türen", Model),
        (OST_Windows, "Windows", "Fenster", Model),
        (OST_Floors, "Floors", "Geschossdecken", Model),
        (OST_Roofs, "Roofs", "Dächer", Model),
        (OST_Ceilings, "Ceilings", "Decken", Model),
        (OST_Columns, "Columns", "Stützen", Model),
        (OST_Stairs, "Stairs", "Treppen", Model),
        (OST_StairsRailing, "Railings", "Geländer", Model),
        (OST_Ramps, "Ramps", "Rampen", Model),
        (OST_Furniture, "Furniture", "Möbel", Model),
        (OST_Casework, "Casework", "Schreinerarbeiten", Model),
        (OST_GenericModel, "Generic Models", "Allgemeines Modell", Model),
        (OST_CurtainWallPanels, "Curtain Panels", "Fassadenelemente", Model),
        (OST_StructuralColumns, "Structural Columns", "Tragwerksstützen", Model),
        (OST_StructuralFraming, "Structural Framing", "Skelettbau", Model),
        (OST_StructuralFoundation, "Structural Foundations", "Fundament", Model),
        (OST_PlumbingFixtures, "Plumbing Fixtures", "Sanitärinstallationen", Model),
        (OST_LightingFixtures, "Lighting Fixtures", "Leuchten", Model),
        (OST_MechanicalEquipment, "Mechanical Equipment", "HLS-Bauteile", Model),
        (OST_ElectricalEquipment, "Electrical Equipment", "Elektrische Ausstattung", Model),
        (OST_DuctCurves, "Ducts", "Luftkanäle", Model),
        (OST_PipeCurves, "Pipes", "Rohre", Model),
        (OST_Planting, "Planting", "Bepflanzung", Model),
        (OST_Site, "Site", "Grundstück", Model),
        (OST_Rooms, "Rooms", "Räume", Model),
        (OST_Areas, "Areas", "Flächen", Model),
        (OST_MEPSpaces, "Spaces", "MEP-Räume", Model),
        (OST_Lines, "Lines", "Linien", Model),
        (OST_DetailComponents, "Detail Items", "Detailelemente", Model),
        (OST_RasterImages, "Raster Images", "Rasterbilder", Model),
        (OST_Materials, "Materials", "Materialien", Model),
        (OST_RvtLinks, "RVT Links", "RVT-Verknüpfungen", Model),
        (OST_PointClouds, "Point Clouds", "Punktwolken", Model),
        (OST_ProjectInformation, "Project Information", "Projektinformationen", Model),
        (OST_Sheets, "Sheets", "Pläne", Model),
        (OST_Levels, "Levels", "Ebenen", Annotation),
        (OST_Grids, "Grids", "Raster", Annotation),
        (OST_GridChains, "Multi-segmented Grid", "Mehrsegmentraster", Annotation),
        (OST_Dimensions, "Dimensions", "Bemaßungen", Annotation),
        (OST_TextNotes, "Text Notes", "Textanmerkungen", Annotation),
        (OST_RoomTags, "Room Tags", "Raumbeschriftungen", Annotation),
        (OST_DoorTags, "Door Tags", "Türbeschriftungen", Annotation),
        (OST_WallTags, "Wall Tags", "Wandbeschriftungen", Annotation),
        (OST_TitleBlocks, "Title Blocks", "Planköpfe", Annotation),
        (OST_Viewports, "Viewports", "Ansichtsfenster", Annotation),
        (OST_CLines, "Reference Planes", "Referenzebenen", Annotation),
        (OST_Views, "Views", "Ansichten", Internal),
        (OST_Schedules, "Schedules", "Bauteillisten", Internal),
        (OST_Phases, "Phases", "Phasen", Internal),
        (OST_AreaSchemes, "Area Schemes", "Flächenschemata", Internal),
        (OST_DesignOptions, "Design Options", "Entwurfsoptionen", Internal),
        (OST_IOSModelGroups, "Model Groups", "Modellgruppen", Internal),
        (OST_IOSDetailGroups, "Detail Groups", "Detailgruppen", Internal),
        (OST_ProjectBasePoint, "Project Base Point", "Projekt-Basispunkt", Internal),
        (OST_SharedBasePoint, "Survey Point", "Vermessungspunkt", Internal),
    ];

    private readonly Dictionary<BuiltInCategory, Category> byId;

    internal Categories(Document document) : base([])
    {
        byId = Known.ToDictionary(row => row.Id, row => new Category(row.Id, document.Application.Localised(row.English, row.German), row.Type));
        // Revit's list leaves out some categories that elements do have.
        Items.AddRange(byId.Values.Where(category => category.BuiltInCategory is not (OST_IOSModelGroups or OST_IOSDetailGroups or OST_Phases or OST_AreaSchemes)));
    }

    public Category get_Item(BuiltInCategory categoryId) => Find(categoryId);
    internal Category Find(BuiltInCategory id) => byId.GetValueOrDefault(id);

    /// <summary>Adds a category, or gives a known one another label. A positive id is no built-in category.</summary>
    internal void Define(BuiltInCategory id, string label, CategoryType typeIfNew)
    {
        var known = Find(id);
        byId[id] = new Category(id, label, known?.CategoryType ?? typeIfNew);
        if (known == null || Items.Remove(known))
            Items.Add(byId[id]);
    }
}
