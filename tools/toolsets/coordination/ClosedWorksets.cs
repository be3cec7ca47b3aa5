using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    static class ClosedWorksets
    {
        public static List<string> Of(Document document) =>
            Lookup.Worksets(document).Where(workset => !workset.IsOpen).Select(workset => workset.Name).ToList();
    }
}
