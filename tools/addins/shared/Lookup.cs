using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // Turns the names that people type into Revit objects. A name that singles out nothing fails
    // with what does exist, and names.py words the error, so no second round trip is needed.
    static partial class Lookup
    {
        public static bool Same(string one, string other) =>
            string.Equals(one?.Trim(), other?.Trim(), StringComparison.OrdinalIgnoreCase);

        public static ToolFailure Unknown(string kind, string name, IEnumerable<string> known) =>
            ToolFailure.Invalid($"Unknown {kind} '{name}'.", new { lookup = new { kind, name, known = known.Distinct().ToList() } });

        public static ToolFailure Ambiguous(string kind, string name, IEnumerable<object> matches) =>
            ToolFailure.Invalid($"Ambiguous {kind} '{name}'.", new { lookup = new { kind, name, candidates = matches.ToList() } });

        // The same after a restart and for every local file of one central model; different for a copy.
        public static string DocumentKey(Document document) =>
            CentralPath(document)
                ?? (string.IsNullOrEmpty(document.PathName) ? document.Title : document.PathName);

        public static string CentralPath(Document document) =>
            document.IsWorkshared && !document.IsDetached
                ? Visible(document.GetWorksharingCentralModelPath())
                : null;

        public static string Visible(ModelPath path) =>
            path == null || path.Empty ? null : ModelPathUtils.ConvertModelPathToUserVisiblePath(path);

        public static IEnumerable<T> All<T>(Document document) =>
            new FilteredElementCollector(document).OfClass(typeof(T)).Cast<T>();

        public static Element ById(Document document, long id) =>
            document.GetElement(Ids.Of(id))
                ?? throw ToolFailure.Invalid($"'{document.Title}' has no element with id {id}.");

        public static Element Element(Document document, string kind, string name) => Among<Element>(kind, name, kind switch
        {
            "level" => All<Level>(document),
            "phase" => All<Phase>(document),
            "area scheme" => All<AreaScheme>(document),
            "view" => All<View>(document).Where(view => !view.IsTemplate),
            "view template" => All<View>(document).Where(view => view.IsTemplate),
            "view or template" => All<View>(document),
            "schedule" => All<ViewSchedule>(document).Where(view => !view.IsTemplate),
            _ => throw new ArgumentException("No such kind of element: " + kind),
        });

        // By exact name, else by name in any letter case, else by id or as "FloorPlan: L2" or "Family: Type".
        public static List<T> Called<T>(string name, List<T> all) where T : Element
        {
            var matches = all.FindAll(element => NamesOf(element).Any(known => Same(known, name)));
            var exact = matches.FindAll(element => NamesOf(element).Contains(name));
            var parts = name?.Split(new[] { ':' }, 2);
            return exact.Count > 0 ? exact : matches.Count > 0 ? matches
                : all.FindAll(element => parts?.Length == 2
                    ? Same(KindOf(element), parts[0]) && Same(element.Name, parts[1])
                    : Same(element.Id.ToString(), name));
        }

        public static T Among<T>(string kind, string name, IEnumerable<T> elements) where T : Element
        {
            var all = elements.ToList();
            var matches = Called(name, all);
            return matches.Count == 1 ? matches[0] : throw (matches.Count == 0
                ? Unknown(kind, name, all.SelectMany(NamesOf))
                : Ambiguous(kind, name, matches.Select(element => new { id = element.Id, name = NamesOf(element).Last(), type = KindOf(element) })));
        }

        static string[] NamesOf(Element element) =>
            element is ViewSheet sheet
                ? new[] { sheet.Name, sheet.SheetNumber, sheet.SheetNumber + " - " + sheet.Name }
                : new[] { element.Name };

        static string KindOf(Element element) => (element as View)?.ViewType.ToString() ?? (element as ElementType)?.FamilyName;

        public static IList<Workset> Worksets(Document document) =>
            document.IsWorkshared
                ? new FilteredWorksetCollector(document).OfKind(WorksetKind.UserWorkset).ToWorksets()
                : new List<Workset>();

        // `wanted` comes from names.category(): the name as typed, and the enum names it has in English.
        public static ElementId Category(Document document, Data wanted)
        {
            string name = wanted["name"].Text;
            var known = document.Settings.Categories.Cast<Category>().ToList();
            var matches = Named(known, name);
            if (matches.Count != 1) // Views is the label of the views' marks too.
            {
                matches = BuiltInCategories(wanted["builtIn"].Items.Select(item => item.Text));
            }
            if (matches.Count == 0)
            {
                matches = BuiltInCategories(new[] { name, "OST_" + name });
            }
            if (matches.Count == 0)
            {
                // Settings lists neither subcategories nor some categories that elements do have.
                known.AddRange(known.SelectMany(parent => parent.SubCategories.Cast<Category>()).ToList());
                var elements = new FilteredElementCollector(document).WhereElementIsNotElementType();
                known.AddRange(elements.Select(element => element.Category).OfType<Category>());
                matches = Named(known, name);
            }
            if (matches.Count == 0)
            {
                throw Unknown("category", name, known.Select(category => category.Name));
            }
            if (matches.Count > 1)
            {
                throw Ambiguous("category", name, matches.Select(id => new { id, builtIn = BuiltInName(id) }));
            }
            return Ids.Of(matches[0]);
        }

        public static string BuiltInName(long categoryId) =>
            categoryId < 0 ? ((BuiltInCategory)categoryId).ToString() : null;

        static List<long> Named(IEnumerable<Category> categories, string name) => categories
            .Where(category => Same(category.Name, name) || category.Id.ToString() == name)
            .Select(category => Ids.Number(category.Id))
            .Distinct()
            .ToList();

        static List<long> BuiltInCategories(IEnumerable<string> names) =>
            Enum.GetNames(typeof(BuiltInCategory))
                .Where(known => known.StartsWith("OST_") && names.Any(name => Same(known, name)))
                .Select(known => Convert.ToInt64(Enum.Parse(typeof(BuiltInCategory), known)))
                .Distinct()
                .ToList();
    }
}
