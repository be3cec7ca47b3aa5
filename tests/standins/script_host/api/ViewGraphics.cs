namespace Autodesk.Revit.DB;

public partial class OverrideGraphicSettings
{
    public static int InvalidPenNumber => -1;

    private Dictionary<string, object> chosen = [];

    public OverrideGraphicSettings() { }
    public OverrideGraphicSettings(OverrideGraphicSettings overrideGraphicSettings) => chosen = new(overrideGraphicSettings.chosen);

    public bool Halftone => Read(false);
    public int Transparency => Read(0);
    public ViewDetailLevel DetailLevel => Read(ViewDetailLevel.Undefined);
    public int ProjectionLineWeight => Read(InvalidPenNumber);
    public int CutLineWeight => Read(InvalidPenNumber);
    public Color ProjectionLineColor => Read(Color.InvalidColorValue);
    public Color CutLineColor => Read(Color.InvalidColorValue);
    public Color SurfaceForegroundPatternColor => Read(Color.InvalidColorValue);
    public Color SurfaceBackgroundPatternColor => Read(Color.InvalidColorValue);
    public Color CutForegroundPatternColor => Read(Color.InvalidColorValue);
    public Color CutBackgroundPatternColor => Read(Color.InvalidColorValue);
    public ElementId ProjectionLinePatternId => Read(ElementId.InvalidElementId);
    public ElementId CutLinePatternId => Read(ElementId.InvalidElementId);
    public ElementId SurfaceForegroundPatternId => Read(ElementId.InvalidElementId);
    public ElementId SurfaceBackgroundPatternId => Read(ElementId.InvalidElementId);
    public ElementId CutForegroundPatternId => Read(ElementId.InvalidElementId);
    public ElementId CutBackgroundPatternId => Read(ElementId.InvalidElementId);
    public bool IsSurfaceForegroundPatternVisible => Read(true);
    public bool IsSurfaceBackgroundPatternVisible => Read(true);
    public bool IsCutForegroundPatternVisible => Read(true);
    public bool IsCutBackgroundPatternVisible => Read(true);

    public OverrideGraphicSettings SetHalftone(bool halftone) => With(nameof(Halftone), halftone);
    public OverrideGraphicSettings SetSurfaceTransparency(int transparency) => With(nameof(Transparency), transparency);
    public OverrideGraphicSettings SetProjectionLineWeight(int lineWeight) => With(nameof(ProjectionLineWeight), lineWeight);
    public OverrideGraphicSettings SetCutLineWeight(int lineWeight) => With(nameof(CutLineWeight), lineWeight);
    public OverrideGraphicSettings SetProjectionLineColor(Color color) => With(nameof(ProjectionLineColor), color);
    public OverrideGraphicSettings SetCutLineColor(Color color) => With(nameof(CutLineColor), color);
    public OverrideGraphicSettings SetSurfaceForegroundPatternColor(Color color) => With(nameof(SurfaceForegroundPatternColor), color);
    public OverrideGraphicSettings SetCutForegroundPatternColor(Color color) => With(nameof(CutForegroundPatternColor), color);
    public OverrideGraphicSettings SetSurfaceForegroundPatternId(ElementId fillPatternId) => With(nameof(SurfaceForegroundPatternId), fillPatternId);
    public OverrideGraphicSettings SetCutForegroundPatternId(ElementId fillPatternId) => With(nameof(CutForegroundPatternId), fillPatternId);

    /// <summary>This is what a snapshot shows.</summary>
    public override string ToString() => string.Join(", ", chosen.Select(pair => $"{pair.Key}={(pair.Value as Color)?.Packed ?? pair.Value}"));

    private T Read<T>(T unset, [System.Runtime.CompilerServices.CallerMemberName] string key = null) => (T)chosen.GetValueOrDefault(key, unset);

    private OverrideGraphicSettings With(string key, object value)
    {
        chosen[key] = Require.NotNull(value);
        return this;
    }
}

public partial class ViewDisplayBackground
{
    private ViewDisplayBackground() { }

    public ViewDisplayBackgroundType Type { get; private init; } = ViewDisplayBackgroundType.None;
    public Color SkyColor { get; private init; } = Color.InvalidColorValue;
    public Color BackgroundColor { get; private init; } = Color.InvalidColorValue;
    public Color GroundColor { get; private init; } = Color.InvalidColorValue;
    internal static ViewDisplayBackground None => new();

    public static ViewDisplayBackground CreateGradient(Color skyColor, Color horizonColor, Color groundColor) =>
        new() { Type = ViewDisplayBackgroundType.Gradient, SkyColor = skyColor, BackgroundColor = horizonColor, GroundColor = groundColor };

    public override string ToString() => $"{Type} {SkyColor.Packed} {BackgroundColor.Packed} {GroundColor.Packed}";
}

public partial class RevitLinkGraphicsSettings
{
    public LinkVisibility LinkVisibilityType { get; set; } = LinkVisibility.ByHostView;
}

public partial class View
{
    public OverrideGraphicSettings GetElementOverrides(ElementId elementId) => Overrides(Require.Element<Element>(Document, elementId).Id);
    public OverrideGraphicSettings GetCategoryOverrides(ElementId categoryId) => Controller(ControlOf(categoryId)).Overrides(categoryId);
    public void SetElementOverrides(ElementId elementId, OverrideGraphicSettings overrideGraphicSettings) => Override(Require.Element<Element>(Document, elementId).Id, overrideGraphicSettings);
    public void SetCategoryOverrides(ElementId categoryId, OverrideGraphicSettings overrideGraphicSettings) => Override(categoryId, overrideGraphicSettings);
    public bool IsCategoryOverridable(ElementId categoryId) => CanCategoryBeHidden(categoryId);
    public ViewDisplayBackground GetBackground() => Get<ViewDisplayBackground>("Background") ?? ViewDisplayBackground.None;
    public void SetBackground(ViewDisplayBackground background) => Edit(Require.NotNull(background), "Background");

    public RevitLinkGraphicsSettings GetLinkOverrides(ElementId linkId)
    {
        var link = Document.Find<Element>(linkId);
        Require.Argument(link is RevitLinkInstance or RevitLinkType, "The input id is not a valid RevitLinkInstance or RevitLinkType id.");
        return link is RevitLinkType ? new RevitLinkGraphicsSettings() : null;
    }

    private string OverridesKey(ElementId id)
    {
        Require.State(AreGraphicsOverridesAllowed(), "The view type does not support Visibility/Graphics Overriddes.");
        return $"Overrides of {id}";
    }

    private OverrideGraphicSettings Overrides(ElementId id) => new(Get<OverrideGraphicSettings>(OverridesKey(id)) ?? new());
    private void Override(ElementId id, OverrideGraphicSettings settings) => Edit(new OverrideGraphicSettings(Require.NotNull(settings)), OverridesKey(id));
}
