using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;
using Autodesk.Revit.DB.Events;
using Autodesk.Revit.UI;
using Autodesk.Revit.UI.Events;

namespace RevitMcp
{
    // For the length of one job: notes what changed, and answers what would otherwise wait for a click.
    class Watch : IDisposable
    {
        const int Cancel = 2;

        readonly Document document;
        readonly Autodesk.Revit.ApplicationServices.Application application;
        readonly UIApplication ui;

        public readonly HashSet<long> Added = new HashSet<long>();
        public readonly HashSet<long> Changed = new HashSet<long>();
        public readonly HashSet<long> Deleted = new HashSet<long>();

        // How often each warning came, and which elements each error names.
        public readonly Dictionary<string, int> Warnings = new Dictionary<string, int>();
        public readonly Dictionary<string, List<ElementId>> Errors = new Dictionary<string, List<ElementId>>();

        public Watch(Document document)
        {
            this.document = document;
            application = document.Application;
            ui = new UIApplication(application);
            application.DocumentChanged += OnChanged;
            application.FailuresProcessing += OnFailures;
            ui.DialogBoxShowing += OnDialog;
        }

        public void Dispose()
        {
            application.DocumentChanged -= OnChanged;
            application.FailuresProcessing -= OnFailures;
            ui.DialogBoxShowing -= OnDialog;
        }

        public void Warn(string text)
        {
            Warnings.TryGetValue(text, out int count);
            Warnings[text] = count + 1;
        }

        void OnChanged(object sender, DocumentChangedEventArgs change)
        {
            if (change.Operation != UndoOperation.TransactionCommitted)
            {
                return;
            }
            if (!document.Equals(change.GetDocument()))
            {
                Warn("Another document, " + change.GetDocument().Title + ", was changed. No rollback covers it.");
                return;
            }
            Added.UnionWith(change.GetAddedElementIds().Select(Ids.Number));
            Changed.UnionWith(change.GetModifiedElementIds().Select(Ids.Number).Where(id => !Added.Contains(id)));
            foreach (long id in change.GetDeletedElementIds().Select(Ids.Number))
            {
                Changed.Remove(id);
                if (!Added.Remove(id))
                {
                    Deleted.Add(id);
                }
            }
        }

        // An error is never resolved for the user: Revit's resolutions delete and unjoin elements.
        void OnFailures(object sender, FailuresProcessingEventArgs processing)
        {
            var failures = processing.GetFailuresAccessor();
            foreach (var message in failures.GetFailureMessages().ToList())
            {
                string text = message.GetDescriptionText();
                if (message.GetSeverity() == FailureSeverity.Warning)
                {
                    Warn(text);
                    failures.DeleteWarning(message);
                    continue;
                }
                if (!Errors.ContainsKey(text))
                {
                    Errors[text] = new List<ElementId>();
                }
                Errors[text].AddRange(message.GetFailingElementIds());
                failures.SetFailureHandlingOptions(failures.GetFailureHandlingOptions().SetClearAfterRollback(true));
                processing.SetProcessingResult(FailureProcessingResult.ProceedWithRollBack);
            }
        }

        void OnDialog(object sender, DialogBoxShowingEventArgs dialog)
        {
            if (dialog.OverrideResult(Cancel))
            {
                Warn("A dialog was cancelled: " + ((dialog as TaskDialogShowingEventArgs)?.Message ?? dialog.DialogId));
            }
        }
    }
}
