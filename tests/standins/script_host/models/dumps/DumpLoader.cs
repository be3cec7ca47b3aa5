using System.IO;
using System.Security.Cryptography;
using System.Text;
using Autodesk.Revit.ApplicationServices;
using Autodesk.Revit.DB;

namespace ScriptHost;

/// <summary>Fills a document with what a dump of a real model states. DumpRelations adds what it only implies.</summary>
internal sealed class DumpLoader(Document document, string path, DumpHeader header)
{
    public static Document Open(Application application, string path)
    {
        application.Language = LanguageType.English_USA;
        var document = Prepare(application, path, isLink: false);
        var plans = document.All<ViewPlan>().Where(view => view is { IsTemplate: false, ViewType: ViewType.FloorPlan });
        var firstView = plans.FirstOrDefault() ?? document.All<View>().FirstOrDefault(view => view is { CanBePrinted: true, Category: not null });
        document.ActiveViewId = firstView?.Id ?? ElementId.InvalidElementId;
        return document;
    }

    private static Document Prepare(Application application, string path, bool isLink)
    {
        var header = new DumpFile(path).ReadHeader();
        var document = new Document(application, header.Title)
        {
            PathName = $@"C:\Projects\{header.Title}.rvt",
            CreationGUID = new Guid(SHA256.HashData(Encoding.UTF8.GetBytes(header.Title))[..16]),
            IsLinked = isLink,
        };
        document.DeferredLoad = new DumpLoader(document, path, header).Load;
        return document;
    }

    private static readonly DumpedParameter ViewTemplate = new("View Template", StorageType.ElementId, "", "Identity Data");

    private void Load()
    {
        var lines = new DumpFile(path).ReadElements();
        var categories = DumpCategories.Define(document, header, lines);
        var classes = new DumpClasses(lines, categories);
        var parameters = new DumpParameters(document);
        List<(Element, DumpedElement)> loaded = [];
        foreach (var line in lines)
        {
            var element = (Element)Activator.CreateInstance(classes.Of(line), nonPublic: true);
            element.Record.Values.EnsureCapacity(line.Values.Length + 8);
            element.CategoryId = classes.CategoryOf(line);
            CopyFacts(line, element);
            // A dump leaves out each reference to nothing, where Revit has the parameter, blank.
            if (element is View and not ViewSheet && line.Has("View Name") && !line.Has(ViewTemplate.Name))
                (line.Parameters, line.Values) = ([.. line.Parameters, ViewTemplate], [.. line.Values, ElementId.InvalidElementId]);
            parameters.Copy(line, element);
            // An instance that is named after its type stores no name, so that it follows the type.
            if (element is ElementType or View or DatumPlane || element is not SpatialElement && line.Name != (classes.TypeOf(line)?.Name ?? ""))
                element.Put(line.Name, nameof(element.Name));
            loaded.Add((document.Add(element, line.Id), line));
        }
        document.NextId = lines.Select(line => line.Id).DefaultIfEmpty().Max() + 1;
        new DumpRelations(document, loaded).Infer();
        AttachLinks();
        document.IsLoading = false;
    }

    private static void CopyFacts(DumpedElement line, Element element)
    {
        void Keep(object value, string key)
        {
            if (value != null)
                element.Put(value, key);
        }

        Keep(line.Type, nameof(element.TypeId));
        Keep(line.Level, nameof(element.LevelId));
        Keep(line.CreatedPhase, nameof(element.CreatedPhaseId));
        Keep(line.DemolishedPhase, nameof(element.DemolishedPhaseId));
        Keep(line.DesignOption, "DesignOptionId");
        Keep(line.OwnerView, nameof(element.OwnerViewId));
        Keep(line.Group, nameof(element.GroupId));
        Keep(line.Host, nameof(element.HostId));
        Keep(line.Room, nameof(FamilyInstance.RoomId));
        Keep(line.FromRoom, nameof(FamilyInstance.FromRoomId));
        Keep(line.ToRoom, nameof(FamilyInstance.ToRoomId));
        Keep(line.Space, nameof(FamilyInstance.SpaceId));
        Keep(line.Point, nameof(element.Point));
        if (line.Start != null)
            element.Curve = new Line(line.Start, line.End);
        if (line.Min != null)
            element.DumpedBox = [line.Min, line.Max];
        if (element is FillPatternElement)
            element.Put(line.Name == DumpClasses.SolidFill, "IsSolid");
        if (element is Level)
            element.Put(line.Elevation, nameof(Level.Elevation));
    }

    // A link's own links stay unloaded, as overlays do.
    private void AttachLinks()
    {
        var files = (document.IsLinked ? [] : header.Links).Select(name => Path.Combine(Path.GetDirectoryName(path), name));
        var linked = files.Where(File.Exists).Select(file => Prepare(document.Application, file, isLink: true)).ToDictionary(link => $"{link.Title}.rvt");
        foreach (var type in document.All<RevitLinkType>())
        {
            type.ExternalPath = type.Name;
            type.Linked = linked.GetValueOrDefault(type.Name);
            type.LinkStatus = type.Linked != null ? LinkedFileStatus.Loaded : LinkedFileStatus.NotFound;
        }
    }
}
