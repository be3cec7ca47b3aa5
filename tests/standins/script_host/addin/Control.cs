using System.Threading;
using Autodesk.Revit.DB;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace ScriptHost;

/// <summary>Methods for tests, which the real add-in lacks. tests/hosted/harness.py describes each.</summary>
internal sealed class Control(RevitProcess revit, WireServer server)
{
    private readonly ManualResetEventSlim unblocked = new();

    private Document Document =>
        revit.Application.ActiveDocument ?? throw new InvalidOperationException("No document is open.");

    public Command FindCommand(string method) => method switch
    {
        "host.scripts_received" => _ => revit.ScriptsReceived,
        "host.last_exception" => _ => revit.Scripts.LastException?.ToString() ?? "",
        "host.scripts_waiting" => _ => revit.Scripts.Waiting,
        "host.configure" => Configure,
        "host.block_ui" => BlockUi,
        "host.unblock_ui" => UnblockUi,
        "host.restart" => Restart,
        "host.memory" => Ask(Memory.Kept),
        "host.snapshot" => Ask(() => Document.Snapshot()),
        "host.undo_entries" => Ask(() => Document.History.UndoNames),
        "host.dialogs" => Ask(() => revit.Application.Dialogs.ToList()),
        "host.changes_made" => Ask(() => Document.Faults.ChangesMade),
        "host.undo" => Do(_ => Document.History.Undo()),
        "host.reset" => Do(_ => revit.OpenModel()),
        "host.close_document" => Do(_ => revit.Application.CloseDocuments()),
        "host.fail_change" => Do(request => Document.Faults.FailChange((int)request["number"])),
        "host.load_twins" => Do(request => Neighbours.LoadTwins((string)request["folder"])),
        "host.load_addin" => Do(request => Neighbours.LoadAddIn((string)request["path"], (string)request["source"])),
        "host.post_at_commit" => Do(PostAtCommit),
        _ => null,
    };

    private Command Ask(Func<object> question) => _ => revit.Ui.Invoke(question);

    private Command Do(Action<JObject> action) => request => revit.Ui.Invoke(() =>
    {
        revit.Application.InApiContext(() => action(request));
        return true;
    });

    private object BlockUi(JObject request)
    {
        var blocked = new ManualResetEventSlim();
        unblocked.Reset();
        revit.Ui.Post(() =>
        {
            blocked.Set();
            unblocked.Wait(TimeSpan.FromSeconds((double)request["seconds"]));
        });
        blocked.Wait();
        return true;
    }

    private object UnblockUi(JObject request)
    {
        unblocked.Set();
        return true;
    }

    private object Restart(JObject request)
    {
        server.DropOtherConnections();
        return Do(_ => revit.Restart())(request);
    }

    private object Configure(JObject request)
    {
        var strict = new JsonSerializerSettings { MissingMemberHandling = MissingMemberHandling.Error };
        JsonConvert.PopulateObject(request.ToString(), revit.Settings, strict);
        return true;
    }

    private void PostAtCommit(JObject request) =>
        Document.Faults.PostAtCommit(
            request["severity"].ToObject<FailureSeverity>(), (string)request["text"], (int)request["skip"]);
}
