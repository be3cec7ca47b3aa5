using static Autodesk.Revit.DB.BuiltInParameter;

namespace Autodesk.Revit.DB
{
    /// <summary>Boundaries are given by the model, not traced from walls.</summary>
    public abstract partial class SpatialElement : Element
    {
        // As in Revit, reading gives the name and the number, and writing sets the name alone.
        public override string Name { get => $"{Stored(ROOM_NAME)} {Number}"; set => Edit(value, BuiltInParameters.KeyOf(ROOM_NAME)); }
        public string Number { get => Stored(ROOM_NUMBER) as string; set => Edit(value, BuiltInParameters.KeyOf(ROOM_NUMBER)); }
        public Level Level => (Level)Document.GetElement(LevelId);
        public double Area => IsDumped ? StoredNumber(ROOM_AREA) : CurveLoop.PlanArea(Edges);
        public double Perimeter => IsDumped ? StoredNumber(ROOM_PERIMETER) : Edges.Sum(edge => edge.Length);
        internal ElementId PhaseId => Stored(ROOM_PHASE) as ElementId;
        internal Curve[] Edges { get => Get<Curve[]>() ?? []; set => Put(value); }
        internal ElementId[] EdgeOwners { get => Get<ElementId[]>(); set => Put(value); }

        internal override BoundingBoxXYZ Bounds => Edges.Length == 0 ? null : BoundingBoxXYZ.Around(
            [.. Edges.Select(edge => edge.GetEndPoint(0).AtHeight(Level.Elevation)), Point.AtHeight(Level.Elevation + StoredNumber(ROOM_UPPER_OFFSET))]);

        public IList<IList<BoundarySegment>> GetBoundarySegments(SpatialElementBoundaryOptions options)
        {
            Require.NotNull(options);
            return Edges.Length == 0 ? [] : [[.. Edges.Select((edge, index) => new BoundarySegment(edge, EdgeOwners?[index]))]];
        }
    }

    public partial class SpatialElementBoundaryOptions
    {
        public SpatialElementBoundaryLocation SpatialElementBoundaryLocation { get; set; }
    }

    public partial class BoundarySegment
    {
        private readonly Curve curve;

        internal BoundarySegment(Curve curve, ElementId owner) => (this.curve, ElementId) = (curve, owner ?? ElementId.InvalidElementId);

        public ElementId ElementId { get; }
        public Curve GetCurve() => curve;
    }

    public partial class AreaScheme : Element
    {
        internal AreaScheme() { }

        public bool IsGrossBuildingArea { get => Get<bool>(); internal set => Put(value); }
        internal override BuiltInCategory DefaultCategory => BuiltInCategory.OST_AreaSchemes;
    }

    public partial class Area : SpatialElement
    {
        internal Area() { }

        public AreaScheme AreaScheme => (AreaScheme)Document.GetElement(SchemeId);
        internal ElementId SchemeId { get => GetId(); set => Put(value); }
        internal override BuiltInCategory DefaultCategory => BuiltInCategory.OST_Areas;
        internal override IEnumerable<ElementId> Supports => [LevelId, SchemeId];
    }

    public partial class AreaFilter() : ElementSlowFilter(element => element is Area, false);

    public partial class Document
    {
        public Architecture.Room GetRoomAtPoint(XYZ point) => (Architecture.Room)All<Architecture.Room>().FirstOrDefault(room => room.IsPointInRoom(point))?.NewWrapper();

        public Architecture.Room GetRoomAtPoint(XYZ point, Phase phase) =>
            (Architecture.Room)All<Architecture.Room>().FirstOrDefault(room => room.PhaseId == phase.Id && room.IsPointInRoom(point))?.NewWrapper();
    }
}

namespace Autodesk.Revit.DB.Architecture
{
    public partial class Room : SpatialElement
    {
        internal Room() { }

        public double UnboundedHeight => StoredNumber(IsDumped ? ROOM_HEIGHT : ROOM_UPPER_OFFSET);
        public double Volume => Stored(ROOM_VOLUME) as double? ?? Area * UnboundedHeight;
        internal override BuiltInCategory DefaultCategory => BuiltInCategory.OST_Rooms;

        public bool IsPointInRoom(XYZ point) => CurrentBounds is { } box && new Outline(box.Min, box.Max).Contains(point, 0);
    }

    public partial class RoomFilter() : ElementSlowFilter(element => element is Room, false);
}

namespace Autodesk.Revit.DB.Mechanical
{
    public partial class Space : SpatialElement
    {
        internal Space() { }

        public double UnboundedHeight => StoredNumber(ROOM_HEIGHT);
        public double Volume => StoredNumber(ROOM_VOLUME);
    }

    public partial class SpaceFilter() : ElementSlowFilter(element => element is Space, false);
}
