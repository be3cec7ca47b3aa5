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
        public const int Width = 4;
        static readonly object[] Missing = new object[Width];
        readonly string name;
        readonly List<string> via;
        readonly bool isGuess;
        readonly bool includeTypes;
        readonly Dictionary<ElementId, object> known = new Dictionary<ElementId, object>();
        readonly Dictionary<(ElementId, ElementId, bool), object> descriptions = new();
        readonly Dictionary<ElementId, Amount> amountOfType = new Dictionary<ElementId, Amount>();
        Reading reading;
        ParameterFinder finder;
        Func<Element, object> read;

        // `path` is a ParameterPath of engine.py.
        public ParameterColumn(Data path, bool includeTypes)
        {
            name = path[0].Text;
            via = path[1].Items.Select(relation => relation.Text).ToList();
            isGuess = path[2].Flag;
            this.includeTypes = includeTypes;
        }

        public bool Found { get; private set; }

        public bool IsDeclared { get; private set; }

        // To tell a slip from a family's parameter, or to say which categories have it.
        public bool NeedsCatalog(int elements) => !Found && !isGuess && (elements > 0 || !IsDeclared);

        public void Begin(Reading source)
        {
            var follow = source.Relations.Follow(via);
            read = via.Count == 0 ? Read : element => Remembered(follow(element));
            reading = via.Contains("link") ? source.OfHost : source;
            finder = reading.Parameters.Finder(name);
            IsDeclared |= finder.IsDeclared;
            known.Clear();
            descriptions.Clear();
            amountOfType.Clear();
        }

        public object[] Cells(Element element)
        {
            object cell = Unreadable.Guard(read, element);
            Found |= cell != Missing;
            return cell as object[] ?? new[] { null, cell, null, null };
        }

        // For the types and rooms that many elements share.
        object Remembered(Element element)
        {
            if (element == null)
            {
                return Missing;
            }
            if (!known.TryGetValue(element.Id, out object cell))
            {
                known[element.Id] = cell = Unreadable.Guard(Read, element);
            }
            return cell;
        }

        object Read(Element element)
        {
            ElementId typeId = element.GetTypeId();
            if (amountOfType.TryGetValue(typeId, out var amount) && amount.On(element) is object[] quickly)
            {
                return quickly;
            }
            object ofType = Remembered(includeTypes && element is not ElementType ? reading.Shared(typeId) : null);
            Parameters parameters = reading.Parameters;
            var matches = finder.On(element);
            if (ElementFacts.NoteText(element) is Parameter text && finder.Matches(text))
            {
                return new[] { Describe(text, element), text.AsString()?.TrimEnd(), null, null };
            }
            Parameter parameter = parameters.Readable(matches);
            if (parameter == null)
            {
                return ofType;
            }
            object value = parameters.Value(parameter), description = Describe(parameter, element);
            // These dashes are the label of no sheet, but a placed legend has them too. Whoever asks is often about to delete.
            if (value is "---" && parameters.Facts(parameter).Id.Contains("_SHEET_N"))
            {
                return element is Viewport || reading.Relations.IsOnSheet(element)
                    ? throw new InDoubt("It is placed, though Revit names no sheet here. Ask for sheet.")
                    : new[] { description, "", value, null };
            }
            if (value is double && matches.Count == 1 && ofType == Missing && typeId != ElementId.InvalidElementId)
            {
                amountOfType[typeId] = new Amount(parameter, parameters.Facts(parameter).Measure, description);
            }
            bool hides = ofType is object[] other && Parameters.IsFilled(other[1]) && !Parameters.Agree(value, other[1]);
            // A built-in parameter is listed on both, and has its value on one.
            if (hides && Ids.Number(parameter.Id) < 0 && finder.On(reading.TypeOf(element))
                .All(twin => Ids.Number(twin.Id) < 0))
            {
                if (!Parameters.IsFilled(value))
                {
                    return ofType;
                }
                hides = false;
            }
            return new[] { description, value, parameters.Label(parameter), hides ? (object)true : null };
        }

        // One object for the many cells that share it, which is quick to compare. `readOnly` is the first's.
        object Describe(Parameter parameter, Element owner)
        {
            var key = (parameter.Id, owner is FamilyInstance ? owner.Category?.Id : null, owner is ElementType);
            if (!descriptions.TryGetValue(key, out object description))
            {
                descriptions[key] = description = Json.Snapshot(reading.Parameters.Describe(parameter, owner is ElementType));
            }
            return description;
        }

        // The parameters of one element of each shape, as [description, English name, categories].
        public static IEnumerable<object> Catalog(Reading reading) => reading.Slices.InLists(Entries(reading));

        static IEnumerable<object> Entries(Reading reading)
        {
            FilteredElementCollector All() => new FilteredElementCollector(reading.Document).WhereElementIsNotElementType();
            var shapes = new HashSet<(Type, ElementId, object)>();
            var found = new Dictionary<(ElementId, bool), object[]>();
            foreach (Element element in reading.Slices.Each(reading.Document, All))
            {
                yield return null;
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
            foreach (object entry in found.Values)
            {
                yield return entry;
            }
        }
    }

    // Asking by name is slow. A text can have a twin on only some elements of a type, but in Autodesk's
    // sample projects no measured parameter does, so the first element of a type settles which is meant.
    sealed class Amount
    {
        readonly Definition definition;
        readonly BuiltInParameter builtIn;
        readonly Measure measure;
        readonly object description;
        readonly double scale; // 0 for a temperature or a slope, which do not convert by a factor.

        public Amount(Parameter first, Measure measure, object description)
        {
            definition = first.Definition;
            builtIn = (BuiltInParameter)Math.Min(0, Ids.Number(first.Id));
            this.measure = measure;
            this.description = description;
            scale = measure.FromInternal(2) == 2 * measure.FromInternal(1) ? measure.FromInternal(1) : 0;
        }

        // Null for a zero, which may stand for no value.
        public object[] On(Element element)
        {
            double value = (builtIn < 0 ? element.get_Parameter(builtIn) : element.get_Parameter(definition))?.AsDouble() ?? 0;
            return value == 0 ? null : new[] { description, scale != 0 ? value * scale : measure.FromInternal(value), null, null };
        }
    }
}
