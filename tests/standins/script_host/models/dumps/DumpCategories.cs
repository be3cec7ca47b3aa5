using System.Text.RegularExpressions;
using Autodesk.Revit.DB;

namespace ScriptHost;

/// <summary>Gives a document the categories of a dump.</summary>
internal static class DumpCategories
{
    private const long FirstInventedId = 900_000_000;

    private static readonly Regex AnnotationLabel = new("(Tags|Heads|Marks|Symbols?|Annotations|Titles|Dimensions|Graphics|Boxes|Clouds|Paths|Legends)$|^Spot ");

    /// <summary>Each label's id. One with no enum name takes that of the double's category of that label, or an invented one.</summary>
    public static Dictionary<string, BuiltInCategory> Define(Document document, DumpHeader header, List<DumpedElement> lines)
    {
        // Only what gets built has a phase.
        var built = lines.Where(line => line.CreatedPhase != null).Select(line => line.Category).ToHashSet();
        Dictionary<string, BuiltInCategory> ids = [];
        foreach (var (label, enumName) in header.Categories)
        {
            var known = Array.Find(Categories.Known, row => row.English == label);
            ids[label] = enumName != null ? Enum.Parse<BuiltInCategory>(enumName) : known.English != null ? known.Id : (BuiltInCategory)(FirstInventedId + ids.Count);
            var type = AnnotationLabel.IsMatch(label) ? CategoryType.Annotation : built.Contains(label) ? CategoryType.Model : CategoryType.Internal;
            document.Settings.Categories.Define(ids[label], label, type);
        }
        if (ids.ContainsKey("Views"))
            document.Settings.Categories.Define(BuiltInCategory.OST_Viewers, "Views", CategoryType.Internal);
        return ids;
    }
}
