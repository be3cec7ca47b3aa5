using static Autodesk.Revit.DB.BuiltInCategory;
using static Autodesk.Revit.DB.BuiltInParameter;

namespace Autodesk.Revit.DB;

internal static partial class BuiltInParameters
{
    private static void DeclareFraming()
    {
        On<FamilyInstance>(INSTANCE_REFERENCE_LEVEL_PARAM, "Reference Level", "Referenzebene", Link).In(OST_StructuralFraming);
        On<FamilyInstance>(SCHEDULE_LEVEL_PARAM, "Level", "Ebene", Link).In(OST_StructuralFraming).ReadOnlyIf(_ => true);
    }
}
