namespace Autodesk.Revit.DB;

public partial class WorksetTable
{
    public static bool IsWorksetNameUnique(Document aDoc, string name) => aDoc.GetWorksetTable().Worksets.All(workset => workset.Name != name);
}

public partial class Workset
{
    public static Workset Create(Document document, string name)
    {
        Require.Argument(document.IsWorkshared, "document is not a workshared document.");
        Require.Argument(NamingUtils.IsValidName(name) && WorksetTable.IsWorksetNameUnique(document, name), "The name is in use, or has prohibited characters.");
        document.BeginChange();
        var all = document.GetWorksetTable().Worksets;
        var workset = new Workset(all.Max(known => known.Id.IntegerValue) + 1, name, WorksetKind.UserWorkset);
        all.Add(workset);
        document.History.Record(ChangeKind.Bookkeeping, 0, () => all.Remove(workset));
        return workset;
    }
}
