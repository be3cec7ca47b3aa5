using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;
using Autodesk.Revit.DB.Events;

namespace RevitMcp
{
    partial class Watch
    {
        partial void WatchFailures()
        {
            var application = document.Application;
            application.FailuresProcessing += OnFailures;
            unsubscribe += () => application.FailuresProcessing -= OnFailures;
            Unseen.Remove("warnings");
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
                var options = failures.GetFailureHandlingOptions();
                failures.SetFailureHandlingOptions(options.SetClearAfterRollback(true));
                processing.SetProcessingResult(FailureProcessingResult.ProceedWithRollBack);
            }
        }
    }
}
