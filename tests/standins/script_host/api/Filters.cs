namespace Autodesk.Revit.DB;

public abstract partial class ElementFilter(Func<Element, bool> test, bool inverted) : IDisposable
{
    public bool Inverted => inverted;
    public bool PassesFilter(Element element) => test(element) != inverted;
    public bool PassesFilter(Document document, ElementId id) => PassesFilter(Require.Element<Element>(document, id));
    public void Dispose() { }
}

public abstract partial class ElementQuickFilter(Func<Element, bool> test, bool inverted) : ElementFilter(test, inverted);

public abstract partial class ElementSlowFilter(Func<Element, bool> test, bool inverted) : ElementFilter(test, inverted);

public partial class ElementClassFilter(Type type, bool inverted = false) : ElementQuickFilter(Native(type).IsInstanceOfType, inverted)
{
    internal static Type Native(Type type)
    {
        Require.Argument(Require.NotNull(type).IsSubclassOf(typeof(Element)), "Input type is not a subclass of Element.");
        Require.Argument(!type.IsSubclassOf(typeof(SpatialElement)) && !type.IsSubclassOf(typeof(CurveElement)), $"Input type({type.FullName}) is of an element type that exists in the API, but not in Revit's native object model. Try using {type.BaseType.FullName} instead, and then postprocessing the results to find the elements of interest.");
        return type;
    }
}

public partial class ElementMulticlassFilter(IList<Type> typeList, bool inverted = false) : ElementQuickFilter(AnyOf([.. typeList.Select(ElementClassFilter.Native)]), inverted)
{
    private static Func<Element, bool> AnyOf(Type[] types) => element => types.Any(type => type.IsInstanceOfType(element));
}

public partial class ElementCategoryFilter(BuiltInCategory category, bool inverted = false) : ElementQuickFilter(element => element.CategoryId == category, inverted)
{
    public ElementCategoryFilter(ElementId categoryId, bool inverted = false) : this((BuiltInCategory)Require.NotNull(categoryId).Value, inverted) { }
}

public partial class ElementMulticategoryFilter(ICollection<BuiltInCategory> categories, bool inverted = false) : ElementQuickFilter(AnyOf([.. categories]), inverted)
{
    public ElementMulticategoryFilter(ICollection<ElementId> categoryIds, bool inverted = false) : this(categoryIds.Select(id => (BuiltInCategory)id.Value).ToList(), inverted) { }

    private static Func<Element, bool> AnyOf(HashSet<BuiltInCategory> categories) => element => categories.Contains(element.CategoryId);
}

public partial class ElementIsElementTypeFilter(bool inverted = false) : ElementQuickFilter(element => element is ElementType, inverted);

public partial class ElementOwnerViewFilter(ElementId viewId, bool inverted = false) : ElementQuickFilter(element => element.OwnerViewId == viewId, inverted);

public partial class ElementWorksetFilter(WorksetId worksetId, bool inverted = false) : ElementQuickFilter(element => element.WorksetId == worksetId, inverted);

public partial class ElementLevelFilter(ElementId levelId, bool inverted = false) : ElementSlowFilter(element => element.LevelId == levelId, inverted);

public partial class FamilySymbolFilter(ElementId familyId) : ElementQuickFilter(element => element is FamilySymbol symbol && symbol.FamilyId == familyId, false);

public partial class FamilyInstanceFilter(Document document, ElementId familySymbolId) : ElementSlowFilter(OfType(Require.Element<FamilySymbol>(document, familySymbolId).Id), false)
{
    private static Func<Element, bool> OfType(ElementId id) => element => element.TypeId == id;
}

public partial class ElementIdSetFilter(ICollection<ElementId> idsToInclude) : ElementQuickFilter(Among(idsToInclude), false)
{
    internal static Func<Element, bool> Among(ICollection<ElementId> ids)
    {
        Require.Argument(Require.NotNull(ids).Count > 0, "The input collection of ids was empty, or its contents were not valid for iteration.");
        var set = ids.ToHashSet();
        return element => set.Contains(element.Id);
    }
}

public partial class ExclusionFilter(ICollection<ElementId> idsToExclude) : ElementQuickFilter(ElementIdSetFilter.Among(idsToExclude), true);

public partial class BoundingBoxIntersectsFilter(Outline outline, bool inverted = false)
    : ElementQuickFilter(element => element.get_BoundingBox(null) is { } box && outline.Intersects(new Outline(box.Min, box.Max), 0), inverted);

public partial class BoundingBoxIsInsideFilter(Outline outline, bool inverted = false)
    : ElementQuickFilter(element => element.get_BoundingBox(null) is { } box && outline.Contains(box.Min, 0) && outline.Contains(box.Max, 0), inverted);

public partial class LogicalAndFilter(IList<ElementFilter> filters) : ElementFilter(element => filters.All(filter => filter.PassesFilter(element)), false)
{
    public LogicalAndFilter(ElementFilter filter1, ElementFilter filter2) : this([filter1, filter2]) { }
}

public partial class LogicalOrFilter(IList<ElementFilter> filters) : ElementFilter(element => filters.Any(filter => filter.PassesFilter(element)), false)
{
    public LogicalOrFilter(ElementFilter filter1, ElementFilter filter2) : this([filter1, filter2]) { }
}

public partial class ElementParameterFilter(IList<FilterRule> filterRules, bool inverted = false)
    : ElementSlowFilter(element => filterRules.All(rule => rule.ElementPasses(element)), inverted)
{
    public ElementParameterFilter(FilterRule filterRule, bool inverted = false) : this([filterRule], inverted) { }
}
