namespace Autodesk.Revit.DB.Visual
{
    public partial class Asset { internal Asset() { } }
}

namespace Autodesk.Revit.DB.Analysis
{
    public partial class EnergyAnalysisSpace : Element { internal EnergyAnalysisSpace() { } }
}
