using Autodesk.Revit.DB;

namespace ScriptHost;

internal sealed partial class SampleModel
{
    private void AddLinks()
    {
        var structure = new Document(document.Application, "Structure") { PathName = @"C:\Projects\Harbour Office\Links\Structure.rvt", IsLinked = true };
        new SampleModel(structure).AddStructureDatums();
        var family = Text("Linked Revit Model", "Verknüpftes Revit-Modell");
        Add(701, new RevitLinkType { Name = "Structure.rvt", FamilyName = family, ExternalPath = @"Links\Structure.rvt", Linked = structure });
        Add(702, new RevitLinkType { Name = "Services.rvt", FamilyName = family, ExternalPath = @"\\server\share\Services.rvt", LinkStatus = LinkedFileStatus.NotFound });
        Add(7001, new RevitLinkInstance { TypeId = Id(701), Point = At(1000, 0), Pinned = true }).Put(1, "Number");
        Add(7002, new RevitLinkInstance { TypeId = Id(702), Point = XYZ.Zero }).Put(2, "Number");
        Add(711, new CADLinkType { Name = "Survey.dwg", FamilyName = "Import Symbol", ExternalPath = @"C:\Projects\Harbour Office\CAD\Survey.dwg" });
        Add(712, new CADLinkType { Name = "Detail.dwg", FamilyName = "Import Symbol" });
        Add(7101, new ImportInstance { TypeId = Id(711), Point = XYZ.Zero });
        Add(7102, new ImportInstance { TypeId = Id(712), Point = XYZ.Zero, OwnerViewId = Id(4001) });
        Add(721, new ImageType { Name = "Logo.png", FamilyName = "Raster image", Path = @"C:\Projects\Harbour Office\Logo.png", Status = ImageTypeStatus.Imported });
        Add(7201, new ImageInstance { TypeId = Id(721), OwnerViewId = Id(4201) });
    }

    // In the link's own coordinates; its instance stands 1000 mm east of the host's origin.
    private void AddStructureDatums()
    {
        AddDatumTypes();
        AddLevel(111, Text("Level 1", "Ebene 1"), 0);
        AddLevel(112, Text("Level 2", "Ebene 2"), 3050);
        AddLevel(113, "Foundation", -1200);
        AddGrid(211, "A", Between(-1000, -1000, -1000, 9000));
        AddGrid(212, "B", Between(5100, -1000, 5100, 9000));
        AddGrid(213, "C", Between(9200, -1000, 9200, 9000));
        AddGrid(214, "D", Between(13_000, -1000, 13_000, 9000));
        AddGrid(215, "S1", Between(-2000, 0, 10_000, 0));
    }
}
