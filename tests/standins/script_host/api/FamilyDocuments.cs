using System.IO;
using System.Text.Json;
using static Autodesk.Revit.DB.BuiltInParameter;

namespace Autodesk.Revit.DB;

public enum FamilySource { Project, Family }

public interface IFamilyLoadOptions
{
    bool OnFamilyFound(bool familyInUse, out bool overwriteParameterValues);
    bool OnSharedFamilyFound(Family sharedFamily, bool familyInUse, out FamilySource source, out bool overwriteParameterValues);
}

/// <summary>`Use` is "association", "label" or "array". A negative id is a built-in parameter's.</summary>
internal sealed record StoredParameter(long Id, string Name, Guid? Guid = null, string Formula = null, string Use = null, bool Instance = false, bool Identity = false);

/// <summary>What a family holds, and as JSON its file. A door's `Widths` are mm by type; `Nested` are shared families that differ from the project's.</summary>
internal sealed record FamilyContent(StoredParameter[] Parameters = null, string[] Materials = null, Dictionary<string, double> Widths = null, string[] Nested = null, bool Shared = false, bool Locked = false, bool FailsToLoad = false);

public partial class Family
{
    internal FamilyContent Content
    {
        get => JsonSerializer.Deserialize<FamilyContent>(Get<string>() ?? "{}");
        set => Put(JsonSerializer.Serialize(value));
    }

    internal void Revise(Func<FamilyContent, FamilyContent> change)
    {
        Document.BeginChange();
        Content = change(Content);
    }
}

internal static partial class BuiltInParameters
{
    private static void DeclareFamilies() =>
        On<Family>(FAMILY_SHARED, "Shared", "Gemeinsam genutzt", YesNo).OnlyWhile(family => family.Document.IsFamilyDocument)
            .ReadOnlyIf(family => family.FamilyPlacementType == FamilyPlacementType.ViewBased)
            .Reading(family => family.Content.Shared ? 1 : 0).Writing<int>((family, flag) => family.Revise(content => content with { Shared = flag == 1 }));
}

public partial class FamilyParameter
{
    internal StoredParameter Stored { get; init; }
    public ElementId Id => new(Stored.Id);
    public Definition Definition => new InternalDefinition { English = Stored.Name, Group = Stored.Identity ? GroupTypeId.IdentityData : GroupTypeId.Data };
    public string Formula => Stored.Formula;
    public bool IsInstance => Stored.Instance;
    public bool IsReporting => false;
    public bool IsShared => Stored.Guid != null;
    public Guid GUID => Stored.Guid ?? throw new Exceptions.InvalidOperationException("The parameter is not shared.");
    public ParameterSet AssociatedParameters => new(Stored.Use == "association" ? [new Parameter(null, null)] : []);
}

public partial class FamilyParameterSet : ApiCollection<FamilyParameter>
{
    internal FamilyParameterSet(IEnumerable<FamilyParameter> items) : base(items) { }
}

public partial class FamilyManager(Family family)
{
    public FamilyParameterSet Parameters => new(All.Select(stored => new FamilyParameter { Stored = stored }));
    private StoredParameter[] All => family.Content.Parameters ?? [];

    public FamilyParameter AddParameter(ExternalDefinition familyDefinition, ForgeTypeId groupTypeId, bool isInstance)
    {
        Require.State(All.All(known => known.Name != familyDefinition.Name), "The parameter's name is in use.");
        var added = new StoredParameter(All.Select(known => known.Id).Append(100).Max() + 1, familyDefinition.Name, familyDefinition.GUID, Instance: isInstance, Identity: groupTypeId == GroupTypeId.IdentityData);
        family.Revise(content => content with { Parameters = [.. All, added] });
        return Parameters.Items[^1];
    }

    public FamilyParameter ReplaceParameter(FamilyParameter currentParameter, ExternalDefinition familyDefinition, ForgeTypeId groupTypeId, bool isInstance)
    {
        Require.State(!currentParameter.IsShared && currentParameter.Id.Value > 0, "A built-in or shared parameter cannot be replaced.");
        var shared = currentParameter.Stored with { Guid = familyDefinition.GUID, Instance = isInstance };
        family.Revise(content => content with { Parameters = [.. All.Select(known => known.Id == shared.Id ? shared : known)] });
        return new FamilyParameter { Stored = shared };
    }

    /// <summary>Formulas that use it go too.</summary>
    public void RemoveParameter(FamilyParameter familyParameter)
    {
        var gone = familyParameter.Stored;
        Require.Argument(gone.Id > 0, "A built-in parameter cannot be removed.");
        var rest = All.Where(known => known.Id != gone.Id).Select(known => known.Formula?.Contains(gone.Name) == true ? known with { Formula = null } : known);
        family.Revise(content => content with { Parameters = [.. rest] });
    }
}

public partial class Dimension
{
    public FamilyParameter FamilyLabel => Document.Labelling("label", Get<string>(nameof(FamilyLabel)) ?? throw new Exceptions.InvalidOperationException("The dimension can not be labeled."));
}

public partial class BaseArray : Element
{
    public FamilyParameter Label => Document.Labelling("array", Get<string>());
}

public partial class Document
{
    internal ElementId OwnerFamilyId { get; set; }
    public Family OwnerFamily => Find<Family>(OwnerFamilyId);
    public FamilyManager FamilyManager => IsFamilyDocument ? new(OwnerFamily) : throw new Exceptions.InvalidOperationException("The document is not a family document.");

    public Document EditFamily(Family loadedFamily)
    {
        Require.Argument(loadedFamily.IsEditable, "The family is in-place, or is not editable.");
        Require.State(!IsModifiable, "The document is currently modifiable.");
        var title = loadedFamily.Name + ".rfa";
        Require.State(Application.OpenDocuments.All(open => open.Title != title), "The family is already being edited.");
        var copy = new Document(Application, title) { IsFamilyDocument = true };
        var owner = loadedFamily.Unattached();
        owner.Record.DumpedDefinitions = null; // A dump has none of the parameters that only the editor shows.
        copy.OwnerFamilyId = copy.Add(owner).Id;
        var content = loadedFamily.Content;
        foreach (var name in content.Materials ?? [])
            copy.Add(new Material { Name = name });
        copy.Add(new Dimension());
        foreach (var parameter in content.Parameters?.Where(parameter => parameter.Use is "label" or "array") ?? [])
            copy.Add<Element>(parameter.Use == "label" ? new Dimension() : new BaseArray()).Put(parameter.Name, parameter.Use == "label" ? nameof(Dimension.FamilyLabel) : nameof(BaseArray.Label));
        copy.IsLoading = false;
        return copy;
    }

    public Family LoadFamily(Document targetDocument, IFamilyLoadOptions familyLoadOptions)
    {
        Require.State(IsFamilyDocument && !IsModifiable && !targetDocument.IsModifiable, "The document is no family, or a transaction is open.");
        Require.State(!OwnerFamily.Content.FailsToLoad, "The family could not be loaded.");
        using var transaction = new Transaction(targetDocument, "Load Family");
        transaction.Start();
        var family = targetDocument.Take(OwnerFamily.Name, OwnerFamily.Content with { Materials = [.. All<Material>().Select(material => material.Name)] }, familyLoadOptions);
        return transaction.Commit() == TransactionStatus.Committed ? family : null;
    }

    /// <summary>False, and no family, both for a failure and for one that is there unchanged.</summary>
    public bool LoadFamily(string filename, IFamilyLoadOptions familyLoadOptions, out Family family)
    {
        BeginChange();
        family = null;
        try
        {
            var text = File.ReadAllText(filename);
            if (!BasicFileInfo.Extract(filename).IsSavedInLaterVersion)
                family = Take(Path.GetFileNameWithoutExtension(filename), JsonSerializer.Deserialize<FamilyContent>(text), familyLoadOptions);
        }
        catch (Exception error) when (error is IOException or Exceptions.ArgumentException)
        {
        }
        return family != null;
    }

    internal FamilyParameter Labelling(string use, string name) => FamilyManager.Parameters.Items.Find(parameter => parameter.Stored.Use == use && parameter.Stored.Name == name);

    private Family Take(string name, FamilyContent content, IFamilyLoadOptions options)
    {
        var family = All<Family>().FirstOrDefault(known => known.Name == name);
        var overwrite = false;
        if (family != null && (JsonSerializer.Serialize(family.Content) == JsonSerializer.Serialize(content) || !options.OnFamilyFound(true, out overwrite)) || content.FailsToLoad)
            return null;
        foreach (var nested in All<Family>().Where(known => content.Nested?.Contains(known.Name) == true).ToList())
        {
            if (options.OnSharedFamilyFound(nested, true, out var source, out _) && source == FamilySource.Family)
                nested.Content = new(Shared: true);
        }
        family ??= Add(new Family { Name = name, FamilyCategoryId = new ElementId(BuiltInCategory.OST_Doors), FamilyPlacementType = FamilyPlacementType.OneLevelBasedHosted });
        family.Content = content;
        foreach (var (typeName, width) in content.Widths ?? [])
        {
            var known = family.GetFamilySymbolIds().Select(Find<FamilySymbol>).FirstOrDefault(symbol => symbol.Name == typeName);
            if (known == null || overwrite)
                (known ?? Add(new FamilySymbol { Name = typeName, FamilyId = family.Id, CategoryId = BuiltInCategory.OST_Doors, Size = new(1, 1, 7) })).Store(FAMILY_WIDTH_PARAM, width / 304.8);
        }
        return family;
    }
}
