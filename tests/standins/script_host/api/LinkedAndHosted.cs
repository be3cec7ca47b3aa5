namespace Autodesk.Revit.DB
{
    public partial class FilteredElementCollector
    {
        /// <summary>Only hiding the link or a category hides linked elements here.</summary>
        public FilteredElementCollector(Document hostDocument, ElementId viewId, ElementId linkId)
            : this(hostDocument.Find<RevitLinkInstance>(linkId).GetLinkDocument())
        {
            var view = hostDocument.Find<View>(viewId);
            test = element => !view.HiddenIds.Contains(linkId) && element.Bounds != null && !element.ViewSpecific
                && element.Category != null && !view.GetCategoryHidden(element.Category.Id);
        }
    }
}

namespace Autodesk.Revit.DB.Architecture
{
    public partial class Railing
    {
        public new ElementId HostId => base.HostId;
    }
}
