using System.IO;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json;

namespace ScriptHost;

internal sealed class Settings
{
    public int Port { get; set; }
    public string Version { get; set; } = "current";
    public string Model { get; set; } = "sample";
    public string Dump { get; set; }
    public int Elements { get; set; }
    public string[] Extras { get; set; } = [];
    public double Timeout { get; set; } = 60;
    public string Events { get; set; } = "merge";
    public double StartDelay { get; set; }
    public Build Build { get; set; }
    public bool RealCompile { get; set; }
    public int Assemblies { get; set; }
    public string Sdk { get; set; }
    public bool Indented { get; set; }
    public int LostWakeUps { get; set; }
    public bool ExitWithInput { get; set; }
}

internal static class Program
{
    private static void Main(string[] arguments)
    {
        var settings = JsonConvert.DeserializeObject<Settings>(arguments[0]);
        // Scripts see only loaded assemblies, so first load those that Revit would have.
        Assembly.Load("RevitAPI");
        Assembly.Load("RevitAPIUI");
        Assembly.Load("System.Text.RegularExpressions");
        var warmUp = Task.Run(() => ScriptCompiler.Compile("return parameters.Select(p => p).ToList();", settings));
        var revit = new RevitProcess(settings);
        var server = new WireServer(settings.Port);
        var control = new Control(revit, server);
        warmUp.Wait();
        if (settings.Assemblies > 0)
            Neighbours.LoadUntil(settings.Assemblies, settings.Sdk);
        server.Start(method => revit.FindCommand(method) ?? control.FindCommand(method));
        Console.WriteLine($"listening on 127.0.0.1:{server.Port}");
        Console.WriteLine("ready");
        // Revit has no console, and a script's output must not fill a pipe that nobody reads.
        Console.SetOut(TextWriter.Null);
        if (settings.ExitWithInput)
            Console.In.ReadToEnd();
        else
            Thread.Sleep(Timeout.Infinite);
    }
}
