using Autodesk.Revit.ApplicationServices;

namespace Autodesk.Revit.DB;

public static partial class LabelUtils
{
    public static string GetLabelFor(BuiltInParameter builtInParam) => GetLabelFor(builtInParam, Application.Running.Language);

    public static string GetLabelFor(BuiltInParameter builtInParam, LanguageType language)
    {
        var definition = BuiltInParameters.All.Find(candidate => candidate.BuiltInParameter == builtInParam);
        Require.State(definition != null, "The BuiltInParameter cannot be found.");
        return language == LanguageType.German ? definition.German : definition.English;
    }

    public static string GetLabelFor(BuiltInCategory builtInCategory)
    {
        var row = Array.Find(Categories.Known, candidate => candidate.Id == builtInCategory);
        Require.State(row.English != null, "The builtin category is not valid.");
        return Application.Running.Localised(row.English, row.German);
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
