using Autodesk.Revit.ApplicationServices;
using Autodesk.Revit.DB;
using Autodesk.Revit.UI.Events;

namespace Autodesk.Revit.UI
{
    public partial class UIApplication(Application revitApp)
    {
        public Application Application { get; } = Require.NotNull(revitApp);
        public UIDocument ActiveUIDocument => Application.ActiveDocument is { } document ? new UIDocument(document) : null;

        public event EventHandler<DialogBoxShowingEventArgs> DialogBoxShowing
        {
            add => Application.DialogHandlers.Add((value, (id, text) => Offer(value, id, text)));
            remove => Application.DialogHandlers.RemoveAll(entry => entry.Handler.Equals(value));
        }

        private int Offer(EventHandler<DialogBoxShowingEventArgs> handler, string id, string text)
        {
            var arguments = id.StartsWith("Dialog_") ? new DialogBoxShowingEventArgs(id) : new TaskDialogShowingEventArgs(id, text);
            handler(this, arguments);
            return arguments.Result;
        }
    }

    public partial class UIDocument
    {
        public UIDocument(Document revitDoc)
        {
            Require.Argument(!Require.NotNull(revitDoc).IsLinked, "The document is a linked document.");
            Document = revitDoc;
        }

        public Document Document { get; }
        public UIApplication Application => new(Document.Application);
        public Selection.Selection Selection => new(Document);
        public View ActiveGraphicalView => ActiveView switch
        {
            TableView => null,
            { ViewType: ViewType.ProjectBrowser or ViewType.SystemBrowser } => OpenViews.LastOrDefault(view => view.IsGraphical && view.Id != ActiveView.Id),
            var view => view,
        };


        private IEnumerable<View> OpenViews => Document.EarlierViewIds.Union([Document.ActiveViewId]).Select(Document.Find<View>).OfType<View>();

        public View ActiveView
        {
            get => Document.ActiveView;
            set
            {
                Require.State(!Document.IsModifiable, "Cannot change the active view of a modifiable document (with a transaction currently open).");
                Require.State(Document == Document.Application.ActiveDocument, "The document is not currently active.");
                if (!Document.KeepsFirstView || Document.ActiveView == null)
                    RequestViewChange(value);
            }
        }

        public void RequestViewChange(View view)
        {
            Require.Argument(!Require.NotNull(view).IsTemplate, "The given view is a template view.");
            Document.EarlierViewIds.Add(Document.ActiveViewId);
            Document.ActiveViewId = view.Id;
        }

        public IList<UIView> GetOpenUIViews() => [.. OpenViews.Select(view => new UIView(view))];
        public void RefreshActiveView() { }
        public void ShowElements(Element element) => ShowElements(element.Id);
        public void ShowElements(ElementId elementId) => ShowElements([elementId]);

        /// <summary>When no open view shows any of them, Revit asks before it searches closed views.</summary>
        public void ShowElements(ICollection<ElementId> elementIds)
        {
            var elements = Require.NotNull(elementIds).Select(id => Require.Element<Element>(Document, id)).ToList();
            if (!OpenViews.Any(view => elements.Any(view.Shows)))
                Document.Application.ShowDialog("TaskDialog_Really_Search_Closed_Views", "There is no open view that shows any of the highlighted elements. Searching through the closed views to find a good view could take a long time. Continue?");
            var corners = elements.Select(element => element.Bounds).Where(box => box != null).SelectMany(box => new[] { box.Min, box.Max }).ToList();
            if (corners.Count > 0 && !Document.ShowsWithoutZooming && BoundingBoxXYZ.Around([.. corners]) is var around)
                Document.Zooms[Document.ActiveViewId] = [around.Min, around.Max];
        }
    }

    public partial class UIView
    {
        private readonly Document document;

        internal UIView(View view) => (document, ViewId) = (view.Document, view.Id);

        public ElementId ViewId { get; }

        public void ZoomToFit() => document.Zooms.Remove(ViewId);
        public void ZoomAndCenterRectangle(XYZ viewCorner1, XYZ viewCorner2) => document.Zooms[ViewId] = [Require.NotNull(viewCorner1), Require.NotNull(viewCorner2)];
        public IList<XYZ> GetZoomCorners() => document.Zooms.GetValueOrDefault(ViewId) ?? [new(-100, -100, 0), new(100, 100, 0)];
    }

    [Flags]
    public enum TaskDialogCommonButtons { None = 0, Ok = 1, Yes = 2, No = 4, Cancel = 8, Retry = 16, Close = 32 }

    public partial class TaskDialog(string title)
    {
        public string Title { get; set; } = title;
        public string MainInstruction { get; set; }
        public string MainContent { get; set; }
        public TaskDialogCommonButtons CommonButtons { get; set; }

        public static TaskDialogResult Show(string title, string mainInstruction) => new TaskDialog(title) { MainInstruction = mainInstruction }.Show();

        public TaskDialogResult Show()
        {
            var answer = ApplicationServices.Application.Running.ShowDialog("", MainInstruction ?? MainContent ?? "");
            return answer == 0 ? TaskDialogResult.Close : (TaskDialogResult)answer;
        }
    }
}

namespace Autodesk.Revit.UI.Selection
{
    public partial class Selection
    {
        private readonly Document document;

        internal Selection(Document document) => this.document = document;

        public ICollection<ElementId> GetElementIds() => [.. document.SelectedIds.Where(id => document.Elements.ContainsKey(id.Value))];

        public void SetElementIds(ICollection<ElementId> elementIds)
        {
            document.SelectedIds = [.. Require.NotNull(elementIds).Distinct().OrderBy(id => id.Value)];
            document.AfterSelecting?.Invoke();
        }

        public Reference PickObject(ObjectType objectType) => throw new Exceptions.OperationCanceledException("The user aborted the pick operation.");
    }
}

namespace Autodesk.Revit.UI.Events
{
    public partial class DialogBoxShowingEventArgs : EventArgs
    {
        internal DialogBoxShowingEventArgs(string dialogId) => DialogId = dialogId;

        public string DialogId { get; }
        internal int Result { get; private set; }

        public bool OverrideResult(int resultCode)
        {
            Result = resultCode;
            return true;
        }
    }

    public partial class TaskDialogShowingEventArgs : DialogBoxShowingEventArgs
    {
        internal TaskDialogShowingEventArgs(string dialogId, string message) : base(dialogId) => Message = message;

        public string Message { get; }
    }

    public partial class MessageBoxShowingEventArgs : DialogBoxShowingEventArgs
    {
        internal MessageBoxShowingEventArgs(string message) : base("") => Message = message;

        public string Message { get; }
    }
}
