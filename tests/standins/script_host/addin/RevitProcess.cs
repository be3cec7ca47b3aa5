using System.Collections;
using System.Reflection;
using Autodesk.Revit.ApplicationServices;

namespace ScriptHost;

/// <summary>One running Revit with the add-in loaded.</summary>
internal sealed class RevitProcess
{
    public int ScriptsReceived;

    private readonly HashSet<string> runtimeKeys = [.. AppDomainData.Keys.Cast<string>()];
    private ElementFilterCommand elementFilter;

    public RevitProcess(Settings settings)
    {
        Settings = settings;
        LoadAddIn();
        OpenModel();
    }

    public Settings Settings { get; }
    public UiThread Ui { get; } = new();
    public Application Application { get; } = new();
    public ScriptCommand Scripts { get; private set; }

    // AppDomain.SetData has no public way to list what was stored.
    private static IDictionary AppDomainData =>
        (IDictionary)typeof(AppContext)
            .GetField("s_dataStore", BindingFlags.NonPublic | BindingFlags.Static)
            .GetValue(null);

    public Command FindCommand(string method) => method switch
    {
        "send_code_to_revit" => Scripts.Call,
        "ai_element_filter" => elementFilter.Call,
        _ => null,
    };

    public void OpenModel()
    {
        Application.CloseDocuments();
        Application.ActiveDocument = Settings.Dump is { } path ? DumpLoader.Open(Application, path) : SampleModel.Build(Application, Settings);
    }

    public void Restart()
    {
        foreach (var key in AppDomainData.Keys.Cast<string>().Except(runtimeKeys).ToList())
            AppDomain.CurrentDomain.SetData(key, null);
        Application.ForgetHandlers();
        Application.ActiveDocument?.Reopen();
        LoadAddIn();
    }

    private void LoadAddIn()
    {
        Scripts = new ScriptCommand(this);
        elementFilter = new ElementFilterCommand(this);
    }
}
