using System.Threading;
using Autodesk.Revit.DB;
using Autodesk.Revit.UI;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace ScriptHost;

/// <summary>
/// send_code_to_revit, faults included: all connections share one script slot and one result
/// slot with no lock, the commit's status is ignored, and the value is serialised after it.
/// </summary>
internal sealed class ScriptCommand
{
    private readonly RevitProcess revit;
    private readonly SharedEvent externalEvent;
    private volatile string code;
    private volatile object[] arguments;
    private volatile bool withoutTransaction;
    private volatile Outcome outcome;

    public ScriptCommand(RevitProcess revit)
    {
        this.revit = revit;
        externalEvent = new SharedEvent(revit, Execute);
    }

    /// <summary>What the wire loses, for the messages of failing tests.</summary>
    public Exception LastException { get; private set; }
    public int Waiting => externalEvent.Waiting;

    private Build Build => revit.Settings.Build;

    public object Call(JObject request)
    {
        Interlocked.Increment(ref revit.ScriptsReceived);
        try
        {
            code = (string)(request["code"]
                ?? throw new ArgumentException("Missing required parameter: 'code'"));
            arguments = request["parameters"] is JArray list ? list.ToObject<object[]>() : [];
            withoutTransaction = revit.Settings.Version != "v1.0.0"
                && (string)request["transactionMode"] == "none";
            return externalEvent.RaiseAndWait(revit.Settings.Timeout)
                ? outcome
                : throw new TimeoutException(Build == Build.English ? "Code execution timed out" : "代码执行超时");
        }
        catch (Exception error)
        {
            throw new InvalidOperationException("执行代码失败: " + error.Message);
        }
    }

    private void Execute()
    {
        try
        {
            var document = new UIApplication(revit.Application).ActiveUIDocument.Document;
            outcome = new Outcome();
            var value = withoutTransaction ? RunScript(document) : RunInTransaction(document);
            outcome.success = true;
            var text = JsonConvert.SerializeObject(value, revit.Settings.Indented ? Formatting.Indented : Formatting.None);
            outcome.result = Build == Build.ValueResult ? JToken.Parse(text) : text;
        }
        catch (Exception error)
        {
            LastException = error.InnerException;
            if (outcome == null)
                return;
            outcome.success = false;
            outcome.errorMessage = Build switch
            {
                Build.English => "Execution failed: ",
                Build.ValueResult or Build.BansFiles => "",
                _ => "执行失败: ",
            } + error.Message;
        }
    }

    private object RunInTransaction(Document document)
    {
        using var transaction = new Transaction(document, "执行AI代码");
        transaction.Start();
        Thread.Sleep(TimeSpan.FromSeconds(revit.Settings.StartDelay));
        var value = RunScript(document);
        transaction.Commit();
        return value;
    }

    private object RunScript(Document document)
    {
        object[] scope = [document, arguments];
        return ScriptCompiler.Compile(code, revit.Settings).Invoke(null, scope);
    }

    private sealed class Outcome
    {
        public bool success;
        public object result;
        public string errorMessage = "";
    }
}
