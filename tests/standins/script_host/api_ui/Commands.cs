using Autodesk.Revit.DB;

namespace Autodesk.Revit.UI;

public partial class ExternalCommandData
{
    internal ExternalCommandData() { }

    public UIApplication Application { get; set; }
    public View View { get; set; }
}

public interface IExternalCommand
{
    Result Execute(ExternalCommandData commandData, ref string message, ElementSet elements);
}
