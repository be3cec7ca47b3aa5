namespace Autodesk.Revit.DB;

public partial class FillPattern
{
    internal FillPattern() { }

    public bool IsSolidFill { get; internal init; }
}

public partial class FillPatternElement : Element
{
    internal FillPatternElement() { }

    public FillPattern GetFillPattern() => new() { IsSolidFill = Get<bool>("IsSolid") };
}
