using static Autodesk.Revit.DB.BuiltInParameter;

namespace Autodesk.Revit.DB;

public abstract partial class FilterElement : Element
{
    internal abstract bool Selects(Element element);
}

public partial class ParameterFilterElement : FilterElement
{
    internal ParameterFilterElement() { }

    internal ElementId[] CategoryIds { get => Get<ElementId[]>(); set => Put(value); }
    private ElementFilter Rules { get => Get<ElementFilter>(); set => Put(value); }

    public static ParameterFilterElement Create(Document aDocument, string name, ICollection<ElementId> categories) =>
        aDocument.Add(new ParameterFilterElement { Name = name, CategoryIds = [.. categories] });

    public static ParameterFilterElement Create(Document aDocument, string name, ICollection<ElementId> categories, ElementFilter elementFilter)
    {
        Require.Argument(aDocument.All<FilterElement>().All(filter => filter.Name != name), "The name is already in use as a filter element name.");
        return aDocument.Add(new ParameterFilterElement { Name = name, CategoryIds = [.. categories], Rules = Require.NotNull(elementFilter) });
    }

    public ICollection<ElementId> GetCategories() => [.. CategoryIds];
    public ElementFilter GetElementFilter() => Rules;
    internal override bool Selects(Element element) => CategoryIds.Contains(element.Category?.Id) && Rules?.PassesFilter(element) != false;
}

public static partial class ParameterFilterUtilities
{
    public static ICollection<ElementId> GetAllFilterableCategories() =>
        [.. Categories.Known.Where(known => known.Type == CategoryType.Model && known.Id is not (BuiltInCategory.OST_Materials or BuiltInCategory.OST_ProjectInformation)).Select(known => new ElementId(known.Id))];

    /// <summary>Those that elements or types of each category have, but for their category, family and type as elements.</summary>
    public static ICollection<ElementId> GetFilterableParametersInCommon(Document aDoc, ICollection<ElementId> categories) =>
    [
        .. categories
            .Select(category => aDoc.Elements.Values.Where(element => element.Category?.Id == category).SelectMany(element => element.Parameters.Cast<Parameter>()).Select(parameter => parameter.Id))
            .Aggregate(Enumerable.Intersect).Distinct()
            .Where(id => (BuiltInParameter)id.Value is not (ELEM_CATEGORY_PARAM or ELEM_TYPE_PARAM or ELEM_FAMILY_PARAM or ELEM_FAMILY_AND_TYPE_PARAM)),
    ];
}

public partial class View
{
    public OverrideGraphicSettings GetFilterOverrides(ElementId filterElementId) =>
        new(Setting<OverrideGraphicSettings>(VIS_GRAPHICS_FILTERS, FilterKey(filterElementId, "overrides")) ?? new());

    public void SetFilterOverrides(ElementId filterElementId, OverrideGraphicSettings overrideGraphicSettings)
    {
        if (!IsFilterApplied(filterElementId))
            AddFilter(filterElementId);
        Change(VIS_GRAPHICS_FILTERS, new OverrideGraphicSettings(overrideGraphicSettings), FilterKey(filterElementId, "overrides"));
    }

    public void RemoveFilter(ElementId filterElementId)
    {
        Require.Argument(IsFilterApplied(filterElementId), "Filter is not applied to the view.");
        Change(VIS_GRAPHICS_FILTERS, GetFilters().Except([filterElementId]).ToArray(), "Filters");
    }
}
