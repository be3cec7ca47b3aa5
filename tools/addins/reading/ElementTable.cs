using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // The main primitive: some facts and parameters of some elements, column by column.
    sealed class ElementTable
    {
        static readonly Type[] Classes =
        {
            typeof(AreaScheme), typeof(CADLinkType), typeof(DesignOption), typeof(ElementType),
            typeof(Family), typeof(Grid), typeof(GroupType), typeof(ImageInstance), typeof(ImageType),
            typeof(ImportInstance), typeof(Level), typeof(RevitLinkInstance), typeof(RevitLinkType),
            typeof(View), typeof(ViewSheet),
        };

        readonly Reading reading;
        readonly Document document;
        readonly Data question;
        readonly View view;

        public ElementTable(Reading reading, Data question)
        {
            this.reading = reading;
            this.question = question;
            document = reading.Document;
            view = question.Has("view")
                ? (View)Lookup.Element(document, "view", question["view"].Text)
                : null;
        }

        public object Read()
        {
            var readers = question["facts"].Items
                .Select(name => ElementFacts.Reader(reading, view, name.Text))
                .ToList();
            var facts = readers.Select(reader => new Column()).ToList();
            var parameters = question["parameters"].Items
                .Select(name => new ParameterColumn(reading, name.Text, !question["instanceOnly"].Flag))
                .ToList();
            int count = 0;
            foreach (Element element in Narrow(Collect()))
            {
                reading.CheckTime(count++);
                for (int index = 0; index < readers.Count; index++)
                {
                    facts[index].Add(Unreadable.Guard(() => readers[index](element)));
                }
                parameters.ForEach(column => column.Add(element));
            }
            return new
            {
                count,
                facts = facts.Select(column => column.Packed()),
                parameters = parameters.Select(column => column.Packed()),
                catalog = question["mayBeAbsent"].Flag || parameters.All(column => column.Found)
                    ? null
                    : Catalog(reading),
            };
        }

        IEnumerable<Element> Collect()
        {
            if (question.Has("named"))
            {
                Data named = question["named"];
                return new[] { Lookup.Element(document, named["kind"].Text, named["name"].Text) };
            }
            if (question.Has("ids"))
            {
                return question["ids"].Items.Select(id => Lookup.ById(document, id.Long));
            }
            if (question.Has("partsOf"))
            {
                Element whole = Lookup.ById(document, question["partsOf"].Long);
                var parts = (whole as Group)?.GetMemberIds()
                    ?? (whole as FamilyInstance)?.GetSubComponentIds();
                return Existing(parts ?? new List<ElementId>());
            }
            if (question["warned"].Flag)
            {
                return Existing(reading.Warnings.Select(group => group.Key));
            }
            if (view != null && !FilteredElementCollector.IsViewValidForElementIteration(document, view.Id))
            {
                throw new ToolFailure(
                    "invalid_arguments",
                    $"'{view.Name}' is a {view.ViewType} view, which shows no elements.");
            }
            var collector = view == null
                ? new FilteredElementCollector(document)
                : new FilteredElementCollector(document, view.Id);
            if (question.Has("class"))
            {
                Type wanted = Classes.First(type => type.Name == question["class"].Text);
                return wanted == typeof(ElementType)
                    ? collector.WhereElementIsElementType()
                    : collector.OfClass(wanted);
            }
            if (question.Has("categories"))
            {
                var categories = question["categories"].Items
                    .Select(wanted => Lookup.Category(document, wanted));
                collector.WherePasses(new ElementMulticategoryFilter(categories.Distinct().ToList()));
            }
            if (question.Has("workset"))
            {
                Workset workset = Lookup.Workset(document, question["workset"].Text);
                collector.WherePasses(new ElementWorksetFilter(workset.Id));
            }
            return collector.WhereElementIsNotElementType();
        }

        IEnumerable<Element> Existing(IEnumerable<ElementId> ids)
        {
            return ids.Select(id => document.GetElement(id)).Where(element => element != null);
        }

        // Done here and not in Python, so that no parameter is read from an element that is not wanted.
        IEnumerable<Element> Narrow(IEnumerable<Element> elements)
        {
            void Keep(string key, string kind, Func<Element, ElementId> idOf)
            {
                if (question.Has(key))
                {
                    ElementId wanted = Lookup.Element(document, kind, question[key].Text).Id;
                    elements = elements.Where(element => idOf(element) == wanted);
                }
            }

            void KeepTypes(string key, Func<ElementType, string> nameOf)
            {
                if (question.Has(key))
                {
                    string name = question[key].Text;
                    var types = new FilteredElementCollector(document).WhereElementIsElementType()
                        .OfType<ElementType>().ToList();
                    var wanted = new HashSet<ElementId>(
                        types.Where(type => Lookup.Same(nameOf(type), name)).Select(type => type.Id));
                    if (wanted.Count == 0)
                    {
                        throw Lookup.Unknown(key, name, types.Select(nameOf));
                    }
                    elements = elements.Where(element => wanted.Contains(element.GetTypeId()));
                }
            }

            KeepTypes("family", type => type.FamilyName);
            KeepTypes("type", type => type.Name);
            Keep("level", "level", Facts.LevelId);
            Keep("phase", "phase", Facts.PhaseId);
            Keep("areaScheme", "area scheme", element => (element as Area)?.AreaScheme.Id);
            return elements;
        }

        // The parameters of one element of each shape, as [description, English name, categories].
        public static object Catalog(Reading reading)
        {
            var shapes = new HashSet<(Type, ElementId, object)>();
            var found = new Dictionary<(ElementId, bool), object[]>();
            int count = 0;
            var elements = new FilteredElementCollector(reading.Document).WhereElementIsNotElementType();
            foreach (Element element in elements)
            {
                reading.CheckTime(count++);
                if (!shapes.Add(Parameters.Shape(element)))
                {
                    continue;
                }
                foreach (bool onType in new[] { false, true })
                {
                    Element owner = onType ? reading.Shared(element.GetTypeId()) : element;
                    foreach (Parameter parameter in Parameters.On(owner))
                    {
                        if (!found.TryGetValue((parameter.Id, onType), out var entry))
                        {
                            object description = reading.Parameters.Describe(parameter, onType);
                            string english = reading.Parameters.Facts(parameter).EnglishName;
                            entry = new[] { description, english, new HashSet<string>() };
                            found[(parameter.Id, onType)] = entry;
                        }
                        ((HashSet<string>)entry[2]).Add(element.Category?.Name);
                    }
                }
            }
            return found.Values;
        }
    }

    // Each distinct value crosses the wire once; `codes` says which one each row has.
    sealed class Column
    {
        static readonly object Null = new object();
        readonly List<object> values = new List<object>();
        readonly List<int> codes = new List<int>();
        readonly Dictionary<object, int> known = new Dictionary<object, int>();

        public void Add(object value)
        {
            if (!known.TryGetValue(value ?? Null, out int code))
            {
                known[value ?? Null] = code = values.Count;
                values.Add(value);
            }
            codes.Add(code);
        }

        public object Packed()
        {
            return new { values, codes = values.Count == 1 || values.Count == codes.Count ? null : codes };
        }
    }

    // One name's parameter on each element, or else on its type: its description, value and label.
    sealed class ParameterColumn
    {
        static readonly object[] Missing = new object[3];
        readonly Reading reading;
        readonly string name;
        readonly bool includeTypes;
        readonly Column[] columns = { new Column(), new Column(), new Column() };
        readonly Dictionary<ElementId, object[]> ofTypes = new Dictionary<ElementId, object[]>();

        public ParameterColumn(Reading reading, string name, bool includeTypes)
        {
            this.reading = reading;
            this.name = name;
            this.includeTypes = includeTypes;
        }

        public bool Found { get; private set; }

        public void Add(Element element)
        {
            object cell = Unreadable.Guard(() => Cell(element, element) ?? OfType(element));
            Found |= cell != Missing;
            object[] parts = cell as object[] ?? new[] { null, cell, null };
            for (int index = 0; index < columns.Length; index++)
            {
                columns[index].Add(parts[index]);
            }
        }

        public object Packed()
        {
            return new
            {
                found = Found,
                isDeclared = reading.Parameters.Finder(name).IsDeclared,
                columns = columns.Select(column => column.Packed()),
            };
        }

        object[] OfType(Element element)
        {
            ElementId typeId = includeTypes ? element.GetTypeId() : ElementId.InvalidElementId;
            if (!ofTypes.TryGetValue(typeId, out var cell))
            {
                ofTypes[typeId] = cell = Cell(reading.Shared(typeId), element) ?? Missing;
            }
            return cell;
        }

        object[] Cell(Element owner, Element element)
        {
            Parameters parameters = reading.Parameters;
            Parameter parameter = parameters.Readable(parameters.Finder(name).On(owner), name, element);
            if (parameter == null)
            {
                return null;
            }
            object description = parameters.Describe(parameter, owner != element);
            return new[] { description, parameters.Value(parameter), parameters.Label(parameter) };
        }
    }
}
