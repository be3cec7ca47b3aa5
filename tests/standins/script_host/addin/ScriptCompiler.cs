using System.Collections.Concurrent;
using System.IO;
using System.Reflection;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace ScriptHost;

internal static class ScriptCompiler
{
    // Counted from zero, as the add-in reports them, the method is on line 11 and the script starts on 14.
    private const string Opening = """

        using System;
        using System.Collections.Generic;
        using System.Linq;
        using Autodesk.Revit.DB;
        using Autodesk.Revit.UI;

        namespace AIGeneratedCode
        {
        public static class CodeExecutor
        {
        public static object Execute(Document document, object[] parameters)
        {


        """;

    // The add-in rereads these for every script, as `RealCompile` does. Keeping them changes only time and memory.
    private static readonly ConcurrentDictionary<string, MetadataReference> References = new();

    public static MethodInfo Compile(string code, Settings settings)
    {
        var build = settings.Build;
        if (build == Build.OldOnCore)
            throw new PlatformNotSupportedException();
        if (build == Build.BansFiles && code.Contains("System.IO.MemoryStream"))
            throw new InvalidOperationException("запрещённый API: System.IO.MemoryStream (песочница).");
        var language = build == Build.OldOnFramework ? LanguageVersion.CSharp5 : LanguageVersion.Default;
        var loaded = AppDomain.CurrentDomain.GetAssemblies()
            .Where(assembly => !assembly.IsDynamic && assembly.Location != "")
            .DistinctBy(assembly => build == Build.English ? assembly.GetName().Name : assembly.Location)
            .Select(assembly => assembly.Location)
            .Select(file => settings.RealCompile ? Read(file) : References.GetOrAdd(file, Read));
        var compilation = CSharpCompilation.Create(
            "AIGeneratedCode",
            [CSharpSyntaxTree.ParseText(Opening + code + "\n}\n}\n}", new CSharpParseOptions(language))],
            loaded,
            new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary));
        var image = new MemoryStream();
        var outcome = compilation.Emit(image);
        if (outcome.Success)
        {
            var assembly = Assembly.Load(image.ToArray());
            return assembly.GetType("AIGeneratedCode.CodeExecutor").GetMethod("Execute");
        }
        var lines = outcome.Diagnostics
            .Where(diagnostic => diagnostic.Severity == DiagnosticSeverity.Error)
            .Select(error =>
                $"\nLine {error.Location.GetLineSpan().StartLinePosition.Line}: {error.GetMessage()}");
        throw new InvalidOperationException(
            (build == Build.English ? "Code compilation error:" : "代码编译错误:") + string.Concat(lines));
    }

    private static MetadataReference Read(string file) => MetadataReference.CreateFromFile(file);
}
