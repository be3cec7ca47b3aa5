using Autodesk.Revit.DB.Architecture;
using Autodesk.Revit.DB.Mechanical;

namespace Autodesk.Revit.DB;

/// <summary>A dumped instance keeps the rooms that Revit found for it; any other is looked up by its point.</summary>
public partial class FamilyInstance
{
    public Room Room => IsDumped ? Document.GetElement(RoomId) as Room : Document.GetRoomAtPoint(Point);
    public Room ToRoom => IsDumped ? Document.GetElement(ToRoomId) as Room : RoomBeside(FacingOrientation);
    public Room FromRoom => IsDumped ? Document.GetElement(FromRoomId) as Room : RoomBeside(-FacingOrientation);
    public Space Space => Document.GetElement(SpaceId) as Space;
    internal ElementId RoomId { get => GetId(); set => Put(value); }
    internal ElementId ToRoomId { get => GetId(); set => Put(value); }
    internal ElementId FromRoomId { get => GetId(); set => Put(value); }
    internal ElementId SpaceId { get => GetId(); set => Put(value); }

    public Room get_Room(Phase phase) => IfIn(phase, Room);
    public Room get_ToRoom(Phase phase) => IfIn(phase, ToRoom);
    public Room get_FromRoom(Phase phase) => IfIn(phase, FromRoom);
    public Space get_Space(Phase phase) => IfIn(phase, Space);

    // A room or space exists in one phase only.
    private static T IfIn<T>(Phase phase, T place) where T : SpatialElement => Require.NotNull(phase).Id == place?.PhaseId ? place : null;
    private Room RoomBeside(XYZ offset) => HostId == ElementId.InvalidElementId ? null : Document.GetRoomAtPoint(Point + offset);
}
