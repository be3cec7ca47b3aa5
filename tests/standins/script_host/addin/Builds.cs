using System.Reflection;
using System.Runtime.Loader;
using System.IO;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace ScriptHost;

/// <summary>How the add-in's forks and older builds differ. The README names each.</summary>
internal enum Build { Upstream, English, ValueResult, BansFiles, OldOnFramework, OldOnCore }

/// <summary>What other add-ins do to the process.</summary>
internal static class Neighbours
{
    /// <summary>Loads two versions of one unsigned assembly. Nothing unloads them.</summary>
    public static void LoadTwins(string folder)
    {
        foreach (var version in new[] { "1.0.0.0", "2.0.0.0" })
        {
            var source = $"[assembly: System.Reflection.AssemblyVersion(\"{version}\")]";
            var path = Path.Combine(folder, $"Twin{version}.dll");
            using (var file = File.Create(path))
            {
                CSharpCompilation.Create(
                    "Twin",
                    [CSharpSyntaxTree.ParseText(source)],
                    [MetadataReference.CreateFromFile(typeof(AssemblyVersionAttribute).Assembly.Location)],
                    new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary)).Emit(file);
            }
            new AssemblyLoadContext(version).LoadFromAssemblyPath(path);
        }
    }
}
