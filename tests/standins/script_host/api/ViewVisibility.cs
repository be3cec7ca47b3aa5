using System.Runtime.CompilerServices;
using static Autodesk.Revit.DB.BuiltInParameter;

namespace Autodesk.Revit.DB;

/// <summary>Settings that a template can control are read from the template, and cannot be set on the view.</summary>
public partial class View
{
    private static readonly BuiltInParameter[] TemplateParameters =
    [
        VIEW_SCALE, VIEW_DETAIL_LEVEL, VIEW_DISCIPLINE, MODEL_GRAPHICS_STYLE, VIS_GRAPHICS_MODEL, VIS_GRAPHICS_ANNOTATION,
        VIS_GRAPHICS_ANALYTICAL_MODEL, VIS_GRAPHICS_IMPORT, VIS_GRAPHICS_POINT_CLOUDS, VIS_GRAPHICS_FILTERS, VIS_GRAPHICS_WORKSETS,
        VIEW_SCHEMA_SETTING_FOR_BUILDING,
    ];

    public int Scale { get => Setting<int?>(VIEW_SCALE) ?? 100; set => Change(VIEW_SCALE, value); }
    public ViewDetailLevel DetailLevel { get => IsGraphical ? Setting<ViewDetailLevel?>(VIEW_DETAIL_LEVEL) ?? ViewDetailLevel.Coarse : ViewDetailLevel.Undefined; set => Change(VIEW_DETAIL_LEVEL, value); }
    public DisplayStyle DisplayStyle { get => IsGraphical ? Setting<DisplayStyle?>(MODEL_GRAPHICS_STYLE) ?? DisplayStyle.HLR : DisplayStyle.Undefined; set => Change(MODEL_GRAPHICS_STYLE, value); }
    public bool AreModelCategoriesHidden { get => Setting<bool>(VIS_GRAPHICS_MODEL); set => Change(VIS_GRAPHICS_MODEL, value); }
    public bool AreAnnotationCategoriesHidden { get => Setting<bool>(VIS_GRAPHICS_ANNOTATION); set => Change(VIS_GRAPHICS_ANNOTATION, value); }
    public bool AreAnalyticalModelCategoriesHidden { get => Setting<bool>(VIS_GRAPHICS_ANALYTICAL_MODEL); set => Change(VIS_GRAPHICS_ANALYTICAL_MODEL, value); }
    public bool AreImportCategoriesHidden { get => Setting<bool>(VIS_GRAPHICS_IMPORT); set => Change(VIS_GRAPHICS_IMPORT, value); }
    public bool ArePointCloudsHidden { get => Setting<bool>(VIS_GRAPHICS_POINT_CLOUDS); set => Change(VIS_GRAPHICS_POINT_CLOUDS, value); }

    public ViewDiscipline Discipline
    {
        get
        {
            Require.State(HasViewDiscipline(), "View must have a Discipline property.");
            return Setting<ViewDiscipline?>(VIEW_DISCIPLINE) ?? ViewDiscipline.Architectural;
        }
        set => Change(VIEW_DISCIPLINE, value);
    }

    public ElementId ViewTemplateId
    {
        get => Template?.Id ?? ElementId.InvalidElementId;
        set
        {
            Require.Argument(value == ElementId.InvalidElementId || IsValidViewTemplate(value), "The viewTemplateId is not a valid view template for this view.");
            Document.BeginChange();
            // A view that loses its template keeps the settings that it had from it.
            foreach (var setting in Template?.Get<(BuiltInParameter Control, string Key)[]>("Settings") ?? [])
            {
                if (Controller(setting.Control) != this)
                    Keep(setting.Control, setting.Key, Template.Get<object>(setting.Key));
            }
            Put(value);
        }
    }

    internal ElementId[] HiddenIds { get => Get<ElementId[]>() ?? []; set => Put(value); }
    private ElementId[] IsolatedIds { get => Get<ElementId[]>(); set => Put(value); }
    private ElementId[] TemporarilyHiddenIds { get => Get<ElementId[]>(); set => Put(value); }
    private View Template => Document.Find<View>(GetId(nameof(ViewTemplateId)));

    public bool HasViewDiscipline() => IsGraphical;
    public bool HasDetailLevel() => IsGraphical;
    public bool HasDisplayStyle() => IsGraphical;
    public bool AreGraphicsOverridesAllowed() => this is not TableView;
    public bool IsValidViewTemplate(ElementId templateId) => Document.Find<View>(templateId) is { IsTemplate: true } template && template.IsGraphical == IsGraphical;
    public IList<ElementId> GetTemplateParameterIds() => [.. TemplateParameters.Select(parameter => new ElementId(parameter))];
    public ICollection<ElementId> GetNonControlledTemplateParameterIds() => [.. Get<ElementId[]>("NonControlled") ?? []];
    public void SetNonControlledTemplateParameterIds(ICollection<ElementId> newSet) => Edit(newSet.ToArray(), "NonControlled");

    public bool CanCategoryBeHidden(ElementId elementId) =>
        AreGraphicsOverridesAllowed() && Category.GetCategory(Document, elementId) is { CategoryType: not CategoryType.Internal } category
        && category.BuiltInCategory is not (BuiltInCategory.OST_Sheets or BuiltInCategory.OST_Materials or BuiltInCategory.OST_ProjectInformation);

    public bool GetCategoryHidden(ElementId categoryId) => Setting<bool>(ControlOf(categoryId), $"Category {categoryId} hidden");

    public void SetCategoryHidden(ElementId categoryId, bool hide)
    {
        Require.Argument(CanCategoryBeHidden(categoryId), "Category cannot be hidden.");
        Change(ControlOf(categoryId), hide, $"Category {categoryId} hidden");
    }

    public ICollection<ElementId> GetFilters()
    {
        Require.State(AreGraphicsOverridesAllowed(), "The view type does not support Visibility/Graphics Overriddes.");
        return [.. (Setting<ElementId[]>(VIS_GRAPHICS_FILTERS, "Filters") ?? []).Where(id => Document.Elements.ContainsKey(id.Value))];
    }

    public IList<ElementId> GetOrderedFilters() => [.. GetFilters()];
    public bool IsFilterApplied(ElementId filterElementId) => GetFilters().Contains(filterElementId);
    public void AddFilter(ElementId filterElementId) => Change(VIS_GRAPHICS_FILTERS, (ElementId[])[.. GetFilters(), Require.Element<FilterElement>(Document, filterElementId).Id], "Filters");
    public bool GetFilterVisibility(ElementId filterElementId) => Setting<bool?>(VIS_GRAPHICS_FILTERS, FilterKey(filterElementId, "visible")) ?? true;
    public void SetFilterVisibility(ElementId filterElementId, bool visibility) => Change(VIS_GRAPHICS_FILTERS, visibility, FilterKey(filterElementId, "visible"));
    public bool GetIsFilterEnabled(ElementId filterElementId) => Setting<bool?>(VIS_GRAPHICS_FILTERS, FilterKey(filterElementId, "enabled")) ?? true;
    public void SetIsFilterEnabled(ElementId filterElementId, bool enable) => Change(VIS_GRAPHICS_FILTERS, enable, FilterKey(filterElementId, "enabled"));

    public WorksetVisibility GetWorksetVisibility(WorksetId worksetId) => Setting<WorksetVisibility?>(VIS_GRAPHICS_WORKSETS, WorksetKey(worksetId)) ?? WorksetVisibility.UseGlobalSetting;
    public void SetWorksetVisibility(WorksetId worksetId, WorksetVisibility visible) => Change(VIS_GRAPHICS_WORKSETS, visible, WorksetKey(worksetId));

    public bool IsWorksetVisible(WorksetId worksetId) => GetWorksetVisibility(worksetId) switch
    {
        WorksetVisibility.UseGlobalSetting => Document.GetWorksetTable().GetWorkset(worksetId).IsVisibleByDefault,
        var chosen => chosen == WorksetVisibility.Visible,
    };

    public void HideElements(ICollection<ElementId> elementIdSet) => Edit(HiddenIds.Union(elementIdSet).ToArray(), nameof(HiddenIds));
    public void UnhideElements(ICollection<ElementId> elementIdSet) => Edit(HiddenIds.Except(elementIdSet).ToArray(), nameof(HiddenIds));
    public bool CanUseTemporaryVisibilityModes() => !IsTemplate && AreGraphicsOverridesAllowed();
    public bool IsTemporaryHideIsolateActive() => IsolatedIds != null || TemporarilyHiddenIds != null;
    public bool IsTemporaryViewPropertiesModeEnabled() => false;
    public bool IsInTemporaryViewMode(TemporaryViewMode mode) => mode == TemporaryViewMode.TemporaryHideIsolate && IsTemporaryHideIsolateActive();
    public WorksharingDisplayMode GetWorksharingDisplayMode() => WorksharingDisplayMode.Off;
    public void IsolateElementTemporary(ElementId elementId) => IsolateElementsTemporary([elementId]);

    // Isolating again narrows what is already isolated.
    public void IsolateElementsTemporary(ICollection<ElementId> elementIds) => Edit((IsolatedIds?.Intersect(elementIds) ?? elementIds).ToArray(), nameof(IsolatedIds));
    public void HideElementsTemporary(ICollection<ElementId> elementIdSet) => Edit(elementIdSet.Union(TemporarilyHiddenIds ?? []).ToArray(), nameof(TemporarilyHiddenIds));

    public bool IsElementVisibleInTemporaryViewMode(TemporaryViewMode mode, ElementId id) => IsolatedIds?.Contains(id) != false && TemporarilyHiddenIds?.Contains(id) != true;

    public void DisableTemporaryViewMode(TemporaryViewMode mode)
    {
        Document.BeginChange();
        if (IsInTemporaryViewMode(mode))
            IsolatedIds = TemporarilyHiddenIds = null;
    }

    /// <summary>A plan shows what is on its level or in its view range, and other model views show all levels. Nothing is cropped.</summary>
    internal virtual bool Shows(Element element)
    {
        var drawn = element.ViewSpecific
            ? element.OwnerViewId == Id
            : this is ViewPlan or View3D or ViewSection && element switch
            {
                Level => this is not ViewPlan,
                Grid => this is not View3D,
                Area area => area.Point != null && area.LevelId == GenLevelId && area.SchemeId == GetId("SchemeId"),
                SpatialElement room => room.Point != null && room.LevelId == GenLevelId,
                HostObject or FamilyInstance or Group or Architecture.Railing or Architecture.Stairs => this is not ViewPlan || element.LevelId == GenLevelId || IsInViewRange(element),
                _ => element is ModelCurve { CategoryId: not BuiltInCategory.OST_SketchLines } or RevitLinkInstance or ImportInstance or PointCloudInstance,
            };
        return drawn && !IsHiding(element);
    }

    /// <summary>The bottom and the top, in feet. Only the floor plans of a dump have one.</summary>
    internal double[] ViewRange { get => Get<double[]>(); set => Put(value); }

    private bool IsInViewRange(Element element) =>
        ViewRange is [var bottom, var top] && element.get_BoundingBox(null) is { } box && box.Max.Z > bottom + 0.01 && box.Min.Z < top;

    private bool IsHiding(Element element) =>
        element.IsHidden(this)
        || !IsElementVisibleInTemporaryViewMode(TemporaryViewMode.TemporaryHideIsolate, element.Id)
        || element.Category is { } category && (GetCategoryHidden(category.Id) || (category.CategoryType == CategoryType.Annotation ? AreAnnotationCategoriesHidden : AreModelCategoriesHidden))
        || Document.IsWorkshared && !IsWorksetVisible(element.WorksetId)
        || GetFilters().Any(id => GetIsFilterEnabled(id) && !GetFilterVisibility(id) && Document.Find<FilterElement>(id).Selects(element));

    private BuiltInParameter ControlOf(ElementId categoryId)
    {
        var category = Category.GetCategory(Document, categoryId);
        Require.Argument(category != null, "categoryId does not correspond to a Category.");
        return category.CategoryType == CategoryType.Annotation ? VIS_GRAPHICS_ANNOTATION : VIS_GRAPHICS_MODEL;
    }

    private string FilterKey(ElementId id, string setting)
    {
        Require.Argument(IsFilterApplied(id), "Filter is not applied to the view.");
        return $"Filter {id} {setting}";
    }

    private string WorksetKey(WorksetId id)
    {
        Require.Argument(Document.GetWorksetTable().GetWorkset(id) != null, "There is no workset with this Id in the document associated with this view.");
        return $"Workset {id}";
    }

    private View Controller(BuiltInParameter control) => Template is { } template && !template.GetNonControlledTemplateParameterIds().Contains(new ElementId(control)) ? template : this;
    private T Setting<T>(BuiltInParameter control, [CallerMemberName] string key = null) => Controller(control).Get<T>(key);

    private void Change(BuiltInParameter control, object value, [CallerMemberName] string key = null)
    {
        Require.State(Controller(control) == this, "The setting is controlled by the view's template and cannot be modified.");
        Document.BeginChange();
        Keep(control, key, value);
    }

    private void Keep(BuiltInParameter control, string key, object value)
    {
        Put(value, key);
        if (IsTemplate)
            Put((Get<(BuiltInParameter, string)[]>("Settings") ?? []).Union([(control, key)]).ToArray(), "Settings");
    }
}
