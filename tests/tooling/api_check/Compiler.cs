// Runs many compilations in one process, because starting the compiler costs more than a compile.
// Reads a JSON list of jobs from stdin and writes a JSON list of each job's errors.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Emit;

record Job(Dictionary<string, string> Sources, string[] References, string[] Symbols, string Output);

static class Compiler
{
    static readonly Dictionary<string, MetadataReference> Loaded = new();

    static void Main()
    {
        var jobs = JsonSerializer.Deserialize<Job[]>(Console.OpenStandardInput());
        Console.Write(JsonSerializer.Serialize(jobs.Select(Compile).ToList()));
    }

    static List<string> Compile(Job job)
    {
        // The add-in ships Roslyn 4.8, whose newest language version is 12.
        var syntax = new CSharpParseOptions(LanguageVersion.CSharp12, preprocessorSymbols: job.Symbols);
        var compilation = CSharpCompilation.Create(
            Path.GetFileNameWithoutExtension(job.Output) ?? "Checked",
            job.Sources.Select(source => CSharpSyntaxTree.ParseText(source.Value, syntax, source.Key)),
            job.References.Select(Reference),
            new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary));
        using var stream = job.Output == null ? Stream.Null : File.Create(job.Output);
        var result = compilation.Emit(stream, options: new EmitOptions(metadataOnly: job.Output != null));
        return result.Diagnostics
            .Where(diagnostic => diagnostic.Severity == DiagnosticSeverity.Error)
            .Select(diagnostic => diagnostic.ToString())
            .ToList();
    }

    static MetadataReference Reference(string path)
    {
        if (!Loaded.ContainsKey(path))
        {
            Loaded[path] = MetadataReference.CreateFromFile(path);
        }
        return Loaded[path];
    }
}
