using Autodesk.Revit.DB;

namespace ScriptHost;

/// <summary>Gives each dumped parameter a definition: a built-in one from DumpBuiltIns, or an invented one.</summary>
internal sealed class DumpParameters(Document document)
{
    private const long FirstInventedId = 1_000_000_000;

    private readonly Dictionary<Layout, InternalDefinition[]> layouts = [];
    private readonly Dictionary<(DumpedParameter, int Repeat), InternalDefinition> invented = [];
    private readonly Dictionary<(DumpedParameter, BuiltInRow), InternalDefinition> builtIn = [];

    /// <summary>All that the choice of definitions depends on. Most elements share theirs with many others.</summary>
    private readonly record struct Layout(Type Class, BuiltInCategory Category, DumpedParameter[] Parameters)
    {
        public bool Equals(Layout other) => Class == other.Class && Category == other.Category && Parameters.SequenceEqual(other.Parameters);
        public override int GetHashCode() => HashCode.Combine(Class, Category, Parameters.Length, Parameters.LastOrDefault());
    }

    public void Copy(DumpedElement line, Element element)
    {
        var layout = new Layout(element.GetType(), element.CategoryId, line.Parameters);
        if (!layouts.TryGetValue(layout, out var definitions))
            layouts[layout] = definitions = Choose(element, line.Parameters);
        element.Record.DumpedDefinitions = definitions;
        // A dump cannot tell unset text from empty text, and code must be right for both.
        var blanksAreUnset = line.Id % 2 == 0;
        for (var index = 0; index < definitions.Length; index++)
        {
            // A sheet's current revision is computed only once the sheet is given one.
            var isStored = definitions[index].Read == null || definitions[index].Key.StartsWith("SHEET_CURRENT_REVISION", StringComparison.Ordinal);
            if (isStored && !(blanksAreUnset && line.Values[index] is ""))
                element.Record.Values[definitions[index].Key] = line.Values[index];
        }
    }

    // A dump lists the parameters of one storage by rising id: the built-in ones first, then the user's.
    private InternalDefinition[] Choose(Element element, DumpedParameter[] parameters)
    {
        var definitions = new InternalDefinition[parameters.Length];
        foreach (var places in Enumerable.Range(0, parameters.Length).GroupBy(index => (parameters[index].Name, parameters[index].Storage)))
        {
            var rows = new Queue<BuiltInRow>(DumpBuiltIns.Suiting(element, parameters[places.First()]).Take(places.Count()).OrderBy(row => (long)row.Id));
            var repeat = 0;
            foreach (var index in places)
                definitions[index] = rows.TryDequeue(out var row) ? BuiltIn(parameters[index], row) : Invented(parameters[index], repeat++);
        }
        return definitions;
    }

    private InternalDefinition Invented(DumpedParameter parameter, int repeat)
    {
        var id = FirstInventedId + invented.Count;
        if (!invented.TryGetValue((parameter, repeat), out var definition))
            invented[(parameter, repeat)] = definition = Define(parameter, id, $"{parameter.Name} #{id}", SpecOf(parameter));
        return definition;
    }

    private InternalDefinition BuiltIn(DumpedParameter parameter, BuiltInRow row)
    {
        if (builtIn.TryGetValue((parameter, row), out var definition))
            return definition;
        var spec = row.Has(Trait.YesNo) ? SpecTypeId.Boolean.YesNo : SpecOf(parameter);
        definition = Define(parameter, (long)row.Id, BuiltInParameters.KeyOf(row.Id), spec);
        if (row.Has(Trait.Live))
        {
            var declared = BuiltInParameters.All.Find(candidate => candidate.BuiltInParameter == row.Id);
            (definition.Read, definition.Write, definition.Display) = (declared.Read, declared.Write, declared.Display);
            (definition.IsReadOnlyOn, definition.VariesAcrossGroups) = (declared.IsReadOnlyOn, declared.VariesAcrossGroups);
        }
        if (row.Has(Trait.ReadOnly))
            definition.IsReadOnlyOn = _ => true;
        definition.IsInPalette = !row.Has(Trait.Unlisted);
        row.Adjust?.Invoke(definition);
        return document.Application.DumpedBuiltIns[row.Id] = builtIn[(parameter, row)] = definition;
    }

    private static InternalDefinition Define(DumpedParameter parameter, long id, string key, ForgeTypeId spec) => new()
    {
        Id = new ElementId(id),
        Key = key,
        English = parameter.Name,
        Storage = parameter.Storage,
        Spec = spec,
        Group = GroupOf(parameter.Group),
    };

    // Revit's group "Other" is the empty id. The rest are spelled from the label: "Identity Data" is identityData.
    private static ForgeTypeId GroupOf(string label) => label is "Other" or ""
        ? new ForgeTypeId()
        : new ForgeTypeId($"autodesk.parameter.group:{char.ToLowerInvariant(label[0])}{string.Concat(label[1..].Where(char.IsLetterOrDigit))}-1.0.0");

    private ForgeTypeId SpecOf(DumpedParameter parameter)
    {
        if (parameter.Storage != StorageType.Double)
            return parameter.Storage switch { StorageType.String => SpecTypeId.String.Text, StorageType.Integer => SpecTypeId.Int.Integer, _ => new ForgeTypeId() };
        var (spec, unit) = DumpUnits.Of(parameter.DisplayUnit);
        document.GetUnits().Chosen.TryAdd(spec, unit);
        return spec;
    }
}
