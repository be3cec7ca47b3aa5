using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp.Steps
{
    // Some parameters share a name. A door has two built-in Levels, and a curtain wall's door has more Widths.
    static class Twins
    {
        // The built-in one that has the values of each other built-in one, or is filled wherever the other is
        // and elsewhere too. All of them if there is none.
        public static List<T> Narrowed<T>(
            Job job, Parameters parameters, List<T> twins, Func<T, ElementId> idOf, Func<T, IEnumerable<Parameter>> uses)
        {
            if (twins.Count < 2)
            {
                return twins;
            }
            // A room has its Level as a reference and as text. They agree, and the reference sorts by height.
            bool IsReference(Parameter each) => each.StorageType == StorageType.ElementId;
            var references = twins.FindAll(twin => uses(twin).Any(IsReference));
            object Compared(Parameter each) =>
                references.Count < twins.Count && IsReference(each) ? parameters.Label(each) : parameters.Value(each);
            var all = twins.OrderByDescending(references.Contains).ThenBy(twin => Ids.Number(idOf(twin))).Select(twin =>
            {
                var filled = uses(twin).Where(each => Parameters.IsFilled(parameters.Value(each))).ToList();
                return new
                {
                    twin,
                    isBuiltIn = Ids.Number(idOf(twin)) < 0,
                    owners = new HashSet<ElementId>(filled.Select(each => each.Element.Id)),
                    values = new HashSet<(ElementId, object)>(filled.Select(each => (each.Element.Id, Compared(each)))),
                };
            }).ToList();
            var fullest = all.Find(one => one.isBuiltIn && all.All(other =>
                (other.isBuiltIn && one.values.IsSupersetOf(other.values)) || one.owners.IsProperSupersetOf(other.owners)));
            if (fullest == null)
            {
                return twins;
            }
            if (all.Any(other => !fullest.values.IsSupersetOf(other.values)))
            {
                string name = uses(fullest.twin).First().Definition.Name;
                var others = all.Where(other => other != fullest).Select(other => idOf(other.twin));
                job.Warn($"{all.Count} parameters are called '{name}', and some values differ. The built-in one that most "
                    + $"elements have was used. For another, give its id: {string.Join(", ", others)}.");
            }
            return new List<T> { fullest.twin };
        }
    }
}
