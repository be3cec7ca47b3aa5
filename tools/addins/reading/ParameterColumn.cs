using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // One name's parameter on each element, or else on its type. A cell is its description, value
    // and label, and whether it hides another value of that name on the type.
    sealed class ParameterColumn
    {
        static readonly object[] Missing = new object[4];
        readonly string name;
        readonly List<string> via;
        readonly bool isGuess;
        readonly bool includeTypes;
        readonly Column[] columns = { new Column(), new Column(), new Column(), new Column() };
        readonly Dictionary<ElementId, object> known = new Dictionary<ElementId, object>();
        Reading reading;
        Func<Element, Element> follow;
        bool found;
        bool isDeclared;

        // `path` is a ParameterPath of engine.py.
        public ParameterColumn(Data path, bool includeTypes)
        {
            name = path[0].Text;
            via = path[1].Items.Select(relation => relation.Text).ToList();
            isGuess = path[2].Flag;
            this.includeTypes = includeTypes;
        }

        public bool IsMissed => !found && !isGuess;

        public void Begin(Reading source)
        {
            follow = source.Relations.Follow(via);
            reading = via.Contains("link") ? source.OfHost : source;
            isDeclared |= reading.Parameters.Finder(name).IsDeclared;
            known.Clear();
        }

        public void Add(Element element)
        {
            object cell = Unreadable.Guard(() => via.Count == 0 ? Read(element) : Remembered(follow(element)));
            found |= cell != Missing;
            object[] parts = cell as object[] ?? new[] { null, cell, null, null };
            for (int index = 0; index < columns.Length; index++)
            {
                columns[index].Add(parts[index]);
            }
        }

        public object Packed() => new { found, isDeclared, columns = columns.Select(column => column.Packed()) };

        // For the types and rooms that many elements share.
        object Remembered(Element element)
        {
            if (element == null)
            {
                return Missing;
            }
            if (!known.TryGetValue(element.Id, out object cell))
            {
                known[element.Id] = cell = Unreadable.Guard(() => Read(element));
            }
            return cell;
        }

        object Read(Element element)
        {
            bool hasType = includeTypes && !(element is ElementType);
            object ofType = Remembered(hasType ? reading.Shared(element.GetTypeId()) : null);
            Parameters parameters = reading.Parameters;
            Parameter parameter = parameters.Readable(parameters.Finder(name).On(element));
            if (parameter == null)
            {
                return ofType;
            }
            object value = parameters.Value(parameter);
            bool hides = ofType is object[] other && Parameters.IsFilled(other[1]) && !Parameters.Agree(value, other[1]);
            // A built-in parameter is listed on both, and has its value on one.
            if (hides && Ids.Number(parameter.Id) < 0 && parameters.Finder(name).On(reading.TypeOf(element))
                .All(twin => Ids.Number(twin.Id) < 0))
            {
                if (!Parameters.IsFilled(value))
                {
                    return ofType;
                }
                hides = false;
            }
            object description = parameters.Describe(parameter, element is ElementType);
            return new[] { description, value, parameters.Label(parameter), hides ? (object)true : null };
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
}
