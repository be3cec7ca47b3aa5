using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // What a parameter that is picked from a list can be set to. Each list is made and sent once.
    sealed class Choices
    {
        readonly Document document;
        readonly Parameters parameters;
        readonly Dictionary<(ElementId, object), int?> places = new();

        public Choices(Document document, Parameters parameters)
        {
            this.document = document;
            this.parameters = parameters;
        }

        // Each choice is [value, name, the family of a type]. The value of "nothing" is null.
        public List<List<object[]>> Lists { get; } = new();

        // The parameter's place in Lists; null if it has no list.
        public int? Of(Parameter parameter)
        {
            bool isReference = parameter.StorageType == StorageType.ElementId;
            if (!isReference && parameters.Label(parameter) == null || Setter.IsReadOnly(parameter))
            {
                return null;
            }
            Element owner = parameter.Element;
            var key = (parameter.Id, (Parameters.Shape(owner), isReference ? parameter.AsElementId() : null));
            if (!places.TryGetValue(key, out int? place))
            {
                var list = (isReference ? References(parameter) : Integers(parameter))?.ToList();
                places[key] = place = list == null ? null : (int?)Place(list);
            }
            return place;
        }

        int Place(List<object[]> list)
        {
            var flat = list.SelectMany(choice => choice);
            int place = Lists.FindIndex(known => known.SelectMany(choice => choice).SequenceEqual(flat));
            if (place < 0)
            {
                Lists.Add(list);
            }
            return place < 0 ? Lists.Count - 1 : place;
        }

        IEnumerable<object[]> References(Parameter parameter)
        {
            var choices = Candidates(parameter)?.Select(element =>
                new object[] { Ids.Number(element.Id), element.Name, (element as ElementType)?.FamilyName });
            bool mayBeNothing = IsMaterial(parameter) || Setter.IsTemplate(parameter)
                || Setter.BuiltIn(parameter) is BuiltInParameter.PHASE_DEMOLISHED or BuiltInParameter.WALL_HEIGHT_TYPE;
            return mayBeNothing ? choices.Append(new object[] { null, "None", null }) : choices;
        }

        bool IsMaterial(Parameter parameter) =>
            Measure.IsMaterial(parameter.Definition) || document.GetElement(parameter.AsElementId()) is Material;

        IEnumerable<Element> Candidates(Parameter parameter)
        {
            Element held = document.GetElement(parameter.AsElementId());
            BuiltInParameter builtIn = Setter.BuiltIn(parameter);
            if (Setter.IsType(parameter))
            {
                return parameter.Element.GetValidTypes().Select(id => document.GetElement(id));
            }
            if (Setter.IsTemplate(parameter))
            {
                var view = (View)parameter.Element;
                return Lookup.All<View>(document).Where(one => one.IsTemplate && view.IsValidViewTemplate(one.Id));
            }
            if (IsMaterial(parameter))
            {
                return Lookup.All<Material>(document);
            }
            if (held is Phase || builtIn is BuiltInParameter.PHASE_CREATED or BuiltInParameter.PHASE_DEMOLISHED)
            {
                return Lookup.All<Phase>(document);
            }
            if (held is PhaseFilter || builtIn == BuiltInParameter.VIEW_PHASE_FILTER)
            {
                return Lookup.All<PhaseFilter>(document);
            }
            bool isLevel = held is Level || builtIn == BuiltInParameter.WALL_HEIGHT_TYPE
                || held == null && parameters.Facts(parameter).Id.Contains("LEVEL");
            return isLevel ? Lookup.All<Level>(document) : null;
        }

        // The API lists no choices of an integer, so these are the ones that its category has in use.
        IEnumerable<object[]> Integers(Parameter parameter)
        {
            if (Setter.BuiltIn(parameter) == BuiltInParameter.ELEM_PARTITION_PARAM)
            {
                return Lookup.Worksets(document).Select(one => new object[] { one.Id.IntegerValue, one.Name, null });
            }
            return InCategoryOf(parameter.Element)
                .Select(element => element.get_Parameter(Setter.BuiltIn(parameter)))
                .Where(other => other?.HasValue == true)
                .GroupBy(other => other.AsInteger())
                .Select(same => new object[] { same.Key, parameters.Label(same.First()), null })
                .Where(choice => choice[1] != null);
        }

        static IEnumerable<Element> InCategoryOf(Element element)
        {
            if (element.Category == null)
            {
                return new[] { element };
            }
            var all = new FilteredElementCollector(element.Document).OfCategoryId(element.Category.Id);
            return element is ElementType ? all.WhereElementIsElementType() : all.WhereElementIsNotElementType();
        }
    }
}
