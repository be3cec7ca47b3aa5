using System.IO;
using System.Linq;
using Autodesk.Revit.DB;
using TypeValues = System.Collections.Generic.Dictionary<
    string, System.Collections.Generic.Dictionary<(Autodesk.Revit.DB.ElementId Id, string Name), string>>;

namespace RevitMcp.Steps
{
    class LoadFamilies : Step
    {
        // The survey: each path's files as Revit's machine sees them, or null if it leads nowhere.
        public static object Run(Job job)
        {
            var depth = job.Request["subfolders"].Flag ? SearchOption.AllDirectories : SearchOption.TopDirectoryOnly;
            return job.Request["paths"].Items.Select(item => item.Text)
                .Select(path => !Path.IsPathRooted(path) ? null
                    : Directory.Exists(path)
                        ? Directory.EnumerateFiles(path, "*.rfa", depth).Take(job.Request["most"].Int).ToArray()
                    : File.Exists(path) ? new[] { path }
                    : null)
                .ToList();
        }

        // All are looked at first, since one family can bring in another that is nested in it.
        public override object Apply()
        {
            var paths = Request["files"].Items.Select(file => file.Text).ToList();
            paths.ForEach(path => RevitFile.Openable(path));
            var known = paths.Select(path => Named(Path.GetFileNameWithoutExtension(path))).ToList();
            RequireEditable(known.OfType<Element>());
            return paths.Zip(known.Select(family => family == null ? null : Values(family)).ToList(), Load).ToList();
        }

        // LoadFamily answers false both when it fails and when the family is there unchanged.
        object Load(string path, TypeValues before)
        {
            string name = Path.GetFileNameWithoutExtension(path);
            var loading = new FamilyLoading(name, Request["overwrite"].Flag);
            bool loaded = Document.LoadFamily(path, loading, out _);
            var family = Named(name);
            if (family == null || (!loaded && loading.Differed))
            {
                throw new ToolFailure("revit_error", $"Revit would not load {path}.");
            }
            Document.Regenerate();
            Expect.That(family, "name", family.Name, now => now.Name);
            string status = before == null ? "loaded" : loaded ? "updated" : "unchanged";
            var after = Values(family);
            var changes =
                from type in after
                where before?.ContainsKey(type.Key) == true
                from value in type.Value
                where before[type.Key].TryGetValue(value.Key, out var old) && old != value.Value
                select new[] { type.Key, value.Key.Name, before[type.Key][value.Key], value.Value };
            return new
            {
                id = family.Id,
                name = family.Name,
                status,
                newTypes = after.Keys.Where(type => before?.ContainsKey(type) != true).ToList(),
                changes = changes.ToList(),
                nestedKept = loading.NestedKept,
            };
        }

        Family Named(string name) =>
            Lookup.All<Family>(Document).FirstOrDefault(family => !family.IsInPlace && Lookup.Same(family.Name, name));

        // By type, then by parameter, as Revit shows them.
        TypeValues Values(Family family)
        {
            return family.GetFamilySymbolIds().Select(id => Document.GetElement(id)).ToDictionary(
                type => type.Name,
                type => Parameters.On(type).GroupBy(each => (each.Id, each.Definition.Name)).ToDictionary(
                    same => same.Key, same => same.First().AsString() ?? same.First().AsValueString() ?? ""));
        }
    }
}
