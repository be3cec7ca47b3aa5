// Classes that everyday scripts collect. No model has any, so such a script compiles and finds none.
namespace Autodesk.Revit.DB
{
    public abstract partial class Ceiling : HostObject;
    public abstract partial class CeilingType : HostObjAttributes;
    public abstract partial class RoofBase : HostObject;
    public abstract partial class RoofType : HostObjAttributes;
    public abstract partial class MEPCurve : HostObject;
    public abstract partial class ReferencePlane : DatumPlane;
    public abstract partial class Dimension : Element;
    public abstract partial class IndependentTag : Element;
    public abstract partial class FilledRegion : Element;
    public abstract partial class Opening : Element;
    public abstract partial class Revision : Element;
}

namespace Autodesk.Revit.DB.Mechanical
{
    public abstract partial class Duct : MEPCurve;
    public abstract partial class Space : SpatialElement;
}

namespace Autodesk.Revit.DB.Plumbing
{
    public abstract partial class Pipe : MEPCurve;
}
