using Autodesk.Revit.DB;

namespace ScriptHost;

internal sealed partial class SampleModel
{
    /// <summary>The model has never been saved, so it has only a title.</summary>
    [Extra]
    private void NeverSaved() => document.PathName = "";

    /// <summary>Another model with the same name, path and ids: only its unique ids differ.</summary>
    [Extra]
    private void Lookalike() => document.CreationGUID = Guid.NewGuid();

    /// <summary>Doors have a material, which none of them has set.</summary>
    [Extra]
    private void LeafMaterial() => document.Bind(79, "Leaf Material", SpecTypeId.Reference.Material, [BuiltInCategory.OST_Doors]);
}
