using System.IO;

namespace Autodesk.Revit.DB;

public enum LinkLoadResultType { LinkLoaded = 1, LinkNotFound = 2 }

public partial class LinkLoadResult
{
    public LinkLoadResultType LoadResult { get; internal init; }
}

public partial class RevitLinkType
{
    internal bool IsInOtherDocuments { get; set; }

    /// <summary>Reads no file: a link that was found before is found again.</summary>
    public LinkLoadResult Reload() => Load(ExternalPath, LinkStatus != LinkedFileStatus.NotFound);

    /// <summary>Takes any file that exists, whatever model it holds.</summary>
    public LinkLoadResult LoadFrom(ModelPath path, WorksetConfiguration config) => Load(path.Text, File.Exists(path.Text));

    private LinkLoadResult Load(string path, bool found)
    {
        Require.State(!Document.History.HasOpenScope, "All transaction phases that were explicitly started must be finished prior to calling this method.");
        Require.State(!IsNestedLink, "This RevitLinkType is not a top-level link.");
        Require.State(LinkStatus != LinkedFileStatus.InClosedWorkset, "The link is in a closed workset.");
        Require.State(!IsInOtherDocuments, "The link is loaded into multiple documents and cannot be reloaded.");
        Document.History.Forget();
        if (found)
        {
            Document.IsLoading = true;
            (ExternalPath, LinkStatus) = (path, LinkedFileStatus.Loaded);
            Document.IsLoading = false;
            if (Linked != null && !Document.KeepsLinksOpen)
                Linked.Opening = Random.Shared.Next();
        }
        return new LinkLoadResult { LoadResult = found ? LinkLoadResultType.LinkLoaded : LinkLoadResultType.LinkNotFound };
    }
}
