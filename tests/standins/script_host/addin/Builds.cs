using System.Reflection;
using System.Runtime.Loader;
using System.IO;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace ScriptHost;

/// <summary>How the add-in's forks and older builds differ. The README names each.</summary>
internal enum Build { Upstream, English, ValueResult, BansFiles, OldOnFramework, OldOnCore }

/// <summary>What other add-ins do to the process.</summary>
internal static class Neighbours
{
    /// <summary>Loads the libraries of .NET and then of its SDK, until `count` assemblies have a file.</summary>
    public static void LoadUntil(int count, string sdk)
    {
        var names = AppDomain.CurrentDomain.GetAssemblies()
            .Where(assembly => !assembly.IsDynamic && assembly.Location != "")
            .Select(assembly => assembly.GetName().Name)
            .ToHashSet(StringComparer.OrdinalIgnoreCase);
        using var libraries = Libraries(sdk).GetEnumerator();
        while (names.Count < count)
        {
            if (!libraries.MoveNext())
                throw new InvalidOperationException($"There are only {names.Count} assemblies to load.");
            try
            {
                if (names.Add(AssemblyName.GetAssemblyName(libraries.Current).Name))
                    AssemblyLoadContext.Default.LoadFromAssemblyPath(libraries.Current);
            }
            catch (BadImageFormatException)
            {
                // A native library.
            }
        }
    }

    private static IEnumerable<string> Libraries(string sdk)
    {
        var framework = Path.GetDirectoryName(typeof(object).Assembly.Location);
        return Directory.GetFiles(framework, "*.dll").Order()
            .Concat(Directory.GetFiles(sdk, "*.dll", SearchOption.AllDirectories).Order())
            .Where(path => !Regex.IsMatch(path, @"\.resources\.dll$|/ref/|net4|NetFramework|/Microsoft\.NET\.Build\.Extensions/"));
    }

    /// <summary>Loads two versions of one unsigned assembly. Nothing unloads them.</summary>
    public static void LoadTwins(string folder)
    {
        foreach (var version in new[] { "1.0.0.0", "2.0.0.0" })
        {
            var source = $"[assembly: System.Reflection.AssemblyVersion(\"{version}\")]";
            Load("Twin", source, Path.Combine(folder, $"Twin{version}.dll"), new AssemblyLoadContext(version));
        }
    }

    public static void LoadAddIn(string path, string source) =>
        Load(Path.GetFileNameWithoutExtension(path), source, path, AssemblyLoadContext.Default);

    private static void Load(string name, string source, string path, AssemblyLoadContext context)
    {
        using (var file = File.Create(path))
        {
            CSharpCompilation.Create(
                name,
                [CSharpSyntaxTree.ParseText(source)],
                [MetadataReference.CreateFromFile(typeof(AssemblyVersionAttribute).Assembly.Location)],
                new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary)).Emit(file);
        }
        context.LoadFromAssemblyPath(path);
    }
}
