using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp.Scratch
{
    // Whether a model has what Amount, in ParameterColumn.cs, takes for absent. It only reads, and gives no names.
    static class UnevenNamesakes
    {
        public static object Run(Job job) => Slices.Run(job, slices => Search(job.Document, slices));

        static IEnumerable<object> Search(Document model, Slices slices)
        {
            var parameters = new Parameters(model);
            var onFirstOfType = new Dictionary<(ElementId, ElementId), bool>();
            FilteredElementCollector All() => new FilteredElementCollector(model).WhereElementIsNotElementType();
            foreach (Element element in slices.Each(model, All))
            {
                ElementId type = element.GetTypeId();
                var own = Parameters.On(type == ElementId.InvalidElementId ? null : element).ToList();
                var byName = own
                    .SelectMany(one => Names(parameters.Facts(one)), (one, name) => (one.Id, name))
                    .ToLookup(entry => entry.name, entry => entry.Id, StringComparer.OrdinalIgnoreCase);
                foreach (Parameter measured in own.Where(one => one.StorageType == StorageType.Double))
                {
                    ElementId id = measured.Id;
                    bool hasNamesake = Names(parameters.Facts(measured)).Any(name => byName[name].Any(other => other != id));
                    if (!onFirstOfType.TryGetValue((type, id), out bool onFirst))
                    {
                        onFirstOfType[(type, id)] = hasNamesake;
                    }
                    else if (onFirst != hasNamesake)
                    {
                        yield return new { found = true };
                        yield break;
                    }
                }
                if (slices.IsDue())
                {
                    yield return new { };
                }
            }
            yield return new { found = false, hasMeasured = onFirstOfType.Count > 0 };
        }

        static string[] Names(ParameterFacts facts) => new[] { facts.Name.Trim(), (facts.EnglishName ?? facts.Name).Trim() };
    }
}
