using Autodesk.Revit.ApplicationServices;

namespace Autodesk.Revit.DB;

public static partial class LabelUtils
{
    private static readonly Dictionary<string, string> Japanese = new()
    {
        ["Walls"] = "壁", ["Doors"] = "ドア", ["Rooms"] = "部屋", ["Mark"] = "マーク", ["Comments"] = "コメント",
        ["Length"] = "長さ", ["Area"] = "面積", ["Level"] = "レベル", ["Level 1"] = "レベル 1", ["Level 2"] = "レベル 2",
    };

    /// <summary>A text with no German is a user's, and is the same in every language.</summary>
    internal static string In(LanguageType language, string english, string german) => language switch
    {
        LanguageType.German when german != null => german,
        LanguageType.Japanese when german != null => Japanese.GetValueOrDefault(english, english),
        _ => english,
    };

    public static string GetLabelFor(BuiltInParameter builtInParam) => GetLabelFor(builtInParam, Application.Running.Language);

    public static string GetLabelFor(BuiltInParameter builtInParam, LanguageType language)
    {
        var definition = BuiltInParameters.All.Find(candidate => candidate.BuiltInParameter == builtInParam)
            ?? Application.Running.DumpedBuiltIns.GetValueOrDefault(builtInParam);
        Require.State(definition != null, "The BuiltInParameter cannot be found.");
        return In(language, definition.English, definition.German);
    }

    public static string GetLabelFor(BuiltInCategory builtInCategory)
    {
        var row = Array.Find(Categories.Known, candidate => candidate.Id == builtInCategory);
        var label = Application.Running.ActiveDocument?.Settings.Categories.Find(builtInCategory)?.Name
            ?? Application.Running.Localised(row.English, row.German);
        Require.State(label != null, "The builtin category is not valid.");
        return label;
    }

    public static string GetLabelForUnit(ForgeTypeId unitTypeId) => UnitTypeId.Describe(unitTypeId).Label;
    public static string GetLabelForSymbol(ForgeTypeId symbolTypeId) => symbolTypeId.TypeId.Split(':')[^1];

    public static string GetLabelForSpec(ForgeTypeId specTypeId)
    {
        Require.Argument(!specTypeId.Empty(), "The given identifier is neither a spec nor a category.");
        return specTypeId.TypeId.Split(':')[^1].Split('-')[0] switch
        {
            "spec.string" => "Text",
            "spec.bool" => "Yes/No",
            "spec.int64" => "Integer",
            var name => char.ToUpperInvariant(name[0]) + name[1..],
        };
    }
}
