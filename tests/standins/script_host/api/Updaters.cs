namespace Autodesk.Revit.DB;

public partial class Document
{
    /// <summary>Stands for another add-in's IUpdater, which Revit runs as part of each commit.</summary>
    internal Action<Element> Updater { get; set; }

    internal void RunUpdater()
    {
        if (Updater == null)
            return;
        foreach (var id in History.Pending.Select(change => change.Id).Distinct().Where(Elements.ContainsKey).ToList())
            Updater(Elements[id]);
    }
}
