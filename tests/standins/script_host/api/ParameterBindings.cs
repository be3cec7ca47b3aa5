namespace Autodesk.Revit.DB;

public partial class ParameterElement : Element
{
    internal ParameterElement() { }

    internal InternalDefinition Definition { get; set; }
    internal ElementBinding Binding { get; set; }

    public InternalDefinition GetDefinition() => Definition;
}

public partial class SharedParameterElement : ParameterElement
{
    internal SharedParameterElement() { }

    public Guid GuidValue => Definition.Guid.Value;

    public static SharedParameterElement Lookup(Document document, Guid guidValue) =>
        document.All<SharedParameterElement>().FirstOrDefault(element => element.GuidValue == guidValue);
}

public partial class CategorySet : ApiCollection<Category>
{
    internal CategorySet(IEnumerable<Category> items) : base(items) { }

    public bool Contains(Category item) => Items.Any(category => category.Id == item.Id);
}

public abstract partial class Binding;

public abstract partial class ElementBinding(CategorySet categories) : Binding
{
    public CategorySet Categories { get; } = categories;
}

public partial class InstanceBinding(CategorySet categories) : ElementBinding(categories);

public partial class TypeBinding(CategorySet categories) : ElementBinding(categories);

public partial class BindingMap
{
    private readonly List<ParameterElement> bound;

    internal BindingMap(IEnumerable<ParameterElement> bound) => this.bound = [.. bound];

    public int Size => bound.Count;
    public bool IsEmpty => Size == 0;
    public bool Contains(Definition key) => get_Item(key) != null;
    public Binding get_Item(Definition key) => bound.Find(element => element.Definition == key)?.Binding;
    public DefinitionBindingMapIterator ForwardIterator() => new(bound);
}

public partial class DefinitionBindingMapIterator : System.Collections.IEnumerator
{
    private readonly List<ParameterElement> bound;
    private int index = -1;

    internal DefinitionBindingMapIterator(List<ParameterElement> bound) => this.bound = bound;

    public Definition Key => bound[index].Definition;
    public object Current => bound[index].Binding;
    public bool MoveNext() => ++index < bound.Count;
    public void Reset() => index = -1;
}
