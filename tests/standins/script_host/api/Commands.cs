namespace Autodesk.Revit.DB
{
    public partial class ElementSet() : ApiCollection<Element>([])
    {
        public bool Insert(Element item)
        {
            var isNew = Items.All(other => other.Id != item.Id);
            if (isNew)
                Items.Add(item);
            return isNew;
        }
    }
}

namespace Autodesk.Revit.DB.Macros
{
    public partial class AddInIdAttribute(string addInIdStr) : Attribute
    {
        public ValueType Value { get; } = new Guid(addInIdStr);
    }
}

namespace Autodesk.Revit.Attributes
{
    public enum TransactionMode { Manual = 1, ReadOnly = 2 }

    public partial class TransactionAttribute(TransactionMode mode) : Attribute
    {
        public TransactionMode Mode { get; } = mode;
    }
}
