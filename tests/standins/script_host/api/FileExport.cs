using System.IO;
using System.Text;

namespace Autodesk.Revit.DB;

/// <summary>Each file says what was exported. Like Revit, these overwrite without asking.</summary>
public partial class Document
{
    /// <summary>Views whose PDF goes wrong: "fails", "missing" or "cut". Not part of the model.</summary>
    internal Dictionary<ElementId, string> ExportFaults { get; } = [];
    internal List<string> DwgSetups { get; } = [];

    /// <summary>FileName counts only with Combine.</summary>
    public bool Export(string folder, IList<ElementId> viewIds, PDFExportOptions options)
    {
        var views = Printable(folder, viewIds);
        Require.Argument(viewIds.Distinct().Count() == viewIds.Count, "There are duplicate views in viewIds.");
        var faults = viewIds.Select(id => ExportFaults.GetValueOrDefault(id)).ToList();
        foreach (var file in views.Where(view => ExportFaults.GetValueOrDefault(view.Id) != "missing").GroupBy(view => options.Combine ? options.FileName : $"{view.ViewType}-{view.Name}"))
        {
            var text = Pdf([.. file.Select(view => view is ViewSheet sheet ? sheet.SheetNumber : view.Id.ToString())]);
            File.WriteAllText(Path.Combine(folder, file.Key + ".pdf"), faults.Contains("cut") ? text[..100] : text);
        }
        return !faults.Contains("fails");
    }

    /// <summary>A DWG is only its version mark and a line. A picture in the view is a file beside it.</summary>
    public bool Export(string folder, string name, ICollection<ElementId> views, DWGExportOptions options)
    {
        foreach (var view in Printable(folder, views))
        {
            var stem = Stem(name, ".dwg") + (views.Count > 1 ? $"-{view.Name}" : "");
            File.WriteAllText(Path.Combine(folder, stem + ".dwg"), $"AC1032 {view.Id} setup={options.Setup}");
            foreach (var placed in view is ViewSheet sheet && !options.MergedViews ? sheet.GetAllPlacedViews() : new HashSet<ElementId>())
                File.WriteAllText(Path.Combine(folder, $"{stem}-{placed}.dwg"), $"AC1032 {placed}");
            foreach (var image in All<ImageInstance>().Where(image => image.OwnerViewId == view.Id))
                Png.Write(Path.Combine(folder, $"{stem}-{image.Id}.png"), 4, 3, false, "");
        }
        return true;
    }

    /// <summary>The exporter stores a GUID on the project, so only a rollback leaves the model as it was.</summary>
    public bool Export(string folder, string name, IFCExportOptions options)
    {
        RequireFolder(folder);
        ProjectInformation.Edit("0YvctVUKr0kugbFTf53O9L", "IfcGUID");
        var schema = options.FileVersion switch { IFCVersion.IFC4x3 => "IFC4X3", IFCVersion.IFC4 or IFCVersion.IFC4RV => "IFC4", _ => "IFC2X3" };
        File.WriteAllLines(Path.Combine(folder, Stem(name, ".ifc") + ".ifc"),
        [
            "ISO-10303-21;", "HEADER;", $"FILE_DESCRIPTION(('View {options.FilterViewId}'),'2;1');", "FILE_NAME('','',(''),(''),'','','');",
            $"FILE_SCHEMA(('{schema}'));", "ENDSEC;", "DATA;", "ENDSEC;", "END-ISO-10303-21;",
        ]);
        return true;
    }

    /// <summary>The format is not published, so the file is the options as JSON.</summary>
    public void Export(string folder, string name, NavisworksExportOptions options)
    {
        RequireFolder(folder);
        var values = typeof(NavisworksExportOptions).GetProperties().Select(property => $"\"{property.Name}\":\"{property.GetValue(options)}\"");
        File.WriteAllText(Path.Combine(folder, Stem(name, ".nwc") + ".nwc"), $"{{{string.Join(",", values)},\"Selected\":[{string.Join<ElementId>(",", options.Selected)}]}}");
    }

    private static string Stem(string name, string extension) => name.EndsWith(extension) ? name[..^extension.Length] : name;
    private static void RequireFolder(string folder) => Require.Argument(Directory.Exists(folder), "The folder does not exist.");

    private List<View> Printable(string folder, ICollection<ElementId> ids)
    {
        RequireFolder(folder);
        Require.Argument(ids.Count > 0, "non empty list of views must be provided.");
        var views = ids.Select(id => Require.Element<View>(this, id)).ToList();
        Require.Argument(views.All(view => view.CanBePrinted), "some of the views are not printable (exportable).");
        return views;
    }

    /// <summary>Blank A1 pages, each with a comment that names its sheet.</summary>
    private static string Pdf(string[] labels)
    {
        string[] objects =
        [
            "<< /Type /Catalog /Pages 2 0 R >>",
            $"<< /Type /Pages /Count {labels.Length} /Kids [{string.Join(" ", labels.Select((_, index) => $"{index + 3} 0 R"))}] >>",
            .. labels.Select(label => $"% page {Uri.EscapeDataString(label)}\n<< /Type /Page /Parent 2 0 R /Resources << >> /MediaBox [0 0 2384 1684] >>"),
        ];
        var (text, offsets) = (new StringBuilder("%PDF-1.4\n"), new StringBuilder("0000000000 65535 f \n"));
        for (var index = 0; index < objects.Length; index++)
        {
            offsets.Append($"{text.Length:D10} 00000 n \n");
            text.Append($"{index + 1} 0 obj\n{objects[index]}\nendobj\n");
        }
        return $"{text}xref\n0 {objects.Length + 1}\n{offsets}trailer\n<< /Size {objects.Length + 1} /Root 1 0 R >>\nstartxref\n{text.Length}\n%%EOF\n";
    }
}

public partial class PDFExportOptions
{
    public bool Combine { get; set; }
    public string FileName { get; set; } = "";
    public ExportPaperFormat PaperFormat { get; set; }
    public bool StopOnError { get; set; }
    public bool HideCropBoundaries { get; set; }
    public bool HideReferencePlane { get; set; }
    public bool HideScopeBoxes { get; set; }
    public bool HideUnreferencedViewTags { get; set; }
}

public partial class BaseExportOptions
{
    public static IList<string> GetPredefinedSetupNames(Document document) => [.. document.DwgSetups];
}

public partial class DWGExportOptions : BaseExportOptions
{
    public bool MergedViews { get; set; }
    internal string Setup { get; init; }

    public static DWGExportOptions GetPredefinedOptions(Document document, string setup) => document.DwgSetups.Contains(setup) ? new() { Setup = setup } : null;
}

public partial class IFCExportOptions
{
    public IFCVersion FileVersion { get; set; }
    public ElementId FilterViewId { get; set; } = ElementId.InvalidElementId;

    public void AddOption(string name, string value) { }
}

public partial class NavisworksExportOptions
{
    public NavisworksExportScope ExportScope { get; set; }
    public ElementId ViewId { get; set; } = ElementId.InvalidElementId;
    public NavisworksCoordinates Coordinates { get; set; }
    public NavisworksParameters Parameters { get; set; }
    public double FacetingFactor { get; set; }
    public bool ConvertElementProperties { get; set; }
    public bool ConvertLights { get; set; }
    public bool ConvertLinkedCADFormats { get; set; }
    public bool DivideFileIntoLevels { get; set; }
    public bool ExportElementIds { get; set; }
    public bool ExportLinks { get; set; }
    public bool ExportParts { get; set; }
    public bool ExportRoomAsAttribute { get; set; }
    public bool ExportRoomGeometry { get; set; }
    public bool ExportUrls { get; set; }
    public bool FindMissingMaterials { get; set; }
    internal ElementId[] Selected { get; private set; } = [];

    public void SetSelectedElementIds(ICollection<ElementId> ids) => Selected = [.. ids];
}

public static partial class OptionalFunctionalityUtils
{
    public static bool IsNavisworksExporterAvailable() => true;
}

public enum ExportPaperFormat { Default }
public enum IFCVersion { Default, IFC2x3 = 10, IFC2x3CV2 = 21, IFC4 = 23, IFC4RV = 25, IFC4x3 = 29 }
public enum NavisworksCoordinates { Internal, Shared }
public enum NavisworksExportScope { Model, View, SelectedElements }
public enum NavisworksParameters { None, Elements, All }
