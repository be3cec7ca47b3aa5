using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // What Purge Unused would take from a project or a family.
    static class Unused
    {
        public const int MostPasses = 5;

#if REVIT2024_OR_GREATER
        public const string Coverage = "full";

        static IEnumerable<ElementId> Listed(Document document) => document.GetUnusedElements(new HashSet<ElementId>());
#else
        public const string Coverage = "families-and-types";

        static IEnumerable<ElementId> Listed(Document document)
        {
            var rule = new PerformanceAdviserRuleId(new Guid("e8c63650-70b7-435a-9010-ec97660c1bda"));
            return PerformanceAdviser.GetPerformanceAdviser().ExecuteRules(document, new[] { rule })
                .SelectMany(message => message.GetFailingElements());
        }
#endif

        // Not links, since a rollback may not bring one back.
        public static List<Element> In(Document document) => Listed(document).Distinct().OrderBy(Ids.Number)
            .Select(id => document.GetElement(id))
            .Where(element => element is not (null or RevitLinkType or AreaScheme))
            .ToList();

        public static Category CategoryOf(Element element) => (element as Family)?.FamilyCategory ?? element.Category;

        public static string KindOf(Element element) => CategoryOf(element)?.Name ?? element.GetType().Name;

        public static Dictionary<string, int> Count(IEnumerable<string> kinds) =>
            kinds.GroupBy(kind => kind).ToDictionary(kind => kind.Key, kind => kind.Count());

        // Deleting frees more, so it repeats. `delete` is given each pass's elements.
        public static int Purge(Document document, Func<Element, bool> wanted, Action<List<Element>> delete)
        {
            int passes = 0;
            for (; passes < MostPasses && In(document).Where(wanted).ToList() is { Count: > 0 } unused; passes++)
            {
                delete(unused);
                document.Regenerate();
            }
            return passes;
        }
    }
}
