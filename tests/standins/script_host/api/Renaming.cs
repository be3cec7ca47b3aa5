using static Autodesk.Revit.DB.BuiltInParameter;

namespace Autodesk.Revit.DB;

public partial class ElementType
{
    public new bool CanBeRenamed => base.CanBeRenamed;
}

public partial class ViewSheet
{
    public ElementId SheetCollectionId => GetId();
}

internal static partial class BuiltInParameters
{
    private static void DeclareViewTemplate() =>
        On<View>(VIEW_TEMPLATE, "View Template", "Ansichtsvorlage", Link).Where(view => view is not ViewSheet).Computed(view => view.ViewTemplateId);
}
