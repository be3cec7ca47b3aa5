namespace Autodesk.Revit.ApplicationServices;

public partial class Application
{
    /// <summary>The external events that scripts have raised. The reference says only that they join a queue.</summary>
    internal List<(int Made, Action Execute)> RaisedEvents { get; } = [];
    internal int EventsMade { get; set; }
    internal bool RunsOldestEventFirst { get; set; }

    private void RunRaisedEvents()
    {
        var due = RaisedEvents.OrderBy(raised => RunsOldestEventFirst ? raised.Made : 0).ToList();
        RaisedEvents.Clear();
        due.ForEach(raised => InApiContext(raised.Execute));
    }
}
