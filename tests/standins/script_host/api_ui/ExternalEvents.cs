using Autodesk.Revit.ApplicationServices;
using Autodesk.Revit.DB;

namespace Autodesk.Revit.UI;

public enum ExternalEventRequest { Accepted, Pending, Denied, TimedOut }

public interface IExternalEventHandler
{
    void Execute(UIApplication app);
    string GetName();
}

public partial class ExternalEvent : IDisposable
{
    private readonly Application revit = Application.Running;
    private readonly IExternalEventHandler handler;
    private readonly int made;

    private ExternalEvent(IExternalEventHandler handler) => (this.handler, made) = (handler, revit.EventsMade++);

    public static ExternalEvent Create(IExternalEventHandler handler) => new(Require.NotNull(handler));

    public ExternalEventRequest Raise()
    {
        if (revit.RaisedEvents.Exists(raised => raised.Made == made))
            return ExternalEventRequest.Pending;
        revit.RaisedEvents.Add((made, () => handler.Execute(new UIApplication(revit))));
        return ExternalEventRequest.Accepted;
    }

    public void Dispose() => revit.RaisedEvents.RemoveAll(raised => raised.Made == made);
}
