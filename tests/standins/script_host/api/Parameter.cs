namespace Autodesk.Revit.DB;

public abstract partial class Definition
{
    public string Name => ApplicationServices.Application.Running.Localised(English, German);
    internal string English { get; init; }
    internal string German { get; init; }
    internal ForgeTypeId Spec { get; init; } = new();
    internal ForgeTypeId Group { get; set; }

    public ForgeTypeId GetDataType() => Spec;
    public ForgeTypeId GetGroupTypeId() => Group ?? (Spec == SpecTypeId.String.Text ? GroupTypeId.IdentityData : GroupTypeId.Data);
}

public static partial class GroupTypeId
{
    public static ForgeTypeId IdentityData { get; } = new("autodesk.parameter.group:identityData-1.0.0");
    public static ForgeTypeId Data { get; } = new("autodesk.parameter.group:data-1.0.0");
}

public partial class InternalDefinition : Definition
{
    internal InternalDefinition() { }

    public ElementId Id { get; internal set; }
    public BuiltInParameter BuiltInParameter => Id.Value < 0 ? (BuiltInParameter)Id.Value : BuiltInParameter.INVALID;
    public bool VariesAcrossGroups { get; internal set; }
    public bool Visible { get; internal set; } = true;

    /// <summary>Where an element keeps the value, unless Read and Write say otherwise.</summary>
    internal string Key { get; set; }
    internal bool IsLocked { get; set; }
    internal bool IsInPalette { get; set; } = true;
    internal Guid? Guid { get; set; }
    internal StorageType Storage { get; set; }
    internal Func<Element, bool> AppliesTo { get; set; }
    internal Func<Element, bool> IsPresentOn { get; set; } = _ => true;
    internal Func<Element, bool> IsReadOnlyOn { get; set; } = _ => false;
    internal Func<Element, object> Read { get; set; }
    internal Action<Element, object> Write { get; set; }
    internal Func<Element, string> Display { get; set; }

    internal static StorageType StorageOf(ForgeTypeId spec) =>
        spec.Empty() || spec == SpecTypeId.Reference.Material ? StorageType.ElementId
        : UnitUtils.IsMeasurableSpec(spec) ? StorageType.Double
        : spec == SpecTypeId.Boolean.YesNo || spec == SpecTypeId.Int.Integer ? StorageType.Integer
        : StorageType.String;
}

public partial class Parameter
{
    private readonly InternalDefinition definition;

    internal Parameter(Element element, InternalDefinition definition) => (Element, this.definition) = (element, definition);

    public Element Element { get; }
    public Definition Definition => definition;
    public ElementId Id => definition.Id;
    public StorageType StorageType => definition.Storage;
    public bool IsReadOnly => definition.IsReadOnlyOn(Element);
    public bool UserModifiable => !IsReadOnly && !definition.IsLocked;
    public bool IsShared => definition.Guid != null;
    public Guid GUID => definition.Guid ?? throw new Exceptions.InvalidOperationException("The parameter is not a shared parameter.");
    public bool HasValue => Value != null;
    internal object Value => definition.Read != null ? definition.Read(Element) : Element.Get<object>(definition.Key);

    public string AsString() => Value as string;
    public double AsDouble() => Value as double? ?? 0;
    public int AsInteger() => Value as int? ?? 0;
    public ElementId AsElementId() => Value as ElementId ?? ElementId.InvalidElementId;

    public string AsValueString() => definition.Display?.Invoke(Element) ?? Value switch
    {
        double number => UnitFormatUtils.Format(Element.Document.GetUnits(), definition.Spec, number, false),
        int flag when definition.Spec == SpecTypeId.Boolean.YesNo => flag == 0 ? Localised("No", "Nein") : Localised("Yes", "Ja"),
        ElementId id => Element.Document.Find<Element>(id)?.Name ?? Category.GetCategory(Element.Document, id)?.Name ?? Localised("None", "Keine"),
        var other => other?.ToString(),
    };

    public ForgeTypeId GetUnitTypeId()
    {
        Require.State(StorageType == StorageType.Double, "This parameter is not of value type.");
        return Element.Document.GetUnits().GetFormatOptions(definition.Spec).GetUnitTypeId();
    }

    public bool Set(string value) => Store(StorageType.String, value ?? "");
    public bool Set(ElementId value) => Store(StorageType.ElementId, Require.NotNull(value));
    public bool Set(int value) => StorageType == StorageType.Double ? Set((double)value) : Store(StorageType.Integer, value);

    public bool Set(double value)
    {
        Require.Argument(double.IsFinite(value), "Value must be a finite number.");
        return Store(StorageType.Double, value);
    }

    public bool SetValueString(string valueString) => StorageType switch
    {
        StorageType.Double => UnitFormatUtils.TryParse(Element.Document.GetUnits(), definition.Spec, valueString, out var number) && Set(number),
        StorageType.Integer => int.TryParse(valueString, out var whole) && Set(whole),
        _ => false,
    };

    public bool ClearValue() => throw new Exceptions.InvalidOperationException("Cannot call ClearValue if HideWhenNoValue is false.");

    private string Localised(string english, string german) => Element.Document.Application.Localised(english, german);

    private bool Store(StorageType storage, object value)
    {
        Require.State(!IsReadOnly, "The parameter is read-only.");
        if (storage != StorageType)
            return false;
        if (definition.Write != null)
            definition.Write(Element, value);
        else
            Element.Edit(value, definition.Key);
        if (!definition.VariesAcrossGroups)
            Group.NoteEditOf(Element);
        return true;
    }
}

public partial class ParameterSet : ApiCollection<Parameter>
{
    internal ParameterSet(IEnumerable<Parameter> items) : base(items) { }
}

public partial class ParameterMap : ApiCollection<Parameter>
{
    internal ParameterMap(IEnumerable<Parameter> items) : base(items) { }

    public bool Contains(string key) => Items.Any(parameter => parameter.Definition.Name == key);
    public Parameter get_Item(string key) => Items.Find(parameter => parameter.Definition.Name == key) ?? throw new Exceptions.ArgumentException($"There is no parameter named {key}.");
}

public partial class Element
{
    public ParameterSet Parameters => new(Matching(definition => definition.Visible));
    public ParameterMap ParametersMap => new(Parameters.Items);

    public IList<Parameter> GetOrderedParameters() => [.. Matching(definition => definition.Visible && definition.IsInPalette)];
    public IList<Parameter> GetParameters(string name) => [.. Matching(definition => definition.Visible && definition.Name == Require.NotNull(name))];
    public Parameter LookupParameter(string name) => GetParameters(name).FirstOrDefault();
    public Parameter get_Parameter(BuiltInParameter parameterId) => ParameterById((long)parameterId);
    public Parameter get_Parameter(Guid guid) => Matching(definition => definition.Guid == guid).FirstOrDefault();
    public Parameter get_Parameter(Definition definition) => Matching(candidate => candidate.Id == (definition as InternalDefinition)?.Id).FirstOrDefault();

    internal Parameter ParameterById(long id) => Matching(definition => definition.Id.Value == id).FirstOrDefault();
    internal object Stored(BuiltInParameter parameter) => Get<object>(BuiltInParameters.KeyOf(parameter));
    internal double StoredNumber(BuiltInParameter parameter) => Stored(parameter) as double? ?? 0;
    internal void Store(BuiltInParameter parameter, object value) => Put(value, BuiltInParameters.KeyOf(parameter));

    private IEnumerable<Parameter> Matching(Func<InternalDefinition, bool> test) =>
        Document.DefinitionsFor(this).Where(definition => test(definition) && definition.IsPresentOn(this)).Select(definition => new Parameter(this, definition));
}

public partial class Document
{
    private readonly Dictionary<(Type, BuiltInCategory, ElementId), InternalDefinition[]> definitions = [];
    private readonly List<ParameterElement> parameterElements = [];

    public BindingMap ParameterBindings => new(parameterElements.Where(element => element.IsValidObject && element.Binding != null)) { Document = this };

    /// <summary>AppliesTo may depend on an element's class, category and type alone; IsPresentOn on anything.</summary>
    internal IEnumerable<InternalDefinition> DefinitionsFor(Element element)
    {
        if (element.Record.DumpedDefinitions is { } dumped)
            return dumped.Concat(parameterElements.Where(added => added.IsValidObject && added.Definition.AppliesTo(element)).Select(added => added.Definition));
        var key = (element.GetType(), element.CategoryId, element is FamilySymbol ? element.Id : element.TypeId);
        if (!definitions.TryGetValue(key, out var found))
        {
            var all = BuiltInParameters.All.Concat(parameterElements.Select(parameter => parameter.Definition));
            definitions[key] = found = [.. all.Where(definition => definition.AppliesTo(element))];
        }
        return found.Where(definition => definition.Id.Value < 0 || Elements.ContainsKey(definition.Id.Value));
    }

    /// <summary>Adds a project or family parameter; with a GUID, a shared one.</summary>
    internal InternalDefinition Define(long id, string name, ForgeTypeId spec, Func<Element, bool> appliesTo, Guid? guid = null)
    {
        var definition = new InternalDefinition
        {
            Id = new ElementId(id),
            English = name,
            Key = $"{name} #{id}",
            Spec = spec,
            Storage = InternalDefinition.StorageOf(spec),
            Guid = guid,
            AppliesTo = appliesTo,
        };
        var element = guid == null ? new ParameterElement() : new SharedParameterElement();
        element.Definition = definition;
        element.Name = name;
        parameterElements.Add(Add(element, id));
        definitions.Clear();
        return definition;
    }

    internal InternalDefinition Bind(long id, string name, ForgeTypeId spec, BuiltInCategory[] categories, bool toTypes = false, Guid? guid = null)
    {
        var definition = Define(id, name, spec, element => element is ElementType == toTypes && categories.Contains(element.CategoryId), guid);
        var bound = new CategorySet(categories.Select(Settings.Categories.Find));
        parameterElements[^1].Binding = toTypes ? new TypeBinding(bound) : new InstanceBinding(bound);
        return definition;
    }
}
