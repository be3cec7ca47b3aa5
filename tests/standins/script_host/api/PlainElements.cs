// Classes that only dumps have elements of. They add next to nothing to their base classes.
namespace Autodesk.Revit.DB
{
    public partial class Ceiling : HostObject { internal Ceiling() { } }
    public partial class CeilingType : HostObjAttributes { internal CeilingType() { } }
    public partial class RoofBase : HostObject { internal RoofBase() { } }
    public partial class FootPrintRoof : RoofBase { internal FootPrintRoof() { } }
    public partial class ExtrusionRoof : RoofBase { internal ExtrusionRoof() { } }
    public partial class RoofType : HostObjAttributes { internal RoofType() { } }
    public partial class Toposolid : HostObject { internal Toposolid() { } }
    public partial class ToposolidType : HostObjAttributes { internal ToposolidType() { } }
    public abstract partial class HostedSweep : HostObject;
    public abstract partial class HostedSweepType : HostObjAttributes;
    public partial class SlabEdge : HostedSweep { internal SlabEdge() { } }
    public partial class SlabEdgeType : HostedSweepType { internal SlabEdgeType() { } }
    public partial class WallSweep : HostObject { internal WallSweep() { } }
    public partial class Opening : Element { internal Opening() { } }
    public partial class Panel : FamilyInstance { internal Panel() { } }
    public partial class PanelType : FamilySymbol { internal PanelType() { } }
    public partial class Mullion : FamilyInstance { internal Mullion() { } }
    public partial class MullionType : FamilySymbol { internal MullionType() { } }
    public partial class AnnotationSymbol : FamilyInstance { internal AnnotationSymbol() { } }
    public partial class AnnotationSymbolType : FamilySymbol { internal AnnotationSymbolType() { } }
    public abstract partial class MEPCurveType : HostObjAttributes;
    public partial class ReferencePlane : DatumPlane { internal ReferencePlane() { } }
    public partial class Dimension : Element { internal Dimension() { } }
    public partial class SpotDimension : Dimension { internal SpotDimension() { } }
    public partial class IndependentTag : Element { internal IndependentTag() { } }
    public abstract partial class SpatialElementTag : Element;
    public partial class AreaTag : SpatialElementTag { internal AreaTag() { } }
    public partial class FilledRegion : Element { internal FilledRegion() { } }
    public partial class Revision : Element { internal Revision() { } }
    public partial class ImageView : ViewDrafting { internal ImageView() { } }

    public abstract partial class MEPCurve : HostObject
    {
        public Level ReferenceLevel => (Level)Document.GetElement(Stored(BuiltInParameter.RBS_START_LEVEL_PARAM) as ElementId ?? LevelId);
    }
}

namespace Autodesk.Revit.DB.Architecture
{
    public partial class Railing : Element { internal Railing() { } }
    public partial class RailingType : ElementType { internal RailingType() { } }
    public abstract partial class ContinuousRail : Element;
    public partial class TopRail : ContinuousRail { internal TopRail() { } }
    public partial class HandRail : ContinuousRail { internal HandRail() { } }
    public partial class Stairs : Element { internal Stairs() { } }
    public partial class StairsType : ElementType { internal StairsType() { } }
    public partial class StairsRun : Element { internal StairsRun() { } }
    public partial class StairsLanding : Element { internal StairsLanding() { } }
    public partial class RoomTag : SpatialElementTag { internal RoomTag() { } }
}

namespace Autodesk.Revit.DB.Mechanical
{
    public partial class Duct : MEPCurve { internal Duct() { } }
    public partial class DuctType : MEPCurveType { internal DuctType() { } }
    public partial class FlexDuct : MEPCurve { internal FlexDuct() { } }
    public partial class FlexDuctType : MEPCurveType { internal FlexDuctType() { } }
    public partial class SpaceTag : SpatialElementTag { internal SpaceTag() { } }
}

namespace Autodesk.Revit.DB.Plumbing
{
    public partial class Pipe : MEPCurve { internal Pipe() { } }
    public partial class PipeType : MEPCurveType { internal PipeType() { } }
}

namespace Autodesk.Revit.DB.Electrical
{
    public abstract partial class CableTrayConduitBase : MEPCurve;
    public partial class Conduit : CableTrayConduitBase { internal Conduit() { } }
    public partial class ConduitType : MEPCurveType { internal ConduitType() { } }
    public partial class Wire : MEPCurve { internal Wire() { } }
}
