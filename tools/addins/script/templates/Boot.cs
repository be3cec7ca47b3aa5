// Compiles the runtime and keeps it in the AppDomain. Parameters: echo, number of stored pieces, last piece.
// Roslyn and DeflateStream are reached by reflection: naming their types fails when two versions
// are loaded, or none is yet.
if (!"$echo".Equals(parameters.FirstOrDefault()))
{
    return null;
}
var domain = AppDomain.CurrentDomain;

// Calls the overload that takes these arguments in this order. Its other parameters must be optional.
object Call(Type type, object target, string name, params object[] given)
{
    foreach (var method in type.GetMember(name).OfType<System.Reflection.MethodBase>())
    {
        int used = 0;
        var values = new List<object>();
        foreach (var slot in method.GetParameters())
        {
            if (used < given.Length && slot.ParameterType.IsInstanceOfType(given[used]))
            {
                values.Add(given[used++]);
            }
            else if (slot.IsOptional)
            {
                values.Add(slot.DefaultValue);
            }
        }
        if (used == given.Length && values.Count == method.GetParameters().Length)
        {
            return method is System.Reflection.ConstructorInfo constructor
                ? constructor.Invoke(values.ToArray())
                : method.Invoke(target, values.ToArray());
        }
    }
    throw new MissingMethodException(type.Name, name);
}

Array ArrayOf(Type type, IEnumerable<object> items)
{
    var loose = items.ToArray();
    var typed = Array.CreateInstance(type, loose.Length);
    loose.CopyTo(typed, 0);
    return typed;
}

string Inflate(string packed)
{
    const string system = "System,Version=4.0.0.0,Culture=neutral,PublicKeyToken=b77a5c561934e089";
    var type = Type.GetType("System.IO.Compression.DeflateStream," + system, true);
    var mode = Enum.Parse(type.Assembly.GetType(type.Namespace + ".CompressionMode"), "Decompress");
    var bytes = new System.IO.MemoryStream(Convert.FromBase64String(packed));
    using (var reader = new System.IO.StreamReader((System.IO.Stream)Call(type, null, ".ctor", bytes, mode)))
    {
        return reader.ReadToEnd();
    }
}

// Other add-ins load other versions of Roslyn. The one beside the command set is known to work.
var csharp = domain.GetAssemblies()
    .Where(a => a.GetName().Name == "Microsoft.CodeAnalysis.CSharp")
    .OrderByDescending(a => a.Location.Contains("RevitMCPCommandSet"))
    .First();
Type CSharp(string name) => csharp.GetType("Microsoft.CodeAnalysis.CSharp.CSharp" + name, true);
Type Roslyn(string name) =>
    CSharp("Compilation").BaseType.Assembly.GetType("Microsoft.CodeAnalysis." + name, true);

string symbols = string.Concat(Enumerable.Range(2020, int.Parse(document.Application.VersionNumber) - 2019)
    .Select(year => "#define REVIT" + year + "_OR_GREATER\n"));
var ours = new List<object>();

// Gives the errors, the image (empty after an error) and its debug symbols. NUL separates files.
// It refers to every loaded assembly, unless `only` names some.
object[] Compile(string name, string files, bool optimise, string[] only)
{
    // Each assembly is mapped, not copied, and only until the compiler is done: then no memory is
    // held and no file is locked. The compiler refuses two of one name, so the first loaded is taken.
    var opened = new List<IDisposable>();
    try
    {
        opened.AddRange(domain.GetAssemblies()
            .Where(a => !a.IsDynamic && a.Location != "")
            .GroupBy(a => a.GetName().Name.ToUpperInvariant(), a => a.Location)
            .Where(paths => only?.Contains(paths.Key) ?? true)
            .Select(paths => (IDisposable)Call(Roslyn("AssemblyMetadata"), null, "CreateFromFile", paths.First())));
        var references = opened.Select(file => Call(file.GetType(), file, "GetReference"));
        var trees = files.Split('\0')
            .Select(file => Call(CSharp("SyntaxTree"), null, "ParseText", symbols + file));
        var library = Enum.Parse(Roslyn("OutputKind"), "DynamicallyLinkedLibrary");
        var level = Enum.Parse(Roslyn("OptimizationLevel"), optimise ? "Release" : "Debug");
        var compilation = Call(
            CSharp("Compilation"),
            null,
            "Create",
            name,
            ArrayOf(Roslyn("SyntaxTree"), trees),
            ArrayOf(Roslyn("MetadataReference"), references.Concat(ours)),
            Call(CSharp("CompilationOptions"), null, ".ctor", library, level));
        var portable = Enum.Parse(Roslyn("Emit.DebugInformationFormat"), "PortablePdb");
        var options = Call(Roslyn("Emit.EmitOptions"), null, ".ctor", portable);
        var image = new System.IO.MemoryStream();
        var debug = new System.IO.MemoryStream();
        var result = Call(Roslyn("Compilation"), compilation, "Emit", image, debug, options);
        // Worded now, because that reads the assemblies.
        var errors = ((System.Collections.IEnumerable)Call(result.GetType(), result, "get_Diagnostics"))
            .Cast<IFormattable>()
            .Where(found => Call(found.GetType(), found, "get_Severity").ToString() == "Error")
            .Select(found => found.ToString(null, System.Globalization.CultureInfo.InvariantCulture));
        return new object[] { errors.ToArray(), image.ToArray(), debug.ToArray() };
    }
    finally
    {
        opened.ForEach(file => file.Dispose());
    }
}

// The files that begin with #line "name" are optional: one that does not compile is left out.
byte[] BuildRuntime(List<string> files)
{
    var built = Compile("$runtime$echo", string.Join("\0", files), true, null);
    string errors = string.Join("\n", (string[])built[0]);
    if (errors == "")
    {
        return (byte[])built[1];
    }
    int left = files.RemoveAll(file => file[0] == '#' && errors.Contains(file.Split('"')[1]));
    return left > 0 ? BuildRuntime(files) : throw new Exception(errors);
}

try
{
    if (domain.GetData("$runtime") == null)
    {
        string packed = "";
        for (int index = 0; index < int.Parse((string)parameters[1]); index++)
        {
            if (!(domain.GetData("$runtime" + index) is string piece))
            {
                return new[] { "$echo", "Cold", "", "" };
            }
            packed += piece;
        }
        var image = BuildRuntime(Inflate(packed + parameters[2]).Split('\0').ToList());
        ours.Add(Call(Roslyn("MetadataReference"), null, "CreateFromImage", image));
        var loaded = System.Reflection.Assembly.Load(image);
        domain.AssemblyResolve += (sender, wanted) => wanted.Name == loaded.FullName ? loaded : null;
        Func<string, string> inflate = Inflate;
        Func<string, string, bool, string[], object[]> compile = Compile;
        domain.SetData("$runtime", Call(loaded.GetType("RevitMcp.Runtime"), null, "Start", inflate, compile));
    }
    var runtime = (Func<Document, string, object[], object>)domain.GetData("$runtime");
    return runtime(document, "$echo", new object[] { "$echo", "verb=hello" });
}
catch (Exception error)
{
    return new[] { "$echo", "Broken", "", error.GetBaseException().Message };
}
