namespace Autodesk.Revit.DB;

public abstract partial class TableView : View
{
    public string GetCellText(SectionType sectionType, int row, int column)
    {
        var cells = Cells(sectionType);
        Require.Argument(row >= 0 && row < cells.Count && column >= 0 && column < cells[row].Length, "The given row or column number is invalid.");
        return cells[row][column];
    }

    internal abstract List<string[]> Cells(SectionType section);
}

/// <summary>The body is a row of headings and then one row for each element, by id.</summary>
public partial class ViewSchedule : TableView
{
    internal ViewSchedule() { }

    public ScheduleDefinition Definition => new(this);
    public bool IsTitleblockRevisionSchedule { get => Get<bool>(); internal set => Put(value); }
    public bool IsInternalKeynoteSchedule => false;
    internal BuiltInCategory Listed { get => Get<BuiltInCategory>(); set => Put(value); }
    internal ElementId[] FieldIds { get => Get<ElementId[]>() ?? []; set => Put(value); }
    internal override BuiltInCategory DefaultCategory => BuiltInCategory.OST_Schedules;

    public static ViewSchedule CreateSchedule(Document document, ElementId categoryId)
    {
        var category = Category.GetCategory(document, categoryId);
        Require.Argument(category?.AllowsBoundParameters == true, "categoryId is not a valid category for a regular schedule.");
        var name = FreeName(document, ViewType.Schedule, number => $"{category.Name} Schedule {number}");
        return AddNew(document, new ViewSchedule { Name = name, ViewType = ViewType.Schedule, Listed = category.BuiltInCategory });
    }

    /// <summary>Not part of the model, so a refresh is no change. Until then, the body has no elements.</summary>
    internal bool IsStale { get => Document.StaleSchedules.Contains(Id); set => _ = value ? Document.StaleSchedules.Add(Id) : Document.StaleSchedules.Remove(Id); }

    public TableData GetTableData() => new(this);
    public bool IsDataOutOfDate() => IsStale;
    public bool RefreshData() => !(IsStale &= Get<bool>("CannotRefresh"));

    internal override bool Shows(Element element) => Listed != BuiltInCategory.INVALID && element.CategoryId == Listed && element is not DB.ElementType;

    internal InternalDefinition DefinitionOf(ElementId field) =>
        Document.Find<ParameterElement>(field)?.Definition ?? BuiltInParameters.All.First(definition => definition.Id == field);

    internal override List<string[]> Cells(SectionType section) => section switch
    {
        SectionType.Header => [[Name]],
        SectionType.Body => [[.. FieldIds.Select(field => DefinitionOf(field).Name)], .. Document.Elements.Values.Where(element => !IsStale && Shows(element)).Select(Row)],
        _ => [],
    };

    private string[] Row(Element element) =>
        [.. FieldIds.Select(field => (element.ParameterById(field.Value) ?? element.ElementType?.ParameterById(field.Value))?.AsValueString() ?? "")];
}

public partial class ScheduleSheetInstance : Element
{
    internal ScheduleSheetInstance() { }

    public ElementId ScheduleId { get => GetId(); internal set => Put(value); }
    public bool IsTitleblockRevisionSchedule => Document.Find<ViewSchedule>(ScheduleId)?.IsTitleblockRevisionSchedule == true;
    internal override IEnumerable<ElementId> Supports => [OwnerViewId, ScheduleId];
}

public partial class Document
{
    internal HashSet<ElementId> StaleSchedules { get; } = [];
}

public partial class TableData
{
    private readonly TableView view;

    internal TableData(TableView view) => this.view = view;

    public TableSectionData GetSectionData(SectionType sectionType) => new(view.Cells(sectionType));
}

public partial class TableSectionData
{
    internal TableSectionData(List<string[]> cells) => (NumberOfRows, NumberOfColumns) = (cells.Count, cells.FirstOrDefault()?.Length ?? 0);

    public int NumberOfRows { get; }
    public int NumberOfColumns { get; }
    public int FirstRowNumber => 0;
    public int FirstColumnNumber => 0;
    public int LastRowNumber => NumberOfRows - 1;
    public int LastColumnNumber => NumberOfColumns - 1;
}

public partial class ScheduleDefinition
{
    private readonly ViewSchedule schedule;

    internal ScheduleDefinition(ViewSchedule schedule) => this.schedule = schedule;

    public ElementId CategoryId => new(schedule.Listed);
    public bool ShowHeaders => true;
    public bool ShowTitle => true;
    public bool IsItemized => true;
    public bool IsKeySchedule => false;

    public int GetFieldCount() => schedule.FieldIds.Length;
    public IList<ScheduleFieldId> GetFieldOrder() => [.. Enumerable.Range(0, GetFieldCount()).Select(index => new ScheduleFieldId(index))];
    public ScheduleField GetField(ScheduleFieldId fieldId) => GetField(fieldId.IntegerValue);
    public ScheduleField GetField(int index) => new(schedule.DefinitionOf(schedule.FieldIds[index]));

    public ScheduleField AddField(ScheduleFieldType fieldType, ElementId parameterId)
    {
        schedule.Edit((ElementId[])[.. schedule.FieldIds, parameterId], nameof(schedule.FieldIds));
        return GetField(GetFieldCount() - 1);
    }
}

public partial class ScheduleFieldId(int id)
{
    public int IntegerValue => id;
}

public partial class ScheduleField
{
    private readonly InternalDefinition definition;

    internal ScheduleField(InternalDefinition definition) => this.definition = definition;

    public ElementId ParameterId => definition.Id;
    public string ColumnHeading => definition.Name;
    public bool IsHidden => false;

    public string GetName() => ColumnHeading;
    public ForgeTypeId GetSpecTypeId() => definition.Storage == StorageType.Double ? definition.Spec : new ForgeTypeId();
    public FormatOptions GetFormatOptions() => new();
}
