using static Autodesk.Revit.DB.BuiltInCategory;
using static Autodesk.Revit.DB.BuiltInParameter;

namespace Autodesk.Revit.DB;

public partial class ColorFillSchemeEntry(StorageType storageType)
{
    internal object Value { get; private set; }

    public StorageType StorageType => storageType;
    public Color Color { get; set; }
    public ElementId FillPatternId { get; set; } = ElementId.InvalidElementId;
    public bool IsVisible { get; set; } = true;

    public double GetDoubleValue() => (double)Value;
    public int GetIntegerValue() => (int)Value;
    public ElementId GetElementIdValue() => (ElementId)Value;
    public string GetStringValue() => (string)Value;
    public void SetDoubleValue(double value) => Hold(StorageType.Double, value);
    public void SetIntegerValue(int value) => Hold(StorageType.Integer, value);
    public void SetElementIdValue(ElementId value) => Hold(StorageType.ElementId, value);
    public void SetStringValue(string value) => Hold(StorageType.String, value);
    internal ColorFillSchemeEntry Copy() => (ColorFillSchemeEntry)MemberwiseClone();

    private void Hold(StorageType kind, object value)
    {
        Require.State(kind == storageType, "The entry has a different storage type.");
        Value = value;
    }
}

/// <summary>It holds the entries that it was given. Revit adds one for each other value in the model.</summary>
public partial class ColorFillScheme : Element
{
    internal ColorFillScheme() { }

    // A dump does not tell the category.
    public ElementId CategoryId { get => Get<ElementId>() ?? new(OST_Rooms); internal set => Put(value); }
    public string Title { get => Get<string>(); set => Edit(value); }
    public bool IsByRange { get => Get<bool>(); set => Edit(value); }

    public ElementId ParameterDefinition
    {
        get => GetId();
        set
        {
            Require.Argument(GetSupportedParameterIds().Contains(value), "The paramId cannot be applied to the scheme.");
            Edit(value);
            Put(null, "Entries");
        }
    }

    public IList<ElementId> GetSupportedParameterIds() => [.. ParameterFilterUtilities.GetFilterableParametersInCommon(Document, [CategoryId])];
    public IList<ColorFillSchemeEntry> GetEntries() => [.. (Get<ColorFillSchemeEntry[]>("Entries") ?? []).Select(entry => entry.Copy())];

    public void SetEntries(IList<ColorFillSchemeEntry> entries)
    {
        Require.Argument(entries.DistinctBy(entry => entry.Value).Count() == entries.Count, "There exists entries whose values are duplicated in the input entries.");
        Edit(entries.Select(entry => entry.Copy()).ToArray(), "Entries");
    }

    public ElementId Duplicate(string name)
    {
        Require.Argument(NamingUtils.IsValidName(name) && Document.All<ColorFillScheme>().All(scheme => scheme.Name != name), "The name is not valid for new generated scheme.");
        var copy = Document.Add(new ColorFillScheme { Name = name, CategoryId = CategoryId });
        foreach (string key in new[] { nameof(Title), nameof(IsByRange), nameof(ParameterDefinition), "Entries" })
            copy.Put(Get<object>(key), key);
        return copy.Id;
    }
}

public partial class View
{
    public IList<ElementId> SupportedColorFillCategoryIds() => ViewType switch
    {
        ViewType.AreaPlan => [new(OST_Areas)],
        ViewType.FloorPlan or ViewType.Section or ViewType.Elevation => [new(OST_Rooms), new(OST_MEPSpaces)],
        _ => [],
    };

    public bool CanApplyColorFillScheme(ElementId categoryId, ElementId schemeId) =>
        SupportedColorFillCategoryIds().Contains(categoryId) && Document.Find<ColorFillScheme>(schemeId)?.CategoryId == categoryId;

    public ElementId GetColorFillSchemeId(ElementId categoryId) =>
        Setting<ElementId>(VIEW_SCHEMA_SETTING_FOR_BUILDING, "ColorScheme") is { } id && CanApplyColorFillScheme(categoryId, id) ? id : ElementId.InvalidElementId;

    public void SetColorFillSchemeId(ElementId categoryId, ElementId schemeId)
    {
        Require.Argument(CanApplyColorFillScheme(categoryId, schemeId), "The schemeId can not be applied as the scheme id of categoryId in this view.");
        Change(VIEW_SCHEMA_SETTING_FOR_BUILDING, schemeId, "ColorScheme");
    }
}
