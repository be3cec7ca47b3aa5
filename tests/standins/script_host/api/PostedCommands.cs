namespace Autodesk.Revit.ApplicationServices;

public partial class Application
{
    /// <summary>Runs once the add-in has returned, or after `ContextsBeforePosted` more calls.</summary>
    internal Action Posted { get; set; }
    internal Action BeforePosted { get; set; }
    internal int ContextsBeforePosted { get; set; }

    private void RunPostedCommand()
    {
        if (Posted is not { } command || ContextsBeforePosted-- > 0)
            return;
        (Posted, ContextsBeforePosted) = (null, 0);
        if (BeforePosted != null)
            InApiContext(BeforePosted);
        command();
    }
}
