namespace Autodesk.Revit.DB;

public partial class FilteredElementCollector : IEnumerable<Element>, IDisposable
{
    private readonly Document document;
    private readonly IEnumerable<Element> source;
    private Func<Element, bool> test;

    public FilteredElementCollector(Document document)
    {
        this.document = Require.NotNull(document);
        source = document.Elements.Values;
    }

    public FilteredElementCollector(Document document, ElementId viewId) : this(document)
    {
        Require.Argument(document.Find<View>(Require.NotNull(viewId)) != null, "viewId is not a view.");
        Require.Argument(IsViewValidForElementIteration(document, viewId), "viewId is not valid for element iteration, because it has no way of representing drawn elements. Many view templates will fail this check.");
        test = document.Find<View>(viewId).Shows;
    }

    public FilteredElementCollector(Document document, ICollection<ElementId> elementIds) : this(document)
    {
        var elements = Require.NotNull(elementIds).Distinct().OrderBy(id => id.Value).Select(document.Find<Element>).ToList();
        Require.Argument(elements.Count > 0 && !elements.Contains(null), "The input collection of ids was empty, or its contents were not valid for iteration.");
        source = elements;
    }

    public static bool IsViewValidForElementIteration(Document document, ElementId viewId) => document.Find<View>(viewId) is { IsTemplate: false };

    public FilteredElementCollector WherePasses(ElementFilter filter) => Narrow(Require.NotNull(filter).PassesFilter);
    public FilteredElementCollector OfClass(Type type) => WherePasses(new ElementClassFilter(type));
    public FilteredElementCollector OfCategory(BuiltInCategory category) => WherePasses(new ElementCategoryFilter(category));
    public FilteredElementCollector OfCategoryId(ElementId categoryId) => WherePasses(new ElementCategoryFilter(categoryId));
    public FilteredElementCollector OwnedByView(ElementId viewId) => WherePasses(new ElementOwnerViewFilter(viewId));
    public FilteredElementCollector Excluding(ICollection<ElementId> idsToExclude) => document.ExcludesNothing ? this : WherePasses(new ExclusionFilter(idsToExclude));
    public FilteredElementCollector WhereElementIsElementType() => Narrow(element => element is ElementType);
    public FilteredElementCollector WhereElementIsNotElementType() => Narrow(element => element is not ElementType);
    public FilteredElementCollector WhereElementIsViewIndependent() => Narrow(element => !element.ViewSpecific);
    public FilteredElementCollector WhereElementIsCurveDriven() => Narrow(element => element.Location is LocationCurve);
    public FilteredElementCollector IntersectWith(FilteredElementCollector other) => Narrow(other.test);

    public FilteredElementCollector UnionWith(FilteredElementCollector other)
    {
        var (mine, theirs) = (test, other.test);
        test = element => mine(element) || theirs(element);
        return this;
    }

    public IList<Element> ToElements() => [.. this];
    public ICollection<ElementId> ToElementIds() => [.. Matches().Select(element => element.Id)];
    public Element FirstElement() => this.FirstOrDefault();
    public ElementId FirstElementId() => FirstElement()?.Id ?? ElementId.InvalidElementId;
    public int GetElementCount() => Matches().Count();
    public void Dispose() { }
    System.Collections.IEnumerator System.Collections.IEnumerable.GetEnumerator() => GetEnumerator();

    public IEnumerator<Element> GetEnumerator()
    {
        var version = document.TableVersion;
        foreach (var element in Matches())
        {
            yield return element.NewWrapper();
            Require.State(version == document.TableVersion, "The iterator cannot proceed due to changes made to the Element table in Revit's database (typically, This can be the result of an Element deletion).");
        }
    }

    private IEnumerable<Element> Matches()
    {
        Require.State(test != null, "The collector does not have a filter applied. Extraction or iteration of elements is not permitted without a filter.");
        return source.Where(test);
    }

    private FilteredElementCollector Narrow(Func<Element, bool> next)
    {
        var earlier = test;
        test = earlier == null ? next : element => earlier(element) && next(element);
        return this;
    }
}
