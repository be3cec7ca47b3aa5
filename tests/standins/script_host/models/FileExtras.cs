using Autodesk.Revit.DB;

namespace ScriptHost;

internal sealed partial class SampleModel
{
    /// <summary>Files can be opened. Each holds the sample.</summary>
    [Extra]
    private void ModelFiles() => OpenFilesWith(_ => { });

    [Extra]
    private void FilesThatSaveNothing() => OpenFilesWith(opened => opened.SavesNothing = true);

    [Extra]
    private void FilesThatStayOpen() => OpenFilesWith(opened => opened.StaysOpen = true);

    [Extra]
    private void FilesOfALockedCentral() => OpenFilesWith(opened => opened.IsCentralLocked = true);

    [Extra]
    private void FilesThatSyncInPart() => OpenFilesWith(opened => opened.StaysBehindCentral = opened.KeepsBorrowed = true);

    [Extra]
    private void SlowPostedCommand() => document.Application.ContextsBeforePosted = 2;

    [Extra]
    private void StuckPostedCommand() => document.Application.ContextsBeforePosted = int.MaxValue;

    [Extra]
    private void CommandWaiting() => (document.Application.Posted, document.Application.ContextsBeforePosted) = (() => { }, int.MaxValue);

    /// <summary>The user gets an edit in between a command's posting and its run.</summary>
    [Extra]
    private void UserEditsBeforePostedCommand() => document.Application.BeforePosted = () =>
    {
        using var transaction = new Transaction(document, "Level");
        transaction.Start();
        Level.Create(document, 50);
        transaction.Commit();
    };

    [Extra]
    private void LinksThatResistReloading()
    {
        Add(731, new RevitLinkType { Name = "Nested.rvt", ExternalPath = @"C:\Links\Nested.rvt", HostId = Id(701) });
        Add(732, new RevitLinkType { Name = "Closed.rvt", ExternalPath = @"C:\Links\Closed.rvt", LinkStatus = LinkedFileStatus.InClosedWorkset });
        Add(733, new RevitLinkType { Name = "Unloaded.rvt", ExternalPath = @"C:\Links\Unloaded.rvt", LinkStatus = LinkedFileStatus.Unloaded });
        Add(734, new RevitLinkType { Name = "Twice.rvt", ExternalPath = @"C:\Links\Twice.rvt", IsInOtherDocuments = true });
    }

    private void OpenFilesWith(Action<Document> adjust) => document.Application.BuildModel = shared =>
    {
        var opened = Build(document.Application, new Settings { Model = shared ? "workshared" : "sample" });
        adjust(opened);
        return opened;
    };
}
