using static Autodesk.Revit.DB.BuiltInParameter;

namespace Autodesk.Revit.DB;

public partial class Level
{
    public Reference GetPlaneReference() => new(this);
}

public partial class FamilyInstance
{
    internal bool IsColumn => !IsDumped && IsPlaced(FamilyPlacementType.TwoLevelsBased);
    private double ColumnBase => LevelElevation + StoredNumber(FAMILY_BASE_LEVEL_OFFSET_PARAM);
    private double ColumnTop => Document.Find<Level>((ElementId)Stored(FAMILY_TOP_LEVEL_PARAM)).Elevation + StoredNumber(FAMILY_TOP_LEVEL_OFFSET_PARAM);

    internal bool IsPlaced(FamilyPlacementType placement) => Symbol?.Family?.FamilyPlacementType == placement;

    /// <summary>As in Autodesk's sample projects, a column's point has no height. The reference gives it no top, so it gets a useless one.</summary>
    internal void StandAsColumn(Level level)
    {
        var offset = Point.Z - Require.NotNull(level).Elevation;
        Store(FAMILY_BASE_LEVEL_OFFSET_PARAM, offset);
        Store(FAMILY_TOP_LEVEL_PARAM, level.Id);
        Store(FAMILY_TOP_LEVEL_OFFSET_PARAM, offset + 1);
        Point = Point.AtHeight(0);
    }

    /// <summary>Autodesk's guide says that a move does not take a level-based element up or down.</summary>
    internal Transform Allowed(Transform move) => !IsDumped && (IsColumn || IsPlaced(FamilyPlacementType.OneLevelBased))
        ? Transform.CreateTranslation(XYZ.Zero.AtHeight(-move.Origin.Z)) * move
        : move;
}

internal static partial class BuiltInParameters
{
    private static void DeclarePlacement()
    {
        On<FamilyInstance>(FAMILY_BASE_LEVEL_PARAM, "Base Level", "Basisebene", Link).Where(instance => instance.IsColumn)
            .Reading(instance => instance.LevelId).Writing<ElementId>((instance, id) => instance.Edit(id, nameof(instance.LevelId)));
        On<FamilyInstance>(FAMILY_BASE_LEVEL_OFFSET_PARAM, "Base Offset", "Versatz unten", Length).Where(instance => instance.IsColumn);
        On<FamilyInstance>(FAMILY_TOP_LEVEL_PARAM, "Top Level", "Obere Ebene", Link).Where(instance => instance.IsColumn);
        On<FamilyInstance>(FAMILY_TOP_LEVEL_OFFSET_PARAM, "Top Offset", "Versatz oben", Length).Where(instance => instance.IsColumn);
        On<FamilyInstance>(INSTANCE_SCHEDULE_ONLY_LEVEL_PARAM, "Schedule Level", "Bauteillistenebene", Link).Where(instance => instance.IsPlaced(FamilyPlacementType.WorkPlaneBased));
    }

    private static void DeclareChoices()
    {
        string[] wrappings = ["Do not wrap", "Exterior", "Interior", "Both"];
        On<WallType>(WRAPPING_AT_INSERTS_PARAM, "Wrapping at Inserts", "Abschluss an Öffnungen", Integer).OnlyWhile(type => type.Stored(WRAPPING_AT_INSERTS_PARAM) != null)
            .ShownAs(type => wrappings.ElementAtOrDefault((int)type.Stored(WRAPPING_AT_INSERTS_PARAM)) ?? "");
    }
}
