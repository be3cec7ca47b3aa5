using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // The layers of a wall, floor, roof or ceiling type, from the exterior or the top.
    static class Layers
    {
        public static object Run(Job job)
        {
            Document document = job.Document;
            var types = new FilteredElementCollector(document).WhereElementIsElementType().OfType<HostObjAttributes>();
            var type = Lookup.Among("wall, floor, roof or ceiling type", job.Request["type"].Text, types);
            CompoundStructure structure = type.GetCompoundStructure()
                ?? throw ToolFailure.Invalid($"'{type.Name}', a {type.FamilyName}, has no layers.");
            return new
            {
                title = document.Title,
                source = new { id = type.Id, name = type.Name, category = type.Category?.Name, family = type.FamilyName },
                rows = Enumerable.Range(0, structure.LayerCount).Select(index => new object[]
                {
                    structure.GetLayerFunction(index).ToString(),
                    document.GetElement(structure.GetMaterialId(index))?.Name,
                    structure.GetLayerWidth(index) * Measure.MmPerFoot,
                }).ToList(),
            };
        }
    }
}
