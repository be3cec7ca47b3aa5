using System.IO;

namespace Autodesk.Revit.ApplicationServices
{
    public partial class Application
    {
        public string SharedParametersFilename { get; set; } = "";

        public DB.DefinitionFile OpenSharedParameterFile() => File.Exists(SharedParametersFilename) ? new(SharedParametersFilename) : null;
    }
}

namespace Autodesk.Revit.DB
{
    public partial class ExternalDefinition : Definition
    {
        public Guid GUID { get; internal init; }
    }

    public partial class ExternalDefinitionCreationOptions(string name, ForgeTypeId dataType)
    {
        public Guid GUID { get; set; } = Guid.NewGuid();
        internal ExternalDefinition Definition => new() { English = name, Spec = dataType, GUID = GUID };
    }

    /// <summary>Reads the GROUP and PARAM rows of Revit's tab-separated file, and appends to it at once.</summary>
    public partial class DefinitionFile(string path)
    {
        internal static readonly Dictionary<string, ForgeTypeId> Specs = new()
        {
            ["TEXT"] = SpecTypeId.String.Text, ["LENGTH"] = SpecTypeId.Length, ["YESNO"] = SpecTypeId.Boolean.YesNo, ["NUMBER"] = SpecTypeId.Number,
        };

        public DefinitionGroups Groups => new(this);

        internal IEnumerable<string[]> Rows(string kind) => File.ReadAllLines(path).Select(line => line.Split('\t')).Where(row => row[0] == kind);
        internal void Append(params object[] row) => File.AppendAllLines(path, [string.Join("\t", row)]);
    }

    public partial class DefinitionGroups(DefinitionFile file) : IEnumerable<DefinitionGroup>
    {
        public DefinitionGroup Create(string name)
        {
            file.Append("GROUP", this.Count() + 1, name);
            return this.Last();
        }

        public IEnumerator<DefinitionGroup> GetEnumerator() => file.Rows("GROUP").Select(row => new DefinitionGroup { Definitions = new(file, row[1]) }).GetEnumerator();
        System.Collections.IEnumerator System.Collections.IEnumerable.GetEnumerator() => GetEnumerator();
    }

    public partial class DefinitionGroup
    {
        public Definitions Definitions { get; internal init; }
    }

    public partial class Definitions(DefinitionFile file, string group) : IEnumerable<Definition>
    {
        public Definition Create(ExternalDefinitionCreationOptions option)
        {
            var created = option.Definition;
            file.Append("PARAM", created.GUID, created.English, DefinitionFile.Specs.FirstOrDefault(spec => spec.Value == created.Spec).Key, "", group);
            return created;
        }

        public IEnumerator<Definition> GetEnumerator() => file.Rows("PARAM").Where(row => row[5] == group)
            .Select(row => new ExternalDefinition { GUID = new(row[1]), English = row[2], Spec = DefinitionFile.Specs[row[3]] }).GetEnumerator();
        System.Collections.IEnumerator System.Collections.IEnumerable.GetEnumerator() => GetEnumerator();
    }

    public static partial class ParameterUtils
    {
        public static IList<ForgeTypeId> GetAllBuiltInGroups() => [GroupTypeId.Data, GroupTypeId.IdentityData];
    }

    public static partial class LabelUtils
    {
        public static string GetLabelForGroup(ForgeTypeId groupTypeId) => groupTypeId == GroupTypeId.Data
            ? ApplicationServices.Application.Running.Localised("Data", "Daten")
            : ApplicationServices.Application.Running.Localised("Identity Data", "ID-Daten");
    }

    public partial class CategorySet
    {
        public CategorySet() : base([]) { }

        public bool Insert(Category item)
        {
            if (Contains(item))
                return false;
            Items.Add(item);
            return true;
        }
    }

    public partial class InternalDefinition
    {
        /// <summary>Lengths, numbers and Yes/No cannot vary in Revit's own dialog.</summary>
        public ICollection<ElementId> SetAllowVaryBetweenGroups(Document document, bool allowVaryBetweenGroups)
        {
            Require.Argument(!allowVaryBetweenGroups || !new[] { SpecTypeId.Length, SpecTypeId.Number, SpecTypeId.Boolean.YesNo }.Contains(Spec), "This parameter does not support the specified value of allowVaryBetweenGroups.");
            document.BeginChange();
            var before = VariesAcrossGroups;
            document.History.Record(ChangeKind.Modified, Id.Value, () => VariesAcrossGroups = before);
            VariesAcrossGroups = allowVaryBetweenGroups;
            return [];
        }
    }

    public partial class BindingMap
    {
        internal Document Document { get; init; }

        public bool Insert(Definition key, Binding item, ForgeTypeId groupTypeId) => Document.Rebind(key, (ElementBinding)item, groupTypeId, bound: false);
        public bool ReInsert(Definition key, Binding item, ForgeTypeId groupTypeId) => Document.Rebind(key, (ElementBinding)item, groupTypeId, bound: true);
    }

    public partial class Document
    {
        internal bool RebindingLosesValues { get; set; }

        /// <summary>False unless it is `bound` now, or is not. What the new binding leaves out loses its values.</summary>
        internal bool Rebind(Definition key, ElementBinding binding, ForgeTypeId group, bool bound)
        {
            var categories = binding.Categories.Items;
            Require.Argument(categories.All(category => category.AllowsBoundParameters), "A category does not allow bound parameters.");
            var guid = (key as ExternalDefinition)?.GUID;
            var element = parameterElements.Find(each => each.IsValidObject && (each.Definition == key || guid != null && each.Definition.Guid == guid));
            if (element?.Binding != null != bound)
                return false;
            BeginChange();
            if (element == null)
            {
                Define(NextId++, key.English, key.Spec, _ => false, guid);
                element = parameterElements[^1];
            }
            var definition = element.Definition;
            void Apply((ElementBinding, Func<Element, bool>, ForgeTypeId) state)
            {
                (element.Binding, definition.AppliesTo, definition.Group) = state;
                definitions.Clear();
            }
            var before = (element.Binding, definition.AppliesTo, definition.Group);
            History.Record(ChangeKind.Modified, element.Id.Value, () => Apply(before));
            Apply((binding, holder => holder is ElementType == binding is TypeBinding && categories.Any(category => category.BuiltInCategory == holder.CategoryId), group));
            foreach (var holder in Elements.Values.Where(holder => holder.Get<object>(definition.Key) != null && (RebindingLosesValues || !definition.AppliesTo(holder))))
                holder.Put(null, definition.Key);
            return true;
        }
    }
}
