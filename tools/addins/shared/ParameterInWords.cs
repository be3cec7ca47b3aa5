using Autodesk.Revit.DB;

namespace RevitMcp
{
    // Apart from Parameters.cs, which the first read and the first action have to upload.
    sealed partial class Parameters
    {
        public string InWords(Parameter parameter) =>
            Facts(parameter).IsYesNo ? (parameter.AsInteger() == 0 ? "No" : "Yes") : Label(parameter);
    }
}
