using System;
using System.Linq;

namespace RevitMcp
{
    // The namespaces in which Revit and .NET have a type of each given name.
    static class TypeHomes
    {
        // Listing the types of other add-ins could load more of their assemblies.
        static readonly string[] Searched = { "RevitAPI", "System", "mscorlib", "Newtonsoft" };

        public static object Run(Job job)
        {
            var wanted = job.Request["names"].Items.Select(item => item.Text).ToList();
            return AppDomain.CurrentDomain.GetAssemblies()
                .Where(assembly => !assembly.IsDynamic && Searched.Any(assembly.FullName.StartsWith))
                .SelectMany(ApiLookup.LoadableTypes)
                .Where(type => type.IsPublic && wanted.Contains(type.Name.Split('`')[0]))
                .Select(type => new[] { type.Name.Split('`')[0], type.Namespace });
        }
    }
}
