using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp.Steps
{
    class CreateWorksets : Step
    {
        public override object Apply()
        {
            if (!Document.IsWorkshared)
            {
                throw Invalid($"'{Document.Title}' is not workshared. Turn on Collaborate in Revit first.");
            }
            return Request["names"].Items.Select(name => Add(name.Text)).ToList();
        }

        public override object ReadBack() => Request["names"].Items
            .Select(name => Named(name.Text)
                ?? throw new ToolFailure("revit_error", $"Revit did not keep the workset '{name.Text}'."))
            .Select(workset => new object[] { workset.Id.IntegerValue, workset.Name })
            .ToList();

        Workset Named(string name) => Lookup.WorksetOrNull(Document, name);

        string Add(string name)
        {
            if (Named(name) != null)
            {
                return "exists";
            }
            if (!WorksetTable.IsWorksetNameUnique(Document, name))
            {
                throw Invalid($"A workset cannot be called '{name}': Revit uses that name itself.");
            }
            Workset.Create(Document, name);
            return "created";
        }
    }
}
