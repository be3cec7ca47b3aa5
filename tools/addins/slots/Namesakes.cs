using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // The elements among which a name, a number or a Mark should be unique. Each set is sent once.
    sealed class Namesakes
    {
        readonly Parameters parameters;
        readonly Dictionary<(ElementId, object), int> places = new();

        public Namesakes(Parameters parameters)
        {
            this.parameters = parameters;
        }

        // Each member is [element id, its text].
        public List<List<object[]>> Lists { get; } = new();

        public static IEnumerable<Element> InCategoryOf(Element element)
        {
            if (element.Category == null)
            {
                return new[] { element };
            }
            var all = new FilteredElementCollector(element.Document).OfCategoryId(element.Category.Id);
            return element is ElementType ? all.WhereElementIsElementType() : all.WhereElementIsNotElementType();
        }

        // The parameter's place in Lists; null if its value may repeat.
        public int? Of(Parameter parameter)
        {
            BuiltInParameter builtIn = Setter.BuiltIn(parameter);
            Element owner = parameter.Element;
            object scope = Scope(builtIn, owner);
            if (scope == null)
            {
                return null;
            }
            if (!places.TryGetValue((parameter.Id, scope), out int place))
            {
                var kin = owner is View ? Lookup.All<View>(owner.Document)
                    : owner is ElementType ? new FilteredElementCollector(owner.Document).WhereElementIsElementType()
                    : InCategoryOf(owner);
                places[(parameter.Id, scope)] = place = Lists.Count;
                Lists.Add(kin
                    .Where(element => scope.Equals(Scope(builtIn, element)))
                    .Select(element => element.get_Parameter(builtIn))
                    .Where(other => other != null)
                    .Select(other => new[] { other.Element.Id, Setter.Value(parameters, other) })
                    .Where(member => Parameters.IsFilled(member[1]))
                    .ToList());
            }
            return place;
        }

        // Equal for the elements that compete for one text.
        static object Scope(BuiltInParameter builtIn, Element element) => (builtIn, element) switch
        {
#if REVIT2025_OR_GREATER
            (BuiltInParameter.SHEET_NUMBER, ViewSheet sheet) => sheet.SheetCollectionId,
#else
            (BuiltInParameter.SHEET_NUMBER, ViewSheet) => "sheets",
#endif
            // Each area scheme has a view type of its own, and its plans may repeat another's names.
            (BuiltInParameter.VIEW_NAME, View { ViewType: ViewType.AreaPlan, IsTemplate: false }) => element.GetTypeId(),
            (BuiltInParameter.VIEW_NAME, View view and not ViewSheet) => (view.ViewType, view.IsTemplate),
            (BuiltInParameter.DATUM_TEXT, Level or Grid) => element.GetType(),
            (BuiltInParameter.SYMBOL_NAME_PARAM, ElementType) => Parameters.Shape(element),
            (BuiltInParameter.ALL_MODEL_MARK or BuiltInParameter.ALL_MODEL_TYPE_MARK, _) => element.Category?.Id,
            (BuiltInParameter.ROOM_NUMBER, _) => (
                element.Category?.Id,
                element.get_Parameter(BuiltInParameter.ROOM_PHASE)?.AsElementId(),
                (element as Area)?.AreaScheme.Id),
            _ => (object)null,
        };
    }
}
