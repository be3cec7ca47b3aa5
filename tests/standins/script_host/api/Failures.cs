namespace Autodesk.Revit.DB;

public interface IFailuresPreprocessor
{
    FailureProcessingResult PreprocessFailures(FailuresAccessor failuresAccessor);
}

public interface ITransactionFinalizer
{
    void OnCommitted(Document document, string strTransactionName);
    void OnRolledBack(Document document, string strTransactionName);
}

public partial class FailureDefinitionId(Guid guid)
{
    public Guid Guid { get; } = guid;
    internal FailureSeverity Severity { get; private init; }
    internal string Text { get; private init; }

    // The ids are ours: Autodesk's reference does not list Revit's.
    internal static FailureDefinitionId Define(FailureSeverity severity, string text)
    {
        var hash = System.Security.Cryptography.SHA256.HashData(System.Text.Encoding.UTF8.GetBytes(text));
        return new FailureDefinitionId(new Guid(hash[..16])) { Severity = severity, Text = text };
    }

    public override bool Equals(object obj) => obj is FailureDefinitionId other && other.Guid == Guid;
    public override int GetHashCode() => Guid.GetHashCode();
    public static bool operator ==(FailureDefinitionId first, FailureDefinitionId second) => first?.Guid == second?.Guid;
    public static bool operator !=(FailureDefinitionId first, FailureDefinitionId second) => first?.Guid != second?.Guid;
}

public static partial class BuiltInFailures
{
    private static FailureDefinitionId Warning(string text) => FailureDefinitionId.Define(FailureSeverity.Warning, text);
    private static FailureDefinitionId Error(string text) => FailureDefinitionId.Define(FailureSeverity.Error, text);

    public static partial class GeneralFailures
    {
        public static FailureDefinitionId DuplicateValue => Warning("Elements have duplicate \"Mark\" values.");
        public static FailureDefinitionId GenericNonFatalError => Error("An error has occurred.");
    }

    public static partial class OverlapFailures
    {
        public static FailureDefinitionId WallsOverlap => Warning("Highlighted walls overlap. One of them may be ignored when Revit finds room boundaries. Use Cut Geometry to embed one wall within the other.");
        public static FailureDefinitionId DuplicateInstances => Warning("There are identical instances in the same place. This will result in double counting in schedules.");
    }

    public static partial class RoomFailures
    {
        public static FailureDefinitionId RoomNotEnclosed => Warning("Room is not in a properly enclosed region");
    }

    public static partial class JoinElementsFailures
    {
        public static FailureDefinitionId CannotKeepJoined => Error("Can't keep elements joined.");
    }
}

public partial class FailureMessage(FailureDefinitionId id)
{
    private List<ElementId> failing = [];
    private List<ElementId> additional = [];

    internal FailureMessage(FailureSeverity severity, string text, params long[] failingIds)
        : this(FailureDefinitionId.Define(severity, text), failingIds) { }

    internal FailureMessage(FailureDefinitionId id, params long[] failingIds) : this(id) =>
        failing = [.. failingIds.Select(value => new ElementId(value))];

    public FailureDefinitionId GetFailureDefinitionId() => id;
    public FailureSeverity GetSeverity() => id.Severity;
    public string GetDescriptionText() => id.Text;
    public ICollection<ElementId> GetFailingElements() => [.. failing];
    public ICollection<ElementId> GetAdditionalElements() => [.. additional];
    public bool HasResolutions() => false;
    public FailureMessage SetFailingElement(ElementId id) => SetFailingElements([id]);

    public FailureMessage SetFailingElements(ICollection<ElementId> idsToShow)
    {
        failing = [.. idsToShow];
        return this;
    }

    public FailureMessage SetAdditionalElements(ICollection<ElementId> additionalElements)
    {
        additional = [.. additionalElements];
        return this;
    }
}

public partial class FailureMessageKey
{
    internal FailureMessageKey() { }
}

public partial class FailureMessageAccessor
{
    internal FailureMessageAccessor(FailureMessage message) => Message = message;

    internal FailureMessage Message { get; }
    public FailureDefinitionId GetFailureDefinitionId() => Message.GetFailureDefinitionId();
    public FailureSeverity GetSeverity() => Message.GetSeverity();
    public string GetDescriptionText() => Message.GetDescriptionText();
    public ICollection<ElementId> GetFailingElementIds() => Message.GetFailingElements();
    public ICollection<ElementId> GetAdditionalElementIds() => Message.GetAdditionalElements();
    public bool HasResolutions() => Message.HasResolutions();
}

public partial class FailureHandlingOptions
{
    private IFailuresPreprocessor preprocessor;
    private ITransactionFinalizer finalizer;
    private bool clearAfterRollback;
    private bool forcedModal = true;
    private bool delayedMiniWarnings;

    internal FailureHandlingOptions() { }

    public IFailuresPreprocessor GetFailuresPreprocessor() => preprocessor;
    public ITransactionFinalizer GetTransactionFinalizer() => finalizer;
    public bool GetClearAfterRollback() => clearAfterRollback;
    public bool GetForcedModalHandling() => forcedModal;
    public bool GetDelayedMiniWarnings() => delayedMiniWarnings;
    public FailureHandlingOptions SetFailuresPreprocessor(IFailuresPreprocessor preprocessor) => With(out this.preprocessor, preprocessor);
    public FailureHandlingOptions SetTransactionFinalizer(ITransactionFinalizer finalizer) => With(out this.finalizer, finalizer);
    public FailureHandlingOptions SetClearAfterRollback(bool bFlag) => With(out clearAfterRollback, bFlag);
    public FailureHandlingOptions SetForcedModalHandling(bool bFlag) => With(out forcedModal, bFlag);
    public FailureHandlingOptions SetDelayedMiniWarnings(bool bFlag) => With(out delayedMiniWarnings, bFlag);

    internal FailureHandlingOptions Copy() => (FailureHandlingOptions)MemberwiseClone();

    private FailureHandlingOptions With<T>(out T option, T value)
    {
        option = value;
        return this;
    }
}

public partial class FailuresAccessor
{
    private readonly Document document;
    private readonly Transaction transaction;
    private readonly List<FailureMessage> failures;

    internal FailuresAccessor(Document document, Transaction transaction, List<FailureMessage> failures)
    {
        this.document = document;
        this.transaction = transaction;
        this.failures = failures;
    }

    private List<FailureMessage> Failures
    {
        get
        {
            Require.State(IsActive(), "This FailuresAccessor is inactive (is used outside of failures processing).");
            return failures;
        }
    }

    internal bool Committing { get; init; } = true;

    public bool IsActive() => document.IsInFailureMode;
    public Document GetDocument() => document;
    public string GetTransactionName() => transaction.GetName();
    public bool IsTransactionBeingCommitted() => Committing;
    public FailureSeverity GetSeverity() => Failures.Select(failure => failure.GetSeverity()).DefaultIfEmpty(FailureSeverity.None).Max();
    public IList<FailureMessageAccessor> GetFailureMessages() => [.. Failures.Select(failure => new FailureMessageAccessor(failure))];
    public IList<FailureMessageAccessor> GetFailureMessages(FailureSeverity severity) => [.. GetFailureMessages().Where(failure => failure.GetSeverity() == severity)];
    public FailureHandlingOptions GetFailureHandlingOptions() => transaction.GetFailureHandlingOptions();
    public void SetFailureHandlingOptions(FailureHandlingOptions options) => transaction.SetFailureHandlingOptions(options);
    public void DeleteAllWarnings() => Failures.RemoveAll(failure => failure.GetSeverity() == FailureSeverity.Warning);
    public void ResolveFailure(FailureMessageAccessor failure) => Require.Argument(failure.HasResolutions(), "The failure does not have any resolutions.");

    public void DeleteWarning(FailureMessageAccessor failure)
    {
        Require.Argument(failure.GetSeverity() == FailureSeverity.Warning, "Severity of failure is not FailureSeverity::Warning.");
        Failures.Remove(failure.Message);
    }
}
