using Autodesk.Revit.DB;
using Autodesk.Revit.DB.Architecture;
using Autodesk.Revit.DB.Structure;

namespace Autodesk.Revit.Creation;

public partial class Document
{
    private readonly DB.Document document;

    internal Document(DB.Document document) => this.document = document;

    public FamilyInstance NewFamilyInstance(XYZ location, FamilySymbol symbol, StructuralType structuralType) => NewFamilyInstance(location, symbol, null, null, structuralType);
    public FamilyInstance NewFamilyInstance(XYZ location, FamilySymbol symbol, Element host, StructuralType structuralType) => NewFamilyInstance(location, symbol, host, host as Level, structuralType);

    /// <summary>The point's Z is an offset from the level.</summary>
    public FamilyInstance NewFamilyInstance(XYZ location, FamilySymbol symbol, Level level, StructuralType structuralType) =>
        NewFamilyInstance(Require.NotNull(location).AtHeight(location.Z + Require.NotNull(level).Elevation), symbol, null, level, structuralType);

    public FamilyInstance NewFamilyInstance(XYZ location, FamilySymbol symbol, Element host, Level level, StructuralType structuralType)
    {
        Require.Argument(Require.NotNull(symbol).IsActive, "The symbol is not active.");
        var instance = FamilyInstance.Draft(symbol, Require.NotNull(location), level, host);
        if (symbol.Family.FamilyPlacementType == FamilyPlacementType.TwoLevelsBased)
            instance.StandAsColumn(level);
        instance.JoinActiveContext(document);
        return document.Add(instance);
    }

    /// <summary>The double hosts only on levels. Such an instance has no LevelId.</summary>
    public FamilyInstance NewFamilyInstance(Reference reference, XYZ location, XYZ referenceDirection, FamilySymbol symbol)
    {
        Require.Argument(Require.NotNull(symbol).IsActive, "The symbol is not active.");
        Require.Argument(symbol.Family.FamilyPlacementType == FamilyPlacementType.WorkPlaneBased, "The family is not WorkPlaneBased.");
        var level = Require.Element<Level>(document, Require.NotNull(reference).ElementId);
        var instance = FamilyInstance.Draft(symbol, Require.NotNull(location).AtHeight(level.Elevation), null, null);
        instance.HostId = level.Id;
        instance.Rotation = XYZ.BasisX.AngleOnPlaneTo(Require.NotNull(referenceDirection), XYZ.BasisZ);
        instance.JoinActiveContext(document);
        return document.Add(instance);
    }

    public Room NewRoom(Phase phase) => document.Add(DraftRoom(Require.NotNull(phase).Id));

    /// <summary>The double does not trace boundaries, so a new room is never enclosed.</summary>
    public Room NewRoom(Level level, UV point)
    {
        var room = DraftRoom(document.All<Phase>().Last().Id);
        room.LevelId = Require.NotNull(level).Id;
        room.Point = new XYZ(point.U, point.V, level.Elevation);
        document.Add(room);
        document.PostFailure(new FailureMessage(BuiltInFailures.RoomFailures.RoomNotEnclosed, room.Id.Value));
        return room;
    }

    public DetailCurve NewDetailCurve(View view, Curve geometryCurve)
    {
        var element = Require.NotNull(geometryCurve) is Line ? new DetailLine() : new DetailCurve();
        element.OwnerViewId = Require.NotNull(view).Id;
        element.Curve = geometryCurve;
        return document.Add(element);
    }

    private Room DraftRoom(ElementId phaseId)
    {
        var highest = document.All<Room>().Select(room => int.TryParse(room.Number, out var number) ? number : 0).DefaultIfEmpty().Max();
        var draft = new Room { Name = document.Application.Localised("Room", "Raum"), Number = (highest + 1).ToString() };
        draft.Store(BuiltInParameter.ROOM_PHASE, phaseId);
        return draft;
    }
}
