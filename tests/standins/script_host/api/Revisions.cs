using System.Runtime.CompilerServices;

namespace Autodesk.Revit.DB;

/// <summary>Revisions are numbered 1, 2, 3, for the project or for each sheet. There are no clouds.</summary>
public partial class Revision
{
    public override string Name => IsDumped ? base.Name : $"Seq. {SequenceNumber} - {Description}";
    public int SequenceNumber => GetAllRevisionIds(Document).IndexOf(Id) + 1;
    public bool Issued { get => Get<bool>(); set => Edit(value); }
    public string Description { get => Text("Revision Description"); set => Change(value); }
    public string RevisionDate { get => Text("Revision Date"); set => Change(value); }
    public string IssuedBy { get => Text("Issued by"); set => Change(value); }
    public string IssuedTo { get => Text("Issued to"); set => Change(value); }

    public string RevisionNumber
    {
        get
        {
            Require.State(!Document.NumbersRevisionsPerSheet, "This operation is not valid for when the revision numbering is per sheet.");
            return SequenceNumber.ToString();
        }
    }

    public static Revision Create(Document document) => document.Add(new Revision { CategoryId = BuiltInCategory.OST_Revisions });
    public static IList<ElementId> GetAllRevisionIds(Document document) => [.. document.All<Revision>().Select(revision => revision.Id).OrderBy(id => id.Value)];

    private string Text(string dumped, [CallerMemberName] string key = null) => Get<string>(key) ?? LookupParameter(dumped)?.AsString() ?? "";

    private void Change(string value, [CallerMemberName] string key = null)
    {
        Require.State(!Issued, "This operation cannot be performed on Revisions that have already been issued.");
        Edit(Require.NotNull(value), key);
    }
}

public partial class RevisionSettings : Element
{
    private RevisionSettings() { }

    public RevisionNumbering RevisionNumbering { get; private init; }

    public static RevisionSettings GetRevisionSettings(Document ccda) =>
        new() { RevisionNumbering = ccda.NumbersRevisionsPerSheet ? RevisionNumbering.PerSheet : RevisionNumbering.PerProject };
}

public enum RevisionNumbering { PerSheet, PerProject }

public partial class Document
{
    internal bool NumbersRevisionsPerSheet { get; set; }
}

public partial class ViewSheet
{
    public ICollection<ElementId> GetAdditionalRevisionIds() => [.. GetAllRevisionIds()];
    public IList<ElementId> GetAllRevisionIds() => [.. Revision.GetAllRevisionIds(Document).Intersect(Get<ElementId[]>("Revisions") ?? [])];

    public void SetAdditionalRevisionIds(ICollection<ElementId> projectRevisionIds) =>
        Edit(projectRevisionIds.Select(id => Require.Element<Revision>(Document, id).Id).ToArray(), "Revisions");

    public string GetRevisionNumberOnSheet(ElementId revisionId)
    {
        var revision = Require.Element<Revision>(Document, revisionId);
        var place = GetAllRevisionIds().IndexOf(revisionId) + 1;
        return place == 0 ? null : Document.NumbersRevisionsPerSheet ? place.ToString() : revision.RevisionNumber;
    }
}
