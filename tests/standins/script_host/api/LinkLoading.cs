namespace Autodesk.Revit.DB;

public partial class LinkLoadResult;

public partial class RevitLinkType
{
    /// <summary>Reads no file: the link stays as it is.</summary>
    public LinkLoadResult Reload()
    {
        Require.State(!Document.History.HasOpenScope, "All transaction phases that were explicitly started must be finished prior to calling this method.");
        return new LinkLoadResult();
    }
}
