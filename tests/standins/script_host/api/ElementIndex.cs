namespace Autodesk.Revit.DB;

/// <summary>Look-ups that are built on first use, so that asking for each element of a real model is not quadratic.</summary>
internal sealed class ElementIndex(Document document)
{
    private readonly Dictionary<Type, object> byClass = [];
    private readonly Dictionary<string, ILookup<ElementId, Element>> byReference = [];
    private ILookup<ElementId, Element> bySupport;

    public IEnumerable<T> OfClass<T>()
    {
        if (!byClass.TryGetValue(typeof(T), out var found))
            byClass[typeof(T)] = found = document.Elements.Values.OfType<T>().ToArray();
        return (T[])found;
    }

    /// <summary>The elements that store this id under this key.</summary>
    public IEnumerable<T> Referring<T>(string key, ElementId id)
    {
        if (!byReference.TryGetValue(key, out var found))
            byReference[key] = found = document.Elements.Values.ToLookup(element => element.GetId(key));
        return found[id].OfType<T>();
    }

    public IEnumerable<Element> SupportedBy(ElementId id)
    {
        bySupport ??= document.Elements.Values
            .SelectMany(element => element.Supports.Where(support => support != ElementId.InvalidElementId), (element, support) => (element, support))
            .ToLookup(pair => pair.support, pair => pair.element);
        return bySupport[id];
    }

    public void ForgetReferences()
    {
        byReference.Clear();
        bySupport = null;
    }

    /// <summary>It has come or gone.</summary>
    public void Forget(Element element)
    {
        foreach (var type in byClass.Keys.Where(type => type.IsInstanceOfType(element)))
            byClass.Remove(type);
        ForgetReferences();
    }
}
