using Autodesk.Revit.DB;

namespace Autodesk.Revit.Creation;

public partial class Document
{
    public FamilyInstance NewFamilyInstance(XYZ origin, FamilySymbol symbol, View specView)
    {
        Require.Argument(Require.NotNull(symbol).IsActive, "The symbol is not active.");
        Require.Argument(specView is ViewSheet && symbol.CategoryId == BuiltInCategory.OST_TitleBlocks, "The script host places only title blocks in a view.");
        return ((ViewSheet)specView).AddTitleBlock(symbol, origin);
    }
}
