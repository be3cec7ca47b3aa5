using Autodesk.Revit.DB;

namespace ScriptHost;

internal sealed partial class SampleModel
{
    /// <summary>Wall type 302 has layers of 100, 50 and 150.</summary>
    [Extra]
    private void LayeredWall() => Find<WallType>(302).LayerWidths = [Feet(100), Feet(50), Feet(150)];

    /// <summary>Only the unused wall type 304 uses material 32; wall type 301 uses 31. Link type 704 has no instance.</summary>
    [Extra]
    private void Purgeable()
    {
        Find<WallType>(304).Put(Id(32), "MaterialId");
        Find<WallType>(301).Put(Id(31), "MaterialId");
        Add(704, new RevitLinkType { Name = "Old.rvt", ExternalPath = "Old.rvt" });
    }

    /// <summary>CAD instance 7104 has lost its type, so IsLinked throws.</summary>
    [Extra]
    private void DamagedImport() => Add(7104, new ImportInstance { Point = XYZ.Zero });

    [Extra]
    private void ColleagueHasUnusedType() => document.Owners[422] = "colleague";

    /// <summary>In these three, another add-in spoils each family instance that a commit changes.</summary>
    [Extra]
    private void UpdaterShifts() => document.Updater = element => (element as FamilyInstance)?.Displace(Transform.CreateTranslation(At(5, 0)));

    [Extra]
    private void UpdaterTurns() => document.Updater = element => (element as FamilyInstance)?.Put(0.0, nameof(Element.Rotation));

    [Extra]
    private void UpdaterUnmirrors() => document.Updater = element => (element as FamilyInstance)?.Put(false, nameof(FamilyInstance.Mirrored));

    /// <summary>A locked dimension raises Roof when Level 2 rises.</summary>
    [Extra]
    private void RoofLockedToLevel2() => document.Updater = element =>
    {
        if (element is Level { Name: "Level 2" })
            Find<Level>(103).Displace(Transform.CreateTranslation(At(0, 0, 50)));
    };

    /// <summary>Doors have a shared Supplier that came with their family, and is in no binding.</summary>
    [Extra]
    private void SupplierInDoorFamily() => document.Define(
        90, "Supplier", SpecTypeId.String.Text, element => element is FamilyInstance { CategoryId: BuiltInCategory.OST_Doors }, new Guid("a55e71d0-0000-4000-8000-000000000090"));

    [Extra]
    private void LossyRebinding() => document.RebindingLosesValues = true;

    /// <summary>Desk has parameters of every use, and two unused materials. Fixed cannot be reloaded, Vendor cannot be edited, and Counter is in-place.</summary>
    [Extra]
    private void FamilyContents()
    {
        Find<Family>(420).Content = new(
            [
                new(-1010109, "Model"), new(1, "Width", Use: "label"), new(2, "Legs", Use: "array"), new(3, "Top", Use: "association"),
                new(4, "Gap"), new(5, "Span", Formula: "Width - Gap"), new(6, "Old"), new(7, "Supplier"),
                new(8, "Cost Code", new Guid("a55e71d0-0000-4000-8000-000000000108"), Instance: true),
            ],
            ["Teak", "Glass"]);
        Find<Family>(410).Content = new(Materials: ["Lead"], FailsToLoad: true);
        Add(480, new Family { Name = "Vendor" }).Content = new(Locked: true);
        Add(481, new Family { Name = "Counter", IsInPlace = true });
    }

    /// <summary>With FamilyContents: Desk.rfa is open too.</summary>
    [Extra]
    private void DeskInEditor() => document.EditFamily(Find<Family>(420));

    /// <summary>Twelve more families, `Extra 0` to `Extra 11`.</summary>
    [Extra]
    private void ManyFamilies()
    {
        for (var number = 0; number < 12; number++)
            Add(20_000 + number, new Family { Name = $"Extra {number}" });
    }
}
