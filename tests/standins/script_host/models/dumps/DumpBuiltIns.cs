using Autodesk.Revit.DB;
using Autodesk.Revit.DB.Architecture;
using Autodesk.Revit.DB.Mechanical;
using Autodesk.Revit.DB.Plumbing;
using static Autodesk.Revit.DB.BuiltInCategory;
using static Autodesk.Revit.DB.BuiltInParameter;
using static ScriptHost.Trait;

namespace ScriptHost;

[Flags]
internal enum Trait
{
    None = 0,
    ReadOnly = 1,

    /// <summary>Not in the Properties palette.</summary>
    Unlisted = 2,
    Internal = ReadOnly | Unlisted,

    /// <summary>Behaves as BuiltInParameters declares it, so that it agrees with the property behind it.</summary>
    Live = 4,
    YesNo = 8,

    // For labels that parameters of different storage share.
    OnlyText = 16,
    OnlyId = 32,
    OnlyInteger = 64,
}

internal sealed record BuiltInRow(BuiltInParameter Id, string Label, Trait Traits = None, Action<InternalDefinition> Adjust = null)
{
    /// <summary>May depend on the element's class and category alone.</summary>
    public Func<Element, bool> Suits { get; init; }

    public bool Has(Trait trait) => Traits.HasFlag(trait);

    public bool Holds(StorageType storage) =>
        Has(OnlyText) ? storage == StorageType.String
        : Has(OnlyId) ? storage == StorageType.ElementId
        : !(Has(OnlyInteger) || Has(YesNo)) || storage == StorageType.Integer;
}

/// <summary>Which built-in parameter a label means on which elements. The labels are those of Autodesk's reference.</summary>
internal static class DumpBuiltIns
{
    private static readonly ILookup<string, BuiltInRow> ByLabel =
        new[] { Views(), Places(), Hosts(), Services(), Families(), Project(), Common() }.SelectMany(rows => rows).ToLookup(row => row.Label);

    /// <summary>The likeliest first: an element that has a label once gets the first row that suits it.</summary>
    public static IEnumerable<BuiltInRow> Suiting(Element element, DumpedParameter parameter) =>
        ByLabel[parameter.Name].Where(row => row.Suits(element) && row.Holds(parameter.Storage)).DistinctBy(row => row.Id);

    private static IEnumerable<BuiltInRow> Where(Func<Element, bool> suits, BuiltInRow[] rows) => rows.Select(row => row with { Suits = suits });
    private static void ReadsName(InternalDefinition definition) => definition.Read = element => element.Name;
    private static void ReadsTypeName(InternalDefinition definition) => definition.Read = type => type.Stored(SYMBOL_NAME_PARAM) ?? type.Name;
    private static void ReadsTypeId(InternalDefinition definition) => definition.Read = element => element.TypeId;
    private static void LockedByTopLevel(InternalDefinition definition) => definition.IsReadOnlyOn = wall => ((Wall)wall).TopLevel != null;

    private static BuiltInRow[] Views() =>
    [
        .. Where(element => element is ViewSheet, [
            new(SHEET_NUMBER, "Sheet Number", Live),
            new(SHEET_NAME, "Sheet Name", Live),
            new(VIEWPORT_SHEET_NUMBER, "Sheet Number", Internal),
            new(VIEWPORT_SHEET_NAME, "Sheet Name", Internal, Adjust: ReadsName)]),
        .. Where(element => element is ViewSheet || element.CategoryId == OST_TitleBlocks, [
            new(SHEET_DRAWN_BY, "Drawn By"),
            new(SHEET_CHECKED_BY, "Checked By"),
            new(SHEET_DESIGNED_BY, "Designed By"),
            new(SHEET_APPROVED_BY, "Approved By"),
            new(SHEET_ISSUE_DATE, "Sheet Issue Date"),
            new(SHEET_SCHEDULED, "Appears In Sheet List", YesNo),
            new(SHEET_SCALE, "Scale", ReadOnly),
            new(SHEET_FILE_PATH, "File Path", ReadOnly),
            new(SHEET_CURRENT_REVISION, "Current Revision", Live),
            new(SHEET_CURRENT_REVISION_DATE, "Current Revision Date", Live),
            new(SHEET_CURRENT_REVISION_DESCRIPTION, "Current Revision Description", Live),
            new(SHEET_CURRENT_REVISION_ISSUED_BY, "Current Revision Issued By", Live),
            new(SHEET_CURRENT_REVISION_ISSUED_TO, "Current Revision Issued To", Live),
            new(SHEET_CURRENT_REVISION_ISSUED, "Current Revision Issued", Live | YesNo)]),
        .. Where(element => element is Revision, [
            new(PROJECT_REVISION_SEQUENCE_NUM, "Revision Sequence", ReadOnly),
            new(PROJECT_REVISION_REVISION_NUM, "Revision Number", ReadOnly),
            new(PROJECT_REVISION_REVISION_DESCRIPTION, "Revision Description", Live),
            new(PROJECT_REVISION_REVISION_DATE, "Revision Date", Live),
            new(PROJECT_REVISION_REVISION_ISSUED_TO, "Issued to", Live),
            new(PROJECT_REVISION_REVISION_ISSUED_BY, "Issued by", Live),
            new(PROJECT_REVISION_REVISION_ISSUED, "Issued", Live | YesNo)]),
        .. Where(element => element is View { CategoryId: OST_Views or OST_Schedules }, [
            new(VIEW_NAME, "View Name", Live)]),
        .. Where(element => element is Viewport, [
            new(VIEWPORT_VIEW, "View", ReadOnly),
            new(VIEWPORT_VIEW_NAME, "View Name", ReadOnly),
            new(VIEWPORT_DETAIL_NUMBER, "Detail Number")]),
        .. Where(element => element is (View and not ViewSheet) or Viewport or { CategoryId: OST_Viewers }, [
            new(VIEWPORT_SHEET_NUMBER, "Sheet Number", ReadOnly),
            new(VIEWPORT_SHEET_NAME, "Sheet Name", ReadOnly),
            new(VIEWER_SHEET_NUMBER, "Sheet Number", Internal),
            new(VIEWER_SHEET_NAME, "Sheet Name", Internal)]),
        .. Where(element => element is View or Viewport, [
            new(VIEWER_DETAIL_NUMBER, "Detail Number", Internal),
            new(VIEWPORT_DETAIL_NUMBER, "Detail Number"),
            new(VIEW_REFERENCING_SHEET, "Referencing Sheet", ReadOnly),
            new(VIEW_REFERENCING_DETAIL, "Referencing Detail", ReadOnly),
            new(VIEW_FAMILY, "Family", Internal | OnlyText),
            new(VIEW_FAMILY_SCHEDULES, "Family", Internal | OnlyText),
            new(VIEW_TYPE, "Family and Type", Internal | OnlyText),
            new(VIEW_FAMILY_AND_TYPE_SCHEDULES, "Family and Type", Internal | OnlyText),
            new(VIEW_TYPE_SCHEDULES, "Type", Internal | OnlyText),
            new(VIEW_FIXED_SKETCH_PLANE, "None", Internal),
            new(VIEW_TEMPLATE, "View Template", ReadOnly),
            new(VIEW_TEMPLATE_FOR_SCHEDULE, "View Template", Internal),
            new(VIEW_PHASE, "Phase"),
            new(VIEW_PHASE_FILTER, "Phase Filter"),
            new(VIEW_DESCRIPTION, "Title on Sheet"),
            new(VIEW_DEPENDENCY, "Dependency", ReadOnly),
            new(PLAN_VIEW_LEVEL, "Associated Level", ReadOnly),
            new(VIEW_SCALE, "Scale Value    1:", ReadOnly),
            new(VIEW_SCALE_PULLDOWN_IMPERIAL, "View Scale", ReadOnly | OnlyInteger),
            new(VIEW_DETAIL_LEVEL, "Detail Level", ReadOnly, definition => definition.Display = view => ((ViewDetailLevel)(view.Stored(VIEW_DETAIL_LEVEL) as int? ?? 0)).ToString()),
            new(VIEW_DISCIPLINE, "Discipline", ReadOnly),
            new(VIEWER_CROP_REGION, "Crop View", ReadOnly | YesNo),
            new(VIEWER_CROP_REGION_VISIBLE, "Crop Region Visible", ReadOnly | YesNo)]),
    ];

    private static BuiltInRow[] Places() =>
    [
        .. Where(element => element is SpatialElement, [
            new(ROOM_NAME, "Name", Live),
            new(ROOM_NUMBER, "Number", Live),
            new(ROOM_AREA, "Area", ReadOnly),
            new(ROOM_PERIMETER, "Perimeter", ReadOnly),
            new(ROOM_VOLUME, "Volume", ReadOnly),
            new(ROOM_HEIGHT, "Unbounded Height", ReadOnly),
            new(LEVEL_NAME, "Level", ReadOnly | OnlyText),
            new(ROOM_LEVEL_ID, "Level", Live | Internal | OnlyId),
            new(ROOM_UPPER_LEVEL, "Upper Limit"),
            new(ROOM_UPPER_OFFSET, "Limit Offset"),
            new(ROOM_LOWER_OFFSET, "Base Offset"),
            new(ROOM_COMPUTATION_HEIGHT, "Computation Height", ReadOnly),
            new(ROOM_PHASE, "Phase", ReadOnly),
            new(ROOM_PHASE_ID, "Phase Id", Internal),
            new(ROOM_DEPARTMENT, "Department"),
            new(ROOM_OCCUPANCY, "Occupancy"),
            new(ROOM_FINISH_FLOOR, "Floor Finish"),
            new(ROOM_FINISH_WALL, "Wall Finish"),
            new(ROOM_FINISH_CEILING, "Ceiling Finish"),
            new(ROOM_FINISH_BASE, "Base Finish"),
            new(AREA_SCHEME_ID, "Area Scheme Id", Internal),
            new(AREA_TYPE, "Area Type", OnlyId),
            new(AREA_TYPE_TEXT, "Area Type", Internal | OnlyText),
            new(SPACE_ASSOC_ROOM_NAME, "Room Name", ReadOnly),
            new(SPACE_ASSOC_ROOM_NUMBER, "Room Number", ReadOnly)]),
        .. Where(element => element is Level or Grid, [
            new(DATUM_TEXT, "Name", Live),
            new(DATUM_VOLUME_OF_INTEREST, "Scope Box")]),
        .. Where(element => element is Level, [
            new(LEVEL_ELEV, "Elevation", Live),
            new(LEVEL_IS_BUILDING_STORY, "Building Story", YesNo),
            new(LEVEL_IS_STRUCTURAL, "Structural", YesNo),
            new(LEVEL_UP_TO_LEVEL, "Story Above"),
            new(LEVEL_ROOM_COMPUTATION_HEIGHT, "Computation Height")]),
    ];

    private static BuiltInRow[] Hosts() =>
    [
        .. Where(element => element is Wall, [
            new(WALL_BASE_CONSTRAINT, "Base Constraint", Live),
            new(WALL_HEIGHT_TYPE, "Top Constraint", Live),
            new(WALL_BASE_OFFSET, "Base Offset"),
            new(WALL_TOP_OFFSET, "Top Offset", Live),
            new(WALL_USER_HEIGHT_PARAM, "Unconnected Height", Adjust: LockedByTopLevel),
            new(WALL_KEY_REF_PARAM, "Location Line"),
            new(WALL_CROSS_SECTION, "Cross-Section"),
            new(WALL_TOP_EXTENSION_DIST_PARAM, "Top Extension Distance", ReadOnly),
            new(WALL_BOTTOM_EXTENSION_DIST_PARAM, "Base Extension Distance", ReadOnly),
            new(WALL_STRUCTURAL_SIGNIFICANT, "Structural", YesNo),
            new(WALL_STRUCTURAL_USAGE_PARAM, "Structural Usage"),
            new(WALL_TOP_IS_ATTACHED, "Top is Attached", ReadOnly | YesNo),
            new(WALL_BOTTOM_IS_ATTACHED, "Base is Attached", ReadOnly | YesNo)]),
        .. Where(element => element is WallType, [
            new(WALL_ATTR_WIDTH_PARAM, "Width", ReadOnly)]),
        .. Where(element => element is ElementType { CategoryId: OST_Walls or OST_Doors or OST_Floors }, [
            new(FUNCTION_PARAM, "Function", Live)]),
        .. Where(element => element is Floor, [
            new(LEVEL_PARAM, "Level", ReadOnly),
            new(FLOOR_HEIGHTABOVELEVEL_PARAM, "Height Offset From Level"),
            new(FLOOR_ATTR_THICKNESS_PARAM, "Thickness", ReadOnly),
            new(FLOOR_PARAM_IS_STRUCTURAL, "Structural", YesNo),
            new(STRUCTURAL_ELEVATION_AT_TOP, "Elevation at Top", ReadOnly),
            new(STRUCTURAL_ELEVATION_AT_BOTTOM, "Elevation at Bottom", ReadOnly)]),
        .. Where(element => element is Ceiling, [
            new(LEVEL_PARAM, "Level", ReadOnly),
            new(CEILING_HEIGHTABOVELEVEL_PARAM, "Height Offset From Level")]),
        .. Where(element => element is RoofBase, [
            new(ROOF_BASE_LEVEL_PARAM, "Base Level"),
            new(ROOF_CONSTRAINT_LEVEL_PARAM, "Reference Level"),
            new(ROOF_LEVEL_OFFSET_PARAM, "Base Offset From Level"),
            new(ROOF_ATTR_THICKNESS_PARAM, "Thickness", ReadOnly)]),
        .. Where(element => element is Floor or Ceiling or RoofBase, [
            new(HOST_PERIMETER_COMPUTED, "Perimeter", ReadOnly),
            new(ROOF_SLOPE, "Slope", ReadOnly)]),
        .. Where(element => element is WallSweep, [
            new(WALL_SWEEP_LEVEL_PARAM, "Level")]),
        .. Where(element => element is Stairs, [
            new(STAIRS_BASE_LEVEL_PARAM, "Base Level"),
            new(STAIRS_TOP_LEVEL_PARAM, "Top Level"),
            new(STAIRS_BASE_OFFSET, "Base Offset"),
            new(STAIRS_TOP_OFFSET, "Top Offset")]),
        .. Where(element => element is Railing, [
            new(STAIRS_RAILING_BASE_LEVEL_PARAM, "Base Level"),
            new(STAIRS_RAILING_HEIGHT_OFFSET, "Base Offset")]),
        .. Where(element => element is RailingType, [
            new(RAILING_SYSTEM_TOP_RAIL_HEIGHT_PARAM, "Height"),
            new(RAILING_SYSTEM_HANDRAILS_HEIGHT_PARAM, "Height", ReadOnly),
            new(RAILING_SYSTEM_SECONDARY_HANDRAILS_HEIGHT_PARAM, "Height", ReadOnly),
            new(STAIRS_RAILING_HEIGHT, "Railing Height")]),
    ];

    private static BuiltInRow[] Services() =>
    [
        .. Where(element => element is Duct or FlexDuct, [
            new(RBS_CURVE_DIAMETER_PARAM, "Diameter"),
            new(RBS_CURVE_WIDTH_PARAM, "Width"),
            new(RBS_CURVE_HEIGHT_PARAM, "Height"),
            new(RBS_DUCT_FLOW_PARAM, "Flow", ReadOnly),
            new(RBS_VELOCITY, "Velocity", ReadOnly),
            new(RBS_DUCT_SLOPE, "Slope", ReadOnly)]),
        .. Where(element => element is Pipe, [
            new(RBS_PIPE_DIAMETER_PARAM, "Diameter"),
            new(RBS_PIPE_OUTER_DIAMETER, "Outside Diameter", ReadOnly),
            new(RBS_PIPE_INNER_DIAM_PARAM, "Inside Diameter", ReadOnly),
            new(RBS_PIPE_FLOW_PARAM, "Flow", ReadOnly),
            new(RBS_PIPE_VELOCITY_PARAM, "Velocity", ReadOnly),
            new(RBS_PIPE_SLOPE, "Slope", ReadOnly)]),
        .. Where(element => element is MEPCurve, [
            new(RBS_START_LEVEL_PARAM, "Reference Level"),
            new(RBS_OFFSET_PARAM, "Middle Elevation"),
            new(RBS_CURVE_SURFACE_AREA, "Area", ReadOnly)]),
        .. Where(element => element.CategoryId is OST_DuctCurves or OST_FlexDuctCurves or OST_DuctFitting or OST_DuctTerminal, [
            new(RBS_DUCT_SYSTEM_TYPE_PARAM, "System Type", OnlyId)]),
        .. Where(element => element.CategoryId is OST_PipeCurves or OST_PipeFitting or OST_PipeAccessory or OST_PlumbingFixtures, [
            new(RBS_PIPING_SYSTEM_TYPE_PARAM, "System Type", OnlyId)]),
        .. Where(element => element is MEPCurve or FamilyInstance, [
            new(RBS_SYSTEM_NAME_PARAM, "System Name", ReadOnly),
            new(RBS_SYSTEM_CLASSIFICATION_PARAM, "System Classification", ReadOnly),
            new(RBS_DUCT_PIPE_SYSTEM_ABBREVIATION_PARAM, "System Abbreviation", ReadOnly),
            new(RBS_CALCULATED_SIZE, "Size", ReadOnly | OnlyText),
            new(RBS_ELEC_CIRCUIT_PANEL_PARAM, "Panel", ReadOnly | OnlyText),
            new(RBS_ELEC_CIRCUIT_NUMBER, "Circuit Number", ReadOnly)]),
    ];

    private static BuiltInRow[] Families() =>
    [
        .. Where(element => element is Panel, [
            new(CURTAIN_WALL_PANELS_WIDTH, "Width", ReadOnly),
            new(CURTAIN_WALL_PANELS_HEIGHT, "Height", ReadOnly)]),
        .. Where(element => element.CategoryId is OST_Doors or OST_Windows, [
            new(FAMILY_WIDTH_PARAM, "Width"),
            new(FAMILY_HEIGHT_PARAM, "Height"),
            new(FAMILY_THICKNESS_PARAM, "Thickness"),
            new(FAMILY_ROUGH_WIDTH_PARAM, "Rough Width"),
            new(FAMILY_ROUGH_HEIGHT_PARAM, "Rough Height"),
            new(INSTANCE_SILL_HEIGHT_PARAM, "Sill Height"),
            new(INSTANCE_HEAD_HEIGHT_PARAM, "Head Height"),
            new(DOOR_FINISH, "Finish", OnlyText),
            new(DOOR_FRAME_TYPE, "Frame Type"),
            new(DOOR_FRAME_MATERIAL, "Frame Material", OnlyText)]),
        .. Where(element => element is FamilyInstance { CategoryId: OST_Doors or OST_Windows }, [
            new(CURTAIN_WALL_PANELS_WIDTH, "Width", Internal),
            new(CURTAIN_WALL_PANELS_HEIGHT, "Height", Internal)]),
        .. Where(element => element is FamilyInstance, [
            new(HOST_AREA_COMPUTED, "Area", Internal),
            new(FAMILY_LEVEL_PARAM, "Level", ReadOnly | OnlyId),
            new(INSTANCE_SCHEDULE_ONLY_LEVEL_PARAM, "Schedule Level"),
            new(INSTANCE_REFERENCE_LEVEL_PARAM, "Reference Level"),
            new(INSTANCE_ELEVATION_PARAM, "Elevation from Level"),
            new(INSTANCE_FREE_HOST_PARAM, "Host", ReadOnly | OnlyText),
            new(INSTANCE_FREE_HOST_OFFSET_PARAM, "Offset from Host"),
            new(HOST_ID_PARAM, "Host Id", Internal),
            new(CURTAIN_WALL_PANEL_HOST_ID, "Host Id", Internal),
            new(FAMILY_BASE_LEVEL_PARAM, "Base Level"),
            new(FAMILY_TOP_LEVEL_PARAM, "Top Level"),
            new(FAMILY_BASE_LEVEL_OFFSET_PARAM, "Base Offset"),
            new(FAMILY_TOP_LEVEL_OFFSET_PARAM, "Top Offset"),
            new(SCHEDULE_BASE_LEVEL_PARAM, "Base Level", Internal),
            new(SCHEDULE_TOP_LEVEL_PARAM, "Top Level", Internal),
            new(SCHEDULE_BASE_LEVEL_OFFSET_PARAM, "Base Offset", Internal),
            new(SCHEDULE_TOP_LEVEL_OFFSET_PARAM, "Top Offset", Internal)]),
        .. Where(element => element.CategoryId is OST_StructuralFraming or OST_StructuralColumns, [
            new(INSTANCE_LENGTH_PARAM, "Length", ReadOnly),
            new(STRUCTURAL_FRAME_CUT_LENGTH, "Cut Length", ReadOnly),
            new(STRUCTURAL_MATERIAL_PARAM, "Structural Material")]),
        .. Where(element => element is Group, [
            new(GROUP_LEVEL, "Reference Level"),
            new(GROUP_OFFSET_FROM_LEVEL, "Origin Level Offset")]),
    ];

    private static BuiltInRow[] Project() =>
    [
        .. Where(element => element is ProjectInfo, [
            new(PROJECT_NAME, "Project Name"),
            new(PROJECT_NUMBER, "Project Number"),
            new(PROJECT_ADDRESS, "Project Address"),
            new(PROJECT_STATUS, "Project Status"),
            new(PROJECT_AUTHOR, "Author"),
            new(PROJECT_BUILDING_NAME, "Building Name"),
            new(PROJECT_ISSUE_DATE, "Project Issue Date"),
            new(CLIENT_NAME, "Client Name")]),
        .. Where(element => element is BasePoint, [
            new(BASEPOINT_EASTWEST_PARAM, "E/W", ReadOnly),
            new(BASEPOINT_NORTHSOUTH_PARAM, "N/S", ReadOnly),
            new(BASEPOINT_ELEVATION_PARAM, "Elev", ReadOnly),
            new(BASEPOINT_ANGLETON_PARAM, "Angle to True North", ReadOnly)]),
        .. Where(element => element is Phase, [
            new(PHASE_NAME, "Name", ReadOnly, Adjust: ReadsName),
            new(PHASE_SEQUENCE_NUMBER, "Sequence Number", ReadOnly)]),
        .. Where(element => element is DesignOption, [
            new(OPTION_NAME, "Name", ReadOnly),
            new(OPTION_SET_ID, "Design Option Set Id", Internal)]),
        .. Where(element => element is AreaScheme, [
            new(AREA_SCHEME_NAME, "Name", ReadOnly, Adjust: ReadsName)]),
        .. Where(element => element is Material, [
            new(MATERIAL_NAME, "Name", ReadOnly, Adjust: ReadsName)]),
        .. Where(element => element is RevitLinkInstance, [
            new(RVT_LINK_INSTANCE_NAME, "Name")]),
    ];

    private static BuiltInRow[] Common() =>
    [
        .. Where(element => element is ElementType, [
            new(SYMBOL_NAME_PARAM, "Type Name", Internal, Adjust: ReadsTypeName),
            new(SYMBOL_FAMILY_NAME_PARAM, "Family Name", Live | Internal),
            new(ALL_MODEL_TYPE_MARK, "Type Mark"),
            new(ALL_MODEL_TYPE_COMMENTS, "Type Comments"),
            new(FIRE_RATING, "Fire Rating"),
            new(UNIFORMAT_CODE, "Assembly Code"),
            new(UNIFORMAT_DESCRIPTION, "Assembly Description", ReadOnly),
            new(OMNICLASS_CODE, "OmniClass Number", ReadOnly),
            new(OMNICLASS_DESCRIPTION, "OmniClass Title", ReadOnly),
            new(IFC_TYPE_GUID, "Type IfcGUID"),
            new(IFC_EXPORT_ELEMENT_TYPE, "Export Type to IFC"),
            new(IFC_EXPORT_ELEMENT_TYPE_AS, "Export Type to IFC As"),
            new(IFC_EXPORT_PREDEFINEDTYPE_TYPE, "Type IFC Predefined Type")]),
        .. Where(element => element is ElementType or Material, [
            new(ALL_MODEL_DESCRIPTION, "Description"),
            new(ALL_MODEL_MANUFACTURER, "Manufacturer"),
            new(ALL_MODEL_MODEL, "Model"),
            new(ALL_MODEL_URL, "URL"),
            new(ALL_MODEL_COST, "Cost"),
            new(KEYNOTE_PARAM, "Keynote")]),
        .. Where(element => element is HostObject or Railing or ContinuousRail or CurveElement or Mullion, [
            new(CURVE_ELEM_LENGTH, "Length", ReadOnly)]),
        .. Where(element => element is HostObject, [
            new(HOST_AREA_COMPUTED, "Area", ReadOnly)]),
        .. Where(element => element is HostObject or FamilyInstance, [
            new(HOST_VOLUME_COMPUTED, "Volume", ReadOnly),
            new(SCHEDULE_LEVEL_PARAM, "Level", Internal | OnlyId),
            new(WALL_ATTR_ROOM_BOUNDING, "Room Bounding", YesNo),
            new(RELATED_TO_MASS, "Related to Mass", ReadOnly | YesNo)]),
        .. Where(_ => true, [
            new(ALL_MODEL_MARK, "Mark", Live),
            new(ALL_MODEL_INSTANCE_COMMENTS, "Comments"),
            new(ALL_MODEL_IMAGE, "Image"),
            new(PHASE_CREATED, "Phase Created", Live),
            new(PHASE_DEMOLISHED, "Phase Demolished", Live),
            new(DESIGN_OPTION_PARAM, "Design Option", ReadOnly | OnlyText),
            new(DESIGN_OPTION_ID, "Design Option", Internal | OnlyId),
            new(IFC_GUID, "IfcGUID"),
            new(IFC_EXPORT_ELEMENT, "Export to IFC"),
            new(IFC_EXPORT_ELEMENT_AS, "Export to IFC As"),
            new(IFC_EXPORT_PREDEFINEDTYPE, "IFC Predefined Type"),
            new(ELEM_CATEGORY_PARAM, "Category", Internal),
            new(ELEM_CATEGORY_PARAM_MT, "Category", Internal)]),
        .. Where(element => element is not ElementType, [
            new(ELEM_TYPE_PARAM, "Type", Live | Unlisted | OnlyId),
            new(ELEM_FAMILY_PARAM, "Family", Live | Internal | OnlyId),
            new(ELEM_FAMILY_AND_TYPE_PARAM, "Family and Type", Live | Internal | OnlyId),
            new(SYMBOL_ID_PARAM, "Type Id", Internal, Adjust: ReadsTypeId),
            new(SYMBOL_NAME_PARAM, "Type Name", Internal),
            new(SYMBOL_FAMILY_NAME_PARAM, "Family Name", Internal)]),
    ];
}
