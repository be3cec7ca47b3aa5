namespace Autodesk.Revit.DB;

public static partial class DocumentValidation
{
    public static bool CanDeleteElement(Document document, ElementId elementId) => document.GetElement(Require.NotNull(elementId))?.CanBeDeletedDirectly == true;
}
