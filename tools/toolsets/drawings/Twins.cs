using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp.Steps
{
    // Some built-in parameters share a name and a value, as a door's two Levels do.
    static class Twins
    {
        // The one that holds every value of the others. All of them if none does, or if a user made one.
        public static List<T> Narrowed<T>(
            Parameters parameters, List<T> twins, Func<T, ElementId> idOf, Func<T, IEnumerable<Parameter>> uses)
        {
            if (twins.Count < 2 || twins.Any(twin => Ids.Number(idOf(twin)) >= 0))
            {
                return twins;
            }
            var values = twins.OrderBy(twin => Ids.Number(idOf(twin)))
                .Select(twin => (twin, filled: new HashSet<(ElementId, object)>(uses(twin)
                    .Where(each => Parameters.IsFilled(parameters.Value(each)))
                    .Select(each => (each.Element.Id, parameters.Value(each))))))
                .ToList();
            var fullest = values.Where(one => values.All(other => one.filled.IsSupersetOf(other.filled)));
            return fullest.Any() ? new List<T> { fullest.First().twin } : twins;
        }
    }
}
