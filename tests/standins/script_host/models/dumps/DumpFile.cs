using System.IO;
using System.IO.Compression;
using System.Text.Json;
using Autodesk.Revit.DB;

namespace ScriptHost;

internal sealed record DumpHeader(string Title, string[] Links, Dictionary<string, string> Categories);

/// <summary>All that a dump says of a parameter but its value. Equal ones in a file are one object.</summary>
internal sealed class DumpedParameter(string name, StorageType storage, string displayUnit, string group)
{
    public string Name => name;
    public StorageType Storage => storage;
    public string DisplayUnit => displayUnit;
    public string Group => group;
}

/// <summary>One line of a dump.</summary>
internal sealed class DumpedElement
{
    public long Id;
    public string Name = "", Category, Class;
    public bool IsType;
    public double Elevation;
    public XYZ Min, Max, Point, Start, End;
    public ElementId Type, Level, CreatedPhase, DemolishedPhase, DesignOption, OwnerView, Group, Host, Room, FromRoom, ToRoom, Space;
    public DumpedParameter[] Parameters = [];
    public object[] Values = [];

    public string FamilyName => Value<string>("Family Name") ?? "";

    public bool Has(string parameter) => Array.Exists(Parameters, candidate => candidate.Name == parameter);

    /// <summary>The first value of this name and type.</summary>
    public T Value<T>(string parameter)
    {
        for (var index = 0; index < Parameters.Length; index++)
        {
            if (Parameters[index].Name == parameter && Values[index] is T value)
                return value;
        }
        return default;
    }
}

/// <summary>Reads gzipped JSON lines: a header, then one element on each line.</summary>
internal sealed class DumpFile(string path)
{
    private readonly Dictionary<(string, string, string, string), DumpedParameter> parameters = [];

    public DumpHeader ReadHeader()
    {
        using var text = new StreamReader(Open());
        return JsonSerializer.Deserialize<DumpHeader>(text.ReadLine(), new JsonSerializerOptions(JsonSerializerDefaults.Web));
    }

    public List<DumpedElement> ReadElements()
    {
        using var stream = Open();
        var buffer = new MemoryStream();
        stream.CopyTo(buffer);
        ReadOnlySpan<byte> rest = buffer.GetBuffer().AsSpan(0, (int)buffer.Length).TrimEnd((byte)'\n');
        List<DumpedElement> elements = [];
        while (rest.IndexOf((byte)'\n') is >= 0 and var lineEnd)
        {
            rest = rest[(lineEnd + 1)..];
            var json = new Utf8JsonReader(rest);
            elements.Add(ReadElement(ref json));
        }
        return elements;
    }

    private GZipStream Open() => new(File.OpenRead(path), CompressionMode.Decompress);

    private DumpedElement ReadElement(ref Utf8JsonReader json)
    {
        var element = new DumpedElement();
        json.Read();
        while (json.Read() && json.TokenType == JsonTokenType.PropertyName)
        {
            var key = json.GetString();
            json.Read();
            switch (key)
            {
                case "id": element.Id = json.GetInt64(); break;
                case "name": element.Name = json.GetString(); break;
                case "category": element.Category = json.GetString(); break;
                case "class": element.Class = json.GetString(); break;
                case "isType": element.IsType = json.GetBoolean(); break;
                case "elevation": element.Elevation = json.GetDouble(); break;
                case "type": element.Type = new(json.GetInt64()); break;
                case "level": element.Level = new(json.GetInt64()); break;
                case "createdPhase": element.CreatedPhase = new(json.GetInt64()); break;
                case "demolishedPhase": element.DemolishedPhase = new(json.GetInt64()); break;
                case "designOption": element.DesignOption = new(json.GetInt64()); break;
                case "ownerView": element.OwnerView = new(json.GetInt64()); break;
                case "group": element.Group = new(json.GetInt64()); break;
                case "host": element.Host = new(json.GetInt64()); break;
                case "room": element.Room = new(json.GetInt64()); break;
                case "fromRoom": element.FromRoom = new(json.GetInt64()); break;
                case "toRoom": element.ToRoom = new(json.GetInt64()); break;
                case "space": element.Space = new(json.GetInt64()); break;
                case "min": element.Min = ReadPoint(ref json); break;
                case "max": element.Max = ReadPoint(ref json); break;
                case "point": element.Point = ReadPoint(ref json); break;
                case "start": element.Start = ReadPoint(ref json); break;
                case "end": element.End = ReadPoint(ref json); break;
                case "parameters": ReadParameters(ref json, element); break;
                default: throw new InvalidDataException($"{path} has the unknown key '{key}'.");
            }
        }
        return element;
    }

    private void ReadParameters(ref Utf8JsonReader json, DumpedElement element)
    {
        List<DumpedParameter> found = [];
        List<object> values = [];
        while (json.Read() && json.TokenType == JsonTokenType.StartArray)
        {
            var (name, storage) = (NextText(ref json), NextText(ref json));
            json.Read();
            values.Add(storage switch
            {
                "Double" => json.GetDouble(),
                "Integer" => json.GetInt32(),
                "ElementId" => new ElementId(json.GetInt64()),
                _ => json.GetString(),
            });
            var (unit, group) = (NextText(ref json), NextText(ref json));
            json.Read();
            if (!parameters.TryGetValue((name, storage, unit, group), out var parameter))
                parameters[(name, storage, unit, group)] = parameter = new(name, Enum.Parse<StorageType>(storage), unit, group);
            found.Add(parameter);
        }
        (element.Parameters, element.Values) = ([.. found], [.. values]);
    }

    private static XYZ ReadPoint(ref Utf8JsonReader json)
    {
        var point = new XYZ(NextNumber(ref json), NextNumber(ref json), NextNumber(ref json));
        json.Read();
        return point;
    }

    private static string NextText(ref Utf8JsonReader json)
    {
        json.Read();
        return json.GetString();
    }

    private static double NextNumber(ref Utf8JsonReader json)
    {
        json.Read();
        return json.GetDouble();
    }
}
