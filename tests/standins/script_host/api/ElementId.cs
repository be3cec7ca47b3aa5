namespace Autodesk.Revit.DB;

public partial class ElementId(long id)
{
    public ElementId(int id) : this((long)id) { }
    public ElementId(BuiltInCategory categoryId) : this((long)categoryId) { }
    public ElementId(BuiltInParameter parameterId) : this((long)parameterId) { }

    public static ElementId InvalidElementId { get; } = new(-1);
    public long Value { get; } = id;

    public int IntegerValue
    {
        get
        {
            Require.State(Value == unchecked((int)Value), "The element id is too large to be represented as a 32-bit integer.");
            return (int)Value;
        }
    }

    public static ElementId Parse(string idStr) => new(long.Parse(idStr));
    public int Compare(ElementId id) => Value.CompareTo(id.Value);
    public override bool Equals(object obj) => obj is ElementId other && other.Value == Value;
    public override int GetHashCode() => Value.GetHashCode();
    public override string ToString() => Value.ToString();
    public static bool operator ==(ElementId first, ElementId second) => first?.Value == second?.Value;
    public static bool operator !=(ElementId first, ElementId second) => first?.Value != second?.Value;
    public static bool operator <(ElementId first, ElementId second) => first.Value < second.Value;
    public static bool operator >(ElementId first, ElementId second) => first.Value > second.Value;
    public static bool operator <=(ElementId first, ElementId second) => first.Value <= second.Value;
    public static bool operator >=(ElementId first, ElementId second) => first.Value >= second.Value;
}

public partial class Reference(Element element)
{
    public ElementId ElementId { get; } = element.Id;
}

public partial class LinkElementId(ElementId elementId)
{
    public ElementId HostElementId { get; } = elementId;
}
