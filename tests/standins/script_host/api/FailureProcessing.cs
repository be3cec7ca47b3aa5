using Autodesk.Revit.DB.Events;

namespace Autodesk.Revit.DB;

/// <summary>
/// A commit's failures go to the preprocessor, then to FailuresProcessing handlers, then to a
/// dialog. The person at that dialog accepts warnings and cancels on errors.
/// </summary>
internal static class FailureProcessing
{
    private const int MostAttempts = 100;

    public static bool AllowsCommit(Document document, Transaction transaction)
    {
        var failures = Collect(document);
        List<FailureMessage> revitsOwn = [.. failures.Except(document.PostedFailures)];
        var accessor = new FailuresAccessor(document, transaction, failures);
        var result = FailureProcessingResult.ProceedWithCommit;
        document.IsInFailureMode = true;
        for (var attempt = 0; attempt < MostAttempts && result == FailureProcessingResult.ProceedWithCommit; attempt++)
        {
            result = AskHandlers(accessor);
            if (failures.Count == 0)
                break;
        }
        var rollBack = result == FailureProcessingResult.ProceedWithRollBack;
        var silent = rollBack && transaction.GetFailureHandlingOptions().GetClearAfterRollback();
        rollBack |= accessor.GetSeverity() > FailureSeverity.Warning;
        document.IsInFailureMode = false;
        if (failures.Count > 0 && !silent)
        {
            var text = string.Join("\n", failures.Select(failure => failure.GetDescriptionText()));
            const int cancel = 2;
            rollBack |= document.Application.ShowDialog("Dialog_Revit_DocWarnDialog", text) == cancel;
        }
        if (!rollBack)
            (document.KeepsDismissedWarnings ? revitsOwn : failures).ForEach(document.KeepWarning);
        document.PostedFailures.Clear();
        return !rollBack;
    }

    public static void AnnounceRollBack(Document document, Transaction transaction)
    {
        var accessor = new FailuresAccessor(document, transaction, [.. document.PostedFailures]) { Committing = false };
        document.IsInFailureMode = true;
        document.Application.Raise(new FailuresProcessingEventArgs(accessor));
        document.IsInFailureMode = false;
    }

    private static FailureProcessingResult AskHandlers(FailuresAccessor accessor)
    {
        try
        {
            var result = accessor.GetFailureHandlingOptions().GetFailuresPreprocessor()?.PreprocessFailures(accessor);
            if (result is not (null or FailureProcessingResult.Continue))
                return result.Value;
        }
        catch (Exception)
        {
            return FailureProcessingResult.ProceedWithRollBack;
        }
        var arguments = new FailuresProcessingEventArgs(accessor);
        accessor.GetDocument().Application.Raise(arguments);
        return arguments.GetProcessingResult();
    }

    private static List<FailureMessage> Collect(Document document)
    {
        List<FailureMessage> failures = [.. document.PostedFailures];
        var changes = document.History.Pending.Where(change => change.Kind != ChangeKind.Bookkeeping).ToList();
        if (changes.Count == 0)
            return failures;
        failures.AddRange(document.Faults.CountCommit(changes[0].Id));
        failures.AddRange(document.SharingFailures(changes));
        failures.AddRange(DuplicateMarks(document));
        document.NewMarks.Clear();
        return failures;
    }

    private static IEnumerable<FailureMessage> DuplicateMarks(Document document)
    {
        if (document.NewMarks.Count == 0)
            return [];
        return document.Elements.Values
            .Where(element => element.Stored(BuiltInParameter.ALL_MODEL_MARK) is string { Length: > 0 })
            .GroupBy(element => (element.CategoryId, Mark: element.Stored(BuiltInParameter.ALL_MODEL_MARK)), element => element.Id.Value)
            .Where(ids => ids.Count() > 1 && ids.Any(document.NewMarks.Contains))
            .Select(ids => new FailureMessage(BuiltInFailures.GeneralFailures.DuplicateValue, [.. ids]));
    }
}
