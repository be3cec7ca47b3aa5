using Autodesk.Revit.DB;

namespace Autodesk.Revit.UI;

public enum PostableCommand { Undo = 57643 }

public partial class RevitCommandId
{
    internal RevitCommandId() { }

    public static RevitCommandId LookupPostableCommandId(PostableCommand postableCommand) => new();
}

public partial class UIApplication
{
    /// <summary>Undoes whatever is newest in the document that is active by then.</summary>
    public void PostCommand(RevitCommandId commandId)
    {
        Require.State(Application.Posted == null, "A command has already been posted.");
        Application.Posted = () =>
        {
            if (Application.ActiveDocument.History.HasEntries)
                Application.ActiveDocument.History.Undo();
        };
    }

    /// <summary>The reference is silent on a file that is open already. Add-ins use this to go back to one.</summary>
    public UIDocument OpenAndActivateDocument(string fileName)
    {
        Require.State(!Application.ActiveDocument.IsModifiable, "The active document is currently modifiable.");
        Require.Argument(System.IO.File.Exists(fileName), "The file cannot be found.");
        var document = Application.OpenDocuments.Find(open => !open.IsLinked && open.PathName == fileName)
            ?? Application.OpenDocumentFile(ModelPathUtils.ConvertUserVisiblePathToModelPath(fileName), new OpenOptions());
        if (document.ActivationsIgnored-- <= 0)
            Application.ActiveDocument = document;
        return new UIDocument(Application.ActiveDocument);
    }

    public UIDocument OpenAndActivateDocument(ModelPath modelPath, OpenOptions openOptions, bool detachAndPrompt)
    {
        Require.Argument(!Application.ActiveDocument.IsModifiable, "The active document is currently modifiable.");
        return new UIDocument(Application.ActiveDocument = Application.OpenDocumentFile(modelPath, openOptions));
    }
}
