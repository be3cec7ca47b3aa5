namespace Autodesk.Revit.DB;

public partial class Document
{
    /// <summary>Wall, family and link types and materials that nothing refers to, and families of which no type is in use.</summary>
    public ISet<ElementId> GetUnusedElements(ISet<ElementId> categories)
    {
        var used = Elements.Values.SelectMany(element => element.Record.Values.Values.OfType<ElementId>()).ToHashSet();
        bool IsUnused(Element element) => element is Family family
            ? family.Id != OwnerFamilyId && !family.GetFamilySymbolIds().Any(used.Contains)
            : element is WallType or FamilySymbol or RevitLinkType or Material && !used.Contains(element.Id);
        return Elements.Values.Where(element => IsUnused(element) && (categories.Count == 0 || categories.Contains(element.Category?.Id))).Select(element => element.Id).ToHashSet();
    }
}
