using Autodesk.Revit.DB;
using Autodesk.Revit.DB.Events;

namespace Autodesk.Revit.ApplicationServices;

public partial class Application
{
    [ThreadStatic]
    private static bool inApiContext;

    internal Application() { }

    public event EventHandler<DocumentChangedEventArgs> DocumentChanged;
    public event EventHandler<FailuresProcessingEventArgs> FailuresProcessing;

    public string VersionName => "Autodesk Revit 2025";
    public string VersionNumber => "2025";
    public string SubVersionNumber => "2025.0";
    public string VersionBuild => "25.0.2.419";
    public string Username => "tester";
    public LanguageType Language { get; internal set; } = LanguageType.English_USA;
    public double ShortCurveTolerance => Curve.ShortestLength;
    public double VertexTolerance => 0.0005233832795;
    public double AngleTolerance => Math.PI / 1800;
    public DocumentSet Documents => new(OpenDocuments);

    /// <summary>The one running Revit, for static API members such as LabelUtils.</summary>
    internal static Application Running { get; private set; }
    internal static bool IsInApiContext => inApiContext;
    internal Document ActiveDocument { get; set; }
    internal List<Document> OpenDocuments { get; } = [];
    internal List<string> Dialogs { get; } = [];

    /// <summary>The built-in parameters that loaded dumps have brought, for their labels.</summary>
    internal Dictionary<BuiltInParameter, InternalDefinition> DumpedBuiltIns { get; } = [];

    /// <summary>Offered a dialog's id and text before it shows; a result other than 0 answers it.</summary>
    internal List<(Delegate Handler, Func<string, string, int> Ask)> DialogHandlers { get; } = [];

    internal string Localised(string english, string german) => DB.LabelUtils.In(Language, english, german);

    /// <summary>Revit discards whatever transactions an add-in leaves open when it returns.</summary>
    internal void InApiContext(Action action)
    {
        inApiContext = true;
        try
        {
            action();
        }
        finally
        {
            OpenDocuments.ForEach(document => document.History.AbandonAll());
            inApiContext = false;
            RunPostedCommand();
            RunRaisedEvents();
        }
    }

    /// <summary>The answer that a handler gave, or 0 when a person had to close the dialog.</summary>
    internal int ShowDialog(string id, string text)
    {
        var answer = DialogHandlers.ToList().Select(handler => handler.Ask(id, text)).LastOrDefault(result => result != 0);
        if (answer == 0)
            Dialogs.Add(text);
        return answer;
    }

    internal void CloseDocuments()
    {
        OpenDocuments.ForEach(document => document.IsValidObject = false);
        OpenDocuments.Clear();
        Dialogs.Clear();
        (Posted, BeforePosted, ContextsBeforePosted) = (null, null, 0);
        DumpedBuiltIns.Clear();
        (OnNewProject, RunsOldestEventFirst) = (null, false);
        ActiveDocument = null;
        Running = this;
    }

    internal void ForgetHandlers()
    {
        DocumentChanged = null;
        FailuresProcessing = null;
        DialogHandlers.Clear();
    }

    internal void Raise(DocumentChangedEventArgs arguments) => Raise(DocumentChanged, arguments);
    internal void Raise(FailuresProcessingEventArgs arguments) => Raise(FailuresProcessing, arguments);

    private void Raise<T>(EventHandler<T> handlers, T arguments)
    {
        foreach (var handler in handlers?.GetInvocationList() ?? [])
        {
            try
            {
                ((EventHandler<T>)handler)(this, arguments);
            }
            catch (Exception)
            {
                // Revit only notes a handler's exception in its journal.
            }
        }
    }
}
