using Autodesk.Revit.ApplicationServices;

namespace Autodesk.Revit.DB;

public partial class Document
{
    private readonly List<FailureMessage> warnings = [];
    private readonly SortedDictionary<long, Element> elements = [];
    private readonly Settings settings;

    internal Document(Application application, string title)
    {
        Application = application;
        Title = title;
        History = new History(this);
        Index = new ElementIndex(this);
        settings = new Settings(this);
        application.OpenDocuments.Add(this);
    }

    public Application Application { get; }
    public string Title { get; internal set; }
    public string PathName { get; internal set; } = "";
    public bool IsValidObject { get; internal set; } = true;
    public bool IsFamilyDocument { get; internal set; }
    public bool IsLinked { get; internal set; }
    public bool IsDetached { get; internal set; }
    public bool IsModelInCloud => false;
    public bool IsReadOnlyFile { get; internal set; }
    internal bool StaysReadOnly { get; set; }
    public bool IsReadOnly => StaysReadOnly || IsInFailureMode || History.IsNotifying;
    public bool IsModifiable => History.InTransaction && !IsReadOnly;
    public bool IsModified => History.HasUnsavedEntries || History.Pending.Count > 0;
    public Guid CreationGUID { get; internal set; } = new("5eed0000-0000-4000-8000-000000002025");
    public DisplayUnit DisplayUnitSystem => GetUnits().Chosen.GetValueOrDefault(SpecTypeId.Length) == UnitTypeId.FeetFractionalInches ? DisplayUnit.IMPERIAL : DisplayUnit.METRIC;
    public Settings Settings => Loaded().settings;
    public ProjectInfo ProjectInformation => All<ProjectInfo>().FirstOrDefault();
    public PhaseArray Phases => new(All<Phase>().OrderBy(phase => phase.Stored(BuiltInParameter.PHASE_SEQUENCE_NUMBER) as int?));
    public View ActiveView => Find<View>(ActiveViewId);
    public Creation.Document Create => IsFamilyDocument
        ? throw new Exceptions.InvalidOperationException("The current document is a family document.")
        : new(this);

    /// <summary>True while a model is being built: changes then need no transaction and leave no history.</summary>
    internal bool IsLoading { get; set; } = true;
    internal bool IsInFailureMode { get; set; }
    internal History History { get; }
    internal Faults Faults { get; } = new();
    internal SortedDictionary<long, Element> Elements => Loaded().elements;
    internal ElementIndex Index { get; }
    internal Phase LastPhase => Phases.Items[^1];

    /// <summary>Fills the document when its content is first asked for, so that an unread link costs nothing.</summary>
    internal Action DeferredLoad { get; set; }
    internal int TableVersion { get; private set; }
    internal long NextId { get; set; } = 900_000;
    internal ElementId ActiveViewId { get; set; } = ElementId.InvalidElementId;
    internal HashSet<ElementId> EarlierViewIds { get; } = [];
    internal List<ElementId> SelectedIds { get; set; } = [];
    internal List<FailureMessage> PostedFailures { get; } = [];
    internal HashSet<long> NewMarks { get; } = [];

    /// <summary>What changed elements still report as their bounds, until the next regeneration.</summary>
    internal Dictionary<long, BoundingBoxXYZ> StaleBounds { get; } = [];

    public Element GetElement(ElementId id) => Find<Element>(Require.NotNull(id))?.NewWrapper();
    public Element GetElement(Reference reference) => GetElement(reference.ElementId);

    public Element GetElement(string uniqueId)
    {
        var suffix = Require.NotNull(uniqueId).Split('-')[^1];
        var found = long.TryParse(suffix, System.Globalization.NumberStyles.HexNumber, null, out var id) ? GetElement(new ElementId(id)) : null;
        return found?.UniqueId == uniqueId ? found : null;
    }

    public IList<FailureMessage> GetWarnings() =>
        [.. warnings.Where(warning => warning.GetFailingElements().All(id => Elements.ContainsKey(id.Value)))];

    public FailureMessageKey PostFailure(FailureMessage failure)
    {
        Require.State(IsModifiable, "The document must be in a state of accepting posted failures.");
        PostedFailures.Add(Require.NotNull(failure));
        History.Record(ChangeKind.Bookkeeping, 0, () => PostedFailures.Remove(failure));
        return new FailureMessageKey();
    }

    public void Regenerate()
    {
        Require.State(IsModifiable, "Modification of the document is forbidden. Typically, this is because there is no open transaction.");
        StaleBounds.Clear();
        DeleteWhatLostItsReference();
    }

    public ICollection<ElementId> Delete(ElementId elementId) => Delete([Require.NotNull(elementId)]);

    public ICollection<ElementId> Delete(ICollection<ElementId> elementIds)
    {
        Require.Argument(Require.NotNull(elementIds).All(id => Elements.ContainsKey(id.Value)), "One or more elements in elementIds do not exist in the document.");
        var doomed = WithDependents(elementIds);
        Require.Argument(doomed.All(element => element.CanBeDeletedDirectly), "One or more of the elementIds cannot be deleted.");
        BeginChange();
        List<ElementId> deleted = [.. doomed.Select(element => element.Id)];
        Erase(doomed);
        return deleted;
    }

    public ElementId GetDefaultElementTypeId(ElementTypeGroup defaultTypeId) =>
        All<ElementType>().FirstOrDefault(type => type.GetType().Name == defaultTypeId.ToString())?.Id ?? ElementId.InvalidElementId;

    internal T Find<T>(ElementId id) where T : Element => Elements.GetValueOrDefault(id.Value) as T;
    internal IEnumerable<T> All<T>() => Index.OfClass<T>();

    /// <summary>Every API call that changes the model starts here, once.</summary>
    internal void BeginChange()
    {
        if (IsLoading)
            return;
        if (IsReadOnly)
            throw new Exceptions.ModificationForbiddenException("The document is in failure mode, or in the midst of another sensitive process.");
        if (!IsModifiable)
            throw new Exceptions.ModificationOutsideTransactionException("Attempt to modify the model outside of transaction.");
        Faults.CountChange();
    }

    internal T Add<T>(T element, long? id = null) where T : Element
    {
        BeginChange();
        element.Attach(this, id ?? NextId++);
        Insert(element);
        History.Record(ChangeKind.Added, element.Id.Value, () => Remove(element));
        if (!IsLoading)
            StaleBounds[element.Id.Value] = null;
        return element;
    }

    internal void KeepWarning(FailureMessage warning)
    {
        warnings.Add(warning);
        History.Record(ChangeKind.Bookkeeping, 0, () => warnings.Remove(warning));
    }

    internal List<Element> WithDependents(IEnumerable<ElementId> ids)
    {
        var found = ids.Distinct().Select(Find<Element>).ToList();
        var seen = found.ToHashSet();
        for (var index = 0; index < found.Count; index++)
            found.AddRange(Index.SupportedBy(found[index].Id).Where(seen.Add));
        return [.. found.OrderBy(element => element.Id.Value)];
    }

    internal void Reopen()
    {
        History.NoteSaved();
        History.Forget();
        SelectedIds = [];
    }

    internal Dictionary<string, object> Snapshot()
    {
        var snapshot = Elements.ToDictionary(pair => pair.Key.ToString(), pair => (object)pair.Value.Snapshot());
        snapshot["warnings"] = GetWarnings().Select(warning => warning.GetDescriptionText()).ToList();
        return snapshot;
    }

    private Document Loaded()
    {
        if (DeferredLoad is { } load)
        {
            DeferredLoad = null;
            load();
        }
        return this;
    }

    private void Erase(List<Element> doomed)
    {
        foreach (var element in doomed)
        {
            History.Record(ChangeKind.Deleted, element.Id.Value, () => Insert(element));
            Remove(element);
        }
    }

    private void Insert(Element element)
    {
        Elements.Add(element.Record.Id.Value, element);
        element.Record.Exists = true;
        TableVersion++;
        Index.Forget(element);
    }

    private void Remove(Element element)
    {
        Elements.Remove(element.Record.Id.Value);
        element.Record.Exists = false;
        TableVersion++;
        Index.Forget(element);
    }
}

/// <summary>Revit's older collections are enumerable, but not generically: LINQ needs a Cast.</summary>
public abstract partial class ApiCollection<T> : System.Collections.IEnumerable
{
    private protected ApiCollection(IEnumerable<T> items) => Items = [.. items];

    internal List<T> Items { get; }
    public int Size => Items.Count;
    public bool IsEmpty => Items.Count == 0;
    public System.Collections.IEnumerator GetEnumerator() => Items.GetEnumerator();
}

public partial class DocumentSet : ApiCollection<Document>
{
    internal DocumentSet(IEnumerable<Document> items) : base(items) { }
}

public partial class PhaseArray : ApiCollection<Phase>
{
    internal PhaseArray(IEnumerable<Phase> items) : base(items) { }

    public Phase get_Item(int index) => Items[index];
}
