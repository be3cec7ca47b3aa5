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

    // The add-in rereads these for every script. Keeping them changes only time and memory.
    private static readonly ConcurrentDictionary<string, MetadataReference> References = new();

    public static MethodInfo Compile(string code)
    {
        var loaded = AppDomain.CurrentDomain.GetAssemblies()
            .Where(assembly => !assembly.IsDynamic && assembly.Location != "")
            .Select(assembly => assembly.Location)
            .Select(file => References.GetOrAdd(file, path => MetadataReference.CreateFromFile(path)));
        var compilation = CSharpCompilation.Create(
            "AIGeneratedCode",
            [CSharpSyntaxTree.ParseText(Opening + code + "\n}\n}\n}")],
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
        throw new InvalidOperationException("代码编译错误:" + string.Concat(lines));
    }
}
