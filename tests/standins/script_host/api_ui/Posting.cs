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

    public UIDocument OpenAndActivateDocument(ModelPath modelPath, OpenOptions openOptions, bool detachAndPrompt)
    {
        Require.Argument(!Application.ActiveDocument.IsModifiable, "The active document is currently modifiable.");
        return new UIDocument(Application.ActiveDocument = Application.OpenDocumentFile(modelPath, openOptions));
    }
}
